"""Worked answers as code.

    solution = runner.solve(runner.load("specs/pacman.yaml"))
    solution.answers["c"]["cost"]

The names in `__all__` are the public interface. Everything else, and the package `renderers`, may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from runner.reading.errors import LimitError, SpecError
    from runner.services.dialogues import consult, play
    from runner.services.display import Solution, solve
    from runner.services.loading import load, loads
    from runner.spec.model import Spec

__all__ = ["LimitError", "Solution", "Spec", "SpecError", "consult", "load", "loads", "play", "solve"]

_HOMES = {
    "services.dialogues": ("consult", "play"),
    "services.loading": ("load", "loads"),
    "spec.model": ("Spec",),
    "services.display": ("Solution", "solve"),
    "reading.errors": ("LimitError", "SpecError"),
}


def __getattr__(name: str) -> object:
    """Imports a name when it is first used, so that `workings --version` need not load pydantic."""
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"runner.{module}"), name)
    raise AttributeError(f"module 'runner' has no attribute {name!r}")
