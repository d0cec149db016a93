"""`workings consult`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.course.dialogues import consult
from runner.course.loading import load


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")


def main(options: Namespace) -> int:
    consult(load(options.spec))
    return 0
