"""The heuristics h_max, h_add and h_ff at the start."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, equation, maths
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Rule, entry, largest, live, size, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import instruct, lead, para, result, say
from runner.exercise.question import Question, old_to_new
from runner.exercise.shortening import shortened
from runner.reading.model import OneOf
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.relaxation import (
    COMBINERS,
    Costs,
    relaxed_costs,
    relaxed_plan,
    supported,
    wanted_literals,
)
from runner.topics.planning.algorithms.shortest import helpful, out_of_reach
from runner.topics.planning.algorithms.strips import Action, Task, holds, is_negative
from runner.topics.planning.forms.common import every_action_name
from runner.topics.planning.problem import Planning, listed, shown

SYMBOLS = {"h_max": maths("h_{}", "max"), "h_add": maths("h_{}", "add"), "h_ff": maths("h_{}", "FF")}
_MOST_WAYS = 4
"""The most actions that are worked out for one literal."""
_MOST_TERMS = 24
_MOST_ROWS = 24
_COMBINED: Mapping[str, Callable[[Sequence[Operand]], Rule]] = {
    "h_max": lambda costs: largest(*costs or [0]),
    "h_add": summed,
}


class Relaxed(Question[Planning]):
    """Heuristics for the start, from the relaxed task, in which a literal stays true once it is true.

    Answer: `h_max`, `h_add` and `h_ff`; the relaxed `plan`; `costs`, for `h_max` and `h_add`, by literal. Each is
    null if even that task has no way to it.
    """

    subject = "Relaxed-plan heuristics"

    supporters: Annotated[str, OneOf("h_add", "h_max")] = Field(
        "h_add", description="The costs by which the relaxed plan picks an action for each literal."
    )

    advice = "give fewer objects"
    headlines = ("h_max", "h_add", "h_ff")
    easily_confused = ("h_max", "h_add", "h_ff")
    prompt_suffices = True
    computed_by = (relaxed_costs, relaxed_plan)
    differences = old_to_new(plan="the relaxed plan")

    def wording(self, problem: Planning) -> Text:
        return say("Find {h_max}, {h_add} and {h_ff} for the start, with a relaxed plan.", **SYMBOLS)

    def conventions(self, problem: Planning) -> list[Text]:
        task = problem.task
        negative = any(map(is_negative, task.goal)) or any(
            not need.positive and need.predicate != "=" for schema in task.schemas for need in schema.needs
        )
        return [
            say("In the relaxed task, whatever has held holds for good, and each action costs 1."),
            *[say("A negation is a literal of its own, which an action makes true by deleting its atom.")] * negative,
            say(
                "The relaxed plan takes, for each literal that it needs and the start lacks, the action that gives it "
                "its cost under {heuristic}. A tie goes to the earlier action in the table, and then to the earlier "
                "objects.",
                heuristic=SYMBOLS[self.supporters],
            ),
            instruct("Write “none” for what cannot be reached, and for an empty list."),
        ]

    def form(self, problem: Planning) -> Form:
        task = problem.task
        actions = helpful(problem.few_actions or [], task.goal)
        literals = _open_literals(task, actions)
        whole = problem.few_actions is not None and len(literals) <= _MOST_ROWS
        asked = literals if whole else [each for each in task.goal if not holds(each, task.state)][:_MOST_ROWS]
        making = achievers(actions)

        def cost(name: str, needs: Sequence[str]) -> Rule:
            return _COMBINED[name]([0 if holds(each, task.state) else entry("costs", name, each) for each in needs])

        def cell(name: str, literal: str) -> Cell:
            ways = [cost(name, action.needs) for action in making.get(literal, ())] if whole else []
            label = say("Cost of {literal} under {heuristic}", literal=shown(literal), heuristic=SYMBOLS[name])
            rule = live(1 + smallest(*ways)) if ways else None
            return Cell(("costs", name, literal), CellType.NUMBER, label, rule=rule)

        rows: list[list[Text | Cell]] = [[shown(each), *(cell(name, each) for name in _COMBINED)] for each in asked]
        grid = Grid([say("Literal"), *(SYMBOLS[name] for name in _COMBINED)], rows, say("The cost of each literal."))
        totals = [Cell((name,), CellType.NUMBER, SYMBOLS[name], rule=live(cost(name, task.goal))) for name in _COMBINED]
        plan = Cell(("plan",), CellType.SET, say("Relaxed plan, in any order"), every_action_name(problem), lines=2)
        length = Cell(("h_ff",), CellType.NUMBER, SYMBOLS["h_ff"], rule=size(entry("plan")))
        marks = ({"costs": 3} if rows else {}) | {"plan": 2, "h_max": 1, "h_add": 1, "h_ff": 1}
        return Form([*[grid] * bool(rows), plan, *totals, length], marks)

    def answer(self, problem: Planning, context: Context) -> Answer:
        task = problem.task
        actions = helpful(problem.actions(context.budget), task.goal)
        costs = {name: relaxed_costs(task, actions, combine) for name, combine in COMBINERS.items()}
        plan = None if out_of_reach(task, actions) else relaxed_plan(task.goal, costs[self.supporters])
        literals = _open_literals(task, actions)
        data = {
            "h_max": costs["h_max"].goal,
            "h_add": costs["h_add"].goal,
            "h_ff": None if plan is None else len(plan),
            "plan": None if plan is None else [action.name for action in plan],
            "costs": {name: {each: found.of.get(each) for each in literals} for name, found in costs.items()},
        }
        return Answer(data, _Working(task, actions, costs, self.supporters, plan).blocks)


def _open_literals(task: Task, actions: Sequence[Action]) -> list[str]:
    """Those that the start lacks and that the goal may rest on, in an order that says nothing of their costs."""
    return sorted(literal for literal in wanted_literals(task, actions) if not holds(literal, task.state))


@frozen
class _Working:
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

    def _costs(self) -> list[Block]:
        making = achievers(self.actions)
        rows: list[list[Text]] = []
        cut = False
        for literal in self.costs["h_max"].supporters:
            cheapest = [costs.supporters[literal] for costs in self.costs.values()]
            ways = [way for i, way in enumerate(making[literal]) if i < _MOST_WAYS or way in cheapest]
            cut |= len(ways) < len(making[literal])
            for way in ways:
                worked = [self._worked(name, way, literal) for name in self.costs]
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

    def _worked(self, name: str, action: Action, literal: str) -> Text:
        """What the literal costs by this action, with a tick if that is the action chosen."""
        costs = self.costs[name]
        cost = 1 + COMBINERS[name](costs.of[need] for need in action.needs)
        worked = equation(maths("1 + {}", self._combined(name, self._changing(action))), cost)
        return [worked, "\xa0✓" * (costs.supporters[literal] == action)]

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
