"""What the forms share: the names that a blank may hold, and rules over sets of literals."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

from renderers.document import Text
from runner.exercise.follow_through import Operand, Rule, by_sign, has, size, smallest, summed
from runner.exercise.form import named
from runner.topics.planning.algorithms.strips import Action, atom_of, call, is_negative
from runner.topics.planning.problem import Planning, shown

MOST_NAMES = 150
"""With more literals or actions than this, a blank lists no names and has no rule."""
_MOST_WRITABLE = 1000


def literal_names(literals: Sequence[str]) -> dict[str, Text]:
    return {literal: shown(literal) for literal in literals} if len(literals) <= MOST_NAMES else {}


def action_names(actions: Sequence[Action] | None) -> dict[str, Text]:
    return named(action.name for action in actions or ()) if len(actions or ()) <= MOST_NAMES else {}


def every_action_name(problem: Planning) -> dict[str, Text]:
    """Also those that can never be taken, such as a drive where there is no road: writing one is a usual mistake."""
    choices = {schema: [each.objects for each in schema.parameters] for schema in problem.task.schemas}
    if sum(prod(map(len, objects)) for objects in choices.values()) > _MOST_WRITABLE:
        return action_names(problem.few_actions)
    return named(call(schema.name, each) for schema, objects in choices.items() for each in product(*objects))


def all_of(conditions: Iterable[Operand]) -> Rule:
    """Each condition is 1 or 0, and so is the result."""
    return smallest(1, *conditions)


def unless_none(rule: Rule, *lists: Rule) -> Rule:
    """The rule, which has no value if one of these entries is "none". Writing that everywhere must earn nothing."""
    return by_sign(summed([1, *map(size, lists)]), 0, 0, rule)


def holds_in(state: Rule, literal: str) -> Rule:
    """1 if the literal is true where just the atoms of this entry hold."""
    return 1 - has(state, atom_of(literal)) if is_negative(literal) else has(state, literal)
