"""Measuring a classifier by its confusion table."""

from typing import ClassVar

from pydantic import Field

from renderers.document import Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import say, series
from runner.exercise.question import Question
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.model import Name
from runner.topics.learning.algorithms.metrics import metrics, tally
from runner.topics.learning.forms import metrics as forms
from runner.topics.learning.problem.attributes import meant
from runner.topics.learning.problem.confusion import Tested
from runner.topics.learning.working.metrics import write_up


class Metrics(Question[Tested]):
    """How good the classifier of a `confusion` table is.

    Answer: `accuracy` and, by class, `precision`, `recall` and `f1`. Each is null where it is 0/0.
    """

    subject = "Precision, recall and accuracy"
    kinds = ("confusion",)
    headlines = tuple(forms.MARKS)
    easily_confused = ("accuracy", "precision", "recall", "f1")
    prompt_suffices = True
    computed_by = (tally, metrics)
    differences: ClassVar = forms.DIFFERENCES

    positive: Name | None = Field(None, description="The one class that the sheet asks about. Without it, all.")

    def check(self, problem: Tested) -> None:
        if self.positive and meant(self.positive, problem.counts) is None:
            message = f"the table has no class {quoted(self.positive)}; {suggest(self.positive, problem.counts)}"
            raise SpecError(self.place("positive"), message)

    def in_decimals(self, problem: Tested) -> bool:
        return True

    def _classes(self, problem: Tested) -> list[str]:
        positive = self.positive and meant(self.positive, problem.counts)
        return [positive] if positive else list(problem.counts)

    def wording(self, problem: Tested) -> Text:
        keys = self.marks or forms.MARKS
        names = {"precision": "the precision", "recall": "the recall", "f1": "the F1 score"}
        if not (measures := series(say(name) for key, name in names.items() if key in keys)):
            return say("Give the classifier's accuracy.")
        classes = self._classes(problem)[0] if self.positive else say("each class")
        template = (
            "Give {measures} for {classes}, and the accuracy."
            if "accuracy" in keys
            else "Give {measures} for {classes}."
        )
        return say(template, measures=measures, classes=classes)

    def conventions(self, problem: Tested) -> list[Text]:
        return [forms.convention()]

    def form(self, problem: Tested) -> Form:
        return Form(forms.blanks(self._classes(problem), list(self.marks or forms.MARKS)), forms.MARKS, lines=3)

    def answer(self, problem: Tested, context: Context) -> Answer:
        data = metrics(problem.counts)
        return Answer(
            data,
            lambda: write_up(problem.counts, self._classes(problem), data, context.numerals),
            leeway=lambda: forms.leeway(data),
        )
