"""A table's columns as they were typed, before they are read as numbers or categories."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Place
from runner.topics.learning.problem.attributes import GAPS, GAPS_AMONG_NUMBERS, as_number

SKIP_ROWS = "leave such rows out with 'skip_incomplete: true'"


@frozen
class Cells:
    """One column as it was typed."""

    name: str
    place: Place
    texts: Sequence[str]
    about: Callable[[int, str], tuple[Place, str]]
    """A message about the cell of a row, with its place."""
    with_point: Callable[[int], str] | None = None
    """The number in a row, where it may have a decimal comma."""

    def first_rows(self) -> dict[str, int]:
        """Each different text, in order, with the first row that has it."""
        rows: dict[str, int] = {}
        for row, text in enumerate(self.texts):
            rows.setdefault(text, row)
        return rows

    def number(self, text: str) -> Number | None:
        return as_number(text.replace(",", ".") if self.with_point else text)

    def report(self, text: str, message: str) -> None:
        """Reports a text that may be a slip, at the first cell that has it."""
        place, located = self.about(self.texts.index(text), message)
        ambiguous(place, text, located)

    def only(self, rows: Sequence[int]) -> "Cells":
        """These rows, numbered anew. A message still names the row as it was typed."""
        with_point = self.with_point
        return replace(
            self,
            texts=[self.texts[row] for row in rows],
            about=lambda row, message: self.about(rows[row], message),
            with_point=(lambda row: with_point(rows[row])) if with_point else None,
        )


def complete_rows(columns: Sequence[Cells], categories: Collection[str]) -> list[int]:
    """The rows that have a value in each of the columns."""
    incomplete: set[int] = set()
    for cells in columns:
        gaps = _gaps(cells, cells.name in categories)
        incomplete.update(row for row, text in enumerate(cells.texts) if text in gaps)
    return [row for row in range(len(columns[0].texts)) if row not in incomplete]


def _gaps(cells: Cells, spellings_are_meant: bool) -> set[str]:
    """The texts that stand for a missing value. Among words, `NA` may be North America, and `-` or `none` a class."""
    texts = set(cells.texts)
    possible = {text for text in texts if text.lower() in GAPS_AMONG_NUMBERS}
    if possible and possible != texts and all(cells.number(text) is not None for text in texts - possible):
        return possible
    return {""} if spellings_are_meant else {text for text in possible if text.lower() in GAPS}
