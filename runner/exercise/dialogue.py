"""A topic's dialogue at a terminal, such as playing a game."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from renderers.frozen import frozen
from runner.exercise.console import Console
from runner.exercise.kind import Problem
from runner.reading.errors import Place


@frozen
class Dialogue:
    command: Literal["play", "consult"]
    opener: str
    """The class that runs the dialogue, as `module:Class` within the topic. It is given a `DialogueSetup`."""
    heading: str
    invitation: str
    """What a notebook says above the cell that starts it, in Markdown."""
    suits: Callable[[Any], bool] = lambda problem: True
    """Whether a notebook offers it for a problem."""


@frozen
class DialogueSetup:
    title: str
    problem: Problem
    place: Place
    limit: int
    console: Console


class GameDialogue(Protocol):
    def play(
        self, players: Sequence[str] | None, names: Sequence[str] | None, depth: int | None, seed: int | None
    ) -> None: ...

    def has_begun(self) -> bool: ...

    def record(self) -> dict[str, Any]:
        """The keys of a question that replays the moves made so far."""


class ConsultDialogue(Protocol):
    def hold(self) -> None: ...
