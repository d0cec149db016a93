"""`workings diff`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from renderers.document import Block, Code, Heading, Table
from renderers.render_context import RenderContext
from renderers.writers.markdown import MarkdownWriter
from runner.cli import variant_flags
from runner.cli.terminal import terminal
from runner.exercise.prose import counted
from runner.services.diffing import Differences, diff


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a spec, a solution file or a folder")
    parser.add_argument("new", type=Path, metavar="NEW", help="likewise")
    parser.add_argument("--markdown", action="store_true", help="write for a pull request comment or a job summary")
    variant_flags.arguments(parser, several=True)


def main(options: Namespace) -> int:
    report, errors = diff(options.old, options.new, options.variant, variant_flags.several(options), terminal)
    terminal.say(_markdown(report) if options.markdown else _lines(report))
    return max([int(bool(report)), *(error.status for error in errors)])


def _lines(report: Differences) -> str:
    lines = [f"{name}{label and f', question {label}'}: {text}" for name in report for label, text in report[name]]
    return "\n".join(lines) or "No answer differs."


def _markdown(report: Differences) -> str:
    """Users' text goes in code spans, where GitHub finds no mention, link or issue number."""
    blocks: list[Block] = [
        Heading(f"Answers differ in {counted(len(report), 'spec')}" if report else "No answer differs", 2)
    ]
    for name, changes in report.items():
        rows = [[Code(label) if label else "all", Code(text)] for label, text in changes]
        blocks += [Heading(Code(name), 3), Table(["Question", "Change"], rows)]
    return "\n\n".join(MarkdownWriter(RenderContext()).blocks(blocks))
