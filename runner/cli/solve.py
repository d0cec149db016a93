"""`workings solve`"""

import sys
import textwrap
from argparse import ArgumentParser, Namespace

from renderers.writers.text import results_as_text
from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.solving import solved, warn_of_contradictions
from runner.solutions import stored
from runner.solutions.solution import record, write_ups


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the whole solution as JSON")
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    spec, solution = solved(options.spec, variant_flags.one(options), terminal)
    with terminal.passing_on_warnings():
        warn_of_contradictions(spec, solution)
    if options.json:
        sys.stdout.flush()
        sys.stdout.buffer.write(stored.dump(solution.title, record(solution)))
        return 0
    title = spec.title if spec.variant is None else f"{spec.title} (variant {spec.variant})"
    results = {label: results_as_text(blocks) for label, blocks in write_ups(solution).items()}
    terminal.say("\n\n".join([title, *(f"{label}:\n{textwrap.indent(text, '  ')}" for label, text in results.items())]))
    return 0
