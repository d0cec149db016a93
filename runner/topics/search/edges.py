"""A graph's edges as they are typed, and the slips that they may hold."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.reading.errors import Faults, SpecError, quoted, warn
from runner.reading.misspellings import misspelling_of
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number

_MOST_COMPARED = 200
_NUMBER = re.compile(r"[0-9][0-9./]*")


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
    try:
        cost = number(parts[2]) if len(parts) == 3 else 1
    except ValueError as error:
        raise SpecError(parts[2].place, f"an edge's cost: {error}") from None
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


def warn_of_misspellings(items: Items, edges: Sequence[Edge], vouched: Collection[str]) -> None:
    """Of a name that is used once, is not vouched for by another key, and looks like a cost or a slip."""
    uses = Counter(name for edge in edges for name in (edge.tail, edge.head))
    if len(uses) > _MOST_COMPARED:
        return
    in_use = [name for name in uses if uses[name] > 1 or name in vouched]
    costless = {item[1] for item in items if isinstance(item, Items) and len(item) == 2 and isinstance(item[1], Scalar)}
    numbered = any(map(_NUMBER.fullmatch, in_use))
    for name, mention in first_mentions(items).items():
        if name in in_use:
            continue
        if name in costless and _NUMBER.fullmatch(name) and not numbered:
            warn(mention.place, f"{quoted(name)} is read as a node, not as a cost; an edge is [from, to, cost]")
        elif close := misspelling_of(name, in_use):
            warn(mention.place, f"{quoted(name)} is in no other edge; did you mean {quoted(close)}?")
