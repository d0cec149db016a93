"""`workings draw`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import copies
from runner.cli.batch import telling_warnings
from runner.services.loading import load
from runner.spec.plain_yaml import spec_text


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    copies.arguments(parser)


def main(options: Namespace) -> int:
    with telling_warnings():
        text = spec_text(load(options.spec, variant=copies.one(options)))
    sys.stdout.write(text)
    return 0
