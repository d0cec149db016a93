"""Lists of what a spec's documents hold: their blanks, and their fixed phrases."""

from collections.abc import Sequence

from renderers.document import plain
from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.exercise.form import Cell
from runner.marking.cell_types import type_of
from runner.services.publishing import Edition, publish
from runner.solutions.solution import SolvedSpec
from runner.spec.model import Part, Spec


def phrases_used(spec: Spec, solution: SolvedSpec | None, formats: Sequence[str]) -> list[str]:
    """The English phrases that these formats print. With no solution, they are those of the question sheet."""
    with using_phrases({}) as used:
        publish(spec, solution, Edition(formats, questions_only=solution is None), RenderContext())
        if solution and any(part.choice for part in spec.parts):
            from runner.marking.options import with_options

            with_options(spec)  # which words the mistakes behind the options
    return list(used)


def blank_meanings(spec: Spec) -> dict[str, str]:
    """What goes in each marked blank, by its name in a response."""
    return dict(_blank(part, cell) for part in spec.parts for cell in _in_order(part.form.marked()))


def _in_order(cells: list[Cell]) -> list[Cell]:
    """The cells in order of their steps, even where a long table is printed in columns side by side."""
    keys = list(dict.fromkeys(cell.key for cell in cells))
    return sorted(cells, key=lambda cell: (keys.index(cell.key), [step for step in cell.path if type(step) is int]))


def _blank(part: Part, cell: Cell) -> tuple[str, str]:
    """Its name in a response, and what goes in it."""
    if type_of(cell).is_prose:
        graded = part.label if len(part.form.marked()) == 1 else f"{part.label}.{cell.key}"
        return f"{graded}.points", f"{plain(cell.label)}: the points that a grader gives"
    options = [
        min(name, plain(text), key=len) if name.isalpha() else plain(text)
        for name, text in type_of(cell).options().items()
    ]
    offered = f" ({', '.join(options)})" if options else ""
    return f"{part.label}.{cell.name}", f"{plain(cell.label)}{offered}"
