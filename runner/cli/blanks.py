"""`workings blanks`"""

import csv
import sys
from argparse import ArgumentParser, Namespace

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.documents.marks_table import no_formula
from runner.services.listings import blank_meanings
from runner.services.solving import loaded


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--explain", action="store_true", help="list the blanks one to a line, with their labels")
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, variant_flags.one(options), terminal)
    blanks = blank_meanings(spec)
    if options.explain:
        width = max(map(len, blanks))
        terminal.say("\n".join(f"{name:<{width}}  {meaning}" for name, meaning in blanks.items()))
    else:
        columns = ["student", *(["variant"] if spec.variant else []), *blanks]
        csv.writer(sys.stdout, lineterminator="\n").writerow(map(no_formula, columns))
    return 0
