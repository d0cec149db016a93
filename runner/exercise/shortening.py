"""How a write-up cuts what is too long to read: a table, a list in a sentence, or the terms of a formula.

A topic has a limit of its own only where the width of its page needs one, or where a form or a stored answer does,
since these may not change.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from renderers.document import Text
from renderers.maths import Math, Term, chain, maths
from runner.exercise.prose import joined, line

T = TypeVar("T")

MOST_ROWS = 40
"""Of a table of working, which then fills about a page."""
MOST_NEEDED = 200
"""Of rows or items that a reader needs all of, because they state the problem or prove the answer."""
MOST_ITEMS = 40
"""Of a list that is given for the record, such as a frontier."""
MOST_TERMS = 12
"""Of a product, a vector or a list in a table's cell, which then fills about a line."""
MOST_EXAMPLES = 8
"""Of things that are each explained, or named in a brief key, where the first few stand for the rest."""
MOST_TREE_NODES = 200
"""Of a tree in a figure."""


def rows_for(items: Sequence[T], write: Callable[[T], Sequence[Text]], most: int = MOST_ROWS) -> list[Sequence[Text]]:
    """A table's row for each item. Past `most`, a row such as `… 12 rows left out` stands for all the middle ones."""
    if len(items) <= most:
        return [*map(write, items)]
    first, last = [*map(write, items[: most - 6])], [*map(write, items[-5:])]
    gap = ["…", line("{count} rows left out", count=f"{len(items) - most + 1:,}"), *[""] * len(last[0])]
    return [*first, gap[: len(last[0])], *last]


def shortened(rows: Sequence[Sequence[Text]], most: int = MOST_ROWS) -> list[Sequence[Text]]:
    """Like `rows_for`, for rows that are written already."""
    return rows_for(rows, lambda row: row, most)


def listing(items: Sequence[T], write: Callable[[T], Text], most: int = MOST_ITEMS, separator: str = ", ") -> Text:
    """`a, b, c`, or past `most` items `a, b, and 7 more`."""
    return joined([*map(write, items[:most]), *and_more(len(items) - most)], separator)


def and_more(left_out: int) -> list[Text]:
    """The last item of a cut list, if anything is left out."""
    return [line("and {count} more", count=f"{left_out:,}")] if left_out > 0 else []


def first_few(items: Sequence[T], write: Callable[[T], Text], most: int = MOST_TERMS) -> list[Text]:
    """The first items, and then … if there are more. This suits a cell or a figure, with no room for a count."""
    return [*map(write, items[:most]), *["…"] * (len(items) > most)]


def elided(terms: Sequence[Term], most: int = MOST_TERMS) -> Sequence[Term]:
    """A formula's terms. Past `most`, … replaces the middle, and the last one stays."""
    return terms if len(terms) <= most else [*terms[: most - 2], maths("…"), terms[-1]]


def total(terms: Sequence[Term], most: int = 2 * MOST_TERMS) -> Math:
    """`a + b + … + z`. A sum of nothing is 0."""
    return chain("+", elided(terms, most) or [0])
