"""`workings mark`"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.services.class_marking import mark_class


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC")
    add("responses", nargs="+", type=Path, metavar="RESPONSES", help="YAML, JSON or tables, or folders of them")
    add("-o", "--output", type=Path, default=Path("out"), metavar="DIR", help="where to write (default: out)")
    add("--variants", type=variant_flags.names, metavar="N", help="the variants that were set: 1 to N, or as in A,B,C")
    add("--roster", type=Path, metavar="FILE", help="the class list; without --variants, each id names a variant")
    add("--grades", type=Path, action="append", metavar="FILE", help="a table of graders' points; may be repeated")
    add("--despite-edits", action="store_true", help="mark even where a question has changed since it was set")
    add("--json", action="store_true", help="print every verdict as JSON, and write nothing")


def main(options: Namespace) -> int:
    marks = mark_class(
        options.spec,
        options.responses,
        options.output,
        terminal,
        write=not options.json,
        variants=options.variants or (),
        roster=options.roster,
        grades=options.grades or (),
        despite_edits=options.despite_edits,
    )
    if options.json:
        absent = {"absent": marks.absentees} if marks.absentees else {}
        terminal.say(json.dumps({"students": marks.verdicts, **absent}, indent=2, ensure_ascii=False))
    return max((error.status for error in marks.errors), default=0)
