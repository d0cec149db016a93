"""A question's marking scheme: what each cell should hold, and how far an entry is right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import Any

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.answer import VOID, Answer, AnyOf, AnyRoute
from runner.exercise.form import Cell, CellType
from runner.marking.entries import Reader, shown
from runner.marking.numbers import is_right
from runner.marking.responses import as_typed
from runner.solutions.stored import as_json
from runner.spec.model import Part


@frozen
class CellKey:
    """A cell with its key."""

    cell: Cell
    key: Any
    digits: int
    leeway: AnyOf | AnyRoute | None
    stored: str = ""
    """For a cell that a grader reads, what a solution file has at its path, as one text."""

    @cached_property
    def right_values(self) -> list[Any]:
        others = self.leeway.values if isinstance(self.leeway, AnyOf) else ()
        return [] if self.key is VOID else [self.key, *others]

    @cached_property
    def reader(self) -> Reader:
        on_routes = [name for step in self.leeway.steps for name in step] if isinstance(self.leeway, AnyRoute) else []
        return Reader(self.cell, [*self.right_values, *on_routes])

    @property
    def is_prose(self) -> bool:
        return self.cell.type is CellType.TEXT

    @property
    def is_needed(self) -> bool:
        """A row past the end of a trace is not, nor is a proof where there is none."""
        return self.key is not None if self.is_prose else self.key is not VOID

    def is_right(self, value: Any) -> bool:
        if isinstance(self.leeway, AnyRoute) and value and _is_walk(self.leeway, value):
            return True
        return any(self.equals(value, right) for right in self.right_values)

    def equals(self, value: Any, right: Any) -> bool:
        """Whether a value that was read is this one."""
        if value is None or right is None or right == []:
            return value is None and (right is None or right == [])
        match self.cell.type:
            case CellType.NUMBER:
                return is_right(value, right, self.digits)
            case CellType.NUMBERS:
                bounds = [inf if each is None else each for each in right]
                return len(value) == len(bounds) and all(map(is_right, value, bounds, [self.digits] * len(bounds)))
            case CellType.SET | CellType.GROUPS:
                return _members(value) == _members(right)
        return bool(value == right)

    def is_too_rough(self, value: Any) -> bool:
        """Whether a wrong number is the right one with too few digits."""
        is_number = self.cell.type is CellType.NUMBER and value is not None and isinstance(self.key, Fraction)
        return is_number and self.key.denominator > 1 and is_right(value, self.key, 1)

    def credit(self, value: Any) -> Number:
        """What a wrong value earns, as a part of the cell."""
        rights = [right for right in self.right_values if right and value]
        match self.cell.type:
            case CellType.STEPS:
                return max((Fraction(_agreed(value, each), max(len(value), len(each))) for each in rights), default=0)
            case CellType.SET | CellType.GROUPS:
                return max([Fraction(0), *(_hits(_members(value), _members(each)) for each in rights)])
        return 0

    def first_wrong(self, value: Any) -> int | None:
        """Of steps in order, counted from 1."""
        if self.cell.type is not CellType.STEPS:
            return None
        return 1 + max((_agreed(value or [], right or []) for right in self.right_values), default=0)


class Scheme:
    def __init__(self, part: Part, answer: Answer) -> None:
        self.part = part
        self.answer = answer
        self.slots = {cell.path: self._slot(cell) for cell in part.form.cells()}
        self._leave_something_to_write()

    def _leave_something_to_write(self) -> None:
        """If every marked cell should stay empty, as for terms with no unifier, the first is to say "none"."""
        first = next(self.marked(), None)
        if first and not first.is_prose and not any(slot.is_needed for slot in self.marked()):
            self.slots[first.cell.path] = replace(first, key=None)

    def _slot(self, cell: Cell) -> CellKey:
        leeway = self.answer.leeway_at(cell.path)
        slot = CellKey(cell, _within(cell, self.answer.at(cell.path)), self.part.question.digits, leeway)
        if slot.is_prose and cell.key in self.answer.data:
            with suppress(RecursionError):  # too deep for any response to hold
                return replace(slot, stored=shown(as_typed(as_json(self.answer.data[cell.key], False))))
        return slot

    @cached_property
    def worth(self) -> dict[str, Number]:
        """The points for each marked key. One whose cells should all stay empty has none."""
        needed = dict.fromkeys(slot.cell.key for slot in self.marked() if slot.key is not VOID or slot.is_prose)
        weights = {key: self.part.form.marks[key] for key in needed}
        whole = sum(weights.values()) or 1
        return {key: Fraction(weight * self.part.out_of, whole) for key, weight in weights.items()}

    def marked(self) -> Iterator[CellKey]:
        return (slot for slot in self.slots.values() if slot.cell.key in self.part.form.marks)


def _within(cell: Cell, value: Any) -> Any:
    """Under another setting of a question, a cell may find the answer's mappings in place of its names."""
    if isinstance(value, list):
        return [_within(cell, item) for item in value]
    return value[cell.within] if isinstance(value, dict) else value


def _members(value: list[Any]) -> set[Any]:
    return {frozenset(item) if isinstance(item, list) else item for item in value}


def _hits(given: set[Any], right: set[Any]) -> Fraction:
    return Fraction(len(given & right) - len(given - right), len(right))


def _agreed(given: list[str], right: list[str]) -> int:
    """The length of the start that they share."""
    pairs = enumerate(zip(given, right, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(given), len(right)))


def _is_walk(routes: AnyRoute, names: list[str]) -> bool:
    node = 0
    for name in names:
        if name not in routes.steps[node]:
            return False
        node = routes.steps[node][name]
    return node in routes.ends
