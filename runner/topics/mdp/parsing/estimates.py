"""The table that learning starts from, and its rate."""

from typing import Annotated

from pydantic import WithJsonSchema

from runner.basics.numbers import Number
from runner.reading.errors import SpecError, quoted, suggest, warn
from runner.reading.model import scalar
from runner.reading.nodes import Node, Pairs, Scalar
from runner.topics.mdp.algorithms.learning import Key, Rate
from runner.topics.mdp.parsing.values import number_in, proportion
from runner.topics.mdp.problem import Experience


def _rate(text: str) -> Rate:
    return "1/n" if "".join(text.lower().split()) == "1/n" else proportion(text)


LearningRate = Annotated[Rate, scalar(_rate, "a number or 1/n"), WithJsonSchema({"type": ["number", "string"]})]


def initial_values(typed: Node | None, problem: Experience) -> dict[Key, Number]:
    """Every state's. One number for all is for the states that some step leaves."""
    given = {(state,): number_in(node, "an initial value") for state, node in _by_state(typed, problem).items()}
    return {(state,): given.get((state,), 0) for state in problem.actions}


def initial_q(typed: Node | None, problem: Experience) -> dict[Key, Number]:
    """Those that are given. A state's one number is for all its actions."""
    table: dict[Key, Number] = {}
    for state, node in _by_state(typed, problem).items():
        actions = problem.actions.get(state, ())
        by_action = node if isinstance(node, Pairs) else dict.fromkeys(actions, node)
        if state in problem.actions and not actions and not isinstance(node, Pairs) and number_in(node, "'initial'"):
            raise SpecError(node.place, f"{quoted(state)} has no actions, and so no Q-values; remove this")
        for action, value in by_action.items():
            if action in actions:
                table[state, str(action)] = number_in(value, "an initial value")
            elif isinstance(action, Scalar) and state in problem.actions:
                advice = f"; or else {suggest(action, actions)}" if actions else ""
                message = f"{quoted(state)} has no action {quoted(action)}; list it in the problem's 'actions'{advice}"
                raise SpecError(action.place, message)
    return table


def check_states(typed: Node | None, problem: Experience) -> None:
    """A state that no episode has is an error, unless it starts at 0 like any that is left out."""
    for state, node in typed.items() if isinstance(typed, Pairs) else ():
        if state not in problem.actions:
            message = f"no episode has a state called {quoted(state)}; {suggest(state, problem.actions)}"
            values = node.values() if isinstance(node, Pairs) else [node]
            if any(number_in(value, "an initial value") for value in values):
                raise SpecError(state.place, message)
            warn(state.place, message)


def _by_state(typed: Node | None, problem: Experience) -> dict[str, Node]:
    if typed is None or isinstance(typed, Pairs):
        return {str(state): node for state, node in (typed or {}).items()}
    number_in(typed, "'initial'")
    return dict.fromkeys((step.state for step in problem.steps), typed)
