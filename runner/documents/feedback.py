"""A student's feedback: their own form, marked, with the first wrong step and its right working."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from renderers.document import Block, Code, Document, Heading, Paragraph, Quote, Steps, Strong, Table, Text, plain
from renderers.document.phrases import using_phrases
from renderers.maths import maths
from runner.documents import composing
from runner.documents.covers import variant_name
from runner.documents.forms import FormLayout, spelled
from runner.documents.statement import Statement, name_of
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, Form, Grid
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import lead, line, para, say, sentences
from runner.exercise.worked_rules import arithmetic
from runner.marking.cell_types import type_of
from runner.marking.marker import MarkedResponse
from runner.marking.mix_ups import changed, mix_up
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.reading.errors import printable
from runner.solutions.answering import within_limits
from runner.spec.lookup import is_general
from runner.spec.model import Spec

_SIGNS = {Verdict.RIGHT: "✓", Verdict.FOLLOWS: "(✓)", Verdict.WRONG: "✗", Verdict.BLANK: "✗", Verdict.UNREAD: "?"}
_LONGEST_SHOWN = 300
_LONGEST_IN_A_FIGURE = 7
_MOST_CORRECTIONS = 12


def excerpt(text: str, most: int = _LONGEST_SHOWN) -> str:
    return printable(text if len(text) <= most else f"{text[: most - 1]}…")


@dataclass(frozen=True, kw_only=True)
class MarkedFormLayout(FormLayout):
    """The form with a student's entries, each with its sign."""

    marking: MarkedQuestion

    def value(self, path: Path) -> Any:
        marked = self.marking.cells.get(path)
        return marked.value if marked and marked.was_read else []

    def entry(self, cell: Cell) -> Text:
        text = self.marking.cells[cell.path].text
        if type_of(cell).is_prose:
            return excerpt(text, 20 * _LONGEST_SHOWN)
        return " ".join(filter(None, [excerpt(text), self.sign(cell)]))

    def entry_in_figure(self, cell: Cell) -> str:
        return excerpt(self.marking.cells[cell.path].text, _LONGEST_IN_A_FIGURE) + self.sign(cell)

    def sign(self, cell: Cell) -> str:
        marked = self.marking.cells[cell.path]
        needed = cell.key in self.marking.scheme.part.form.marks and marked.slot.key is not VOID
        return _SIGNS[marked.verdict] if marked.text or needed else ""

    def room(self, lines: int, prose: list[Cell]) -> list[Block]:
        return [Quote([Paragraph(entry)]) for cell in prose if (entry := self.entry(cell))]


def feedback(spec: Spec, result: MarkedResponse) -> Document:
    with using_phrases(spec.phrases()):
        blocks: list[Block] = [_summary(result), _legend()]
        score = line("{earned} of {points}", earned=rounded(result.points, 2), points=points(result.out_of))
        whose = line("Feedback for {student}", student=result.response.student)
        subtitle = " · ".join(filter(None, [whose, variant_name(spec), score]))
    for statement in composing.statements(spec):
        all_right = all(result.questions[part.label].is_right for part in statement.section.parts)
        blocks += [*statement.title(), *([] if all_right else statement.problem(before_form=True))]
        for part in statement.section.parts:
            blocks += _question(statement, result.questions[part.label])
    return Document(spec.title, blocks, subtitle, language=spec.language)


def _legend() -> Paragraph:
    return para(
        "✓ is right. ✗ is wrong or missing. (✓) is wrong, but follows from your own earlier entries. "
        "? is left for a grader."
    )


def _summary(result: MarkedResponse) -> Table:
    rows: list[list[Text]] = [
        [label, rounded(marking.points, 2), rounded(marking.scheme.part.out_of, 2), _outcome(marking)]
        for label, marking in result.questions.items()
    ]
    rows.append([Strong(say("Total")), Strong(rounded(result.points, 2)), Strong(rounded(result.out_of, 2)), ""])
    return Table([say("Question"), say("Points"), say("Out of"), ""], rows, align="lrrl")


def _outcome(marking: MarkedQuestion) -> Text:
    verdicts = {marked.verdict for marked in marking.counted()}
    ungraded = [each for each in marking.counted() if not marking.is_graded(each.slot.cell.key)]
    if marking.given is not None or (marking.given_for and not ungraded):
        return say("Marked by a grader")
    waits = any(each.slot.is_prose or each.verdict is Verdict.UNREAD for each in ungraded)
    if waits and not marking.first_mistake():
        return say("Waiting for a grader")
    if verdicts <= {Verdict.BLANK}:
        return say("Not answered")
    if is_general(marking.scheme.part.question) and not marking.is_right:
        return say("Partly right") if marking.points else say("Wrong")
    if mistake := marking.first_mistake():
        return say("First mistake: {where}", where=where(mistake))
    return say("Right") if marking.is_right else say("Not complete")


def where(marked: MarkedCell) -> Text:
    label = marked.slot.cell.label
    return say("{blank}, step {step}", blank=label, step=marked.first_wrong) if marked.first_wrong else label


def _question(statement: Statement, marking: MarkedQuestion) -> list[Block]:
    part = marking.scheme.part
    score = line("{earned} of {points}", earned=rounded(marking.points, 2), points=points(part.out_of))
    return [
        Heading(f"{name_of(part)} ({score})", statement.heading(part).level),
        *statement.asked(part),
        *MarkedFormLayout(part.label, part.numerals, marking=marking).blocks(_without_empty_tables(marking)),
        *_comments(marking),
    ]


def _without_empty_tables(marking: MarkedQuestion) -> Form:
    """The form without those tables for working that the student left empty."""
    form = marking.scheme.part.form

    def matters(cell: Cell) -> bool:
        return cell.key in form.marks or bool(marking.cells[cell.path].text)

    kept = [piece for piece in form.pieces if not isinstance(piece, Grid) or any(map(matters, piece.cells()))]
    return replace(form, pieces=kept)


def _comments(marking: MarkedQuestion) -> list[Block]:
    part = marking.scheme.part
    is_prose = any(slot.is_prose for slot in marking.scheme.marked())
    if marking.is_right and not is_prose:
        return []
    blocks: list[Block] = []
    if marking.as_if:
        told = say(
            "Your answer would be right with the setting {setting}, but that is not what was asked.",
            setting=Code(mix_up(marking.as_if)),
        )
        blocks.append(Paragraph(sentences(told, *_other_conventions(marking))))
    with within_limits(part):
        write_up = marking.scheme.answer.write_up()
    if is_general(part.question):
        return composing.results(write_up)
    working: Sequence[Block] = []
    if mistake := marking.first_mistake():
        first = Strong(say("First mistake: {where}", where=_as_sentence(where(mistake))))
        blocks.append(Paragraph(sentences(first, _correction(mistake, marking))))
        working = _working_of(mistake, marking, write_up)
    blocks += working
    blocks += _corrections(marking, mistake)
    if working and not is_prose:
        return [*blocks, *composing.results(write_up)]
    return [*blocks, lead("The whole working follows."), *write_up]


def _other_conventions(marking: MarkedQuestion) -> list[Text]:
    """What holds under the setting that the student followed, and not in the question."""
    part = marking.scheme.part
    assert marking.as_if
    own = {plain(text) for text in part.question.conventions(part.problem)}
    other = changed(part.question, *next(iter(marking.as_if.items())))
    new = [text for text in other.conventions(part.problem) if plain(text) not in own]
    return [say("That would go like this."), *new] if new else []


def _as_sentence(label: Text) -> Text:
    return label if plain(label).endswith(("?", ".")) else [label, "."]


def _right(marked: MarkedCell, marking: MarkedQuestion) -> Text:
    return spelled(marked.slot.cell, marked.slot.key, marking.scheme.part.numerals)


def _correction(mistake: MarkedCell, marking: MarkedQuestion) -> Text:
    key = mistake.slot.key
    if key is VOID:
        return say("The trace ends before this blank, so it should stay empty.")
    if diagnosis := marking.scheme.answer.diagnosis(mistake.slot.cell.path, mistake.value):
        return diagnosis
    if mistake.slot.is_too_rough(mistake.value):
        rough = "You wrote {yours}, which is rounded too far: {digits} significant digits are needed, as in {right}."
        return say(rough, yours=excerpt(mistake.text), digits=mistake.slot.digits, right=_right(mistake, marking))
    if not mistake.first_wrong or not key:
        return say("You wrote {yours}, but it is {right}.", yours=excerpt(mistake.text), right=_right(mistake, marking))
    names = mistake.slot.cell.names
    yours, right = (
        [names.get(name, excerpt(name)) for name in each[mistake.first_wrong - 1 :][:1]]
        for each in (mistake.value or [], key)
    )
    if not right:
        return say("You went on to {yours}, but the list ends before that.", yours=yours)
    if not yours:
        return say("You stopped there, but {right} comes next.", right=right)
    return say("You have {yours} there, but {right} comes next.", yours=yours, right=right)


def _working_of(mistake: MarkedCell, marking: MarkedQuestion, write_up: Sequence[Block]) -> Sequence[Block]:
    """Empty if the write-up has no part that belongs to just this step."""
    scheme = marking.scheme
    cell = mistake.slot.cell
    key = mistake.slot.key
    if cell.rule and key is not VOID and (worked := arithmetic(cell.rule, scheme.answer.at, scheme.part.numerals)):
        exact = mistake.slot.type.is_finite_number(key)
        shown: Text = (
            scheme.part.numerals.equation(worked, value=key)
            if exact
            else [maths("{} =", worked), " ", _right(mistake, marking)]
        )
        return [para("It is worked out as {arithmetic}.", arithmetic=shown)]
    runs = [block.steps for block in write_up if isinstance(block, Steps)]
    if mistake.first_wrong and key and key is not VOID and len(runs) == 1 and len(runs[0]) == len(key):
        return [lead("This is the right step:"), Quote(runs[0][min(mistake.first_wrong, len(key)) - 1].blocks)]
    return []


def _corrections(marking: MarkedQuestion, first: MarkedCell | None) -> list[Block]:
    """The right entries for the other blanks that were not right."""
    others = [
        marked
        for marked in marking.counted()
        if marked is not first and marked.verdict is not Verdict.RIGHT and not marked.slot.is_prose
    ]
    if not first or not others:
        return []
    rows: list[list[Text]] = [
        [marked.slot.cell.label, excerpt(marked.text) or say("(empty)"), _right(marked, marking)]
        for marked in others[:_MOST_CORRECTIONS]
    ]
    if left := others[_MOST_CORRECTIONS:]:
        rows.append([line("and {count} more", count=len(left)), "", ""])
    return [Table([say("Blank"), say("Yours"), say("Right")], rows)]
