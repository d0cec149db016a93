"""`-f qti`"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from renderers.lms import canvas
from renderers.lms.quiz import Gap, Item
from renderers.press import Press
from runner.course.exports.arranging import System, about
from runner.course.exports.blanks import Blank
from runner.course.exports.problems import Question, Variant, share
from runner.reading.errors import SpecError, warn

__all__ = ["bind", "share"]

_MARGIN = 1000
"""For what Canvas adds to a text as it imports it."""


def bind(variants: Sequence[Variant], press: Press) -> bytes:
    return canvas.write(Canvas().quiz(variants), press.stem)


class Canvas(System):
    name = "Canvas"
    keeps_order = True
    minds_case = False

    def runs(self, question: Question, keys: list[str]) -> list[list[str]]:
        """The blanks of an item weigh the same, and are of one kind."""
        weights = self.weights(question, question.blanks)

        def likeness(key: str) -> tuple[Fraction, str | None]:
            own = {name: blank.gap for name, blank in question.blanks.items() if blank.key == key}
            return weights[next(iter(own))], key if canvas.can_choose(own.values()) else None

        return [list(run) for _, run in groupby(keys, likeness)]

    def weights(self, question: Question, blanks: Mapping[str, Blank]) -> dict[str, Fraction]:
        counts = Counter(blank.key for blank in blanks.values())
        return {name: question.worth[blank.key] / counts[blank.key] for name, blank in blanks.items()}

    def can_choose(self, gaps: Collection[Gap]) -> bool:
        return canvas.can_choose(gaps)

    def can_weigh(self, weights: Collection[Fraction]) -> bool:
        return len(set(weights)) <= 1

    def review(self, item: Item, questions: Sequence[Question]) -> None:
        place = questions[0].place
        if len(canvas.text_of(item)) > canvas.LONGEST_TEXT - _MARGIN:
            message = (
                f"this is too long for Canvas, which keeps {canvas.LONGEST_TEXT:,} characters of a question's HTML"
            )
            raise SpecError(place, f"{about(questions)}: {message}; shorten the text, or ask for less with 'marks'")
        if not self.can_weigh(item.weights.values()):
            message = "Canvas weighs all the blanks of a drawn problem the same, whatever 'points' and 'marks' say"
            warn(place, f"{about(questions)}: {message}; the total is kept")
        for question in questions:
            if any(blank.void and name in item.gaps for name, blank in question.blanks.items()):
                message = "in Canvas, a dash in a blank that is not needed earns as much as any other right entry"
                warn(question.place, f"question {question.label}: {message}")
