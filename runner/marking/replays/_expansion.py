"""One step of a search, from any OPEN and CLOSED, even those that no right search would have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from runner.basics.numbers import Number
from runner.exercise.replays import FrontierReplay, KnownState, Move


def comparable(value: Number) -> int:
    """A table has roots only approximately, so that √2 + √2 would not quite tie with √8."""
    return (value * 10**12 + Fraction(1, 2)) // 1


@dataclass(frozen=True, eq=False)
class Node:
    state: KnownState
    g: Number
    h: Number
    parent: "Node | None" = None
    move: Move | None = None
    depth: int = 0
    is_founded: bool = True
    """False if it, or a node on its path, was made up. Nothing follows from taking it."""

    def path(self) -> list["Node"]:
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def measure(self, key: str) -> Number:
        return {"g": self.g, "h": self.h, "f": self.g + self.h}.get(key, self.depth)


@dataclass
class Expansion:
    orders: list[list[Node]]
    """OPEN afterwards. If it was out of order before, there is more than one way to go on."""
    children: list[Node] = field(default_factory=list)
    cut: list[Node] = field(default_factory=list)
    """The children that are past the bound."""
    goal: Node | None = None


def expanded(
    replay: FrontierReplay, node: Node, waiting: Sequence[Node], closed: Mapping[str, Number], bound: Number | None
) -> Expansion:
    """`waiting` is OPEN without the node, and `closed` has the g of each state on CLOSED, the node's too."""
    if node.state.is_goal:
        in_order = [_ranked(replay, [], waiting)] if replay.order == "priority" else []
        return Expansion([list(waiting), *in_order], goal=node)
    found = Expansion([], _children(replay, node))
    old: list[Node] = list(waiting)
    new: list[Node] = []
    has_rivals = replay.duplicates in ("closed", "reopen") and not replay.keeps_both
    barred = {each.state.name for each in node.path()} if replay.duplicates == "path" else set()
    for child in found.children:
        rival = next((each for each in old + new if each.state is child.state), None) if has_rivals else None
        if child.state.name in barred or is_closed(replay, child, closed):
            continue
        if rival and not (replay.replaces == "always" or (replay.replaces != "never" and _is_less(child.g, rival.g))):
            continue
        if bound is not None and _is_less(bound, child.measure(replay.bounded)):
            found.cut.append(child)
        elif replay.tests_children and child.state.is_goal:
            found.goal = child
            break
        else:
            old, new = ([each for each in nodes if each is not rival] for nodes in (old, [*new, child]))
    found.orders = _orders(replay, node, old, new)
    return found


def is_closed(replay: FrontierReplay, node: Node, closed: Mapping[str, Number]) -> bool:
    """Whether CLOSED bars the node."""
    if replay.duplicates not in ("closed", "reopen") or node.state.name not in closed:
        return False
    return replay.duplicates == "closed" or not _is_less(node.g, closed[node.state.name])


def _is_less(one: Number, other: Number) -> bool:
    return comparable(one) < comparable(other)


def _children(replay: FrontierReplay, node: Node) -> list[Node]:
    children = []
    for move in node.state.moves or ():
        state = replay.states[move.to]
        children.append(Node(state, node.g + move.cost, state.h, node, move, node.depth + 1, node.is_founded))
    return _ranked(replay, children, by_key=False) if replay.order in ("queue", "stack") else children


def rank(replay: FrontierReplay, node: Node, arrival: int = 0, by_key: bool = True) -> list[int]:
    """The lowest is taken first. `arrival` is 0 for all the nodes on OPEN, whose order already tells of it."""
    place = node.move.place if node.move else 0
    ties = {"alphabetical": node.state.place, "action": place, "low_h": comparable(node.h), "last": -arrival}
    return [comparable(node.measure(replay.key)) if by_key else 0, *(ties.get(tie, arrival) for tie in replay.ties)]


def _ranked(replay: FrontierReplay, new: list[Node], old: Sequence[Node] = (), by_key: bool = True) -> list[Node]:
    arrivals = dict.fromkeys(old, 0) | {node: i for i, node in enumerate(new, 1)}
    return sorted(arrivals, key=lambda node: rank(replay, node, arrivals[node], by_key))


def _orders(replay: FrontierReplay, node: Node, old: list[Node], new: list[Node]) -> list[list[Node]]:
    if replay.order == "queue":
        return [old + new]
    if replay.order == "stack":
        return [new + old]
    if replay.order == "priority":
        return [_ranked(replay, new, old), *(_slotted_in(replay, old, new, from_front) for from_front in (True, False))]
    new = [child for child in new if replay.order == "beam" or _is_less(child.h, node.h)]
    level = [each for each in old if each.depth <= node.depth]
    below = [each for each in old if each.depth > node.depth]
    orders = [_ranked(replay, new, below), *(_slotted_in(replay, below, new, front) for front in (True, False))]
    return [level + order if level else order[: replay.width] for order in orders]


def _slotted_in(replay: FrontierReplay, old: list[Node], new: list[Node], from_front: bool) -> list[Node]:
    """The old entries stay in the order that they have, and each new one's place is sought from one end."""
    nodes = list(old)
    for child in new:
        is_ahead = [rank(replay, each) < rank(replay, child, 1) for each in nodes]
        at = [*is_ahead, False].index(False) if from_front else len(nodes) - [*is_ahead[::-1], True].index(True)
        nodes.insert(at, child)
    return nodes
