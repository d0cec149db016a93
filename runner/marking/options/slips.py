"""The usual slips in a number, a name or a list, which need no knowledge of its topic."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import chain, combinations, zip_longest
from typing import Any, NamedTuple

from runner.basics.numbers import Approximate, Number, first_digit_power, magnitude, significant
from runner.exercise.form import Cell, CellType
from runner.exercise.notation_slips import TYPES, notation_slips
from runner.exercise.prose import line
from runner.marking.scheme import Scheme
from runner.variants.seeded_random import SeededRandom

_STEPS = 7
"""Arithmetic goes wrong by up to so many steps each way, which is enough for the right option to have any rank."""
_MOST_PLACES = 8
_SMALL = 40
_MISTAKEN = "One name is mistaken for another."
_EXTRA = "Something there does not belong."
_WORD = re.compile(r"(\w+)(\(?)")


class Slip(NamedTuple):
    value: Any
    sentence: str


def is_number(value: Any) -> bool:
    """Whether it is a finite one."""
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


class Slips:
    """The slips in one blank. The question's other blanks show which values are credible, and which names there are."""

    def __init__(self, cell: Cell, scheme: Scheme, random: SeededRandom) -> None:
        self._cell = cell
        self._scheme = scheme
        self._random = random

    def usual(self, value: Any) -> Iterator[Slip]:
        if value is None:
            return
        if isinstance(value, bool):
            yield Slip(not value, line("It is the opposite of what the working shows."))
        elif is_number(value):
            yield from (slip for slip in _in_a_number(value) if self.is_credible(slip.value, value))
        elif self._cell.type in TYPES:
            edited = _by_turns(*notation_slips(value, self._cell.type, list(self._cell.names)))
            yield from (Slip(*each) for each in edited)
        elif isinstance(value, str):
            yield from self._in_a_name(value)
        elif self._cell.type is CellType.NUMBERS:
            yield from _by_turns(self._in_a_row(value), self._swapped(value, self._places(len(value))))
        elif self._cell.type is CellType.GROUPS:
            yield from self._in_groups(value)
        elif self._cell.type is CellType.MODEL:
            yield from self._in_a_model(value)
        elif isinstance(value, list):
            yield from self._in_a_list(value)

    def arithmetic(self, value: Any) -> Iterator[Slip]:
        """Numbers on both sides that are written much as this one is."""
        if not is_number(value):
            return
        for step in range(1, _STEPS + 1):
            for sign in (1, -1):
                how = (
                    "A slip in arithmetic makes it too large."
                    if sign > 0
                    else "A slip in arithmetic makes it too small."
                )
                near = self._near(value, sign * step)
                yield from (Slip(each, line(how)) for each in near if self.is_credible(each, value))

    def is_credible(self, value: Any, right: Any) -> bool:
        """A count of 2.5 or a probability of 1.4 would be ruled out at a glance."""
        if not is_number(right):
            return isinstance(value, list) == isinstance(right, list) and not isinstance(value, float)
        if not is_number(value) or (value < 0 and not self._has_negatives):
            return False
        if self._are_shares and 0 <= right <= 1:
            return bool(0 <= value <= 1)
        return bool(right.denominator > 1 or value.denominator == 1)

    def stand_in(self) -> Any:
        """A value of the blank's type, for when its answer is "none"."""
        names = [self._names[i] for i in self._random.order("stand-in", len(self._names))]
        match self._cell.type:
            case CellType.NUMBER:
                return Fraction(3 + self._random.pick("stand-in", 10), 16 if self._are_shares else 1)
            case CellType.NUMBERS:
                return [1, 2]
            case CellType.GROUPS:
                return [names[:2]] if names else None
            case CellType.SET | CellType.STEPS | CellType.ROUTE:
                return names[: 1 if self._cell.type is CellType.SET else 3]
        return next(iter(names), None)

    @cached_property
    def _has_negatives(self) -> bool:
        """A blank that has no rule, such as a count, goes by the blanks under its own key."""
        slots = [slot for slot in self._scheme.slots.values() if self._cell.rule or slot.cell.key == self._cell.key]
        return any(is_number(leaf) and leaf < 0 for slot in slots for leaf in _leaves(slot.key))

    @cached_property
    def _are_shares(self) -> bool:
        """Whether the numbers under the blank's key are probabilities, or look like them."""
        if self._cell.most == 1:
            return True
        keys = [slot.key for slot in self._scheme.slots.values() if slot.cell.key == self._cell.key]
        numbers = [each for each in keys if is_number(each)]
        return any(isinstance(each, Fraction) for each in numbers) and all(0 <= each <= 1 for each in numbers)

    @cached_property
    def _names(self) -> list[str]:
        """Those that the blank lists, or else those in the blanks that list none, or those that blanks are for."""
        keys = (slot.key for slot in self._scheme.slots.values() if not slot.cell.names and not slot.is_prose)
        found = (leaf for key in keys for leaf in _leaves(key) if isinstance(leaf, str))
        subjects = (step for path in self._scheme.slots for step in path[1:2] if isinstance(step, str))
        return list(self._cell.names or dict.fromkeys(found) or dict.fromkeys(subjects))

    def _near(self, value: Number, steps: int) -> Iterator[Number]:
        size = magnitude(value)
        if self._are_shares and value in (0, 1):
            yield value + Fraction(steps, 8)
        elif value.denominator == 1 and size <= _SMALL:
            yield value + steps
        elif value.denominator <= _SMALL and size <= _SMALL and not isinstance(value, Approximate) and value % 1:
            yield value + Fraction(steps, value.denominator)
            if not self._scheme.part.numerals.decimal and steps < value.denominator:
                yield Fraction(value.numerator, value.denominator - steps)
        else:
            jitter = self._random.pick(f"by {steps}", 4000)
            factor = 1 + Fraction(9000 * abs(steps) - jitter, 100_000)
            near = value * factor if (steps > 0) == (value > 0) else value / factor
            yield _written_like(near, value)
            if abs(steps) % 3 == 1:  # a rounder one, further out
                rounder = Fraction(significant(near * factor if magnitude(near) > size else near / factor, 2))
                is_decimal = self._scheme.part.numerals.decimal or rounder % 1 == 0
                yield rounder if is_decimal else rounder.limit_denominator(_SMALL + 4 // magnitude(rounder))

    def _in_a_name(self, name: str) -> Iterator[Slip]:
        if self._cell.names:
            yield from (Slip(other, line("It is not the one that the working leads to.")) for other in self._names)
            return
        known = list(dict.fromkeys(_WORD.findall(" ".join([name, *self._names]))))
        found = list(_WORD.finditer(name))
        for word in (found[i] for i in self._places(len(found))):
            for other, bracket in known:
                if bracket == word[2] and other != word[1]:
                    wrong = name[: word.start(1)] + other + name[word.end(1) :]
                    yield Slip(wrong, line(_MISTAKEN))
        for call in re.finditer(r"\w+\(([^(),]*)\)", name):
            yield Slip(name[: call.start()] + call[1] + name[call.end() :], line("A function in it is left out."))

    def _in_a_row(self, numbers: list[Any]) -> Iterator[Slip]:
        places = [place for place in self._places(len(numbers)) if is_number(numbers[place])]
        for place, slip in _by_turns(
            *([(place, each) for each in self.arithmetic(numbers[place])] for place in places)
        ):
            yield Slip([*numbers[:place], slip.value, *numbers[place + 1 :]], line("One of its numbers is wrong."))

    def _in_a_list(self, names: list[str]) -> Iterator[Slip]:
        """A list that has an order keeps its first name, which is seldom in doubt, and a route its last too."""
        is_set = self._cell.type in (CellType.SET, CellType.GROUPS)
        if self._cell.type is CellType.ROUTE and self._cell.names and set(names) == set(self._names):
            yield from self._of_a_fixed_length(names)
            return
        first = int(not is_set and len(names) > 2)
        last = len(names) - int(self._cell.type is CellType.ROUTE and len(names) > 2)
        places = [first + place for place in self._places(last - first)]
        others = [name for name in self._names if name not in names] or ([] if is_set else self._names)
        others = [others[i] for i in self._random.order(f"others {len(names)}", len(others))[:_MOST_PLACES]]
        pairs = list(zip(places * len(others), others, strict=False))
        yield from _by_turns(
            (Slip(names[:i] + names[i + 1 :], line("Something is missing.")) for i in places),
            (Slip([*names[: i or 1], new, *names[i or 1 :]], line(_EXTRA)) for i, new in pairs),
            (Slip([*names[:i], new, *names[i + 1 :]], line(_MISTAKEN)) for i, new in pairs),
            iter(()) if is_set else self._swapped(names[:last], places, names[last:]),
        )

    def _of_a_fixed_length(self, names: list[str]) -> Iterator[Slip]:
        """A route that has every name is a tour or, if names come again, a run of states."""
        places = self._places(len(names))
        if len(set(names)) == len(names) > 3:
            return self._swapped(names, [place for place in places if place])
        changed = ([*names[:i], new, *names[i + 1 :]] for i in places for new in self._names[:3] if new != names[i])
        return _by_turns((Slip(each, line(_MISTAKEN)) for each in changed), self._swapped(names, places))

    def _swapped(self, items: list[Any], places: list[int], rest: list[Any] | None = None) -> Iterator[Slip]:
        for i in places:
            if i + 1 < len(items):
                swapped = [*items[:i], items[i + 1], items[i], *items[i + 2 :], *(rest or ())]
                yield Slip(swapped, line("Two of them are in the wrong order."))

    def _in_a_model(self, literals: list[str]) -> Iterator[Slip]:
        """Up to three symbols get the other value."""
        opposites = [each[4:] if each.startswith("not ") else f"not {each}" for each in literals]
        for places in chain.from_iterable(combinations(self._places(len(literals)), size) for size in (1, 2, 3)):
            flipped = [opposites[i] if i in places else each for i, each in enumerate(literals)]
            yield Slip(flipped, line("It makes a sentence false."))

    def _in_groups(self, groups: list[list[str]]) -> Iterator[Slip]:
        are_pairs = all(len(group) == 2 for group in groups)  # as edges are, and then no other size is credible

        def within(i: int) -> Iterator[Slip]:
            yield Slip(groups[:i] + groups[i + 1 :], line("Something is missing."))
            for slip in self._in_a_list(list(groups[i])):
                if slip.value and (len(slip.value) == 2 or not are_pairs):
                    yield Slip([*groups[:i], slip.value, *groups[i + 1 :]], line("One of its groups is wrong."))
                    yield Slip([*groups, slip.value], line(_EXTRA))

        return _by_turns(*map(within, self._places(len(groups))))

    def _places(self, length: int) -> list[int]:
        return self._random.order(f"places {length}", length)[:_MOST_PLACES]


def _in_a_number(value: Number) -> Iterator[Slip]:
    if 0 < value < 1:
        yield Slip(1 - value, line("It is 1 minus the answer."))
    if value.denominator == 1:
        yield Slip(value + 1, line("It is too large by one."))
        yield Slip(value - 1, line("It is too small by one."))
    yield Slip(-value, line("The sign is wrong."))
    yield Slip(value * 2, line("It is too large by a factor of two."))
    yield Slip(Fraction(value, 2), line("It is too small by a factor of two."))


def _written_like(near: Number, value: Number) -> Number:
    """With the value's denominator or, if that is too long to show, with more digits than are shown."""
    if isinstance(value, Approximate) or value.denominator >= 10**6:
        return Approximate(significant(near, 8))
    finer = 1 if magnitude(value.numerator) > _SMALL else 10 ** (2 - first_digit_power(value.numerator))
    unit = Fraction(1, value.denominator * finer)
    if finer > 1 and 10**6 % value.denominator:
        return Fraction(value.numerator, round(value.numerator / near) or 1)
    return round(near / unit) * unit


def _leaves(value: Any) -> Iterator[Any]:
    return chain.from_iterable(map(_leaves, value)) if isinstance(value, list) else iter([value])


def _by_turns(*runs: Any) -> Iterator[Any]:
    """The first of each run, then the second of each, and so on."""
    return (each for turn in zip_longest(*runs) for each in turn if each is not None)
