"""A student's feedback: a summary of their points, and then each question's form, marked and explained."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from renderers.document import Block, Document, Judged, Paragraph, Strong, Table, Text, Tone
from renderers.document.phrases import using_phrases
from runner.basics.numbers import Number
from runner.documents import composing
from runner.documents.covers import variant_name
from runner.documents.explanations import explanation, first_mistake, where
from runner.documents.marked_form import MarkedFormLayout
from runner.documents.statement import Statement, name_of
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import joined, line, para, say
from runner.marking.diagnosis import first_loss, has_free_slip, ungraded, waiting
from runner.marking.ids import with_name
from runner.marking.marker import MarkedResponse
from runner.marking.verdicts import MarkedQuestion, Verdict
from runner.spec.lookup import is_general
from runner.spec.model import Spec


class SummaryLine(NamedTuple):
    """What the table at the top says of one question."""

    label: str
    points: Number
    out_of: Number
    waits: bool
    earned: Text
    outcome: Text


def feedback(spec: Spec, result: MarkedResponse) -> Document:
    whose = with_name(result.response.student, result.response.name)
    top = summary(spec, whose, summary_lines(spec, result.questions))
    blocks = [block for each in composing.statements(spec) for block in of_problem(each, result.questions, {})]
    return replace(top, blocks=[*top.blocks, *blocks])


def summary_lines(spec: Spec, questions: Mapping[str, MarkedQuestion]) -> list[SummaryLine]:
    with using_phrases(spec.phrases()):
        return [
            SummaryLine(label, each.points, each.scheme.part.out_of, bool(waiting(each)), _earned(each), _outcome(each))
            for label, each in questions.items()
        ]


def summary(spec: Spec, student: str, lines: Sequence[SummaryLine]) -> Document:
    """The feedback as far as its first problem."""
    earned, out_of = sum(each.points for each in lines), sum(each.out_of for each in lines)
    waits = any(each.waits for each in lines)
    rows: list[list[Text]] = [[each.label, each.earned, rounded(each.out_of, 2), each.outcome] for each in lines]
    with using_phrases(spec.phrases()):
        total = Strong(rounded(earned, 2)), Strong(rounded(out_of, 2))
        rows.append([Strong(say("Total")), *total, say("So far") if waits else ""])
        table = Table([say("Question"), say("Points"), say("Out of"), say("Remarks")], rows, align="lrrl")
        parts = [line("Feedback for {student}", student=student), variant_name(spec), _score(earned, out_of, waits)]
        return Document(spec.title, [table, _legend()], " · ".join(filter(None, parts)), language=spec.language)


def of_problem(
    statement: Statement, questions: Mapping[str, MarkedQuestion], remarks: Mapping[str, list[Block]]
) -> list[Block]:
    """`remarks` are what staff add below each question's form, by its label."""
    labels = [part.label for part in statement.section.parts]
    all_right = all(questions[label].is_right for label in labels)
    blocks = [*statement.title(), *([] if all_right else statement.problem(before_form=True))]
    for label in labels:
        blocks += _question(statement, questions[label], remarks.get(label, []))
    return blocks


def _score(earned: Number, out_of: Number, waits: bool) -> str:
    template = "{earned} of {points} so far" if waits else "{earned} of {points}"
    return line(template, earned=rounded(earned, 2), points=points(out_of))


def _legend() -> Paragraph:
    return para(
        "{right} is right. {wrong} is wrong or missing. {follows} is not the key's answer, but follows from your "
        "own other entries. {unread} is left for a grader. Beside each sign are the blank's points, if it has any.",
        right=Judged("✓", "right"),
        wrong=Judged("✗", "wrong"),
        follows=Judged("(✓)", "partly"),
        unread=Judged("?", "neutral"),
    )


def _earned(marking: MarkedQuestion) -> Text:
    earned = marking.points
    if waiting(marking):
        return Judged(f"{rounded(earned, 2)}\xa0+\xa0?" if earned else "?", "neutral")
    is_full = earned == marking.scheme.part.out_of and (earned or marking.is_right)
    tone: Tone = "right" if is_full else "partly" if earned > 0 else "wrong"
    return Judged(rounded(earned, 2), tone)


def _outcome(marking: MarkedQuestion) -> Text:
    """Each reason for which the question has less than full points."""
    if marking.amended:
        return {"dropped": say("Does not count"), "full credit": say("Full points for all")}.get(
            marking.amended
        ) or say("Regraded")
    cells, part = ungraded(marking), marking.scheme.part
    if not cells:
        return say("Marked by a grader")
    empty = [each for each in cells if each.verdict is Verdict.BLANK and not each.awaits_a_grader]
    if len(empty) == len(cells) and not marking.given_for:
        return say("Not answered")
    reasons: list[Text] = []
    if (loss := first_loss(marking)) and (part.choice or is_general(part.question)):
        reasons.append(say("Partly right") if marking.points > 0 else say("Wrong"))
    elif loss:
        reasons.append(first_mistake(marking, where(loss)))
    if empty:
        reasons.append(say("Blanks left empty: {count}", count=len(empty)))
    if waiting(marking):
        reasons.append(say("Waiting for a grader"))
    if marking.given_for:
        reasons.append(say("Partly marked by a grader"))
    is_faultless = marking.is_right and not has_free_slip(marking)
    return joined(reasons, " · ") or (say("Right") if is_faultless else say("No points lost"))


def _question(statement: Statement, marking: MarkedQuestion, remarks: list[Block]) -> list[Block]:
    part = marking.scheme.part
    as_marked = replace(marking, given=None) if marking.is_waived else marking  # keeps its signs and corrections
    layout = MarkedFormLayout(part.label, part.numerals, marking=as_marked)
    score = _score(marking.points, part.out_of, bool(waiting(marking)))
    return [
        replace(statement.heading(part), text=f"{name_of(part)} ({score})"),
        *statement.asked(part),
        *layout.blocks(layout.form()),
        *remarks,
        *explanation(layout),
    ]
