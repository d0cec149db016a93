"""A network's arithmetic: exact for as long as it can be, and to 45 digits from then on."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from runner.basics.numbers import Approximate, Number, exponential, magnitude, significant, simplest

LARGEST_POWER = 100
_LARGEST = 10**LARGEST_POWER
_SMALLEST = Fraction(1, 10**1000)
_KEPT_DIGITS = 45
_TRUSTED = 10**40
_NEAR_ZERO = Fraction(1, 10**15)


def derived(value: Number, *sources: Number) -> Number:
    """The value, marked as approximate if a number that it was worked out from is."""
    return Approximate(value) if Approximate in map(type, sources) else simplest(value)


def sum_of_products(terms: Iterable[Sequence[Number]]) -> Number:
    """Raises OverflowError past 10¹⁰⁰.

    Approximate terms that cancel to 40 digits give 0, so that the error in their last digits never switches a step.
    """
    counted = [term for term in terms if all(factor or isinstance(factor, Approximate) for factor in term)]
    products = [prod(term) for term in counted]
    total: Number = sum(products)
    size = magnitude(total)
    if size > _LARGEST:
        raise OverflowError
    if total.denominator < _LARGEST and not any(Approximate in map(type, term) for term in counted):
        return simplest(total)
    if size < _SMALLEST or (len(products) > 1 and size * _TRUSTED < max(map(magnitude, products))):
        return Approximate(0)
    return Approximate(significant(total, _KEPT_DIGITS))


def decay(size: Number) -> Number:
    """e to the power of −size."""
    value = exponential(-size)
    return Approximate(0) if value < _SMALLEST else value


def activate(activation: str, z: Number) -> Number:
    """A unit's output. That of a sigmoid or tanh is not rounded, so that 1 − o keeps its digits when o is near 1."""
    match activation:
        case "sigmoid":
            small = decay(magnitude(z))
            return derived(Fraction(small if z < 0 else 1, 1 + small), z, small)
        case "tanh" if 0 < magnitude(z) < _NEAR_ZERO:
            return Approximate(z - Fraction(z**3, 3))
        case "tanh":
            small = decay(2 * magnitude(z))
            return derived(Fraction(small - 1 if z < 0 else 1 - small, 1 + small), z, small)
        case "relu":
            return z if z > 0 else 0
        case "step":
            return int(z >= 0)
    return z


def slope(activation: str, z: Number, output: Number) -> Number:
    """The derivative of a unit's output by its sum. That of a step is taken as 0, and so is that of a relu at 0."""
    match activation:
        case "sigmoid":
            return derived(output * (1 - output), output)
        case "tanh":
            return derived(1 - output * output, output)
        case "relu":
            return int(z > 0)
    return int(activation == "linear")
