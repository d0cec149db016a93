"""Rows that stand in the wrong place because an earlier one is missing, too many or out of order."""

import re
from fractions import Fraction

from runner.exercise.replays import RowsReplay
from runner.marking.replays._attempt import OwnTrace

_NUMBER = r"(-?[0-9]{1,9}(?:\.[0-9]{1,9}|/[1-9][0-9]{0,8})?)"
_INTERVAL = re.compile(rf"(?:{_NUMBER}(<=?))?[^<=>]+(?:(<=?|>=?|=){_NUMBER})?")
End = tuple[Fraction, bool] | None
"""Where an interval starts or stops: at a number, and whether just above it or just below. None is no end."""


def run(replay: RowsReplay, attempt: OwnTrace) -> None:
    rows = [path[:2] for path in attempt.cells if path[0] == replay.key and path[-1] == "if"]
    unused = [row for row in rows if attempt.cells[*row, "if"].slot.is_needed]
    is_shifted = False
    before = None
    for row in rows:
        path, others = (*row, "if"), [column for column in replay.columns if (*row, column) in attempt.cells]
        if not attempt.begin_row([path, *((*row, column) for column in others)]):
            continue
        if replay.are_intervals:
            ends = _ends(attempt.cells[path].text)
            fitting = [each for each in unused if ends and ends[1:] == _ends(attempt.cells[*each, "if"].slot.key)[1:]]
            attempt.check(path, bool(fitting and before) and ends[:1] == before)
            before = ends[1:]
        else:
            fitting = [each for each in unused if attempt.is_key((*each, "if"), attempt.value(path))]
            attempt.check(path, bool(fitting) and is_shifted)
            is_shifted |= attempt.is_wrong(path)
        unused = [each for each in unused if each not in fitting]
        for column in others:
            value = attempt.value((*row, column))
            attempt.check((*row, column), any(attempt.is_key((*each, column), value) for each in fitting))


def _ends(text: str) -> list[End]:
    """The lower and the upper end of an interval such as `3 <= x < 5`. There are none if the text is no interval."""
    text = re.sub(r"\s", "", text).replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    if not (match := _INTERVAL.fullmatch(text)):
        return []
    low, low_sign, sign, number = match.groups("")
    lower = (Fraction(low), low_sign == "<") if low else None
    if sign[:1] in (">", "="):
        lower = Fraction(number), sign == ">"
    return [lower, (Fraction(number), sign != "<") if sign[:1] in ("<", "=") else None]
