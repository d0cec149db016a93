"""Classifying a case by its nearest neighbours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import Field

from renderers.document import Beside, Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, Term, maths, root
from renderers.pictures.plot import Links, Rings, Series
from runner.basics.numbers import Number, square_root
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, by_sign, entry, first_best, ranked, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, line, para, result, say, sentences, series
from runner.exercise.shortening import total
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Between, Name, OneOf
from runner.topics.learning.algorithms.neighbours import Vote, gap, vote
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, TableQuestion, case_given, choice
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits, located
from runner.topics.learning.working.arithmetic import gap_terms, row_numbers

_ACROSS = 5
_MOST_LISTED = 30
_RUNNERS_UP = 3
_MOST_TERMS = 4


class Nearest(TableQuestion):
    """The class of a case, by the vote of the `k` rows nearest to it.

    Answer: `distances` (for each row), `neighbours` (rows, nearest first), `votes` (by class) and `class`.
    """

    subject = "k nearest neighbours (kNN)"
    headlines = ("class", "neighbours")
    computed_by = (gap, vote)
    differences: ClassVar = {
        "class": "the class is {new}, not {old}",
        "neighbours": "the nearest rows are {new}, not {old}",
        "votes": "the votes for {name} number {new}, not {old}",
    }

    values: dict[Name, Name] = Field(description="The case, with a value for every column that is learned from.")
    k: Annotated[int, Between(1)] = Field(1, description="How many neighbours vote.")
    distance: Annotated[str, OneOf("euclidean", "manhattan", "hamming")] = Field(
        "euclidean", description="How far apart two rows are. `hamming` counts the columns that differ."
    )

    def check(self, problem: Data) -> None:
        self.require_target(problem)
        if self.distance != "hamming":
            self.require_numbers(problem, "put it under 'ignore', or use 'distance: hamming'")
        case = self.case_of(self.values, problem, measured=self.distance != "hamming")
        if missing := [column.name for column in problem.features if column not in case]:
            message = f"the case needs a value for {quoted(missing[0])}; add it, or put the column under 'ignore'"
            raise SpecError(self.place("values"), message)
        if self.k > problem.size:
            raise SpecError(self.place("k"), f"the table has only {counted(problem.size, 'row')}; make 'k' smaller")

    def wording(self, problem: Data) -> Text:
        return say("Find the rows nearest to this case, and classify it by their vote.")

    def specifics(self, problem: Data) -> list[Text]:
        return [say("The nearest rows vote on the class.")]

    def givens(self, problem: Data) -> list[Block]:
        template = {
            "euclidean": "Use {k} and Euclidean distance, with the columns unscaled.",
            "manhattan": "Use {k} and Manhattan distance, with the columns unscaled.",
            "hamming": "Use {k} and Hamming distance, the number of columns that differ.",
        }
        return [case_given(self.values), para(template[self.distance], k=maths("k = {}", self.k))]

    def conventions(self, problem: Data) -> list[Text]:
        rules: list[Text] = [say("Of equally near rows, the earlier counts as nearer.")]
        return rules + [say("A tied vote goes to the tied class with the nearest row.")] * (self.k > 1)

    def form(self, problem: Data) -> Form:
        rows = range(1, problem.size + 1)
        few = problem.size <= MOST_BLANK_ROWS
        pieces: list[Piece] = [_distances(rows)] if few else []
        pieces += [
            Cell(("neighbours",), CellType.STEPS, say("Nearest rows, in order"), named(rows) if few else {}),
            choice(("class",), say("Class"), problem.classes.values, self._verdict(problem) if few else None),
        ]
        return Form(pieces, {"neighbours": 1, "class": 1} | ({"distances": 2} if few else {}), lines=3)

    def _from_the_distances(self, problem: Data) -> Iterator[tuple[Path, Rule]]:
        if problem.size <= MOST_BLANK_ROWS:
            closeness = {str(row): -entry("distances", row) for row in range(1, problem.size + 1)}
            yield ("neighbours",), ranked(closeness, self.k)

    def _verdict(self, problem: Data) -> Rule:
        """The class that a student's own distances give."""
        distances = [entry("distances", row + 1) for row in range(problem.size)]
        ranks: dict[str, list[Rule]] = {name: [] for name in problem.classes.values}
        for row, own in enumerate(distances):
            nearer = (by_sign(other - own, 1, int(i < row), 0) for i, other in enumerate(distances) if i != row)
            ranks[problem.classes.text(row)].append(summed(nearer))
        return first_best(
            {
                name: summed(by_sign(rank - self.k, 1, 0, 0) for rank in own)
                - smallest(*own) * Fraction(1, problem.size)
                for name, own in ranks.items()
            }
        )

    def answer(self, problem: Data, context: Context) -> Answer:
        case = self.case_of(self.values, problem, measured=self.distance != "hamming")
        found = vote(case, problem.classes, self.k, self.distance, context.budget)
        distances = [*map(square_root, found.sums)] if self.distance == "euclidean" else found.sums
        data = {
            "distances": distances,
            "neighbours": [row + 1 for row in found.neighbours],
            "votes": {name: found.votes[name] for name in problem.classes.values},
            "class": found.verdict,
        }
        working = _Working(problem, case, found, distances, self.distance, context.numerals)
        return Answer(
            data,
            working.write_up,
            sketch=working.sketch,
            entries=lambda: {("neighbours",): row_numbers(found.neighbours)},
            derivations=lambda earlier: self._from_the_distances(problem),
        )


def _distances(rows: range) -> Grid:
    """Several rows of the table to a line."""
    cells: list[Text | Cell] = []
    for row in rows:
        cells += [str(row), Cell(("distances", row), CellType.NUMBER, line("Distance of row {row}", row=row))]
    lines = -(-len(rows) // _ACROSS)
    width = 2 * -(-len(rows) // lines)
    cells += [""] * (lines * width - len(cells))
    head = [say("Row"), say("Distance")] * (width // 2)
    return Grid(head, [cells[start : start + width] for start in range(0, len(cells), width)])


@frozen
class _Working:
    data: Data
    case: dict[Column, Number | str]
    vote: Vote
    distances: Sequence[Number]
    distance: str
    numerals: Numerals

    def write_up(self) -> list[Block]:
        neighbours = self.vote.neighbours
        order = sorted(range(self.data.size), key=self.vote.sums.__getitem__)
        rows: Sequence[int] = range(self.data.size)
        caption: Text = ""
        if self.data.size > _MOST_LISTED:
            rows = order[: min(len(neighbours) + _RUNNERS_UP, _MOST_LISTED)]
            caption = say("The {shown} nearest of the {count} rows.", shown=len(rows), count=f"{self.data.size:,}")
        ranks = {row: Strong(str(rank)) for rank, row in enumerate(neighbours, 1)}
        table = Table(
            [say("Row"), say("Distance from the case"), say("Class"), say("Rank")],
            [[str(row + 1), self._working(row), self.data.classes.text(row), ranks.get(row, "")] for row in rows],
            caption,
            "rllc",
        )
        last = neighbours[-1]
        tied = [row for row in order[len(neighbours) :] if self.vote.sums[row] == self.vote.sums[last]]
        template = "Row {taken} is as near as row {passed}, and is taken because it comes earlier."
        tie = [para(template, taken=last + 1, passed=series(row_numbers(tied), "or", most=5))] if tied else []
        return [Beside([table, *self._plot()]), *tie, self._result()]

    def sketch(self) -> list[Block]:
        template = "Row {row}: {distance}"
        return [para(template, row=row + 1, distance=self._working(row)) for row in self.vote.neighbours[:3]]

    def _working(self, row: int) -> Math:
        numerals = self.numerals
        gaps = [gap(column.value(row), value, self.distance) for column, value in self.case.items()]
        added: list[Term] = [total([numerals.of(each) for each in gaps], 8)]
        shows = [*gaps, self.vote.sums[row]]
        if self.distance != "hamming" and len(gaps) <= _MOST_TERMS:
            case = [value for value in self.case.values() if not isinstance(value, str)]
            point = self.data.point(row)
            added = [total(gap_terms(point, case, self.distance, numerals))]
            shows = [*point, *case, self.vote.sums[row]]
        if self.distance == "euclidean":
            exact = not numerals.rounds(*shows)
            added = [root(side) for side in [*added, *[numerals.of(self.vote.sums[row])] * exact]]
        return numerals.equation(*added, shows=shows, value=self.distances[row])

    def _plot(self) -> list[Block]:
        case = [value for value in self.case.values() if not isinstance(value, str)]
        if not (plane := self.data.plane) or not fits(case):
            return []
        at = located(case)
        points = [plane.points[row] for row in self.vote.neighbours]
        plot = replace(
            plane.plot([Series([at], words("the case"), plane.spare_look, "large points")]),
            links=[Links([(at, point) for point in points])],
            rings=[Rings(points, words("neighbour"))],
        )
        return [Figure(plot, say("The case and its neighbours."), line("The rows, with the nearest ones ringed."))]

    def _result(self) -> Result:
        votes = self.vote.votes
        verdict = Strong(self.vote.verdict)
        nearest = Strong(series(row_numbers(self.vote.neighbours)))
        if votes.total() == 1:
            return result(
                "The nearest row is {neighbours}, so the class is {verdict}.", neighbours=nearest, verdict=verdict
            )
        counts = series(say("{count} for {name}", count=count, name=name) for name, count in votes.items())
        tied = list(votes.values()).count(votes[self.vote.verdict]) > 1
        found = sentences(
            say("The nearest rows, in order, are {neighbours}.", neighbours=nearest),
            say("They vote {votes}.", votes=counts),
            say("The tie goes to the class with the nearest row, {verdict}.", verdict=verdict)
            if tied
            else say("The class is {verdict}.", verdict=verdict),
        )
        return Result([Paragraph(found)])
