"""`-f moodle`"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from renderers.lms import moodle
from renderers.lms.quiz import Gap, Item
from renderers.press import Press
from runner.course.exports.arranging import System, about, worth_of
from runner.course.exports.blanks import Blank
from runner.course.exports.problems import Question, Variant, share
from runner.reading.errors import Place, warn

__all__ = ["bind", "share"]


def bind(variants: Sequence[Variant], press: Press) -> bytes:
    system = Moodle()
    quiz = system.quiz(variants)
    system.warn_of_marks()
    return moodle.write(quiz)


class Moodle(System):
    name = "Moodle"
    keeps_order = False
    minds_case = True

    def __init__(self) -> None:
        super().__init__()
        self._scaled: dict[str, Place] = {}

    def runs(self, question: Question, keys: list[str]) -> list[list[str]]:
        return [keys] if keys else []

    def weights(self, question: Question, blanks: Mapping[str, Blank]) -> dict[str, Fraction]:
        """As in marking, a blank that is not needed earns nothing."""
        needed = {name for name, blank in blanks.items() if not blank.void and question.worth[blank.key]} or set(blanks)
        counts = Counter(blanks[name].key for name in needed)
        total = sum(question.worth[key] for key in {blank.key for blank in blanks.values()})
        counted = sum(question.worth[key] for key in counts)
        return {
            name: total * question.worth[blank.key] / (counted * counts[blank.key])
            if name in needed and counted
            else Fraction(0)
            for name, blank in blanks.items()
        }

    def can_choose(self, gaps: Collection[Gap]) -> bool:
        return True

    def can_weigh(self, weights: Collection[Fraction]) -> bool:
        return True

    def review(self, item: Item, questions: Sequence[Question]) -> None:
        if item.gaps and sum(moodle.whole_weights(item).values()) != item.points:
            self._scaled.setdefault(f"{worth_of(item)} for {about(questions)}", questions[0].place)

    def warn_of_marks(self) -> None:
        if self._scaled:
            message = "Moodle takes only whole weights, so some are scaled up; in the quiz, set the maximum mark to"
            warn(next(iter(self._scaled.values())), f"{message} {'; '.join(self._scaled)}")
