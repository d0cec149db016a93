"""A rectangle of cells, typed as rows of text."""

import re
import unicodedata

from renderers.frozen import frozen
from runner.reading.errors import Faults, Place, SpecError
from runner.reading.nodes import Scalar

MAX_CELLS = 1_000_000
_CELL = r"\s+\S|[#.PE]"


@frozen
class TextMap:
    source: Scalar
    rows: list[str]

    def place(self, cell: int) -> Place:
        """Where a cell stands in the file, counting cells in reading order from 0."""
        marks = (i for i, c in enumerate(self.source) if not c.isspace() and not unicodedata.combining(c))
        return self.source.inside(next((offset for n, offset in enumerate(marks) if n == cell), 0))


def is_joined(source: Scalar) -> bool:
    """Whether YAML has made one line of several rows."""
    return "\n" not in source.strip() and source.style != "|" and source.rows > (2 if source.style == ">" else 0)


def is_cut_short(source: Scalar, cell: str = _CELL) -> bool:
    """Whether YAML has taken a wall for the start of a comment. `cell` is a pattern for one of the map's cells."""
    if source.style:
        return False
    place = source.place
    rest = place.text.split("\n", place.line)[place.line - 1][place.column - 1 + len(source) :]
    return re.fullmatch(rf"\s+#(?:{cell})*\s*", rest) is not None


def refuse_mangled(source: Scalar, key: str, cell: str = _CELL) -> None:
    advice = f"write '{key}: |' and put the rows on the lines below it"
    if is_joined(source):
        raise SpecError(source.place, f"YAML joins these rows into one; {advice}")
    if is_cut_short(source, cell):
        raise SpecError(source.place, f"YAML reads this row's # as the start of a comment; {advice}")


def read_map(source: Scalar, key: str) -> TextMap:
    refuse_mangled(source, key)
    text = unicodedata.normalize("NFC", source)
    rows = ["".join(line.split()) for line in text.split("\n") if line.strip()]
    result = TextMap(source, rows)
    if sum(map(len, rows)) > MAX_CELLS:
        raise SpecError(source.place, f"the {key} is past the limit of {MAX_CELLS:,} cells")
    with Faults() as faults:
        for i in [i for i, row in enumerate(rows) if len(row) != len(rows[0])][:3]:
            message = f"row {i + 1} has {len(rows[i])} cells, but row 1 has {len(rows[0])}; make the rows equally long"
            faults.add(result.place(sum(map(len, rows[:i]))), message)
    return result
