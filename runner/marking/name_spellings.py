"""The ways to type a name, for quizzes that compare texts."""

from collections.abc import Callable

from renderers.writers.base import printable
from runner.reading.likeness import tightened

_ON_A_KEYBOARD = str.maketrans({"−": "-", "≤": "<=", "≥": ">=", "≠": "!=", "¬": "not ", "′": "'"})


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def on_a_keyboard(name: str) -> str:
    return one_line(name.translate(_ON_A_KEYBOARD))


def _tight(name: str) -> str:
    return tightened(on_a_keyboard(name))


STYLES: tuple[Callable[[str], str], ...] = (on_a_keyboard, one_line, _tight, lambda x: _tight(x).replace(",", ", "))
