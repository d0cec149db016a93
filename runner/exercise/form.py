"""A form: the labelled blanks of a question. It is made without solving, so its size gives nothing away.

The sheet is the form left blank, the brief key is the form filled, and marking compares a response with it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal

from renderers.document import Span, Text
from renderers.frozen import frozen
from renderers.pictures import Tree
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule


class CellType(StrEnum):
    """What is written in a cell. Each is defined by the module of its name in `runner/marking/cell_types`."""

    NUMBER = "number"
    NUMBERS = "numbers"
    TRUTH = "truth"
    NAME = "name"
    ROUTE = "route"
    STEPS = "steps"
    SET = "set"
    GROUPS = "groups"
    TEXT = "text"
    ARITHMETIC = "arithmetic"
    FORMULA = "formula"
    MODEL = "model"
    SENTENCE = "sentence"


class ValuedNames(list[str]):
    """Names in order, each with a number or None, as in `A (7), B`. It equals the plain list of its names."""

    def __init__(self, names: Iterable[str], numbers: Iterable[Any]) -> None:
        super().__init__(names)
        self.numbers = list(numbers)


@dataclass(frozen=True, eq=False)
class Cell:
    """One blank of a form. Its `path` says where the answer has its value, as in `("trace", 2, "open")`."""

    path: Path
    type: CellType
    label: Text
    """Printed before the blank where it stands alone. In a grid or a tree it names the blank in feedback."""
    names: Mapping[str, Text] = field(default_factory=dict)
    """The names that it might hold, as far as they are known without solving, each with what a sheet calls it."""
    offered: bool = False
    """Whether the names are printed to be ticked."""
    rule: Rule | None = None
    size: Literal["short", "medium", "long"] | None = None
    """The room to write in, if not the usual for its type. A truth that has a size is written, not ticked."""
    lines: int = 0
    """Where one line is too little, how many ruled lines it gets. A cell in a grid or a tree has none."""
    may_be_none: bool = False
    """Whether the answer may be none of the names offered, so that this needs a tick too."""
    called: str = ""
    """What the sheet calls the last step of the path, if that differs. A response may use either name."""
    within: str = ""
    """The key to look under if the answer has mappings: with "state", `[{state: A, f: 7}]` counts as `[A]`."""
    measure: str = ""
    """The letter of the number that may stand beside each name. It is marked if the key is `ValuedNames`."""
    root: str = ""
    """For a set of a tree's nodes that may be written as branches, such as `C-L6`, what the sheet calls the root."""
    points: Sequence[Mapping[str, Number]] = ()
    """For a formula, the values of its symbols at which it is compared with the key."""
    vocabulary: Sequence[tuple[str, str, int]] = ()
    """For a sentence of logic, the names that it may use, as in `("predicate", "Likes", 2)`."""
    updates: Operand | None = None
    """For a number such as a new weight, its value before. The tolerance then reaches at most half way back to that."""
    most: Number | None = None
    """For a number, the largest that any problem of this size could give. No wrong option lies above it."""

    @property
    def key(self) -> str:
        return str(self.path[0])

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))


@frozen
class Grid:
    """A table with cells among its entries."""

    head: Sequence[Text | Span]
    rows: Sequence[Sequence[Text | Span | Cell]]
    caption: Text = ""
    working: bool = False
    """Whether it is printed, as room for working, even when none of its cells earns marks.

    If it has no cells at all, each entry after the first column is a place to write in, which is never read.
    """
    abreast: bool = False
    """Whether it stands beside its neighbours that say so too, as far as there is room."""

    def cells(self) -> list[Cell]:
        return [entry for row in self.rows for entry in row if isinstance(entry, Cell)]


@frozen
class Diagram:
    """A tree with blanks in its nodes."""

    tree: Tree
    blanks: Mapping[str, Cell]
    """By the `key` of the node that each stands in."""
    caption: Text
    alt: str
    crossed: Path = ()
    """A cell that holds keys of nodes, which the filled form crosses out."""
    working: bool = False
    restates: bool = False
    """Whether it shows all that the problem's own figure does, so that a sheet need not print both."""

    def cells(self) -> list[Cell]:
        return list(self.blanks.values())


Piece = Cell | Grid | Diagram


@frozen
class Form:
    pieces: Sequence[Piece]
    """Everything that could be asked for, in the order printed."""
    marks: Mapping[str, Number]
    """The answer keys that are asked for, with their weights."""
    lines: int = 0
    """Writing space, which comes before the last run of cells that stand alone."""

    def cells(self) -> Iterator[Cell]:
        for piece in self.pieces:
            yield from cells_of(piece)

    def marked(self) -> list[Cell]:
        return [cell for cell in self.cells() if cell.key in self.marks]

    def earning(self) -> list[Cell]:
        """The marked cells whose weight is not 0."""
        return [cell for cell in self.marked() if self.marks[cell.key]]

    def shares(self) -> dict[Cell, Fraction]:
        """The part of the question that each marked cell is worth. The cells under a key share its weight."""
        cells = self.marked()
        counts = Counter(cell.key for cell in cells)
        whole = sum(self.marks[key] for key in counts)
        return {cell: Fraction(self.marks[cell.key], whole * counts[cell.key]) for cell in cells}

    def keys_offered(self) -> list[str]:
        return list(dict.fromkeys(cell.key for cell in self.cells()))

    def narrowed(self, marks: Mapping[str, Number] | None, fill_in: bool, lines: int | None) -> "Form":
        """The form as one question sets it. Without `fill_in`, only keys that `marks` names get a table or a tree."""
        if marks is None:
            alone = {piece.key for piece in self.pieces if isinstance(piece, Cell)}
            plain = {key: weight for key, weight in self.marks.items() if key in alone}
            marks = self.marks if fill_in or not plain else plain
        pieces = [
            piece
            for piece in self.pieces
            if any(cell.key in marks for cell in cells_of(piece))
            or (fill_in and not isinstance(piece, Cell) and piece.working)
        ]
        return replace(self, pieces=pieces, marks=marks, lines=self.lines if lines is None else lines)

    def in_round_points(self, points: Number) -> "Form":
        """With the lighter keys rounded down to half points, or else to quarters. The heaviest takes what is left."""
        weights = {cell.key: self.marks[cell.key] for cell in self.marked() if self.marks[cell.key]}
        if not weights:
            return self
        heaviest = max(weights, key=weights.__getitem__)
        worth = {key: Fraction(points * weight, sum(weights.values())) for key, weight in weights.items()}
        for unit in (Fraction(1, 2), Fraction(1, 4)):
            lighter = {key: amount // unit * unit for key, amount in worth.items() if key != heaviest}
            if all(lighter.values()):
                return replace(self, marks={**self.marks, **lighter, heaviest: points - sum(lighter.values())})
        return self


def named(names: Iterable[object]) -> dict[str, Text]:
    """A cell's `names`, where the sheet calls each by itself."""
    return {str(name): str(name) for name in names}


def cells_of(piece: Piece) -> list[Cell]:
    return [piece] if isinstance(piece, Cell) else piece.cells()
