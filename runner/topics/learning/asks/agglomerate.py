"""Clustering the rows by merging the nearest clusters."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Paragraph, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.prose import counted, line, say, sentences
from runner.reading.errors import SpecError
from runner.reading.model import Between, OneOf
from runner.topics.learning.algorithms.merging import agglomerate, clusters_after, linked
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, TableQuestion
from runner.topics.learning.forms import merges as forms
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import row_numbers
from runner.topics.learning.working.merges import Merges

_USUAL_MERGES = 12
_DISTANCES = {
    "euclidean": "Use Euclidean distance, with the columns unscaled.",
    "manhattan": "Use Manhattan distance, with the columns unscaled.",
    "hamming": "Use Hamming distance, the number of columns that differ.",
}
_LINKAGES = {
    "single": "Use single linkage: two clusters are as far apart as their nearest rows.",
    "complete": "Use complete linkage: two clusters are as far apart as their furthest rows.",
    "average": "Use average linkage: the distance between two clusters is the mean over all pairs with a row in each.",
}


class Agglomerate(TableQuestion):
    """Hierarchical clustering. Each row starts as a cluster, and the nearest two are merged until one is left.

    Answer: `merges`, each with `rows` (the new cluster's, sorted) and `distance`; for up to 30 rows, `distances`
    (for each row, to each earlier one); and, if asked for, `clusters`, in the order of their first rows.
    """

    subject = "Hierarchical clustering"
    headlines = ("clusters", "merges")
    computed_by = (linked, agglomerate)
    differences: ClassVar = {"clusters": "the clusters have the rows {new}, not {old}"}

    linkage: Annotated[str, OneOf("single", "complete", "average")] = Field(
        "single",
        description="Whether two clusters are as far apart as their nearest rows, their furthest, or the mean.",
    )
    distance: Annotated[str, OneOf("euclidean", "manhattan", "hamming")] = Field(
        "euclidean", description="How far apart two rows are. `hamming` counts the columns that differ."
    )
    clusters: Annotated[int, Between(1, MOST_BLANK_ROWS)] | None = Field(
        None, description="Asks also for the clusters at the moment when so many are left."
    )

    def check(self, problem: Data) -> None:
        if self.distance != "hamming":
            self.require_numbers(problem, "put it under 'ignore', make it the 'target', or use 'distance: hamming'")
        problem.rest_on(problem.attributes)
        if problem.size < 2:
            raise SpecError(self.place("ask"), "the table has only 1 row, so there is nothing to merge; add some")
        if self.clusters and self.clusters > problem.size:
            message = f"the table has only {counted(problem.size, 'row')}; make 'clusters' smaller"
            raise SpecError(self.place("clusters"), message)

    def wording(self, problem: Data) -> Text:
        return say("Cluster the rows from the bottom up, by merging the two nearest clusters until one is left.")

    def specifics(self, problem: Data) -> list[Text]:
        return [say("Each row starts as a cluster, and the two nearest clusters are merged until one is left.")]

    def givens(self, problem: Data) -> list[Block]:
        cut = say("Give also the clusters when their number is {count}.", count=self.clusters) if self.clusters else ""
        return [Paragraph(sentences(say(_DISTANCES[self.distance]), say(_LINKAGES[self.linkage]), cut))]

    def conventions(self, problem: Data) -> list[Text]:
        target = problem.target
        return [
            *([say("{target} plays no part in merging.", target=target.name)] if target else []),
            say("Of equally near pairs of clusters, take the one with the earliest row, then the earliest partner."),
        ]

    def _count(self, problem: Data) -> int:
        return min(problem.size - 1, self.rows or _USUAL_MERGES)

    def form(self, problem: Data) -> Form:
        has_distances = problem.size <= forms.MOST_ROWS
        pieces: list[Piece] = [forms.distances(problem.size)] if has_distances else []
        pieces.append(forms.merges(problem.size, self._count(problem), self.linkage))
        marks = {"distances": 2, "merges": 3} if has_distances and self.fill_in else {"merges": 3}
        if self.clusters:
            names = named(range(1, problem.size + 1))
            rows: list[list[Text | Cell]] = [
                [str(i), Cell(("clusters", i), CellType.SET, line("Rows of cluster {cluster}", cluster=i), names)]
                for i in range(1, self.clusters + 1)
            ]
            caption = say("The clusters, in the order of their earliest rows.")
            pieces.append(Grid([say("Cluster"), say("Its rows")], rows, caption))
            marks["clusters"] = 1
        return Form(pieces, marks, lines=3)

    def _derivations(self, problem: Data) -> Iterator[tuple[Path, Rule]]:
        if problem.size <= forms.MOST_ROWS:
            yield from forms.next_clusters(problem.size, self._count(problem), self.linkage)
            yield from forms.final_clusters(problem.size, self.clusters) if self.clusters else ()

    def answer(self, problem: Data, context: Context) -> Answer:
        found = agglomerate(problem.features, self.distance, self.linkage, MOST_BLANK_ROWS, context.budget)
        data: dict[str, Any] = {
            "merges": [{"rows": [row + 1 for row in each.rows], "distance": each.distance} for each in found.merges]
        }
        if found.distances:
            data["distances"] = [[found.distances[b, a] for b in range(a)] for a in range(problem.size)]
        clusters = clusters_after(found.merges[: problem.size - self.clusters], problem.size) if self.clusters else []
        if clusters:
            data["clusters"] = [[row + 1 for row in rows] for rows in clusters]

        def entries() -> dict[Path, Any]:
            """The rows' numbers, as the names that a form takes them for."""
            names: dict[Path, Any] = {("clusters", i): row_numbers(rows) for i, rows in enumerate(clusters, 1)}
            return names | {("merges", i, "rows"): row_numbers(each.rows) for i, each in enumerate(found.merges, 1)}

        working = Merges(problem, found, self.distance, self.linkage, clusters, context.numerals)
        return Answer(
            data, working.write_up, entries, steps=len(found.merges), derivations=lambda _: self._derivations(problem)
        )
