"""Learning values, a model or Q-values from episodes."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Text, plain
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import say, series
from runner.exercise.question import Question, old_to_new
from runner.reading.errors import Faults
from runner.reading.model import OneOf
from runner.topics.mdp.asks._learners import Direct, Learner, ModelBased
from runner.topics.mdp.asks._td_learners import QLearning, Sarsa, TemporalDifference
from runner.topics.mdp.parsing.estimates import LearningRate, check_states, initial_q, initial_values
from runner.topics.mdp.parsing.values import ByStateAndAction
from runner.topics.mdp.problem import Experience

_UPDATING = ("td", "q_learning", "sarsa")
_TAKEN_BY = {"rate": _UPDATING, "initial": _UPDATING, "visits": ("direct",)}
_METHODS = {
    "direct": ("Direct evaluation", "Use direct evaluation: the mean of the returns seen from each state."),
    "model": ("Model-based learning", "Estimate the model from the transitions that were seen."),
    "td": ("Temporal-difference (TD) learning", "Use temporal-difference learning."),
    "q_learning": ("Q-learning", "Use Q-learning."),
    "sarsa": ("SARSA", "Use SARSA."),
}
"""For each algorithm, its subject and the sentence that asks for it."""


class Learn(Question[Experience]):
    """What the episodes teach. Answer, for `direct`: `values`. For `model`: `transitions`, by state, action and next
    state, with `p` and `reward`. For `td`: `values` and `updates`. For `q_learning` and `sarsa`: `q` and
    `updates`."""

    kinds = ("episodes",)
    advice = "use fewer steps"
    headlines = ("values", "q", "transitions")
    differences = old_to_new(values="the learned value of {name}", updates="the values after each step")

    algorithm: Annotated[str, OneOf(*_METHODS)] = Field(description="How to learn.")
    visits: Annotated[str, OneOf("every", "first")] = Field(
        "every", description="For `direct`: which of an episode's visits to a state count."
    )
    rate: LearningRate | None = Field(
        None,
        description="For `td`, `q_learning` and `sarsa`, which need it: α, from 0 to 1; or `1/n`, where n counts the "
        "updates of that entry, this one too.",
    )
    initial: ByStateAndAction | None = Field(
        None,
        description="For the same: the values at the start, by state or one for all. Q-values may also be by state and "
        "action. Where left out, they are 0.",
    )

    def check(self, problem: Experience) -> None:
        with Faults() as faults:
            for key, algorithms in _TAKEN_BY.items():
                if key in self.model_fields_set and self.algorithm not in algorithms:
                    message = f"'{key}' is for {plain(series(algorithms))}, and not for {self.algorithm}; remove it"
                    faults.add(self.key_place(key), message)
            if self.rate is None and self.algorithm in _TAKEN_BY["rate"]:
                faults.add(
                    self.place("algorithm"), f"{self.algorithm} needs a learning rate; add one, as in 'rate: 0.5'"
                )
        check_states(self.initial, problem)
        self._learner(problem)

    def _learner(self, problem: Experience) -> Learner:
        if self.algorithm == "direct":
            return Direct(problem, first_only=self.visits == "first")
        if self.algorithm == "model":
            return ModelBased(problem)
        numerals = Numerals.typed_in(*(self.node(key) for key in ("rate", "initial") if key in self.model_fields_set))
        if self.algorithm == "td":
            values = initial_values(self.initial, problem)
            return TemporalDifference(problem, self.rate or 0, values, numerals, self.marks, self.rows)
        learner = Sarsa if self.algorithm == "sarsa" else QLearning
        return learner(problem, self.rate or 0, initial_q(self.initial, problem), numerals, self.marks, self.rows)

    def subject_for(self, problem: Experience) -> str:
        return _METHODS[self.algorithm][0]

    def wording(self, problem: Experience) -> Text:
        return self._learner(problem).wording()

    def specifics(self, problem: Experience) -> list[Text]:
        return [say(_METHODS[self.algorithm][1])]

    def givens(self, problem: Experience) -> list[Block]:
        return self._learner(problem).givens()

    def conventions(self, problem: Experience) -> list[Text]:
        return self._learner(problem).conventions()

    def form(self, problem: Experience) -> Form:
        return self._learner(problem).form()

    def algorithms(self, problem: Experience) -> list[Any]:
        return list(self._learner(problem).algorithms)

    def answer(self, problem: Experience, context: Context) -> Answer:
        return self._learner(problem).answer(context)
