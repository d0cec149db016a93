"""The widest separator, worked: its weights, the proof that none is wider, and the margin drawn."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Beside, Block, Figure, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio, root
from renderers.pictures.plot import Boundary, Plot, Rings
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, lead, line, para, result, say, series
from runner.exercise.shortening import MOST_ROWS, MOST_TERMS, total
from runner.topics.learning.algorithms.margin import Separation
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits
from runner.topics.learning.working.arithmetic import (
    combination,
    row_numbers,
    stated_weights,
    subscripted,
    vector,
    weighted_sum,
)
from runner.topics.learning.working.model_plots import boundary, over_one_column


@frozen
class Separator:
    data: Data
    labels: Sequence[int]
    positive: str
    has_bias: bool
    found: Separation
    heights: Sequence[Number]
    """For each row, w · f."""
    support: Sequence[int]
    width: Number
    numerals: Numerals

    def write_up(self) -> list[Block]:
        if (weights := self.found.weights) is None:
            return self._overlap()
        numerals = self.numerals
        slopes = weights[self.has_bias :]
        symbols = subscripted("w", len(slopes), self.has_bias)
        squares = total([maths("{}^2", numerals.worked.of(w)) for w in slopes], MOST_TERMS)
        length = root(total([maths("{}^2", w) for w in symbols[self.has_bias :]], MOST_TERMS))
        equations: list[Text] = [
            say(
                "Row {row}: {equation}",
                row=row + 1,
                equation=maths("{} = {}", combination(self._features(row), symbols, numerals), self.labels[row]),
            )
            for row in self.support[:MOST_TERMS]
        ]
        template = (
            "The margin's width is {width}, so the widest has the shortest weights that give every row {condition}. "
            "The rows that touch it give these equations:"
        )
        width = numerals.worked.equals(ratio(2, root(squares)), slopes, self.width)
        names = [*[None] * self.has_bias, *self.data.attributes]
        return [
            lead(template, width=ratio(2, length), condition=maths("t · (w · f) ≥ 1")),
            bullets(equations),
            para(
                "The shortest weights that satisfy them are {weights}, and no row lies inside the margin.",
                weights=stated_weights(weights, numerals),
            ),
            Beside([self._table(weights), *self._figure(weights)]),
            self._proof(slopes),
            para("Its width is {width}.", width=width),
            result(
                "The weights are {weights}, so the boundary is {boundary}. The margin has the width {width}, and the "
                "rows on its edges are {support}.",
                weights=Strong(stated_weights(weights, numerals)),
                boundary=maths("{} = 0", combination(weights, names, numerals)),
                width=Strong(numerals.marked(self.width)),
                support=Strong(series(row_numbers(self.support))),
            ),
        ]

    def _features(self, row: int) -> list[Number]:
        return [*[1] * self.has_bias, *self.data.point(row)]

    def _weighted_points(self, shares: dict[int, Number], value: Sequence[Number]) -> Math:
        """`2 · (1, 0) − (0, 3) = (2, −3)`, from the rows' points."""
        numerals = self.numerals.worked
        points = [vector(self.data.point(row), numerals) for row in shares]
        weighted = combination([*shares.values()], points, numerals)
        return numerals.related(weighted, vector(value, numerals), [*shares.values(), *value])

    def _proof(self, slopes: Sequence[Number]) -> Block:
        multipliers = self.found.multipliers
        template = (
            "No margin is wider, since the weights are a sum {rule} over the points of rows on the margin, with each "
            "{alpha} positive: {sum}."
        )
        if self.has_bias:
            template = (
                "No margin is wider, since the weights after the bias are a sum {rule} over the points of rows on the "
                "margin, in which each {alpha} is positive and both classes have the same total: {sum}."
            )
        signed = {row: alpha * self.labels[row] for row, alpha in multipliers.items()}
        return para(template, rule=maths("Σ α t x"), alpha=maths("α"), sum=self._weighted_points(signed, slopes))

    def _overlap(self) -> list[Block]:
        sides = [
            {row: share for row, share in self.found.multipliers.items() if self.labels[row] == label}
            for label in (1, -1)
        ]
        columns = self.data.features
        point = [sum(share * column.number(row) for row, share in sides[0].items()) for column in columns]
        template = (
            "A separator would put any weighted mean of one class's rows on that class's side. But both classes give "
            "the same point:"
        )
        if not self.has_bias:
            template = (
                "A separator through the origin would put any sum of one class's rows, with positive factors, on that "
                "class's side. But these give the same point:"
            )
            if not all(sides):
                template = (
                    "A separator through the origin would put any sum of one class's rows, with positive factors, on "
                    "that class's side. But this one is the origin:"
                )
        mixes = [
            say(
                "{rows}: {sum}",
                rows=series(say("row {row}", row=row + 1) for row in side),
                sum=self._weighted_points(side, point),
            )
            for side in sides
            if side
        ]
        verdict = Strong(say("No linear separator"))
        return [lead(template), bullets(mixes), result("{verdict} tells the classes apart.", verdict=verdict)]

    def _table(self, weights: Sequence[Number]) -> Table:
        def row(i: int) -> list[Text]:
            height = self.heights[i]
            total = weighted_sum(weights, self._features(i), self.has_bias, height, self.numerals.worked)
            place = Strong(say("on the margin")) if height == self.labels[i] else ""
            return [str(i + 1), "+1" if self.labels[i] > 0 else "−1", total, place]

        rows = sorted(sorted(range(self.data.size), key=lambda i: self.labels[i] * self.heights[i])[:MOST_ROWS])
        caption = say("The {shown} nearest of the {count} rows.", shown=len(rows), count=f"{self.data.size:,}")
        head: list[Text] = [say("Row"), maths("t"), maths("w · f"), ""]
        return Table(head, [*map(row, rows)], caption if len(rows) < self.data.size else "", "rr")

    def _figure(self, weights: Sequence[Number]) -> list[Block]:
        if not fits([*weights, *self.heights]) or not (plot := self._plot(weights)):
            return []
        alt = line("The rows as points, the boundary, and the two edges of the margin.")
        return [Figure(plot, say("The widest margin."), alt)]

    def _plot(self, weights: Sequence[Number]) -> Plot | None:
        edge, on_it = words("edge of the margin"), words("row on the margin")
        if plane := self.data.plane:
            middle = boundary(weights, self.positive)
            edges = [
                Boundary(middle.constant + side, middle.x_weight, middle.y_weight, name, dashed=True)
                for side, name in ((1, edge), (-1, ""))
            ]
            rings = Rings([plane.points[row] for row in self.support], on_it)
            return replace(plane.plot(), boundaries=[middle, *edges], rings=[rings])
        column = self.data.features[0]
        points = [(column.number(row), height) for row, height in enumerate(self.heights)]
        plot = over_one_column(self.data, "w · f", lambda row: float(self.heights[row]), [min(points), max(points)], "")
        levels = [Boundary(0, 0, 1, words("boundary")), Boundary(1, 0, 1, edge, True), Boundary(-1, 0, 1, dashed=True)]
        rings = Rings([(float(column.number(row)), self.labels[row]) for row in self.support] if plot else [], on_it)
        return plot and replace(plot, boundaries=levels, rings=[rings])
