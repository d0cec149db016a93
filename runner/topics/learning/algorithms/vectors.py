"""Exact vectors. Their numbers share one denominator, which is many times faster than a fraction for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from operator import mul

from runner.basics.numbers import Number, simplest


@dataclass(frozen=True, slots=True)
class Vector:
    numerators: Sequence[int]
    denominator: int

    @classmethod
    def of(cls, numbers: Sequence[Number]) -> "Vector":
        common = lcm(*(number.denominator for number in numbers))
        return cls([number.numerator * (common // number.denominator) for number in numbers], common)

    def numbers(self) -> list[Number]:
        return [simplest(Fraction(numerator, self.denominator)) for numerator in self.numerators]

    def __add__(self, other: "Vector") -> "Vector":
        common = lcm(self.denominator, other.denominator)
        own = common // self.denominator
        others = common // other.denominator
        return Vector([a * own + b * others for a, b in zip(self.numerators, other.numerators, strict=True)], common)

    def __mul__(self, factor: Number) -> "Vector":
        return Vector([each * factor.numerator for each in self.numerators], self.denominator * factor.denominator)

    def dot(self, other: "Vector") -> Number:
        return simplest(
            Fraction(sum(map(mul, self.numerators, other.numerators)), self.denominator * other.denominator)
        )

    def squared_distance(self, other: "Vector") -> Number:
        pairs = zip(self.numerators, other.numerators, strict=True)
        total = sum((a * other.denominator - b * self.denominator) ** 2 for a, b in pairs)
        return simplest(Fraction(total, (self.denominator * other.denominator) ** 2))

    def work(self) -> int:
        """The nodes that one operation on it counts as, which grows with the length of its numbers."""
        bits = max(self.denominator, *map(abs, self.numerators)).bit_length()
        return (2 + len(self.numerators) // 5) * (1 + bits // 200 + (bits // 600) ** 2)
