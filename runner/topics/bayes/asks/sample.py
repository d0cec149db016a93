"""An estimate by sampling, from random numbers that the question gives."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import say, series
from runner.exercise.question import old_to_new
from runner.exercise.random_numbers import RandomNumber, numbers_given, picking_convention
from runner.reading.errors import SpecError
from runner.reading.model import OneOf, Source
from runner.topics.bayes.algorithms.factors import Conditional
from runner.topics.bayes.algorithms.sampling import draw_samples, total_weights
from runner.topics.bayes.asks._numeric import NumericQuestion, report_asked_and_given
from runner.topics.bayes.forms.samples import SampleForm
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.working.samples import SampleStory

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
        story = SampleStory(problem, samples, given, self.method, context.numerals)
        return Answer(
            data,
            lambda: story.write_up(asked, totals, len(self.random)),
            steps=len(samples),
            derivations=lambda earlier: self._blanks(problem).after_rejections(),
        )
