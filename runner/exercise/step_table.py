"""A traced ask as one step function, which gives its blanks, their follow-through rules, its key and its working.

    def step(row: Row) -> None:                                   # gradient descent on (w − 3)²
        w = row.before("weight")
        slope = row.put("slope", 2 * (w - 3))
        row.put("weight", w - rate * slope)

    table = StepTable("steps", {"slope": Column(maths("g")), "weight": Column(maths("w"))}, {"weight": 0}, step)
    Form([table.grid(5)], {"steps": 1})                           # in `form`, which solves nothing
    rows = table.run(5, context.budget, self.place("ask"))        # in `answer`: [{"slope": -6, "weight": ...}, ...]
    Answer({"steps": rows}, lambda: [*table.working(rows, context.numerals), result("...")])

The step function calculates with the rules of `follow_through`, never with their values. So in place of `if` and
`==` it uses `by_sign`, `pick` and `first_best`. Applied to the key's numbers, the rules give the key; applied to a
student's, they carry a slip forward. The key then cannot test the rules, so test the ask against something else.
Python works out `rate * x` at once if both are plain numbers; write `constant(rate) * x` to show it in the working.

`run` suits traces of up to some thousands of steps. Where an algorithm must be faster, let it make the rows.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from fractions import Fraction
from functools import partial
from typing import Any

from renderers.document import Block, Paragraph, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, significant, simplest
from runner.exercise.follow_through import Path, Rule, apply, constant, entry, live
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, para, say
from runner.exercise.shortening import MOST_ROWS, shortened
from runner.exercise.worked_rules import RuleWriter
from runner.reading.errors import Place, SpecError, quoted

Values = dict[str, Any]
"""A step's values by name. Each is a number, a truth or a name, or lists and dicts of those."""

_KEPT_DIGITS = 45
"""Fewer than an `Approximate` has, so that equal values which were reached in different ways tie."""
_MOST_ACROSS = 8
_STEPS_WORKED = 3


@frozen
class Column:
    """How one value of each step is headed and filled in."""

    heading: Text
    type: CellType = CellType.NUMBER
    names: Mapping[str, Text] = field(default_factory=dict)
    """For a column of names, those that it might hold."""
    label: Callable[[int], Text] | None = None
    """What feedback calls the blank, given the step's number. The default is "HEADING at step 2"."""
    updates: bool = False
    """Whether it is a new value of what the step before had here, which the tolerance must not accept in its place."""


class Row:
    """One step, as the step function sees it. Its `number` counts from 1."""

    def __init__(self, table: "StepTable", number: int) -> None:
        self._table = table
        self.number = number
        self.rules: Values = {}
        self.texts: dict[Path, Text] = {}

    def before(self, name: str) -> Any:
        """What the previous step put under this name. For the first step, it is the table's `start`."""
        if self.number == 1:
            return _mapped(self._table.start[name], lambda _, value: constant(value) if _is_number(value) else value)
        return self._entries(self.number - 1, name, self._table.start[name])

    def put(self, name: str, value: Any) -> Any:
        """Sets a rule, or a list or dict of rules, and returns the cells in the same shape for later rules to read.

        None is a blank with no rule. A name that has no column gets no blank, and is always read from the key.
        """
        self.rules[name] = value
        return self._entries(self.number, name, value)

    def show(self, name: str, text: Text) -> None:
        """Prints something given, such as the step's temperature, in this column in place of a blank."""
        self.texts[name,] = text

    def _entries(self, number: int, name: str, shape: Any) -> Any:
        return _mapped(shape, lambda path, _: entry(self._table.key, number, name, *path))


@frozen
class StepTable:
    """A trace with a row for each step. A blank is named by key, step and value, as in `steps.2.weights.1`."""

    key: str
    """The answer key under which the rows are stored."""
    columns: Mapping[str, Any]
    """By name, a `Column`, or lists and dicts of them in the shape of what the step puts."""
    start: Values
    """What the first step reads with `before`."""
    step: Callable[[Row], None]
    heading: Text = ""
    """Over the steps' numbers, if not "Step"."""

    def grid(self, count: int, caption: Text = "") -> Grid:
        """The blanks of so many steps."""
        rows = map(self._row, range(1, count + 1))
        return Grid(*self._laid_out([self._line(row, partial(self._cell, row)) for row in rows]), caption)

    def run(
        self, count: int, budget: Budget, place: Place, until: Callable[[list[Values]], bool] = lambda _: False
    ) -> list[Values]:
        """The key's rows: `count` of them, or fewer if `until` holds of those so far. An error points at `place`."""
        rows: list[Values] = []

        def read(path: Path) -> Any:
            value = _at(rows, path[1:])
            bits = max(abs(value.numerator), value.denominator).bit_length() if _is_number(value) else 0
            budget.spend(4 * (1 + bits // 200 + (bits // 600) ** 2))
            return value

        while len(rows) < count and not (rows and until(rows)):
            rows.append({})
            for name, rules in self._row(len(rows)).rules.items():
                budget.spend(4)
                try:
                    rows[-1][name] = _mapped(rules, lambda _, rule: _kept(apply(rule, read)))
                except (ArithmeticError, ValueError):
                    causes = "a division by 0, a logarithm or root out of range, or too large a power"
                    raise SpecError(place, f"at step {len(rows)}, {quoted(name)} has no value: {causes}") from None
        return rows

    def working(self, rows: Sequence[Values], numerals: Numerals) -> list[Block]:
        """The arithmetic of the first steps, and then a table of them all."""
        worked = [self._worked(number, rows, numerals) for number in range(1, min(len(rows), MOST_ROWS) + 1)]
        printed = [block for blocks in worked[:_STEPS_WORKED] for block in blocks]
        later = [para("The later steps go the same way.")] if len(rows) > _STEPS_WORKED else []

        def line(number: int) -> list[Text]:
            return self._line(self._row(number), lambda path, _: _shown(_at(rows[number - 1], path), numerals))

        head, lines = self._laid_out([*map(line, range(1, len(rows) + 1))])
        summary = Table(head, shortened(lines))
        return [Steps(None, [*map(Step, worked)], printed), *later, summary] if rows else []

    def _row(self, number: int) -> Row:
        row = Row(self, number)
        self.step(row)
        return row

    def _line(self, row: Row, fill: Callable[[Path, Column], Any]) -> list[Any]:
        columns = _leaves(self.columns)
        return [str(row.number), *(row.texts[at] if at in row.texts else fill(at, column) for at, column in columns)]

    def _laid_out(self, lines: list[list[Any]]) -> tuple[list[Any], list[list[Any]]]:
        """The head and the rows. A few steps with many values each are turned, to have a column for each step."""
        headings = [column.heading for _, column in _leaves(self.columns)]
        table = [[self.heading or say("Step"), *headings], *lines]
        if len(headings) > _MOST_ACROSS >= len(lines):
            table = [*map(list, zip(*table, strict=True))]
        return table[0], table[1:]

    def _cell(self, row: Row, path: Path, column: Column) -> Cell:
        number = row.number
        label = column.label(number) if column.label else say("{what} at step {step}", what=column.heading, step=number)
        rule = live(_at(row.rules, path))
        before = _at(row.before(str(path[0])), path[1:]) if column.updates else None
        cell = Cell((self.key, number, *path), column.type, label, column.names, rule=rule, updates=before)
        return replace(cell, size="short") if column.type is CellType.TRUTH else cell

    def _worked(self, number: int, rows: Sequence[Values], numerals: Numerals) -> list[Block]:
        """A line for each blank of a step, in the order in which they are worked out."""
        columns = dict(_leaves(self.columns))
        lines = [
            _equation(columns[path].heading, rule, _at(rows, (number, *path)), lambda at: _at(rows, at[1:]), numerals)
            for path, rule in _leaves(self._row(number).rules)
            if path in columns
        ]
        return [Paragraph(Strong([self.heading or say("Step"), f" {number}."]), lead=True), bullets(lines)]


def _equation(heading: Text, rule: Any, value: Any, entries: Callable[[Path], Any], numerals: Numerals) -> Text:
    """`g = 2 · (0 − 3) = −6`. A truth or a name follows its reason, as in `Accepted: 0.6 − 0.2 > 0 ⇒ yes`."""
    numbers = numerals.worked
    writer = RuleWriter(entries, numbers.of)
    if _is_number(value):
        name = heading if isinstance(heading, Math) else None
        equation = numbers.equals(writer.written(rule) or numbers.of(value), writer.numbers, value, name)
        return equation if name else [heading, ": ", equation]
    if isinstance(rule, Rule) and rule.operation == "compare":
        deciding, side = apply(rule.operands[0], entries), writer.written(rule.operands[0])
        reason = side and maths("{} < 0" if deciding < 0 else "{} > 0" if deciding else "{} = 0", side)
    else:
        reason = writer.written(rule)
    return [heading, ": ", [reason, " ⇒ "] if reason else "", _shown(value, numerals)]


def _shown(value: Any, numerals: Numerals) -> Text:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return numerals.marked(value) if _is_number(value) else say("none") if value is None else str(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def _kept(value: Any) -> Any:
    """A value as a row stores it. Rounding an approximate one also stops its digits growing from step to step."""
    if isinstance(value, Approximate):
        return Approximate(significant(value, _KEPT_DIGITS))
    if isinstance(value, float):
        raise TypeError("a step gave a float; divide with Fraction(a, b) or constant(a) / b")
    return simplest(value) if _is_number(value) else value


def _at(values: Any, path: Path) -> Any:
    for key in path:
        values = values[key - 1 if isinstance(key, int) else key]
    return values


def _leaves(values: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each item of nested lists and dicts, with its path."""
    if isinstance(values, dict | list | tuple):
        for key, value in values.items() if isinstance(values, dict) else enumerate(values, 1):
            yield from _leaves(value, (*path, key))
    else:
        yield path, values


def _mapped(values: Any, change: Callable[[Path, Any], Any], path: Path = ()) -> Any:
    """Nested lists and dicts in the same shape, with `change(path, item)` for each item."""
    if isinstance(values, dict):
        return {key: _mapped(value, change, (*path, key)) for key, value in values.items()}
    if isinstance(values, list | tuple):
        return [_mapped(value, change, (*path, i)) for i, value in enumerate(values, 1)]
    return change(path, values)
