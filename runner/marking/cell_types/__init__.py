"""One module for each `CellType`, named after it: `set.py` has `SetType`, a subclass of `BaseType`.

The practice page has a twin of each in `renderers/templates/screens/marking/cell_types`.
"""

from functools import cache
from importlib import import_module

from runner.exercise.form import Cell
from runner.marking.cell_types._base import DASH, BaseType, Unmarkable, dash_hint

__all__ = ["DASH", "BaseType", "Unmarkable", "dash_hint", "type_of"]


def type_of(cell: Cell) -> BaseType:
    """What prints, reads, compares and exports the cell."""
    return _class_of(cell.type)(cell)


@cache
def _class_of(name: str) -> type[BaseType]:
    found: type[BaseType] = getattr(import_module(f"{__name__}.{name}"), f"{name.title().replace('_', '')}Type")
    return found
