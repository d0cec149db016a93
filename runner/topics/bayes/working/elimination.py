"""Variable elimination: each product and sum as a formula, and each new factor as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from renderers.document import Block, Paragraph, Step, Steps, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, lead, para, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Factor, assignments, size
from runner.topics.bayes.algorithms.inference import Elimination, Inference
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.working.common import cut_table, names, normalising
from runner.topics.bayes.working.figures import MOST_MARKED, marked_picture

_MOST_COLUMNS = 6


def factors_made(run: Inference) -> Block:
    """The result's sentence on which new factors were made, and how large they are."""
    steps = run.steps
    rows = counted(max(size(step.factor.over) for step in steps), "row")
    if len(steps) > MOST_EXAMPLES:
        return para("The largest of the {factors} has {rows}.", factors=counted(len(steps), "new factor"), rows=rows)
    made = series(notation.factor(number, step.factor.over) for number, step in enumerate(steps, 1))
    template = "Summing out {order} makes {factors}, with {rows}."
    if len(steps) > 1:
        template = "Summing out {order} makes {factors}. The largest has {rows}."
    return para(template, order=names(step.variable for step in steps), factors=made, rows=rows)


@frozen
class EliminationWorking:
    run: Inference
    numbers: Numerals

    @cached_property
    def _steps_by_factor(self) -> dict[Factor, int]:
        return {step.factor: number for number, step in enumerate(self.run.steps, 1)}

    def _name(self, factor: Factor) -> Math:
        if isinstance(factor, Conditional):
            return notation.conditional(factor, self.run.given)
        return notation.factor(self._steps_by_factor[factor], factor.over)

    def _formula(self, step: Elimination) -> Math:
        product = notation.product([*map(self._name, step.joined)])
        return maths("{} = {}", self._name(step.factor), notation.summed_over([step.variable], product))

    def sketch(self) -> list[Block]:
        return [Paragraph(self._formula(step)) for step in self.run.steps[:4]]

    def blocks(self, net: Net, by_size: bool) -> list[Block]:
        """`by_size` says whether the order was chosen by the size of the new factors."""
        steps = self.run.steps
        if len(steps) > MOST_EXAMPLES:
            return self._summary() + self._last_product()
        opening = [say("The factors are {factors}.", factors=series(map(self._name, self.run.tables), most=12))]
        if by_size and len(steps) > 1:
            order = notation.listing(step.variable for step in steps)
            opening.append(say("Taking each time the smallest new factor gives the order {order}.", order=order))
        caption = say("The net. The variables are numbered in the order in which they are summed out.")
        stepper = [Steps(None, [self._step(net, step) for step in steps], frame_caption=caption)] if steps else []
        return [Paragraph(sentences(*opening)), *stepper, *self._last_product()]

    def _step(self, net: Net, step: Elimination) -> Step:
        variable, joined, factor = step

        def rows() -> Iterator[list[Text]]:
            for row in assignments(factor.over):
                terms = [self._entries(joined, row | {variable: value}) for value in variable.values]
                yield [*row.values(), self.numbers.sum_of_products(terms, factor.at(row))]

        told = say("Sum out {variable}: {formula}.", variable=notation.name(variable), formula=self._formula(step))
        blocks: list[Block]
        if all(weight == factor.denominator for weight in factor.weights):
            blocks = [para("{step} Every entry is 1.", step=told)]
        elif not factor.over:
            blocks = [para("{step} It is a single number: {value}.", step=told, value=next(rows())[0])]
        elif len(factor.over) > _MOST_COLUMNS:
            blocks = [para("{step} Its {rows} are left out.", step=told, rows=counted(size(factor.over), "row"))]
        else:
            head = [*map(notation.name, factor.over), self._name(factor)]
            blocks = [Paragraph(told, lead=True), cut_table(head, rows(), size(factor.over))]
        if len(net.parents) > MOST_MARKED:
            return Step(blocks)
        done = {each.variable: str(i) for i, each in enumerate(self.run.steps[: self.run.steps.index(step) + 1], 1)}
        picture = marked_picture(net, self.run.given, stressed=[variable], dashed=done, badges=done)
        legend = [
            (TreeNode([], stressed=True, dashed=True), words("summed out now")),
            (TreeNode([], dashed=True), words("summed out before")),
            *[(TreeNode([], faded=True), words("evidence"))] * bool(self.run.given),
        ]
        return Step(blocks, frame=replace(picture, legend=legend))

    def _entries(self, factors: Sequence[Factor], values: Assignment) -> list[Number]:
        return [factor.at({**values, **self.run.given}) for factor in factors]

    def _summary(self) -> list[Block]:
        steps = self.run.steps
        rows: Iterator[list[Text]] = ([self._formula(step), f"{size(step.factor.over):,}"] for step in steps)
        told = lead("There are {steps}, so the factors' tables are left out.", steps=counted(len(steps), "step"))
        return [told, cut_table([words("New factor"), words("Rows")], rows, len(steps))]

    def _last_product(self) -> list[Block]:
        _, asked, given, joint, _, left = self.run
        formula = maths("{} = {}", notation.joint(asked, given), notation.product([*map(self._name, left)]))
        template = "Multiply the factors that are left: {formula}." if left[1:] else "That leaves {formula}."
        told = say(template, formula=formula)
        return normalising(told, asked, given, joint, lambda row, _: [self._entries(left, row)], self.numbers)
