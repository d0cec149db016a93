"""Which of a problem's rules can be used in a state. Every search from rules asks this of every node."""

from collections.abc import Sequence
from typing import Generic

from runner.basics.budget import charge_steps
from runner.expressions.effort import NEGLIGIBLE
from runner.expressions.states import MOST_REMEMBERED, Bound, R, State, StateRule
from runner.reading.errors import SpecError, quoted

STEPS_TO_TRY = 5
"""The steps that it takes to try an instance of a rule."""


class ApplicableRules(Generic[R]):
    """Finds the instances that apply. An instance is a rule, a name and its `for` values: `take {n}` with n = 2."""

    def __init__(self, rules: Sequence[R]) -> None:
        self.rules = rules
        self.fixed = all(rule.fixed for rule in rules)
        self._instances: dict[Bound, list[tuple[R, str, Bound]]] = {}

    def instances(self, state: State, outer: Bound = ()) -> list[tuple[R, str, Bound]]:
        """Every instance in the state, whether or not its condition holds."""
        instances = [(rule, name, bound) for rule in self.rules for name, bound in rule.instances(state, outer)]
        if self.fixed and len(self._instances) < MOST_REMEMBERED:
            self._instances[outer] = instances
        return instances

    def names_always_differ(self, start: State) -> bool:
        names = [name for _, name, _ in self.instances(start)]
        return self.fixed and len(set(names)) == len(names)

    def possible(self, state: State, outer: Bound = ()) -> list[tuple[R, str, Bound]]:
        """The instances whose conditions hold, in order."""
        instances = self._instances.get(outer) or self.instances(state, outer)
        found = []
        for instance in instances:
            rule, _, bound = instance
            test = rule.test
            if not test or test(state, bound):
                found.append(instance)
        steps = STEPS_TO_TRY * len(instances)
        for value in state:
            if type(value) is tuple:  # each child's lists are hashed, however long they have grown
                steps += len(value) * len(found)
        if steps > NEGLIGIBLE:
            charge_steps(steps)
        return found


def refuse_same_names(found: Sequence[tuple[StateRule, str, Bound]], state: State) -> None:
    if len({name for _, name, _ in found}) == len(found):
        return
    seen = set()
    for rule, name, _ in found:
        if name in seen:
            advice = "put each 'for' name in the title, as in 'take {n}'" if rule.loops else "rename one"
            raise SpecError(
                rule.title.place, f"{quoted(name)} is possible twice at {rule.scope.describe(state)}; {advice}"
            )
        seen.add(name)
