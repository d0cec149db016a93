"""A cell's rule written out with numbers in it, to show how the cell is worked out."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from renderers.maths import Math, chain, maths, ratio
from runner.exercise.follow_through import Operand, Path, Rule, apply
from runner.exercise.numerals import Numerals

_MOST_TERMS = 40


def arithmetic(rule: Rule, entries: Callable[[Path], Any], numerals: Numerals) -> Math | None:
    """None if it is too long to read, or says nothing but the result."""
    try:
        return _RuleWriter(entries, numerals).written(rule) if rule.operands else None
    except (ArithmeticError, TypeError, ValueError):
        return None


class _RuleWriter:
    def __init__(self, entries: Callable[[Path], Any], numerals: Numerals) -> None:
        self.entries = entries
        self.numerals = numerals
        self.terms = 0

    def written(self, rule: Operand, as_factor: bool = False) -> Math:
        if not isinstance(rule, Rule) or rule.operation == "entry":
            return self._number(apply(rule, self.entries))
        match rule.operation:
            case "sum":
                terms = [self.written(term) for term in _flat(rule)]
                whole = chain("+", terms or [0])
                return maths("({})", whole) if as_factor and len(terms) > 1 else whole
            case "product":
                return chain("·", [self.written(factor, as_factor=True) for factor in _flat(rule)])
            case "ratio":
                return ratio(*map(self.written, rule.operands))
            case "max" | "min":
                listed = chain(",", map(self.written, rule.operands))
                return maths("max({})" if rule.operation == "max" else "min({})", listed)
            case "best" | "first":
                named = zip(rule.names, rule.operands, strict=True)
                scores = [maths("{} ↦ {}", str(name), self._number(apply(each, self.entries))) for name, each in named]
                return maths("argmax({})", chain(",", scores))
        return self.written(self._chosen(rule), as_factor)

    def _chosen(self, rule: Rule) -> Operand:
        deciding = apply(rule.operands[0], self.entries)
        if rule.operation == "pick":
            return rule.operands[1 + rule.names.index(str(deciding))]
        return rule.operands[1 if deciding < 0 else 2 if deciding == 0 else 3]

    def _number(self, value: Any) -> Math:
        self.terms += 1
        if self.terms > _MOST_TERMS or isinstance(value, bool) or not isinstance(value, int | Fraction):
            raise ValueError(value)
        return self.numerals.of(value)


def _flat(rule: Rule) -> list[Operand]:
    """The terms of a sum of sums, or the factors of a product of products."""
    alike = [
        _flat(each) if isinstance(each, Rule) and each.operation == rule.operation else [each] for each in rule.operands
    ]
    return [operand for operands in alike for operand in operands]
