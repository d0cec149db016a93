"""Fitting a linear model by least squares."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Paragraph, Text
from renderers.maths import chain, maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import instruct, line, say, sentences
from runner.exercise.shortening import MOST_NEEDED, elided
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Amount, Name
from runner.topics.learning.algorithms.least_squares import least_squares
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.asks._common import case_given
from runner.topics.learning.asks._linear import MOST_WEIGHTS, LinearQuestion, dot
from runner.topics.learning.problem import Data
from runner.topics.learning.working.normal_equations import NormalEquations

_MOST_EQUATIONS = 4
_MOST_OUTPUTS = 12
_ACROSS = 6


class Regress(LinearQuestion):
    """The linear model with the least sum of squared errors. The target is a number.

    Answer: `weights`, or null if many are best; `error`, the sum of squares without any penalty; `equations`, each
    normal equation's coefficients and then its right side; `outputs`, for the first 200 rows; and for a case, its
    `prediction`, which is null if the weights are.
    """

    subject = "Linear regression"
    headlines = ("weights", "error", "prediction")
    prompt_suffices = True
    computed_by = (least_squares,)
    differences: ClassVar = {
        "weights": "the weights are {new}, not {old}",
        "error": "the sum of squared errors is {new}, not {old}",
        "prediction": "the prediction is {new}, not {old}",
    }

    ridge: Amount = Field(0, description="Adds ridge · ‖w‖², with the bias left out, to the error to be minimised.")
    values: dict[Name, Name] | None = Field(None, description="A case to predict, with a value for every column.")

    def check(self, problem: Data) -> None:
        self.require_quantity(problem)
        self.require_numbers(problem)
        self._case(problem)

    def _case(self, problem: Data) -> list[Number] | None:
        """The features of the case to predict, if the question gives one."""
        if self.values is None:
            return None
        case = self.case_of(self.values, problem, measured=True)
        if missing := [column.name for column in problem.features if column not in case]:
            raise SpecError(self.place("values"), f"the case needs a value for {quoted(missing[0])}; add it")
        return [*[1] * self.bias, *(value for value in case.values() if not isinstance(value, str))]

    def in_decimals(self, problem: Data) -> bool:
        return problem.has_decimals or self.require_quantity(problem).has_decimals

    def wording(self, problem: Data) -> Text:
        fit = say("Fit a linear model by ridge regression." if self.ridge else "Fit a linear model by least squares.")
        return sentences(fit, say("Then predict the case.") if self.values else "")

    def givens(self, problem: Data) -> list[Block]:
        template = "A row's features are {features}, its output is {output}, and its target {t} is its {target}."
        model = say(
            template,
            features=self.features_named(problem),
            output=maths("o = w · f"),
            t=maths("t"),
            target=problem.classes.name,
        )
        error = maths("E = Σ (t − o)^2")
        aim = say("The weights make the error {error} least.", error=error)
        if self.ridge:
            squares = chain("+", elided([maths("{}^2", w) for w in self.symbols(problem)[self.bias :]]))
            penalised = "E + {} · ({})" if len(problem.features) > 1 else "E + {} · {}"
            total = maths(penalised, DECIMALS.exact(self.ridge), squares)
            aim = say("The error is {error}, and the weights make {total} least.", error=error, total=total)
        return [Paragraph(sentences(model, aim)), *([case_given(self.values)] if self.values else [])]

    def conventions(self, problem: Data) -> list[Text]:
        return [] if self.ridge else [instruct("If many choices of weights are best, write none for the weights.")]

    def form(self, problem: Data) -> Form:
        width = self.width(problem)
        has_equations = width <= _MOST_EQUATIONS
        has_outputs = width <= MOST_WEIGHTS and problem.size <= _MOST_OUTPUTS
        pieces: list[Piece] = [self._equations(problem)] if has_equations else []
        pieces.append(
            self.weight_blanks(
                problem, say("The weights."), lambda i: _solved(i, width, width) if has_equations else None
            )
        )
        error = None
        if has_outputs:
            pieces.append(self._outputs(problem))
            targets = self.require_quantity(problem)
            error = summed((targets.number(row) - entry("outputs", row + 1)) ** 2 for row in range(problem.size))
        pieces.append(Cell(("error",), CellType.NUMBER, say("The error {error}", error=maths("E")), rule=error))
        if case := self._case(problem):
            rule = dot(self.weight_entries(problem), case) if width <= MOST_WEIGHTS else None
            pieces.append(Cell(("prediction",), CellType.NUMBER, say("The output for the case"), rule=rule))
        marks = {
            "equations": 2 * has_equations,
            "weights": 2,
            "outputs": has_outputs,
            "error": 1,
            "prediction": bool(case),
        }
        if not self.fill_in:
            marks |= {"equations": 0, "outputs": 0}
        return Form(pieces, {key: int(weight) for key, weight in marks.items() if weight}, lines=5)

    def _equations(self, problem: Data) -> Grid:
        symbols = self.symbols(problem)
        head = [*(say("Coefficient of {weight}", weight=symbol) for symbol in symbols), say("Right side")]

        def cell(i: int, j: int) -> Cell:
            label = line("{what} in the equation for {weight}", what=head[j - 1], weight=symbols[i - 1])
            return Cell(("equations", i, j), CellType.NUMBER, label, rule=entry("equations", j, i) if j < i else None)

        system = (
            maths("(X^T X + {} · D) w = X^T t", DECIMALS.exact(self.ridge)) if self.ridge else maths("X^T X w = X^T t")
        )
        caption: Text = say(
            "The normal equations {system}, not simplified. Each row of {matrix} is a row's features.",
            system=system,
            matrix=maths("X"),
        )
        if self.ridge:
            template = (
                "{matrix} is the identity matrix, but with 0 for the bias."
                if self.bias
                else "{matrix} is the identity matrix."
            )
            caption = sentences(caption, say(template, matrix=maths("D")))
        rows: list[list[Text | Cell]] = [
            [symbol, *(cell(i, j) for j in range(1, len(head) + 1))] for i, symbol in enumerate(symbols, 1)
        ]
        return Grid([say("Equation for"), *head], rows, caption)

    def _outputs(self, problem: Data) -> Grid:
        def cell(row: int) -> Cell:
            rule = dot(self.weight_entries(problem), self.features(problem, row - 1))
            return Cell(("outputs", row), CellType.NUMBER, line("Output for row {row}", row=row), rule=rule)

        rows = range(1, problem.size + 1)
        if problem.size <= _ACROSS:
            return Grid([say("Row {row}", row=row) for row in rows], [[*map(cell, rows)]], say("The outputs."))
        return Grid([say("Row"), say("Output")], [[str(row), cell(row)] for row in rows], say("The outputs."))

    def answer(self, problem: Data, context: Context) -> Answer:
        context.budget.spend(problem.size * self.width(problem) // 2)
        points = [self.features(problem, row) for row in range(problem.size)]
        targets = self.require_quantity(problem)
        penalties = [0] * self.bias + [self.ridge] * len(problem.features)
        fit = least_squares(points, [*map(targets.number, range(problem.size))], penalties, context.budget)
        data: dict[str, Any] = {
            "weights": fit.weights if fit.is_unique else None,
            "error": fit.error,
            "equations": fit.equations,
            "outputs": fit.outputs[:MOST_NEEDED],
        }
        if case := self._case(problem):
            data["prediction"] = Vector.of(fit.weights).dot(Vector.of(case)) if fit.is_unique else None
        decimals = context.numerals.as_decimals
        numerals = context.numerals if decimals.rounds(*fit.weights, fit.error) else decimals
        working = NormalEquations(problem, points, targets, penalties, fit, case, numerals)
        return Answer(data, working.write_up, derivations=lambda _: _substituted_back(self.width(problem)))


def _solved(unknown: int, width: int, size: int) -> Rule:
    """A weight from the first `size` of the student's own equations, by Cramer's rule. Later weights are as written."""
    columns = range(1, size + 1)

    def coefficient(row: int, column: int) -> Rule:
        written = entry("equations", row, column)
        known = [entry("equations", row, later) * entry("weights", later) for later in range(size + 1, width + 1)]
        return written - summed(known) if known and column > width else written

    def determinant(order: Sequence[int]) -> Rule:
        """Of these columns of the last so many equations."""
        first = [coefficient(size - len(order) + 1, column) for column in order]
        if len(order) == 1:
            return first[0]
        terms = (each * determinant([*order[:i], *order[i + 1 :]]) for i, each in enumerate(first))
        return summed(-term if i % 2 else term for i, term in enumerate(terms))

    return determinant([width + 1 if column == unknown else column for column in columns]) / determinant(columns)


def _substituted_back(width: int) -> list[tuple[Path, Rule]]:
    """Each weight from the later ones, as the worked answer finds them."""
    return [(("weights", i), _solved(i, width, i)) for i in range(1, width) if width <= _MOST_EQUATIONS]
