"""The two ways to learn that update a table after each step."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from renderers.document import Block, Paragraph, Text
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Rule, entry, largest, live
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, para, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED
from runner.topics.mdp.algorithms import learning
from runner.topics.mdp.algorithms.learning import Transition
from runner.topics.mdp.asks._learners import MOST_BLANKS, Learner, Row, first_rows
from runner.topics.mdp.working import updates


@frozen
class Updating(Learner):
    """Moves one entry of a table towards a sample at each step."""

    answer_key: ClassVar[str]

    rate: Number
    initial: Mapping[str, Number]
    numerals: Numerals
    """How the rate and the initial values were typed."""
    marks: Mapping[str, Number] | None
    rows: int | None

    @abstractmethod
    def updated(self, step: Transition) -> updates.Key:
        """The entry that a step changes."""

    @abstractmethod
    def ahead(self, step: Transition) -> list[updates.Key]:
        """The entries that its sample takes the largest of."""

    @property
    def alpha(self) -> Math:
        return maths("α = {}", self.numerals.exact(self.rate))

    def default_marks(self) -> dict[str, Number]:
        return {"updates": 1} if len(self.problem.steps) <= MOST_BLANKS else {self.answer_key: 1}

    def wishes(self) -> list[Text]:
        wishes = {
            "updates": say("Give the updated value after each step."),
            "values": say("Give the final value of each state."),
            "q": say("Give the final Q-value of each state and action that was tried."),
        }
        return [wish for key, wish in wishes.items() if key in (self.marks or self.default_marks())]

    def conventions(self) -> list[Text]:
        told: list[Text] = [say("The steps are taken in order, episode by episode, and each update is used at once.")]
        valued = {step.state for step in self.problem.steps} | {state for state, value in self.initial.items() if value}
        if any(episode[-1].to in valued for episode in self.problem.episodes):
            told.append(say("The last state of an episode counts with its current estimate, like any other."))
        return told

    def form(self) -> Form:
        latest: dict[updates.Key, Rule] = {}

        def current(key: updates.Key) -> Operand:
            return latest.get(key, self.initial.get(key[0], 0))

        most = self.rows or MOST_BLANKS
        rows: list[Row] = []
        numbered = ((i, step) for i, episode in enumerate(self.problem.episodes, 1) for step in episode)
        for number, (episode, step) in enumerate(numbered, 1):
            key = self.updated(step)
            if number <= most + 1:
                ahead = [current(each) for each in self.ahead(step)] or [0]
                sample = step.reward + self.problem.discount * largest(*ahead)
                rule = (1 - self.rate) * current(key) + self.rate * sample
                label = say("{entry} after step {number}", entry=updates.symbol(key), number=number)
                cell = Cell(("updates", number), CellType.NUMBER, label, rule=live(rule))
                rows.append([str(episode), self.problem.spelled(step), updates.symbol(key), cell])
            latest[key] = entry("updates", number)
        finals: list[Row] = [
            [updates.symbol(key), Cell((self.answer_key, *key), CellType.NUMBER, updates.symbol(key), rule=rule)]
            for key, rule in latest.items()
        ]
        steps = first_rows([say("Episode"), say("Step"), say("Entry"), say("New value")], rows, most)
        return Form(
            [steps, first_rows([say("Entry"), say("Final value")], finals)], self.default_marks(), updates.LINES
        )

    def _answer(self, trace: list[learning.Update], table: dict[str, Any], context: Context) -> Answer:
        start: dict[updates.Key, Number] = {(state,): value for state, value in self.initial.items()}
        keys = [self.updated(update.step) for update in trace]
        working = updates.Updates(self.problem, self.rate, start, trace, keys, context.numerals)
        data = {self.answer_key: table, "updates": [update.new for update in trace]}
        return Answer(data, working.write_up, sketch=working.sketch, steps=len(trace))


class TemporalDifference(Updating):
    algorithms = (learning.temporal_difference, learning.update)
    answer_key = "values"

    def updated(self, step: Transition) -> updates.Key:
        return (step.state,)

    def ahead(self, step: Transition) -> list[updates.Key]:
        return [(step.to,)]

    def wording(self) -> Text:
        return sentences(say("Apply temporal-difference learning to the episodes."), *self.wishes())

    def givens(self) -> list[Block]:
        named = [
            maths("V({}) = {}", state, self.numerals.exact(value)) for state, value in self.initial.items() if value
        ]
        if not named:
            return [para("The learning rate is {rate}, and every value starts at 0.", rate=self.alpha)]
        if len(named) == len(self.initial):
            template = "The learning rate is {rate}. Start from {start}."
        else:
            template = "The learning rate is {rate}. Start from {start}, and 0 elsewhere."
        return [para(template, rate=self.alpha, start=series(named, most=MOST_NEEDED))]

    def answer(self, context: Context) -> Answer:
        problem = self.problem
        trace = learning.temporal_difference(problem.steps, problem.discount, self.rate, self.initial, context.budget)
        values = dict(self.initial) | {update.step.state: update.new for update in trace}
        return self._answer(trace, values, context)


class QLearning(Updating):
    algorithms = (learning.q_learning, learning.update)
    answer_key = "q"

    def updated(self, step: Transition) -> updates.Key:
        return step.state, step.action

    def ahead(self, step: Transition) -> list[updates.Key]:
        return [(step.to, action) for action in self.problem.actions[step.to]]

    def wording(self) -> Text:
        return sentences(say("Apply Q-learning to the episodes."), *self.wishes())

    def givens(self) -> list[Block]:
        states: dict[tuple[str, ...], list[str]] = {}
        for state, actions in self.problem.actions.items():
            states.setdefault(tuple(actions), []).append(state)
        if len(states) == 1:
            offer = say("The actions in every state are: {actions}.", actions=series(next(iter(states))))
        else:
            groups = [
                say("{actions} in {states}", actions=series(actions) or say("none"), states=series(names))
                for actions, names in states.items()
            ]
            offer = say("The actions are: {actions}.", actions=joined(groups[:MOST_NEEDED], "; "))
        rate = say("The learning rate is {rate}, and every Q-value starts at 0.", rate=self.alpha)
        return [Paragraph(sentences(rate, offer))]

    def conventions(self) -> list[Text]:
        return [*super().conventions(), say("An action that has not been tried counts as 0 in the maximum.")]

    def answer(self, context: Context) -> Answer:
        problem = self.problem
        trace = learning.q_learning(problem.steps, problem.discount, self.rate, problem.actions, context.budget)
        q: dict[str, dict[str, Number]] = {}
        for update in trace:
            q.setdefault(update.step.state, {})[update.step.action] = update.new
        return self._answer(trace, q, context)
