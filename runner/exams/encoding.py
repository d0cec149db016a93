"""Forms, answers and documents as compressed JSON. Decoding builds only the plain classes listed here.

Each JSON object names its type under `$`: `{"$": "Fraction", "of": "1/3"}`, or `{"$": "Cell", "path": ...}` with the
class's fields. A class may gain a field that has a default. Any other change to one changes the record's format.
"""

import json
import os
import pkgutil
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from runner.basics.numbers import Approximate
from runner.exams.database import FILE, RecordError
from runner.exercise.answer import VOID
from runner.exercise.form import ValuedNames
from runner.reading.errors import Place

_MODULES = (
    "renderers.document",
    "renderers.maths.tree",
    "renderers.pictures",
    "runner.exercise.answer",
    "runner.exercise.follow_through",
    "runner.exercise.form",
    "runner.exercise.multiple_choice",
    "runner.exercise.numerals",
    "runner.exercise.replays",
)
_BUILT_IN: dict[str, Callable[[Any], Any]] = {
    "dict": dict,
    "ValuedNames": lambda both: ValuedNames(*both),
    "tuple": tuple,
    "set": frozenset,
    "bytes": b64decode,
    "Fraction": Fraction,
    "Approximate": Approximate,
    "void": lambda _: VOID,
}


def encode(value: Any, root: Path = Path(), also: Iterable[type] = ()) -> bytes:
    """A path is kept relative to `root`. `also` has further classes, for a value that is only cached."""
    tree = _Encoder(root, stored_classes() | {cls.__name__: cls for cls in also}).encoded(value)
    return zlib.compress(json.dumps(tree, separators=(",", ":")).encode())


def decode(stored: bytes, root: Path = Path(), also: Iterable[type] = ()) -> Any:
    classes = stored_classes() | {cls.__name__: cls for cls in also}
    enums = {name for name, cls in classes.items() if issubclass(cls, Enum)}
    made: list[Any] = []

    def build(keys: dict[str, Any]) -> Any:
        name = keys.pop("$")
        if name == "same":
            return made[keys["of"]]
        if name in _BUILT_IN:
            value = _BUILT_IN[name](keys["of"])
        elif name == "Path":
            value = root / keys["of"]
        else:
            try:
                value = classes[name](keys["of"]) if name in enums else classes[name](**keys)
            except (KeyError, TypeError, ValueError):  # to pass over it would be to mark wrongly
                message = f"this exam was issued by a later release, which has another {name}; upgrade workings"
                raise RecordError(Place(FILE, line=0), message) from None
        made.append(value)
        return value

    return json.loads(zlib.decompress(stored), object_hook=build)


class _Encoder:
    """An object that is met again is written as its number, counted in the order in which objects end."""

    def __init__(self, root: Path, classes: Mapping[str, type]) -> None:
        self._root = root
        self._classes = classes
        self._numbers: dict[int, tuple[int, Any]] = {}
        """By identity. Each object is held, so that no other can take its identity."""

    def encoded(self, value: Any) -> Any:
        is_listed = isinstance(value, Enum) and self._classes.get(type(value).__name__) is type(value)
        if value is None or (isinstance(value, str | int | float) and not is_listed):
            return value
        if isinstance(value, list) and not isinstance(value, ValuedNames):
            return [self.encoded(item) for item in value]
        if id(value) in self._numbers:
            return {"$": "same", "of": self._numbers[id(value)][0]}
        tagged = self._tagged(value)
        self._numbers[id(value)] = len(self._numbers), value
        return tagged

    def _tagged(self, value: Any) -> dict[str, Any]:
        if cls := next((each for each in type(value).__mro__ if self._classes.get(each.__name__) is each), None):
            if isinstance(value, Enum):
                return {"$": cls.__name__, "of": value.value}
            return {"$": cls.__name__} | {field: self.encoded(getattr(value, field)) for field in stored_fields(cls)}
        name, content = self._built_in(value)
        return {"$": name, "of": content}

    def _built_in(self, value: Any) -> tuple[str, Any]:
        if value is VOID:
            return "void", None
        if isinstance(value, Fraction):
            return "Approximate" if isinstance(value, Approximate) else "Fraction", str(value)
        if isinstance(value, ValuedNames):
            return "ValuedNames", [list(value), self.encoded(value.numbers)]
        if isinstance(value, bytes):
            return "bytes", b64encode(value).decode()
        if isinstance(value, Path):
            return "Path", Path(os.path.relpath(value, self._root)).as_posix()
        if isinstance(value, Mapping):
            return "dict", [[self.encoded(key), self.encoded(item)] for key, item in value.items()]
        if isinstance(value, Sequence | set | frozenset):
            return "tuple" if isinstance(value, Sequence) else "set", [self.encoded(item) for item in value]
        raise TypeError(f"an exam's record cannot hold a {type(value).__qualname__}; list its module in _MODULES")


@cache
def stored_fields(cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(cls) if field.init) if is_dataclass(cls) else cls._fields


@cache
def stored_classes() -> dict[str, Any]:
    modules = [import_module(name) for name in _MODULES]
    pictures = import_module("renderers.pictures")
    modules += [import_module(each.name) for each in pkgutil.iter_modules(pictures.__path__, "renderers.pictures.")]
    own = [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and value.__module__ == module.__name__
    ]
    return {cls.__name__: cls for cls in own if is_dataclass(cls) or issubclass(cls, tuple | Enum)}
