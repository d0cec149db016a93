"""`--variant`, `--variants` and `--roster`"""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from runner.cli.terminal import terminal
from runner.reading.errors import has_control
from runner.services.copies import Copy, named_copies, roster_copies
from runner.spec.keys import FIRST_VARIANT

MOST_VARIANTS = 10_000


def _name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip())
    if not name or has_control(name) or "\n" in name:
        raise ArgumentTypeError("a variant's name is some text on one line")
    return name


class Numbered(list[str]):
    """The names 1 to N, where only N was given."""


def names(text: str) -> list[str]:
    if not re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        return [_name(name) for name in text.strip().removesuffix(",").split(",")]
    if len(text) > 20 or not 1 <= int(text) <= MOST_VARIANTS:
        raise ArgumentTypeError(f"give a number from 1 to {MOST_VARIANTS:,}, or names with commas, such as {text},")
    return Numbered(str(number) for number in range(1, int(text) + 1))


def arguments(parser: ArgumentParser, several: bool = False) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--variant", type=_name, metavar="NAME", help=f"which variant, if the spec has them (default: {FIRST_VARIANT})")
    if several:
        add("--variants", type=names, metavar="N", help="the variants 1 to N, or those named, such as A,B,C")
        add("--roster", type=Path, metavar="FILE", help="a variant for each student in a class list")


def spec_arguments(parser: ArgumentParser) -> None:
    """For a command that takes one variant of one spec."""
    parser.add_argument("spec", type=Path, metavar="SPEC")
    arguments(parser)


def one(options: Namespace) -> str:
    return str(options.variant or FIRST_VARIANT)


def several(options: Namespace) -> list[Copy]:
    """Empty unless `--variants` or `--roster` is given."""
    return roster_copies(options.roster, terminal) if options.roster else named_copies(options.variants or ())
