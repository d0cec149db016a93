"""Training a linear or a logistic model by gradient descent."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field, WithJsonSchema

from renderers.document import Block, Paragraph, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, entry, exp
from runner.exercise.form import Form, Grid
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import counted, line, say, sentences
from runner.exercise.step_table import Column, Row, StepTable
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Amount, Between, Exact, Name, OneOf, Several, scalar
from runner.topics.learning.algorithms.descent import Divergence, batch_at, descend, sigmoid
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.asks._common import MOST_BLANK_ROWS
from runner.topics.learning.asks._linear import MOST_WEIGHTS, LinearQuestion, dot
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import listed
from runner.topics.learning.working.gradients import Gradients, rows_named

_USUAL_STEPS = 8
_MOST_OUTPUTS = 12


def _batch(text: str) -> int | None:
    if text.strip().lower() == "all":
        return None
    try:
        return Between(1)(text)
    except ValueError:
        raise ValueError(f"this must be 'all' or a number of rows, 1 or more, not {quoted(text)}") from None


Batch = Annotated[
    int | None,
    scalar(_batch, "'all' or a number"),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 1}, OneOf("all").schema()]}),
]


class Descend(LinearQuestion):
    """Gradient descent. The gradient is the batch's mean of (output − target) · features.

    Answer: `weights`, at the end; and `steps`, each with `gradient`, `weights` and, for a batch of up to 30 rows,
    their `outputs`.
    """

    headlines = ("weights",)
    advice = "make 'steps' or 'batch' smaller"
    prompt_suffices = True
    computed_by = (sigmoid, descend)
    differences: ClassVar = {"weights": "the weights end as {new}, not {old}"}

    model: Annotated[str, OneOf("linear", "logistic")] = Field(
        "linear", description="Whether the output is w · f, for a target of numbers, or its sigmoid, for classes."
    )
    positive: Name | None = Field(None, description="For `logistic`: the class whose target is 1. Every other has 0.")
    rate: Amount = Field(description="A step takes rate · gradient from the weights.")
    weights: Several[Exact] | None = Field(None, description="The weights to start from, the bias first. Default 0.")
    steps: Annotated[int, Between(1)] = Field(1, description="How many steps are made.")
    batch: Batch = Field(None, description="How many rows a step takes, in order, or `all`, which is the default.")

    @property
    def _is_logistic(self) -> bool:
        return self.model == "logistic"

    def check(self, problem: Data) -> None:
        if self._is_logistic and self.positive is None:
            raise SpecError(self.place("model"), "a logistic model needs 'positive', the class whose target is 1")
        if self.positive is None:
            self.require_quantity(problem)
        elif self._is_logistic:
            self.require_class(problem, self.positive)
        else:
            message = "a linear model predicts numbers, so 'positive' has no use; remove it, or add 'model: logistic'"
            raise SpecError(self.key_place("positive"), message)
        self.require_numbers(problem)
        self.check_start(problem, self.weights, self.rate)
        if self._batch(problem) > problem.size:
            raise SpecError(self.place("batch"), f"the table has only {counted(problem.size, 'row')}; write 'all'")

    def in_decimals(self, problem: Data) -> bool:
        return self._is_logistic or problem.has_decimals or self.require_quantity(problem).has_decimals

    def _batch(self, problem: Data) -> int:
        return self.batch or problem.size

    def _start(self, problem: Data) -> Sequence[Number]:
        return self.weights if self.weights and any(self.weights) else [0] * self.width(problem)

    def _targets(self, problem: Data) -> list[Number]:
        if self.positive:
            return [int(label > 0) for label in problem.labels(self.positive)]
        return [*map(self.require_quantity(problem).number, range(problem.size))]

    def subject_for(self, problem: Data) -> str:
        return f"Gradient descent for {self.model} regression"

    def wording(self, problem: Data) -> Text:
        if self._is_logistic:
            return say("Train a logistic model by gradient descent.")
        return say("Train a linear model by gradient descent.")

    def givens(self, problem: Data) -> list[Block]:
        template = "A row's features are {features}, its output is {output}, and its target {t} is its {target}."
        if self._is_logistic:
            template = (
                "A row's features are {features}, and its output is {output}. Its target {t} is 1 for {target} and 0 "
                "otherwise."
            )
        model = say(
            template,
            features=self.features_named(problem),
            output=maths("o = 1 / (1 + exp(−w · f))" if self._is_logistic else "o = w · f"),
            t=maths("t"),
            target=problem.class_meant(self.positive) or problem.classes.name,
        )
        run = say(
            "Start from {weights}, and make {steps} at the rate {rate}.",
            weights=maths("w = {}", listed([*map(DECIMALS.exact, self._start(problem))], whole=True)),
            steps=counted(self.steps, "step"),
            rate=DECIMALS.exact(self.rate),
        )
        batch = self._batch(problem)
        taken = say("Each step takes all the rows.")
        if batch < problem.size:
            template = "The steps take {rows} at a time, in order, and then start again from row 1."
            if problem.size % batch:
                template = "The steps take {rows} at a time, in order, then what is left, and start again from row 1."
            taken = say(template, rows=counted(batch, "row"))
        return [Paragraph(sentences(model, run, taken))]

    def conventions(self, problem: Data) -> list[Text]:
        template = "The gradient {g} is the mean of {term} over the step's rows, and the new weights are {new}."
        return [say(template, g=maths("g"), term=maths("(o − t) · f"), new=maths("w − {} · g", words("rate")))]

    def form(self, problem: Data) -> Form:
        count = min(self.steps, self.rows or _USUAL_STEPS)
        traced = self.width(problem) <= MOST_WEIGHTS and self._batch(problem) <= MOST_BLANK_ROWS
        ends = traced and count == self.steps
        final = self.weight_blanks(
            problem,
            say("The weights at the end."),
            lambda i: entry("steps", count, "weights", i) if ends else None,
            self._start(problem),
        )
        if not traced:
            return Form([final], {"weights": 1}, lines=8)
        marks = {"steps": 1} if ends else {"steps": 4, "weights": 1}
        return Form([self._steps(problem, count), final], marks if self.fill_in else {"weights": 1}, lines=4)

    def _steps(self, problem: Data, count: int) -> Grid:
        targets = self._targets(problem)
        batch = self._batch(problem)
        has_outputs = batch <= _MOST_OUTPUTS

        def step(row: Row) -> None:
            rows = batch_at(row.number - 1, batch, problem.size)
            row.show("rows", rows_named(rows))
            weights = row.before("weights")
            points = [self.features(problem, i) for i in rows]
            sums = [dot(weights, point) for point in points]
            outputs: list[Operand] = [1 / (1 + exp(-z)) if self._is_logistic else z for z in sums]
            if has_outputs:
                outputs = row.put("outputs", outputs)
                row.texts |= {("outputs", spare + 1): "–" for spare in range(len(rows), batch)}
            errors = [output - targets[i] for output, i in zip(outputs, rows, strict=True)]
            means = [dot(errors, column) / len(rows) for column in zip(*points, strict=True)]
            gradient = row.put("gradient", means)
            row.put("weights", [w - self.rate * slope for w, slope in zip(weights, gradient, strict=True)])

        def after(symbol: Math) -> Column:
            return Column(
                symbol, label=lambda step: line("{weight} after step {step}", weight=symbol, step=step), updates=True
            )

        columns = {
            "rows": [] if batch == problem.size else Column(say("Rows")),
            "outputs": [Column(maths("o_{}", i + 1) if batch > 1 else maths("o")) for i in range(batch * has_outputs)],
            "gradient": [*map(Column, self.symbols(problem, "g"))],
            "weights": [*map(after, self.symbols(problem))],
        }
        caption = "The outputs for each step's rows in order, its gradient, and the weights after it."
        if not has_outputs:
            caption = "Each step's gradient, and the weights after it."
        return StepTable("steps", columns, {"weights": self._start(problem)}, step).grid(count, say(caption))

    def answer(self, problem: Data, context: Context) -> Answer:
        batch, targets = self._batch(problem), self._targets(problem)
        context.budget.spend(problem.size * self.width(problem) // 2 + self.steps * batch)
        points = [Vector.of(self.features(problem, row)) for row in range(problem.size)]
        try:
            steps = descend(
                points, targets, self._is_logistic, self._start(problem), self.rate, self.steps, batch, context.budget
            )
        except Divergence as stop:
            message = f"at step {stop} a weight passes 10^100, so the descent diverges; make 'rate' smaller"
            raise SpecError(self.place("rate"), message) from None
        stored = [
            ({"outputs": step.outputs} if batch <= MOST_BLANK_ROWS else {})
            | {"gradient": step.gradient, "weights": step.after}
            for step in steps
        ]
        positive = problem.class_meant(self.positive)
        working = Gradients(problem, points, targets, positive, self.rate, steps, context.numerals)
        return Answer({"weights": steps[-1].after, "steps": stored}, working.write_up, steps=len(steps))
