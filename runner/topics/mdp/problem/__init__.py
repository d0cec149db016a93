"""What the asks need of a decision process, and of recorded episodes."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from renderers.document import Emphasis, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.kind import Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say, series
from runner.topics.mdp.algorithms.learning import Episode, Transition
from runner.topics.mdp.algorithms.process import Process
from runner.topics.mdp.problem.world import World


def taking(actions: Sequence[str], state: str) -> Text:
    """`fast in cool`, as an item of a list."""
    return say("{action} in {state}", action=series(map(Emphasis, actions), "or"), state=state)


def discount_fact(discount: Number, numerals: Numerals) -> Text:
    return say("The discount is {discount}.", discount=maths("γ = {}", numerals.exact(discount)))


@dataclass(frozen=True, eq=False)
class Decisions(Problem):
    """A process whose probabilities and rewards are known."""

    process: Process
    numerals: Numerals
    """How the problem's own numbers were typed."""
    world: World | None
    """Its map, if it has one."""

    @cached_property
    def choosing(self) -> list[str]:
        """The states that have more than one action."""
        return [state for state, actions in self.process.states.items() if len(actions) > 1]

    def map_within(self, columns: int, rows: int) -> World | None:
        """Its map, if it has one that is no larger."""
        return self.world if self.world and self.world.fits(columns, rows) else None

    @abstractmethod
    def conventions(self) -> list[Text]:
        """When rewards are paid, which courses differ on."""

    def of(self, symbol: Math, state: str) -> Math:
        """`V(cool)`. A cell's name has its brackets already."""
        return maths("{}{}" if self.world else "{}({})", symbol, state)


@dataclass(frozen=True, eq=False)
class Experience(Problem):
    """Episodes of a process whose probabilities and rewards are not known."""

    episodes: Sequence[Episode]
    discount: Number
    actions: Mapping[str, Sequence[str]]
    """For every state that occurs, in order of first occurrence."""
    numerals: Numerals
    """How the problem's own numbers were typed."""

    @cached_property
    def steps(self) -> list[Transition]:
        return [step for episode in self.episodes for step in episode]

    def spelled(self, step: Transition) -> Text:
        return joined([step.state, step.action, step.to, self.numerals.exact(step.reward)])
