"""`workings play`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from runner.cli import UsageError, copies, files
from runner.cli.batch import loaded, say
from runner.exercise.console import Console
from runner.reading.errors import printable
from runner.services import dialogues
from runner.spec.model import Section
from runner.spec.plain_yaml import dumped

_RECORD = b"# A game recorded by workings play.\n"


def _two(text: str) -> list[str]:
    parts = [printable(part.strip()) for part in text.split(",")]
    if len(parts) != 2 or not all(parts):
        raise ArgumentTypeError("give two, with a comma between them")
    return parts


def _players(text: str) -> list[str]:
    if not set(players := _two(text.lower())) <= {"human", "computer"}:
        raise ArgumentTypeError("each player is human or computer")
    return players


def _depth(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC")
    add("--players", type=_players, metavar="A,B", help="human or computer, in playing order (default: human,computer)")
    add("--names", type=_two, metavar="A,B", help="their names, in playing order")
    add("--depth", type=_depth, metavar="N", help="how many moves the computer looks ahead (default: as far as it can)")
    add("--seed", type=int, metavar="N", help="makes chance repeatable")
    add("--save", type=Path, metavar="FILE", help="write the game as a spec with a replay question")
    copies.arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, copies.one(options))
    match = dialogues.match(spec, Console(asks=sys.stdin.isatty()))
    if options.save:
        _check_target(options.save, options.spec)
    try:
        match.play(options.players, options.names, options.depth, options.seed)
    finally:
        if options.save and (match.has_begun() or not options.save.exists()):
            files.write_all({options.save: _record(dialogues.section_for(spec, "play"), match.record())})
            say(f"wrote {options.save}")
    return 0


def _check_target(target: Path, spec: Path) -> None:
    """Before the game, so that it is not played in vain. Only an earlier record may be replaced."""
    if any(parent.is_file() for parent in target.parents):
        raise UsageError(f"cannot write {target}: part of its path is a file")
    if target.exists() and (
        not target.is_file() or target.samefile(spec) or target.read_bytes()[: len(_RECORD)] not in (_RECORD, b"")
    ):
        raise UsageError(f"--save would overwrite {target}; give another name")


def _record(game: Section, question: dict[str, Any]) -> bytes:
    kept = {key: value for key, value in game.keys.typed().items() if key in ("problem", "limits")}
    record = {"title": f"{game.keys.title}: a game", **kept, "questions": {"The game": question}}
    return _RECORD + dumped(record).encode()
