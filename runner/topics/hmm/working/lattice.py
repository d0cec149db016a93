"""Viterbi's trellis: its arithmetic, its back pointers and the best path."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import chain, linear, maths
from renderers.pictures.trellis import Stage, Trellis, TrellisNode
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, line, para, say, series
from runner.topics.hmm.algorithms.viterbi import Column, largest_of
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common

_MOST_DRAWN = 12


@frozen
class TrellisStory:
    problem: Markov
    columns: Sequence[Column]
    path: Sequence[int]
    """Empty if the observations are impossible."""
    numbers: Numerals

    def _picture(self, known: int, path: Sequence[int]) -> Trellis:
        stages = []
        for time, column in enumerate(self.columns[:_MOST_DRAWN], 1):
            spots = [
                TrellisNode(linear(self.numbers.marked(score)), pointers[0] if pointers and score else None)
                if time <= known
                else TrellisNode()
                for score, pointers in zip(column.scores.numbers(), column.pointers, strict=True)
            ]
            stages.append(Stage([f"t = {time}", self.problem.observations[time - 1]], spots))
        return Trellis(self.problem.states, stages, path[:_MOST_DRAWN])

    def figure(self) -> Figure | None:
        if len(self.problem.states) > common.MOST_STATES:
            return None
        caption = say("The trellis. Arrows are back pointers, and the likeliest path is thick.")
        if len(self.columns) > _MOST_DRAWN:
            template = (
                "The first {count} times of the trellis. Arrows are back pointers, and the likeliest path is thick."
            )
            caption = say(template, count=_MOST_DRAWN)
        alt = line("A trellis with a row for each state and a column for each time.")
        return Figure(self._picture(len(self.columns), self.path), caption, alt)

    def _rows(self, time: int) -> list[list[Text]]:
        problem = self.problem
        numbers = self.numbers
        column = self.columns[time - 1]
        before = self.columns[time - 2].scores.numbers() if time > 1 else problem.initial
        emission = problem.emission[problem.observations[time - 1]]
        rows: list[list[Text]] = []
        for state, score in enumerate(column.scores.numbers()[: common.MOST_STATES]):
            ways = [
                [old, row[state]] for old, row in zip(before, problem.transition, strict=True) if old and row[state]
            ]
            if time == problem.initial_at:
                ways = [[problem.initial[state]]]
            if len(ways) < 2:
                reach = numbers.products(ways)
            elif time == 1:
                reach = maths("({})", numbers.products(ways))
            else:
                reach = maths("max({})", chain(",", map(numbers.product, ways)))
            working = maths("{} · {}", reach, numbers.of(emission[state]))
            operands = [emission[state], *(factor for way in ways for factor in way)]
            pointers = [problem.states[pointer] for pointer in column.pointers[state]] if score else []
            rows.append([numbers.equals(working, operands, score), series(pointers, "or", most=3) or "–"])
        return rows

    def blocks(self) -> list[Block]:
        problem = self.problem
        figure = self.figure()
        times = common.worked_times(problem, len(self.columns))

        def frame(time: int) -> Trellis | None:
            return self._picture(time, self.path if time == times[-1] else []) if figure else None

        template = (
            "Write {score} for the probability of the likeliest path to {state} at time {time}, together with the "
            "observations so far. Then {first}, and {later}. The back pointer is the state that gives the maximum."
        )
        opening = lead(
            template,
            score=maths("m_t(x)"),
            state=maths("x"),
            time=maths("t"),
            first=maths("m_1(x) = P(X_1 = x) · P(e_1 | x)"),
            later=maths("m_t(x) = max_{x′} (m_{t−1}(x′) · P(x | x′)) · P(e_t | x)"),
        )
        steps = common.stepper(problem, times, [maths("m_t"), words("Back pointer")], self._rows, figure, frame)
        return [opening, steps, *common.left_out(problem, len(times), len(self.columns)), *self._tracing()]

    def sketch(self) -> list[Block]:
        """The first column that takes a maximum, if there is one."""
        time = min(2, len(self.columns))
        return common.sketch(self.problem, time, [[score] for score, _ in self._rows(time)])

    def _tracing(self) -> list[Block]:
        if not self.path:
            return []
        last = self.problem.states[self.path[-1]]
        blocks: list[Block] = [
            para("The last column is largest at {state}, and the back pointers from there give the path.", state=last)
        ]
        ties = [column.pointers[state][1:] for column, state in zip(self.columns, self.path, strict=True)]
        if any(ties) or largest_of(self.columns[-1].scores.weights)[1:]:
            blocks.append(para("Another path is just as likely. Here each tie goes to the state that is listed first."))
        return blocks
