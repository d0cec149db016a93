"""Decision trees: following one, and reading its rules off it."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from runner.basics.numbers import Number

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "is": operator.eq,
    "is not": operator.ne,
}
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "is": "is not", "is not": "is"}
MISSING = "missing"
"""The value of a number that a case does not have. `is` and `is not` test for it."""


@dataclass(frozen=True)
class Condition:
    attribute: str
    operator: str
    value: Number | str
    typed: str
    """The value as the spec spells it."""
    doubtful: tuple[Number, Number] | None = field(default=None, compare=False)
    """If the threshold was rounded, the range in which the true one lies."""

    def holds(self, value: Number | str) -> bool:
        return TESTS[self.operator](value, self.value)

    def is_in_doubt(self, value: Number | str) -> bool:
        return not isinstance(value, str) and self.doubtful is not None and self.doubtful[0] < value <= self.doubtful[1]

    def __str__(self) -> str:
        return f"{self.attribute} {self.operator} {self.typed}"


@dataclass(frozen=True, eq=False)
class Leaf:
    verdict: str


@dataclass(frozen=True, eq=False)
class Split:
    attribute: str
    branches: Sequence[tuple[Condition, "Split | Leaf"]]


Node = Split | Leaf


def follow(node: Node, value_of: Callable[[Split], Number | str]) -> tuple[list[Condition], Leaf]:
    """The branches taken and the leaf reached. `value_of` is asked only for what the path needs."""
    taken = []
    while isinstance(node, Split):
        condition, node = branch_for(node, value_of(node))
        taken.append(condition)
    return taken, node


def branch_for(split: Split, value: Number | str) -> tuple[Condition, Node]:
    """Raises ValueError, with a message for the user, if no branch takes the value."""
    is_threshold = split.branches[0][0].operator[0] in "<>"
    if is_threshold and isinstance(value, str):
        if branch := way_of_missing(split):
            return branch
        raise ValueError(
            f"the tree does not say which way a missing {split.attribute} goes at '{split.branches[0][0]}'"
        )
    for branch in split.branches:
        if branch[0].holds(value):
            return branch
    cases = ", ".join(condition.typed for condition, _ in split.branches)
    raise ValueError(f"the tree has no branch for {split.attribute} = {value} at this point, only for {cases}")


def possible_classes(node: Node, values: Mapping[str, Number | str]) -> set[str]:
    """The classes that a case may get, whichever way it goes where a rounded threshold or a gap leaves that open."""
    if isinstance(node, Leaf):
        return {node.verdict}
    value = values.get(node.attribute, MISSING)
    is_open = value == MISSING or node.branches[0][0].is_in_doubt(value)
    children = [child for test, child in node.branches if is_open or test.holds(value)]
    return {name for child in children for name in possible_classes(child, values)}


def shape(root: Node) -> tuple[object, ...]:
    """Equal for two trees that have the same tests and leaves."""
    return tuple((path[-1:], getattr(node, "verdict", None)) for node, path in walk(root))


def way_of_missing(split: Split) -> tuple[Condition, Node] | None:
    """A missing value passes thresholds where they lead straight on to the test for it."""
    for condition, child in split.branches:
        goes_on = isinstance(child, Split) and child.attribute == split.attribute and way_of_missing(child)
        if condition.operator == "is" or goes_on:
            return condition, child
    return None


def walk(node: Node, path: tuple[Condition, ...] = ()) -> Iterator[tuple[Node, tuple[Condition, ...]]]:
    """Each node with the conditions that lead to it, depth first and from left to right."""
    yield node, path
    for condition, child in node.branches if isinstance(node, Split) else ():
        yield from walk(child, (*path, condition))


def merged(path: Sequence[Condition]) -> list[list[Condition]]:
    """For each attribute in order of first use, its tightest lower and upper bound, or its category."""
    groups = []
    for attribute in dict.fromkeys(condition.attribute for condition in path):
        own = [condition for condition in path if condition.attribute == attribute]
        lower = sorted((c for c in own if c.operator[0] == ">"), key=lambda c: (c.value, c.operator == ">"))
        upper = sorted((c for c in own if c.operator[0] == "<"), key=lambda c: (c.value, c.operator == "<="))
        equalities = [[c] for c in dict.fromkeys(own) if c.operator in ("=", "is")]
        groups += equalities or [lower[-1:] + upper[:1] or own[:1]]
    return groups


def contradiction(path: Sequence[Condition]) -> list[Condition]:
    """Two conditions that no value meets together, if there are any."""
    categories: dict[str, Condition] = {}
    for group in merged(path):
        first = group[0]
        last = group[-1]
        if first.operator == "=" and categories.setdefault(first.attribute, first) != first:
            return [categories[first.attribute], first]
        if (
            first is not last
            and not (first.holds(last.value) and last.holds(first.value))
            and not TESTS["<"](first.value, last.value)
        ):
            return group
    return []
