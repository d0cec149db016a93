"""A joint distribution as one table."""

from pydantic import Field

from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.chances import Chances, chance
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Source, refuse_repeats
from runner.reading.nodes import Scalar
from runner.reading.table_names import check_spellings
from runner.topics.bayes.algorithms.factors import Conditional, combinations, size
from runner.topics.bayes.parsing.nets import MOST_ENTRIES, new_variable
from runner.topics.bayes.problem import TRUTHS, Joint, value_of
from runner.topics.bayes.problem.notation import key


class JointTable(Kind):
    """A full joint table. A variable's values are those in its column, in order of first appearance."""

    variables: list[Source] = Field(min_length=1, max_length=100, description="The names of the columns.")
    rows: list[list[Source]] = Field(
        min_length=1,
        description="A value for each variable, and then the probability. A row left out has probability 0.",
    )

    def build(self) -> Joint:
        refuse_repeats(self, "variables", self.variables)
        with Faults() as faults:
            for i, row in enumerate(self.rows):
                if len(row) != len(self.variables) + 1:
                    wanted = f"a value for each of {key(self.variables)}, and then a probability"
                    faults.add(self.place("rows", i), f"this row has {len(row)} items, but it needs {wanted}")
        variables = [
            new_variable(name, _values([row[i] for row in self.rows]), i) for i, name in enumerate(self.variables)
        ]
        if size(variables) > MOST_ENTRIES:
            raise SpecError(self.place("variables"), f"the full table is past the limit of {MOST_ENTRIES:,} rows")
        self._check_spellings()
        table: dict[tuple[str, ...], Number] = {}
        with Faults() as faults:
            for i, (*texts, number) in enumerate(self.rows):
                values = tuple(map(value_of, variables, texts))
                if values in table:
                    faults.add(self.place("rows", i), f"the row {quoted(key(values))} is given twice; remove one")
                with faults.catch():
                    table[values] = number.read(chance)
        chances = Chances()
        entries = [table.get(values, 0) for values in combinations(variables)]
        entries = chances.row(entries, self.key_place("rows"), f"P({key(self.variables)})")
        by_name = {variable.name: variable for variable in variables}
        return Joint(by_name, [Conditional.of(variables, [], entries)], chances, Numerals.typed_in(self.node()))

    def _check_spellings(self) -> None:
        """Two values in rows that are otherwise the same are meant to differ, since no row may stand twice."""
        for i, name in enumerate(self.variables):
            if any(row[i].casefold() not in TRUTHS for row in self.rows):
                groups = grouped((tuple(map(str.casefold, row[:i] + row[i + 1 : -1])), row[i]) for row in self.rows)
                check_spellings(f"values of {name}", list(groups.values()))


def _values(column: list[Scalar]) -> list[Scalar]:
    """A column of truth values has both, even if every row with one of them is left out."""
    if any(value.casefold() not in TRUTHS for value in column):
        return list(dict.fromkeys(column))
    spellings: dict[str, Scalar] = {}
    for value in [*column, *map(Scalar.unplaced, TRUTHS)]:
        spellings.setdefault(value.casefold(), value)
    return list(spellings.values())
