"""Playing a game and consulting a decision tree, through `input()` and `print()`."""

from importlib import import_module
from typing import Any

from runner.exercise.console import Console
from runner.exercise.dialogue import ConsultDialogue, DialogueSetup, GameDialogue
from runner.reading.errors import SpecError
from runner.spec.model import Section, Spec

_REFUSALS = {"play": "only a game can be played", "consult": "only a decision tree can be consulted"}


def play(spec: Spec, *, depth: int | None = None, seed: int | None = None) -> None:
    """Plays a spec's game, asking who plays. It returns at once where there is no input to be had."""
    match(spec, Console(asks=True)).play(None, None, depth, seed)


def consult(spec: Spec) -> None:
    """Asks for attribute values and names the class. It returns at once where there is no input to be had."""
    consultation: ConsultDialogue = _opened(section_for(spec, "consult"), Console(asks=True))
    consultation.hold()


def match(spec: Spec, console: Console) -> GameDialogue:
    opened: GameDialogue = _opened(section_for(spec, "play"), console)
    return opened


def section_for(spec: Spec, command: str) -> Section:
    """Of a paper, the first problem that suits the command."""
    for section in spec.sections:
        if section.topic.dialogue and section.topic.dialogue.command == command:
            return section
    if spec.is_paper:
        raise SpecError(spec.keys.key_place("problems"), f"{_REFUSALS[command]}, and this paper has none")
    message = f"{_REFUSALS[command]}, and this is a {spec.sections[0].topic.noun}"
    raise SpecError(spec.keys.place("problem", "kind"), message)


def _opened(section: Section, console: Console) -> Any:
    assert section.topic.dialogue
    module, name = section.topic.dialogue.opener.split(":")
    opener = getattr(import_module(f"{section.topic.package}.{module}"), name)
    keys = section.keys
    return opener(DialogueSetup(keys.title, section.problem, keys.key_place("problem"), keys.node_limit, console))
