"""The value of a formula: exact, unless it has a root or a logarithm. A huge one is refused before it is worked out."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, comb, factorial, floor, perm

from runner.algebra.reading import Algebraic
from runner.basics.numbers import Approximate, Number, exponential, logarithm, magnitude, power, simplest

MOST_DIGITS = 1000
_LIMIT = 10**MOST_DIGITS
_MOST_BITS = 2 * _LIMIT.bit_length()
"""For an estimate of a result's length, which may be twice too high."""
_MOST_FACTORIAL, _MOST_EXP = 450, 2000
_NOISE = Fraction(1, 10**40)
"""Roots and logarithms have 50 digits, so a difference of this share is only rounding."""
_CANCELLED = Fraction(1, 10**15)
_SMALL = 10**10


def value_at(formula: Algebraic, point: Mapping[str, Number], base: Number | None = None) -> Number:
    """`base` is that of a plain `log`. Raises OverflowError if a part is huge, and ValueError if one has no value."""
    evaluation = _Evaluation(point, base)
    try:
        value = evaluation.of(formula)
    except ZeroDivisionError:
        raise ValueError("it divides by zero") from None
    return Approximate(value) if evaluation.is_rounded else value


def recognised(value: Number) -> Number:
    """A rounded value as the short fraction that it stands for, if any: ln(4)/ln(8) is 2/3."""
    near = Fraction(value).limit_denominator(_SMALL)
    return simplest(near) if magnitude(near - value) <= _NOISE * magnitude(value) and abs(near) < _SMALL else value


class _Evaluation:
    def __init__(self, point: Mapping[str, Number], base: Number | None) -> None:
        self._point = point
        self._base = base
        self.is_rounded = False

    def of(self, formula: Algebraic) -> Number:
        if formula.operation == "symbol":
            return self._point[formula.text]
        value = Fraction(formula.text) if formula.text else self._apply(formula.operation, *map(self.of, formula.parts))
        _refuse_if(max(abs(value.numerator), value.denominator) >= _LIMIT)
        self.is_rounded |= isinstance(value, Approximate)
        if self.is_rounded and magnitude(value - (whole := floor(value + Fraction(1, 2)))) < _NOISE * magnitude(value):
            return whole  # so that the floor of log2(8) is 3
        return simplest(value)

    def _apply(self, operation: str, *values: Number) -> Number:
        first, last = values[0], values[-1]
        match operation:
            case "+" | "-":
                return self._sum(first, last if operation == "+" else -last)
            case "*":
                return first * last
            case "/":
                return Fraction(first, last)
            case "//":
                return first // last
            case "%":
                return first % last
            case "negative":
                return -first
            case "abs":
                return magnitude(first)
            case "floor" | "ceil":
                return floor(first) if operation == "floor" else ceil(first)
            case "min" | "max":
                return min(values) if operation == "min" else max(values)
            case "^" | "sqrt":
                return _power(first, last if operation == "^" else Fraction(1, 2))
            case "exp":
                _refuse_if(magnitude(first) > _MOST_EXP)
                return exponential(first)
            case "ln":
                return logarithm(first)
            case "log" | "log_":
                if (base := first if operation == "log_" else self._base) is None:
                    raise ValueError("'log' has no base; write log2, log10 or ln")
                return Approximate(Fraction(logarithm(last), logarithm(base)))
        return _count(operation, first, last)

    def _sum(self, first: Number, second: Number) -> Number:
        """Where rounded numbers nearly cancel, too few right digits are left, unless the sum is plainly 0."""
        total = first + second
        if not self.is_rounded or magnitude(total) >= _CANCELLED * magnitude(first):
            return total
        if magnitude(first) > _SMALL or magnitude(total) > _NOISE * magnitude(first):
            raise ValueError("its roots or logarithms nearly cancel")
        return 0


def _refuse_if(is_huge: bool) -> None:
    if is_huge:
        raise OverflowError(f"a part of it is past the limit of {MOST_DIGITS:,} digits")


def _power(base: Number, exponent: Number) -> Number:
    length = max(abs(base.numerator), base.denominator).bit_length()
    _refuse_if(length > 1 and length * magnitude(exponent) > _MOST_BITS)
    if base < 0 and exponent.denominator > 1:
        raise ValueError("it takes a root of a negative number")
    return power(base, exponent)


def _count(operation: str, n: Number, k: Number) -> int:
    """A factorial, or the ways to take k of n, in order or not."""
    if not (isinstance(n, int) and isinstance(k, int) and n >= 0):
        raise ValueError(f"'{operation}' needs whole numbers from 0 up")
    if operation == "factorial":
        _refuse_if(n > _MOST_FACTORIAL)
        return factorial(n)
    if not 0 <= k <= n:
        return 0
    _refuse_if((min(k, n - k) if operation == "choose" else k) * n.bit_length() > _MOST_BITS)
    return comb(n, k) if operation == "choose" else perm(n, k)
