"""`-f moodle`"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from renderers.lms import moodle
from renderers.lms.quiz import Gap, Item
from renderers.render_context import RenderContext
from runner.exercise.numerals import points
from runner.exports.arranging import System, about, headed
from runner.exports.blanks import QuizBlank
from runner.exports.problems import QuizQuestion, QuizVariant, variant_part
from runner.reading.errors import Place, warn

__all__ = ["bundle", "variant_part"]


def bundle(variants: Sequence[QuizVariant], rendering: RenderContext) -> bytes:
    system = Moodle()
    quiz = system.quiz(variants)
    system.warn_of_marks()
    return moodle.write(quiz)


class Moodle(System):
    name = "Moodle"
    keeps_order = False
    deducts = True

    def __init__(self) -> None:
        super().__init__()
        self._to_set: dict[str, Place] = {}

    def runs(self, question: QuizQuestion, keys: list[str]) -> list[list[str]]:
        return [keys] if keys else []

    def weights(self, question: QuizQuestion, blanks: Mapping[str, QuizBlank]) -> dict[str, Fraction]:
        """As in marking, a blank that is not needed earns nothing."""
        earning = {name for name, blank in blanks.items() if not blank.gap.spare and question.worth[blank.key]}
        needed = earning or set(blanks)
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

    def cannot_mark(self, gap: Gap) -> str:
        return "" if gap.options or moodle.can_type(gap) else "a name with '~' in it"

    def feedback(self, questions: Sequence[QuizQuestion]) -> str:
        return headed(questions, [question.working for question in questions])

    def review(self, item: Item, questions: Sequence[QuizQuestion], drawn: bool) -> None:
        if item.points != 1 if drawn else moodle.is_scaled(item):
            what = f"the random question that draws {about(questions)}" if drawn else about(questions)
            self._to_set.setdefault(f"{points(item.points or 0)} for {what}", questions[0].place)

    def warn_of_marks(self) -> None:
        if self._to_set:
            message = "no import into Moodle can set these marks, so in the quiz, set the maximum mark to"
            warn(next(iter(self._to_set.values())), f"{message} {'; '.join(self._to_set)}")
