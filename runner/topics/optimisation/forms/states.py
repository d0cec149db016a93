"""Rules that read a state from a student's blank, and find its best neighbour."""

from collections.abc import Mapping
from typing import Any

from renderers.maths import Math
from runner.exercise.answer import AnyOf
from runner.exercise.follow_through import Operand, Path, Rule, entry, first_best, fixed, item, listed, pick
from runner.expressions.formulas import variable
from runner.topics.optimisation.algorithms.local_search import State
from runner.topics.optimisation.problem import Landscape, Parts

STAY = "stay"


def value_heading(problem: Landscape) -> Math:
    return variable(problem.letter)


def parts_at(problem: Landscape, path: Path) -> Parts:
    return [item(entry(*path), place) for place in range(1, problem.width + 1)]


def best_move(problem: Landscape, own: Operand, neighbours: Mapping[str, Operand]) -> Rule:
    """The name of the first best neighbour, or `STAY` if none is better than the state's own value."""
    values = {STAY: own, **neighbours}
    return first_best({name: value if problem.sign > 0 else -value for name, value in values.items()})


def move_from(problem: Landscape, parts: Parts, own: Rule) -> tuple[Rule, dict[str, Parts]] | None:
    """The best move from a student's state, to which the student gave the value `own`, and where each move leads.

    None if the rule is too large.
    """
    if problem.value_rule(parts) is None or (moves := problem.neighbour_rules(parts)) is None:
        return None
    values: dict[str, Operand] = {}
    for name, (exists, neighbour) in enumerate(moves, 1):
        value = problem.value_rule(neighbour) or own
        values[str(name)] = pick(exists, {"0": own, "1": value}) if isinstance(exists, Rule) else value
    return best_move(problem, own, values), {str(name): neighbour for name, (_, neighbour) in enumerate(moves, 1)}


def entries(problem: Landscape, states: Mapping[Path, State]) -> dict[Path, Any]:
    return {path: problem.entered(state) for path, state in states.items()}


def leeway(problem: Landscape, states: Mapping[Path, State]) -> dict[Path, AnyOf]:
    return {path: AnyOf(others) for path, state in states.items() if (others := problem.also_right(state))}


def known(problem: Landscape, state: State) -> Rule:
    """A state that the sheet gives, as the result of a rule."""
    return listed(map(fixed, problem.entered(state)))
