"""The likeliest sequence of states."""

from collections.abc import Iterator, Sequence
from functools import partial

from renderers.document import Block, Paragraph, Result, Text
from runner.exercise.answer import Answer, AnyRoute, Context
from runner.exercise.follow_through import Operand, Path, Rule, entry, first_best, largest, listed, pick
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import result, say, sentences
from runner.exercise.question import Question, old_to_new
from runner.topics.hmm.algorithms.chains import quotient
from runner.topics.hmm.algorithms.viterbi import Column, likeliest_path, on_likeliest_paths, trellis
from runner.topics.hmm.forms import tables
from runner.topics.hmm.problem import Markov
from runner.topics.hmm.working import common
from runner.topics.hmm.working.lattice import TrellisStory

_MOST_TRACED = 30
"""Scores, for a path to follow from them."""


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

        def entries(time: int) -> list[Operand]:
            return [entry("scores", time, state) for state in problem.states]

        def scores(time: int) -> Sequence[Operand]:
            arriving = zip(*problem.transition, strict=True)
            best = [largest(*tables.product(entries(time - 1), column)) for column in arriving]
            reach = best if time > 1 else tables.at_time_one(problem)
            return tables.product(reach, problem.emission[problem.observations[time - 1]])

        lines = [tables.BlankRow("scores", time, say("Best score"), partial(scores, time)) for time in times]
        names = {state: state for state in problem.states}
        path = Cell(("path",), CellType.ROUTE, say("Likeliest path"), names)
        chance = Cell(
            ("p",), CellType.NUMBER, say("Its score"), rule=largest(*entries(last)) if last in times else None
        )
        return Form([*tables.grids(problem, lines), path, chance], {"scores": 3, "path": 2, "p": 1}, lines=4)

    def answer(self, problem: Markov, context: Context) -> Answer:
        columns = trellis(problem.chain, problem.observations, context.budget)
        path = likeliest_path(columns)
        story = TrellisStory(problem, columns, path or [], context.numerals.worked)
        if path is None:
            told = [common.impossible(problem, len(columns)), say("So every path has probability 0.")]
            data = {"path": None, "p": 0, "scores": None}
            return Answer(data, lambda: [*story.blocks(), Result([Paragraph(sentences(*told))])])
        states = [problem.states[state] for state in path]
        chance = quotient(columns[-1].scores.weights[path[-1]], columns[-1].scores.denominator)
        scores = [problem.by_state(column.scores.numbers()) for column in columns[: tables.MOST_TIMES]]

        def write_up() -> list[Block]:
            template = "The likeliest path is {path}. Together with the observations, its probability is {chance}."
            return [
                *story.blocks(),
                result(template, path=common.route(states), chance=context.numerals.marked(chance)),
            ]

        return Answer(
            {"path": states, "p": chance, "scores": scores},
            write_up,
            sketch=story.sketch,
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
