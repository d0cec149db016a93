"""An attribute that a tree tests: what it can be, and how its values are read."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pydantic import Field

from renderers.frozen import frozen
from runner.basics.numbers import Number, magnitude
from runner.exercise.prose import line
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.likeness import alike
from runner.reading.model import Exact, Line, Model
from runner.reading.numbers import number
from runner.topics.learning.algorithms.decisions import MISSING, Condition

GAPS = {"", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"}
"""How files spell a value that is not known, in lower case."""
GAPS_AMONG_NUMBERS = GAPS | {"-", "–", "—", "--", ".", "none", "missing", "unknown", "#div/0!", "#value!"}
"""Among words, these others may well be categories."""
_TRUTHS = {"false": 0, "true": 1}


@frozen
class Attribute:
    name: str
    categories: Sequence[str] = ()
    """Empty if it is a number."""
    may_be_truth: bool = False
    """Whether true and false stand for 1 and 0, as in a one-hot column."""
    may_be_missing: bool = False
    unit: str = ""
    about: str = ""
    least: Condition | None = None
    most: Condition | None = None
    usual_size: Number = 0
    """Of a number: the middle one of its values or thresholds, without a sign."""

    def gaps(self) -> set[str]:
        """The texts, in lower case, that leave a case without a value that the tree can use."""
        if self.categories:
            return GAPS - {category.lower() for category in self.categories}
        return set() if self.may_be_missing else GAPS_AMONG_NUMBERS

    def range(self) -> str:
        """What it can be, in words."""
        if self.categories:
            return ", ".join(self.categories)
        if self.least and self.most:
            values = line("a number from {least} to {most}", least=self.least.typed, most=self.most.typed)
        elif self.least:
            values = line("a number, at least {least}", least=self.least.typed)
        elif self.most:
            values = line("a number, at most {most}", most=self.most.typed)
        else:
            values = line("a number")
        if self.unit:
            values = line("{values}, in {unit}", values=values, unit=self.unit)
        return line("{values}, or missing", values=values) if self.may_be_missing else values

    def description(self) -> str:
        return f"{self.about.rstrip('.')}; {self.range()}" if self.about else self.range()

    def read(self, text: str) -> Number | str:
        """The value that a user means. Raises ValueError, with a message for them."""
        if self.categories:
            if (category := meant(text, self.categories)) is None:
                raise ValueError(f"{quoted(text)} is not a value of {self.name}; {suggest(text, self.categories)}")
            return category
        word = text.strip().lower()
        if self.may_be_missing and (word in GAPS or word == MISSING):
            return MISSING
        value = _TRUTHS[word] if self.may_be_truth and word in _TRUTHS else number(text)
        if (self.least and not self.least.holds(value)) or (self.most and not self.most.holds(value)):
            raise ValueError(f"{text.strip()} is out of range: {self.name} is {self.range()}")
        return value


class AttributeKeys(Model):
    """What `consult` and the documents say about an attribute."""

    outside_fingerprint = ("about",)

    unit: Line | None = Field(None, description="Its unit.")
    about: Line | None = Field(None, description="What it means.")
    min: Exact | None = Field(None, description="Its smallest value.")
    max: Exact | None = Field(None, description="Its largest value.")

    def describe(self, attribute: Attribute) -> Attribute:
        name = attribute.name
        least = None if self.min is None else Condition(name, ">=", self.min, str(self.node("min")))
        most = None if self.max is None else Condition(name, "<=", self.max, str(self.node("max")))
        if attribute.categories and (least or most):
            raise SpecError(self.place(), f"{quoted(name)} is a category, so it has no 'min' or 'max'; remove them")
        if least and most and not most.holds(least.value):
            raise SpecError(self.place("max"), "'max' is below 'min'; swap them")
        return replace(attribute, unit=self.unit or "", about=self.about or "", least=least, most=most)


def meant(text: str, names: Collection[str]) -> str | None:
    """The one name that the text spells, loosely, with a full stop, or as another form of its number: 1.0 or True."""
    if name := alike(text, names) or alike(text.removesuffix("."), names):
        return name
    value = as_number(str(_TRUTHS.get(text.lower(), text)))
    equal = [name for name in names if value is not None and as_number(str(_TRUTHS.get(name.lower(), name))) == value]
    return equal[0] if len(equal) == 1 else None


def middle_size(numbers: Sequence[Number]) -> Number:
    """For `Attribute.usual_size`, from numbers in rising order."""
    return magnitude(numbers[len(numbers) // 2]) if numbers else 0


def as_number(text: str) -> Number | None:
    if text[:1].isalpha():  # a category is not worth the search for advice that a refusal makes
        return None
    try:
        return number(text)
    except ValueError:
        return None
