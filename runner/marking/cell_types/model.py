import re
from typing import Any

from renderers.document import Text
from runner.exercise.prose import say
from runner.marking.cell_types._base import TRUTHS
from runner.marking.cell_types._lists import NameList
from runner.marking.entries import Entry, Typed, shown
from runner.marking.numbers import Precision

_ASSIGNED = re.compile(r"(?<![^ \n,;({\[])([^ \n,;=:(){}\[\]]+(?:\((?:[^()]|\([^()]*\))*\))?) ?[=:] ?([^ \n,;)}\]]+)")


class ModelType(NameList):
    """A value for each symbol, read as literals: `P, ¬Q`, or `P = T, Q = F`. The key's `AnyModel` judges it."""

    unmarkable_as = "a model, of which there may be many"

    def sheet_hint(self) -> Text:
        return say("Write a model as {first}, ¬{second}, {third}.", **self._example_names())

    def read(self, entry: Entry) -> Any:
        text = re.sub(" ?[∧&] ?", ", ", _ASSIGNED.sub(lambda pair: _literal(pair[1], pair[2]), entry.text))
        literals = super().read(entry._replace(text=text, items=[]))
        if not set(literals) <= set(self.cell.names):
            raise ValueError(text)
        return literals

    def from_mapping(self, typed: dict[str, Typed]) -> Typed:
        return [_literal(name, shown(truth)) for name, truth in typed.items()]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return set(value) == set(right)

    def in_standard_order(self, value: Any) -> Any:
        return sorted(value)


def _literal(name: str, truth: str) -> str:
    if truth.lower() not in TRUTHS:
        raise ValueError(truth)
    return name if TRUTHS[truth.lower()] == "true" else f"¬{name}"
