"""Running the Python source that the compiler writes. It holds no text of the user's: values stand in named slots."""

import re
import warnings
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from runner.expressions.operations import TooLarge, bounded, condition, storable, whole

_SHARED = {
    "bounded": bounded,
    "whole": whole,
    "condition": condition,
    "storable": storable,
    "failures": (TooLarge, ArithmeticError, LookupError, TypeError, ValueError),
    "__builtins__": {each.__name__: each for each in (abs, all, any, int, len, max, min, tuple, type)},
}


class PythonCode(NamedTuple):
    """A Python expression, in which `s` is the values of the variables and `b` those of the parameters."""

    source: str
    slots: Mapping[str, Any]
    numeric: bool
    """Whether it is sure to give a number or a truth value."""


@lru_cache(maxsize=1024)
def _bytecode(source: str) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(source, "<rule>", "exec")


def defined(source: str, slots: Mapping[str, Any]) -> Callable[..., Any]:
    """Runs the source, and returns the function `f` that it defines."""
    names: dict[str, Any] = {**slots, **_SHARED}
    exec(_bytecode(source), names)
    return names["f"]  # type: ignore[no-any-return]


class PythonFunction:
    """One function that is written from the code of several expressions."""

    def __init__(self) -> None:
        self.slots: dict[str, Any] = {}

    def slot(self, value: object) -> str:
        self.slots[name := f"k{len(self.slots)}"] = value
        return name

    def inline(self, code: PythonCode, state: str = "s") -> str:
        """The code's source, with its slots renamed to this function's and with `state` in place of `s`."""
        renamed = {name: self.slot(value) for name, value in code.slots.items()} | {"s": state}
        source = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), code.source)
        return f"({source})"
