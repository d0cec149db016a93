"""`workings consult`"""

from argparse import ArgumentParser, Namespace

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.dialogues import consult
from runner.services.solving import loaded


def arguments(parser: ArgumentParser) -> None:
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    consult(loaded(options.spec, variant_flags.one(options), terminal))
    return 0
