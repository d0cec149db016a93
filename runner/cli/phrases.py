"""`workings phrases`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import yaml

from renderers.document.phrases import speaking
from renderers.render_context import RenderContext
from runner.cli import copies
from runner.cli.batch import loaded, say, solution_of
from runner.services.publishing import Edition, publish


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    parser.add_argument("--missing", action="store_true", help="list only those that the spec does not replace")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--practice", action="store_true", help="list those of the practice page")
    instead("--quiz", action="store_true", help="list those of the quizzes for Moodle and Canvas")
    copies.arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, copies.one(options))
    with speaking({}) as used:
        if options.practice:
            publish(spec, solution_of(spec, options.spec), Edition(["practice"]), RenderContext())
        elif options.quiz:
            publish(spec, solution_of(spec, options.spec), Edition(["moodle", "qti"]), RenderContext())
        else:
            publish(spec, None, Edition(["md", "html", "pdf"], questions_only=True), RenderContext())
    given = spec.phrases()
    listed = {english: given.get(english, english) for english in used if not (options.missing and english in given)}
    say(yaml.safe_dump({"phrases": listed}, allow_unicode=True, sort_keys=False, width=10_000).rstrip())
    return 0
