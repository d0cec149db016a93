"""An estimate by sampling, from random numbers that the question gives."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Span, Step, Steps, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from renderers.pictures import Graph, TreeNode
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, lead, para, result, say, series
from runner.exercise.question import old_to_new
from runner.exercise.random_numbers import RandomNumber, interval, numbers_given, picking_convention
from runner.reading.errors import SpecError
from runner.reading.model import OneOf, Source
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable
from runner.topics.bayes.algorithms.sampling import Draw, Sample, draw_samples, total_weights
from runner.topics.bayes.asks._numeric import NumericQuestion, report_asked_and_given
from runner.topics.bayes.forms.samples import SampleForm
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.working.common import cut_table
from runner.topics.bayes.working.figures import MOST_MARKED, marked_picture

_WORDINGS = {
    "prior": "Estimate {wanted} by prior sampling.",
    "rejection": "Estimate {wanted} by rejection sampling.",
    "weighting": "Estimate {wanted} by likelihood weighting.",
}
_EVIDENCE = {
    "prior": "Finish every sample; its weight is 0 if it contradicts the evidence, and otherwise 1.",
    "rejection": "Abandon a sample, with weight 0, as soon as it contradicts the evidence; any other has weight 1.",
    "weighting": "Use no number for a variable that is given.",
}
_MOST_DRAWS = 48


class Sampling(NumericQuestion[Net]):
    """Samples drawn with the numbers given, and the estimate that they lead to.

    Answer: `samples`, each `values` and `weight`; `totals`, the weight of each value of `of`; `estimate`, by value,
    or null if all weights are 0.
    """

    kinds = ("bayes_net",)
    advice = "give fewer numbers"
    headlines = ("estimate",)
    computed_by = (draw_samples, total_weights)
    differences = old_to_new(estimate="the estimate of {name}", totals="the weight of {name}")

    method: Annotated[str, OneOf("prior", "rejection", "weighting")] = Field(description="The sampling algorithm.")
    random: list[RandomNumber] = Field(
        min_length=1, max_length=100_000, description="Numbers from 0 up to 1, used in order."
    )
    of: Source = Field(description="The variable whose distribution is estimated.")
    given: dict[Source, Source] = Field({}, description="The evidence: a value for each variable that is observed.")

    def _tables(self, problem: Net) -> list[Conditional]:
        return [problem.tables[variable.position] for variable in problem.ancestral]

    def check(self, problem: Net) -> None:
        super().check(problem)
        given = problem.evidence(self.given)
        if self.method == "weighting" and len(given) == len(problem.parents):
            raise SpecError(self.key_place("given"), "every variable is given, so there is nothing to sample")
        if problem.variable(self.of) in given:
            report_asked_and_given(self.of)

    def subject_for(self, problem: Net) -> str:
        subjects = {"prior": "Prior sampling", "rejection": "Rejection sampling", "weighting": "Likelihood weighting"}
        return subjects[self.method]

    def wording(self, problem: Net) -> Text:
        wanted = notation.distribution([problem.variable(self.of)], problem.evidence(self.given))
        return say(_WORDINGS[self.method], wanted=wanted)

    def givens(self, problem: Net) -> list[Block]:
        return [numbers_given(self.random)]

    def conventions(self, problem: Net) -> list[Text]:
        values = dict.fromkeys(variable.values for variable in problem.ancestral)
        return [
            say("Sample the variables in the order {order}.", order=notation.listing(problem.ancestral)),
            picking_convention(series((f"({notation.key(each)})" for each in values), most=8)),
            *([say(_EVIDENCE[self.method])] if self.given else []),
            say("Drop a last sample for which the numbers run out."),
        ]

    def _blanks(self, problem: Net) -> SampleForm:
        given = problem.evidence(self.given)
        return SampleForm(self._tables(problem), self.method, given, self.random, problem.variable(self.of))

    def form(self, problem: Net) -> Form:
        blanks = self._blanks(problem)
        return Form([blanks.samples(self.rows), blanks.estimates()], {"samples": 3, "totals": 1, "estimate": 1})

    def answer(self, problem: Net, context: Context) -> Answer:
        given = problem.evidence(self.given)
        asked = problem.variable(self.of)
        samples = draw_samples(self._tables(problem), self.method, given, self.random, context.budget)
        totals = total_weights(samples, asked)
        weight = sum(totals.values())
        data = {
            "samples": [
                {"values": {variable.name: value for variable, value in each.values.items()}, "weight": each.weight}
                for each in samples
            ],
            "totals": totals,
            "estimate": {value: Fraction(total, weight) for value, total in totals.items()} if weight else None,
        }
        working = _Working(problem, samples, given, self.method, context.numerals)
        return Answer(
            data,
            lambda: working.write_up(asked, totals, len(self.random)),
            steps=len(samples),
            derivations=lambda earlier: self._blanks(problem).after_rejections(),
        )


@frozen
class _Working:
    net: Net
    samples: Sequence[Sample]
    given: Assignment
    method: str
    numerals: Numerals

    def write_up(self, asked: Variable, totals: Mapping[str, Number], offered: int) -> list[Block]:
        """`totals` has the weight of each value of `asked`, and `offered` counts the random numbers."""
        samples, numbers = self.samples, self.numerals.worked
        blocks = self._draws()
        if left := offered - sum(draw.number is not None for each in samples for draw in each.draws):
            blocks.append(para("That leaves {numbers}, too few to finish a sample.", numbers=counted(left, "number")))
        if not (weight := sum(totals.values())):
            return [*blocks, result("No sample has a weight above 0, so there is no estimate.")]

        def row(value: str) -> list[Text]:
            matching = [i for i, each in enumerate(samples, 1) if each.weight and each.values[asked] == value]
            weights = [samples[i - 1].weight for i in matching] if self.method == "weighting" else [totals[value]]
            return [
                value,
                series(map(str, matching), most=8) or say("none"),
                numbers.sum(weights, totals[value]),
                numbers.quotient(totals[value], weight, Fraction(totals[value], weight)),
            ]

        heading = say("Total weight") if self.method == "weighting" else say("Count")
        template = "The weights add up to {weight}."
        if self.method != "weighting":
            template = "Each estimate is a share of the samples that count, {weight} in all."
        shares = {value: self.numerals.of(Fraction(total, weight)) for value, total in totals.items()}
        estimates = [
            maths("{} ≈ {}", notation.chance_of({asked: value}, self.given), shares[value]) for value in totals
        ]
        drawn = counted(len(samples), "sample")
        opening = para("The estimate, from {samples}:", samples=drawn)
        if (kept := sum(each.weight > 0 for each in samples)) < len(samples):
            opening = para("The estimate, from {kept} of the {samples}:", kept=kept, samples=drawn)
        return [
            *blocks,
            lead(template, weight=numbers.marked(weight)),
            cut_table([notation.name(asked), say("Samples"), heading, say("Estimate")], map(row, totals), len(totals)),
            Result([opening, *map(Paragraph, estimates)]),
        ]

    def _draws(self) -> list[Block]:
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
            chance = self.numerals.worked.stated(draw.table.at(sample.values))
            return [source, say("none; weigh by {chance}", chance=chance), value]
        return [source, interval(draw.chances, draw.number, self.numerals.worked), value]

    def _weighed(self, sample: Sample) -> Text:
        if not self.given:
            return ""
        if self.method == "weighting":
            factors = [draw.table.at(sample.values) for draw in sample.draws if draw.number is None]
            weight = self.numerals.worked.sum_of_products([factors], sample.weight, maths("w"))
            return say("Its weight is {weight}.", weight=weight)
        if sample.weight:
            return say("It agrees with the evidence, so it is kept.")
        if self.method == "rejection":
            return say("This contradicts the evidence, so the sample is rejected here.")
        return say("It contradicts the evidence, so its weight is 0.")
