"""A question's marking scheme: what each cell should hold, and how far an entry is right."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from renderers.frozen import frozen
from runner.basics.numbers import Number, magnitude
from runner.exercise.answer import VOID, Answer, AnyModel, AnyOf, AnyRoute, AnyWayOut, Known, Leeway
from runner.exercise.follow_through import Path, Rule, apply, entry, live
from runner.exercise.form import Cell, CellType, ValuedNames
from runner.exercise.replays import Replay
from runner.marking.cell_types import BaseType, type_of
from runner.marking.entries import shown
from runner.marking.numbers import Precision, has_to_be_rounded
from runner.marking.reader import Reader
from runner.marking.responses import as_typed
from runner.marking.shortcuts import with_shortcuts
from runner.solutions.stored import as_json
from runner.spec.model import Part

_EARLIER = ""
"""Starts the path of an earlier question's quantity, and is no key of an answer."""


@frozen
class CellKey:
    """A cell with its key."""

    cell: Cell
    key: Any
    precision: Precision
    leeway: Leeway | None
    stored: str = ""
    """For a cell that a grader reads, what a solution file has at its path, as one text."""
    replay: Callable[[], Replay | None] = lambda: None

    @cached_property
    def type(self) -> BaseType:
        return type_of(self.cell)

    @property
    def digits(self) -> int:
        return self.precision.digits

    @cached_property
    def precision_for_full_marks(self) -> Precision:
        """A short exact answer has no tolerance, even where it is worked out from rounded entries."""
        numbers = self.key if isinstance(self.key, list) else [self.key]
        is_rounded = any(has_to_be_rounded(each, self.digits) for each in numbers)
        return self.precision if is_rounded else Precision(self.digits)

    @cached_property
    def right_values(self) -> list[Any]:
        others = self.leeway.values if isinstance(self.leeway, AnyOf) else ()
        return [] if self.key is VOID else [self.key, *others]

    @cached_property
    def reader(self) -> Reader:
        on_routes = [name for step in self.leeway.steps for name in step] if isinstance(self.leeway, AnyRoute) else []
        replay, listed = self.replay(), self.type.name_spellings()
        in_reach = [name for name in replay.names(self.cell.path) if name not in listed] if replay else []
        return Reader(self.type, [*self.right_values, *on_routes, *in_reach])

    @property
    def is_prose(self) -> bool:
        return self.type.is_prose

    @property
    def is_needed(self) -> bool:
        """Whether the cell must be filled in. A row past the end of a trace need not, nor a proof where none exists."""
        return self.key is not None if self.is_prose else self.key is not VOID

    def is_right(self, value: Any) -> bool:
        if isinstance(self.leeway, AnyRoute) and value and _is_walk(self.leeway, value):
            return True
        gives_values = value or self.cell.type is CellType.SET  # of a set of true symbols, "none" makes all false
        if isinstance(self.leeway, AnyModel) and gives_values and _is_model(self.leeway, {*(value or ())}):
            return True
        return any(self.equals(value, right) for right in self.right_values)

    def equals(self, value: Any, right: Any, precision: Precision | None = None) -> bool:
        """Whether a value that was read is this one."""
        if value is None or right is None or right == []:
            return value is None and (right is None or right == [])
        return self.type.equals(value, right, precision or self.precision)

    def credit(self, value: Any) -> Number:
        """What a wrong value earns, as a part of the cell."""
        rights = [self.key] if isinstance(self.leeway, AnyWayOut) else self.right_values
        return max([0, *(self.type.credit(value, right, self.precision) for right in rights if right and value)])


class Scheme:
    """The key of each of a question's cells."""

    def __init__(self, part: Part, answer: Answer, earlier: Sequence["Scheme"] = ()) -> None:
        """`earlier` has the schemes of the questions before it on the same problem."""
        self.part = part
        self.answer = answer
        self._replay = cache(answer.replay)  # the cells share it, and so need no reference back to their scheme
        self.slots = {cell.path: self._slot(cell) for cell in part.form.cells()}
        self._leave_something_to_write()
        self._earlier = tuple(earlier)

    @property
    def replay(self) -> Replay | None:
        return self._replay()

    @cached_property
    def _quantities(self) -> dict[Path, Hashable]:
        return {path: name for path, name in self.answer.quantities().items() if self.answer.at(path) is not VOID}

    @cached_property
    def _earlier_cells(self) -> dict[Hashable, list[tuple["Scheme", CellKey]]]:
        """By quantity, the cells in which earlier questions on just this problem ask for it, the latest first."""
        found: dict[Hashable, list[tuple[Scheme, CellKey]]] = {}
        for scheme in reversed(self._earlier):
            if scheme.part.problem is self.part.problem or scheme.part.question.changes == self.part.question.changes:
                for path, name in scheme._quantities.items():
                    if path in scheme.slots:
                        found.setdefault(name, []).append((scheme, scheme.slots[path]))
        return found

    @cached_property
    def _known(self) -> dict[Hashable, Known]:
        """Each earlier quantity has a path here, at which rules read it."""
        cells = self._earlier_cells.items()
        return {name: Known(entry(_EARLIER, i), each[0][1].key) for i, (name, each) in enumerate(cells)}

    @cached_property
    def _earlier_keys(self) -> dict[Path, Any]:
        return {known.entry.names: known.key for known in self._known.values()}

    def key_at(self, path: Path) -> Any:
        """The key's value for any path that a rule reads."""
        return self._earlier_keys[path] if path in self._earlier_keys else self.answer.at(path)

    @cached_property
    def asked_before(self) -> dict[Path, list[tuple[str, Path]]]:
        """For a path whose quantity earlier questions ask for, their labels and cells, the latest first."""
        names = {known.entry.names: name for name, known in self._known.items()}
        found = {
            path: [(scheme.part.label, slot.cell.path) for scheme, slot in cells if slot.key == self.key_at(path)]
            for path, name in (names and names | self._quantities).items()
            if (cells := self._earlier_cells.get(name))
        }
        return {path: places for path, places in found.items() if places}

    @cached_property
    def rules(self) -> dict[Path, list[Rule]]:
        """Each way in which a cell may follow: by its own rule, by a derivation, or by repeating an earlier answer."""
        rules = {path: [slot.cell.rule] if slot.cell.rule else [] for path, slot in self.slots.items()}
        for path, rule in self.derivations():
            rules[path].append(rule)
        for path in rules.keys() & self.asked_before.keys():
            if (known := self._known[self._quantities[path]]).key == self.key_at(path):
                rules[path].append(known.entry)
        return rules

    def derivations(self) -> list[tuple[Path, Rule]]:
        return [
            (path, rule) for path, rule in self.answer.derivations(self._known) if path in self.slots and live(rule)
        ]

    def may_follow(self, path: Path) -> bool:
        """Whether anything is carried into the cell."""
        return bool(self.slots[path].cell.rule or self.rules[path] or self.replay)

    @cached_property
    def working_order(self) -> list[Path]:
        """The cells, each after those that its rules read, except where cells rest on each other."""
        order: dict[Path, None] = {}
        begun = set()
        waiting = list(reversed(self.slots))
        while waiting:
            if (path := waiting[-1]) in begun:
                order.setdefault(waiting.pop())
                continue
            begun.add(path)
            for rule in self.rules[path]:
                waiting += [source for source in rule.sources() if source in self.slots and source not in begun]
        return list(order)

    def _leave_something_to_write(self) -> None:
        """If every marked cell should stay empty, as for terms with no unifier, the first is to say "none"."""
        first = next(self.marked(), None)
        if first and not first.is_prose and not any(slot.is_needed for slot in self.marked()):
            self.slots[first.cell.path] = replace(first, key=None)

    def _slot(self, cell: Cell) -> CellKey:
        leeway = self.answer.leeway_at(cell.path)
        key = _within(cell, self.answer.at(cell.path))
        precision = Precision(self.part.question.digits, self._tolerance(cell, key))
        slot = CellKey(cell, key, precision, leeway, replay=self._replay)
        if slot.is_prose and cell.key in self.answer.data:
            with suppress(RecursionError):  # too deep for any response to hold
                return replace(slot, stored=shown(as_typed(as_json(self.answer.data[cell.key], False))))
        return slot

    def _tolerance(self, cell: Cell, key: Any) -> Number:
        """A weight that goes from 2 to 2.012 is within 1% of 2, and yet a student who copies the 2 is wrong."""
        tolerance = self.part.question.tolerance
        if cell.updates is None or not isinstance(key, Fraction) or not key:
            return tolerance
        change = magnitude(key - apply(cell.updates, self.answer.at))
        return min(tolerance, Fraction(change, 2 * magnitude(key))) if change else tolerance

    @cached_property
    def worth(self) -> dict[str, Number]:
        """The points for each marked key. One whose cells should all stay empty has none."""
        needed = dict.fromkeys(slot.cell.key for slot in self.marked() if slot.key is not VOID or slot.is_prose)
        return dict(self.shared_among(needed))

    def shared_among(self, keys: Collection[str]) -> dict[str, Fraction]:
        """The question's points, shared among these keys by their weights."""
        weights = self.part.form.marks
        whole = sum(weights[key] for key in keys) or 1
        return {key: Fraction(weights[key] * self.part.out_of, whole) for key in keys}

    def prose_keys(self) -> set[str]:
        return {slot.cell.key for slot in self.marked() if slot.is_prose}

    def marked(self) -> Iterator[CellKey]:
        return (slot for slot in self.slots.values() if slot.cell.key in self.part.form.marks)


def schemes_of(parts: Sequence[Part], answers: Sequence[Answer]) -> list[Scheme]:
    """For the questions on one problem, in order."""
    schemes: list[Scheme] = []
    for part, answer in zip(parts, answers, strict=True):
        schemes.append(Scheme(part, with_shortcuts(part, answer), schemes))
    return schemes


def _within(cell: Cell, value: Any) -> Any:
    """Under another setting of a question, a cell may find the answer's mappings in place of its names."""
    if isinstance(value, list) and not isinstance(value, ValuedNames):
        return [_within(cell, item) for item in value]
    return value[cell.within] if isinstance(value, dict) else value


def _is_model(models: AnyModel, literals: set[str]) -> bool:
    def holds(literal: str) -> bool:
        return literal[4:] not in literals if literal.startswith("not ") else literal in literals

    return all(map(holds, literals)) and all(any(map(holds, clause)) for clause in models.clauses)


def _is_walk(routes: AnyRoute, names: list[str]) -> bool:
    node = 0
    for name in names:
        if name not in routes.steps[node]:
            return False
        node = routes.steps[node][name]
    return node in routes.ends
