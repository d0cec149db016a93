"""The blanks of a posterior: the factors made on the way, the unnormalised table and the distribution."""

from collections.abc import Iterable, Sequence
from itertools import islice

from renderers.document import Span, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from runner.exercise.follow_through import Operand, Rule, entry, live, multiplied, summed
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.prose import say
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, assignments, combinations, size
from runner.topics.bayes.problem import notation
from runner.topics.bayes.problem.notation import key

MOST_BLANK_ROWS = 32


def factor_steps(hidden: Sequence[Variable], everything: Iterable[Variable], rows: int, ordered: bool) -> Grid:
    """If they are `ordered`, the hidden variables are printed, and otherwise asked for."""
    names = {variable.name: notation.name(variable) for variable in everything}

    def row(step: int) -> list[Text | Span | Cell]:
        label = say("Variable summed out in step {step}", step=step)
        asked = Cell(("factors", step, "eliminated"), CellType.NAME, label, names)
        return [
            maths("f_{}", step),
            notation.name(hidden[step - 1]) if ordered else asked,
            Cell(("factors", step, "over"), CellType.SET, say("Variables of factor {step}", step=step), names),
            Cell(("factors", step, "rows"), CellType.NUMBER, say("Rows of factor {step}", step=step)),
        ]

    head = [words("Factor"), words("Sums out"), words("Its variables"), words("Number of rows")]
    return Grid(head, [row(step) for step in range(1, rows + 1)])


class FactorTables:
    """A blank table for each new factor, whose entries follow from the factors before it."""

    def __init__(self, tables: Sequence[Conditional], given: Assignment) -> None:
        self.given = given
        self.tables = list(tables)
        self.made: dict[int, Sequence[Variable]] = {}
        """The new factors that are still in use."""

    def add(self, step: int, variable: Variable, over: Sequence[Variable]) -> Grid:
        title = notation.factor(step, over)
        rows: list[list[Text | Span | Cell]] = []
        for row in assignments(over):
            rule = summed(self.product(row | {variable: value}, variable) for value in variable.values)
            label = maths("f_{}({})", step, key(row.values()))
            rows.append(
                [*row.values(), Cell(("tables", step, row_key(row.values())), CellType.NUMBER, label, rule=rule)]
            )
        self.tables = [table for table in self.tables if variable not in table.over]
        self.made = {number: scope for number, scope in self.made.items() if variable not in scope} | {step: over}
        return Grid([*map(notation.name, over), title], rows)

    def product(self, values: Assignment, mentioning: Variable | None = None) -> Rule:
        factors: list[Operand] = [
            table.at({**values, **self.given}) for table in self.tables if mentioning in (None, *table.over)
        ]
        factors += [
            entry("tables", number, row_key(values[each] for each in scope))
            for number, scope in self.made.items()
            if mentioning in (None, *scope)
        ]
        return multiplied(*factors)


def row_key(values: Iterable[str]) -> str:
    return key(values) or "value"


def distribution(asked: Sequence[Variable], given: Assignment, tables: FactorTables | None, joint_too: bool) -> Grid:
    total = evidence_rule(asked) or entry("evidence")
    rows: list[list[Text | Span | Cell]] = []
    for row in islice(assignments(asked), MOST_BLANK_ROWS):
        values = key(row.values())
        from_factors = live(tables.product(row)) if tables and not row.keys() & given.keys() else None
        together = notation.chance(notation.settings(row) + notation.settings(given))
        joint = Cell(("unnormalised", values), CellType.NUMBER, together, rule=from_factors)
        rule = entry("unnormalised", values) / total if given else from_factors
        share = Cell(("distribution", values), CellType.NUMBER, notation.chance_of(row, given), rule=rule)
        rows.append([*row.values(), *[joint] * joint_too, share])
    names = notation.terms(asked, {})
    joint_head: list[Math] = [notation.chance(names + notation.settings(given))]
    return Grid([*names, *joint_head * joint_too, notation.distribution(asked, given)], rows)


def evidence_rule(asked: Sequence[Variable]) -> Rule | None:
    if size(asked) > MOST_BLANK_ROWS:
        return None
    return summed(entry("unnormalised", key(values)) for values in combinations(asked))
