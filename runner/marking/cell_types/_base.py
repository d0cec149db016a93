from collections.abc import Collection, Iterator
from typing import Any, Literal

from renderers.document import Code, Text, plain
from runner.basics.numbers import Number
from runner.exercise.form import Cell
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.marking.entries import Entry, Typed
from runner.marking.name_lists import ListReader
from runner.marking.name_spellings import one_line
from runner.marking.numbers import Precision

DASH = "-"
TRUTHS = dict.fromkeys(["true", "yes", *"ty1⊤✓✔"], "true") | dict.fromkeys(["false", "no", *"fn0⊥✗✘"], "false")
_DIRECTIONS = [
    {"n", "north", "up", "↑"},
    {"e", "east", "right", "→"},
    {"s", "south", "down", "↓"},
    {"w", "west", "left", "←"},
]
_MOST_LISTED = 60


class Unmarkable(Exception):
    """Says what a blank holds that a quiz cannot mark by comparing texts."""


def dash_hint() -> Text:
    return say("Put a dash, {dash}, in a blank that has no answer or is not needed.", dash=Code(DASH))


class BaseType:
    """How one cell is printed, read, compared and exported. A new type needs at least `read`.

    A `value` is what `read` gives, and a `right` value is what an answer has, so the two may differ in kind.
    Callers deal with "none" before they ask a type, unless a method says otherwise.
    """

    size: Literal["short", "medium", "long"] = "long"
    is_prose = False
    is_checked_in_practice = True
    """If not, the practice page shows the right answer in place of a verdict."""
    is_numeric = False
    takes_several_ticks = False
    has_part_credit = False
    unmarkable_as = ""
    """If no quiz can ask for the type, what a warning calls its values, as in "a formula"."""
    quiz_width = 40
    """In characters."""
    sure_spellings: int | None = 4
    """How many of each right value's `quiz_spellings` are listed however many values are right. None is all."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell

    # Printing

    def written(self, right: Any, numerals: Numerals) -> Text:
        return self.cell.names.get(str(right), str(right))

    def as_option(self, value: Any, numerals: Numerals) -> Text:
        """As a multiple choice offers a value, with no sign that could tell the right one from the others."""
        return self.written(value, numerals)

    def options(self) -> dict[str, Text]:
        """What there is to choose from, by name."""
        return dict(self.cell.names) if self.cell.offered else {}

    def is_ticked(self) -> bool:
        return bool(self.options())

    def sheet_hint(self) -> Text:
        """A sentence on how an entry is written, if that is not plain."""
        return ""

    def _example_names(self) -> dict[str, str]:
        """Letters that are none of the cell's names, so that an example gives nothing away."""
        used = {*map(str.upper, self.name_spellings())}
        letters = next((each for each in ("XYZ", "PQR", "UVW") if used.isdisjoint(each)), "αβγ")
        return dict(zip(("first", "second", "third"), letters, strict=True))

    # Reading

    def read(self, entry: Entry) -> Any:
        """Raises ValueError if the entry is not understood, which leaves it to a grader."""
        raise ValueError(entry.text)

    def from_mapping(self, typed: dict[str, Typed]) -> Typed:
        """The text or list that a mapping in a response stands for."""
        raise ValueError(typed)

    def name_spellings(self) -> dict[str, str]:
        """The name that each text stands for."""
        called = self.options() or self.cell.names
        spellings = {plain(text): name for name, text in called.items()} | {name: name for name in called}
        spellings = ({self.cell.root: "/"} if self.cell.root else {}) | spellings
        return (TRUTHS if set(called) == {"true", "false"} else _directions(called)) | spellings

    def _lists(self, entry: Entry) -> ListReader:
        return ListReader(entry.names, bool(self.cell.names or self.options()), self.cell.measure)

    def _among_options(self, names: list[str]) -> list[str]:
        options = self.options()
        if not names or (options and not set(names) <= set(options)):
            raise ValueError(names)
        return names

    # Comparing

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return bool(value == right)

    def credit(self, value: Any, right: Any, precision: Precision) -> Number:
        """The part of the cell that a wrong value earns."""
        return 0

    def first_wrong(self, value: Any, rights: list[Any], precision: Precision) -> int | None:
        """The step, counted from 1, at which a wrong value leaves the last of the right ones. Any may be None."""
        return None

    def is_finite_number(self, right: Any) -> bool:
        return False

    def in_standard_order(self, value: Any) -> Any:
        """So that equal values are written alike."""
        return value

    def as_operand(self, value: Any) -> Any:
        """The value as another cell's rule takes it."""
        return value

    def accepted_from_rule(self, result: Any) -> list[Any]:
        """The values that follow from a result of the cell's rule, which may be None."""
        return [result]

    # Exporting to a quiz

    def check_quiz(self, right: Any) -> None:
        """Raises `Unmarkable` if a quiz cannot ask for this value, which may be None."""
        if self.unmarkable_as:
            raise Unmarkable(self.unmarkable_as)
        names = right if isinstance(right, list) else [right]
        if right and self._listed_names() and not set(map(str, names)) <= set(self.cell.names):
            raise Unmarkable("names that the question does not list")

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        """The texts that are right. The first is the one that the hints ask for."""
        raise Unmarkable("an answer that can be spelled in many ways")

    def quiz_starts(self, right: Any, precision: Precision) -> list[str]:
        """The texts that are right whatever is typed after them. `right` may be None."""
        return []

    def quiz_hints(self, precision: Precision) -> list[Text]:
        """Sentences on how to type an entry."""
        return [] if self.cell.offered else [dash_hint()]

    def names_hint(self, sentence: str = "Choose from: {names}.") -> list[Text]:
        names = joined(map(Code, self._listed_names()), " · ")
        return [say(sentence, names=names)] if names and not self.is_numeric else []

    def usual_width(self) -> int:
        return self.quiz_width

    def offers_none(self) -> bool:
        """Whether a quiz adds "None of these" to the options. It must not depend on the answer."""
        return self.takes_several_ticks or self.cell.may_be_none

    def typed_names(self) -> dict[str, str]:
        """What a student types for each name. For a lettered option, that is its letter."""
        shown = {name: one_line(plain(text)) for name, text in (self.options() or self.cell.names).items()}
        return {
            name: name if self.cell.offered and text.startswith(f"{name}. ") else text for name, text in shown.items()
        }

    def _has_plain_names(self) -> bool:
        return all(name.isalnum() for name in self.typed_names().values())

    def _listed_names(self) -> list[str]:
        """The names that a quiz prints: options, and names that are more than letters and digits."""
        names = list(self.typed_names().values())
        return names if self.options() or not (self._has_plain_names() or len(names) > _MOST_LISTED) else []


def _directions(names: Collection[str]) -> dict[str, str]:
    """Where all the names are directions, their other spellings: `↑` and `north` for `N`."""
    ways = [{name for name in names if name.lower() in way} for way in _DIRECTIONS]
    if sum(map(len, ways)) < len(names) or any(len(way) > 1 for way in ways):
        return {}
    return {
        word: name
        for way, found in zip(_DIRECTIONS, ways, strict=True)
        for name in found
        for word in way
        if len(word) > 1 or not word.isalpha()
    }
