"""The rule by which a cell of a form follows from others, which lets a slip be carried forward in marking.

A rule is data, so that a page in a browser can apply it too. It is built with arithmetic:
`largest(0.8 * entry("values", "a") + 1, entry("values", "b"))`, with fractions in place of floats.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import prod
from typing import Any, Literal

from renderers.frozen import frozen
from runner.basics.numbers import Number

Path = tuple[str | int, ...]
"""The keys down to a value of an answer. An int counts the items of a list from 1."""
Operation = Literal["entry", "sum", "product", "ratio", "max", "min", "best", "first", "pick", "compare"]


@frozen
class Rule:
    operation: Operation
    operands: tuple["Operand", ...] = ()
    names: Path = ()
    """An entry's path, or a name for each operand."""

    def __add__(self, other: "Operand") -> "Rule":
        return Rule("sum", (self, other))

    def __mul__(self, other: "Operand") -> "Rule":
        return Rule("product", (self, other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Rule":
        return self * -1

    def __sub__(self, other: "Operand") -> "Rule":
        return self + -other

    def __rsub__(self, other: "Operand") -> "Rule":
        return -self + other

    def __truediv__(self, other: "Operand") -> "Rule":
        return Rule("ratio", (self, other))

    def __rtruediv__(self, other: "Operand") -> "Rule":
        return Rule("ratio", (other, self))

    def sources(self) -> Iterator[Path]:
        """The entries that it reads."""
        if self.operation == "entry":
            yield self.names
        for operand in self.operands:
            if isinstance(operand, Rule):
                yield from operand.sources()


Operand = Rule | Number


def entry(*path: str | int) -> Rule:
    """What the student wrote in another cell. Where the form does not ask for that cell, it is the key's value."""
    return Rule("entry", names=path)


def summed(terms: Iterable[Operand]) -> Rule:
    return Rule("sum", tuple(terms))


def largest(*terms: Operand) -> Rule:
    return Rule("max", terms)


def smallest(*terms: Operand) -> Rule:
    return Rule("min", terms)


def best(scores: Mapping[str, Operand]) -> Rule:
    """All the names with the largest score, in order."""
    return Rule("best", tuple(scores.values()), tuple(scores))


def first_best(scores: Mapping[str, Operand]) -> Rule:
    return Rule("first", tuple(scores.values()), tuple(scores))


def pick(choice: Rule, cases: Mapping[str, Operand]) -> Rule:
    """The case that an entry names."""
    return Rule("pick", (choice, *cases.values()), tuple(cases))


def by_sign(value: Operand, negative: Operand, zero: Operand, positive: Operand) -> Rule:
    return Rule("compare", (value, negative, zero, positive))


def live(rule: Operand) -> Rule | None:
    """For a cell's `rule`. One that reads no cell carries nothing forward."""
    return rule if isinstance(rule, Rule) and any(rule.sources()) else None


def apply(rule: Operand, entries: Callable[[Path], Any]) -> Any:
    """Raises ArithmeticError, TypeError or ValueError if the entries give the rule no value."""
    if not isinstance(rule, Rule):
        return rule
    if rule.operation == "entry":
        return entries(rule.names)
    if rule.operation == "pick":
        case = rule.names.index(str(apply(rule.operands[0], entries)))
        return apply(rule.operands[1 + case], entries)
    values = [apply(operand, entries) for operand in rule.operands]
    match rule.operation:
        case "sum":
            return sum(_finite(values))
        case "product":
            return prod(_finite(values))
        case "ratio":
            return Fraction(*_finite(values))
        case "max":
            return max(values)
        case "min":
            return min(values)
        case "compare":
            return values[2 + (values[0] > 0) - (values[0] < 0)]
    winners = [name for name, value in zip(rule.names, values, strict=True) if value == max(values)]
    return winners if rule.operation == "best" else winners[0]


def _finite(values: list[Any]) -> list[Number]:
    """Nothing follows by arithmetic from an infinity, or from "none"."""
    if not all(isinstance(value, int | Fraction) for value in values):
        raise ValueError(values)
    return values
