"""`workings play`"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.exercise.console import Console
from runner.reading.errors import printable
from runner.services import dialogues
from runner.services.saved_games import check_game_file, save_game
from runner.services.solving import loaded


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
    add("--players", type=_players, metavar="A,B", help="human or computer, in playing order (default: human,computer)")
    add("--names", type=_two, metavar="A,B", help="their names, in playing order")
    add("--depth", type=_depth, metavar="N", help="how many moves the computer looks ahead (default: as far as it can)")
    add("--seed", type=int, metavar="N", help="makes chance repeatable")
    add("--save", type=Path, metavar="FILE", help="write the game as a spec with a replay question")
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, variant_flags.one(options), terminal)
    match = dialogues.match(spec, Console(asks=sys.stdin.isatty()))
    if options.save:
        check_game_file(options.save, options.spec)
    try:
        match.play(options.players, options.names, options.depth, options.seed)
    finally:
        if options.save and (match.has_begun() or not options.save.exists()):
            save_game(options.save, dialogues.section_for(spec, "play"), match.record())
            terminal.say(f"wrote {options.save}")
    return 0
