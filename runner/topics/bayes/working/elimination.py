"""Variable elimination: each product and sum as a formula, and each new factor as a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from renderers.document import Block, Paragraph, Step, Steps, Table, Text
from renderers.maths import Math, maths
from renderers.phrases import words
from runner.basics.numbers import Number
from runner.exercise.prose import counted, lead, para, say, sentences, series, shortened
from runner.exercise.reckoning import Reckoning
from runner.topics.bayes import notation
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Factor, Variable, assignments, size
from runner.topics.bayes.algorithms.inference import Elimination, Inference
from runner.topics.bayes.figures import MOST_MARKED, marked_picture
from runner.topics.bayes.problem import Net
from runner.topics.bayes.working.common import cut_table, names, normalising

_MOST_IN_FULL = 8
_MOST_COLUMNS = 6


def _factor_names(run: Inference, given: Assignment) -> dict[Factor, Math]:
    used = [*run.left, *(factor for step in run.steps for factor in step.joined)]
    own: dict[Factor, Math] = {
        table: notation.conditional(table, given) for table in used if isinstance(table, Conditional)
    }
    return own | {step.factor: notation.factor(number, step.factor.over) for number, step in enumerate(run.steps, 1)}


def _formula(step: Elimination, names: Mapping[Factor, Math]) -> Math:
    product = notation.product([names[factor] for factor in step.joined])
    return maths("{} = {}", names[step.factor], notation.summed_over([step.variable], product))


def formulas(run: Inference, given: Assignment) -> list[Math]:
    names = _factor_names(run, given)
    return [_formula(step, names) for step in run.steps]


@dataclass(frozen=True)
class EliminationStory:
    net: Net
    tables: Sequence[Conditional]
    asked: Sequence[Variable]
    given: Assignment
    run: Inference
    numbers: Reckoning
    by_size: bool
    """Whether the order was chosen by the size of the new factors."""

    @cached_property
    def _names(self) -> dict[Factor, Math]:
        return _factor_names(self.run, self.given)

    def blocks(self) -> list[Block]:
        steps = self.run.steps
        factors = series((self._names[table] for table in self.tables), most=12)
        opening = [say("The factors are {factors}.", factors=factors)]
        if self.by_size and len(steps) > 1:
            order = names(step.variable for step in steps)
            opening.append(say("Taking each time the smallest new factor gives the order {order}.", order=order))
        blocks: list[Block] = [Paragraph(sentences(*opening))]
        if len(steps) > _MOST_IN_FULL:
            blocks += self._summary()
        elif steps:
            blocks.append(Steps(None, [*map(self._step, steps)]))
        return blocks + self._last_product()

    def _step(self, step: Elimination) -> Step:
        variable, joined, factor = step

        def rows() -> Iterator[list[Text]]:
            for row in assignments(factor.over):
                terms = [self._entries(joined, row | {variable: value}) for value in variable.values]
                yield [*row.values(), self.numbers.sum_of_products(terms, factor.at(row))]

        told = say(
            "Sum out {variable}: {formula}.", variable=notation.name(variable), formula=_formula(step, self._names)
        )
        blocks: list[Block]
        if all(weight == factor.denominator for weight in factor.weights):
            blocks = [para("{step} Every entry is 1.", step=told)]
        elif not factor.over:
            blocks = [para("{step} It is a single number: {value}.", step=told, value=next(rows())[0])]
        elif len(factor.over) > _MOST_COLUMNS:
            blocks = [para("{step} Its {rows} are left out.", step=told, rows=counted(size(factor.over), "row"))]
        else:
            head = [*map(notation.name, factor.over), self._names[factor]]
            blocks = [Paragraph(told, lead=True), cut_table(head, rows(), size(factor.over))]
        if len(self.net.parents) > MOST_MARKED:
            return Step(blocks)
        done = {each.variable: str(i) for i, each in enumerate(self.run.steps[: self.run.steps.index(step) + 1], 1)}
        return Step(blocks, frame=marked_picture(self.net, self.given, stressed=[variable], dashed=done, badges=done))

    def _entries(self, factors: Sequence[Factor], values: Assignment) -> list[Number]:
        return [factor.at({**values, **self.given}) for factor in factors]

    def _summary(self) -> list[Block]:
        steps = self.run.steps
        rows: list[list[Text]] = [
            [notation.name(step.variable), _formula(step, self._names), f"{size(step.factor.over):,}"] for step in steps
        ]
        head = [words("Sum out"), words("New factor"), words("Rows")]
        told = lead("There are {steps}, so the factors' tables are left out.", steps=counted(len(steps), "step"))
        return [told, Table(head, shortened(rows, 40), align="llr")]

    def _last_product(self) -> list[Block]:
        left = self.run.left
        product = notation.product([self._names[factor] for factor in left])
        formula = maths("{} = {}", notation.joint(self.asked, self.given), product)
        told = say(
            "Multiply the factors that are left: {formula}." if left[1:] else "That leaves {formula}.", formula=formula
        )
        return normalising(
            told, self.asked, self.given, self.run.joint, lambda row, _: [self._entries(left, row)], self.numbers
        )
