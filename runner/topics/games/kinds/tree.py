"""A game given as its tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Figure, Text
from renderers.pictures import Tree
from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.prose import para, say
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Amount, Exact, Model, Name, OneOf, RawNode, Several
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number
from runner.topics.games.algorithms.values import Option, Turn
from runner.topics.games.figures import legend, unvalued
from runner.topics.games.problem import Paint, Playable, chances_fault

Layer = Annotated[str, OneOf("max", "min", "chance")]


class NodeKeys(Model):
    """A node of a `tree`, written out."""

    children: RawNode = Field(description="A list of nodes, or a mapping from move names to nodes.")
    name: Name | None = Field(None, description="What the figures and the working call it.")
    type: Layer | None = Field(None, description="Who moves here, if not as its layer says.")
    p: list[Amount] | None = Field(
        None, description="At a chance node, each child's probability. The default is equal."
    )
    value: Exact | None = Field(None, description="Its evaluation, for when `depth` stops here.")


class TreeKeys(Kind):
    """A game tree, typed out."""

    parts = (NodeKeys,)

    layers: Several[Layer] = Field(["max", "min"], min_length=1, description="Who moves on each level; it repeats.")
    tree: RawNode = Field(
        description="The root. A node is a number (a leaf), a list of nodes (moves `1`, `2`, ...), a mapping from "
        "move names to nodes, or a mapping with `children`."
    )

    def build(self) -> "TreeGame":
        with Faults() as faults:
            root = self._node(self.tree, 0, faults)
        return TreeGame(root)

    def _node(self, source: Node, level: int, faults: Faults) -> "Position":
        try:
            return self._leaf(source) if isinstance(source, Scalar) else self._inner(source, level, faults)
        except SpecError as error:
            for fault in error.faults:
                faults.add(*fault)
            return Position(source, Turn.OVER)

    @staticmethod
    def _leaf(source: Scalar) -> "Position":
        try:
            return Position(source, Turn.OVER, number(source))
        except ValueError as error:
            raise SpecError(source.place, f"{error}. A node with a name or a type also needs 'children'") from None

    def _inner(self, source: Items | Pairs, level: int, faults: Faults) -> "Position":
        keys = NodeKeys.read(source) if isinstance(source, Pairs) and "children" in source else None
        children = keys.children if keys else source
        if isinstance(children, Scalar) or not children:
            raise SpecError(children.place, "a node's children are a list or a mapping, with at least one in it")
        named = list(children.items() if isinstance(children, Pairs) else enumerate(children, 1))
        if any(not str(move).strip() or "\n" in str(move) for move, _ in named):
            raise SpecError(children.place, "a move's name is some text on one line")
        turn = Turn((keys and keys.type) or self.layers[level % len(self.layers)])
        chances: Sequence[Number] = [Fraction(1, len(named)) if turn is Turn.CHANCE else 1] * len(named)
        if keys and keys.p is not None:
            if turn is not Turn.CHANCE:
                raise SpecError(
                    keys.key_place("p"),
                    f"this is a {turn} node, so it has no 'p'; add 'type: chance', or change 'layers'",
                )
            if len(chances := keys.p) != len(named):
                raise SpecError(keys.place("p"), f"'p' needs one probability for each of the {len(named)} children")
            if fault := chances_fault(keys.p):
                raise SpecError(keys.place("p"), f"{fault}; change one")
        options = [
            (str(move), self._node(child, level + 1, faults), p)
            for (move, child), p in zip(named, chances, strict=True)
        ]
        return Position(source, turn, keys.value if keys else None, (keys and keys.name) or "", options)


@dataclass(frozen=True, eq=False)
class Position:
    source: Node
    turn: Turn
    value: Number | None = None
    name: str = ""
    options: Sequence[Option] = ()


class TreeGame(Playable):
    def __init__(self, root: Position) -> None:
        self.start = root

    def turn(self, state: Position) -> Turn:
        return state.turn

    def options(self, state: Position) -> Sequence[Option]:
        return state.options

    def value(self, state: Position) -> Number:
        if state.value is None:
            which = f"the node {quoted(state.name)}" if state.name else "this node"
            advice = "write it as {value: 3, children: ...}, or search deeper"
            raise SpecError(state.source.place, f"{which} must be evaluated, but has no 'value'; {advice}")
        return state.value

    def label(self, state: Position) -> list[str]:
        return [state.name] if state.name else []

    def nickname(self, state: Position) -> str:
        return state.name

    def notation(self) -> str:
        return "its name, if it has one"

    def screen(self, state: Position, paint: Paint) -> str:
        def brief(node: Position, levels: int) -> str:
            if node.turn is Turn.OVER:
                return str(node.value)
            return (
                f"[{', '.join(brief(child, levels - 1) for _, child, _ in node.options[:12])}]" if levels else "[...]"
            )

        lines = [f"  {move}: {brief(child, 2)}" for move, child, _ in state.options[:40]]
        return "\n".join([f"At {state.name or 'this node'}:", *lines]) if lines else f"At the leaf {state.value}."

    def evaluation(self, state: Position) -> list[Block]:
        return [para("The tree gives this node the value {}.", self.value(state))]

    def facts(self) -> list[Text]:
        return [say("The game is given by its tree. MAX wants the value of the leaf reached to be high, and MIN low.")]

    def exhibits(self) -> list[Block]:
        root, whole = unvalued(self, ("", self.start, 1), None, evaluation=lambda node: node.value)
        cut = "" if whole else " It is too large to draw whole."
        leaves = ", ".join(node.value for node in root.walk() if node.symbol == "terminal")
        return [
            Figure(
                Tree(root, legend(self, root), may_turn=False),
                f"The game tree.{cut}",
                f"A game tree with the leaves {leaves}.",
            )
        ]
