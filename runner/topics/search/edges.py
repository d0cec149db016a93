"""A graph's edges as they are typed, and the slips that they may hold."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.reading.errors import Faults, SpecError, nearest, quoted, warn
from runner.reading.likeness import loosely
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number

_MOST_COMPARED = 200
_MOST_WARNINGS = 10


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


def warn_of_slips(items: Items, edges: Sequence[Edge], vouched: Collection[str]) -> None:
    """Warns of nodes that may have been made by accident. A name that the spec also uses elsewhere is vouched for."""
    mentions = first_mentions(items)
    uses = Counter(name for edge in edges for name in edge[:2])
    slips = [
        *_missing_commas(items, edges, uses, vouched),
        *_look_alikes(mentions, vouched),
        *_misspellings(mentions, uses, vouched),
    ]
    for name, message in list(dict(reversed(slips)).items())[-_MOST_WARNINGS:]:
        warn(mentions[name].place, message)


def _missing_commas(
    items: Items, edges: Sequence[Edge], uses: Counter[str], vouched: Collection[str]
) -> list[tuple[str, str]]:
    slips = []
    some_have_costs = any(len(item) == 3 for item in items)
    numbered = Counter(name.rpartition(" ")[0] for name in uses if " " in name)
    for item, edge in zip(items, edges, strict=True):
        for name in edge[:2] if len(item) == 2 else ():
            first, _, last = name.rpartition(" ")
            if not first or name in vouched or uses[name] > 1:
                continue
            known = first in uses or first in vouched
            if name == edge.head and re.fullmatch(r"[\d./]+", last):
                suspect = known or (some_have_costs and numbered[first] == 1)
            else:
                suspect = name == edge.tail and known and bool(re.fullmatch(r"[\d./]+", edge.head))
            if suspect:
                reading = f"{quoted(name)} is read as one node's name, on an edge that costs 1"
                slips.append((name, f"{reading}; is a comma missing after {quoted(first)}?"))
    return slips


def _look_alikes(mentions: Collection[str], vouched: Collection[str]) -> list[tuple[str, str]]:
    slips = []
    first: dict[str, str] = {}
    for name in sorted(mentions, key=lambda name: name not in vouched):
        other = first.setdefault(loosely(name), name)
        if other != name and name not in vouched:
            spelled = f"{name!a} and {other!a}" if name.casefold() != other.casefold() else f"'{name}' and '{other}'"
            slips.append((name, f"{spelled} look alike but are two nodes; if they are one, type them the same"))
    return slips


def _misspellings(mentions: Collection[str], uses: Counter[str], vouched: Collection[str]) -> list[tuple[str, str]]:
    """A word that is used once and is close to another name. Names in a series, such as `Room A`, are left alone."""
    slips = []
    for name in mentions if len(mentions) <= _MOST_COMPARED else ():
        if uses[name] == 1 and name not in vouched and name.isalpha() and len(name) > 3:
            others = [other for other in mentions if other[:-1] != name[:-1] and (uses[other] > 1 or other in vouched)]
            if close := nearest(name, others, likeness=0.8):
                slips.append((name, f"{quoted(name)} is in no other edge; did you mean {quoted(close)}?"))
    return slips
