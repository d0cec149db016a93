"""The game that a typed tree gives."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from renderers.document import Block, Figure, Text
from runner.exercise.answer import Context
from runner.exercise.numerals import Numerals
from runner.exercise.prose import agree, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TREE_NODES
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Node
from runner.topics.games.algorithms.unknowns import Linear, Trial
from runner.topics.games.algorithms.values import Mover, Option, Turn, Value
from runner.topics.games.problem import GameProblem, Paint
from runner.topics.games.problem.figures import outline, picture
from runner.topics.games.problem.tree_nodes import PlacedNode, letters, top_levels
from runner.topics.games.problem.value_format import ValueFormat

_MOST_ON_SCREEN = 40


@dataclass(frozen=True, eq=False)
class Position:
    source: Node
    turn: Mover
    value: Value = None
    name: str = ""
    options: Sequence[Option] = ()
    numbered: bool = False
    """Whether its moves have only numbers for names."""


class TreeGame(GameProblem):
    drawn_as_given = True

    def __init__(self, root: Position, players: tuple[str, ...], unknowns: tuple[str, ...], numerals: Numerals) -> None:
        self.start = root
        self.players = players
        self.unknowns = unknowns
        self.numerals = numerals
        self.has_chance = any(position.turn is Turn.CHANCE for position in self._by_level)
        self.shows_evaluations = any(each.options and each.value is not None for each in self._by_level)
        self._trial: Trial | None = None

    def turn(self, state: Position) -> Mover:
        return state.turn

    def options(self, state: Position) -> Sequence[Option]:
        if self._trial and state.turn is Turn.CHANCE:
            return [(move, child, self._supposed(p)) for move, child, p in state.options]
        return state.options

    def value(self, state: Position) -> Value:
        if state.value is None:
            which = f"the node {quoted(state.name)}" if state.name else "this node"
            advice = "write it as {value: 3, children: ...}, or search deeper"
            raise SpecError(state.source.place, f"{which} must be evaluated, but has no 'value'; {advice}")
        if isinstance(state.value, Linear) and not self._trial:
            raise SpecError(state.source.place, "a question needs this value, which is unknown; ask for 'ranges'")
        return self._supposed(state.value)

    def _supposed(self, value: Value) -> Value:
        return replace(value, trial=self._trial) if isinstance(value, Linear) else value

    def supposing(self, trial: Trial) -> "TreeGame":
        game = copy(self)
        game._trial = trial
        return game

    def open_values(self) -> tuple[list[Linear], list[Linear]]:
        values = [position.value for position in self._by_level if isinstance(position.value, Linear)]
        chances: list[Value] = [p for position in self._by_level for _, _, p in position.options]
        return values, [p for p in chances if isinstance(p, Linear)]

    @cached_property
    def _by_level(self) -> list[Position]:
        positions = [self.start]
        for position in positions:
            positions += [child for _, child, _ in position.options]
        return positions

    def _leaves(self) -> Iterator[Position]:
        pending = [self.start]
        while pending:
            position = pending.pop()
            pending += [child for _, child, _ in reversed(position.options)]
            if not position.options:
                yield position

    @cached_property
    def _names(self) -> dict[Position, str]:
        """No two are the same. By default, inner nodes are A, B, ... by level, and leaves are L1, L2, ..."""
        positions = self._by_level
        names: dict[Position, str] = {}
        uses: dict[str, int] = {}
        for position in positions:
            if position.name:
                uses[position.name] = uses.get(position.name, 0) + 1
                names[position] = position.name + (f" ({uses[position.name]})" if uses[position.name] > 1 else "")
        moves = [move for position in positions for move, _, _ in position.options]
        inner = letters([*uses, *moves, *self.players, *self.sides, *self.unknowns])
        names |= {position: next(inner) for position in positions if position.options and not position.name}
        for number, leaf in enumerate(self._leaves(), 1):
            if not leaf.name:
                names[leaf] = f"L{number}" + "′" * (f"L{number}" in uses)
        return names

    def node_name(self, state: Position) -> str:
        return self._names[state]

    def label(self, state: Position) -> list[str]:
        return [self.node_name(state)]

    def fingerprint(self, state: Position) -> str:
        return ""

    def move_name(self, state: Position, move: str) -> str:
        return "" if state.numbered else move

    def spelled(self, state: Position, typed: str) -> str:
        """A move may also be given by the node that it leads to."""
        return next((move for move, child, _ in state.options if self.node_name(child) == typed), typed)

    def notation(self) -> Text:
        return ""

    def given_value(self, state: Position) -> str:
        return "" if state.value is None else ValueFormat(self.numerals).text(state.value)

    def screen(self, state: Position, paint: Paint) -> str:
        def brief(position: Position, levels: int) -> str:
            if position.turn is Turn.OVER:
                return self.given_value(position)
            children = (brief(child, levels - 1) for _, child, _ in position.options[:12])
            return f"[{', '.join(children)}]" if levels else "[...]"

        if not state.options:
            return f"At the leaf {self.node_name(state)}."
        moves = [f"  {move}: {brief(child, 2)}" for move, child, _ in state.options[:_MOST_ON_SCREEN]]
        return "\n".join([f"At {self.node_name(state)}:", *moves])

    def scoring(self) -> list[Text]:
        return [say("A node at the depth limit gets the evaluation that is written under it.")]

    def evaluation(self, state: Position, context: Context) -> list[Block]:
        value = ValueFormat(context.numerals).marked(self.value(state))
        return [para("The tree gives {node} the value {value}.", node=self.node_name(state), value=value)]

    def story(self) -> list[Text]:
        return [say("The game is given by its tree.")]

    def givens(self) -> list[Text]:
        if self.players:
            template = "A leaf has the payoffs of {players}, and each wants its own high."
            return [say(template, players=series(self.players))]
        told: list[Text] = [say("MAX wants the value of the leaf reached to be high, and MIN low.")]
        if self.unknowns:
            template = agree(
                len(self.unknowns), "The value {unknown} is not known.", "The values {unknown} are not known."
            )
            told.append(say(template, unknown=series(self.unknowns)))
        if self.open_values()[1]:
            told.append(say("Every probability lies from 0 to 1, both included."))
        return told

    def exhibits(self) -> list[Block]:
        levels, whole = top_levels(PlacedNode(self, self.start, None), MOST_TREE_NODES)
        drawn = outline(levels, ValueFormat(self.numerals))
        for placed, node in drawn.items():
            value = self.given_value(placed.state)
            if placed.is_leaf:
                node.value = value
            elif value:
                node.lines = [*node.lines, line("eval {value}", value=value)]
        caption = sentences(say("The game tree."), "" if whole else say("It is too large to draw whole."))
        leaves = "; ".join(map(self.given_value, islice(self._leaves(), MOST_TREE_NODES)))
        return [Figure(picture(self, drawn), caption, line("A game tree with the leaves {leaves}.", leaves=leaves))]
