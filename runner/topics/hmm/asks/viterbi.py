"""The likeliest sequence of states."""

from collections.abc import Iterator, Sequence
from functools import partial

from renderers.document import Block, Figure, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import chain, linear, maths
from renderers.pictures.trellis import Stage, Trellis, TrellisNode
from runner.exercise.answer import Answer, AnyRoute, Context
from runner.exercise.follow_through import Operand, Path, Rule, entry, first_best, largest, listed, pick
from runner.exercise.form import Cell, CellType, Form, named
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, line, para, result, say, series
from runner.exercise.question import Question, old_to_new
from runner.topics.hmm.algorithms.chains import quotient
from runner.topics.hmm.algorithms.viterbi import Column, largest_of, likeliest_path, on_likeliest_paths, trellis
from runner.topics.hmm.forms import tables
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common

_MOST_DRAWN = 12
_MOST_TRACED = 30
"""With more scores than this, a student's path is not checked against their own scores."""


class Viterbi(Question[Markov]):
    """The Viterbi algorithm. Time 0 is summed out. Ties go to the first last state, then the first predecessor.

    Answer: `path`, from time 1; `p`, its probability together with the observations; `scores`, the first 20 columns
    of the trellis, each by state. If the observations are impossible, `p` is 0 and the others null.
    """

    subject = "Viterbi algorithm"
    advice = "give fewer observations"
    headlines = ("path", "p")
    computed_by = (trellis, likeliest_path)
    differences = old_to_new(path="the likeliest path", p="the path's probability")

    def check(self, problem: Markov) -> None:
        problem.need(self, "initial", "observations")

    def wording(self, problem: Markov) -> Text:
        return say("Use the Viterbi algorithm to find the likeliest sequence of states.")

    def specifics(self, problem: Markov) -> list[Text]:
        return [say("Use the Viterbi algorithm.")]

    def conventions(self, problem: Markov) -> list[Text]:
        return [
            problem.timing(),
            *problem.if_impossible(),
            *([] if problem.initial_at else [say("A path starts at time 1, with the state at time 0 summed out.")]),
            say("A path's score is its probability together with the observations, and is not normalised."),
        ]

    def form(self, problem: Markov) -> Form:
        last = len(problem.observations)
        times = tables.times_asked(problem, last, self.rows)

        entries = partial(tables.entries, problem, "scores")

        def scores(time: int) -> Sequence[Operand]:
            arriving = zip(*problem.transition, strict=True)
            best = [largest(*tables.product(entries(time - 1), column)) for column in arriving]
            reach = best if time > 1 else tables.predicted(problem, "scores", 1)
            return tables.product(reach, problem.emission_at(time))

        lines = [tables.BlankRow("scores", time, say("Best score"), partial(scores, time)) for time in times]
        path = Cell(("path",), CellType.ROUTE, say("Likeliest path"), named(problem.states))
        chance = Cell(
            ("p",), CellType.NUMBER, say("Its score"), rule=largest(*entries(last)) if last in times else None
        )
        return Form([*tables.grids(problem, lines), path, chance], {"scores": 3, "path": 2, "p": 1}, lines=4)

    def answer(self, problem: Markov, context: Context) -> Answer:
        columns = trellis(problem.chain, problem.observations, context.budget)
        path = likeliest_path(columns)
        working = _Working(problem, columns, path or [], context.numerals.worked)
        if path is None:
            data, consequence = {"path": None, "p": 0, "scores": None}, "So every path has probability 0."
            return Answer(data, lambda: [*working.blocks(), common.impossible(problem, len(columns), consequence)])
        states = [problem.states[state] for state in path]
        chance = quotient(columns[-1].scores.weights[path[-1]], columns[-1].scores.denominator)
        scores = [problem.by_state(column.scores.numbers()) for column in columns[: tables.MOST_TIMES]]

        def write_up() -> list[Block]:
            template = "The likeliest path is {path}. Together with the observations, its probability is {chance}."
            return [
                *working.blocks(),
                result(template, path=common.route(states), chance=context.numerals.marked(chance)),
            ]

        return Answer(
            {"path": states, "p": chance, "scores": scores},
            write_up,
            sketch=working.sketch,
            leeway=lambda: {("path",): _any_likeliest(problem, columns)},
            steps=len(columns),
            derivations=lambda earlier: _traced_back(problem),
        )


def _traced_back(problem: Markov) -> Iterator[tuple[Path, Rule]]:
    """The path that a student's own scores give, with ties going to the first state or to the last."""
    last = len(problem.observations)
    if last * len(problem.states) > _MOST_TRACED:
        return
    forwards = list(enumerate(problem.states))
    for states in (forwards, forwards[::-1]):
        path = [first_best({state: entry("scores", last, state) for _, state in states})]
        for time in range(last - 1, 0, -1):
            before = {
                to: first_best({state: entry("scores", time, state) * problem.transition[i][j] for i, state in states})
                for j, to in states
            }
            path.append(pick(path[-1], before))
        yield ("path",), listed(reversed(path))


def _any_likeliest(problem: Markov, columns: Sequence[Column]) -> AnyRoute:
    steps: list[dict[str, int]] = [{}]
    nodes: dict[int, int] = {}
    for column, states in zip(columns, on_likeliest_paths(columns), strict=True):
        before = nodes
        nodes = {state: len(steps) + i for i, state in enumerate(states)}
        steps += [{} for _ in states]
        for state, node in nodes.items():
            for source in [before[pointer] for pointer in column.pointers[state]] or [0]:
                steps[source][problem.states[state]] = node
    return AnyRoute(steps, list(nodes.values()))


@frozen
class _Working:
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
        emission = problem.emission_at(time)
        rows: list[list[Text]] = []
        for state, score in enumerate(column.scores.numbers()[: common.MOST_STATES]):
            ways = [[problem.initial[state]]] if time == problem.initial_at else problem.ways_to(state, before)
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
