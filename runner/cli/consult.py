"""`workings consult`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.dialogues import consult
from runner.services.solving import loaded


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    variant_flags.arguments(parser)


def main(options: Namespace) -> int:
    consult(loaded(options.spec, variant_flags.one(options), terminal))
    return 0
