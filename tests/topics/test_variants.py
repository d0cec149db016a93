"""For each topic: every variant meets its requirements, and its key is that of the plain spec which `draw` prints."""

import json
from fractions import Fraction
from io import BytesIO

import pytest
import yaml

import runner
from renderers.press import Press
from runner import topics
from runner.course.plain import spec_text
from runner.course.publishing import Edition, publish
from tests.helpers import SPECS

NAMES = ["1", "2", "A", "B", "s1001", "Zoë"]
each_topic = pytest.mark.parametrize("topic", topics.NAMES)


def numeric(value):
    try:
        return Fraction(value.removeprefix("~")) if isinstance(value, str) and not value.isdigit() else value
    except ValueError:
        return value


def holds(requirement, spec, answers):
    """By Python itself, from the stored answers."""

    def answer(*path):
        found = answers
        for step in path:
            found = found[step]
        return numeric(found)

    drawn = {name: yaml.safe_load(value) for name, value in spec.drawn.items()}
    return eval(requirement, {"answer": answer, "null": None, "true": True, "false": False} | drawn)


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


@pytest.mark.parametrize("name", [*(f"{topic}-variants" for topic in topics.NAMES), "midterm"])
def test_the_blanks_lie_in_the_same_places_on_every_sheet(name):
    from pypdf import PdfReader

    def rules(variant):
        """Where each straight line outside the figures is drawn: those of blanks and of tables."""
        sheet = publish(runner.load(SPECS / f"{name}.yaml", variant=variant), None, Edition(["pdf"], True), Press("x"))
        found = []
        for page in PdfReader(BytesIO(sheet["x.pdf"])).pages:
            found.append(drawn := set())

            def note(operator, operands, matrix, text_matrix, drawn=drawn):
                if operator == b"S" and abs(matrix[0]) == 1:
                    drawn.add((round(matrix[4]), round(matrix[5])))

            page.extract_text(visitor_operand_before=note)
        return found

    first = rules("1")
    assert any(first) and all(rules(variant) == first for variant in NAMES[1:4])
