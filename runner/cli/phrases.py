"""`workings phrases`"""

from argparse import ArgumentParser, Namespace

import yaml

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.listings import phrases_used
from runner.services.solving import loaded, solution_of


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--missing", action="store_true", help="list only those that the spec does not replace")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--practice", action="store_true", help="list those of the practice page")
    instead("--quiz", action="store_true", help="list those of the quizzes for Moodle and Canvas")
    variant_flags.spec_arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, variant_flags.one(options), terminal)
    formats = ["practice"] if options.practice else ["moodle", "qti"] if options.quiz else ["md", "html", "pdf"]
    with terminal.passing_on_warnings():
        solution = solution_of(spec, options.spec, terminal) if options.practice or options.quiz else None
        used = phrases_used(spec, solution, formats)
    given = spec.phrases()
    listed = {english: given.get(english, english) for english in used if not (options.missing and english in given)}
    terminal.say(yaml.safe_dump({"phrases": listed}, allow_unicode=True, sort_keys=False, width=10_000).rstrip())
    return 0
