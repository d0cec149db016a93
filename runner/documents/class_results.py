"""What the class report needs of a marked response, as plain values that hold no spec and no scheme."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from renderers.document import plain
from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from renderers.readers.user_markdown import inline
from runner.basics.numbers import Number
from runner.documents.explanations import hints, right_entry, where
from runner.documents.marked_form import as_entered, excerpt
from runner.marking.diagnosis import behind_option, first_loss, kind_of_mistake, ungraded, waiting
from runner.marking.marker import MarkedResponse
from runner.marking.mix_ups import differences
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.spec.model import Part, Section, Spec

_LONGEST_UNREAD = 1000


class Mistake(NamedTuple):
    """The first mistake that cost a student points in one question."""

    where: str
    wrote: str
    value: Hashable
    """The same for all spellings of one entry, such as `10` and `10.0`."""
    right: str
    remark: str
    """What kind of mistake it is, if that is known."""


class Unread(NamedTuple):
    """A blank that a grader must read."""

    blank: str
    text: str
    column: str
    """In a table of grades: that of its points if it is prose, and else that of the blank itself."""


class QuestionResult(NamedTuple):
    """One question of one student."""

    problem: str
    """The title of its problem, in a paper."""
    wording: str
    points: Number
    """So far, if anything is `unread`."""
    out_of: Number
    is_blank: bool
    mistake: Mistake | None
    unread: list[Unread]
    overrides: Number | None
    """What marking gave, where a grader's points took its place."""

    @property
    def is_graded(self) -> bool:
        return not self.unread


@frozen
class StudentResult:
    """All that the report needs of one student."""

    student: str
    name: str
    variant: str | None
    address: str
    """Of the student's feedback, from the report."""
    questions: dict[str, QuestionResult]

    @property
    def points(self) -> Number:
        return sum(outcome.points for outcome in self.questions.values())

    @property
    def out_of(self) -> Number:
        return sum(outcome.out_of for outcome in self.questions.values())

    @property
    def is_graded(self) -> bool:
        return all(outcome.is_graded for outcome in self.questions.values())


def student_result(spec: Spec, marked: MarkedResponse, address: str) -> StudentResult:
    outcomes: dict[str, QuestionResult] = {}
    for section in spec.sections:
        outcomes |= question_results(spec, section, marked.questions)
    return StudentResult(marked.response.student, marked.response.name, spec.variant, address, outcomes)


def question_results(spec: Spec, section: Section, marked: Mapping[str, MarkedQuestion]) -> dict[str, QuestionResult]:
    title = str(section.keys.title) if len(spec.sections) > 1 else ""
    with using_phrases(spec.phrases(section)):
        return {part.label: _outcome(marked[part.label], title) for part in section.parts}


def _wording(part: Part) -> str:
    question = part.question
    return plain(inline(question.markdown(question.prompt)) if question.prompt else question.wording(part.problem))


def _outcome(marking: MarkedQuestion, problem: str) -> QuestionResult:
    part = marking.scheme.part
    cells = list(marking.counted())
    is_overridden = len(ungraded(marking)) < len(cells)
    is_empty = bool(cells) and all(marked.verdict is Verdict.BLANK for marked in cells)
    unread = [_unread(marked, part) for marked in waiting(marking)]
    loss = first_loss(marking)
    return QuestionResult(
        problem=problem,
        wording=_wording(part),
        points=marking.points,
        out_of=part.out_of,
        is_blank=is_empty and not (is_overridden or marking.given_for or unread),
        mistake=_mistake(loss, marking) if loss else None,
        unread=unread,
        overrides=marking.earned if is_overridden else None,
    )


def _unread(marked: MarkedCell, part: Part) -> Unread:
    cell = marked.slot.cell
    graded = f"{part.label}.{cell.key}" if len(part.form.marks) > 1 else part.label
    column = f"{graded}.points" if marked.slot.is_prose else f"{part.label}.{cell.name}"
    return Unread(plain(cell.label), excerpt(marked.text, _LONGEST_UNREAD), column)


def _mistake(marked: MarkedCell, marking: MarkedQuestion) -> Mistake:
    slot, numerals = marked.slot, marking.scheme.part.numerals
    value = marked.value and slot.type.as_operand(slot.type.in_standard_order(marked.value))
    return Mistake(
        where=plain(where(marked)),
        wrote=excerpt(plain(as_entered(marked, numerals))),
        value=_hashable(value),
        right=excerpt(plain(right_entry(marked, marking))),
        remark=_remark(marked, marking),
    )


def _hashable(value: Any) -> Hashable:
    """A list as a tuple, with the numbers that stand beside its names if it has any."""
    if not isinstance(value, list):
        return value  # type: ignore[no-any-return]
    return *map(_hashable, value), *(each for each in getattr(value, "numbers", ()) if each is not None)


def _remark(marked: MarkedCell, marking: MarkedQuestion) -> str:
    if mistake := behind_option(marked, marking):
        return mistake
    added, dropped = map(" ".join, differences(marking.scheme.part, marking.as_if)) if marking.as_if else ("", "")
    if added or dropped:
        return f"Right if the question said: “{added}”" if added else f"Right without: “{dropped}”"
    if marked.verdict is Verdict.FOLLOWS:
        return f"Follows from a slip in {marked.carried_from or 'the working'}."
    kind = kind_of_mistake(marked)
    return hints(marked.slot.digits)[kind] if kind else ""
