"""What tells a student where things are, and what a worked answer leaves to the sheet."""

import re
from html import unescape
from pathlib import Path

import pytest

import runner
from renderers.document import plain
from runner.documents import composing
from runner.reading.fields import annotations_of
from runner.reading.model import OneOf
from tests.helpers import EXAMPLES, SPECS, TWINS, documents, spec_text

FOR_THE_FORM = re.compile(r"(?i)\bblanks?\b|\bwrite\b.*\bnone\b|left over|has room for|what you write|Write each")


def parts():
    specs = [*map(runner.load, EXAMPLES), *(runner.loads(spec_text(p, q), SPECS) for q, p, _ in TWINS.values())]
    return [(spec, part) for spec in specs for part in spec.parts]


@pytest.mark.slow
def test_each_algorithm_has_its_own_name_and_no_instruction_comes_without_its_form():
    instructed = 0
    for spec, part in parts():
        question = part.question
        for key in {"algorithm", "method", "direction", "inference", "model"} & set(type(question).model_fields):
            options = [
                o
                for mark in annotations_of(type(question).model_fields[key])
                if isinstance(mark, OneOf)
                for o in mark.words
            ]
            named = {question.model_copy(update={key: option}).subject_for(part.problem) for option in options}
            assert len(named) > 1 or part.kind.kind == "joint", (spec.title, key)
        if any(FOR_THE_FORM.search(plain(text)) for text in question.conventions(part.problem)):
            instructed += 1
            for statement in composing.statements(spec, formless={each.label for each in spec.parts}):
                blocks = [*statement.problem(), *(b for each in statement.section.parts for b in statement.asked(each))]
                told = [plain(block.text) for block in blocks if hasattr(block, "text")]
                assert not [
                    text for text in told if re.match("Conventions|In question", text) and FOR_THE_FORM.search(text)
                ]
    assert instructed > 20


def test_an_instruction_is_on_the_sheet_and_its_filled_copy_only():
    text = (SPECS / "espresso.yaml").read_text(encoding="utf-8")

    def has_it(ending="md", **options):
        page = documents(text, ending, **options)[f"doc.{ending}"].decode()
        assert "evaluated exactly" in page
        return "blanks may be left over" in page

    assert has_it(questions_only=True) and has_it(detail="brief")
    assert not has_it() and not has_it("ipynb")


def test_contents_say_what_each_question_asks_and_lead_to_it():
    page = documents((SPECS / "midterm.yaml").read_text(encoding="utf-8"), "html", questions_only=True)[
        "doc.html"
    ].decode()
    entries = re.findall(r'href="#([\w-]+)">(Question [^<]*)</a> <span[^>]*>([^<]*)', page)
    about = {heading.split()[1]: unescape(text) for _, heading, text in entries}
    assert len(about) == len(runner.load(SPECS / "midterm.yaml").parts)
    assert (about["1.a"], about["2.a"], about["3.a"]) == ("A* search", "Alpha-beta pruning", "Variable elimination")
    assert about["6.d"].startswith("Iterative deepening generates") and "$" not in about["6.a"]
    assert all(f'id="{anchor}">{heading}<' in page for anchor, heading, _ in entries)


def test_the_index_of_sets_of_variants_has_their_topics_too(cli):
    assert (
        cli("run", SPECS / "hmm-variants.yaml", SPECS / "nim.yaml", "--variants", "2", "--questions-only").status == 0
    )
    index = Path("out/index.questions.html").read_text(encoding="utf-8")
    assert re.findall(r"<h2[^>]*>([^<]*)", index) == ["Games", "Hidden Markov models"] and "forward algorithm" in index
