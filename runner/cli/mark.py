"""`workings mark`"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli.terminal import terminal
from runner.services.class_marking import mark_class


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC")
    add("responses", nargs="+", type=Path, metavar="RESPONSES", help="YAML, JSON or tables, or folders of them")
    add("-o", "--output", type=Path, default=Path("out"), metavar="DIR", help="where to write (default: out)")
    add("--json", action="store_true", help="print every verdict as JSON, and write nothing")


def main(options: Namespace) -> int:
    marks = mark_class(options.spec, options.responses, options.output, terminal, write=not options.json)
    if options.json:
        terminal.say(json.dumps({"students": marks.verdicts}, indent=2, ensure_ascii=False))
    return max((error.status for error in marks.errors), default=0)
