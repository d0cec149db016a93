"""`workings consult`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import copies
from runner.cli.batch import loaded
from runner.services.dialogues import consult


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    copies.arguments(parser)


def main(options: Namespace) -> int:
    consult(loaded(options.spec, copies.one(options)))
    return 0
