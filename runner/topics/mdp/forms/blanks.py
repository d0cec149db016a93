"""The blanks of a decision process's forms: laid out as the map if it has one that fits, and otherwise as a table."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial

from renderers.document import Emphasis, Span, Strong, Text
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Path, Rule, best, entry, live
from runner.exercise.form import Cell, CellType, Form, Grid, named
from runner.exercise.prose import say
from runner.topics.mdp.algorithms.process import Process
from runner.topics.mdp.forms import bellman_rules
from runner.topics.mdp.problem import Decisions
from runner.topics.mdp.problem.world import MOVES, World

LINES_FOR_EQUATIONS = 8

_MAP_COLUMNS = 10
_MAP_ROWS = 12
_MOST_STATES = 40
_MOST_PAIRS = 160
_MOST_ACROSS = 8
"""Columns of blanks in a table."""
_TICKED_CHARACTERS = 48

Entry = Text | Span | Cell
QLayer = tuple[Math, Path, Callable[[str, str], Rule | None]]
"""A table of Q-values: its symbol, its path, and the rule for a state and an action."""


@frozen
class Layer:
    """An entry for each state, such as one round's values."""

    title: Text
    entry: Callable[[str], Text | Cell]


@frozen
class Blanks:
    """Makes the grids of values, actions and Q-values for one problem."""

    problem: Decisions

    @cached_property
    def world(self) -> World | None:
        return self.problem.map_within(_MAP_COLUMNS, _MAP_ROWS)

    @cached_property
    def states(self) -> list[str]:
        """Those that a form asks about."""
        return self.problem.process.active[: None if self.world else _MOST_STATES]

    def values(self, symbol: Math, path: Path, rule: Callable[[str], Rule | None]) -> Layer:
        def cell(state: str) -> Text | Cell:
            if not self.problem.process.states[state]:
                return "0"
            return Cell((*path, state), CellType.NUMBER, self.problem.of(symbol, state), rule=rule(state))

        return Layer(symbol, cell)

    def exact_values(self, symbol: Math, process: Process) -> list[Grid]:
        """The blanks under `values`, each of which follows from the others by the process's Bellman equation."""
        path = ("values",)
        return self.grids([self.values(symbol, path, lambda state: bellman_rules.fixed_point(process, state, path))])

    def actions(self, title: Text, path: Path, holds: CellType, rule: Callable[[str], Rule | None]) -> Layer:
        def cell(state: str) -> Text | Cell:
            actions = self.problem.process.states[state]
            if len(actions) < 2:
                return self.forced(state)
            ticked = holds is CellType.SET and not self.world and len("    ".join(actions)) <= _TICKED_CHARACTERS
            label = say("{what} in {state}", what=title, state=state)
            return Cell(
                (*path, state), holds, label, named(actions), ticked, rule(state), "short" if self.world else None
            )

        return Layer(title, cell)

    def forced(self, state: str) -> str:
        """What stands for the action of a state that has no choice."""
        world = self.problem.world
        return world.exits[state] if world else next(iter(self.problem.process.states[state]))

    def grids(self, layers: Sequence[Layer]) -> list[Grid]:
        """A map for each layer, or else a column, in as many tables as they need."""
        if self.world:
            return [_map(self.world, layer) for layer in layers]
        return [self._table(layers[i : i + _MOST_ACROSS]) for i in range(0, len(layers), _MOST_ACROSS)]

    def choices(self, values: Path, asked: Collection[str]) -> list[Grid]:
        """The Q-values and the best actions, which follow from the values at this path."""
        process = self.problem.process

        def best_actions(state: str) -> Rule | None:
            if "q" in asked:
                return best({action: entry("q", state, action) for action in process.states[state]})
            return live(best(bellman_rules.q_values(process, state, values)))

        def q_value(state: str, action: str) -> Rule | None:
            return live(bellman_rules.q_value(process, state, action, values))

        policy = self.actions(say("Best actions"), ("policy",), CellType.SET, best_actions)
        q = self.q_grids([(maths("Q"), ("q",), q_value)])
        return [*q, *self.grids([policy])]

    def _table(self, layers: Sequence[Layer]) -> Grid:
        rows: list[list[Entry]] = [[state, *(layer.entry(state) for layer in layers)] for state in self.states]
        return Grid([say("State"), *(layer.title for layer in layers)], rows, self._caption(), abreast=True)

    def _caption(self) -> Text:
        if len(self.states) == len(self.problem.process.active):
            return ""
        return say("Only these {count} states are asked for.", count=len(self.states))

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """The states and actions whose Q-values a form asks about."""
        states = [state for state in self.states if not (self.world and state in self.world.exits)]
        pairs = [(state, action) for state in states for action in self.problem.process.states[state]]
        return pairs[: None if self.world else _MOST_PAIRS]

    @cached_property
    def with_q_values(self) -> set[str]:
        return {state for state, _ in self.pairs}

    def q_grids(self, layers: Sequence[QLayer]) -> list[Grid]:
        """A map for each table of Q-values, or else a column."""

        def cell(layer: QLayer, state: str, action: str) -> Cell:
            symbol, path, rule = layer
            label = maths("{}({}, {})", symbol, state, action)
            return Cell((*path, state, action), CellType.NUMBER, label, rule=rule(state, action))

        def title(layer: QLayer) -> Math:
            return maths("{}(s, a)", layer[0])

        if self.world:
            return [_map_by_move(self.world, title(layer), partial(cell, layer)) for layer in layers]
        grids = []
        for some in (layers[i : i + _MOST_ACROSS] for i in range(0, len(layers), _MOST_ACROSS)):
            rows: list[list[Entry]] = [[*pair, *(cell(layer, *pair) for layer in some)] for pair in self.pairs]
            grids.append(Grid([say("State"), say("Action"), *map(title, some)], rows, self._caption(), abreast=True))
        return grids


def _map(world: World, layer: Layer) -> Grid:
    rows: list[list[Entry]] = [
        [Strong(number), *(layer.entry(name) if name else _wall() for name in names)]
        for number, names in zip(world.rows, world.cells, strict=True)
    ]
    return Grid([layer.title, *world.columns], rows, abreast=True)


def _wall() -> Text:
    return Emphasis(say("wall"))


def _map_by_move(world: World, title: Math, cell: Callable[[str, str], Cell]) -> Grid:
    """Each row of the map takes a line for each move."""
    rows: list[list[Entry]] = []
    for number, names in zip(world.rows, world.cells, strict=True):
        lines: dict[str, list[Entry]] = {move: [move] for move in MOVES}
        lines["N"].insert(0, Span(Strong(number), rows=len(MOVES)))
        for name in names:
            if name is None or name in world.exits:
                lines["N"].append(Span(world.exits[name] if name else _wall(), rows=len(MOVES)))
            else:
                for move in MOVES:
                    lines[move].append(cell(name, move))
        rows += lines.values()
    return Grid([Span(title, 2), *world.columns], rows)


def form_of(grids: Sequence[Grid], marks: Mapping[str, Number], lines: int) -> Form:
    """A form of these grids. A grid with no blanks is left out, and so is the mark for a key with none."""
    pieces = [grid for grid in grids if grid.cells()]
    keys = {cell.key for grid in pieces for cell in grid.cells()}
    return Form(pieces, {key: weight for key, weight in marks.items() if key in keys}, lines)
