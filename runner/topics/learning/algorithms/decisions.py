"""Decision trees: following one, and reading its rules off it."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from runner.basics.numbers import Number

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(frozen=True)
class Condition:
    attribute: str
    operator: str
    value: Number | str
    typed: str
    """The value as the spec spells it."""

    def holds(self, value: Number | str) -> bool:
        return TESTS[self.operator](value, self.value)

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
        value = value_of(node)
        condition, node = next(branch for branch in node.branches if branch[0].holds(value))
        taken.append(condition)
    return taken, node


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
        groups += [[c] for c in dict.fromkeys(own) if c.operator == "="] or [lower[-1:] + upper[:1]]
    return groups


def contradiction(path: Sequence[Condition]) -> list[Condition]:
    """Two conditions that no value meets together, if there are any."""
    categories: dict[str, Condition] = {}
    for group in merged(path):
        first, last = group[0], group[-1]
        if first.operator == "=" and categories.setdefault(first.attribute, first) != first:
            return [categories[first.attribute], first]
        if (
            first is not last
            and not (first.holds(last.value) and last.holds(first.value))
            and not TESTS["<"](first.value, last.value)
        ):
            return group
    return []
