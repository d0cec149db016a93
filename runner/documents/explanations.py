"""What feedback says below a marked form: the first mistake, its right working, and the other right entries."""

from collections.abc import Sequence
from typing import Any

from renderers.document import Block, Paragraph, Quote, Steps, Strong, Table, Text, plain
from runner.documents import composing, covers
from runner.documents.forms import spelled
from runner.documents.marked_form import MarkedFormLayout, as_entered, excerpt
from runner.exercise.answer import VOID, AnyModel, AnyRoute
from runner.exercise.form import CellType, ValuedNames
from runner.exercise.prose import joined, lead, line, para, say, sentences, series
from runner.exercise.worked_rules import arithmetic
from runner.marking.cell_types.number import written_number
from runner.marking.diagnosis import (
    MistakeKind,
    behind_option,
    first_loss,
    has_free_slip,
    in_order_of_work,
    kind_of_mistake,
    row_of,
    slip_behind,
    ungraded,
)
from runner.marking.mix_ups import in_words
from runner.marking.scheme import CellKey
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.solutions.answering import within_limits
from runner.spec.lookup import is_general

_MOST_CORRECTIONS = 30


def hints(digits: int) -> dict[MistakeKind, str]:
    """A sentence for each kind of mistake. None gives the answer away, so the practice page has them too."""
    return {
        MistakeKind.NOT_NEEDED: line("This blank should stay empty."),
        MistakeKind.ROUNDED: line("It is rounded too far: give {digits} significant digits.", digits=digits),
        MistakeKind.SIGN: line("The sign is wrong."),
        MistakeKind.PERCENT_MISSING: line("It is 100 times too large: a percentage needs its % sign."),
        MistakeKind.PERCENT_EXTRA: line("It would be right without the % sign."),
        MistakeKind.ORDER: line("These are the right ones, in the wrong order."),
        MistakeKind.VALUE: line("The names are right, but a number beside one is not."),
        MistakeKind.TOO_FEW: line("Something is missing."),
        MistakeKind.TOO_MANY: line("Something there does not belong."),
    }


def where(marked: MarkedCell) -> Text:
    """A list in a row of a trace has no steps of its own: "OPEN after step 1, step 2" would mislead."""
    cell, step = marked.slot.cell, marked.first_wrong
    return say("{blank}, step {step}", blank=cell.label, step=step) if step and not row_of(cell) else cell.label


def first_mistake(marking: MarkedQuestion, place: Text) -> Text:
    if has_free_slip(marking) and not marking.is_waived:
        return say("First mistake that cost points: {where}", where=place)
    return say("First mistake: {where}", where=place)


def explanation(layout: MarkedFormLayout) -> list[Block]:
    marking = layout.marking
    part = marking.scheme.part
    is_prose = bool(marking.scheme.prose_keys())
    is_graded = marking.given is not None or bool(marking.given_for)
    is_full = marking.points == part.out_of if is_graded else marking.is_right
    blocks = _graded(marking)
    if has_free_slip(marking) and marking.given is None and not marking.is_waived:
        blocks.append(para("A blank with no points beside it is working. A mistake there costs nothing in itself."))
    if is_full and not is_prose:
        return blocks
    with within_limits(part):
        write_up = marking.scheme.answer.write_up()
    if marking.points < 0 and not marking.is_waived:
        blocks.append(Paragraph(covers.penalty_rule(part)))
    if part.choice:
        return [*blocks, *_wrong_option(marking), lead("The whole working follows."), *write_up]
    if is_general(part.question):
        told = _diagnosis(loss, marking) or _hint(loss) if (loss := first_loss(marking)) else ""
        return [*blocks, *[Paragraph(told)] * bool(told), *composing.results(write_up)]
    working: Sequence[Block] = []
    if loss := first_loss(marking):
        blocks += [Paragraph(told)] if marking.as_if and (told := in_words(part, marking.as_if)) else []
        first = Strong(first_mistake(marking, as_sentence(where(loss))))
        blocks.append(Paragraph(sentences(first, _correction(loss, marking))))
        if slip := slip_behind(loss, marking):
            origin = say("Your slip is at: {where}", where=as_sentence(where(slip)))
            blocks.append(Paragraph(sentences(origin, _correction(slip, marking))))
        working = _working_of(slip or loss, marking, write_up)
    blocks += [*working, *_corrections(layout, loss)]
    if working and not is_prose:
        return [*blocks, *composing.results(write_up)]
    return [*blocks, lead("The whole working follows."), *write_up]


def _wrong_option(marking: MarkedQuestion) -> list[Block]:
    if not (loss := first_loss(marking)):
        return []
    ticked = say("You ticked {yours}.", yours=as_entered(loss, marking.scheme.part.numerals))
    wanted = say("The right answer is {right}.", right=right_entry(loss, marking))
    return [Paragraph(sentences(ticked, Strong(behind_option(loss, marking)), wanted))]


def _graded(marking: MarkedQuestion) -> list[Block]:
    if marking.given is not None:
        return [] if marking.amended else [para("A grader gave the points for this question.")]
    return [para("A grader gave the points for the blanks that have no sign.")] if marking.given_for else []


def as_sentence(label: Text) -> Text:
    return label if plain(label).endswith(("?", ".")) else [label, "."]


def nearest_right(marked: MarkedCell) -> Any:
    """Of several right values, the one that the entry agrees with for longest, or else in most."""
    slot, value = marked.slot, marked.value
    if not value or slot.key is VOID:
        return slot.key

    def likeness(right: Any) -> tuple[int, Any]:
        return (
            slot.type.first_wrong(value, [right], slot.precision) or 0,
            slot.type.credit(value, right, slot.precision) if right else 0,
        )

    return max(slot.right_values, key=likeness)


def right_entry(marked: MarkedCell, marking: MarkedQuestion) -> Text:
    """If the student wrote numbers beside the names of a list, as in `A (7)`, it has them too."""
    cell, right, numerals = marked.slot.cell, nearest_right(marked), marking.scheme.part.numerals
    has_numbers = isinstance(marked.value, ValuedNames) and any(marked.value.numbers)
    if not (has_numbers and right and isinstance(right, ValuedNames)):
        return spelled(cell, right, numerals)
    return joined(
        [spelled(cell, [name], numerals), "" if number is None else [" (", written_number(number, numerals), ")"]]
        for name, number in zip(right, right.numbers, strict=True)
    )


def _correction(mistake: MarkedCell, marking: MarkedQuestion) -> Text:
    slot = mistake.slot
    yours = as_entered(mistake, marking.scheme.part.numerals)
    entered = say("You ticked {yours}." if slot.type.is_ticked() else "You wrote {yours}.", yours=yours)
    wanted = say("In the key, this blank stays empty.")
    if slot.key is not VOID:
        template = "One right answer is {right}." if _has_other_answers(slot) else "The right answer is {right}."
        wanted = say(template, right=right_entry(mistake, marking))
    if mistake.carried_from:
        carried = say("That follows from your own answer to question {label}.", label=mistake.carried_from)
        return sentences(entered, carried, wanted)
    if mistake.verdict is Verdict.FOLLOWS:
        return sentences(entered, say("That follows from your own other entries."), wanted)
    if slot.key is VOID:
        return sentences(entered, wanted)
    if diagnosis := _diagnosis(mistake, marking):
        return sentences(entered, diagnosis)
    is_followed = mistake.credit > slot.credit(mistake.value)
    rest = say("What you did rightly after that still earns points.") if is_followed else ""
    return sentences(entered, wanted, _difference(mistake) or _hint(mistake), rest)


def _hint(mistake: MarkedCell) -> str:
    return hints(mistake.slot.digits)[kind] if (kind := kind_of_mistake(mistake)) else ""


def _diagnosis(mistake: MarkedCell, marking: MarkedQuestion) -> Text:
    part = marking.scheme.part
    return part.question.diagnosis(part.problem, marking.scheme.answer, mistake.slot.cell.path, mistake.value)


def _has_other_answers(slot: CellKey) -> bool:
    if isinstance(slot.leeway, AnyRoute):
        return any(len(step) > 1 for step in slot.leeway.steps)
    return isinstance(slot.leeway, AnyModel) or any(right != slot.key for right in slot.right_values)


def _difference(mistake: MarkedCell) -> Text:
    """Which names of a list or a set are at fault."""
    given, right = mistake.value, nearest_right(mistake)
    if not given or not right:
        return ""

    def called(names: Sequence[Any]) -> list[Text]:
        return series((mistake.slot.cell.names.get(name, excerpt(str(name))) for name in names), most=10)

    if mistake.slot.cell.type is CellType.SET:
        missing = called([name for name in right if name not in given])
        extra = called([name for name in dict.fromkeys(given) if name not in right])
        return sentences(
            missing and say("You left out {names}.", names=missing),
            extra and say("You should not have {names}.", names=extra),
        )
    if not (step := mistake.first_wrong):
        return ""
    yours, next_one = (called(each[step - 1 : step]) for each in (given, right))
    if yours == next_one:
        return ""
    if not next_one:
        return say("You went on to {yours}, but the list ends before that.", yours=yours)
    if not yours:
        return say("You stopped where {right} comes next.", right=next_one)
    return say("You have {yours} where {right} comes next.", yours=yours, right=next_one)


def _working_of(mistake: MarkedCell, marking: MarkedQuestion, write_up: Sequence[Block]) -> Sequence[Block]:
    """Empty if the write-up has no part that belongs to just this step."""
    scheme, slot = marking.scheme, mistake.slot
    key = slot.key
    if slot.cell.rule and slot.type.is_finite_number(key):
        worked = arithmetic(slot.cell.rule, scheme.answer.at, scheme.part.numerals, key)
        return [para("It is worked out as {arithmetic}.", arithmetic=worked)] if worked else []
    runs = [block.steps for block in write_up if isinstance(block, Steps)]
    is_the_run = isinstance(key, list) and len(runs) == 1 and len(runs[0]) == len(key) > 0
    if mistake.first_wrong and is_the_run and len(slot.cell.path) == 1 and nearest_right(mistake) == key:
        return [lead("This is the right step:"), Quote(runs[0][min(mistake.first_wrong, len(key)) - 1].blocks)]
    return []


def _corrections(layout: MarkedFormLayout, first: MarkedCell | None) -> list[Block]:
    """The blanks that were not right, each with its right entry and its points."""
    marking = layout.marking
    cells = in_order_of_work(ungraded(marking), marking)
    others = [each for each in cells if each.verdict is not Verdict.RIGHT and not each.slot.is_prose]
    if marking.is_waived:  # a blank that nobody had to read may not be empty
        others = [each for each in others if each.was_read]
    if all(each is first for each in others) or not any(each.text for each in marking.counted()):
        return []
    rows: list[list[Text]] = [
        [
            marked.slot.cell.label,
            as_entered(marked, layout.numerals) or say("(empty)"),
            right_entry(marked, marking) or say("(empty)"),
            layout.score(marked.slot.cell),
        ]
        for marked in others[:_MOST_CORRECTIONS]
    ]
    if left := others[_MOST_CORRECTIONS:]:
        rows.append([line("and {count} more", count=len(left)), "", "", ""])
    head = [say("Blank"), say("Yours"), say("The key has"), say("Points")]
    columns = 3 if marking.is_waived else 4
    return [Table(head[:columns], [row[:columns] for row in rows], align="lllr"[:columns])]
