"""Solution files: the same bytes on every machine, laid out so that a line of `git diff` is one node or step."""

import json
from dataclasses import field
from fractions import Fraction
from pathlib import Path
from typing import Any

from renderers.frozen import frozen
from runner.basics.numbers import Approximate, significant
from runner.exercise.question import Question
from runner.reading.errors import Place, SpecError
from runner.reading.parsing import read_text
from runner.spec.keys import FORMAT

Answers = dict[str, dict[str, Any]]

_MAX_BYTES = 1_000_000_000
_MAX_NESTING = 250
_TOO_DEEP = f"it is nested past the limit of {_MAX_NESTING} levels"
_SHORT = 100
_TOO_LONG = 10**24
_DIGITS = 6
_one_line = json.JSONEncoder(ensure_ascii=False).encode


class NewerFormat(SpecError):
    """A solution that a later version of the program wrote."""


@frozen
class StoredSolution:
    """What a solution file holds, which is what `check` and `diff` compare."""

    answers: Answers
    grounds: Answers = field(default_factory=dict)
    """What some answers rest on. Only `check --accept` stores it, and it is compared only where both sides have it."""
    questions: dict[str, type[Question[Any]]] = field(default_factory=dict)
    """Each label's `Question` class. Empty when read from a file, which does not name the topic."""
    variant: str | None = None
    drawn: dict[str, Any] = field(default_factory=dict)
    """What the variant drew. It is stored and compared as `grounds` is."""


def as_json(value: Any, keep_long_fractions: bool) -> Any:
    kind = type(value)
    if kind is dict:
        return {key: as_json(item, keep_long_fractions) for key, item in value.items()}
    if kind is list:
        return [as_json(item, keep_long_fractions) for item in value]
    if issubclass(kind, Approximate) or (
        kind is Fraction and value.denominator >= _TOO_LONG and not keep_long_fractions
    ):
        return f"~{_rounded(value)}"
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else str(value)
    return value


def _rounded(value: Fraction) -> str:
    """As C's `%#.6g` writes it, but from the exact value and at any size."""
    near = significant(value, _DIGITS)
    exponent = near.adjusted()
    if -4 <= exponent < _DIGITS:
        return f"{near:.{_DIGITS - 1 - exponent}f}"
    return f"{near:.{_DIGITS - 1}e}".partition("e")[0] + f"e{exponent:+03d}"


def dump(title: str, record: StoredSolution, whole: bool = False) -> bytes:
    """The bytes of a solution file. `grounds` and `drawn` are written only with `whole`."""
    content: dict[str, Any] = {"format": FORMAT, "title": title}
    if record.variant is not None:
        content["variant"] = record.variant
    content["answers"] = record.answers
    if whole:
        content |= {key: value for key, value in (("grounds", record.grounds), ("drawn", record.drawn)) if value}
    return (_lay_out(content, 0) + "\n").encode()


def _lay_out(value: Any, level: int) -> str:
    """Levels 0 to 2 are the file, its answers and one answer; level 3 is that answer's lists and mappings."""
    if level > 3 or not value or not isinstance(value, dict | list):
        return _one_line(value)
    flat = isinstance(value, list) and not isinstance(value[0], dict | list)
    if flat and len(line := _one_line(value)) <= _SHORT:
        return line
    indent = "  " * level
    if isinstance(value, dict):
        brackets = "{}"
        items = [f"{_one_line(key)}: {_lay_out(item, level + 1)}" for key, item in value.items()]
    else:
        brackets = "[]"
        items = [_lay_out(item, level + 1) for item in value]
    return f"{brackets[0]}\n{indent}  " + f",\n{indent}  ".join(items) + f"\n{indent}{brackets[1]}"


def read(path: Path) -> StoredSolution:
    text = read_text(path, _MAX_BYTES)

    def damaged(cause: str, line: int = 1, column: int = 1, shown: str = "") -> SpecError:
        remedy = "restore it, or write it again with 'workings check --accept'"
        return SpecError(Place(str(path), line, column, shown), f"this solution is damaged ({cause}); {remedy}")

    try:
        stored = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it holds a merge conflict" if "\n=======" in text else error.msg
        raise damaged(cause, error.lineno, error.colno, text) from None
    except RecursionError:
        raise damaged(_TOO_DEEP) from None
    except ValueError:
        stored = None
    version, answers = (stored.get("format"), stored.get("answers")) if isinstance(stored, dict) else (None, None)
    if type(version) is int and version > FORMAT:
        message = f"this solution has format {version}, newer than this program's {FORMAT}; upgrade workings"
        raise NewerFormat(Place(str(path)), message)
    if version != FORMAT or not _are_answers(answers) or not _are_answers(stored.get("grounds", {})):
        raise damaged("it needs 'format' and 'answers'")
    if _is_too_deep(stored):
        raise damaged(_TOO_DEEP)
    variant = stored.get("variant")
    drawn = stored.get("drawn")
    return StoredSolution(
        answers=stored["answers"],
        grounds=stored.get("grounds", {}),
        variant=None if variant is None else str(variant),
        drawn=drawn if isinstance(drawn, dict) else {},
    )


def _is_too_deep(stored: Any) -> bool:
    level = [stored]
    for _ in range(_MAX_NESTING):
        inner = (item for value in level for item in (value.values() if type(value) is dict else value))
        level = [item for item in inner if type(item) is dict or type(item) is list]
    return bool(level)


def _are_answers(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(answer, dict) for answer in value.values())
