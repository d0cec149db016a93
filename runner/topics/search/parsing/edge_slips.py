"""Nodes that a graph probably has only by a slip: a misspelt name, or a cost that stands in a node's place."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, islice

from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import quoted
from runner.reading.likeness import appearance, same_by
from runner.reading.misspellings import near_misses
from runner.reading.nodes import Items
from runner.topics.search.parsing.edges import Edge, first_mentions

_COMMON = 3
"""So many uses make `near_misses` take a name as surely right."""
_NUMBER = re.compile(r"[0-9][0-9./]{0,30}")
_WHOLE = re.compile(r"[0-9]{1,30}(\.0+)?")


def report_slips(items: Items, edges: Sequence[Edge], named: Collection[str], unreached: Collection[str]) -> None:
    """`named` are the nodes that a key other than `edges` names, and `unreached` those that the start cannot reach."""
    mentions = first_mentions(items)
    uses = Counter(name for edge in edges for name in (edge.tail, edge.head))
    for name in islice(_costs_read_as_nodes(items, uses, named), MOST_REPORTED):
        message = f"{quoted(name)} is read as a node, not as a cost; an edge with a cost is [from, to, cost]"
        ambiguous(mentions[name].place, name, message)
    joined = {frozenset((edge.tail, edge.head)) for edge in edges}
    slips: dict[frozenset[str], tuple[str, str]] = {}
    for name, meant in chain(_respelt_numbers(uses), _misspellings(uses, named, unreached)):
        if (pair := frozenset((name, meant))) not in joined:  # as in a word ladder, joined nodes are different ones
            slips.setdefault(pair, (name, meant))
    for name, meant in islice(slips.values(), MOST_REPORTED):
        message = f"{quoted(name)} is read as a node of its own; did you mean {quoted(meant)}? Then spell them the same"
        ambiguous(mentions[name].place, name, message)


def _costs_read_as_nodes(items: Items, uses: Mapping[str, int], named: Collection[str]) -> Iterator[str]:
    """The 2 of `[A, 2]`, in a graph where no node that is surely one has a number for its name."""
    last_of_two = Counter(str(item[1]) for item in items if isinstance(item, Items) and len(item) == 2)
    numbers = [name for name in uses if _NUMBER.fullmatch(name)]
    if all(uses[name] == last_of_two[name] and name not in named for name in numbers):
        yield from numbers


def _respelt_numbers(uses: Counter[str]) -> Iterator[tuple[str, str]]:
    """`01` or `1.0` beside `1`. Where several names begin with 0, as bit strings do, the zeros are meant."""
    if sum(name.startswith("0") and name != "0" for name in uses) <= 1:
        yield from same_by(Decimal, (name for name, _ in uses.most_common() if _WHOLE.fullmatch(name)))


def _misspellings(
    uses: Mapping[str, int], named: Collection[str], unreached: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each likely slip, with the name that was meant. Names that only look alike are reported for every kind of spec.

    A misspelling splits a node in two, so it leaves a node that the start cannot reach, or one with a single edge.
    Such nodes are compared with the others.
    """
    for suspects in (set(unreached), {name for name in uses if uses[name] == 1}):
        counts = {name: 1 if name in suspects and name not in named else _COMMON + uses[name] for name in uses}
        yield from (pair for pair in near_misses(counts) if appearance(pair[0]) != appearance(pair[1]))
