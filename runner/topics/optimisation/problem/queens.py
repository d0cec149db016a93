"""One queen in each column of a square board."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from renderers.document import Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Rule, by_sign, summed
from runner.exercise.numerals import Numerals
from runner.exercise.prose import say
from runner.exercise.shortening import MOST_TERMS, listing
from runner.reading.errors import SpecError
from runner.reading.nodes import Items, Node
from runner.topics.optimisation.algorithms.local_search import State
from runner.topics.optimisation.problem import Genetic, Parts, whole_number

MOST_DIGITS = 9
"""On a larger board a row is not one digit."""
_MOST_VALUED = 12
_MOST_FOLLOWED = 6


class Queens(Genetic):
    sign = -1
    letter = "h"

    def __init__(self, size: int) -> None:
        self.width = self.genes = size
        self.rows = range(1, size + 1)
        self.digits = "".join(map(str, self.rows))
        self.ceiling = size * (size - 1) // 2

    def value(self, state: State) -> Number:
        """A row or a diagonal with k queens has k(k − 1)/2 attacking pairs."""
        lines = Counter((slope, row + slope * column) for column, row in enumerate(state) for slope in (-1, 0, 1))
        return sum(count * (count - 1) // 2 for count in lines.values())

    def neighbours(self, state: State) -> Iterator[State]:
        for i, old in enumerate(state):
            yield from ((*state[:i], row, *state[i + 1 :]) for row in self.rows if row != old)

    def givens(self) -> list[Text]:
        return [
            say("A board of {size} × {size} squares has one queen in each column.", size=self.width),
            say("A state lists the queens' rows, from the left column, with row 1 at the top."),
            say(
                "The aim is to minimise {h}, the number of pairs of queens that share a row or a diagonal, "
                "whether or not another queen stands between them.",
                h=maths("h"),
            ),
        ]

    def neighbourhood(self) -> Text:
        return say(
            "A neighbour has one queen moved to another row of its column. "
            "Of equal neighbours, take the one in the column furthest left, and then in the row nearest the top."
        )

    def read(self, node: Node) -> State:
        rows: list[Node] = list(node) if isinstance(node, Items) else []
        if isinstance(node, str) and node.isdigit() and len(node) <= MOST_DIGITS:
            rows = [node.part(i, i + 1) for i in range(len(node))]
        if len(rows) != self.width:
            raise SpecError(node.place, f"a state is a list of {self.width} rows, one for each column's queen")
        return tuple(whole_number(row, self.rows, "a row") for row in rows)

    def also_right(self, state: State) -> list[Any]:
        """The rows run together, as in 2413."""
        return [[int("".join(map(str, state)))]] if self.width <= MOST_DIGITS else []

    def heading(self) -> Text:
        return say("Rows")

    def worked(self, state: State, numerals: Numerals) -> Text:
        pairs = [f"{i}–{j}" for (i, a), (j, b) in combinations(enumerate(state, 1), 2) if abs(a - b) in (0, j - i)]
        if not pairs:
            return "0"
        return say("{count} (columns {pairs})", count=len(pairs), pairs=listing(pairs, str, 2 * MOST_TERMS))

    def value_rule(self, parts: Parts) -> Rule | None:
        """Queens that are k columns and d rows apart attack if d is 0 or k, that is, if |2d − k| = k."""
        if self.width > _MOST_VALUED:
            return None
        return summed(
            by_sign(abs(abs(summed([a, -b])) * 2 + (i - j)) + (i - j), 0, 1, 0)
            for (i, a), (j, b) in combinations(enumerate(parts), 2)
        )

    def neighbour_rules(self, parts: Parts) -> list[tuple[Operand, Parts]] | None:
        if self.width > _MOST_FOLLOWED:
            return None
        return [
            (by_sign(parts[i] - row, 1, 0, 1), [*parts[:i], row, *parts[i + 1 :]])
            for i in range(self.width)
            for row in self.rows
        ]

    def decoded(self, chromosome: str) -> State:
        return tuple(map(int, chromosome))

    def decoded_rule(self, genes: Parts) -> Parts:
        return genes

    def coding(self) -> list[Text]:
        return [
            say("A chromosome has the queens' rows as its digits."),
            say("Fitness is the number of pairs that do not attack, {fitness}.", fitness=maths("{} − h", self.ceiling)),
        ]

    def worked_fitness(self, chromosome: str, numerals: Numerals) -> Math:
        return maths("{} − {} = {}", self.ceiling, self.value(self.decoded(chromosome)), self.fitness(chromosome))
