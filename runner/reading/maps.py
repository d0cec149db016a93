"""A rectangle of cells, typed as rows of text."""

import re
import unicodedata

from renderers.frozen import frozen
from runner.reading.errors import Faults, Place, SpecError
from runner.reading.nodes import Scalar

MAX_CELLS = 1_000_000


@frozen
class TextMap:
    source: Scalar
    rows: list[str]

    def place(self, cell: int) -> Place:
        """Where a cell stands in the file, counting cells in reading order from 0."""
        marks = (i for i, c in enumerate(self.source) if not c.isspace() and not unicodedata.combining(c))
        return self.source.inside(next((offset for n, offset in enumerate(marks) if n == cell), 0))


def refuse_mangled(source: Scalar, key: str, cell: str) -> None:
    """Rows that YAML has joined, or cut short at a wall. `cell` is a pattern for one of the map's cells."""
    advice = f"write '{key}: |' and put the rows on the lines below it"
    if "\n" not in source.strip() and source.style != "|" and source.rows > (2 if source.style == ">" else 0):
        raise SpecError(source.place, f"YAML joins these rows into one; {advice}")
    if not source.style:
        place = source.place
        rest = place.text.split("\n")[place.line - 1][place.column - 1 + len(source) :]
        if re.fullmatch(rf"\s+#(?:{cell})*\s*", rest):
            raise SpecError(place, f"YAML reads this row's # as the start of a comment; {advice}")


def read_map(source: Scalar, key: str) -> TextMap:
    refuse_mangled(source, key, r"\s+\S|[#.PE]")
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
