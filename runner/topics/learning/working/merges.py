"""Agglomerative clustering, worked: the table of distances as it shrinks, and the dendrogram."""

from collections.abc import Mapping, Sequence

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text, plain
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio, root
from renderers.pictures.dendrogram import Dendrogram, Join
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, lead, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TERMS, first_few, rows_for, total
from runner.topics.learning.algorithms.merging import Hierarchy, Merge, Pair, clusters_after
from runner.topics.learning.algorithms.neighbours import gap
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits
from runner.topics.learning.working.arithmetic import gap_terms, row_numbers

_MOST_WORKED = 10
"""Of rows, for the table of distances to fit a page's width."""
_MOST_LEAVES = 30
_MOST_COLUMNS = 4


def _named(rows: Sequence[int]) -> str:
    return "{" + ",\xa0".join(map(str, first_few(row_numbers(rows), str))) + "}"


@frozen
class Merges:
    data: Data
    found: Hierarchy
    distance: str
    linkage: str
    clusters: Sequence[Sequence[int]]
    """Those that are asked for, if any."""
    numerals: Numerals

    def write_up(self) -> list[Block]:
        merges = self.found.merges
        figure = self._figure()
        if self.data.size > _MOST_WORKED:
            return [self._summary(), *filter(None, [figure]), self._result()]
        apart = dict(self.found.distances)
        steps = []
        for number, merge in enumerate(merges):
            steps.append(Step(self._worked(number, apart), frame=self._dendrogram(number + 1) if figure else None))
            apart |= {_pair(merge.first[0], other): distance for other, distance in merge.onward.items()}
        printed = [block for step in steps for block in step.blocks]
        template = "Rows 1 and 2 are {distance} apart, and the other distances are found in the same way."
        opening = para(
            template if self.data.size > 2 else "The two rows are {distance} apart.", distance=self._first_distance()
        )
        return [opening, Steps(figure, steps, printed, concludes=True), self._result()]

    def _first_distance(self) -> Math:
        numerals, columns = self.numerals, self.data.features
        terms = [numerals.of(gap(column.value(0), column.value(1), self.distance)) for column in columns]
        if self.distance != "hamming" and len(columns) <= _MOST_COLUMNS:
            terms = gap_terms(self.data.point(0), self.data.point(1), self.distance, numerals)
        added = total(terms, MOST_TERMS)
        return numerals.equation(
            root(added) if self.distance == "euclidean" else added, value=self.found.distances[0, 1]
        )

    def _worked(self, number: int, apart: Mapping[Pair, Number]) -> list[Block]:
        merge = self.found.merges[number]
        clusters = clusters_after(self.found.merges[:number], self.data.size)
        opening = sentences(
            Strong(say("Merge {merge}.", merge=number + 1)),
            say(
                "The nearest clusters are {first} and {second}, at {distance}.",
                first=_named(merge.first),
                second=_named(merge.second),
                distance=Strong(self.numerals.marked(merge.distance)),
            ),
            say("They are the first of {count} pairs that tie.", count=merge.ties + 1) if merge.ties else "",
        )
        if not merge.onward:
            return [Paragraph(opening)]
        others = {rows[0]: rows for rows in clusters}
        onward = [
            say("To {other}: {distance}", other=_named(others[other]), distance=self._linked(merge, other, apart))
            for other in merge.onward
        ]
        return [
            Paragraph(opening, lead=True),
            self._table(clusters, apart, (merge.first[0], merge.second[0])),
            lead(
                "The distances from the new cluster {cluster} follow from those of its parts.",
                cluster=_named(merge.rows),
            ),
            bullets(onward),
        ]

    def _table(self, clusters: Sequence[Sequence[int]], apart: Mapping[Pair, Number], least: Pair) -> Table:
        def cell(pair: Pair) -> Text:
            if pair[0] >= pair[1]:
                return ""
            return (
                Strong(plain(self.numerals.marked(apart[pair]))) if pair == least else self.numerals.marked(apart[pair])
            )

        rows = [[_named(own), *(cell((other[0], own[0])) for other in clusters[:-1])] for own in clusters[1:]]
        return Table(["", *map(_named, clusters[:-1])], rows, align="l" + "r" * len(rows))

    def _linked(self, merge: Merge, other: int, apart: Mapping[Pair, Number]) -> Math:
        numerals = self.numerals
        parts = [(len(rows), apart[_pair(rows[0], other)]) for rows in (merge.first, merge.second)]
        shows = [distance for _, distance in parts]
        if self.linkage == "average":
            working = ratio(numerals.products([[size, d] if size > 1 else [d] for size, d in parts]), len(merge.rows))
        else:
            working = maths("min({}, {})" if self.linkage == "single" else "max({}, {})", *map(numerals.of, shows))
        return numerals.equation(working, value=merge.onward[other], shows=shows if self.linkage == "average" else ())

    def _summary(self) -> Table:
        def row(i: int) -> list[Text]:
            merge = self.found.merges[i]
            return [str(i + 1), _named(merge.first), _named(merge.second), self.numerals.marked(merge.distance)]

        head = [say("Merge"), say("One cluster"), say("The other"), say("Distance")]
        return Table(head, rows_for(range(len(self.found.merges)), row), align="rllr")

    def _dendrogram(self, made: int) -> Dendrogram:
        """With so many merges drawn. Of a large table, the early merges are made already."""
        early = max(self.data.size - _MOST_LEAVES, 0)
        leaves = clusters_after(self.found.merges[:early], self.data.size)
        nodes = {rows[0]: i for i, rows in enumerate(leaves)}
        joins = []
        for merge in self.found.merges[early:]:
            label = self.numerals.text(merge.distance) if self.data.size <= _MOST_WORKED else ""
            joins.append(Join(nodes[merge.first[0]], nodes[merge.second[0]], float(merge.distance), label))
            nodes[merge.first[0]] = len(leaves) + len(joins) - 1
        names = [str(rows[0] + 1) if len(rows) == 1 else f"({len(rows)})" for rows in leaves]
        return Dendrogram(names, joins, made - early, words("Row"), words("Distance"))

    def _figure(self) -> Figure | None:
        if not fits(merge.distance for merge in self.found.merges):
            return None
        caption = sentences(
            say("The dendrogram. Each bar joins two clusters, at the height of their distance."),
            say("A number in brackets is the size of a cluster.") if self.data.size > _MOST_LEAVES else "",
        )
        return Figure(self._dendrogram(len(self.found.merges)), caption, line("A tree of the merges over the rows."))

    def _result(self) -> Result:
        made = [
            say(
                "{cluster} at {distance}",
                cluster=Strong(_named(each.rows)),
                distance=self.numerals.marked(each.distance),
            )
            for each in self.found.merges[: MOST_TERMS + 1]
        ]
        found: list[Text] = [say("The merges make {clusters}.", clusters=series(made))]
        if len(made) > MOST_TERMS:
            template = "The last of the {count} merges is at the distance {distance}."
            last = Strong(self.numerals.marked(self.found.merges[-1].distance))
            found = [say(template, count=len(self.found.merges), distance=last)]
        if self.clusters:
            clusters = Strong(series(map(_named, self.clusters)))
            found.append(
                say("With {count} left, the clusters are {clusters}.", count=len(self.clusters), clusters=clusters)
            )
        return Result([Paragraph(sentences(*found))])


def _pair(a: int, b: int) -> Pair:
    return min(a, b), max(a, b)
