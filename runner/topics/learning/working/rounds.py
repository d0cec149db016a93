"""k-means, worked: each iteration's distances, clusters and new centres."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from renderers.document import Beside, Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio
from renderers.pictures.plot import Links, Plot, Series
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, counted, joined, line, para, say, sentences, series
from runner.exercise.shortening import total
from runner.topics.learning.algorithms.clustering import Round
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import MOST_GROUPS, Plane, fits, located
from runner.topics.learning.working.arithmetic import gap_terms, listed, marked_vector, row_numbers, vector

_MOST_ROUNDS = 6
_MOST_ROWS = 30
_MOST_ACROSS = 8
_MOST_CENTRES = 6
_MOST_TERMS = 8
_MOST_COLUMNS = 3


def centre_symbol(index: int) -> Math:
    return maths("c_{}", index + 1)


@frozen
class Rounds:
    data: Data
    rounds: Sequence[Round]
    numerals: Numerals

    def write_up(self) -> list[Block]:
        numbered = list(enumerate(self.rounds, 1))
        shown = numbered if len(numbered) <= _MOST_ROUNDS else [*numbered[: _MOST_ROUNDS - 1], numbered[-1]]
        printed = [block for number, each in shown for block in self._round(number, each)]
        opening: list[Text] = [self._example()]
        if left_out := len(numbered) - len(shown):
            opening.append(
                say("The working of {more} before the last is left out.", more=counted(left_out, "iteration"))
            )
        plane = self.data.plane
        first = self.rounds[0].before
        if not plane or len(first) > MOST_GROUPS or not all(fits(centre.numbers()) for centre in first):
            return [Paragraph(sentences(*opening)), *printed, self._result()]
        figure = Figure(
            self._plot(plane, self.rounds[-1], self.rounds),
            say("The final clusters, and how their centres moved."),
            line("The rows as points, marked by cluster, and the centres."),
        )
        steps = []
        for number, each in shown:
            steps.append(Step(self._assignment(number, each), frame=self._plot(plane, each, [])))
            if each.moved:
                steps.append(Step(self._movement(each), frame=self._plot(plane, each, [each])))
        return [
            Paragraph(sentences(*opening)),
            Steps(
                figure,
                steps,
                printed,
                concludes=True,
                frame_caption=say("The clusters and their centres at this step."),
            ),
            self._result(),
        ]

    def _example(self) -> Text:
        first = self.rounds[0]
        point = self.data.point(0)
        centre = first.before[0].numbers()
        gaps = total(gap_terms(point, centre, "euclidean", self.numerals), 4)
        return say(
            "The nearest centre has the least squared distance. From row 1 to {centre}, that is at first {sum}.",
            centre=centre_symbol(0),
            sum=self.numerals.equation(gaps, shows=[*point, *centre], value=first.distances[0][0]),
        )

    def _round(self, number: int, each: Round) -> list[Block]:
        told, *distances = self._assignment(number, each)
        tables = [*distances, *(self._movement(each) if each.moved else [])]
        return [told, Beside(tables)] if tables else [told]

    def _assignment(self, number: int, each: Round) -> list[Block]:
        title = Strong(say("Iteration {iteration}.", iteration=number))
        if number == 1:
            change = say("Each row is given to a centre.")
        elif not each.moved:
            change = say("No row moves, so the centres stay.")
        elif len(each.moved) == 1:
            change = say("Row {moved} moves.", moved=each.moved[0] + 1)
        else:
            change = say("Rows {moved} move.", moved=series(row_numbers(each.moved), most=12))
        if self.data.size > _MOST_ROWS or len(each.before) > _MOST_CENTRES:
            return [Paragraph(sentences(title, change), lead=bool(each.moved))]
        tied = [row for row, own in enumerate(each.distances) if own.count(min(own)) > 1]
        tie = (
            say("In row {tied}, the first of equally near centres is taken.", tied=series(row_numbers(tied)))
            if tied
            else ""
        )
        squares = [maths("d^2({})", centre_symbol(i)) for i in range(len(each.before))]
        lines: list[Sequence[Text]] = [[say("Row"), *squares, say("Nearest")]]
        for row, own in enumerate(each.distances):
            lines.append([str(row + 1), *map(self.numerals.marked, own), centre_symbol(each.nearest[row])])
        if self.data.size <= _MOST_ACROSS:
            lines = list(zip(*lines, strict=True))
        return [
            Paragraph(sentences(title, change, tie), lead=True),
            Table(lines[0], lines[1:], align="c" * len(lines[0])),
        ]

    def _movement(self, each: Round) -> list[Block]:
        few = self.data.size <= _MOST_ROWS
        rows: list[list[Text]] = [
            [centre_symbol(i), joined(row_numbers(cluster)) if few else f"{len(cluster):,}", self._mean(each, i)]
            for i, cluster in enumerate(each.clusters[:_MOST_ROWS])
        ]
        return [Table([say("Centre"), say("Rows") if few else say("Size"), say("Mean")], rows)]

    def _mean(self, each: Round, index: int) -> Text:
        cluster = each.clusters[index]
        centre = each.after[index].numbers()
        position = vector(centre, self.numerals)
        if not cluster:
            return say("none, so it stays at {position}", position=position)
        columns = [[column.number(row) for row in cluster] for column in self.data.features]
        if len(cluster) == 1 or len(columns) > _MOST_COLUMNS:
            return marked_vector(centre, self.numerals)
        if len(cluster) * len(columns) > 2 * _MOST_TERMS:
            columns = [[sum(numbers)] for numbers in columns]
        means = [ratio(total([*map(self.numerals.of, numbers)]), len(cluster)) for numbers in columns]
        return self.numerals.related(listed(means), position, chain(centre, *columns))

    def _plot(self, plane: Plane, each: Round, trail: Sequence[Round]) -> Plot:
        """The clusters of a round, and its centres: as it finds them, or at the end of a `trail` of moves."""
        centres = each.after if trail else each.before
        marks = [plane.series(rows, line("cluster {number}", number=i + 1), i) for i, rows in enumerate(each.clusters)]
        marks += [
            Series([located(centre.numbers())], words("centre") * (i == 0), i, "large points")
            for i, centre in enumerate(centres)
        ]
        moves = [
            (located(before.numbers()), located(after.numbers()))
            for step in trail
            for before, after in zip(step.before, step.after, strict=True)
            if before.numbers() != after.numbers()
        ]
        starts = [located(centre.numbers()) for centre in self.rounds[0].before]
        return replace(plane.plot(marks, by_class=False, covers=starts), links=[Links(moves, words("move"), True)])

    def _result(self) -> Result:
        last = self.rounds[-1]
        template = (
            "After {iterations}, rows are still moving."
            if last.moved
            else "Iteration {last} moves no row, so k-means has converged."
        )
        if len(self.rounds) == 1:
            template = "After one iteration:"
        opening = para(template, iterations=counted(len(self.rounds), "iteration"), last=len(self.rounds))
        found = []
        for i, (centre, cluster) in enumerate(zip(last.after, last.clusters, strict=True)):
            numbers = centre.numbers()
            position = self.numerals.related(centre_symbol(i), vector(numbers, self.numerals, whole=True), numbers)
            rows: Text = counted(len(cluster), "row") if cluster else say("no rows")
            if 0 < len(cluster) <= _MOST_ROWS:
                rows = say(
                    "row {numbers}" if len(cluster) == 1 else "rows {numbers}", numbers=series(row_numbers(cluster))
                )
            found.append(say("{centre}, with {rows}.", centre=Strong(position), rows=rows))
        return Result([replace(opening, lead=True), bullets(found)])
