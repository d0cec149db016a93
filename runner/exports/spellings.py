"""Every text that is right in a blank. Moodle and Canvas compare texts, so each must be listed."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import islice, permutations
from typing import Any

from renderers.document import plain
from renderers.document.phrases import words
from renderers.writers.base import printable
from runner.documents.forms import options_of
from runner.exercise.answer import VOID, AnyRoute
from runner.exercise.form import Cell, CellType
from runner.exports import numbers
from runner.marking.scheme import CellKey
from runner.reading.likeness import tightened

DASH = "-"
MOST_RIGHT = 100
_MOST_STEPS = 20_000
_ALWAYS_LISTED = 4
"""Of the spellings of each right list."""
_MOST_EXTRA = 60
"""Of the other spellings, for all right lists together."""
_IN_ANY_ORDER = 4
_ON_A_KEYBOARD = str.maketrans({"−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "¬": "not ", "′": "'"})


class Unmarkable(Exception):
    """Says what a blank holds that cannot be marked by comparing texts."""


def typed_names(cell: Cell) -> dict[str, str]:
    """What a student types for each name. For a lettered option, that is its letter."""
    shown = {name: _one_line(plain(text)) for name, text in (options_of(cell) or cell.names).items()}
    return {name: name if cell.offered and text.startswith(f"{name}. ") else text for name, text in shown.items()}


def alphabetical(name: str) -> list[tuple[Decimal, str]]:
    """Orders the numbers within names by their value."""
    runs = re.split(r"((?:(?<!\w)-)?[0-9]+(?:\.[0-9]+)?)", name.lower().replace("−", "-"))
    return [(Decimal(run), "") if i % 2 else (Decimal(0), run) for i, run in enumerate(runs)]


def right_texts(slot: CellKey) -> list[str]:
    """Marking has the last word: a spelling that it would not take is left out."""
    asked: list[str] = []
    extra: list[Iterator[str]] = []
    for value in _right_values(slot):
        ways = _spellings(slot, value)
        asked += islice(ways, None if slot.cell.type in (CellType.NUMBER, CellType.NAME) else _ALWAYS_LISTED)
        extra.append(ways)
    if not asked or not _is_right(slot, asked[0]):
        raise Unmarkable("an answer that cannot be typed on one line without doubt")
    others = (text for ways in extra for text in islice(ways, _MOST_EXTRA // len(extra)))
    texts = dict.fromkeys([*asked, *others])
    return [text for text in texts if _is_right(slot, text)]


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _is_right(slot: CellKey, text: str) -> bool:
    try:
        value = slot.reader.read(text)
    except ValueError:
        return False
    return bool(text) and (value is None if slot.key is VOID else slot.is_right(value))


def _right_values(slot: CellKey) -> list[Any]:
    values = slot.right_values or [None]
    if isinstance(slot.leeway, AnyRoute):
        values = [*values, *(walk for walk in islice(_walks(slot.leeway), MOST_RIGHT + 1) if walk != slot.key)]
    if len(values) > MOST_RIGHT:
        raise Unmarkable(f"more than {MOST_RIGHT} right answers")
    return values


def _walks(routes: AnyRoute) -> Iterator[list[str]]:
    ends = set(routes.ends)
    waiting: deque[tuple[int, list[str]]] = deque([(0, [])])
    for _ in range(_MOST_STEPS):
        if not waiting:
            return
        node, names = waiting.popleft()
        if node in ends and names:
            yield names
        waiting += [(after, [*names, name]) for name, after in routes.steps[node].items()]
    raise Unmarkable(f"more than {MOST_RIGHT} right answers")


def _spellings(slot: CellKey, value: Any) -> Iterator[str]:
    """The first is the one that the question asks for."""
    cell = slot.cell
    if value is None or value == []:
        yield from (text for text in (DASH, words("none"), "none", "–", "—") if _is_right(slot, text))
    elif cell.type is CellType.NUMBER:
        yield from numbers.spellings(value, slot.digits)
    elif cell.type is CellType.NUMBERS:
        for row in numbers.row_spellings(value, slot.digits):
            yield from (", ".join(row), ",".join(row), " ".join(row), f"({', '.join(row)})")
    elif cell.type is CellType.TRUTH:
        yield typed_names(cell)[str(value).lower()]
        yield from ("yes", "true", "y", "t") if value else ("no", "false", "n", "f")
    elif cell.type is CellType.NAME:
        names = (typed_names(cell).get(str(value), str(value)), str(value))
        yield from (style(name) for name in names for style in _STYLES)
    else:
        yield from _lists(cell, [str(name) for name in value])


def _lists(cell: Cell, names: list[str]) -> Iterator[str]:
    called = typed_names(cell)
    shown = [called.get(name, name) for name in names]
    orders: list[Sequence[str]] = [shown, names]
    if cell.type is CellType.SET:
        orders = [sorted(each, key=key) for each in orders for key in (alphabetical, str.lower)]
    texts = (between.join(map(style, order)) for order in orders for style in _STYLES for between in (", ", ","))
    yield from dict.fromkeys(texts)
    first = [*map(_keyed, orders[0])]
    yield from (
        between.join(first) for between in (" ", "", *(("-", " -> ", "->", " → ") * (cell.type is CellType.ROUTE)))
    )
    if cell.type is CellType.SET and len(names) <= _IN_ANY_ORDER:
        yield from (between.join(order) for between in (", ", ",") for order in permutations(first))


def _keyed(name: str) -> str:
    return _one_line(name.translate(_ON_A_KEYBOARD))


def _tight(name: str) -> str:
    return tightened(_keyed(name))


def _loose(name: str) -> str:
    return _tight(name).replace(",", ", ")


_STYLES: tuple[Callable[[str], str], ...] = (_keyed, _one_line, _tight, _loose)
