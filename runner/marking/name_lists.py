"""Lists of names as students type them. The text is normalised.

An *item* is a name, with the number that may stand beside it: `A (7)`.
A *chain* is items that are joined by dashes, arrows or "to", or that share a bracket: `S-A, A-B` has two.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from runner.marking.names import Names, tight
from runner.marking.numbers import EnteredNumber
from runner.marking.quantities import quantity
from runner.marking.text import pieces_of, split, unwrapped

_ARROWS = re.compile(r" ?[;\n→] ?")
_COMMAS_OR_ARROWS = re.compile(r" ?[,;\n→>] ?")
_ANY_GAP = re.compile(r" ?[,;\n→>&∧] ?| -{1,3} |(?<=[^ ,;\n→>=:])-{1,3} ?| ")
_COMMAS = re.compile(r" ?[,;] ?")
_LINK = re.compile(r"[-→>]|\bto\b", re.ASCII)
_JOINING_WORDS = ("and", "to", "then")
_HEADING = re.compile(r"\A(?:path|route|open|closed|frontier|fringe|queue|stack|order|answer) ?[:=] ?", re.IGNORECASE)
_NUMBERING = re.compile(r"(?<![^ \n])[0-9]+\. ")
_LETTERED = re.compile(r"([fghd]|cost|depth)(?:\([^()]*\))? ?[=:]? ?(.+)")
_VALUE = r"(?P<value>(?:[fgh] ?= ?)?(?:-?[0-9][0-9./+=]*|∞|inf))"
_CLEAR_NOTATIONS = [
    re.compile(r"(?P<name>.+?) ?[(\[{](?P<value>[^()\[\]{}]+)[)\]}]"),
    re.compile(rf"[fgh]\((?P<name>.+)\) ?= ?{_VALUE}"),
    re.compile(rf"(?P<name>.+?) ?[:=^] ?{_VALUE}"),
]
_OTHER_NOTATIONS = [
    re.compile(rf"[(\[](?P<name>.+?)[,;: ] ?{_VALUE}[)\]]"),
    re.compile(rf"[(\[]{_VALUE}[,;: ] ?(?P<name>.+)[)\]]"),
    re.compile(rf"{_VALUE} ?: ?(?P<name>.+)"),
    re.compile(rf"(?P<name>.*?[^-0-9 ,;→>])(?: - |[-_/ ]?){_VALUE}"),
]
"""These are read only where the value is no name, so that `(1, 2)` stays two names."""
_LONGEST_ITEM = 200
_MOST_WORDS = 12
_LONGEST_BY_HAND = 2000
"""In a longer list, each piece is a name by itself. Trying its neighbours with each would take seconds."""


class ListedName(NamedTuple):
    name: str
    number: EnteredNumber | None = None


Chains = list[list[ListedName]]


class ListReader:
    """Unless `knows_all` the names, one that resembles them is read too. `measure` is as in `Cell`."""

    def __init__(self, names: Names, knows_all: bool, measure: str) -> None:
        self._names = names
        self._knows_all = knows_all
        self._measure = measure

    def chains(self, text: str) -> Chains:
        """Raises ValueError if any part of the text is not understood."""
        if (whole := self.item(text)) and not self._starts_a_list(text):
            return [[whole]]
        if re.fullmatch("[↑↓←→ ,]+", text):
            return [[self.one(arrow)] for arrow in text if arrow not in " ,"]
        if text.startswith("1. ") and self._names.meant("1") is None:
            text = _NUMBERING.sub("", text)
        text = re.sub(r"(?<=[)\]])(?=[(\[])", " ", unwrapped(_HEADING.sub("", text)))
        with suppress(ValueError):
            return self._split(text, _ANY_GAP, _MOST_WORDS if len(text) <= _LONGEST_BY_HAND else 1, False)
        for separator in (_COMMAS_OR_ARROWS, _ARROWS, _ANY_GAP):
            with suppress(ValueError):
                return self._split(text, separator, 1, not self._knows_all)
        return [[self.one(text)]]

    def one(self, text: str) -> ListedName:
        if found := self.item(text, not self._knows_all):
            return found
        raise ValueError(text)

    def item(self, text: str, or_unknown: bool = False) -> ListedName | None:
        if (name := self._name(text, or_unknown)) is not None:
            return ListedName(name)
        if len(text) > _LONGEST_ITEM or not re.search("[0-9∞]|inf", text):
            return None
        for notation in _CLEAR_NOTATIONS + _OTHER_NOTATIONS * bool(self._measure or " " in text):
            found = notation.fullmatch(text)
            if not found or (name := self._name(found["name"], or_unknown)) is None:
                continue
            is_clear = notation in (_CLEAR_NOTATIONS if self._measure else _CLEAR_NOTATIONS[:1])
            if is_clear or self._names.meant(found["value"]) is None:
                with suppress(ValueError):
                    return ListedName(name, self._number(found["value"]))
        return None

    def _name(self, text: str, or_unknown: bool) -> str | None:
        name = self._names.meant(text)
        return tight(text) if name is None and or_unknown and self._names.resembles(text) else name

    def _number(self, text: str) -> EnteredNumber | None:
        """The number in `7`, `3 + 4`, `3 + 4 = 7` or `g = 3, f = 7`. None if only other letters have one."""
        parts = pieces_of(text.lower(), _COMMAS)
        lettered = [found for part in parts if (found := _LETTERED.fullmatch(part))]
        if len(lettered) < len(parts) or not parts:
            if len(parts) != 1:
                raise ValueError(text)
            return _summed(parts[0])
        numbers = {found[1]: _summed(found[2]) for found in lettered}
        return numbers.get(self._measure, numbers.get("f"))

    def _starts_a_list(self, text: str) -> bool:
        """`A, B` is two names if A is one, even where `A B` is a name too."""
        pieces = pieces_of(text, _COMMAS_OR_ARROWS)
        return len(pieces) > 1 and text not in self._names.exact and self._names.meant(pieces[0]) is not None

    def _split(self, text: str, separator: re.Pattern[str], most: int, or_unknown: bool) -> Chains:
        chains: Chains = []
        end_before = 0
        for start, end in self._runs(text, split(text, separator), most):
            piece = text[start:end]
            if piece.lower() in _JOINING_WORDS and self._names.meant(piece) is None:
                continue
            found = self.item(piece) or self.item(piece, or_unknown)
            items = [found] if found else self._run_together(piece, piece == text)
            if chains and _LINK.search(text[end_before:start].lower()):
                chains[-1] += items
            else:
                chains.append(items)
            end_before = end
        if not chains:
            raise ValueError(text)
        return chains

    def _runs(self, text: str, spans: list[tuple[int, int]], most: int) -> Iterator[tuple[int, int]]:
        """The spans, with up to `most` neighbours taken together where that makes an item."""
        first = 0
        while first < len(spans):
            ends = range(min(len(spans), first + most) - 1, first, -1)
            runs = ((last, text[spans[first][0] : spans[last][1]]) for last in ends)
            last = next((last for last, run in runs if self.item(run) and not self._starts_a_list(run)), first)
            yield spans[first][0], spans[last][1]
            first = last + 1

    def _run_together(self, piece: str, alone: bool) -> list[ListedName]:
        """The names in `(S, A)` or `SA`. Among others, `via` is a word even if V, I and A are names."""
        if (inner := unwrapped(piece)) != piece:
            items = [self.item(each) for each in pieces_of(inner, _ANY_GAP)]
        elif alone or (piece.isalpha() and all(letter in self._names.exact for letter in piece)):
            items = [self.item(letter) for letter in piece]
        else:
            items = []
        if not items or None in items:
            raise ValueError(piece)
        return [item for item in items if item]


def _summed(text: str) -> EnteredNumber:
    terms = [quantity(term.strip()) for term in ([text] if "=" in text else text.split("+", 1))]
    if len(terms) > 1 and any(isinstance(term.value, float) for term in terms):
        raise ValueError(text)
    return terms[0]._replace(value=sum(term.value for term in terms))


def names_in(chains: Chains) -> list[str]:
    return [item.name for chain in chains for item in chain]
