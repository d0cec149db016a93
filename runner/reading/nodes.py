"""YAML as text, lists and mappings that remember where they stand."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Self, TypeVar

from runner.reading.errors import Place, SpecError

T = TypeVar("T")


class Located:
    """Part of a YAML file."""

    __slots__ = ()
    origin: Place
    mark: Any

    @property
    def place(self) -> Place:
        return replace(self.origin, line=self.mark.line + 1, column=self.mark.column + 1)


class Scalar(str, Located):
    """A single YAML value, always kept as the text that was typed."""

    __slots__ = ("mark", "origin", "rows", "style")
    style: str
    """Empty if plain; otherwise the quote or block indicator."""
    rows: int
    """How many line ends it spans in the file."""

    @classmethod
    def at(cls, text: str, origin: Place, mark: Any, style: str = "", rows: int = 0) -> Self:
        """`mark` has the `line` and `column` in the file that `origin` names, counted from 0."""
        scalar = cls(text)
        scalar.origin, scalar.mark, scalar.style, scalar.rows = origin, mark, style, rows
        return scalar

    @classmethod
    def unplaced(cls, text: str) -> "Scalar":
        """Wraps text that comes from no file, to pass it to code that expects a spec's value."""
        return cls.at(text, Place("<text>", text=text), SimpleNamespace(line=0, column=0), rows=text.count("\n"))

    @property
    def null(self) -> bool:
        return not self.style and self in ("", "~", "null", "Null", "NULL")

    def read(self, convert: Callable[["Scalar"], T], prefix: str = "") -> T:
        """`text.read(number)` is `number(text)`, but a ValueError becomes an error at this text's place."""
        try:
            return convert(self)
        except ValueError as error:
            raise SpecError(self.place, f"{prefix}{error}") from None

    def touches(self, following: "Node") -> bool:
        """Whether this and the following item are unquoted and parted by a comma alone, as in `[1,000]`."""
        if self.style or not isinstance(following, Scalar) or following.style:
            return False
        return bool((following.mark.line, following.mark.column) == (self.mark.line, self.mark.column + len(self) + 1))

    def inside(self, offset: int) -> Place:
        """Where a character of the value stands in the file, whatever the quoting, indentation and folding."""
        start = self.place
        block = self.style in ("|", ">")
        lines = start.text.split("\n")[: start.line + self.rows]
        row, column = (start.line, 0) if block else (start.line - 1, start.column - 1 + len(self.style))
        for character in "".join(self[: offset + 1].split()):
            while row < len(lines) and lines[row].find(character, column) < 0:
                row, column = row + 1, 0
            if row >= len(lines):
                return start  # the character was written as an escape
            column = lines[row].find(character, column) + 1
        return replace(start, line=row + 1, column=max(column, 1))

    def part(self, start: int, end: int) -> "Scalar":
        """A piece of the value, standing where it does in the file."""
        place = self.inside(end - len(self[start:end].lstrip()))
        mark = SimpleNamespace(line=place.line - 1, column=place.column - 1)
        return Scalar.at(self[start:end], self.origin, mark, rows=self.rows)


class Items(list["Node"], Located):
    flow = False
    """Whether it is written in brackets, with commas."""


class Pairs(dict[Scalar, "Node"], Located):
    model: Any = None
    """The model that last read this mapping, for errors to name its keys."""

    def key(self, name: str) -> Scalar:
        return next(key for key in self if key == name)

    def like(self, pairs: dict[Scalar, "Node"]) -> "Pairs":
        """A new mapping of these pairs, with this one's place in the file."""
        return placed(Pairs(pairs), self)


Node = Scalar | Items | Pairs
L = TypeVar("L", bound=Located)


def placed(node: L, at: Located) -> L:
    """The new node, given the place in the file of an existing one."""
    node.origin, node.mark = at.origin, at.mark
    return node


def is_null(node: object) -> bool:
    return isinstance(node, Scalar) and node.null


def scalars(node: Node) -> Iterator[Scalar]:
    """Every value at any depth, in the order written. The keys of mappings are not among them."""
    if isinstance(node, Scalar):
        yield node
    else:
        for child in node.values() if isinstance(node, Pairs) else node:
            yield from scalars(child)


def descend(node: Node, *path: str | int) -> Node:
    """The node at a path. A step that leads nowhere is passed over, so that an error always has a place."""
    for step in path:
        if isinstance(node, Pairs) and step in node:
            node = node[Scalar(step)]
        elif isinstance(node, Items) and isinstance(step, int) and step < len(node):
            node = node[step]
    return node
