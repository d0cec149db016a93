import re
from typing import Any

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined
from runner.marking.cell_types._base import BaseType, Unmarkable
from runner.marking.cell_types.set import net_hits
from runner.marking.entries import Entry, Typed, shown
from runner.marking.names import Names, split, unwrapped
from runner.marking.numbers import Precision

_BETWEEN_GROUPS = re.compile(r" *[,;\n∧^&] *| +and +")
_WITHIN_A_GROUP = re.compile(r" *[,∨|] *| +(?:or|v) +")


class GroupsType(BaseType):
    """A set of sets of names, such as clauses, with credit for each."""

    has_part_credit = True

    def written(self, right: Any, numerals: Numerals) -> Text:
        return joined([["{", joined(self.cell.names.get(name, name) for name in group), "}"] for group in right])

    def read(self, entry: Entry) -> Any:
        return [_group(item, entry.names) for item in entry.items or _groups_in(entry.text)]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return _members(value) == _members(right)

    def credit(self, value: Any, right: Any) -> Number:
        return net_hits(_members(value), _members(right))

    def check_quiz(self, right: Any) -> None:
        raise Unmarkable("a set of sets")


def _members(groups: list[Any]) -> set[Any]:
    return {frozenset(group) if isinstance(group, list) else group for group in groups}


def _groups_in(text: str) -> list[str]:
    inner = unwrapped(text, "[{")
    text = inner if inner[:1] in tuple("([{") else text
    return [text[start:end] for start, end in split(text, _BETWEEN_GROUPS)]


def _group(typed: Typed, names: Names) -> list[str]:
    if isinstance(typed, list):
        return [names.one(shown(item)) for item in typed]
    text = unwrapped(shown(typed), "([{")
    return [names.one(text[start:end]) for start, end in split(text, _WITHIN_A_GROUP) if text != "□"]
