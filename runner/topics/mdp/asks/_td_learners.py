"""The ways to learn that update a table after each step."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, ClassVar

from renderers.document import Block, Paragraph, Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Rule, entry, largest, live
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED
from runner.topics.mdp.algorithms import learning
from runner.topics.mdp.algorithms.learning import Key, Rate, Target
from runner.topics.mdp.asks._learners import MOST_BLANKS, Learner, Row, first_rows
from runner.topics.mdp.working import updates


@frozen
class Updating(Learner):
    """Moves one entry of a table towards a sample at each step."""

    algorithms = (learning.learn,)
    answer_key: ClassVar[str]
    task: ClassVar[str]
    formula: ClassVar[str]
    from_zero: ClassVar[str]
    """The sentence that gives the `rate`, where the whole table starts at 0."""
    counting: ClassVar[str]
    """What the n of a rate 1/n is, as a sentence."""

    rate: Rate
    initial: Mapping[Key, Number]
    numerals: Numerals
    """How the rate and the initial values were typed."""
    marks: Mapping[str, Number] | None
    rows: int | None

    @abstractmethod
    def targets(self) -> Iterator[Target]: ...

    def givens(self) -> list[Block]:
        return [Paragraph(self._start())]

    def _start(self) -> Text:
        """The rate and the initial values."""
        alpha = maths("α = 1/n") if isinstance(self.rate, str) else maths("α = {}", self.numerals.exact(self.rate))
        named = [
            maths("{} = {}", updates.symbol(key), self.numerals.exact(value))
            for key, value in self.initial.items()
            if value
        ]
        counting = say(self.counting) if isinstance(self.rate, str) else ""
        if not named:
            return sentences(say(self.from_zero, rate=alpha), counting)
        template = "The learning rate is {rate}. Start from {start}, and 0 elsewhere."
        if self.answer_key == "values" and len(named) == len(self.initial):
            template = "The learning rate is {rate}. Start from {start}."
        return sentences(say(template, rate=alpha, start=series(named, most=MOST_NEEDED)), counting)

    def default_marks(self) -> dict[str, Number]:
        return {"updates": 1} if len(self.problem.steps) <= MOST_BLANKS else {self.answer_key: 1}

    def wording(self) -> Text:
        wishes = {
            "updates": say("Give the updated value after each step."),
            "values": say("Give the final value of each state."),
            "q": say("Give the final Q-value of each state and action that was tried."),
        }
        asked = self.marks or self.default_marks()
        return sentences(say(self.task), *(wish for key, wish in wishes.items() if key in asked))

    def conventions(self) -> list[Text]:
        return [
            say("The steps are taken in order, episode by episode, and each update is used at once."),
            *self._ends(),
        ]

    def _ends(self) -> list[Text]:
        valued = {step.state for step in self.problem.steps} | {key[0] for key, value in self.initial.items() if value}
        if any(episode[-1].to in valued for episode in self.problem.episodes):
            return [say("The last state of an episode counts with its current estimate, like any other.")]
        return []

    def form(self) -> Form:
        latest: dict[Key, Rule] = {}
        before: dict[Key, Operand] = {}

        def current(key: Key) -> Operand:
            return latest.get(key, self.initial.get(key, 0))

        most = self.rows or MOST_BLANKS
        rows: list[Row] = []
        episodes = (i for i, episode in enumerate(self.problem.episodes, 1) for _ in episode)
        rated = zip(episodes, learning.with_rates(self.targets(), self.rate), strict=True)
        for number, (episode, ((step, key, later), rate)) in enumerate(rated, 1):
            before[key] = current(key)
            if number <= most + 1:
                sample = step.reward + self.problem.discount * largest(*([*map(current, later)] or [0]))
                rule = (1 - rate) * before[key] + rate * sample
                label = say("{entry} after step {number}", entry=updates.symbol(key), number=number)
                cell = Cell(("updates", number), CellType.NUMBER, label, rule=live(rule), updates=before[key])
                rows.append([str(episode), self.problem.spelled(step), updates.symbol(key), cell])
            latest[key] = entry("updates", number)
        finals: list[Row] = []
        for key, rule in latest.items():
            symbol = updates.symbol(key)
            finals.append(
                [symbol, Cell((self.answer_key, *key), CellType.NUMBER, symbol, rule=rule, updates=before[key])]
            )
        steps = first_rows([say("Episode"), say("Step"), say("Entry"), say("New value")], rows, most)
        return Form(
            [steps, first_rows([say("Entry"), say("Final value")], finals)], self.default_marks(), updates.LINES
        )

    def answer(self, context: Context) -> Answer:
        problem = self.problem
        trace = learning.learn(self.targets(), self.initial, problem.discount, self.rate, context.budget)
        table: dict[str, Any] = {}
        for (state, *action), value in (dict(self.initial) | {each.key: each.new for each in trace}).items():
            if action:
                table.setdefault(state, {})[action[0]] = value
            else:
                table[state] = value
        shows_rates = isinstance(self.rate, str)
        working = updates.Updates(problem, maths(self.formula), self.initial, trace, shows_rates, context.numerals)
        data = {self.answer_key: table, "updates": [update.new for update in trace]}
        return Answer(data, working.write_up, sketch=working.sketch, steps=len(trace))


class TemporalDifference(Updating):
    answer_key = "values"
    task = "Apply temporal-difference learning to the episodes."
    from_zero = "The learning rate is {rate}, and every value starts at 0."
    formula = "V(s) ← (1 − α) · V(s) + α · (r + γ · V(s′))"
    counting = "Here n counts the updates of that state so far, this one too, over all the episodes."

    def targets(self) -> Iterator[Target]:
        return learning.temporal_difference(self.problem.episodes)


class UpdatingQ(Updating):
    answer_key = "q"
    from_zero = "The learning rate is {rate}, and every Q-value starts at 0."
    counting = "Here n counts the updates of that state and action so far, this one too, over all the episodes."


class QLearning(UpdatingQ):
    task = "Apply Q-learning to the episodes."
    formula = "Q(s, a) ← (1 − α) · Q(s, a) + α · (r + γ · max_{a′} Q(s′, a′))"

    def targets(self) -> Iterator[Target]:
        return learning.q_learning(self.problem.episodes, self.problem.actions)

    def givens(self) -> list[Block]:
        return [Paragraph(sentences(self._start(), self._actions()))]

    def _actions(self) -> Text:
        states = grouped((tuple(actions), state) for state, actions in self.problem.actions.items())
        in_full = partial(series, most=MOST_NEEDED)
        if len(states) == 1:
            return say("The actions in every state are: {actions}.", actions=in_full(next(iter(states))))
        groups = [
            say("{actions} in {states}", actions=in_full(actions) or say("none"), states=in_full(names))
            for actions, names in states.items()
        ]
        return say("The actions are: {actions}.", actions=joined(groups[:MOST_NEEDED], "; "))

    def conventions(self) -> list[Text]:
        untried = "An action that has not been tried counts as 0 in the maximum."
        if any(self.initial.values()):
            untried = "An action that has not been tried counts with its starting value in the maximum."
        return [*super().conventions(), say(untried)]


class Sarsa(UpdatingQ):
    task = "Apply SARSA to the episodes."
    formula = "Q(s, a) ← (1 − α) · Q(s, a) + α · (r + γ · Q(s′, a′))"

    def targets(self) -> Iterator[Target]:
        return learning.sarsa(self.problem.episodes)

    def _ends(self) -> list[Text]:
        return [say("The last step of an episode has no next action, so in SARSA the Q-value after it counts as 0.")]
