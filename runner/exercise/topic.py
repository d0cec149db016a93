"""A topic: a package whose kinds are the files in `kinds/`, and whose asks are the files in `asks/`."""

import os
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from renderers.frozen import frozen
from runner.exercise.dialogue import Dialogue
from runner.exercise.kind import Kind
from runner.exercise.question import Question

T = TypeVar("T")


@cache
def _modules_in(folder: str) -> list[str]:
    files = sorted(os.listdir(folder))
    return [file.removesuffix(".py") for file in files if file.endswith(".py") and file[0].isalpha()]


class Registry(Generic[T]):
    """The classes in a folder, by their files' names. Listing them imports none."""

    def __init__(self, package: str, folder: str, base: type[Any]) -> None:
        self._package = package
        self._base = base
        self._names = _modules_in(folder)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __getitem__(self, name: str) -> type[T]:
        """Imports the file of this name, and returns the one subclass of the base class that it defines."""
        module = import_module(f"{self._package}.{name}")
        own = [item for item in vars(module).values() if isinstance(item, type) and item.__module__ == module.__name__]
        (found,) = (item for item in own if self._base in item.__mro__)
        return found


@frozen
class Topic:
    package: str
    title: str
    noun: str
    """What its problems are called, as in "a search problem"."""
    dialogue: Dialogue | None = None
    keeps_long_fractions: bool = False
    """Whether a fraction is stored whole however long it is. Otherwise a long one is stored as rounded."""

    @property
    def kinds(self) -> Registry[Kind]:
        return Registry(f"{self.package}.kinds", f"{self._folder}/kinds", Kind)

    @property
    def asks(self) -> Registry[Question[Any]]:
        return Registry(f"{self.package}.asks", f"{self._folder}/asks", Question)

    @property
    def _folder(self) -> str:
        return import_module(self.package).__path__[0]
