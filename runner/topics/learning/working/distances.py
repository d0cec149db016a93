"""Nearest neighbours, worked: each distance, the order and the vote."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Beside, Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, Term, root
from renderers.pictures.plot import Links, Rings, Series
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, para, result, say, sentences, series
from runner.exercise.shortening import total
from runner.topics.learning.algorithms.neighbours import Vote, gap
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits, located
from runner.topics.learning.working.arithmetic import gap_terms, row_numbers

_MOST_ROWS = 30
_RUNNERS_UP = 3
_MOST_TERMS = 4


@frozen
class Distances:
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
        if self.data.size > _MOST_ROWS:
            rows = order[: min(len(neighbours) + _RUNNERS_UP, _MOST_ROWS)]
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
