"""`workings solve`"""

import sys
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

from renderers.writers.text import results_as_text
from runner.cli.batch import answered, say
from runner.course import stored
from runner.course.solution import write_ups


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    parser.add_argument("--json", action="store_true", help="print the whole solution as JSON")


def main(options: Namespace) -> int:
    _, solution = answered(options.spec)
    if options.json:
        sys.stdout.flush()
        sys.stdout.buffer.write(stored.dump(solution.title, solution.answers))
        return 0
    results = {label: results_as_text(blocks) for label, blocks in write_ups(solution).items()}
    say("\n\n".join([solution.title, *(f"{label}:\n{textwrap.indent(text, '  ')}" for label, text in results.items())]))
    return 0
