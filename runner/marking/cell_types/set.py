import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise, permutations
from typing import Any

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.prose import say
from runner.marking.cell_types._base import TRUTHS, dash_hint
from runner.marking.cell_types._lists import NameList
from runner.marking.entries import Entry, Typed, shown
from runner.marking.name_lists import Chains, ListedName, names_in
from runner.marking.name_spellings import on_a_keyboard
from runner.marking.numbers import Precision

_IN_ANY_ORDER = 4
"""A quiz takes a set of so many names in any order."""


class SetType(NameList):
    """Names in any order, with credit for each."""

    takes_several_ticks = True
    has_part_credit = True

    def sheet_hint(self) -> Text:
        if not self.cell.root:
            return super().sheet_hint()
        how = "Write a cut from {first} down to {second} as {second} or {first}-{second}, with commas between cuts."
        return say(how, **self._example_names())

    def read(self, entry: Entry) -> Any:
        """Names that tie may have "or" or a slash between them."""
        try:
            chains = self._chains(entry)
        except ValueError:
            if self.cell.root or not self.cell.names:
                raise
            chains = self._lists(entry).chains(re.sub(" or |/", ", ", entry.text))
        if ("-" in entry.text or " to " in entry.text) and any(map(_may_be_a_range, chains)):
            raise ValueError(entry.text)
        return self._among_options(_below_branches(chains, entry.text) if self.cell.root else names_in(chains))

    def from_mapping(self, typed: dict[str, Typed]) -> Typed:
        """A set may be given as a truth for each name, as in `{P: true, Q: false}`."""
        said = {name: TRUTHS.get(shown(truth).lower()) for name, truth in typed.items()}
        if None in said.values():
            raise ValueError(typed)
        return [name for name, truth in said.items() if truth == "true"]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return set(value) == set(right)

    def credit(self, value: Any, right: Any, precision: Precision) -> Number:
        return net_hits(set(value), set(right))

    def in_standard_order(self, value: Any) -> Any:
        return sorted(value)

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        yield from super().quiz_spellings(right, precision)
        if len(right) <= _IN_ANY_ORDER:
            names = [*map(on_a_keyboard, self._orders(right)[0])]
            yield from (between.join(order) for between in (", ", ",") for order in permutations(names))

    def quiz_hints(self, precision: Precision) -> list[Text]:
        return [say("Type a set in alphabetical or numerical order, with commas between its members."), dash_hint()]

    def names_hint(self, sentence: str = "Choose from these, and keep their order: {names}.") -> list[Text]:
        return super().names_hint(sentence)

    def usual_width(self) -> int:
        """A set needs no more room than all its names take."""
        return min(self.quiz_width, len(", ".join(self.typed_names().values())))

    def _has_known_order(self) -> bool:
        return bool(self.cell.names) and (self._has_plain_names() or bool(self._listed_names()))

    def _orders(self, right: Any) -> list[list[str]]:
        return [sorted(each, key=key) for each in super()._orders(right) for key in (_alphabetical, str.lower)]

    def _listed_names(self) -> list[str]:
        return sorted(super()._listed_names(), key=_alphabetical)


def _may_be_a_range(chain: list[ListedName]) -> bool:
    """`1-5` may be two names or five."""
    ends = [int(item.name) for item in chain if re.fullmatch("[0-9]{1,9}", item.name)]
    return len(chain) == len(ends) == 2 and ends[1] > ends[0] + 1


def _below_branches(chains: Chains, text: str) -> list[str]:
    """`C-L6` and `(C, L6)` stand for L6. `L4-L6` is no branch, and may be a range, so it raises ValueError."""
    if text.startswith("(") and len(names_in(chains)) == 2:
        chains = [[item for chain in chains for item in chain]]
    below = []
    for chain in chains:
        nodes = names_in([chain])
        downwards = [order for order in (nodes, nodes[::-1]) if all(map(_is_above, pairwise(order)))]
        if not downwards and ("-" in text or " to " in text):
            raise ValueError(text)
        below += downwards[0][-1:] if downwards else nodes
    return below


def _is_above(keys: tuple[str, str]) -> bool:
    upper, lower = keys
    return upper != lower and lower.startswith(upper if upper == "/" else f"{upper}/")


def net_hits(given: set[Any], right: set[Any]) -> Fraction:
    """The right members less the wrong ones, as a part of the right set."""
    return Fraction(len(given & right) - len(given - right), len(right))


def _alphabetical(name: str) -> list[tuple[Decimal, str]]:
    """Orders the numbers within names by their value."""
    runs = re.split(r"((?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?)", name.lower().replace("−", "-"))
    return [(Decimal(run), "") if i % 2 else (Decimal(0), run) for i, run in enumerate(runs)]
