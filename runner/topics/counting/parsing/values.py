"""The values that are drawn: numbers, words, true and false, and items with parts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from runner.expressions.operations import Value, show
from runner.expressions.scope import TRUTHS
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Node, Scalar
from runner.reading.numbers import number_or_word
from runner.topics.counting.algorithms.outcomes import Draw

_SHORTEST_RUN = 14


class Item(tuple[Value, ...]):
    """A value with named parts, such as a card."""

    parts: Mapping[str, Value]

    @classmethod
    def of(cls, parts: Mapping[str, Value]) -> "Item":
        item = cls(parts.values())
        item.parts = parts
        return item

    def keeping(self, names: Collection[str]) -> "Item":
        return Item.of({name: part for name, part in self.parts.items() if name in names})


def part_of(name: str, value: Any) -> Value:
    if type(value) is not Item or name not in value.parts:
        raise ValueError(f"{show(value)[:60]} has no {name}")
    return value.parts[name]


def parts_of(draws: Sequence[Draw]) -> dict[str, dict[Value, None]]:
    """The values of each part, in order."""
    parts: dict[str, dict[Value, None]] = {}
    for item in (value for draw in draws for value in draw.pool if isinstance(value, Item)):
        for name, part in item.parts.items():
            parts.setdefault(name, {})[part] = None
    return parts


def matches(value: Value, wanted: Value) -> bool:
    """Whether it is the wanted value, or has that as a part."""
    return value == wanted or (type(value) is Item and wanted in value)


def named(value: Value) -> str:
    """As a document calls it."""
    if isinstance(value, Item):
        return " ".join(map(named, value)) or "any"
    return show(value).replace("-", "−") if not isinstance(value, str) else value


def in_full(values: Collection[Value]) -> list[str]:
    """The name of every value, however many there are. A long run of whole numbers has dots for its middle."""
    first, *rest = values
    names = list(map(named, values))
    if type(first) is int and len(values) >= _SHORTEST_RUN and rest == list(range(first + 1, first + len(values))):
        return [*names[:2], "…", *names[-2:]]
    return names


def read_values(nodes: Sequence[Node]) -> list[Value]:
    """The values of one list. Beside 0 or 1, which they would equal, true and false stay words."""
    texts = list(map(_text, nodes))
    values: list[Value] = [text.read(number_or_word) for text in texts]
    truths = [text for text in texts if text.lower() in TRUTHS]
    if truths and {0, 1} & set(values):
        message = f"beside 0 or 1, {quoted(truths[0])} is read as a word; use only numbers, or only true and false"
        ambiguous(truths[0].place, str(truths[0]), message)
        return values
    return [TRUTHS.get(text.lower(), value) for text, value in zip(texts, values, strict=True)]


def _text(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or not node.strip():
        example = "from: {rank: [A, K, Q], suit: [clubs, hearts]}"
        raise SpecError(node.place, f"a value is a number or a word; for values with parts, write {example}")
    return node


def truths_as_typed(texts: Iterable[str]) -> dict[str, Value]:
    """Lets an expression spell true and false as the values do."""
    return {str(text): TRUTHS[text.lower()] for text in texts if text.lower() in TRUTHS and text not in TRUTHS}


def words_among(values: Iterable[Value]) -> dict[str, None]:
    parts = (part for value in values for part in (value if isinstance(value, Item) else [value]))
    return dict.fromkeys(part for part in parts if isinstance(part, str))
