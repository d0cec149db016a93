"""A student's feedback: a summary of their points, and then each question's form, marked and explained."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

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


def feedback(spec: Spec, result: MarkedResponse, remarks: Mapping[str, list[Block]] | None = None) -> Document:
    """`remarks` are what staff add below each question's form, by its label."""
    with using_phrases(spec.phrases()):
        blocks: list[Block] = [_summary(result), _legend()]
        score = _score(result.points, result.out_of, result.questions.values())
        whose = line("Feedback for {student}", student=with_name(result.response.student, result.response.name))
        subtitle = " · ".join(filter(None, [whose, variant_name(spec), score]))
    for statement in composing.statements(spec):
        all_right = all(result.questions[part.label].is_right for part in statement.section.parts)
        blocks += [*statement.title(), *([] if all_right else statement.problem(before_form=True))]
        for part in statement.section.parts:
            blocks += _question(statement, result.questions[part.label], (remarks or {}).get(part.label, []))
    return Document(spec.title, blocks, subtitle, language=spec.language)


def _score(earned: Number, out_of: Number, markings: Iterable[MarkedQuestion]) -> str:
    template = "{earned} of {points} so far" if any(map(waiting, markings)) else "{earned} of {points}"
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


def _summary(result: MarkedResponse) -> Table:
    rows: list[list[Text]] = [
        [label, _earned(marking), rounded(marking.scheme.part.out_of, 2), _outcome(marking)]
        for label, marking in result.questions.items()
    ]
    pending = say("So far") if any(map(waiting, result.questions.values())) else ""
    rows.append([Strong(say("Total")), Strong(rounded(result.points, 2)), Strong(rounded(result.out_of, 2)), pending])
    return Table([say("Question"), say("Points"), say("Out of"), say("Remarks")], rows, align="lrrl")


def _earned(marking: MarkedQuestion) -> Text:
    earned = rounded(marking.points, 2)
    if waiting(marking):
        return Judged(f"{earned}\xa0+\xa0?" if marking.points else "?", "neutral")
    is_full = marking.points == marking.scheme.part.out_of and (marking.points or marking.is_right)
    tone: Tone = "right" if is_full else "partly" if marking.points > 0 else "wrong"
    return Judged(earned, tone)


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
    return [
        replace(statement.heading(part), text=f"{name_of(part)} ({_score(marking.points, part.out_of, [marking])})"),
        *statement.asked(part),
        *layout.blocks(layout.form()),
        *remarks,
        *explanation(layout),
    ]
