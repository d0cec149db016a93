"""`workings blanks`"""

import csv
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from renderers.document import plain
from runner.cli import copies
from runner.cli.batch import loaded, say
from runner.documents.class_report import no_formula
from runner.documents.forms import options_of
from runner.exercise.form import Cell, CellType
from runner.spec.model import Part


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("spec", type=Path, metavar="SPEC")
    parser.add_argument("--explain", action="store_true", help="list the blanks one to a line, with their labels")
    copies.arguments(parser)


def main(options: Namespace) -> int:
    spec = loaded(options.spec, copies.one(options))
    blanks = dict(_blank(part, cell) for part in spec.parts for cell in _in_order(part.form.marked()))
    if options.explain:
        width = max(map(len, blanks))
        say("\n".join(f"{name:<{width}}  {meaning}" for name, meaning in blanks.items()))
    else:
        columns = ["student", *(["variant"] if spec.variant else []), *blanks]
        csv.writer(sys.stdout, lineterminator="\n").writerow(map(no_formula, columns))
    return 0


def _in_order(cells: list[Cell]) -> list[Cell]:
    """Step by step, where a table that is folded into columns has them otherwise."""
    keys = list(dict.fromkeys(cell.key for cell in cells))
    return sorted(cells, key=lambda cell: (keys.index(cell.key), [step for step in cell.path if type(step) is int]))


def _blank(part: Part, cell: Cell) -> tuple[str, str]:
    """Its name in a response, and what goes in it."""
    if cell.type is CellType.TEXT:
        graded = part.label if len(part.form.marked()) == 1 else f"{part.label}.{cell.key}"
        return f"{graded}.points", f"{plain(cell.label)}: the points that a grader gives"
    options = [
        min(name, plain(text), key=len) if name.isalpha() else plain(text) for name, text in options_of(cell).items()
    ]
    offered = f" ({', '.join(options)})" if options else ""
    return f"{part.label}.{cell.name}", f"{plain(cell.label)}{offered}"
