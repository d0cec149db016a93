"""The working of h_max, h_add and h_ff."""

from collections.abc import Mapping, Sequence

from renderers.document import Block, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, equation, maths
from runner.exercise.prose import lead, para, result, say
from runner.exercise.shortening import shortened
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.relaxation import Costs, supported
from runner.topics.planning.algorithms.strips import Action, Task
from runner.topics.planning.problem import listed, shown

SYMBOLS: Mapping[str, Math] = {
    key: maths("h_{}", name) for key, name in (("h_max", "max"), ("h_add", "add"), ("h_ff", "FF"))
}
_MOST_WAYS = 4
"""The most actions that are worked out for one literal."""
_MOST_TERMS = 24


@frozen
class RelaxedWorking:
    task: Task
    actions: Sequence[Action]
    costs: Mapping[str, Costs]
    """For `h_max` and `h_add`."""
    supporters: str
    """The one of those by which the relaxed plan is picked."""
    plan: Sequence[Action] | None

    def blocks(self) -> list[Block]:
        goal = self.task.goal
        if self.plan is None:
            lost = next(literal for literal in goal if literal not in self.costs["h_max"].of)
            template = (
                "Even the relaxed task cannot reach {literal}, so {h_max}, {h_add} and {h_ff} have no finite value."
            )
            return [*self._costs(), result(template, literal=shown(lost), **SYMBOLS)]
        totals = {
            name: equation(SYMBOLS[name], *self._sides(name, goal), self.costs[name].goal or 0) for name in self.costs
        }
        values = {name: equation(SYMBOLS[name], costs.goal or 0) for name, costs in self.costs.items()}
        return [
            *self._costs(),
            para("The goal is {goal}, so {h_max} and {h_add}.", goal=listed(goal, _MOST_TERMS), **totals),
            *self._plan(self.plan),
            result("{h_max}, {h_add} and {h_ff}.", h_ff=equation(SYMBOLS["h_ff"], len(self.plan)), **values),
        ]

    def _sides(self, name: str, literals: Sequence[str]) -> list[Math]:
        """The arithmetic for the cost of these literals together, if there is any to show."""
        return [self._combined(name, literals)] if 1 < len(literals) <= _MOST_TERMS else []

    def _combined(self, name: str, literals: Sequence[str]) -> Math:
        terms = [self.costs[name].of[literal] for literal in literals] or [0]
        return maths("max({})", chain(",", terms)) if name == "h_max" and terms[1:] else chain("+", terms)

    def _changing(self, action: Action) -> list[str]:
        """Its needs, without those that always hold."""
        return [need for need in action.needs if not self.task.is_fixed(need)]

    def _cost(self, name: str, action: Action) -> int:
        terms = [self.costs[name].of[need] for need in action.needs]
        return 1 + (max(terms, default=0) if name == "h_max" else sum(terms))

    def _costs(self) -> list[Block]:
        making = achievers(self.actions)
        rows: list[list[Text]] = []
        cut = False
        for literal in self.costs["h_max"].supporters:
            cheapest = [costs.supporters[literal] for costs in self.costs.values()]
            ways = [way for i, way in enumerate(making[literal]) if i < _MOST_WAYS or way in cheapest]
            cut |= len(ways) < len(making[literal])
            for way in ways:
                worked = [
                    self._worked(name, way, costs.supporters[literal] == way) for name, costs in self.costs.items()
                ]
                rows.append([shown(literal) if way is ways[0] else "", way.name, listed(self._changing(way)), *worked])
        if not rows:
            return []
        method = lead(
            "A literal of the start costs 0. Another costs the least, over the actions that make it true, of 1 plus "
            "the cost of the action's needs: their largest for {h_max}, and their sum for {h_add}. "
            "A tick marks the action that gives the cost.",
            **SYMBOLS,
        )
        head: list[Text] = [say("Literal"), say("Action"), say("Needs"), SYMBOLS["h_max"], SYMBOLS["h_add"]]
        fixed = any(self._changing(action) != list(action.needs) for action in self.actions)
        return [
            method,
            Table(head, shortened(rows)),
            *[para("Some actions that cost no less are left out.")] * cut,
            *[para("The needs that no action changes cost 0, and are left out.")] * fixed,
        ]

    def _worked(self, name: str, action: Action, chosen: bool) -> Text:
        worked = equation(maths("1 + {}", self._combined(name, self._changing(action))), self._cost(name, action))
        return [worked, "\xa0✓" * chosen]

    def _plan(self, plan: Sequence[Action]) -> list[Block]:
        costs = self.costs[self.supporters]
        rows: list[list[Text]] = []
        for literal in supported(self.task.goal, costs):
            action = costs.supporters[literal]
            rows.append([shown(literal), action.name, listed(need for need in action.needs if costs.of[need])])
        if not rows:
            return [para("The goal holds at the start, so the relaxed plan is empty.")]
        template = "The relaxed plan goes back from the goal, and takes each literal's action under {heuristic}."
        return [
            lead(template, heuristic=SYMBOLS[self.supporters]),
            Table([say("Literal"), say("Action"), say("Its needs that the start lacks")], shortened(rows)),
            para("Each action counts once, so the relaxed plan is {plan}.", plan=listed(each.name for each in plan)),
        ]
