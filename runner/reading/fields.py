"""Looking into the type of a model's key."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic.fields import FieldInfo


def annotations_of(field: FieldInfo) -> list[Any]:
    """The field's type with all that is nested in it or annotates it: `list[int]` gives itself and `int`."""
    return [*_inside(field.annotation), *field.metadata]


def _inside(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _inside(argument)
