"""The named draws under `draw`."""

import keyword
from collections.abc import Sequence

from pydantic import Field

from runner.expressions.operations import MAX_ITEMS
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Count, Model, RawNode
from runner.reading.nodes import Items, Node, Pairs, Scalar, placed
from runner.variants.formulas import Attempt, Range
from runner.variants.placeholders import Placeholders
from runner.variants.values import node_of

_TAKEN = ("answer", "true", "false", "null")


class Shuffle(Model):
    """A list in a random order."""

    shuffle: RawNode = Field(description="A list, or a range such as `1..9`.")
    take: Count | None = Field(None, description="How many of the shuffled items to keep. The default is all.")


class Draw:
    """One entry under `draw`: a name, and the range, list or shuffle from which its value is picked."""

    def __init__(self, name: Scalar, node: Node, earlier: Sequence[str], words: Sequence[str]) -> None:
        if not name.isidentifier() or keyword.iskeyword(name) or name in _TAKEN:
            raise SpecError(name.place, f"{quoted(name)} cannot name a draw; use letters, digits and _, as in cost_1")
        self.name = str(name)
        self.shuffle = Shuffle.read(node) if isinstance(node, Pairs) else None
        self.node = self.shuffle.shuffle if self.shuffle else node
        if not self.node:
            raise SpecError(self.node.place, f"{quoted(name)} has nothing to draw from; give a range or a list")
        self.values: Range | Placeholders
        if isinstance(self.node, Scalar) and is_range(self.node):
            self.values = Range(self.node, earlier)
            if self.values.asks_for_answers:
                raise SpecError(self.node.place, "a draw comes before the answers, so it cannot use answer()")
        else:
            self.values = Placeholders(self.node, ("variants", "draw", self.name), earlier, words)

    def make(self, attempt: Attempt) -> Node:
        if self.shuffle:
            return self._shuffled(self.shuffle, attempt)
        if isinstance(self.values, Range):
            return node_of(self.values.pick(attempt, self.name), self.values.source)
        if isinstance(self.node, Items):
            return self.values.fill(self.node[attempt.random.pick(self.name, len(self.node))], attempt)
        return self.values.fill(self.node, attempt)

    def _shuffled(self, keys: Shuffle, attempt: Attempt) -> Node:
        if isinstance(self.values, Range):
            numbers = self.values.numbers(attempt)
            if numbers[MAX_ITEMS:]:
                raise SpecError(self.node.place, f"a shuffle is past its limit of {MAX_ITEMS:,} items")
            items = node_of(tuple(numbers), self.values.source)
        else:
            items = self.values.fill(self.node, attempt)
        if not isinstance(items, Items):
            raise SpecError(self.node.place, "'shuffle' takes a list, or a range such as 1..9")
        attempt.shuffled += len(items)
        if keys.take is not None and keys.take > len(items):
            raise SpecError(keys.place("take"), f"there are only {len(items):,} to take from")
        return placed(Items(items[i] for i in attempt.random.order(self.name, len(items))[: keys.take]), self.node)


def is_range(text: Scalar) -> bool:
    """Whether the text is a range, as `1..9` and `<<n>>..9` are. `<<1..9>>` is a placeholder that holds one."""
    match = Range.PATTERN.fullmatch(text)
    return match is not None and match[1].count("<<") == match[1].count(">>")
