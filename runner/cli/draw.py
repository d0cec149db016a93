"""`workings draw`"""

import sys
from argparse import ArgumentParser, Namespace

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.loading import load
from runner.spec.plain_yaml import spec_text


def arguments(parser: ArgumentParser) -> None:
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    with terminal.passing_on_warnings():
        text = spec_text(load(options.spec, variant=variant_flags.one(options)))
    sys.stdout.write(text)
    return 0
