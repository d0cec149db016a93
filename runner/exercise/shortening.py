"""How a write-up cuts what is too long to read: a table, a list in a sentence, or the terms of a formula.

A topic passes a limit of its own only where its page or its question needs one.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from renderers.document import Text
from renderers.maths import Math, Term, chain, maths
from runner.exercise.prose import joined, line

T = TypeVar("T")

MOST_ROWS = 40
"""Of a table, which then fills about a page."""
MOST_ITEMS = 40
"""Of a list that is given for the record, such as a frontier."""
MOST_TERMS = 12
"""Of a sum, a product or a vector, which then fills about a line."""
MOST_EXAMPLES = 8
"""Of things that are each explained, or named in a brief key, where the first few stand for the rest."""


def shortened(rows: Sequence[Sequence[Text]], most: int = MOST_ROWS) -> Sequence[Sequence[Text]]:
    """A table's rows. Past `most`, a row such as `… 12 rows left out` replaces the middle, and the last five stay."""
    if len(rows) <= most:
        return rows
    gap = ["…", line("{count} rows left out", count=f"{len(rows) - most + 1:,}"), *[""] * len(rows[0])][: len(rows[0])]
    return [*rows[: most - 6], gap, *rows[-5:]]


def listing(items: Sequence[T], write: Callable[[T], Text], most: int = MOST_ITEMS, separator: str = ", ") -> Text:
    """`a, b, c`, or past `most` items `a, b, and 7 more`. Only the items that are shown are written."""
    rest = [line("and {count} more", count=f"{len(items) - most:,}")] if len(items) > most else []
    return joined([*map(write, items[:most]), *rest], separator)


def elided(terms: Sequence[Term], most: int = MOST_TERMS) -> Sequence[Term]:
    """A formula's terms. Past `most`, … replaces the middle, and the last one stays."""
    return terms if len(terms) <= most else [*terms[: most - 2], maths("…"), terms[-1]]


def total(terms: Sequence[Term], most: int = 2 * MOST_TERMS) -> Math:
    """`a + b + … + z`. A sum of nothing is 0."""
    return chain("+", elided(terms, most) or [0])
