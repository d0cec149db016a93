"""A frozen dataclass that is quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which would be a fifth of a short run. This compiles
only `__init__`, and leaves it to the type checker to refuse an assignment.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Instances are equal if their classes and their fields are."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` would work one out from the signature
    made: Any = dataclass(cls, eq=False, repr=False)
    compared = attrgetter("__class__", *(each.name for each in fields(made) if each.compare))
    made.__eq__ = lambda self, other: type(other) is type(self) and compared(self) == compared(other)
    made.__hash__ = lambda self: hash(compared(self))
    made.__repr__ = _spelled_out
    return cls


def _spelled_out(self: Any) -> str:
    values = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
    return f"{type(self).__qualname__}({', '.join(values)})"
