"""The wrong values that mistakes give in one blank, the likeliest first."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from renderers.document import plain
from renderers.document.phrases import words
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import VOID, Answer
from runner.exercise.form import CellType
from runner.exercise.prose import line
from runner.marking.mix_ups import MixUps, differences
from runner.marking.options.carried import carried_slips
from runner.marking.options.slips import Slip, Slips, is_number
from runner.marking.scheme import CellKey, Scheme
from runner.reading.errors import LimitError, SpecError
from runner.solutions.answering import answer_to
from runner.variants.seeded_random import SeededRandom

FINDS_NONE = "It finds none, though there is one."
_OTHER_QUESTION, _OF_THE_TOPIC, _CARRIED, USUAL, _ARITHMETIC, _TWO_SLIPS = 400, 300, 150, 20, 2, 1
"""How much each kind of mistake is preferred."""
_MOST_OF_A_KIND = 12
_MOST_NODES = 5000


class Mistaken(NamedTuple):
    value: Any
    sentence: str
    weight: int


def mistakes_in(scheme: Scheme, slot: CellKey, random: SeededRandom) -> Iterator[Mistaken]:
    """Some are the same, and some are right after all."""
    whole = _with_all_blanks(scheme)
    slips = Slips(slot.cell, whole, random)
    right = slot.key
    confused, carried = (
        (each for each in found if slips.is_credible(each.value, right))
        for found in (_confused(whole, slot), carried_slips(whole, slot.cell, random))
    )
    of_the_topic = _weighted(_of_the_topic(scheme, slot), _OF_THE_TOPIC, right)
    fits = Counter(each.sentence for each in of_the_topic)  # one that fits several values, as "some leaf", says least
    real = [
        *_weighted(_other_questions(scheme, slot), _OTHER_QUESTION, right),
        *(each for each in of_the_topic if fits[each.sentence] == 1),
        *_weighted(confused, _OF_THE_TOPIC, right),
        *_weighted(_misread(scheme, slot, random), _CARRIED, right),
        *_weighted(carried, _CARRIED, right),
        *(each for each in of_the_topic if fits[each.sentence] > 1),
    ]
    may_be_none = _may_be_none(slot, scheme)
    real = [each for each in real if may_be_none or each.value is not None]
    yield from real
    if may_be_none:
        yield Mistaken(None, line(FINDS_NONE), _ARITHMETIC)
    has_value = right not in (None, []) and not isinstance(right, float)
    start = right if has_value else next((each.value for each in real if each.value), slips.stand_in())
    if not has_value:
        extra = "Something there does not belong." if right == [] else "It finds a finite value."
        sentence = line("It finds one, though there is none." if right is None else extra)
        near = chain([start], (each.value for each in chain(slips.usual(start), slips.arithmetic(start))))
        yield from (Mistaken(value, sentence, USUAL) for value in near)
        return
    usual = _weighted(slips.usual(right), USUAL, right)
    yield from usual
    for each in slips.arithmetic(right):
        if abs(each.value - right) <= max(abs(right), scheme.part.question.option_count - 1):  # never 8 for 1
            yield Mistaken(*each, _ARITHMETIC)
    # With these, a wrong option can be the one that the others resemble.
    firsts = [each for each in (*real[:3], *usual) if each.value and not isinstance(each.value, float)]
    both = "It has two slips. First: {first} Then: {second}"
    for first in firsts:
        for second in islice(slips.usual(first.value), 5):
            if second.sentence != first.sentence or not is_number(right):
                yield Mistaken(second.value, line(both, first=first.sentence, second=second.sentence), _TWO_SLIPS)


def _weighted(slips: Iterator[Slip], weight: int, right: Any) -> list[Mistaken]:
    found: list[Mistaken] = []
    for slip in slips:
        if slip.value is not VOID and slip.value != right and all(slip.value != each.value for each in found):
            found.append(Mistaken(*slip, weight))
        if len(found) == _MOST_OF_A_KIND:
            break
    return found


def _with_all_blanks(scheme: Scheme) -> Scheme:
    """Whatever `marks` leaves off the sheet, a student still works through it."""
    part = scheme.part
    questions = part.question, part.question.model_copy(update={"marks": None})
    keys = {key: 1 for question in questions for key in question.form(part.problem).keys_offered()}
    return Scheme(
        replace(part, question=part.question.model_copy(update={"marks": keys, "options": None})), scheme.answer
    )


def _other_questions(scheme: Scheme, slot: CellKey) -> Iterator[Slip]:
    for setting, other in MixUps(scheme.part).schemes():
        added, dropped = (next(iter(each), "") for each in differences(scheme.part, setting))  # the rest follow from it
        value = other.slots[slot.cell.path].key
        if is_number(value) and isinstance(slot.key, str):  # a number is no formula
            continue
        if added:
            yield Slip(value, line("It would be right if the question said: “{words}”", words=added))
        elif dropped:
            yield Slip(value, line("It would be right if the question did not say: “{words}”", words=dropped))


def _of_the_topic(scheme: Scheme, slot: CellKey) -> Iterator[Slip]:
    part = scheme.part
    with suppress(OutOfWork):
        for data, sentence in part.question.mistaken_answers(
            part.problem, scheme.answer, Budget(_MOST_NODES, part.problem.bulk)
        ):
            yield Slip(Answer(data, list).at(slot.cell.path), plain(sentence))


def _confused(whole: Scheme, slot: CellKey) -> Iterator[Slip]:
    keys = whole.part.question.easily_confused
    for other in whole.slots.values() if slot.cell.key in keys else ():
        if other.cell.key in keys and other.key is not None:
            yield Slip(other.key, line("It is another quantity, “{blank}”.", blank=plain(other.cell.label)))


def _misread(scheme: Scheme, slot: CellKey, random: SeededRandom) -> Iterator[Slip]:
    """The same question, asked of a few of the problem's misreadings. One that takes too much work ends them."""
    part = scheme.part
    misreadings = list(islice(part.problem.misreadings(), 3 * _MOST_OF_A_KIND))
    for problem, sentence in (misreadings[i] for i in random.order("misreadings", len(misreadings))):
        try:
            part.question.check(problem)
            answer = answer_to(replace(part, problem=problem, limit=min(part.limit, _MOST_NODES)))
            yield Slip(answer.at(slot.cell.path), plain(sentence))
        except SpecError as error:
            if isinstance(error, LimitError):
                return


def _may_be_none(slot: CellKey, scheme: Scheme) -> bool:
    """If so, "none" must be a wrong option now and then, or else it would be right whenever it is offered."""
    cell, question = slot.cell, scheme.part.question
    if cell.may_be_none or cell.type in (CellType.SET, CellType.GROUPS) or cell.key in question.often_none:
        return True
    is_sought = cell.key in question.headlines or cell.type is CellType.ROUTE
    told = " ".join(map(plain, question.conventions(scheme.part.problem)))
    return is_sought and cell.type is not CellType.TRUTH and ("found" in scheme.answer.data or words("none") in told)
