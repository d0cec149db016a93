"""Misspelt names in a table, whose layout shows which names are surely meant to differ."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, combinations

from runner.reading.ambiguity import ambiguous
from runner.reading.appearance import appearance, difference
from runner.reading.errors import quoted
from runner.reading.misspellings import N, near_misses
from runner.reading.nodes import Scalar

_MOST_REPORTED = 20
_MOST_COMPARED = 100
_SYNONYMS = ({"true", "t", "yes", "y", "1"}, {"false", "f", "no", "n", "0"})


def check_spellings(sort: str, groups: Sequence[Sequence[Scalar]], elsewhere: Sequence[str] = ()) -> None:
    """Reports each name that is nearly another, unless some group has both.

    A group is names that stand side by side as alternatives, such as the actions of one state. `sort` is what they
    are, in the plural. Their uses `elsewhere` help to tell the slip from the name that was meant.
    """
    standing: dict[Scalar, set[int]] = {}
    for i, group in enumerate(groups):
        for name in group:
            standing.setdefault(name, set()).add(i)
    uses = Counter(chain(*groups, elsewhere))
    counts = {name: uses[name] for name in sorted(standing, key=lambda name: -uses[name])}
    found: dict[Scalar, Scalar] = {}
    for slip, meant in chain(near_pairs(counts), _equal_numbers(counts), _filling_gaps(standing, counts, len(groups))):
        if standing[slip].isdisjoint(standing[meant]):
            found.setdefault(slip, meant)
    for slip, meant in list(found.items())[:_MOST_REPORTED]:
        ambiguous(slip.place, slip, two_names(sort, slip, meant, meant.place.line))


def near_pairs(counts: Mapping[N, int]) -> Iterator[tuple[N, N]]:
    """As `near_misses`, but also a slip that was copied, and so is used more than once. The commonest come first."""
    return chain(near_misses(counts), near_misses(dict.fromkeys(counts, 1)))


def two_names(sort: str, slip: str, meant: str, line: int) -> str:
    """The message for a name that is nearly the one on that line."""
    hidden = f" ({difference(slip, meant)})" if appearance(slip) == appearance(meant) else ""
    told = f"{quoted(slip)} and {quoted(meant)} on line {line} are read as two {sort}{hidden}"
    return f"{told}; if they are one, write {quoted(meant)} here"


def one_letter_apart(one: str, other: str) -> bool:
    """Whether a letter after the first is changed, added or dropped, as in `rain` and `rein`."""
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    return (short + long).isalpha() and at > 0 and short[at + (len(short) == len(long)) :] == long[at + 1 :]


def _equal_numbers(counts: Mapping[Scalar, int]) -> Iterator[tuple[Scalar, Scalar]]:
    """`1` and `1.0`. With a leading zero, as in `01`, it is a code and not a number."""
    first: dict[Decimal, Scalar] = {}
    for name in counts:
        if re.fullmatch(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?", name):
            twin = first.setdefault(Decimal(name), name)
            if twin != name:
                yield name, twin


def _filling_gaps(
    standing: Mapping[Scalar, set[int]], counts: Mapping[Scalar, int], groups: int
) -> Iterator[tuple[Scalar, Scalar]]:
    """Two names of which every group has just one, beside a name that every group has.

    That is how a slip leaves a full table, so less likeness is enough: `rain` and `rein`, or `yes` and `true`.
    """
    partial = [name for name in counts if len(standing[name]) < groups]
    if len(partial) == len(counts) or len(partial) > _MOST_COMPARED:
        return
    for meant, slip in combinations(partial, 2):
        alike = max(len(meant), len(slip)) > 3 and one_letter_apart(meant, slip) and not _is_lettered(meant, slip)
        synonyms = any({meant.casefold(), slip.casefold()} <= words for words in _SYNONYMS)
        if (alike or synonyms) and len(standing[meant]) + len(standing[slip]) == groups:
            yield slip, meant


def _is_lettered(one: str, other: str) -> bool:
    """`RoomA` and `RoomB`."""
    return one[:-1] == other[:-1] and (one[-1] + other[-1]).isupper()
