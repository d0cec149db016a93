"""The wrong values that mistakes give in one blank, the likeliest first."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from renderers.document import plain
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import VOID, Answer
from runner.exercise.form import CellType
from runner.exercise.prose import line
from runner.marking.mix_ups import MixUps, differences
from runner.marking.options.carried import carried_slips
from runner.marking.options.slips import Slip, Slips
from runner.marking.scheme import CellKey, Scheme
from runner.variants.seeded_random import SeededRandom

FINDS_NONE = "It finds none, though there is one."
_OTHER_QUESTION, _OF_THE_TOPIC, _CARRIED, _USUAL, _ARITHMETIC, _TWO_SLIPS = 400, 200, 150, 20, 3, 1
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
    carried = (each for each in carried_slips(whole, slot.cell, random) if slips.is_credible(each.value, right))
    real = [
        *_weighted(_other_questions(scheme, slot), _OTHER_QUESTION, right),
        *_weighted(_of_the_topic(scheme, slot), _OF_THE_TOPIC, right),
        *_weighted(carried, _CARRIED, right),
    ]
    yield from real
    if _may_be_none(slot, scheme.answer):
        yield Mistaken(None, line(FINDS_NONE), _ARITHMETIC)
    has_value = right not in (None, []) and not isinstance(right, float)
    start = right if has_value else next((each.value for each in real if each.value), slips.stand_in())
    if not has_value:
        sentence = line("It finds one, though there is none." if right in (None, []) else "It finds a finite value.")
        near = chain([start], (each.value for each in chain(slips.usual(start), slips.arithmetic(start))))
        yield from (Mistaken(value, sentence, _USUAL) for value in near)
        return
    usual = _weighted(slips.usual(right), _USUAL, right)
    yield from usual
    yield from (Mistaken(*each, _ARITHMETIC) for each in slips.arithmetic(right))
    # With these, a wrong option can be the one that the others resemble.
    firsts = [each for each in (*real[:3], *usual) if each.value and not isinstance(each.value, float)]
    both = "It has two slips. First: {first} Then: {second}"
    for first in firsts:
        for second in islice(slips.usual(first.value), 5):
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
    keys = dict.fromkeys(part.question.form(part.problem).keys_offered(), 1)
    return Scheme(
        replace(part, question=part.question.model_copy(update={"marks": keys, "options": None})), scheme.answer
    )


def _other_questions(scheme: Scheme, slot: CellKey) -> Iterator[Slip]:
    for setting, other in MixUps(scheme.part).schemes():
        added, dropped = differences(scheme.part, setting)
        value = other.slots[slot.cell.path].key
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


def _may_be_none(slot: CellKey, answer: Answer) -> bool:
    """If so, "none" must be a wrong option now and then, or else it would be right whenever it is offered."""
    cell = slot.cell
    is_sought = "found" in answer.data and cell.type is not CellType.TRUTH
    return cell.may_be_none or cell.type in (CellType.SET, CellType.GROUPS) or is_sought
