"""What staff say of one response: the points that they give, and entries that they put right."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field
from fractions import Fraction
from typing import NamedTuple

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.numerals import rounded
from runner.marking.numbers import entered
from runner.reading.errors import Place, SpecError, quoted

_ROUNDING = Fraction(1, 200)
"""A key prints what a blank is worth to two places."""
_AMOUNT = r"\d*[.,．]?\d+(?:e[-+]?\d\d?)?|\d+ \d/\d|\d* ?[¼-¾⅐-⅞]"
_POINTS = re.compile(rf"({_AMOUNT})(?: ?(/|of|out of) ?({_AMOUNT}))?(?: ?(?:points?|pts?))?", re.IGNORECASE)


class Grade(NamedTuple):
    """One cell of a grader's table."""

    text: str
    place: Place


@frozen
class Grades:
    points: Mapping[str, Grade] = field(default_factory=dict)
    """By a question's label, as `4.c`, or by one of its keys, as `4.c.proof`."""
    entries: Mapping[str, Grade] = field(default_factory=dict)
    """By a blank's name. Each is marked in place of what the student put there."""

    def overlaid(self, later: "Grades") -> "Grades":
        """Both, blank by blank. Where both speak, `later` counts."""
        return Grades({**self.points, **later.points}, {**self.entries, **later.entries})

    def merged(self, other: "Grades") -> "Grades":
        """Both, blank by blank. Raises `SpecError` where they disagree."""
        for own, others in ((self.points, other.points), (self.entries, other.entries)):
            for name, grade in others.items():
                if (first := own.get(name, grade)).text != grade.text:
                    both = f"{name} is given {quoted(grade.text)} here, and {quoted(first.text)} at {first.place}"
                    raise SpecError(grade.place, f"{both}; remove one")
        return self.overlaid(other)

    def points_for(self, name: str, most: Number) -> Number | None:
        """What a question or a key was given, if anything. Raises `SpecError` unless that is from 0 to `most`."""
        if name not in self.points:
            return None
        text, place = self.points[name]
        with suppress(ValueError, ZeroDivisionError):
            if (points := _read(text, most)) <= most + _ROUNDING:
                return min(points, most)
        wanted = f"a number from 0 to {rounded(most, 2)}"
        advice = "; in place of a fraction, write a decimal" if re.search(r"\d ?/ ?\d", text) else ""
        raise SpecError(place, f"the points of {name} must be {wanted}, not {quoted(text)}{advice}")


NO_GRADES = Grades()


def _read(text: str, most: Number) -> Number:
    """Of 5 points, `3/5` is 3 and `1/2` is a half, but `3/4` may be a slip. Of 2 points, `1/2` may be either."""
    if not (found := _POINTS.fullmatch(" ".join(text.split()))):
        raise ValueError(text)
    points = Fraction(entered(found[1]).value)
    if not found[2]:
        return points
    whole = Fraction(entered(found[3]).value)
    is_score = abs(whole - most) <= _ROUNDING and points <= whole
    is_fraction = found[2] == "/" and points.denominator == 1 and whole == 2 and points % 2 == 1
    if is_score == is_fraction:
        raise ValueError(text)
    return points if is_score else points / whole
