"""Values that the kinds and asks share: a discount, the parts of a step, a policy, and starting values."""

import re
from collections.abc import Callable, Collection
from typing import Annotated

from pydantic import WithJsonSchema

from runner.basics.numbers import Number
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import ANY_SCALAR, RawNode, scalar
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number
from runner.topics.mdp.algorithms.process import UNIFORM, Mixed
from runner.topics.mdp.problem import Decisions
from runner.topics.mdp.problem.world import World

_SPELLINGS = {
    "N": ("n", "north", "up", "↑", "^"),
    "S": ("s", "south", "down", "↓", "v"),
    "W": ("w", "west", "left", "←", "<"),
    "E": ("e", "east", "right", "→", ">"),
}
_DIRECTIONS = {spelling: move for move, spellings in _SPELLINGS.items() for spelling in spellings}


def proportion(text: str) -> Number:
    if not 0 <= (value := number(text)) <= 1:
        raise ValueError(f"this must be from 0 to 1, not {quoted(text)}")
    return value


Proportion = Annotated[Number, scalar(proportion, "a number"), WithJsonSchema({"type": ["number", "string"]})]
_BY_NAME = {"anyOf": [ANY_SCALAR, {"type": "object", "additionalProperties": ANY_SCALAR}]}
ByState = Annotated[RawNode, WithJsonSchema(_BY_NAME)]
"""A mapping by state, or one value for all."""
ByStateAndAction = Annotated[
    RawNode, WithJsonSchema({"anyOf": [ANY_SCALAR, {"type": "object", "additionalProperties": _BY_NAME}]})
]
"""The same, where a state's value may be a mapping by action."""


def parts_of(item: Node, sizes: Collection[int], shape: str) -> list[Scalar]:
    """The items of a short list, such as an outcome."""
    parts = [part for part in item if isinstance(part, Scalar) and part.strip()] if isinstance(item, Items) else []
    if len(parts) not in sizes or len(parts) != len(item):
        raise SpecError(item.place, shape)
    for part in parts:
        name_in(part)
    return parts


def name_in(node: Scalar) -> str:
    if not node.strip() or "\n" in node or "\t" in node:
        raise SpecError(node.place, "a name is some text on one line")
    return str(node)


def number_in(node: Node, what: str, read: Callable[[str], Number] = number) -> Number:
    if not isinstance(node, Scalar):
        raise SpecError(node.place, f"{what} must be one number")
    return node.read(read, f"{what}: ")


def _state(key: Scalar, problem: Decisions) -> str:
    name = str(key)
    if problem.world:
        if re.fullmatch(r"\(\s*\d+|\d+\s*\)", name):
            raise SpecError(key.place, 'YAML splits this cell at its comma; put it in quotes, as in "(1,2)"')
        name = re.sub(r"^\(?\s*(\d+)\s*,\s*(\d+)\s*\)?$", r"(\1,\2)", name)
    if name in problem.process.states:
        return name
    if problem.world:
        order = "(x,y) from 1 at the bottom left" if problem.world.xy else "(row,column) from 1 at the top left"
        raise SpecError(key.place, f"{quoted(key)} is a wall or is not on the map; a cell is {order}")
    raise SpecError(key.place, f"there is no state called {quoted(key)}; {suggest(key, problem.process.states)}")


def _by_state(node: Pairs, problem: Decisions) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for key, value in node.items():
        if (state := _state(key, problem)) in found:
            raise SpecError(key.place, f"{quoted(state)} is given twice; remove one")
        found[state] = value
    return found


def read_initial(node: Node | None, problem: Decisions) -> dict[str, Number]:
    values: dict[str, Number] = dict.fromkeys(problem.process.states, 0)
    if not isinstance(node, Pairs):
        return values | dict.fromkeys(problem.process.active, 0 if node is None else number_in(node, "'initial'"))
    with Faults() as faults:
        for state, value in _by_state(node, problem).items():
            with faults.catch():
                values[state] = number_in(value, f"the initial value of {quoted(state)}")
                if values[state] and not problem.process.states[state]:
                    faults.add(value.place, f"{quoted(state)} is terminal, so it is always worth 0; remove this value")
    return values


def read_policy(node: Node, problem: Decisions, may_mix: bool = False) -> dict[str, str]:
    """An action or `UNIFORM` for each state that is not terminal or, if it `may_mix`, actions with probabilities."""
    states = problem.process.states
    policy = {state: next(iter(states[state])) for state in problem.process.active}
    chosen = _choices(node, problem)
    with Faults() as faults:
        for state, choice in chosen.items():
            if may_mix and isinstance(choice, Pairs):
                policy[state] = _mixed(choice, state, problem)
            else:
                policy[state] = _action(choice, state, problem)
        if missing := [state for state in problem.choosing if state not in chosen]:
            names = ", ".join(missing[:10]) + ", ..." * (len(missing) > 10)
            faults.add(node.place, f"the policy has no action for {names}; add one")
    return policy


def _choices(node: Node, problem: Decisions) -> dict[str, Node]:
    if isinstance(node, Pairs):
        return _by_state(node, problem)
    if isinstance(node, Items):
        raise SpecError(node.place, "a policy is a mapping from states to actions, one action for all, or 'uniform'")
    if problem.world and len(node.split()) > 1:
        return _drawn(node, problem.world)
    return dict.fromkeys(problem.choosing or problem.process.active[:1], node)


def _drawn(node: Scalar, world: World) -> dict[str, Node]:
    """A policy that is laid out like the map. Whatever stands for a wall or an exit is passed over."""
    names = [name for row in world.cells for name in row]
    marks = list(re.finditer(r"\S+", node))
    if len(marks) != len(names):
        message = f"this policy has {len(marks):,} cells, but the map has {len(names):,}; write '.' for a wall or exit"
        raise SpecError(node.place, message)
    cells = [(name, mark) for name, mark in zip(names, marks, strict=True) if name and name not in world.exits]
    for name, mark in cells:
        if mark[0].lower() not in (*_DIRECTIONS, UNIFORM):
            raise SpecError(node.inside(mark.start()), f"{name} has no action {quoted(mark[0])}; choose N, S, W or E")
    return {name: Scalar(mark[0]) for name, mark in cells}


def _mixed(choice: Pairs, state: str, problem: Decisions) -> str:
    shares: dict[str, Number] = {}
    for key, node in choice.items():
        action = _action(key, state, problem)
        if action in shares or action not in problem.process.states[state]:
            raise SpecError(key.place, f"give each action of {quoted(state)} once, with its own probability")
        shares[action] = number_in(node, f"the probability of {quoted(key)}", proportion)
    if (whole := sum(shares.values())) != 1:
        message = f"the probabilities in {quoted(state)} sum to {whole}, not 1; change one, or write thirds as 1/3"
        raise SpecError(choice.place, message)
    taken = {action: shares[action] for action in problem.process.states[state] if shares.get(action)}
    return Mixed(taken) if len(taken) > 1 else next(iter(taken))


def _action(choice: Node, state: str, problem: Decisions) -> str:
    actions = problem.process.states[state]
    if not actions:
        raise SpecError(choice.place, f"{quoted(state)} is terminal, so it takes no action; remove it from the policy")
    if isinstance(choice, Items) and len(choice) == 1:
        choice = choice[0]
    if not isinstance(choice, Scalar):
        raise SpecError(choice.place, f"give {quoted(state)} one action, or 'uniform'")
    action = _DIRECTIONS.get(choice.strip().lower(), choice.strip()) if problem.world else str(choice)
    if action in actions:
        return action
    if action.lower() == UNIFORM:
        return UNIFORM if len(actions) > 1 else next(iter(actions))
    raise SpecError(choice.place, f"{quoted(state)} has no action {quoted(choice)}; {suggest(choice, actions)}")
