"""The forward pass, predict and then update; the backward pass; and their product."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import prod

from renderers.document import Block, Paragraph, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from renderers.pictures import Picture
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, para, say, sentences
from runner.topics.hmm.algorithms.beliefs import Moment
from runner.topics.hmm.algorithms.chains import Vector
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common


@frozen
class PassWorking:
    """Writes up the passes of filtering and smoothing."""

    problem: Markov
    moments: Sequence[Moment]
    numbers: Numerals

    def _weights(self, time: int) -> list[Number]:
        """The prediction times the observation's probability."""
        emission = self.problem.emission[self.problem.observations[time - 1]]
        return [p * chance for p, chance in zip(self.moments[time - 1].predicted.normalised(), emission, strict=True)]

    def _forward_rows(self, time: int) -> list[list[Text]]:
        problem = self.problem
        before = self.moments[time - 2].updated.normalised() if time > 1 else problem.initial
        predicted = self.moments[time - 1].predicted.normalised()
        seen = common.seen_at(problem, time)
        weights = self._weights(time) if seen else []
        rows = []
        for state, p in enumerate(predicted[: common.MOST_STATES]):
            terms = problem.ways_to(state, before)
            moved = time > problem.initial_at
            row: list[Text] = [self.numbers.sum_of_products(terms, p) if moved else self.numbers.marked(p)]
            if seen:
                row.append(self.numbers.sum_of_products([[p, problem.emission[seen][state]]], weights[state]))
                row.append(self._normalised(weights[state], sum(weights)))
            elif problem.observations:
                row += ["–", "–"]
            rows.append(row)
        return rows

    def _normalised(self, weight: Number, total: Number) -> Text:
        return self.numbers.quotient(weight, total, Fraction(weight, total)) if total else "–"

    def _plotted_steps(
        self,
        head: Sequence[Text],
        rows_at: Callable[[int], list[list[Text]]],
        beliefs: Sequence[Sequence[Number]],
        caption: Text,
    ) -> list[Block]:
        """The first times, beside a plot of the beliefs so far."""
        problem, count = self.problem, len(self.moments)
        times = common.worked_times(problem, count)
        figure = common.plotted(problem, beliefs, caption)

        def frame(time: int) -> Picture | None:
            return common.plot(problem, beliefs[:time], len(beliefs)) if figure else None

        return [
            common.stepper(problem, times, head, rows_at, figure, frame),
            *common.left_out(problem, len(times), count),
        ]

    def forward(self, beliefs: Sequence[Sequence[Number]]) -> list[Block]:
        """The working of filtering, time by time, with a plot of any `beliefs`."""
        problem = self.problem
        predicting = maths("B′_t(x) = Σ_{x′} B_{t−1}(x′) · P(x | x′)")
        told = say("Each step predicts, {predict}.", predict=maths("B_t(x) = Σ_{x′} B_{t−1}(x′) · P(x | x′)"))
        head = [words("Predict")]
        if problem.observations:
            template = "Each step predicts, {predict}, and then updates, {update}: it weighs, and divides by the sum."
            told = say(template, predict=predicting, update=maths("B_t(x) ∝ B′_t(x) · P(e_t | x)"))
            head += [words("Weigh"), words("Normalise")]
        opening = sentences(
            say("Write {belief} for the belief at time {time}.", belief=maths("B_t"), time=maths("t")), told
        )
        caption = say("The belief in each state.")
        return [Paragraph(opening, lead=True), *self._plotted_steps(head, self._forward_rows, beliefs, caption)]

    def sketch(self) -> list[Block]:
        """The first step that both predicts and updates, if there is one."""
        time = min(1 + self.problem.initial_at, len(self.moments))
        return common.sketch(self.problem, time, self._forward_rows(time))

    def likelihood(self) -> list[Block]:
        count = len(self.problem.observations)
        if not 1 < count <= len(common.worked_times(self.problem, len(self.moments))):
            return []
        sums = [sum(self._weights(time)) for time in range(1, count + 1)]
        name = maths("P({})", common.observations_name(self.problem))
        product = self.numbers.sum_of_products([sums], prod(sums), name)
        return [para("The likelihood of the observations is the product of those sums: {product}.", product=product)]

    def backward(self, messages: Sequence[Vector]) -> list[Block]:
        problem = self.problem
        last = len(messages)

        def rows(time: int) -> list[list[Text]]:
            if time == last:
                return [["1"]] * len(problem.states)
            later = messages[time].numbers()
            emission = problem.emission_at(time + 1)
            values = messages[time - 1].numbers()[: common.MOST_STATES]
            terms = ([term for term in zip(row, emission, later, strict=True) if term[0]] for row in problem.transition)
            return [[self.numbers.sum_of_products(each, value)] for value, each in zip(values, terms, strict=False)]

        times = [last + 1 - step for step in common.worked_times(problem, last)]
        formula = maths("b_t(x) = Σ_{x′} P(x′ | x) · P(e_{t+1} | x′) · b_{t+1}(x′)")
        template = (
            "The backward pass starts from 1 at the last time, and gives the probability of what follows: {formula}."
        )
        blocks: list[Block] = [lead(template, formula=formula), common.stepper(problem, times, [maths("b_t")], rows)]
        if times[-1] > 1:
            blocks.append(para("The steps before time {time} go the same way, and are left out.", time=times[-1]))
        return blocks

    def combined(self, messages: Sequence[Vector], beliefs: Sequence[Sequence[Number]]) -> list[Block]:
        def rows(time: int) -> list[list[Text]]:
            pairs = list(zip(self.moments[time - 1].updated.normalised(), messages[time - 1].numbers(), strict=True))
            total = sum(map(prod, pairs))
            return [
                [self.numbers.sum_of_products([pair], prod(pair)), self._normalised(prod(pair), total)]
                for pair in pairs[: common.MOST_STATES]
            ]

        formula = maths("P(X_t = x | {}) ∝ B_t(x) · b_t(x)", common.observations_name(self.problem))
        return [
            lead("Smoothing multiplies the filtered belief by the backward message: {formula}.", formula=formula),
            *self._plotted_steps([maths("B_t · b_t"), words("Normalise")], rows, beliefs, say("The smoothed beliefs.")),
        ]
