"""The blanks of a table of samples, and how each follows from those before it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import mul

from renderers.document import Span, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.basics.picking import picked
from runner.exercise.follow_through import EMPTY, Operand, Path, Rule, by_sign, entry, fixed, live, pick, summed
from runner.exercise.form import Cell, CellType, Grid, named
from runner.exercise.prose import say
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, size
from runner.topics.bayes.algorithms.sampling import row_of
from runner.topics.bayes.problem import notation

_MOST_ROWS = 30
_MOST_COLUMNS = 7
_MOST_CASES = 64
_MOST_NUMBERS = 60


@frozen
class SampleForm:
    tables: Sequence[Conditional]
    """Parents first."""
    method: str
    given: Assignment
    numbers: Sequence[Number]
    asked: Variable

    def _drawn(self) -> list[Conditional]:
        return [table for table in self.tables if self.method != "weighting" or table.heads[0] not in self.given]

    def _has_fixed_length(self) -> bool:
        return self.method != "rejection" or self._shortest() == len(self.tables)

    def _shortest(self) -> int:
        """The fewest numbers that a sample can take."""
        stops = [i for i, table in enumerate(self.tables, 1) if table.heads[0] in self.given]
        return stops[0] if stops and self.method == "rejection" else len(self._drawn())

    def most_samples(self) -> int:
        return len(self.numbers) // self._shortest()

    def _cases(
        self, sample: int, variables: Sequence[Variable], then: Callable[[Assignment], Operand], known: Assignment
    ) -> Operand:
        """A rule with a case for each combination of the student's values."""
        if not variables:
            return then(known)
        first, *rest = variables
        if self.method == "weighting" and first in self.given:
            return self._cases(sample, rest, then, {**known, first: self.given[first]})
        cases = {value: self._cases(sample, rest, then, {**known, first: value}) for value in first.values}
        return pick(entry("samples", sample, "values", first.name), cases)

    def _picked(self, sample: int, table: Conditional, number: Number) -> Operand:
        values = table.heads[0].values
        return self._cases(sample, table.parents, lambda own: fixed(values[picked(row_of(table, own), number)]), {})

    def _value(self, sample: int, table: Conditional) -> Cell:
        (variable,) = table.heads
        rule = None
        if (self._has_fixed_length() or sample == 1) and size(table.parents) <= _MOST_CASES:
            drawn = self._drawn()
            if (index := (sample - 1) * len(drawn) + drawn.index(table)) < len(self.numbers):
                rule = live(self._picked(sample, table, self.numbers[index]))
        label = say("{variable} in sample {sample}", variable=notation.name(variable), sample=sample)
        names = named(variable.values)
        return Cell(("samples", sample, "values", variable.name), CellType.NAME, label, names, rule=rule)

    def _weight(self, sample: int) -> Cell:
        observed = [table for table in self.tables if table.heads[0] in self.given]
        weight: Operand = 1
        if self.method != "weighting":
            for (variable,) in (table.heads for table in reversed(observed)):
                cases = {value: weight if value == self.given[variable] else 0 for value in variable.values}
                weight = pick(entry("samples", sample, "values", variable.name), cases)
        elif all(size(table.parents) <= _MOST_CASES for table in observed):
            weight = reduce(mul, (self._cases(sample, table.over, table.at, {}) for table in observed), weight)
        label = say("Weight of sample {sample}", sample=sample)
        return Cell(
            ("samples", sample, "weight"), CellType.NUMBER, label, rule=live(weight) if len(observed) < 20 else None
        )

    def samples(self, rows: int | None) -> Grid:
        shown = self._drawn()
        if len(shown) > _MOST_COLUMNS:
            shown = [table for table in shown if table.heads[0] is self.asked]
        weighs = bool(self.given)
        body: list[list[Text | Span | Cell]] = [
            [str(sample), *(self._value(sample, table) for table in shown), *([self._weight(sample)] if weighs else [])]
            for sample in range(1, (rows or max(1, min(self.most_samples(), _MOST_ROWS))) + 1)
        ]
        return Grid(
            [words("Sample"), *(notation.name(table.heads[0]) for table in shown), *[words("Weight")] * weighs], body
        )

    def _counts(self, value: str, values: Assignment) -> int:
        return int(values[self.asked] == value)

    def _total(self, value: str) -> Rule | None:
        if not self._has_fixed_length() or self.most_samples() > _MOST_ROWS:
            return None
        counts = partial(self._counts, value)
        samples = range(1, self.most_samples() + 1)
        return live(summed(entry("samples", i, "weight") * self._cases(i, [self.asked], counts, {}) for i in samples))

    def _length(self, sample: int) -> Operand:
        """How many numbers a student's sample takes, if it may be abandoned."""
        length: Operand = len(self.tables)
        for place, (variable,) in reversed(list(enumerate((table.heads for table in self.tables), 1))):
            if variable in self.given:
                cases = {value: length if value == self.given[variable] else place for value in variable.values}
                length = pick(entry("samples", sample, "values", variable.name), cases)
        return length

    def after_rejections(self) -> Iterator[tuple[Path, Rule]]:
        """Where samples are cut short, each starts at the number that the student's own samples before it leave."""
        if self._has_fixed_length() or len(self.numbers) > _MOST_NUMBERS:
            return
        width = len(self.tables)
        counts: dict[str, list[Operand]] = {value: [] for value in self.asked.values}
        for sample in range(1, self.most_samples() + 1):
            used, length = summed(map(self._length, range(1, sample))), summed([self._length(sample)])
            starts = range((sample - 1) * self._shortest(), (sample - 1) * width + 1)
            dropped = pick(by_sign(len(self.numbers) - used - width, 1, 0, 0), {"1": EMPTY})
            for place, table in enumerate(self.tables):
                path = ("samples", sample, "values", table.heads[0].name)
                yield path, pick(length, {str(shorter): EMPTY for shorter in range(1, place + 1)})
                yield path, dropped
                if size(table.parents) <= _MOST_CASES:
                    numbers = zip(starts, self.numbers[starts[0] + place :], strict=False)
                    yield path, pick(used, {str(start): self._picked(sample, table, u) for start, u in numbers})
            yield ("samples", sample, "weight"), dropped
            is_last = by_sign(len(self.numbers) - used - length - width, 1, 0, 0)
            for value, terms in counts.items():
                is_it = self._cases(sample, [self.asked], partial(self._counts, value), {})
                terms.append(pick(entry("samples", sample, "weight"), {"0": 0, "1": is_it}))
                yield ("totals", value), pick(is_last, {"1": summed(terms)})

    def estimates(self) -> Grid:
        everything = summed(entry("totals", value) for value in self.asked.values)
        rows: list[list[Text | Span | Cell]] = []
        for value in self.asked.values:
            (setting,) = notation.settings({self.asked: value})
            label = say("Total weight of {value}", value=setting)
            total = Cell(("totals", value), CellType.NUMBER, label, rule=self._total(value))
            name = notation.chance_of({self.asked: value}, self.given)
            share = Cell(("estimate", value), CellType.NUMBER, name, rule=entry("totals", value) / everything)
            rows.append([value, total, share])
        counted = words("Total weight" if self.method == "weighting" else "Samples that count")
        wanted = say("Estimate of {wanted}", wanted=notation.distribution([self.asked], self.given))
        return Grid([notation.name(self.asked), counted, wanted], rows)
