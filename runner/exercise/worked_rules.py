"""A cell's rule written out with numbers in it, to show how the cell is worked out."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from renderers.maths import Math, chain, maths, ratio, root, scripted
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule, apply
from runner.exercise.numerals import Numerals

_FUNCTIONS = {"max": "max({})", "min": "min({})", "exp": "exp({})", "log": "ln({})", "abs": "‹{}›"}
_ARITHMETIC = {"entry", "item", "sum", "product", "ratio", "power", "sqrt", *_FUNCTIONS}
_MOST_IN_FEEDBACK = 64
"""Enough numbers for four actions with three outcomes each."""


def arithmetic(rule: Rule, entries: Callable[[Path], Any], numerals: Numerals, value: Number) -> Math | None:
    """`0.5 · 0.6 = 0.3`, as feedback shows it. None if it is too long to read, or says nothing but the result.

    It is also None if the rule makes a choice within its arithmetic. That is how a rule counts or tests, with
    ones and zeros that no student would write.
    """
    chosen: Operand = rule
    while isinstance(chosen, Rule) and chosen.operation == "pick":
        chosen = _chosen(chosen, entries)
    writer = RuleWriter(entries, numerals.worked.of, _MOST_IN_FEEDBACK)
    worked = writer.written(chosen) if _is_arithmetic(chosen) else None
    return numerals.worked.equals(worked, writer.numbers, value) if worked and writer.numbers[1:] else None


def _is_arithmetic(rule: Operand) -> bool:
    return not isinstance(rule, Rule) or (rule.operation in _ARITHMETIC and all(map(_is_arithmetic, rule.operands)))


def _chosen(rule: Rule, entries: Callable[[Path], Any]) -> Operand:
    deciding = apply(rule.operands[0], entries)
    if rule.operation == "pick":
        return rule.operands[1 + rule.names.index(str(deciding))]
    return rule.operands[1 if deciding < 0 else 2 if deciding == 0 else 3]


class RuleWriter:
    """Writes one rule as it was typed: `5 - 2 * x` reads 5 − 2 · x, though it is stored as x · 2 · (−1) + 5."""

    def __init__(self, entries: Callable[[Path], Any], numeral: Callable[[Number], Math], most: int = 40) -> None:
        self._entries = entries
        self._numeral = numeral
        self._most = most
        self.numbers: list[Number] = []
        """Those written so far."""

    def written(self, rule: Operand) -> Math | None:
        """None if the rule is too long to read, or has something other than numbers in it."""
        try:
            return self._formula(rule)
        except (ArithmeticError, TypeError, ValueError):
            return None

    def _formula(self, rule: Operand, as_factor: bool = False) -> Math:
        if not isinstance(rule, Rule) or rule.operation in ("entry", "item"):
            return self._number(apply(rule, self._entries), as_factor)
        if (negated := self._negated(rule)) is not None:
            return maths("(−{})" if as_factor else "−{}", self._formula(negated, as_factor=True))
        match rule.operation:
            case "sum":
                return self._sum(self._flat(rule), as_factor)
            case "product":
                return chain("·", [self._formula(factor, as_factor=True) for factor in self._flat(rule)])
            case "ratio":
                return ratio(*map(self._formula, rule.operands))
            case "power":
                base, exponent = map(self._formula, rule.operands)
                is_power = isinstance(rule.operands[0], Rule) and rule.operands[0].operation == "power"
                return scripted(maths("({})", base) if is_power else base, above=exponent)
            case "sqrt":
                return root(self._formula(rule.operands[0]))
            case "best" | "first":
                named = zip(rule.names, (apply(each, self._entries) for each in rule.operands), strict=True)
                scores = [maths("{} ↦ {}", str(name), self._number(score)) for name, score in named]
                return maths("argmax({})", chain(",", scores))
            case "pick" | "compare":
                return self._formula(_chosen(rule, self._entries), as_factor)
            case "max" | "min" if len(rule.operands) == 1:
                return self._formula(rule.operands[0], as_factor)
            case function if function in _FUNCTIONS:
                return maths(_FUNCTIONS[function], chain(",", map(self._formula, rule.operands)))
        raise ValueError(rule.operation)

    def _sum(self, terms: list[Operand], as_factor: bool) -> Math:
        if len(terms) < 2:
            return self._formula(terms[0], as_factor) if terms else maths("0")
        whole = self._formula(terms[0])
        for term in terms[1:]:
            if (negated := self._negated(term)) is None:
                whole = maths("{} + {}", whole, self._formula(term, as_factor=True))
            else:
                whole = maths("{} − {}", whole, self._formula(negated, as_factor=True))
        return maths("({})", whole) if as_factor else whole

    def _negated(self, term: Operand) -> Operand | None:
        """The x of a term that is to be written −x."""
        if not isinstance(term, Rule):
            return -term if term < 0 else None
        return term.operands[0] if term.operation == "product" and term.operands[1:] == (-1,) else None

    def _flat(self, rule: Rule) -> list[Operand]:
        """The terms of a sum of sums, or the factors of a product of products."""
        operands: list[Operand] = []
        typed = (rule.operands[0], Rule("product", (0, -1))) if rule.subtracts_zero else rule.operands
        for each in reversed(typed) if rule.swapped else typed:
            if isinstance(each, Rule) and each.operation == rule.operation and self._negated(each) is None:
                operands += self._flat(each)
            else:
                operands.append(each)
        return operands

    def _number(self, value: Any, as_factor: bool = False) -> Math:
        self.numbers.append(value)
        if len(self.numbers) > self._most or isinstance(value, bool) or not isinstance(value, int | Fraction):
            raise ValueError(value)
        return maths("({})" if as_factor and value < 0 else "{}", self._numeral(value))
