"""A student's entries as a replay reads them, and what the replay finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from runner.basics.numbers import Number
from runner.exercise.follow_through import Path
from runner.exercise.form import ValuedNames
from runner.marking.marked import MarkedCell, Verdict
from runner.marking.numbers import EnteredNumber, is_right

MOST_STEPS = 250
"""A replay goes on by itself where the student's rows end, but no further than this step."""


@dataclass
class _WrittenRow:
    texts: list[str]
    has_slip: bool = False
    following: list[Path] = field(default_factory=list)


class OwnTrace:
    """A replay calls `begin_row` and `check` for each row, and then `conclude` for each result.

    A slip is an entry that is wrong and does not follow. Working that is mostly slips shows no method, and whatever
    follows from it does so by chance. So nothing follows in a row with a slip if it copies the row before, or is one
    of three such rows together; and no result follows if several rows, and more than half, have slips.
    """

    def __init__(self, cells: Mapping[Path, MarkedCell], spellings: Mapping[str, str]) -> None:
        self.cells = cells
        self._spellings = spellings
        self._rows: list[_WrittenRow] = []
        self._results: list[Path] = []
        self._steps: dict[Path, tuple[int, int, int]] = {}
        """For a list of steps: how many are right, how many follow, and out of how many."""

    def is_written(self, path: Path) -> bool:
        return path in self.cells and self.cells[path].was_read

    def is_wrong(self, path: Path) -> bool:
        return path in self.cells and self.cells[path].is_mistake

    def is_key(self, path: Path, value: Any) -> bool:
        return path in self.cells and self.cells[path].slot.is_right(value)

    def value(self, path: Path) -> Any:
        """None if the cell is empty, unread or says "none"."""
        value = self.cells[path].value if self.is_written(path) else None
        return self._spellings.get(value, value) if isinstance(value, str) else value

    def names(self, path: Path) -> list[str]:
        return [self._spellings.get(name, name) for name in self.value(path) or ()]

    def number(self, entered: Any) -> Number | None:
        """None for anything but a finite number."""
        is_finite = isinstance(entered, EnteredNumber) and not isinstance(entered.value, float)
        return entered.value if is_finite else None

    def is_near(self, path: Path, entered: EnteredNumber, exact: Number) -> bool:
        """Whether a number in this cell is that one, rounded as the question allows."""
        return is_right(entered, exact, self.cells[path].slot.precision)

    def other_value_beside(self, path: Path, i: int, exact: Number) -> Number | None:
        """The value that is written beside an item of a list, as in `A (7)`, unless it is this one."""
        value = self.value(path)
        entered = value.numbers[i] if isinstance(value, ValuedNames) else None
        return None if entered is None or self.is_near(path, entered, exact) else self.number(entered)

    def fits(self, path: Path, expected: Any) -> bool:
        """Whether the student wrote this."""
        if not self.is_written(path):
            return False
        value = self.value(path)
        is_names = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return self.cells[path].slot.equals(self.names(path) if is_names else value, expected)

    def begin_row(self, paths: Sequence[Path], may_repeat: bool = False) -> bool:
        """Whether anything is written in these cells. To copy the row before is a slip, unless rows `may_repeat`."""
        if texts := [self.cells[path].text for path in paths if self.is_written(path)]:
            is_copy = bool(self._rows) and texts == self._rows[-1].texts
            self._rows.append(_WrittenRow(texts, has_slip=is_copy and not may_repeat))
        return bool(texts)

    def check(self, path: Path, follows: bool) -> None:
        """Records whether a cell of the current row is what the rows before it lead to."""
        if self.is_wrong(path) and follows:
            self._rows[-1].following.append(path)
        elif self.is_wrong(path):
            self.slip()

    def accept_empty(self, path: Path) -> None:
        """Records that a cell of the current row, which the key fills, rightly stays empty."""
        if path in self.cells and self.cells[path].verdict is Verdict.BLANK and self.cells[path].counts:
            self._rows[-1].following.append(path)

    def slip(self) -> None:
        self._rows[-1].has_slip = True

    def check_steps(self, path: Path, follow: Sequence[bool], left_out: int = 0) -> None:
        """For a trace that is written as one list: whether each step is what those before it lead to.

        The first `left_out` of them were not written, and earn nothing.
        """
        self._rows += [_WrittenRow([str(i)], not follows) for i, follows in enumerate(follow)]
        key = self.cells[path].slot.key
        if self.is_wrong(path) and isinstance(key, list) and False in follow and self._shows_method():
            right = follow.index(False)
            later = sum(follow[right : len(key)])
            self._steps[path] = right - left_out, later, max(len(follow), len(key))

    def credit_without_start(self, path: Path, start: str) -> None:
        """A list that lacks only its first name loses just that step."""
        names = self.names(path)
        if names and self.is_wrong(path) and self.cells[path].slot.is_right([start, *names]):
            self._steps[path] = len(names), 0, len(names) + 1

    def conclude(self, path: Path, *expected: Any) -> None:
        """Records that a result follows, if it is one of these."""
        if self._shows_method() and any(self.fits(path, each) for each in expected):
            self.accept(path)

    def accept(self, path: Path) -> None:
        """Records that a cell follows, whatever the rows are like."""
        if self.is_wrong(path):
            self._results.append(path)

    def _shows_method(self) -> bool:
        return sum(row.has_slip for row in self._rows) <= max(1, len(self._rows) // 2)

    def following(self) -> list[Path]:
        """The wrong cells that follow."""
        rows = self._rows
        slips = "".join("x" if row.has_slip else " " for row in rows)
        found = list(self._results)
        for i, row in enumerate(rows):
            is_copy = row.has_slip and i > 0 and row.texts == rows[i - 1].texts
            if not is_copy and "xxx" not in slips[max(0, i - 2) : i + 3]:
                found += row.following
        return found

    def part_credits(self, share: Number) -> dict[Path, Number]:
        """What lists with a slip in them earn, if a step that follows earns `share`."""
        return {path: Fraction(right + share * later, whole) for path, (right, later, whole) in self._steps.items()}
