"""The number in an entry that may also hold working, a unit or thousands separators. The text is normalised."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from runner.marking.numbers import EnteredNumber, entered
from runner.marking.text import pieces_of, unwrapped

_LONGEST = 1000
_UNITS = """
    km m cm mm mi mile kilometre kilometer metre meter s sec second ms min minute h hr hour day year kg g litre liter
    bit byte nat unit point pt dollar euro pound cent eur usd gbp step move action node state leaf leaves level ply
    plies edge arc path cell square tile flip crossing expansion iteration round sweep epoch update pass passes time
    model row clause world solution assignment check backtrack conflict parameter entry entries sample example error
    mistake weight value utility util
"""
"""Any other word may change the number, as `million` and `pi` do."""
_UNIT = re.compile(rf"(?<=[0-9. ])(?:{'|'.join(_UNITS.split())})s?\Z|[$€£¥°]\Z|(?:\A|(?<=\A-))[$€£¥]")
_LEAD = re.compile(r"\A(?:[a-z ]+:|about|approx(?:imately|\.)?|roughly|ca\.) ?")
_EQUALS = re.compile("[=≈≃≅]")
_ALTERNATIVES = re.compile(r"[;\n≠]|, | or | and ")
_GROUPED = re.compile(r"([-+]?[1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,][0-9]+)?")


def quantity(text: str, keys: Iterable[Any] = ()) -> EnteredNumber:
    """Of a sum with its result, the result. `keys` settle what `23,788` is. Raises ValueError."""
    if len(text) > _LONGEST:
        raise ValueError(text)
    sides = pieces_of(text.lower(), _EQUALS)
    if not sides or any(len(pieces_of(side, _ALTERNATIVES)) > 1 or side.endswith("!") for side in sides):
        raise ValueError(text)
    finite = [key for key in keys if isinstance(key, int | Fraction)]
    numbers = [_side(side, finite) for side in sides[-2:]]
    before, result = [None, *numbers][-2:]
    if result and before and _is_rounded(before, result, sides[-1]):
        return before
    if result:
        return result
    if before and len(sides) == 2 and re.fullmatch(r"[-+*×·/0-9.() ]+", sides[1]):  # 6 = 1 + 2 + 3
        return before
    raise ValueError(text)


def _is_rounded(exact: EnteredNumber, result: EnteredNumber, typed: str) -> bool:
    """`1/3 ≈ 0.33` gives the exact answer, and then a rough one beside it."""
    places = re.fullmatch(r"-?[0-9]*[.,]([0-9]+)", typed)
    if not places or exact.decimal or isinstance(exact.value, float):
        return False
    return 2 * abs(Fraction(exact.value) - Fraction(result.value)) <= Fraction(1, 10) ** len(places[1])


def _side(text: str, keys: list[Any]) -> EnteredNumber | None:
    text = re.sub(r"per ?cent\Z", "%", _LEAD.sub("", unwrapped(text)))
    text = _UNIT.sub("", text).strip()
    with suppress(ValueError):
        grouped = _GROUPED.fullmatch(text)
        return _with_thousands(grouped, keys) if grouped else entered(text)
    return None


def _with_thousands(grouped: re.Match[str], keys: list[Any]) -> EnteredNumber | None:
    """`23,788` is the reading within a factor of two of a key. `23.788` is a decimal, unless a key is 23788."""
    text, separator = grouped[0], grouped[2]
    whole = entered(grouped[1].replace(separator, "") + (grouped[3] or "").replace(",", "."))
    if separator in "' " or grouped[3] or text.count(separator) > 1:
        return whole
    decimal = entered(text.replace(",", "."))
    if separator == ".":
        return None if whole.value in keys else decimal
    near = [each for each in (whole, decimal) if any(Fraction(1, 2) <= Fraction(key) / each.value <= 2 for key in keys)]
    return near[0] if len(near) == 1 else None
