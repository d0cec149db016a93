"""Lists of values as people type them: a domain, a code's colours, or the values that are drawn."""

import re
from collections import Counter
from collections.abc import Iterable

from runner.expressions.operations import MAX_ITEMS
from runner.expressions.scope import TRUTHS
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted
from runner.reading.misspellings import near_misses
from runner.reading.nodes import Items, Node, Scalar, placed
from runner.reading.numbers import NUMBER, mistyped

_RANGE = re.compile(r"(-?(?:0|[1-9][0-9]{0,17})) *(?:\.\.\.?|…) *(-?(?:0|[1-9][0-9]{0,17}))")
_DOTS = re.compile(r"\.\.|…")
_LOOSE_RANGE = re.compile(r"(-?[0-9]+|[A-Za-z]) *(?:[-–—:]| to ) *(-?[0-9]+|[A-Za-z])")
_GAP = re.compile(r"[\s;、，]")
_ANY_SEPARATOR = re.compile(r"[\s;、，,/|]")


def listed_values(items: Items) -> list[Node]:
    """The items, with a range such as `1..4` written out. Any that hardly stands for one value is ambiguous.

    An item in quotes is always one value. Several ranges may be the names of bands, as in `[0..9, 10..19]`.
    """
    plain = [item for item in items if isinstance(item, Scalar) and not item.style]
    ranges = [item for item in plain if is_range(item)]
    only_range = ranges[0] if len(ranges) == 1 else None
    words = [item for item in plain if item is not only_range and not re.fullmatch(NUMBER, item) and not mistyped(item)]
    runs = [word for word in words if _DOTS.search(word) or (len(items) == 1 and _LOOSE_RANGE.fullmatch(word))]
    for word in runs:
        advice = "list each value, or write one range of whole numbers, as in [1..4]; for a word, put it in quotes"
        ambiguous(word.place, str(word), f"{quoted(word)} is read as one word, not as a run of values; {advice}")
    separator = _ANY_SEPARATOR if len(items) == 1 else _GAP
    joined = [word for word in words if separator.search(word) and word not in runs]
    if len(joined) == 1 and (items.flow or (len(items) == 1 and len(separator.split(joined[0])) > 2)):
        separate = ", ".join(filter(None, separator.split(joined[0])))
        advice = f"for several values, write them like {quoted(separate)} in [ ]; for one value, put it in quotes"
        ambiguous(joined[0].place, str(joined[0]), f"{quoted(joined[0])} is read as one value, with no comma; {advice}")
    return [value for item in items for value in (numbers_in(only_range) if item is only_range else [item])]


def is_range(text: str) -> bool:
    """Whether it is like `1..4`, with the lower end first."""
    return bool(range_of(text))


def range_of(text: str) -> range:
    """The numbers from 1 to 4 for `1..4`, and none for any other text."""
    ends = _RANGE.fullmatch(text)
    return range(int(ends[1]), int(ends[2]) + 1) if ends else range(0)


def numbers_in(text: Scalar) -> list[Node]:
    """The numbers of a range with both its ends, each standing where the range does."""
    if len(values := range_of(text)) > MAX_ITEMS:
        raise SpecError(text.place, f"this range is past the limit of {MAX_ITEMS:,} values")
    numbers: list[Node] = []
    for value in values:
        numbers.append(number := placed(Scalar(value), text))
        number.style, number.rows = "", 0
    return numbers


def report_near_values(lists: Iterable[Iterable[Scalar]]) -> None:
    """Among a problem's lists of values, a word that is nearly another, as in `[red, green]` and `[red, gren]`.

    Two words that stand together in a list with no repeats, as in `[Alan, Allan]`, are both meant.
    """
    counts: Counter[Scalar] = Counter()
    distinct = []
    for values in map(list, lists):
        counts.update(text for text in values if not re.fullmatch(NUMBER, text) and text.lower() not in TRUTHS)
        if len(different := set(values)) == len(values):
            distinct.append(different)
    for slip, usual in near_misses(counts):
        if not any(slip in values and usual in values for values in distinct):
            message = f"{quoted(slip)} is nearly {quoted(usual)} on line {usual.place.line}, but is another value"
            ambiguous(slip.place, str(slip), f"{message}; spell them alike if they are one")
