"""A graph's edges as they are typed."""

from typing import NamedTuple

from runner.basics.numbers import Number
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number


class Edge(NamedTuple):
    tail: str
    head: str
    cost: Number


def read_edges(items: Items, directed: bool) -> list[Edge]:
    edges: dict[tuple[str, str], Edge] = {}
    with Faults() as faults:
        for item in items:
            try:
                tail, head, _ = edge = _edge(item)
            except SpecError as error:
                faults.add(*error.faults[0])
                continue
            if (tail, head) in edges or (not directed and (head, tail) in edges):
                advice = "" if (tail, head) in edges else ", or set 'directed: true'"
                message = f"the edge from {quoted(tail)} to {quoted(head)} is given twice; remove one{advice}"
                faults.add(item.place, message)
            edges[tail, head] = edge
    return list(edges.values())


def _edge(item: Node) -> Edge:
    parts = [part for part in item if isinstance(part, Scalar) and part] if isinstance(item, Items) else []
    if len(parts) not in (2, 3) or len(parts) != len(item) or "\n" in parts[0] + parts[1]:
        message = "an edge is [from, to] or [from, to, cost], with commas between them and a point in a decimal cost"
        raise SpecError(item.place, message)
    cost = parts[2].read(number, "an edge's cost: ") if len(parts) == 3 else 1
    if cost < 0:
        raise SpecError(parts[2].place, "an edge's cost cannot be negative; make it 0 or more")
    return Edge(str(parts[0]), str(parts[1]), cost)


def first_mentions(items: Items) -> dict[str, Scalar]:
    mentions: dict[str, Scalar] = {}
    for item in items:
        assert isinstance(item, Items)
        for end in item[:2]:
            assert isinstance(end, Scalar)
            mentions.setdefault(end, end)
    return mentions
