import re
from typing import Any

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.marking.cell_types._base import BaseType
from runner.marking.cell_types.set import net_hits
from runner.marking.entries import Entry, Typed, shown
from runner.marking.name_lists import names_in
from runner.marking.numbers import Precision
from runner.marking.text import normalised, pieces_of, unwrapped

_BETWEEN_GROUPS = re.compile(r" ?(?:[,;\n∧^&]|/\\) ?| (?:and|AND) |(?<=[)\]}]) (?=[(\[{])")
_SHOWS_GROUPS = re.compile(r"\A[(\[{]|[∧^&]|/\\| AND ")
_WITHIN_A_GROUP = re.compile(r" ?(?:[,∨|]|\\/) ?| (?:or|OR|v|V) ")


class GroupsType(BaseType):
    """A set of sets of names, such as clauses, with credit for each."""

    has_part_credit = True
    unmarkable_as = "a set of sets"

    def written(self, right: Any, numerals: Numerals) -> Text:
        return joined([["{", joined(self.cell.names.get(name, name) for name in group), "}"] for group in right])

    def sheet_hint(self) -> Text:
        return say(
            "Write each group in brackets, as ({first}, {second}), ({second}, {third}).", **self._example_names()
        )

    def read(self, entry: Entry) -> Any:
        groups = [self._group(item, entry) for item in entry.items or _groups_in(entry.text)]
        is_bare = not entry.items and not _SHOWS_GROUPS.search(entry.text) and all(len(each) == 1 for each in groups)
        has_larger = any(len(group) > 1 for right in entry.rights for group in right or ())
        if not groups or (is_bare and len(groups) > 1 and has_larger):  # `A, B; C, D` may be two groups or four
            raise ValueError(entry.text)
        return groups

    def _group(self, typed: Typed, entry: Entry) -> list[str]:
        """`A → B` is a move from A to B, but it is not the clause of A and B."""
        lists = self._lists(entry)
        if isinstance(typed, list):
            return [lists.one(normalised(shown(item))).name for item in typed]
        text = unwrapped(normalised(shown(typed)))
        pieces = pieces_of(text, _WITHIN_A_GROUP) if text != "□" else []
        if len(pieces) == 1 and not any(name.startswith(("¬", "not ")) for name in entry.names.exact):
            return names_in(lists.chains(text))
        return [lists.one(piece).name for piece in pieces]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return _members(value) == _members(right)

    def credit(self, value: Any, right: Any, precision: Precision) -> Number:
        return net_hits(_members(value), _members(right))


def _members(groups: list[Any]) -> set[Any]:
    return {frozenset(group) if isinstance(group, list) else group for group in groups}


def _groups_in(text: str) -> list[str]:
    text = re.sub(r"(?<=[)\]}])(?=[(\[{])", " ", text)
    inner = unwrapped(text, "[{")
    return pieces_of(inner if inner[:1] in tuple("([{") else text, _BETWEEN_GROUPS)
