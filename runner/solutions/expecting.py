"""Where an answer contradicts its `expect`."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from runner.reading.errors import Place, nearest
from runner.reading.likeness import alike, tightened
from runner.reading.nodes import Items, Node, Pairs, Scalar, scalars
from runner.reading.numbers import number, truth
from runner.solutions.comparing import USUAL_DIGITS, brief, is_long
from runner.solutions.solution import SolvedSpec, exact_answers
from runner.spec.model import Spec

_MOST_DIGITS = 40


def contradictions(spec: Spec, solution: SolvedSpec) -> Iterator[tuple[str, Place, str]]:
    """A message for each `expect` that an answer contradicts, with its question's label."""
    answers = exact_answers(solution)
    for part in spec.parts:
        if part.question.expect:
            for place, message in unmet(part.question.expect, answers[part.label]):
                yield part.label, place, message


def unmet(expected: Node, actual: Any, path: str = "") -> Iterator[tuple[Place, str]]:
    """Where an exact answer contradicts `expect`. The answer's own type says how to read the expected text."""
    if isinstance(expected, Pairs) and isinstance(actual, dict):
        for key, wanted in expected.items():
            if (found := alike(key, actual, _tight)) is not None:
                yield from unmet(wanted, actual[found], f"{path} {key}".strip())
            else:
                hint = f" (did you mean {close}?)" if (close := nearest(key, actual)) else ""
                yield key.place, f"expected {f'{path} {key}'.strip()}, which the answer does not have{hint}"
    elif isinstance(expected, Items) and isinstance(actual, list) and len(expected) == len(actual):
        pairs = enumerate(zip(expected, actual, strict=True), 1)
        inner = (fault for i, pair in pairs for fault in unmet(*pair, f"{path} item {i}"))
        if first := next(inner, None):
            yield first if is_long(actual) else (first[0], _contradiction(expected, actual, path))
    elif not (isinstance(expected, Scalar) and _matches(expected, actual)):
        yield expected.place, _contradiction(expected, actual, path)


def _contradiction(expected: Node, actual: Any, path: str) -> str:
    """A rounded number gets more digits than were typed, so that the difference shows."""
    typed = max((sum(map(str.isdigit, text)) for text in scalars(expected)), default=0)
    digits = min(max(USUAL_DIGITS, typed + 1), _MOST_DIGITS)
    message = f"{path} is {brief(actual, digits)}, but {brief(expected, digits) or 'null'} is expected"
    if isinstance(expected, Items) and isinstance(actual, list) and len(expected) != len(actual):
        return f"{message} ({len(actual)} items, not {len(expected)})"
    if isinstance(expected, Scalar) and "." in expected and _matches(f"~{expected}", actual):
        return f"{message}; write ~{expected} for a rounded value"
    return message


def _tight(key: str) -> str:
    """Spaces beside punctuation do not matter in a key, so `A|B` finds `A | B`."""
    return tightened(_lower_truths(key))


def _lower_truths(name: str) -> str:
    """YAML has three spellings for each truth value."""
    return re.sub(r"\b(True|TRUE|False|FALSE)\b", lambda found: found[0].lower(), name)


def _matches(expected: str, actual: Any) -> bool:
    if actual is None:
        return isinstance(expected, Scalar) and expected.null
    if isinstance(actual, str):
        return _lower_truths(expected) == _lower_truths(actual)
    if isinstance(actual, list | dict):
        return False
    try:
        if expected.startswith("~") and not isinstance(actual, bool):
            return _is_near(expected[1:], actual)
        return bool((truth if isinstance(actual, bool) else number)(expected) == actual)
    except (ValueError, ArithmeticError):
        return False


def _is_near(typed: str, actual: Fraction) -> bool:
    """Whether the value is within half a unit of the last digit typed."""
    centre = number(typed)
    last_place = int(Decimal(typed.replace("−", "-")).as_tuple().exponent)
    return 2 * abs(actual - centre) <= Fraction(10) ** last_place
