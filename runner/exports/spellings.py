"""Every text that is right in a blank. Moodle and Canvas compare texts, so each must be listed."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from renderers.document.phrases import words
from runner.exercise.answer import VOID, AnyModel, AnyRoute
from runner.marking.cell_types import DASH, Unmarkable
from runner.marking.scheme import CellKey

MOST_RIGHT = 100
_MOST_STEPS = 20_000
_MOST_EXTRA = 60
"""Of the spellings beyond a type's `sure_spellings`, for all right values together."""


def right_texts(slot: CellKey) -> list[str]:
    """The spellings of every right value, less any that `workings mark` would not accept."""
    asked: list[str] = []
    extra: list[Iterator[str]] = []
    for value in _right_values(slot):
        ways = _spellings(slot, value)
        asked += islice(ways, slot.type.sure_spellings)
        extra.append(ways)
    if not asked or not _is_right(slot, asked[0]):
        raise Unmarkable("an answer that cannot be typed on one line without doubt")
    others = (text for ways in extra for text in islice(ways, _MOST_EXTRA // len(extra)))
    texts = dict.fromkeys([*asked, *others])
    return [text for text in texts if _is_right(slot, text)]


def _is_right(slot: CellKey, text: str) -> bool:
    try:
        value = slot.reader.read(text)
    except ValueError:
        return False
    return bool(text) and (value is None if slot.key is VOID else slot.is_right(value))


def _right_values(slot: CellKey) -> list[Any]:
    values = slot.right_values or [None]
    if isinstance(slot.leeway, AnyModel):
        raise Unmarkable("a model, of which there may be many")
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
    if value is None or value == []:
        return (text for text in (DASH, words("none"), "none", "–", "—") if _is_right(slot, text))
    return slot.type.quiz_spellings(value, slot.precision)
