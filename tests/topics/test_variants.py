"""For each topic: every variant meets its requirements, and its key is that of the plain spec which `draw` prints."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

import runner
from renderers.render_context import RenderContext
from runner import topics
from runner.services.publishing import Edition, publish
from runner.spec.plain_yaml import spec_text
from tests.helpers import SPECS

NAMES = ["1", "2", "A", "B", "s1001", "Zoë"]
each_topic = pytest.mark.parametrize("topic", topics.NAMES)


def numeric(value):
    try:
        return Fraction(value.removeprefix("~")) if isinstance(value, str) else value
    except ValueError:
        return value


def holds(requirement, spec, answers):
    """By Python itself, from the stored answers."""

    def answer(*path):
        found = answers
        for step in path:
            found = found[step]
        return numeric(found)

    drawn = {
        name: [*map(numeric, value[1:-1].split(", "))] if value.startswith("[") else numeric(value)
        for name, value in spec.drawn.items()
    }
    return eval(requirement, {"answer": answer, "null": None, "true": True, "false": False} | drawn)


@pytest.mark.slow
@each_topic
def test_every_variant_is_a_good_problem_and_equals_its_plain_spec(topic):
    path = SPECS / f"{topic}-variants.yaml"
    requirements = yaml.load(path.read_bytes(), yaml.BaseLoader)["variants"]["require"]
    keys = set()
    for name in NAMES:
        spec = runner.load(path, variant=name)
        plain = runner.loads(spec_text(spec), SPECS)
        answers = runner.solve(plain).answers
        assert plain.variant is None and answers == runner.solve(spec).answers
        assert all(holds(requirement, spec, answers) for requirement in requirements)
        keys.add(json.dumps(answers))
    assert len(keys) >= len(NAMES) - 1


def ruled(path):
    """For each page, where its straight lines start, which are those of blanks and tables."""
    pages = []
    for page in PdfReader(path).pages:
        pages.append(starts := set())

        def note(operator, operands, matrix, text_matrix, starts=starts):
            if operator == b"S" and abs(matrix[0]) == 1:
                starts.add((round(matrix[4]), round(matrix[5])))

        page.extract_text(visitor_operand_before=note)
    return pages


@pytest.mark.slow
def test_the_blanks_stay_put_though_the_text_above_them_grows(cli):
    words = '"' + '", "'.join("a long way " * count for count in (22, 26, 30, 34)) + '"'
    text = (SPECS / "games-variants.yaml").read_text().replace("  draw:", f"  draw:\n    words: [{words}]")
    Path("q.yaml").write_text(text + "statement: <<words>>\n")
    assert cli("run", "q.yaml", "--variants", 8, "--questions-only", "-f", "pdf").status == 0
    assert cli("run", "q.yaml", "--variant", "Z", "--questions-only", "-f", "pdf").status == 0
    sheets = [*Path("out/q.variants").glob("*.pdf"), Path("out/q.questions.pdf")]
    assert {PdfReader(sheet).pages[0].extract_text().count("way") for sheet in sheets} >= {26, 34}  # 3 lines and 4
    assert any(ruled(sheets[0])) and all(ruled(sheet) == ruled(sheets[0]) for sheet in sheets)


def test_the_blanks_in_a_tree_stay_put_whatever_its_leaves():
    text = (SPECS / "games-variants.yaml").read_text().replace("10..49", "-15..15")

    def blanks(variant):
        sheet = publish(runner.loads(text, variant=variant), None, Edition(["md"], True), RenderContext("x"))
        drawn = sheet["x_files/figure-1.svg"].decode()
        return re.findall(r'viewBox="[^"]*"|transform="[^"]*"><[^<]*data-blank|<[^<]*data-blank[^>]*>', drawn)

    assert len(blanks("1")) > 5 and all(blanks(name) == blanks("1") for name in NAMES)
