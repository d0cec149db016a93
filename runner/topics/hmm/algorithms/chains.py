"""A model in whole numbers over common denominators, so that a long run neither underflows nor reduces fractions."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm, log10
from operator import mul
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, over_one_denominator

_QUICK_BITS = 1500
_DIGITS = 50
_LONGEST_EXACT = 10**24


class Vector(NamedTuple):
    """A number for each state."""

    weights: Sequence[int]
    denominator: int

    @classmethod
    def of(cls, numbers: Sequence[Number]) -> "Vector":
        return cls(*over_one_denominator(numbers))

    def times(self, other: "Vector") -> "Vector":
        return Vector(list(map(mul, self.weights, other.weights)), self.denominator * other.denominator)

    def numbers(self) -> list[Number]:
        return [quotient(weight, self.denominator) for weight in self.weights]

    def normalised(self) -> list[Number]:
        return Vector(self.weights, sum(self.weights)).numbers()

    def total(self) -> Number:
        return quotient(sum(self.weights), self.denominator)


class Matrix(NamedTuple):
    rows: Sequence[Sequence[int]]
    denominator: int

    @classmethod
    def of(cls, rows: Sequence[Sequence[Number]]) -> "Matrix":
        denominator = lcm(*{number.denominator for row in rows for number in row})
        return cls([[int(number * denominator) for number in row] for row in rows], denominator)

    def transposed(self) -> "Matrix":
        return Matrix(list(zip(*self.rows, strict=True)), self.denominator)

    def times(self, vector: Vector, budget: Budget) -> Vector:
        self.charge(vector, budget)
        return Vector([sum(map(mul, row, vector.weights)) for row in self.rows], self.denominator * vector.denominator)

    def charge(self, vector: Vector, budget: Budget) -> None:
        """Pays for one step: its products, keeping its result, and turning that into fractions."""
        states = len(self.rows)
        bits = vector.denominator.bit_length()
        width = 1 + self.denominator.bit_length() // 60
        budget.spend(states * states * (1000 + bits * width) // 60_000 + states * (10 + bits // 2500))


class Chain(NamedTuple):
    initial: Vector
    moves_first: bool
    """Whether a transition comes before time 1."""
    transition: Matrix
    """A row for each state that is left."""
    emission: Mapping[str, Vector]
    """By what is observed."""


def quotient(top: int, bottom: int) -> Number:
    """Reducing a huge fraction is slow, so one that cannot be short is cut to 50 digits and marked as approximate."""
    if bottom.bit_length() < _QUICK_BITS or not top:
        return Fraction(top, bottom)
    scale = 10 ** (_DIGITS + int((bottom.bit_length() - top.bit_length()) * log10(2)))
    near = Fraction(top * scale // bottom, scale)
    short = near.limit_denominator(_LONGEST_EXACT) if near * _LONGEST_EXACT * 2 >= 1 else near
    return short if short.numerator * bottom == top * short.denominator else Approximate(near)
