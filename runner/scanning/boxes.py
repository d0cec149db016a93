"""The places on a printed copy that a student may write in. A box holds no key, so a reader cannot be swayed by one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from runner.scanning.marks import Point

Rectangle = tuple[float, float, float, float]
"""Left, top, right and bottom, in points from the top left of the page."""


@dataclass(frozen=True)
class Box:
    blank: str
    """What a response calls it. A room for working has its question's label, and a name line `student.1`."""
    kind: str
    """`line`, `cell`, `node`, `tick`, `lines` (ruled, for an answer), `room` (for working) or `branch` (of a tree)."""
    page: int
    """Within its copy, from 1."""
    box: Rectangle
    marked: bool = False
    """Whether it is a blank that earns marks. A branch is not: the blank that lists the cuts is."""
    type: str = ""
    """The blank's type, such as `number` or `route`. A room for working and a name line have none."""
    names: tuple[str, ...] = ()
    """The names that the blank might hold, as the sheet spells them and as far as they are known without solving."""
    option: str | None = None
    """What a response calls a tick's choice, or the node that a branch leads to."""
    line: tuple[Point, ...] = ()
    """The course of a branch."""

    def as_json(self, pages_before: int = 0) -> dict[str, Any]:
        """As `boxes.json` has it, where `pages_before` is the number of pages before its copy in `sheets.pdf`."""
        always = {"blank": self.blank, "kind": self.kind, "page": self.page + pages_before, "box": list(self.box)}
        given = {"type": self.type, "names": list(self.names), "line": [list(point) for point in self.line]}
        option = {} if self.option is None else {"option": self.option}
        return always | option | {"marked": self.marked} | {name: value for name, value in given.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], pages_before: int = 0) -> "Box":
        left, top, right, bottom = data["box"]
        return cls(
            data["blank"],
            data["kind"],
            data["page"] - pages_before,
            (left, top, right, bottom),
            data["marked"],
            data.get("type", ""),
            tuple(data.get("names", ())),
            data.get("option"),
            tuple((x, y) for x, y in data.get("line", ())),
        )
