"""Classifying a case by its nearest neighbours."""

from fractions import Fraction
from typing import Annotated, ClassVar

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import square_root
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Rule, by_sign, entry, first_best, ranked, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.prose import counted, line, para, say
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Between, Name, OneOf
from runner.topics.learning.algorithms.neighbours import gap, vote
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, TableQuestion, case_given, choice
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import row_numbers
from runner.topics.learning.working.distances import Distances

_ACROSS = 5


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

    def _nearest(self, problem: Data) -> Rule:
        return ranked({str(row): -entry("distances", row) for row in range(1, problem.size + 1)}, self.k)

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
        working = Distances(problem, case, found, distances, self.distance, context.numerals)
        return Answer(
            data,
            working.write_up,
            sketch=working.sketch,
            entries=lambda: {("neighbours",): row_numbers(found.neighbours)},
            derivations=lambda earlier: (
                [(("neighbours",), self._nearest(problem))] if problem.size <= MOST_BLANK_ROWS else []
            ),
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
