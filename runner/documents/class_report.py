"""What the teacher gets: the table of marks, and a report on the class."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from renderers.document import Block, Code, Document, Heading, Link, Strong, Table, Text, plain
from renderers.frozen import frozen
from runner.basics.numbers import Number, square_root
from runner.documents.feedback import excerpt, where
from runner.documents.forms import spelled
from runner.documents.statement import question_name
from runner.exercise.numerals import rounded
from runner.exercise.prose import counted, joined, lead, para
from runner.exercise.shortening import shortened
from runner.marking.marker import MarkedResponse
from runner.marking.mix_ups import mix_up
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict

_COMMONEST = 5
_MOST_LISTED = 2000


class Mistake(NamedTuple):
    where: str
    wrote: str
    right: str
    as_if: str


class QuestionResult(NamedTuple):
    """One question of one student."""

    points: Number
    out_of: Number
    is_blank: bool
    mistake: Mistake | None
    unread: list[tuple[str, str]]
    """The blanks that a grader must read, each with what is in it."""
    overrides: Number | None
    """What marking gave, where the response's own `points` took its place."""


@frozen
class StudentResult:
    """All that the report needs of one student."""

    student: str
    variant: str | None
    address: str
    questions: dict[str, QuestionResult]

    @property
    def points(self) -> Number:
        return sum(outcome.points for outcome in self.questions.values())

    @property
    def link(self) -> Link:
        return Link(self.student, self.address)


def student_result(marked_response: MarkedResponse, variant: str | None, address: str) -> StudentResult:
    outcomes = {label: _outcome(marking) for label, marking in marked_response.questions.items()}
    return StudentResult(marked_response.response.student, variant, address, outcomes)


def _outcome(marking: MarkedQuestion) -> QuestionResult:
    cells = list(marking.counted())
    ungraded = [each for each in cells if not marking.is_graded(each.slot.cell.key)]
    waiting = [each for each in ungraded if each.awaits_a_grader]
    mistake = marking.first_mistake()
    return QuestionResult(
        points=marking.points,
        out_of=marking.scheme.part.out_of,
        is_blank=len(ungraded) == len(cells) > 0
        and not marking.points
        and all(marked.verdict is Verdict.BLANK for marked in cells),
        mistake=_mistake(mistake, marking) if mistake else None,
        unread=[(marked.slot.cell.name, excerpt(marked.text, 1000)) for marked in waiting],
        overrides=marking.earned if len(ungraded) < len(cells) else None,
    )


def _mistake(marked: MarkedCell, marking: MarkedQuestion) -> Mistake:
    """Names are spelled as the key spells them, so that equal mistakes count together."""
    cell = marked.slot.cell
    numerals = marking.scheme.part.numerals
    value = marked.value and marked.slot.type.in_standard_order(marked.value)
    wrote = marked.text if marked.slot.type.is_numeric else plain(spelled(cell, value, numerals))
    right = plain(spelled(cell, marked.slot.key, numerals))
    return Mistake(plain(where(marked)), excerpt(wrote), excerpt(right), mix_up(marking.as_if) if marking.as_if else "")


def report(title: str, labels: Sequence[str], lines: Sequence[StudentResult]) -> Document:
    by_question = {label: [line.questions[label] for line in lines if label in line.questions] for label in labels}
    blocks: list[Block] = [Heading("Marks"), _statistics(by_question, lines)]
    blocks += _left_for_a_grader(lines)
    blocks += _overridden(lines)
    blocks.append(Heading("The commonest mistakes"))
    blocks.append(para("Each response counts once for a question, by its first mistake."))
    for label, outcomes in by_question.items():
        blocks += _mistakes(label, [outcome.mistake for outcome in outcomes if outcome.mistake])
    rows: list[list[Text]] = [
        [
            _with_variant(line),
            *(rounded(each.points, 2) for each in line.questions.values()),
            Strong(rounded(line.points, 2)),
        ]
        for line in lines
        if list(line.questions) == list(labels)
    ]
    blocks += [Heading("Students"), Table(["Student", *labels, "Total"], rows, align="l" + "r" * (len(labels) + 1))]
    return Document(title, blocks, f"Report on {counted(len(lines), 'response')}")


def _with_variant(line: StudentResult) -> Text:
    return line.link if line.variant in (None, line.student) else [line.link, f" (variant {line.variant})"]


def _statistics(by_question: dict[str, list[QuestionResult]], lines: Sequence[StudentResult]) -> Table:
    rows: list[list[Text]] = []
    for label, outcomes in by_question.items():
        full = sum(outcome.points == outcome.out_of for outcome in outcomes)
        blank = sum(outcome.is_blank for outcome in outcomes)
        spread = _spread([outcome.points for outcome in outcomes])
        rows.append([label, rounded(outcomes[0].out_of, 2), *spread, str(full), str(blank)])
    out_of = sum(outcomes[0].out_of for outcomes in by_question.values())
    totals = [line.points for line in lines]
    rows.append([*map(Strong, ["Total", rounded(out_of, 2), *_spread(totals), str(totals.count(out_of))]), ""])
    head = ["Question", "Out of", "Mean", "Standard deviation", "Lowest", "Median", "Highest", "Full marks", "Blank"]
    return Table(head, rows, align="lrrrrrrrr")


def _spread(marks: list[Number]) -> list[str]:
    marks = sorted(marks)
    mean = Fraction(sum(marks), len(marks))
    deviation = square_root(Fraction(sum((mark - mean) ** 2 for mark in marks), len(marks)))
    median = Fraction(marks[len(marks) // 2] + marks[(len(marks) - 1) // 2], 2)
    return [rounded(each, 2) for each in (mean, deviation, marks[0], median, marks[-1])]


def _left_for_a_grader(lines: Sequence[StudentResult]) -> list[Block]:
    rows: list[list[Text]] = [
        [label, line.link, blank, text or "(nothing typed)"]
        for line in lines
        for label, outcome in line.questions.items()
        for blank, text in outcome.unread
    ]
    if not rows:
        return [Heading("Left for a grader"), para("Nothing is left.")]
    order = {label: i for line in lines for i, label in enumerate(line.questions)}
    rows.sort(key=lambda row: order[plain(row[0])])
    how = lead(
        "These earn nothing so far. In the response, give {points} to the question or to the blank's key, as in "
        "{example}, and mark again.",
        points=Code("points"),
        example=Code("a.proof.points"),
    )
    table = Table(["Question", "Student", "Blank", "Entry"], shortened(rows, _MOST_LISTED))
    return [Heading("Left for a grader"), how, table]


def _overridden(lines: Sequence[StudentResult]) -> list[Block]:
    rows: list[list[Text]] = [
        [label, line.link, rounded(outcome.overrides, 2), rounded(outcome.points, 2)]
        for line in lines
        for label, outcome in line.questions.items()
        if outcome.overrides is not None
    ]
    if not rows:
        return []
    warning = lead(
        "Here a response's own {points} took the place of marking. Check that a grader wrote them.",
        points=Code("points"),
    )
    return [Heading("Overridden"), warning, Table(["Question", "Student", "Marked", "Given"], rows, align="llrr")]


def _mistakes(label: str, mistakes: list[Mistake]) -> list[Block]:
    if not mistakes:
        return []
    rows: list[list[Text]] = [[str(count), *mistake] for mistake, count in Counter(mistakes).most_common(_COMMONEST)]
    blocks: list[Block] = [Heading(question_name(label), 2)]
    blocks.append(Table(["Students", "Where", "They wrote", "The key has", "Right under"], rows, align="r"))
    if len(set(mistakes)) > _COMMONEST:
        blocks.append(
            para(
                "Of all {count} mistakes, most are at: {places}.",
                count=len(mistakes),
                places=_tally([each.where for each in mistakes]),
            )
        )
        if mixed := [each.as_if for each in mistakes if each.as_if]:
            blocks.append(para("These are right under another setting: {settings}.", settings=_tally(mixed)))
    return blocks


def _tally(texts: list[str]) -> Text:
    return joined([f"{text} ({count})" for text, count in Counter(texts).most_common(_COMMONEST)], "; ")
