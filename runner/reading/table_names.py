"""Misspelt names in a table, whose layout shows which names are surely meant to differ."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, combinations

from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.likeness import same_by
from runner.reading.misspellings import near_pairs, one_letter_apart, two_names
from runner.reading.nodes import Scalar

_MOST_COMPARED = 100
_SYNONYMS = ({"true", "t", "yes", "y", "1"}, {"false", "f", "no", "n", "0"})


def check_spellings(sort: str, groups: Sequence[Sequence[Scalar]], elsewhere: Sequence[str] = ()) -> None:
    """Reports each name that is nearly another, unless some group has both.

    A group is names that stand side by side as alternatives, such as the actions of one state. `sort` is what they
    are, in the plural. Their uses `elsewhere` help to tell the slip from the name that was meant.
    """
    groups_of: dict[Scalar, set[int]] = {}
    for i, group in enumerate(groups):
        for name in group:
            groups_of.setdefault(name, set()).add(i)
    uses = Counter(chain(*groups, elsewhere))
    counts = {name: uses[name] for name in sorted(groups_of, key=lambda name: -uses[name])}
    numbers = (name for name in counts if re.fullmatch(r"[-+]?(0|[1-9][0-9]*)(\.[0-9]+)?", name))  # `01` is a code
    found: dict[Scalar, Scalar] = {}
    pairs = chain(near_pairs(counts), same_by(Decimal, numbers), _filling_gaps(groups_of, counts, len(groups)))
    for slip, meant in pairs:
        if groups_of[slip].isdisjoint(groups_of[meant]):
            found.setdefault(slip, meant)
    for slip, meant in list(found.items())[:MOST_REPORTED]:
        ambiguous(slip.place, slip, two_names(sort, slip, meant, meant.place.line))


def _filling_gaps(
    groups_of: Mapping[Scalar, set[int]], counts: Mapping[Scalar, int], groups: int
) -> Iterator[tuple[Scalar, Scalar]]:
    """Two names of which every group has just one, beside a name that every group has.

    That is how a slip leaves a full table, so less likeness is enough: `rain` and `rein`, or `yes` and `true`.
    """
    partial = [name for name in counts if len(groups_of[name]) < groups]
    if len(partial) == len(counts) or len(partial) > _MOST_COMPARED:
        return
    for meant, slip in combinations(partial, 2):
        alike = max(len(meant), len(slip)) > 3 and one_letter_apart(meant, slip) and not _is_lettered(meant, slip)
        synonyms = any({meant.casefold(), slip.casefold()} <= words for words in _SYNONYMS)
        if (alike or synonyms) and len(groups_of[meant]) + len(groups_of[slip]) == groups:
            yield slip, meant


def _is_lettered(one: str, other: str) -> bool:
    """Whether the names differ only in a last capital, as `RoomA` and `RoomB` do."""
    return one[:-1] == other[:-1] and (one[-1] + other[-1]).isupper()
