"""Playing a game and consulting a decision tree, through `input()` and `print()`."""

from importlib import import_module
from typing import Any

from runner.course.loading import Spec
from runner.exercise.console import Console
from runner.exercise.dialogue import Consulted, Played, Sitting
from runner.reading.errors import SpecError


def play(spec: Spec, *, depth: int | None = None, seed: int | None = None) -> None:
    """Plays a spec's game, asking who plays. It returns at once where there is no input to be had."""
    match(spec, Console(asks=True)).play(None, None, depth, seed)


def consult(spec: Spec) -> None:
    """Asks for attribute values and names the class. It returns at once where there is no input to be had."""
    consultation: Consulted = _opened(spec, "consult", "only a decision tree can be consulted", Console(asks=True))
    consultation.hold()


def match(spec: Spec, console: Console) -> Played:
    opened: Played = _opened(spec, "play", "only a game can be played", console)
    return opened


def _opened(spec: Spec, command: str, refusal: str, console: Console) -> Any:
    dialogue = spec.topic.dialogue
    if not dialogue or dialogue.command != command:
        raise SpecError(spec.keys.place("problem", "kind"), f"{refusal}, and this is a {spec.topic.noun}")
    module, name = dialogue.opener.split(":")
    opener = getattr(import_module(f"{spec.topic.package}.{module}"), name)
    return opener(Sitting(spec.title, spec.problem, spec.keys.key_place("problem"), spec.limit, console))
