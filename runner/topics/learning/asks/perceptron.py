"""Training a perceptron on a table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from renderers.document import Block, Text, plain
from renderers.maths import maths
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import STATE, Operand, Path, Rule, by_sign, entry, item, pick, repeated, summed
from runner.exercise.follow_through import listed as list_of
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import counted, line, para, say
from runner.exercise.question import MOST_LINES, Mistakes
from runner.exercise.step_table import Column, Row, StepTable
from runner.reading.model import Amount, Between, Exact, OneOf, Several
from runner.topics.learning.algorithms.perceptron import train
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, PositiveClass
from runner.topics.learning.asks._linear import MOST_WEIGHTS, LinearQuestion, dot
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import listed
from runner.topics.learning.working.updates import Updates

_PREDICTS = {"mistake": 0, "positive": 1, "negative": -1}
_USUAL_STEPS = 12
_USUAL_UPDATES = 8
_MOST_STEPS_PAST_THE_TABLE = 60


class Perceptron(LinearQuestion):
    """The weights that the perceptron learns, taking the rows in order until a whole pass has no mistake.

    Answer: `weights`; `updates`, each `row` and `weights`; `converged`; `passes` (those made); and `steps`, the
    `activation` and `weights` of each of the first 200 rows looked at.
    """

    subject = "Perceptron"
    headlines = ("weights", "converged")
    advice = "make 'passes' smaller"
    prompt_suffices = True
    computed_by = (train,)
    differences: ClassVar = {
        "weights": "the weights end as {new}, not {old}",
        "passes": "the passes number {new}, not {old}",
        "converged": "whether it converges is {new}, not {old}",
    }

    positive: PositiveClass
    weights: Several[Exact] | None = Field(None, description="The weights to start from, the bias first. Default 0.")
    rate: Amount = Field(1, description="A mistake adds rate · label · features to the weights.")
    rule: Annotated[str, OneOf("label", "error")] = Field(
        "label", description="With `error`, a mistake adds rate · (label − output) · features, where the output is ±1."
    )
    passes: Annotated[int, Between(1)] = Field(100, description="The most passes over the rows.")
    zero: Annotated[str, OneOf("mistake", "positive", "negative")] = Field(
        "mistake", description="What an activation of exactly 0 counts as."
    )

    def check(self, problem: Data) -> None:
        self.require_class(problem, self.positive)
        self.require_numbers(problem)
        self.check_start(problem, self.weights, self.rate)

    def _start(self, problem: Data) -> Sequence[Number]:
        return self.weights if self.weights and any(self.weights) else [0] * self.width(problem)

    def wording(self, problem: Data) -> Text:
        return say("Train a perceptron on the table. Give each step's activation and weights.")

    def givens(self, problem: Data) -> list[Block]:
        template = (
            "A row's features are {features}. Its label {label} is +1 for {positive} and −1 otherwise. Start from "
            "{weights}, and on a mistake add {update}. Stop after a pass with no mistake, or after {passes}."
        )
        update = maths("(t − o) · f" if self.rule == "error" else "t · f")
        return [
            para(
                template,
                features=self.features_named(problem),
                label=maths("t"),
                positive=problem.class_meant(self.positive),
                weights=maths("w = {}", listed([*map(DECIMALS.exact, self._start(problem))], whole=bool(self.weights))),
                update=update if self.rate == 1 else maths("{} · {}", DECIMALS.exact(self.rate), update),
                passes=counted(self.passes, "pass", "passes"),
            )
        ]

    def conventions(self, problem: Data) -> list[Text]:
        zero = {
            "mistake": "An activation of exactly 0 is a mistake for either label.",
            "positive": "An activation of exactly 0 predicts +1.",
            "negative": "An activation of exactly 0 predicts −1.",
        }
        order = say(
            "The perceptron takes the rows in order, and predicts the sign of the activation {sum}.", sum=maths("w · f")
        )
        output = "Its output {output} is that prediction, +1 or −1."
        if self.zero == "mistake":
            output = "Its output {output} is that sign: +1, −1, or 0 for an activation of 0."
        return [order, *[say(output, output=maths("o"))] * (self.rule == "error"), say(zero[self.zero])]

    def form(self, problem: Data) -> Form:
        converged = Cell(("converged",), CellType.TRUTH, say("Did a whole pass have no mistake?"))
        passes = Cell(("passes",), CellType.NUMBER, say("Passes made"))
        if self.width(problem) > MOST_WEIGHTS:
            weights = Cell(("weights",), CellType.NUMBERS, say("Final weights"))
            return Form([weights, passes, converged], {"weights": 3, "converged": 1}, lines=10)
        most = problem.size * self.passes
        count = min(self.rows or max(_USUAL_STEPS, min(2 * problem.size, 16)), most)
        symbols = self.symbols(problem)
        pieces: list[Piece] = [self._steps(problem, count, symbols), self._updates(problem, symbols)]
        for i, symbol in enumerate(symbols, 1):
            last = entry("steps", count, "weights", i) if count == most else None
            pieces.append(Cell(("weights", i), CellType.NUMBER, say("Final {weight}", weight=symbol), rule=last))
        return Form([*pieces, passes, converged], {"steps": 6, "weights": 3, "converged": 1})

    def _steps(self, problem: Data, count: int, symbols: Sequence[Text]) -> Grid:
        labels = problem.labels(self.positive)

        def step(row: Row) -> None:
            i = (row.number - 1) % problem.size
            row.show("row", str(i + 1))
            pairs = list(zip(row.before("weights"), self.features(problem, i), strict=True))
            activation = row.put("activation", summed(weight * x for weight, x in pairs))
            mistake = self._update_size(activation, labels[i])
            row.put("weights", [mistake * (self.rate * labels[i]) * x + weight for weight, x in pairs])

        columns = {
            "row": Column(say("Row")),
            "activation": Column(maths("w · f"), label=lambda n: line("Activation at step {step}", step=n)),
            "weights": [_weight(symbol, lambda n: line("after step {step}", step=n)) for symbol in symbols],
        }
        caption = say("The weights after each step. Stop when the training does, or when the table is full.")
        return StepTable("steps", columns, {"weights": self._start(problem)}, step).grid(count, caption)

    def _updates(self, problem: Data, symbols: Sequence[Text]) -> Grid:
        labels = problem.labels(self.positive)
        rows = range(problem.size if problem.size <= MOST_BLANK_ROWS else 0)
        changes = {str(i + 1): [self.rate * labels[i] * x for x in self.features(problem, i)] for i in rows}

        def update(row: Row) -> None:
            mistaken = row.put("row", None)
            added = [pick(mistaken, {name: each[i] for name, each in changes.items()}) for i in range(len(symbols))]
            if self.rule == "error":
                activations = {str(i + 1): dot(row.before("weights"), self.features(problem, i)) for i in rows}
                size = by_sign(pick(mistaken, activations), 2, 1, 2) if self.zero == "mistake" else 2
                added = [size * each for each in added]
            row.put("weights", [x + w if changes else None for x, w in zip(added, row.before("weights"), strict=True)])

        columns = {
            "row": Column(say("Row"), label=lambda n: line("Row of update {update}", update=n)),
            "weights": [_weight(symbol, lambda n: line("after update {update}", update=n)) for symbol in symbols],
        }
        caption = say("The weights after each mistake. Stop when the training does, or when the table is full.")
        table = StepTable("updates", columns, {"weights": self._start(problem)}, update, say("Update"))
        return table.grid(min(self.rows or _USUAL_UPDATES, problem.size * self.passes), caption)

    def mistaken_answers(self, problem: Data, answer: Answer, budget: Budget) -> Mistakes:
        passes = answer.data["passes"]
        yield {"passes": len(answer.data["updates"])}, say("It counts the updates, not the passes.")
        yield {"passes": passes * problem.size}, say("It counts the rows looked at, not the passes.")
        if answer.data["converged"]:
            yield {"passes": passes - 1}, say("It leaves out the last pass, which has no mistake.")
        else:
            yield {"passes": passes + 1}, say("It goes on for one pass more than is allowed.")

    def answer(self, problem: Data, context: Context) -> Answer:
        context.budget.spend(problem.size * len(problem.features) // 2)
        points = [Vector.of(self.features(problem, row)) for row in range(problem.size)]
        labels = problem.labels(self.positive)
        start = Vector.of(self._start(problem))
        by_error = self.rule == "error"
        training = train(points, labels, start, self.rate, self.passes, _PREDICTS[self.zero], context.budget, by_error)
        steps = training.steps
        updates = [{"row": step.row + 1, "weights": step.after.numbers()} for step in steps if step.mistake]
        data = {
            "weights": steps[-1].after.numbers(),
            "converged": training.converged,
            "passes": training.passes,
            "updates": updates,
            "steps": [{"activation": step.activation, "weights": step.after.numbers()} for step in steps[:MOST_LINES]],
        }
        positive = problem.class_meant(self.positive)
        working = Updates(problem, training, points, labels, positive, self.rate, by_error, context.numerals)
        return Answer(
            data,
            working.write_up,
            steps=len(steps if "steps" in (self.marks or ["steps"]) else updates),
            derivations=lambda earlier: self._from_the_last(problem),
        )

    def _from_the_last(self, problem: Data) -> Iterator[tuple[Path, Rule]]:
        """The final blanks, from whichever pass of the table is the student's last, or from a table that is full."""
        count = max((int(cell.path[1]) for cell in self.form(problem).cells() if cell.key == "steps"), default=0)
        labels = problem.labels(self.positive)
        for passes in range(1, count // problem.size + 1):
            last = passes * problem.size
            activations = [entry("steps", step, "activation") for step in range(last - problem.size + 1, last + 1)]
            mistakes = summed(self._is_mistake(*each) for each in zip(activations, labels, strict=True))
            is_clean = by_sign(mistakes, False, True, False)
            ends = ["True", "False"] if passes == self.passes else ["True"]
            yield ("converged",), is_clean if last + problem.size > count else pick(is_clean, {"True": True})
            yield ("passes",), pick(is_clean, dict.fromkeys(ends, passes))
            for i in range(1, self.width(problem) + 1):
                yield ("weights", i), pick(is_clean, dict.fromkeys(ends, entry("steps", last, "weights", i)))
        if 0 < count < problem.size * self.passes:
            for i in range(1, self.width(problem) + 1):  # the sheet says to stop when the table is full
                yield ("weights", i), entry("steps", count, "weights", i)
            yield from self._past_the_table(problem, count) if problem.size <= MOST_BLANK_ROWS else ()

    def _past_the_table(self, problem: Data, count: int) -> Iterator[tuple[Path, Rule]]:
        """The final blanks of a student who goes on from the last of `count` steps, on scrap paper."""
        labels, places = problem.labels(self.positive), range(1, self.width(problem) + 1)
        mistakes, passes, *weights, activation = (item(STATE, i) for i in range(1, len(places) + 4))

        def steps(rows: range) -> Iterator[Rule]:
            for row in rows:
                features, label = self.features(problem, row), labels[row]
                yield list_of([mistakes, passes, *weights, dot(weights, features)])
                size = self._update_size(activation, label) * (self.rate * label)
                moved = (size * x + weight for weight, x in zip(weights, features, strict=True))
                yield list_of([mistakes + self._is_mistake(activation, label), passes, *moved])

        earlier, last = divmod(count - 1, problem.size)
        activations = [entry("steps", count - last + row, "activation") for row in range(last + 1)]
        so_far = summed(map(self._is_mistake, activations, labels))
        start = list_of([so_far, earlier + 1, *(entry("steps", count, "weights", i) for i in places)])
        next_pass = list_of([0, passes + by_sign(mistakes, 0, 0, 1), *weights])
        more = min(self.passes - earlier - 1, _MOST_STEPS_PAST_THE_TABLE // problem.size)
        end = repeated(start, steps(range(last + 1, problem.size)))
        end = repeated(end, [next_pass, *steps(range(problem.size))], more)
        yield ("converged",), by_sign(item(end, 1), False, True, False)
        yield ("passes",), item(end, 2)
        for i in places:
            yield ("weights", i), item(end, 2 + i)

    def _update_size(self, activation: Operand, label: int) -> Rule:
        """How many times rate · label · features is added."""
        if self.rule == "error":
            return by_sign(activation * label, 2, 1 - _PREDICTS[self.zero] * label, 0)
        return self._is_mistake(activation, label)

    def _is_mistake(self, activation: Operand, label: int) -> Rule:
        return by_sign(activation * label, 1, int(_PREDICTS[self.zero] != label), 0)


def _weight(symbol: Text, when: Callable[[int], str]) -> Column:
    return Column(symbol, label=lambda number: f"{plain(symbol)}, {when(number)}", updates=True)
