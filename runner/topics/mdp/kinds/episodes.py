"""Recorded episodes to learn from."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers.document import Block, Table, Text
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.reading.ambiguity import MOST_REPORTED
from runner.reading.errors import Faults, SpecError, nearest, quoted, suggest, warn
from runner.reading.model import ANY_SCALAR, RawItems, RawNode
from runner.reading.nodes import Items, Node, Pairs, Scalar, is_null
from runner.reading.table_names import check_spellings
from runner.topics.mdp.algorithms.learning import Transition
from runner.topics.mdp.parsing.values import Proportion, name_in, number_in, parts_of
from runner.topics.mdp.problem import Experience, discount_fact

_ABREAST = 4
_CHARACTERS_ACROSS = 84
_MOST_EPISODES_SHOWN = 40

_NAMES = {"type": "array", "items": ANY_SCALAR}
_EPISODES = {"type": "array", "items": {"type": "array", "items": _NAMES | {"minItems": 4, "maxItems": 4}}}
_ACTIONS = {"anyOf": [_NAMES, {"type": "object", "additionalProperties": {"anyOf": [_NAMES, ANY_SCALAR]}}]}


class EpisodesKeys(Kind):
    """What an agent saw, in a process whose probabilities and rewards it does not know."""

    discount: Proportion = Field(description="γ, from 0 to 1.")
    episodes: Annotated[RawItems, WithJsonSchema(_EPISODES)] = Field(
        description="Each episode as a list of steps `[state, action, next state, reward]`."
    )
    actions: Annotated[RawNode, WithJsonSchema(_ACTIONS)] | None = Field(
        None, description="The actions of every state, or lists of them by state. Without it, all that occur."
    )

    def build(self) -> "Episodes":
        if not self.episodes:
            raise SpecError(self.place("episodes"), "there is no episode; add one, as in '- [[A, go, B, 1]]'")
        typed = []
        episodes = []
        with Faults() as faults:
            for node in self.episodes:
                with faults.catch():
                    typed.append(_steps(node))
                    episodes.append([*map(_transition, typed[-1])])
        self._check_spellings(typed)
        actions = self._actions([step for episode in episodes for step in episode])
        self._refuse_unlisted(episodes, actions)
        return Episodes(episodes, self.discount, actions, Numerals.typed_in(self.node()))

    def _check_spellings(self, episodes: list[list[list[Scalar]]]) -> None:
        """A state is counted once for each visit. Names that `actions` lists together are meant to differ."""
        visits = [[state] for steps in episodes for state in (steps[0][0], *(step[2] for step in steps))]
        visited = {state for (state,) in visits}
        listed = [key for key in self.actions if key in visited] if isinstance(self.actions, Pairs) else []
        check_spellings("states", [*visits, listed])
        if self.actions is None:
            check_spellings("actions", [[step[1]] for steps in episodes for step in steps])

    def _actions(self, steps: list[Transition]) -> Mapping[str, Sequence[str]]:
        states = dict.fromkeys(state for step in steps for state in (step.state, step.to))
        if self.actions is None:
            return dict.fromkeys(states, tuple(dict.fromkeys(step.action for step in steps)))
        if not isinstance(self.actions, Pairs):
            return dict.fromkeys(states, _names(self.actions))
        unlisted = [state for state in states if state not in self.actions]
        for key in [key for key in self.actions if key not in states][:MOST_REPORTED]:
            if close := nearest(key, unlisted, 0.75):
                warn(key.place, f"no episode has a state called {quoted(key)}; did you mean {quoted(close)}?")
        listed = {str(state): _names(node) for state, node in self.actions.items()}
        return {state: listed.get(state, []) for state in states}

    def _refuse_unlisted(self, episodes: list[list[Transition]], actions: Mapping[str, Sequence[str]]) -> None:
        for i, episode in enumerate(episodes if self.actions is not None else ()):
            for j, (state, action, _, _) in enumerate(episode):
                if action not in actions[state]:
                    advice = suggest(action, actions[state]) if actions[state] else "add it there"
                    message = f"'actions' does not give {quoted(state)} the action {quoted(action)}; {advice}"
                    raise SpecError(self.place("episodes", i, j, 1), message)


def _names(node: Node) -> list[str]:
    items = node if isinstance(node, Items) else [] if is_null(node) else [node]
    names: dict[str, None] = {}
    for item in items:
        if not isinstance(item, Scalar):
            raise SpecError(item.place, "actions are a list of names, such as [left, right]")
        if item in names:
            raise SpecError(item.place, f"{quoted(item)} is in this list twice; remove one")
        names[name_in(item)] = None
    return list(names)


def _steps(node: Node) -> list[list[Scalar]]:
    if not isinstance(node, Items) or not node or isinstance(node[0], Scalar):
        raise SpecError(node.place, "an episode is a list of steps, each in its own brackets: [[A, go, B, 1]]")
    shape = "a step is [state, action, next state, reward], with a point in a decimal and quotes round a comma"
    rows = [parts_of(item, (4,), shape) for item in node]
    for before, after in pairwise(rows):
        if after[0] != before[2]:
            message = f"this step starts in {quoted(after[0])}, but the one before it ends in {quoted(before[2])}"
            raise SpecError(after[0].place, f"{message}; mend one of them, or start a new episode here")
    return rows


def _transition(step: list[Scalar]) -> Transition:
    return Transition(str(step[0]), str(step[1]), str(step[2]), number_in(step[3], "a step's reward"))


class Episodes(Experience):
    def story(self) -> list[Text]:
        return [
            say("An agent does not know the probabilities and rewards of its world, and learns from what it has seen.")
        ]

    def givens(self) -> list[Text]:
        return [discount_fact(self.discount, self.numerals)]

    def exhibits(self) -> list[Block]:
        shown = self.episodes[:_MOST_EPISODES_SHOWN]
        longest = max(len(step.state + step.action + step.to) for step in self.steps) + 10
        abreast = max(1, min(_ABREAST, _CHARACTERS_ACROSS // longest))
        tables: list[Block] = []
        for first in range(0, len(shown), abreast):
            band = shown[first : first + abreast]
            head: list[Text] = [line("Episode {number}", number=first + i + 1) for i in range(len(band))]
            rows = [[self.spelled(step) if step else "" for step in row] for row in zip_longest(*band)]
            caption = self._caption() if first + abreast >= len(shown) else ""
            tables.append(Table(head, shortened(rows, MOST_NEEDED), caption))
        return tables

    def _caption(self) -> Text:
        if len(self.episodes) <= _MOST_EPISODES_SHOWN:
            return say("Each step is a state, an action, the next state and a reward.")
        template = (
            "The first {shown} of {count} episodes. Each step is a state, an action, the next state and a reward."
        )
        return say(template, shown=_MOST_EPISODES_SHOWN, count=len(self.episodes))
