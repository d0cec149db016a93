"""`-f moodle`"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from renderers.lms import moodle
from renderers.lms.quiz import Gap, Item
from renderers.render_context import RenderContext
from runner.exercise.numerals import points
from runner.exports.arranging import System, about
from runner.exports.blanks import QuizBlank
from runner.exports.problems import QuizQuestion, QuizVariant, variant_part

__all__ = ["bundle", "variant_part"]


def bundle(variants: Sequence[QuizVariant], rendering: RenderContext) -> bytes:
    return moodle.write(Moodle().quiz(variants))


class Moodle(System):
    name = "Moodle"
    keeps_order = False
    deducts = True

    def weights(self, question: QuizQuestion, blanks: Mapping[str, QuizBlank]) -> dict[str, Fraction]:
        """As in marking, a blank that is not needed earns nothing."""
        earning = {name for name, blank in blanks.items() if not blank.gap.spare and question.worth[blank.key]}
        needed = earning or set(blanks)
        counts = Counter(blanks[name].key for name in needed)
        total = sum(question.worth[key] for key in {blank.key for blank in blanks.values()})
        counted = sum(question.worth[key] for key in counts)
        weights = dict.fromkeys(blanks, Fraction(0))
        for name in needed if counted else ():
            weights[name] = total * question.worth[blanks[name].key] / (counted * counts[blanks[name].key])
        return weights

    def cannot_mark(self, gap: Gap) -> str:
        return "" if gap.options or moodle.can_type(gap) else "a name with '~' in it"

    def review(self, item: Item, questions: Sequence[QuizQuestion], drawn: bool) -> None:
        if item.points != 1 if drawn else moodle.is_scaled(item):
            what = f"the random question that draws {about(questions)}" if drawn else about(questions)
            self.noted.setdefault(f"{points(item.points or 0)} for {what}", questions[0].place)

    def last_warning(self) -> str:
        message = "no import into Moodle can set these marks, so in the quiz, set the maximum mark to"
        return f"{message} {'; '.join(self.noted)}"
