"""Saving a game that was played, as a spec with a question that replays it."""

from pathlib import Path
from typing import Any

from runner.services.reporting import UsageError
from runner.services.writing import write_all
from runner.spec.model import Section
from runner.spec.plain_yaml import dumped

_RECORD = b"# A game recorded by workings play.\n"


def check_game_file(target: Path, spec: Path) -> None:
    """Raises `UsageError` if a game could not be saved there. Only an earlier saved game may be replaced."""
    if any(parent.is_file() for parent in target.parents):
        raise UsageError(f"cannot write {target}: part of its path is a file")
    if target.exists() and (
        not target.is_file() or target.samefile(spec) or target.read_bytes()[: len(_RECORD)] not in (_RECORD, b"")
    ):
        raise UsageError(f"--save would overwrite {target}; give another name")


def save_game(target: Path, game: Section, question: dict[str, Any]) -> None:
    kept = {key: value for key, value in game.keys.typed().items() if key in ("problem", "limits")}
    record = {"title": f"{game.keys.title}: a game", **kept, "questions": {"The game": question}}
    write_all({target: _RECORD + dumped(record).encode()})
