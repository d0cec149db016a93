"""The expressions in placeholders and under `require`, which see the drawn values and may call `answer()`."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from runner.expressions.expression import Expression, Scope, Want, identifier, straightened
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.nodes import Node, Scalar
from runner.variants.seeded_random import MOST_CHOICES, SeededRandom
from runner.variants.values import DECIMAL_POINT, node_of, text_of, value_of

Answers = Callable[[str], Mapping[str, Any]]
"""Gives the answer to the question with a label."""

_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


@dataclass
class Attempt:
    """The values picked so far in one try at a variant."""

    random: SeededRandom
    named: dict[str, Node] = field(default_factory=dict)
    values: list[Any] = field(default_factory=list)
    """The values of the named draws, in order."""
    record: dict[str, str] = field(default_factory=dict)
    """Each value as text, by its draw's name or its placeholder's path."""
    answers: Answers | None = None
    shuffled: int = 0
    """How many items were put in a random order."""

    def keep(self, name: str, node: Node) -> None:
        self.named[identifier(name)] = node
        self.values.append(value_of(node))
        self.record[name] = text_of(node)


class Formula:
    def __init__(self, source: Scalar, names: Sequence[str], words: Sequence[str], want: Want = "any") -> None:
        self.source = source
        self._answers: Answers | None = None
        own_words = [first or second for first, second in _QUOTED.findall(straightened(source))]
        scope = Scope(
            variables=names,
            describe=lambda _: "these values",
            words=[*words, *own_words],
            constants={"null": None},  # type: ignore[dict-item]
            parts={"answer": self._answer},
        )
        self._expression = Expression(source, scope, want)
        self._names = self._expression.names()
        calls = (node for node in ast.walk(self._expression.tree) if isinstance(node, ast.Call))
        self._calls = [call for call in calls if isinstance(call.func, ast.Name) and call.func.id == "answer"]
        self.asks_for_answers = bool(self._calls)

    def check_labels(self, labels: Sequence[str]) -> None:
        for call in self._calls:
            if isinstance(first := call.args[0], ast.Constant) and str(first.value) not in labels:
                label = str(first.value)
                raise self._expression.error(first, f"there is no question {quoted(label)}; {suggest(label, labels)}")

    def value(self, attempt: Attempt) -> Any:
        self._answers = attempt.answers
        return self._expression.evaluate(tuple(attempt.values))

    def _answer(self, label: Any, *path: Any) -> Any:
        assert self._answers
        return _as_value(_at_path(self._answers(str(label)), path))

    def node(self, attempt: Attempt, placeholder: Scalar, decimal: bool = False) -> Node:
        """The result as YAML. A lone name gives its value as typed; a number is a decimal if any input was one."""
        if isinstance(tree := self._expression.tree, ast.Name) and tree.id in attempt.named:
            return attempt.named[tree.id]
        typed = [self.source, *(text_of(attempt.named[name]) for name in self._names if name in attempt.named)]
        decimal = decimal or any(map(DECIMAL_POINT.search, typed))
        return node_of(self.value(attempt), placeholder, decimal, rough=self.asks_for_answers)


class Range:
    """`low..high`, where each end may be a formula."""

    PATTERN = re.compile(r"""\s*([^"'\s][^"']*?)\s*\.\.\s*([^."'\s][^"']*?)\s*""", re.DOTALL)

    def __init__(self, source: Scalar, names: Sequence[str]) -> None:
        match = self.PATTERN.fullmatch(source)
        assert match
        self.source = source
        self.ends = [Formula(unbracketed(source.part(*match.span(end))), names, (), "number") for end in (1, 2)]
        self.asks_for_answers = any(end.asks_for_answers for end in self.ends)

    def numbers(self, attempt: Attempt) -> range:
        low, high = (end.value(attempt) for end in self.ends)
        if not isinstance(low, int) or not isinstance(high, int):
            advice = "for tenths, draw n from 1..9 and write <<n * 0.1>>"
            raise SpecError(self.source.place, f"the ends of a range are whole numbers; {advice}")
        if low > high:
            raise SpecError(self.source.place, f"the range {low}..{high} is empty; put the lower end first")
        if high - low >= MOST_CHOICES:
            raise SpecError(self.source.place, "this range is past the limit of 10³⁰ numbers")
        return range(low, high + 1)

    def pick(self, attempt: Attempt, draw: str) -> int:
        numbers = self.numbers(attempt)
        return numbers.start + attempt.random.pick(draw, numbers.stop - numbers.start)


def unbracketed(text: Scalar) -> Scalar:
    """A formula without the `<<` and `>>` that may stand around it."""
    return text.part(2, len(text) - 2) if text.startswith("<<") and text.endswith(">>") else text


def _at_path(found: Any, path: Sequence[Any]) -> Any:
    """The part of an answer that these keys and indices lead to. A path that runs into null gives null."""
    for step in path:
        key = str(step).lower() if isinstance(step, bool) else str(step)
        if isinstance(found, dict):
            if key not in found:
                raise ValueError(f"that answer has no {quoted(key)}; {suggest(key, found)}")
            found = found[key]
        elif isinstance(found, list):
            found = found[step]
        elif found is not None:
            raise ValueError(f"that answer is a single value there, with no {quoted(key)} in it")
    return found


def _as_value(found: Any) -> Any:
    """Part of an answer as a value for expressions, in which a mapping becomes the list of its values."""
    if isinstance(found, dict | list):
        return tuple(map(_as_value, found.values() if isinstance(found, dict) else found))
    return found
