"""Clustering a table's rows by k-means."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import mul
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Text
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import (
    STATE,
    Operand,
    Path,
    Rule,
    best,
    by_sign,
    constant,
    entry,
    first_best,
    item,
    largest,
    pick,
    repeated,
    summed,
)
from runner.exercise.follow_through import listed as list_of
from runner.exercise.form import Cell, CellType, Form, Grid, named
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import counted, line, para, say, series
from runner.reading.errors import Faults
from runner.reading.model import Between, Exact, Several
from runner.topics.learning.algorithms.clustering import k_means, mean
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, TableQuestion
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import listed, row_numbers
from runner.topics.learning.working.rounds import Rounds, centre_symbol

_USUAL_ITERATIONS = 3
_MOST_ITERATIONS_PAST_THE_TABLE = 6
_MOST_COLUMNS = 4
_MOST_CENTRES = 6
_MOST_ACROSS = 6
_MOST_ROWS_ACROSS = 12


class KMeans(TableQuestion):
    """Clusters of the rows. An iteration gives each row to its nearest centre, and moves each centre to their mean.

    Answer: `centres`; `clusters` (for each, the rows last given to it); `converged` (whether the last iteration moved
    no row); and `iterations`, each with `nearest` (for each row, its centre's number) and `centres`.
    """

    subject = "k-means clustering"
    headlines = ("centres", "clusters")
    advice = "set 'iterations', or use fewer rows or centres"
    prompt_suffices = True
    computed_by = (k_means, mean)
    differences: ClassVar = {
        "centres": "the centres end at {new}, not {old}",
        "clusters": "the clusters have the rows {new}, not {old}",
    }

    centres: list[Several[Exact]] = Field(
        min_length=1, max_length=100, description="The centres to start from, each with a number for every column."
    )
    iterations: Annotated[int, Between(1)] | None = Field(
        None, description="The most iterations. Without it, they go on until no row moves."
    )

    def check(self, problem: Data) -> None:
        self.require_numbers(problem, "put it under 'ignore', or make it the 'target'")
        needed = f"{counted(len(problem.features), 'number')}: {', '.join(list(problem.attributes)[:10])}"
        with Faults() as faults:
            for i, centre in enumerate(self.centres):
                if len(centre) != len(problem.features):
                    faults.add(self.place("centres", i), f"a centre is a list of {needed}")

    def wording(self, problem: Data) -> Text:
        return say("Cluster the rows by k-means. Give each iteration's clusters and centres.")

    def givens(self, problem: Data) -> list[Block]:
        starts = [listed([*map(DECIMALS.exact, centre)], whole=True) for centre in self.centres]
        centres = series(([centre_symbol(i), "\xa0=\xa0", start] for i, start in enumerate(starts)), most=None)
        if self.iterations is None:
            return [para("Start from {centres}. Stop after an iteration that moves no row.", centres=centres)]
        template = "Start from {centres}. Stop after {iterations}, or after one that moves no row."
        return [para(template, centres=centres, iterations=counted(self.iterations, "iteration"))]

    def conventions(self, problem: Data) -> list[Text]:
        target = problem.target
        return [
            *([say("{target} plays no part in k-means.", target=target.name)] if target else []),
            say(
                "An iteration of k-means gives each row to its nearest centre, and then moves each centre to its mean."
            ),
            say("Distance is Euclidean, and of equally near centres the first is taken."),
            say("A centre with no rows stays where it is."),
        ]

    def form(self, problem: Data) -> Form:
        few = problem.size <= MOST_BLANK_ROWS
        small = len(problem.features) <= _MOST_COLUMNS and len(self.centres) <= _MOST_CENTRES
        count = min(self.rows or _USUAL_ITERATIONS, self.iterations or 10**9)
        traced = few and small and self.fill_in
        ends = ("iterations", count) if traced and count == self.iterations else None
        converged = Cell(("converged",), CellType.TRUTH, say("Did the last iteration move no row?"))
        final = self._final(problem, ends)
        if not traced:
            return Form([final, converged], {"centres": 2} | ({"clusters": 1} if few else {}), lines=8)
        marks = {"iterations": 1} if ends else {"iterations": 4, "centres": 1, "clusters": 1}
        return Form([self._nearest(problem, count), self._moved(problem, count), final, converged], marks, lines=4)

    def _before(self, iteration: int, centre: int) -> Sequence[Operand]:
        """A centre, from 1, as an iteration finds it."""
        start = self.centres[centre - 1]
        if iteration == 1:
            return start
        return [entry("iterations", iteration - 1, "centres", centre, i) for i in range(1, len(start) + 1)]

    def _members(self, problem: Data, iteration: int, centre: int) -> list[Rule]:
        """For each row, 1 if the student gave it to this centre, and otherwise 0."""
        cases = {str(other): int(other == centre) for other in range(1, len(self.centres) + 1)}
        return [pick(entry("iterations", iteration, "nearest", row + 1), cases) for row in range(problem.size)]

    def _nearest(self, problem: Data, count: int) -> Grid:
        centres = range(1, len(self.centres) + 1)

        def cell(iteration: int, row: int) -> Cell:
            rule = _nearest_of(problem.point(row - 1), [self._before(iteration, centre) for centre in centres])
            label = line("Centre of row {row} in iteration {iteration}", row=row, iteration=iteration)
            path = ("iterations", iteration, "nearest", row)
            return Cell(path, CellType.NAME, label, named(centres), rule=rule if iteration > 1 else None)

        rows = range(1, problem.size + 1)
        iterations = range(1, count + 1)
        caption = say("The number of each row's nearest centre. Stop when k-means does, or when the table is full.")
        if problem.size <= _MOST_ROWS_ACROSS:
            head = [say("Iteration"), *(say("Row {row}", row=row) for row in rows)]
            return Grid(head, [[str(i), *(cell(i, row) for row in rows)] for i in iterations], caption)
        head = [say("Row"), *(say("Iteration {iteration}", iteration=i) for i in iterations)]
        return Grid(head, [[str(row), *(cell(i, row) for i in iterations)] for row in rows], caption)

    def _moved(self, problem: Data, count: int) -> Grid:
        centres = range(1, len(self.centres) + 1)
        points = [problem.point(row) for row in range(problem.size)]

        def cells(iteration: int, centre: int) -> list[Cell]:
            means = _mean(points, self._members(problem, iteration, centre), self._before(iteration, centre))
            found = []
            for i, (column, rule) in enumerate(zip(problem.features, means, strict=True), 1):
                template = "{column} of centre {centre} after iteration {iteration}"
                label = line(template, column=column.name, centre=centre, iteration=iteration)
                path = ("iterations", iteration, "centres", centre, i)
                found.append(Cell(path, CellType.NUMBER, label, rule=rule))
            return found

        caption = say("The centres after each iteration.")
        iterations = range(1, count + 1)
        if len(centres) * len(problem.features) <= _MOST_ACROSS:
            names: list[Text] = [[centre_symbol(c - 1), ": ", name] for c in centres for name in problem.attributes]
            return Grid(
                [say("Iteration"), *names],
                [[str(i), *(cell for centre in centres for cell in cells(i, centre))] for i in iterations],
                caption,
            )
        return Grid(
            [say("Iteration"), say("Centre"), *problem.attributes],
            [[str(i), centre_symbol(centre - 1), *cells(i, centre)] for i in iterations for centre in centres],
            caption,
        )

    def _final(self, problem: Data, ends: Path | None) -> Grid:
        few = problem.size <= MOST_BLANK_ROWS
        wide = len(problem.features) > _MOST_COLUMNS
        lines: list[list[Text | Cell]] = []
        for centre in range(1, min(len(self.centres), MOST_BLANK_ROWS) + 1):
            cells = [
                Cell(
                    ("centres", centre, i),
                    CellType.NUMBER,
                    line("Final {column} of centre {centre}", column=name, centre=centre),
                    rule=entry(*ends, "centres", centre, i) if ends else None,
                )
                for i, name in enumerate(problem.attributes, 1)
            ]
            if wide:
                cells = [Cell(("centres", centre), CellType.NUMBERS, line("Final centre {centre}", centre=centre))]
            if few:
                label = line("Rows of centre {centre}", centre=centre)
                cells.append(Cell(("clusters", centre), CellType.SET, label, named(range(1, problem.size + 1))))
            lines.append([centre_symbol(centre - 1), *cells])
        head = [say("Centre"), *([say("Position")] if wide else problem.attributes), *[say("Its rows")] * few]
        return Grid(head, lines, say("At the end."))

    def _from_the_last(self, problem: Data) -> Iterator[tuple[Path, Rule]]:
        """The final blanks, from an iteration that moves no row or no centre, or from a table that is full."""
        count = max((int(cell.path[1]) for cell in self.form(problem).cells() if cell.key == "iterations"), default=0)
        centres = range(1, len(self.centres) + 1)
        for i in range(1, count + 1):
            after = [self._before(i + 1, centre) for centre in centres]
            members = [self._members(problem, i, centre) for centre in centres]
            ends = [constant(1) if i == count else _are_same(after, [self._before(i, centre) for centre in centres])]
            if 1 < i < count:
                ends.append(_are_same(members, [self._members(problem, i - 1, centre) for centre in centres]))
            for is_last in ends:
                for centre, position, rows in zip(centres, after, members, strict=True):
                    for axis, at in enumerate(position, 1):
                        yield ("centres", centre, axis), pick(is_last, {"1": at})
                    yield ("clusters", centre), pick(is_last, {"1": _cluster(rows)})
        if count and count != self.iterations:
            yield from self._past_the_table(problem, count)

    def _past_the_table(self, problem: Data, count: int) -> Iterator[tuple[Path, Rule]]:
        """For a student who goes on, on scrap paper. The state has the centres, and each row's nearest."""
        centres, axes = range(1, len(self.centres) + 1), range(1, len(problem.features) + 1)
        points = [problem.point(row) for row in range(problem.size)]
        positions = [[item(item(item(STATE, 1), centre), axis) for axis in axes] for centre in centres]
        nearest = [item(item(STATE, 2), row + 1) for row in range(problem.size)]
        members = [[pick(each, {str(c): int(c == centre) for c in centres}) for each in nearest] for centre in centres]
        means = (list_of(_mean(points, rows, before)) for rows, before in zip(members, positions, strict=True))
        steps = [
            list_of([item(STATE, 1), list_of(_nearest_of(point, positions) for point in points)]),
            list_of([list_of(means), item(STATE, 2)]),
        ]
        start = list_of([list_of(list_of(self._before(count + 1, centre)) for centre in centres)])
        end = repeated(start, steps, min((self.iterations or 10**9) - count, _MOST_ITERATIONS_PAST_THE_TABLE))
        for centre, position, rows in zip(centres, positions, members, strict=True):
            for axis, at in enumerate(position, 1):
                yield ("centres", centre, axis), repeated(end, [at])
            yield ("clusters", centre), repeated(end, [_cluster(rows)])

    def answer(self, problem: Data, context: Context) -> Answer:
        context.budget.spend(problem.size * len(problem.features) // 2)
        points = [Vector.of(problem.point(row)) for row in range(problem.size)]
        rounds = k_means(points, [*map(Vector.of, self.centres)], self.iterations, context.budget)
        last = rounds[-1]
        data = {
            "centres": [centre.numbers() for centre in last.after],
            "clusters": [[row + 1 for row in cluster] for cluster in last.clusters],
            "converged": not last.moved,
            "iterations": [
                {"nearest": [centre + 1 for centre in each.nearest], "centres": [c.numbers() for c in each.after]}
                for each in rounds
            ],
        }

        def entries() -> dict[Path, Any]:
            """The numbers of rows and centres, as the names that a form takes them for."""
            names: dict[Path, Any] = {("clusters", i): row_numbers(rows) for i, rows in enumerate(last.clusters, 1)}
            for iteration, each in enumerate(rounds, 1):
                for row, centre in enumerate(each.nearest[:MOST_BLANK_ROWS], 1):
                    names["iterations", iteration, "nearest", row] = str(centre + 1)
            return names

        return Answer(
            data,
            Rounds(problem, rounds, context.numerals).write_up,
            entries=entries,
            steps=len(rounds),
            derivations=lambda earlier: self._from_the_last(problem),
        )


def _nearest_of(point: Sequence[Number], centres: Sequence[Sequence[Operand]]) -> Rule:
    closeness = (summed((x - at) * (at - x) for x, at in zip(point, centre, strict=True)) for centre in centres)
    return first_best({str(number): each for number, each in enumerate(closeness, 1)})


def _mean(points: Sequence[Sequence[Number]], members: list[Rule], before: Sequence[Operand]) -> list[Rule]:
    """Of the points whose `members` are 1. A centre that has none stays where it was `before`."""
    size = summed(members)
    totals = (summed(map(mul, members, column)) for column in zip(*points, strict=True))
    return [(total + by_sign(size, 0, at, 0)) / largest(size, 1) for total, at in zip(totals, before, strict=True)]


def _cluster(members: list[Rule]) -> Rule:
    return pick(largest(*members), {"1": best({str(row): each for row, each in enumerate(members, 1)})})


def _are_same(now: Sequence[Sequence[Operand]], before: Sequence[Sequence[Operand]]) -> Rule:
    changes = (abs(summed([new, -old])) for new, old in zip(chain(*now), chain(*before), strict=True))
    return by_sign(summed(changes), 0, 1, 0)
