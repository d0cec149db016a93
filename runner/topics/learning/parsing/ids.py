"""Columns that look like ids of the rows. One is reported only if an answer turns out to rest on it."""

import re
from collections.abc import Mapping, Sequence

from runner.reading.ambiguity import Ambiguity, ambiguous, collected_ambiguities
from runner.reading.errors import Place, quoted
from runner.topics.learning.algorithms.table import Column

_ID = re.compile(r"(?i:(.*[\W_])?id|index|idx|#|row|no\.?|nr\.?|unnamed: 0)|.*[a-z]I[Dd]")
_NAMES_A_ROW = re.compile(r"(?i)day|example|ex\.?|sample|case|instance|item|record|obs\.?|point|patient|student|number")
_COORDINATE = re.compile(r"[^\W\d]_?\d*")
_FEWEST_ROWS = 4
_TOO_MANY_FOR_CHANCE = 8
"""So many numbers are hardly ever in order by chance."""


def ambiguities_of_ids(features: Sequence[Column], places: Mapping[str, Place]) -> dict[str, list[Ambiguity]]:
    """By column, what to report if an answer rests on it."""
    ambiguities = {}
    for column in features:
        with collected_ambiguities() as found:
            if _is_like_an_id(column, alone=len(features) == 1):
                message = f"{quoted(column.name)} differs in every row, like an id, and an answer would rest on it"
                ambiguous(places[column.name], column.name, f"{message}; if it is one, put it under 'ignore'")
        ambiguities[column.name] = list(found)
    return ambiguities


def _is_like_an_id(column: Column, alone: bool) -> bool:
    """It differs in every row, and is words, is named like an id, or counts the rows.

    A coordinate such as `x`, or the only column, may well run 1, 2, 3 and still be a measurement.
    """
    size = len(column.codes)
    if len(column.values) < size or size < _FEWEST_ROWS:
        return False
    if not column.numbers or _ID.fullmatch(column.name):
        return True
    if alone or _COORDINATE.fullmatch(column.name):
        return False
    runs = any(column.numbers == [*range(start, start + size)] for start in (0, 1))
    is_no_accident = size >= _TOO_MANY_FOR_CHANCE or bool(_NAMES_A_ROW.fullmatch(column.name))
    return runs and is_no_accident and sorted(column.codes) == column.codes
