"""Moving about a map, and eating what is on it."""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from renderers.maths import Math
from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits
from runner.expressions import formulas
from runner.expressions.expression import Expression, Scope
from runner.reading.nodes import Scalar
from runner.topics.search.algorithms.cheapest import Guide
from runner.topics.search.algorithms.collection_bounds import CollectionBounds, Group
from runner.topics.search.kinds.grids.describing import DescribedGrid
from runner.topics.search.kinds.grids.distances import DISTANCES
from runner.topics.search.kinds.grids.layout import MOVES, Layout
from runner.topics.search.problem import Searchable

MOST_CELLS_LISTED = 400
_BULK_OF_ROOTS = 20
"""Exact arithmetic on square roots takes about so many times as long."""

State = tuple[int, int]
"""The agent's cell, and the eaten pellets as bits."""


class Grid(DescribedGrid, Searchable):
    def __init__(self, layout: Layout, heuristic: Scalar | None, written: Callable[[Number], str]) -> None:
        self.layout = layout
        self.cells = layout.cells
        self.width = layout.width
        self.start = self.cells.index(layout.start), 0
        self.exit = self.cells.find(layout.exit)
        self.named = bool(layout.letters) and not layout.pellets
        self.steps = [(move, MOVES[move][0] * self.width + MOVES[move][1]) for move in layout.moves]
        self.barred = layout.barred()
        self.step_costs = dict.fromkeys(
            [".", layout.start, layout.exit, *layout.letters, *layout.pellets], layout.step_cost
        )
        self.step_costs |= {symbol: layout.step_cost + ground.cost for symbol, ground in layout.terrain.items()}

        self.pellets = list(layout.pellet_labels)
        self.food = {cell: (1 << i, layout.pellets[self.cells[cell]].cost) for i, cell in enumerate(self.pellets)}
        self.groups = [
            Group(sum(bit for cell, (bit, _) in self.food.items() if self.cells[cell] == symbol), sort.cost, sort.need)
            for symbol, sort in layout.pellets.items()
        ]
        self._needed = lru_cache(maxsize=4096)(self._count_needed)
        self.bulk = 1 + len(self.pellets) // 2000

        self.informed = heuristic is not None
        self.heuristic = Expression(heuristic, self._scope(), "number") if heuristic else None
        if self.heuristic and "euclidean" in self.heuristic.names():
            self.bulk *= _BULK_OF_ROOTS
        self._estimates: dict[tuple[int, int], Number] = {}
        self.h(self.start)
        self.written = written

    def _scope(self) -> Scope:
        return Scope(
            ["agent", "needed", "exit"] if self.exit >= 0 else ["agent", "needed"],
            lambda values: f"the state {self.name(values[-1])}",
            numbers=["needed"],
            functions={name: distance.between for name, distance in DISTANCES.items()},
        )

    def successors(self, state: State) -> list[tuple[str, State, Number]]:
        cell, eaten = state
        found = []
        for move, step in self.steps:
            symbol = self.cells[to := cell + step]
            if symbol == "#" or (self.barred and (cell, to) in self.barred):
                continue
            if to in self.food and not eaten & self.food[to][0]:
                bit, price = self.food[to]
                found.append((move, (to, eaten | bit), self.step_costs[symbol] + price))
            else:
                found.append((move, (to, eaten), self.step_costs[symbol]))
        return found

    def is_goal(self, state: State) -> bool:
        return (state[0] == self.exit or self.exit < 0) and not self._needed(state[1])

    def h(self, state: State) -> Number:
        if not self.heuristic:
            return 0
        seen_by_h = state[0], self._needed(state[1])
        if seen_by_h not in self._estimates:
            self._estimates[seen_by_h] = self.heuristic.evaluate(self._values(state))
        return self._estimates[seen_by_h]

    def name(self, state: State) -> str:
        cell = self.layout.cell_name(state[0])
        eaten = ",".join(self.layout.pellet_labels[self.pellets[i]] for i in bits(state[1]))
        return f"{cell} {{{eaten}}}" if eaten else cell

    def aliases(self) -> dict[str, str]:
        layout = self.layout
        special = [symbol for symbol in (*layout.terrain, *layout.pellets) if symbol in layout.letters]
        return {symbol: layout.coordinates(self.cells.index(symbol)) for symbol in special}

    def _count_needed(self, eaten: int) -> int:
        needed = 0
        for group in self.groups:
            if (lack := group.need - (eaten & group.members).bit_count()) > 0:
                needed += lack
        return needed

    def _values(self, state: State) -> tuple[Any, ...]:
        return divmod(state[0], self.width), self._needed(state[1]), divmod(self.exit, self.width), state

    def known_states(self) -> list[State]:
        if self.pellets or len(self.cells) - self.cells.count("#") > MOST_CELLS_LISTED:
            return []
        return [(cell, 0) for cell, symbol in enumerate(self.cells) if symbol != "#"]

    def known_actions(self) -> Sequence[str]:
        return self.layout.moves

    def guide(self, budget: Budget) -> Guide:
        if not self.pellets:
            return Guide(self._ignoring_walls())
        ends = [self.exit] if self.exit >= 0 else [cell for cell, symbol in enumerate(self.cells) if symbol != "#"]
        return CollectionBounds(
            self._steps_into, ends, self.pellets, self.groups, self.layout.step_cost, budget
        ).guide()

    def _steps_into(self, cell: int) -> list[tuple[int, Number]]:
        cost = self.step_costs[self.cells[cell]]
        found = [(cell - step, cost) for _, step in self.steps if self.cells[cell - step] != "#"]
        return [pair for pair in found if (pair[0], cell) not in self.barred] if self.barred else found

    def _ignoring_walls(self) -> Callable[[State], Number]:
        width = self.width
        cost = self.layout.step_cost
        row, column = divmod(self.exit, width)
        if self.layout.diagonal:
            return lambda state: cost * max(abs(state[0] // width - row), abs(state[0] % width - column))
        return lambda state: cost * (abs(state[0] // width - row) + abs(state[0] % width - column))

    def h_working(self, state: State) -> list[Math]:
        if not (heuristic := self.heuristic):
            return []
        values = self._values(state)

        def spelled_out(call: ast.Call) -> formulas.Written | None:
            if not (distance := DISTANCES.get(ast.unparse(call.func))):
                return None
            (row, column), (other_row, other_column) = (heuristic.compile(cell)(values) for cell in call.args)
            return distance.worked(row, other_row, column, other_column)

        sides = [formulas.worked(heuristic, values, spelled_out)]
        return sides if "euclidean" in heuristic.names() else [*sides, formulas.worked(heuristic, values)]
