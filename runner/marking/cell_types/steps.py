from fractions import Fraction
from typing import Any

from runner.basics.numbers import Number
from runner.marking.cell_types._lists import NameList


class StepsType(NameList):
    """Names in order, with credit for a right start."""

    has_part_credit = True

    def credit(self, value: Any, right: Any) -> Number:
        return Fraction(_common_start(value, right), max(len(value), len(right)))

    def first_wrong(self, value: Any, rights: list[Any]) -> int | None:
        return 1 + max((_common_start(value or [], right or []) for right in rights), default=0)


def _common_start(given: list[str], right: list[str]) -> int:
    pairs = enumerate(zip(given, right, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(given), len(right)))
