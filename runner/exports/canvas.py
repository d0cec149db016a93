"""`-f qti`"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from renderers.lms import canvas
from renderers.lms.quiz import Gap, Item
from renderers.render_context import RenderContext
from runner.exports.arranging import System, about, headed, listed
from runner.exports.blanks import QuizBlank
from runner.exports.problems import QuizQuestion, QuizVariant, variant_part
from runner.reading.errors import SpecError, warn

__all__ = ["bundle", "variant_part"]

_MARGIN = 1000
"""For what Canvas adds to a text as it imports it."""


def bundle(variants: Sequence[QuizVariant], rendering: RenderContext) -> bytes:
    return canvas.write(Canvas().quiz(variants), rendering.stem)


class Canvas(System):
    name = "Canvas"
    keeps_order = True
    deducts = False

    def runs(self, question: QuizQuestion, keys: list[str]) -> list[list[str]]:
        """The blanks of an item weigh the same, and are of one kind."""
        weights = self.weights(question, question.blanks)

        def likeness(key: str) -> tuple[Fraction, str | None]:
            own = {name: blank.gap for name, blank in question.blanks.items() if blank.key == key}
            return weights[next(iter(own))], key if canvas.can_choose(own.values()) else None

        return [list(run) for _, run in groupby(keys, likeness)]

    def weights(self, question: QuizQuestion, blanks: Mapping[str, QuizBlank]) -> dict[str, Fraction]:
        counts = Counter(blank.key for blank in blanks.values())
        return {name: question.worth[blank.key] / counts[blank.key] for name, blank in blanks.items()}

    def can_choose(self, gaps: Collection[Gap]) -> bool:
        return canvas.can_choose(gaps)

    def can_weigh(self, weights: Collection[Fraction]) -> bool:
        return len(set(weights)) <= 1

    def cannot_mark(self, gap: Gap) -> str:
        return "names that differ only in letter case" if gap.cased else ""

    def feedback(self, questions: Sequence[QuizQuestion]) -> str:
        """Until it fits, the longest workings give way to their results, and then the longest results go too."""
        answers = [question.working for question in questions]
        results = [question.result + question.wording.working_left_out for question in questions]
        for shorter in (results, [question.wording.answer_left_out for question in questions]):
            for i in sorted(range(len(answers)), key=lambda i: len(shorter[i]) - len(answers[i])):
                if len(shorter[i]) < len(answers[i]) and not canvas.fits_as_feedback(headed(questions, answers)):
                    answers[i] = shorter[i]
                    self.noted.setdefault(questions[i].label, questions[i].place)
        html = headed(questions, answers)
        return html if canvas.fits_as_feedback(html) else questions[0].wording.answer_left_out

    def last_warning(self) -> str:
        message = f"Canvas keeps {canvas.LONGEST_FEEDBACK:,} characters of feedback, so it lacks the working of"
        return f"{message} {listed(sorted(self.noted))}; the key has it all"

    def review(self, item: Item, questions: Sequence[QuizQuestion], drawn: bool) -> None:
        place = questions[0].place
        if len(canvas.text_of(item)) > canvas.LONGEST_TEXT - _MARGIN:
            limit = f"{canvas.LONGEST_TEXT:,} characters of a question's HTML"
            message = f"this is too long for Canvas, which keeps {limit}"
            raise SpecError(place, f"{about(questions)}: {message}; shorten the text, or ask for less with 'marks'")
        if not self.can_weigh(item.weights.values()):
            message = "Canvas weighs all the blanks of a drawn problem the same, whatever 'points' and 'marks' say"
            warn(place, f"{about(questions)}: {message}; the total is kept")
        for question in questions:
            if any(blank.gap.spare and name in item.gaps for name, blank in question.blanks.items()):
                message = "in Canvas, a blank that is not needed earns as much as a right entry"
                warn(question.place, f"question {question.label}: {message}, if it is empty or has a dash")
