"""Parts of a typed tree that are read as moves, but were probably meant as a node's name, type or probabilities."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from runner.basics.numbers import Number
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import nearest, quoted
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number

_CHANCE_NODE = "a chance node is written like {p: [0.3, 0.7], children: [5, 2]}"
_LEAF = "a leaf is a number, or {name: D, value: 3} with a name that is not a number"


def report_keys_read_as_moves(source: Pairs, follows_named_move: bool) -> None:
    """For a mapping without `children`, all of whose keys are moves."""
    for key, child in source.items():
        if advice := _other_meaning(key, child, alone=len(source) == 1, follows_named_move=follows_named_move):
            ambiguous(key.place, key, f"{quoted(key)} is read as a move; {advice}")


def _other_meaning(key: Scalar, child: Node, alone: bool, follows_named_move: bool) -> str:
    """How to write what else the key may mean, or nothing if it is surely a move."""
    word = key.casefold()
    is_leaf = isinstance(child, Scalar)
    if not is_leaf and nearest(key, ["children"], likeness=0.7):
        return "for the node's children, write 'children'"
    if word in ("p", "prob", "probs", "probability", "probabilities") and _holds_chances(child):
        return _CHANCE_NODE
    if word in ("value", "name") and is_leaf:
        return f"{_LEAF}, and an inner node is written like {{name: B, value: 3, children: [5, 2]}}"
    if alone and word in ("max", "min", "chance"):
        return f"to say who moves, write {{type: {word}, children: ...}}"
    if alone and not follows_named_move:
        return f"to name the node, write {{name: {key}, {'value' if is_leaf else 'children'}: ...}}"
    return ""


def report_chances_read_as_tree(children: Items | Pairs) -> None:
    """For a node without `p`: `{0.3: 5, 0.7: 2}` names two moves, and `[[0.3, 5], [0.7, 2]]` has four leaves."""
    if isinstance(children, Pairs):
        firsts: list[Node] = list(children)
    else:
        firsts = [child[0] if isinstance(child, Items) and len(child) == 2 else children for child in children]
    if _are_chances(firsts):
        first = firsts[0]
        reading = "a move's name" if isinstance(children, Pairs) else "a leaf"
        message = f"{quoted(str(first))} is read as {reading}, not as a probability; {_CHANCE_NODE}"
        ambiguous(first.place, str(first), message)


def _holds_chances(node: Node) -> bool:
    return _are_chances(node) if isinstance(node, Items) else _probability(node) is not None


def _are_chances(nodes: Sequence[Node]) -> bool:
    """Whether they are probabilities that sum to 1, or nearly, as 0.33, 0.33 and 0.33 do."""
    chances = [p for node in nodes if (p := _probability(node)) is not None]
    return len(chances) == len(nodes) and 98 <= 100 * sum(chances) <= 102


def _probability(node: Node) -> Number | None:
    """A number strictly between 0 and 1, which may be typed as a percentage."""
    if isinstance(node, Scalar):
        with suppress(ValueError):
            p = number(node.removesuffix("%").strip()) * (Fraction(1, 100) if node.endswith("%") else 1)
            return p if 0 < p < 1 else None
    return None
