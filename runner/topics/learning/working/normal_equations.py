"""Least squares, worked: the sums, the normal equations, their solution and the errors."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import Beside, Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, Term, maths, ratio
from runner.basics.numbers import Number, simplest
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, lead, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TERMS, rows_for
from runner.topics.learning.algorithms.least_squares import Fit
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import combination, products, stated_weights, subscripted, weighted_sum
from runner.topics.learning.working.model_plots import fitted_line

_MOST_WORKED = 4
"""With more weights, the equations are shown without the sums and the elimination."""


@frozen
class NormalEquations:
    data: Data
    points: Sequence[Sequence[Number]]
    targets: Column
    penalties: Sequence[Number]
    fit: Fit
    case: Sequence[Number] | None
    numerals: Numerals

    @property
    def _has_bias(self) -> bool:
        return len(self.penalties) > len(self.data.features)

    def _symbols(self, letter: str = "w") -> list[Math]:
        return subscripted(letter, len(self.data.features), self._has_bias)

    def write_up(self) -> list[Block]:
        rule = maths("Σ_j (Σ {f_i} {f_j}) w_j = Σ {f_i} t")
        template = (
            "At the minimum, the slope in each weight {weight} is 0. That gives its normal equation, {rule}, where the "
            "inner sums are over the rows."
        )
        opening: list[Text] = [say(template, weight=maths("w_i"), rule=rule)]
        if ridge := self.penalties[-1]:
            template = (
                "The penalty adds {term} on the left, for each weight but the bias."
                if self._has_bias
                else "The penalty adds {term} on the left."
            )
            opening.append(say(template, term=maths("{} · w_i", self.numerals.exact(ridge))))
        blocks: list[Block] = [Paragraph(sentences(*opening))]
        is_worked = len(self.penalties) <= _MOST_WORKED
        if is_worked:
            blocks.append(bullets(self._sums()))
        if len(self.penalties) <= MOST_TERMS:
            blocks += [lead("The normal equations are:"), self._system(self.fit.equations)]
        if not self.fit.is_unique:
            template = (
                "One equation follows from the others, so many choices of weights are best. They all give the same "
                "outputs; one is {weights}."
            )
            blocks.append(para(template, weights=stated_weights(self.fit.weights, self.numerals)))
        elif is_worked:
            blocks += self._elimination()
        blocks.append(Beside([self._errors(), *self._figure()]))
        if self.case and self.fit.is_unique:
            blocks.append(para("For the case, the output is {output}.", output=self._output(self.case)))
        return [*blocks, self._result()]

    def _sums(self) -> list[Text]:
        names: list[Term] = [*self._symbols("f"), maths("t")]
        rows = [[*point, self.targets.number(row)] for row, point in enumerate(self.points)]
        sums: list[Text] = []
        for i, equation in enumerate(self.fit.equations):
            for j in range(i, len(names)):
                name = maths("Σ {}^2", names[i]) if i == j else maths("Σ {} {}", names[i], names[j])
                terms = [[row[j]] if self._has_bias and not i else [row[i], row[j]] for row in rows]
                value = equation[j] - self.penalties[i] * (i == j)
                shows = (number for term in terms for number in term)
                sums.append(self.numerals.equals(products(terms, self.numerals), shows, value, name))
        return sums

    def _system(self, equations: Sequence[Sequence[Number]]) -> Table:
        numerals = self.numerals.worked
        rows: list[list[Text]] = [
            [combination(each[:-1], self._symbols(), numerals), numerals.relation(*each), numerals.of(each[-1])]
            for each in equations
        ]
        return Table([], rows, align="rcl", style="bare")

    def _elimination(self) -> list[Block]:
        """The matrix is positive definite, so no equation on the way lacks its own weight."""
        numerals, symbols, weights = self.numerals.worked, self._symbols(), self.fit.weights
        equations = [list(each) for each in self.fit.equations]
        blocks: list[Block] = []
        for i, symbol in enumerate(symbols[:-1]):
            pivot = equations[i]
            times = [simplest(Fraction(each[i], pivot[i])) for each in equations[i + 1 :]]
            for each, multiple in zip(equations[i + 1 :], times, strict=True):
                each[:] = [simplest(own - multiple * other) for own, other in zip(each, pivot, strict=True)]
            template = "To remove {weight}, take the first of these, times {multiples}, from the second:"
            if len(times) > 1:
                template = "To remove {weight}, take the first of these from the others, times {multiples} in turn:"
            blocks.append(lead(template, weight=symbol, multiples=series(map(numerals.marked, times))))
            blocks.append(self._system(equations[i + 1 :]))
        solved: list[Text] = []
        for i in reversed(range(len(symbols))):
            *left, right = equations[i]
            top = numerals.of(right)
            for coefficient, weight in zip(left[i + 1 :], weights[i + 1 :], strict=True):
                top = maths("{} − {}", top, products([[coefficient, weight]], numerals))
            quotient = ratio(top, numerals.of(left[i]))
            solved.append(numerals.equals(quotient, [*equations[i], *weights[i + 1 :]], weights[i], symbols[i]))
        return [*blocks, para("So {weights}.", weights=series(solved))]

    def _output(self, features: Sequence[Number]) -> Math:
        value = Vector.of(self.fit.weights).dot(Vector.of(features))
        return weighted_sum(self.fit.weights, features, self._has_bias, value, self.numerals.worked)

    def _errors(self) -> Table:
        def row(i: int) -> list[Text]:
            error = self.targets.number(i) - self.fit.outputs[i]
            numbers = map(self.numerals.worked.marked, (error, error * error))
            return [str(i + 1), self.numerals.marked(self.targets.number(i)), self._output(self.points[i]), *numbers]

        head: list[Text] = [say("Row"), maths("t"), maths("o = w · f"), maths("t − o"), maths("(t − o)^2")]
        total: list[Text] = [say("Sum"), "", "", "", self.numerals.marked(self.fit.error)]
        return Table(head, [*rows_for(range(self.data.size), row), total], align="rrlrr")

    def _figure(self) -> list[Block]:
        plot = fitted_line(self.data, self.targets, self.fit.weights)
        caption = say("The fitted line." if self.fit.is_unique else "One of the best lines.")
        return [Figure(plot, caption, line("The rows as points, and the line that fits them."))] if plot else []

    def _result(self) -> Result:
        numerals, weights = self.numerals, self.fit.weights
        error = say("The error is {error}.", error=Strong(numerals.equation(maths("E"), value=self.fit.error)))
        if not self.fit.is_unique:
            many = say("There is {verdict}.", verdict=Strong(say("no single best choice of weights")))
            return Result([Paragraph(sentences(many, error))])
        model = combination(weights, [*[None] * self._has_bias, *self.data.attributes], numerals)
        found = say(
            "The weights are {weights}, so {target} is predicted as {model}.",
            weights=Strong(stated_weights(weights, numerals)),
            target=self.targets.name,
            model=model,
        )
        case: Text = ""
        if self.case:
            prediction = Strong(numerals.marked(Vector.of(weights).dot(Vector.of(self.case))))
            case = say("The output for the case is {prediction}.", prediction=prediction)
        return Result([Paragraph(sentences(found, error, case))])
