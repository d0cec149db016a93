"""The rule by which a cell of a form follows from others, which lets a slip be carried forward in marking.

A rule is data, so that a page in a browser can apply it too. It is built with arithmetic:
`largest(Fraction(4, 5) * entry("values", "a") + 1, entry("values", "b") ** 2)`. A float has no place in one.
renderers/templates/screens/marking/rules.js is the twin of `apply`, and an operation is added to both.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any, Literal

from renderers.frozen import frozen
from runner.basics.numbers import Approximate, Number, exponential, logarithm, magnitude, power, square_root

Path = tuple[str | int, ...]
"""The keys down to a value of an answer. An int counts the items of a list from 1."""
Operation = Literal[
    "entry", "sum", "product", "ratio", "power", "exp", "log", "sqrt", "abs",
    "max", "min", "best", "first", "pick", "compare",
    "has", "those", "size", "list", "item", "ranked", "empty", "splice", "repeat", "state",
]  # fmt: skip

_ARITHMETIC: dict[str, Callable[..., Number]] = {
    "sum": lambda *terms: sum(terms),
    "product": lambda *factors: prod(factors),
    "ratio": Fraction,
    "power": power,
    "exp": exponential,
    "log": logarithm,
    "sqrt": square_root,
    "abs": magnitude,
}


@frozen
class Rule:
    """An expression over the cells of a form. `+ - * / **` and `abs` build larger ones."""

    operation: Operation
    operands: tuple["Operand", ...] = ()
    names: tuple[Any, ...] = ()
    """An entry's path, a name for each operand, what `has` looks for, an `item`'s place, or the texts to splice."""
    swapped: bool = False
    """Whether the two operands were typed the other way round: `2 * x` is stored as x, 2."""
    subtracts_zero: bool = False
    """Whether it was typed `x - 0`, which is stored as x + 0."""

    def __add__(self, other: "Operand") -> "Rule":
        return Rule("sum", (self, other))

    def __mul__(self, other: "Operand") -> "Rule":
        return Rule("product", (self, other))

    def __radd__(self, other: "Operand") -> "Rule":
        return Rule("sum", (self, other), swapped=True)

    def __rmul__(self, other: "Operand") -> "Rule":
        return Rule("product", (self, other), swapped=True)

    def __neg__(self) -> "Rule":
        return self * -1

    def __sub__(self, other: "Operand") -> "Rule":
        return Rule("sum", (self, -other), subtracts_zero=not isinstance(other, Rule) and other == 0)

    def __rsub__(self, other: "Operand") -> "Rule":
        return other + -self

    def __truediv__(self, other: "Operand") -> "Rule":
        return Rule("ratio", (self, other))

    def __rtruediv__(self, other: "Operand") -> "Rule":
        return Rule("ratio", (other, self))

    def __pow__(self, other: "Operand") -> "Rule":
        return Rule("power", (self, other))

    def __rpow__(self, other: "Operand") -> "Rule":
        return Rule("power", (other, self))

    def __abs__(self) -> "Rule":
        return Rule("abs", (self,))

    @cached_property
    def ends(self) -> dict[str, Any]:
        """For `repeated`, what each start has come to. Several cells ask for it, each in several ways."""
        return {}

    def sources(self) -> Iterator[Path]:
        """The paths of the cells that the rule reads."""
        if self.operation == "entry":
            yield self.names
        for operand in self.operands:
            if isinstance(operand, Rule):
                yield from operand.sources()


Operand = Rule | Number

EMPTY = Rule("empty")
"""As a case of `pick`: the cell stays empty, because the student's own trace has ended.

If that is by the cell's own rule, and not by a derivation, so do the cells that read it.
"""


class StaysEmpty(ValueError):
    """A rule has come to `EMPTY`."""


def entry(*path: str | int) -> Rule:
    """What the student wrote in another cell. Where the form does not ask for that cell, it is the key's value."""
    return Rule("entry", names=path)


def constant(value: Number) -> Rule:
    """A number as a rule, so that arithmetic on it is kept: `constant(2) * 3` is worked as 2 · 3, not as 6."""
    return summed([value])


def exp(value: Operand) -> Rule:
    return Rule("exp", (value,))


def log(value: Operand) -> Rule:
    """The natural logarithm."""
    return Rule("log", (value,))


def sqrt(value: Operand) -> Rule:
    return Rule("sqrt", (value,))


def summed(terms: Iterable[Operand]) -> Rule:
    return Rule("sum", tuple(terms))


def multiplied(*factors: Operand) -> Rule:
    """A product that keeps its numbers apart, so that feedback shows 0.5 · 0.6 and not 0.3."""
    return Rule("product", factors)


def largest(*terms: Operand) -> Rule:
    return Rule("max", terms)


def smallest(*terms: Operand) -> Rule:
    return Rule("min", terms)


def best(scores: Mapping[str, Operand]) -> Rule:
    """All the names with the largest score, in order."""
    return Rule("best", tuple(scores.values()), tuple(scores))


def first_best(scores: Mapping[str, Operand]) -> Rule:
    """The first name with the largest score."""
    return Rule("first", tuple(scores.values()), tuple(scores))


def ranked(scores: Mapping[str, Operand], count: int) -> Rule:
    """So many names, from the largest score down. Equals keep their order."""
    return Rule("ranked", (count, *scores.values()), tuple(scores))


def pick(choice: Rule, cases: Mapping[str, Operand]) -> Rule:
    """The case whose name is the value of `choice`. A truth picks "True" or "False"."""
    return Rule("pick", (choice, *cases.values()), tuple(cases))


def by_sign(value: Operand, negative: Operand, zero: Operand, positive: Operand) -> Rule:
    """One of three results, by the sign of `value`. All three are worked out, so each must have a value."""
    return Rule("compare", (value, negative, zero, positive))


def has(names: Rule, *member: str) -> Rule:
    """1 if an entry's list has this name, or a group of just these names, and otherwise 0. "None" has nothing."""
    return Rule("has", (names,), member)


def those(conditions: Mapping[str, Operand] | Mapping[tuple[str, str], Operand]) -> Rule:
    """The names, or pairs of names, whose condition is more than 0. They are sorted, as the key's must be."""
    members = sorted(conditions.items(), key=lambda item: item[0])
    return Rule("those", tuple(condition for _, condition in members), tuple(name for name, _ in members))


def size(names: Rule) -> Rule:
    """How many items an entry's list has. It has no value for "none"."""
    return Rule("size", (names,))


def listed(items: Iterable[Operand]) -> Rule:
    return Rule("list", tuple(items))


def item(whole: Rule, place: int) -> Rule:
    """The item of an entry's list, or the character of its name, at this place from 1."""
    return Rule("item", (whole,), (place,))


def spliced(texts: Iterable[str], name: Rule) -> Rule:
    """The texts with an entry's name between them: `f(` and `)` give `f(A)`."""
    return Rule("splice", (name,), tuple(texts))


STATE = Rule("state")
"""In a step of `repeated`: the list that the step before gave."""


def repeated(start: Rule, steps: Iterable[Rule], times: int = 1) -> Rule:
    """A list, after all the steps have been taken in turn so many times, or until they no longer change it.

    A step reads `STATE`, and no entry.
    """
    return Rule("repeat", (start, *steps), (times,))


def fixed(value: Any) -> Operand:
    """A name, a number or a list of them as the result of a rule."""
    if isinstance(value, list):
        return listed(map(fixed, value))
    return first_best({value: 0}) if isinstance(value, str) else value


def remainder(shares: Iterable[Path]) -> list[tuple[Path, Rule]]:
    """A derivation for probabilities that add up to 1: the last is what the others leave."""
    paths = list(shares)
    return [(paths[-1], 1 - summed(entry(*path) for path in paths[:-1]))] if len(paths) > 1 else []


def live(rule: Operand) -> Rule | None:
    """The rule to give a cell: None if it reads no other cell, since then no slip can be carried into it."""
    return rule if isinstance(rule, Rule) and any(rule.sources()) else None


def apply(rule: Operand, entries: Callable[[Path], Any], state: Any = None) -> Any:
    """The rule's value, given each cell's. Raises ArithmeticError, TypeError or ValueError if it has none."""
    if not isinstance(rule, Rule):
        return rule
    if rule.operation == "entry":
        return entries(rule.names)
    if rule.operation == "empty":
        raise StaysEmpty
    if rule.operation == "state":
        return state
    if rule.operation == "pick":
        case = rule.names.index(str(apply(rule.operands[0], entries, state)))
        return apply(rule.operands[1 + case], entries, state)
    if rule.operation == "repeat":
        start = apply(rule.operands[0], entries, state)
        if repr(start) not in rule.ends:
            rule.ends[repr(start)] = _after_steps(rule, start, entries)
        return rule.ends[repr(start)]
    values = [apply(operand, entries, state) for operand in rule.operands]
    if rule.operation in _ARITHMETIC:
        return _calculated(rule.operation, values)
    match rule.operation:
        case "max":
            return max(values)
        case "min":
            return min(values)
        case "ranked":
            scores = dict(zip(rule.names, values[1:], strict=True))
            return sorted(scores, key=scores.__getitem__, reverse=True)[: values[0]]
        case "compare":
            return values[2 + (values[0] > 0) - (values[0] < 0)]
        case "has":
            return int(
                any(set(item if isinstance(item, list) else [item]) == set(rule.names) for item in values[0] or ())
            )
        case "those":
            chosen = (name for name, value in zip(rule.names, values, strict=True) if value > 0)
            return [list(name) if isinstance(name, tuple) else name for name in chosen]
        case "size":
            return len(values[0])
        case "list":
            return values
        case "splice":
            return str.join(values[0], rule.names)
        case "item":
            (found,) = values[0][rule.names[0] - 1 : rule.names[0]]
            return found
    winners = [name for name, value in zip(rule.names, values, strict=True) if value == max(values)]
    return winners if rule.operation == "best" else winners[0]


def _after_steps(rule: Rule, state: Any, entries: Callable[[Path], Any]) -> Any:
    for _ in range(rule.names[0]):
        before = state
        for step in rule.operands[1:]:
            state = apply(step, entries, state)
        if state == before:
            break
    return state


def _calculated(operation: str, values: list[Any]) -> Number:
    """Nothing follows by arithmetic from an infinity, or from "none". What follows from an `Approximate` is one."""
    if not all(isinstance(value, int | Fraction) for value in values):
        raise ValueError(values)
    result = _ARITHMETIC[operation](*values)
    if Approximate not in map(type, values):
        return result
    has_exact_zero = any(value == 0 and type(value) is not Approximate for value in values)
    return result if has_exact_zero and operation != "sum" else Approximate(result)
