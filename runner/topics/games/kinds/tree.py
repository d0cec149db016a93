"""A game given as its tree."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import ANY_SCALAR, Model, Name, OneOf, RawNode, Several, refuse_repeats
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number
from runner.topics.games.algorithms.unknowns import Linear, coefficients
from runner.topics.games.algorithms.values import Mover, Payoffs, Seat, Turn, Value
from runner.topics.games.parsing.tree_slips import report_chances_read_as_tree, report_keys_read_as_moves
from runner.topics.games.parsing.trees import Position, TreeGame
from runner.topics.games.parsing.unknowns import mentions, read_linear
from runner.topics.games.problem import chances_fault

Layer = Annotated[Name, WithJsonSchema({"anyOf": [{"enum": ["max", "min", "chance"]}, ANY_SCALAR]})]
MOST_PLAYERS = 12
MOST_UNKNOWNS = 3
_NAME_AS_VALUE = ". A node with a name also needs a 'value' or 'children', and a leaf to solve for needs 'unknown'"


class NodeKeys(Model):
    """A node of a `tree`, written out. A leaf has a `name` and a `value`, and no `children`."""

    children: RawNode | None = Field(None, description="A list of nodes, or a mapping from move names to nodes.")
    name: Name | None = Field(None, description="What the figures and the working call it. The default is a letter.")
    type: Layer | None = Field(None, description="Who moves here, if not as its layer says.")
    p: list[Annotated[RawNode, WithJsonSchema(ANY_SCALAR)]] | None = Field(
        None,
        description="At a chance node, each child's probability, which may use an unknown, as in `[p, 1 - p]`. "
        "The default is equal.",
    )
    value: RawNode | None = Field(None, description="A leaf's value, or an evaluation for when `depth` stops here.")


class TreeKeys(Kind):
    """A game tree, typed out."""

    parts = (NodeKeys,)

    layers: Several[Layer] | None = Field(
        None,
        min_length=1,
        description="Who moves on each level: `max`, `min` or `chance`, or one of the `players`. It repeats. "
        "The default is `[max, min]`, or the players in turn.",
    )
    tree: RawNode = Field(
        description="The root. A node is a number (a leaf), a list of nodes (moves `1`, `2`, ...), a mapping from "
        "move names to nodes, or a mapping with the keys below."
    )
    players: list[Name] | None = Field(
        None,
        min_length=2,
        max_length=MOST_PLAYERS,
        description="Players who each want their own payoff to be high. A leaf is then a list of a number for each.",
    )
    unknown: Several[Name] | None = Field(
        None,
        max_length=MOST_UNKNOWNS,
        description="A name, or up to three, for leaves and probabilities to use: `x`, `[x, y]`. See `ranges`.",
    )

    def build(self) -> TreeGame:
        self._check_names()
        with Faults() as faults:
            reader = _Reader(self, faults)
            root = reader.node(self.tree, 0)
        for name in self.unknown or ():
            if name not in reader.met:
                message = f"no leaf is {quoted(name)}, and no probability; write one so, or drop it from 'unknown'"
                raise SpecError(self.place("unknown"), message)
        return TreeGame(root, tuple(self.players or ()), tuple(self.unknown or ()), Numerals.typed_in(self.node()))

    def _check_names(self) -> None:
        if self.players:
            refuse_repeats(self, "players", [name.casefold() for name in self.players])
            if "chance" in map(str.casefold, self.players):
                raise SpecError(self.place("players"), "'chance' is not a player; put it in 'layers'")
        if self.unknown and self.players:
            raise SpecError(self.key_place("unknown"), "'unknown' needs a game of MAX and MIN; drop it or 'players'")
        refuse_repeats(self, "unknown", self.unknown or [])
        if not all(name.isidentifier() for name in self.unknown or ()):
            raise SpecError(self.place("unknown"), "'unknown' is a name that starts with a letter, such as x")


class _Reader:
    def __init__(self, keys: TreeKeys, faults: Faults) -> None:
        self.faults = faults
        self.players = keys.players or []
        self.unknowns = keys.unknown or []
        self.met: set[str] = set()
        self.movers: list[Mover] = [Seat(*each) for each in enumerate(self.players)] or [Turn.MAX, Turn.MIN]
        self.layers = [self._mover(name, keys, "layers", i) for i, name in enumerate(keys.layers or ())] or self.movers

    def _mover(self, name: str, keys: Model, *path: Any) -> Mover:
        movers: dict[str, Mover] = {mover.value: mover for mover in [*self.movers, Turn.CHANCE]}
        try:
            return movers[OneOf(*movers)(name)]
        except ValueError:
            message = f"{quoted(path[0])}: {quoted(name)} is not a choice; {suggest(name, movers)}"
            raise SpecError(keys.place(*path), message) from None

    def node(self, source: Node, level: int, follows_named_move: bool = False) -> Position:
        """A mistake is noted, and the rest of the tree is still read."""
        with self.faults.catch():
            return self._node(source, level, follows_named_move)
        return Position(source, Turn.OVER)

    def _node(self, source: Node, level: int, follows_named_move: bool) -> Position:
        if isinstance(source, Scalar) or (self.players and _is_flat(source)):
            return Position(source, Turn.OVER, self._value(source))
        if isinstance(source, Pairs) and "children" in source:
            keys = NodeKeys.read(source)
            return self._inner(source, keys.node("children"), keys, level)
        if isinstance(source, Pairs) and self._is_named_leaf(source):
            keys = NodeKeys.read(source)
            return Position(source, Turn.OVER, self._value(keys.node("value")), keys.name or "")
        if isinstance(source, Pairs):
            report_keys_read_as_moves(source, follows_named_move)
        return self._inner(source, source, None, level)

    def _is_named_leaf(self, source: Pairs) -> bool:
        """`{name: 1, value: 2}` is two moves, since both could be leaves."""
        if source.keys() != {"name", "value"} or not isinstance(name := source[Scalar("name")], Scalar):
            return False
        try:
            number(name)
        except ValueError:
            return True
        return bool(self.players)

    def _value(self, source: Node) -> Value:
        if self.players:
            if not _is_flat(source) or len(source) != len(self.players):
                each = f"{len(self.players)} numbers, one for each of {', '.join(self.players)}"
                raise SpecError(source.place, f"with 'players', a leaf is a list of {each}")
            return Payoffs(map(self._number, source))
        return self._number(source)

    def _number(self, source: Any, prefix: str = "", advice: str = _NAME_AS_VALUE) -> Value:
        """If it is no number, the message starts with `prefix` and, for a name, ends in `advice`."""
        if not isinstance(source, Scalar):
            raise SpecError(source.place, "a value is one number, unless the tree has 'players'")
        if mentions(source, self.unknowns):
            value = read_linear(source, self.unknowns)
            self.met.update(value.slopes)
            return value if value.slopes else value.constant
        try:
            return number(source)
        except ValueError as error:
            raise SpecError(source.place, f"{prefix}{error}{advice * source.isidentifier()}") from None

    def _chance(self, source: Node) -> Value:
        if not isinstance(source, Scalar):
            raise SpecError(source.place, "a probability is one number")
        return self._number(source, "'p': ", ". A probability to solve for needs 'unknown'")

    def _inner(self, source: Node, children: Node, keys: NodeKeys | None, level: int) -> Position:
        if isinstance(children, Scalar) or not children:
            raise SpecError(children.place, "a node's children are a list or a mapping, with at least one in it")
        named = list(children.items() if isinstance(children, Pairs) else enumerate(children, 1))
        if any(not str(move).strip() or "\n" in str(move) for move, _ in named):
            raise SpecError(children.place, "a move's name is some text on one line")
        turn = self._mover(keys.type, keys, "type") if keys and keys.type else self.layers[level % len(self.layers)]
        chances: Sequence[Number] = [Fraction(1, len(named)) if turn is Turn.CHANCE else 1] * len(named)
        if keys and keys.p is not None:
            chances = _chances(keys, [*map(self._chance, keys.p)], turn, len(named))
        elif turn is Turn.CHANCE or isinstance(children, Pairs):
            report_chances_read_as_tree(children)
        options = [
            (str(move), self.node(child, level + 1, isinstance(children, Pairs)), p)
            for (move, child), p in zip(named, chances, strict=True)
        ]
        value = self._value(keys.value) if keys and keys.value is not None else None
        return Position(source, turn, value, (keys and keys.name) or "", options, numbered=isinstance(children, Items))


def _is_flat(source: Node) -> bool:
    return isinstance(source, Items) and bool(source) and all(isinstance(item, Scalar) for item in source)


def _chances(keys: NodeKeys, chances: list[Value], turn: Mover, children: int) -> list[Value]:
    if turn is not Turn.CHANCE:
        message = f"this is a {turn.value} node, so it has no 'p'; add 'type: chance', or change 'layers'"
        raise SpecError(keys.key_place("p"), message)
    if len(chances) != children:
        raise SpecError(keys.place("p"), f"'p' needs one probability for each of the {children} children")
    if any(isinstance(p, Linear) for p in chances):
        if coefficients(sum(chances)) != (1, {}) or any(p < 0 for p in chances if not isinstance(p, Linear)):
            message = "these must sum to 1 whatever the unknown is, and none be negative, as in [p, 1 - p]"
            raise SpecError(keys.place("p"), message)
    elif fault := chances_fault(chances):
        raise SpecError(keys.place("p"), f"{fault}; change one")
    return chances
