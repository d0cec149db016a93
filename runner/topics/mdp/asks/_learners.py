"""What a way to learn from episodes has, and the two ways that take them all at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from renderers.document import Block, Span, Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import simplest
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import remainder
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import say
from runner.topics.mdp.algorithms import learning
from runner.topics.mdp.problem import Experience
from runner.topics.mdp.working import estimates

MOST_BLANKS = 60

Row = list[Text | Span | Cell]


@frozen
class Learner(ABC):
    algorithms: ClassVar[Sequence[Any]]

    problem: Experience

    @abstractmethod
    def wording(self) -> Text: ...

    def givens(self) -> list[Block]:
        return []

    def conventions(self) -> list[Text]:
        return []

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def answer(self, context: Context) -> Answer: ...


def first_rows(head: Sequence[Text], rows: Sequence[Row], most: int = MOST_BLANKS) -> Grid:
    return Grid(head, rows[:most], say("Only these rows are asked for.") if len(rows) > most else "")


@frozen
class Direct(Learner):
    algorithms = (learning.returns, learning.returns_by_state, learning.mean)

    first_only: bool

    def wording(self) -> Text:
        return say("Estimate the value of each state by direct evaluation, as the mean of the returns seen from it.")

    def conventions(self) -> list[Text]:
        if self.first_only:
            return [say("Only the first visit to a state in each episode counts.")]
        return [say("Every visit to a state counts, even within one episode.")]

    def form(self) -> Form:
        states = dict.fromkeys(step.state for step in self.problem.steps)
        rows: list[Row] = [[state, Cell(("values", state), CellType.NUMBER, maths("V({})", state))] for state in states]
        return Form([first_rows([say("State"), maths("V(s)")], rows)], {"values": 1}, lines=estimates.LINES)

    def answer(self, context: Context) -> Answer:
        problem = self.problem
        visits = [
            learning.returns(each, problem.discount, self.first_only, context.budget) for each in problem.episodes
        ]
        samples = learning.returns_by_state(visits)
        values = {state: learning.mean(seen) for state, seen in samples.items()}
        return Answer(
            {"values": values},
            lambda: estimates.of_direct(problem, visits, samples, values, context.numerals),
            sketch=lambda: estimates.sketch_of_means(samples, values, context.numerals),
        )


@frozen
class ModelBased(Learner):
    algorithms = (learning.tally, learning.mean)

    def wording(self) -> Text:
        return say("Estimate the probability and the reward of each transition that was seen.")

    def conventions(self) -> list[Text]:
        return [say("An estimate is the plain frequency or mean, with no smoothing.")]

    def form(self) -> Form:
        rows: list[Row] = []
        for seen in dict.fromkeys(step[:3] for step in self.problem.steps):
            p = Cell(("transitions", *seen, "p"), CellType.NUMBER, maths("T({}, {}, {})", *seen))
            reward = Cell(("transitions", *seen, "reward"), CellType.NUMBER, maths("R({}, {}, {})", *seen))
            rows.append([*seen, p, reward])
        head = [maths(name) for name in ("s", "a", "s′", "T(s, a, s′)", "R(s, a, s′)")]
        return Form([first_rows(head, rows)], {"transitions": 1})

    def answer(self, context: Context) -> Answer:
        seen = learning.tally(self.problem.episodes, context.budget)
        model: estimates.Model = {}
        for (state, action), outcomes in seen.items():
            tries = sum(map(len, outcomes.values()))
            model.setdefault(state, {})[action] = {
                to: {"p": simplest(Fraction(len(rewards), tries)), "reward": learning.mean(rewards)}
                for to, rewards in outcomes.items()
            }
        shares = [[("transitions", *tried, to, "p") for to in outcomes] for tried, outcomes in seen.items()]
        return Answer(
            {"transitions": model},
            lambda: estimates.of_model(seen, model, context.numerals),
            derivations=lambda earlier: [rule for each in shares for rule in remainder(each)],
        )
