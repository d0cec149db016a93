"""Which number picked which value, and what each sample weighs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from renderers.document import Block, Paragraph, Span, Step, Steps, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from renderers.pictures import Graph, TreeNode
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, para, say
from runner.exercise.random_numbers import interval
from runner.topics.bayes.algorithms.factors import Assignment
from runner.topics.bayes.algorithms.sampling import Draw, Sample
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.working.figures import MOST_MARKED, marked_picture

_MOST_DRAWS = 48


@frozen
class SampleStory:
    net: Net
    samples: Sequence[Sample]
    given: Assignment
    method: str
    numbers: Numerals

    def blocks(self) -> list[Block]:
        if not self.samples:
            return []
        drawn = accumulate(len(sample.draws) for sample in self.samples)
        shown = self.samples[: max(1, sum(count <= _MOST_DRAWS for count in drawn))]
        head: list[Text] = [words("Drawn from"), words("Number"), words("Value")]
        steps = []
        rows: list[Sequence[Text | Span]] = []
        for number, sample in enumerate(shown, 1):
            own = [self._row(draw, sample) for draw in sample.draws]
            weighed = self._weighed(sample)
            blocks: list[Block] = [lead("Sample {number}.", number=number), Table(head, own), Paragraph(weighed)]
            steps.append(Step(blocks[: 2 + bool(weighed)], frame=self._frame(sample)))
            rows.append([Span(str(number), rows=len(own) + bool(weighed)), *own[0]])
            rows += own[1:]
            if weighed:
                rows.append([Span(weighed, len(head))])
        table = Table([words("Sample"), *head], rows)
        stepper = Steps(None, steps, [table], frame_caption=say("The net, with the values of this sample."))
        if left := len(self.samples) - len(shown):
            return [stepper, para("The working of the other samples, {count} in all, is left out.", count=left)]
        return [stepper]

    def _frame(self, sample: Sample) -> Graph | None:
        if len(self.net.parents) > MOST_MARKED:
            return None
        legend = [(TreeNode([], faded=True), words("evidence"))] * bool(self.given)
        return replace(marked_picture(self.net, shaded=self.given, values=sample.values), legend=legend)

    def _row(self, draw: Draw, sample: Sample) -> list[Text]:
        (variable,) = draw.table.heads
        source = notation.conditional(draw.table, {parent: sample.values[parent] for parent in draw.table.parents})
        value = notation.settings({variable: draw.value})[0]
        if draw.number is None:
            chance = self.numbers.stated(draw.table.at(sample.values))
            return [source, say("none; weigh by {chance}", chance=chance), value]
        return [source, interval(draw.chances, draw.number, self.numbers), value]

    def _weighed(self, sample: Sample) -> Text:
        if not self.given:
            return ""
        if self.method == "weighting":
            tables = [draw.table for draw in sample.draws if draw.number is None]
            factors = [table.at(sample.values) for table in tables]
            return say(
                "Its weight is {weight}.", weight=self.numbers.sum_of_products([factors], sample.weight, maths("w"))
            )
        if sample.weight:
            return say("It agrees with the evidence, so it is kept.")
        if self.method == "rejection":
            return say("This contradicts the evidence, so the sample is rejected here.")
        return say("It contradicts the evidence, so its weight is 0.")
