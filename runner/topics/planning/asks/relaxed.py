"""The heuristics h_max, h_add and h_ff at the start."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated

from pydantic import Field

from renderers.document import Text
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Rule, entry, largest, live, size, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import instruct, say
from runner.exercise.question import Question, old_to_new
from runner.reading.model import OneOf
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.relaxation import dearest, relaxed_costs, relaxed_plan, wanted_literals
from runner.topics.planning.algorithms.shortest import helpful, out_of_reach
from runner.topics.planning.algorithms.strips import holds, is_negative
from runner.topics.planning.forms.common import every_action_name
from runner.topics.planning.problem import Planning, shown
from runner.topics.planning.working.relaxation import SYMBOLS, RelaxedWorking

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
        literals = _open_literals(problem)
        whole = problem.few_actions is not None and len(literals) <= _MOST_ROWS
        asked = literals if whole else [each for each in task.goal if not holds(each, task.state)][:_MOST_ROWS]
        making = achievers(actions)

        def cost(name: str, needs: Sequence[str]) -> Rule:
            return _COMBINED[name]([0 if holds(each, task.state) else entry("costs", name, each) for each in needs])

        def cell(name: str, literal: str) -> Cell:
            ways = [cost(name, action.needs) for action in making.get(literal, ())] if whole else []
            label = say("Cost of {literal} under {heuristic}", literal=shown(literal), heuristic=SYMBOLS[name])
            return Cell(
                ("costs", name, literal), CellType.NUMBER, label, rule=live(1 + smallest(*ways)) if ways else None
            )

        rows: list[list[Text | Cell]] = [[shown(each), *(cell(name, each) for name in _COMBINED)] for each in asked]
        grid = Grid([say("Literal"), *(SYMBOLS[name] for name in _COMBINED)], rows, say("The cost of each literal."))
        totals = [Cell((name,), CellType.NUMBER, SYMBOLS[name], rule=live(cost(name, task.goal))) for name in _COMBINED]
        plan = Cell(("plan",), CellType.SET, say("Relaxed plan, in any order"), every_action_name(problem), lines=2)
        length = Cell(("h_ff",), CellType.NUMBER, SYMBOLS["h_ff"], rule=size(entry("plan")))
        marks = {"costs": 3} if rows else {}
        return Form(
            [*[grid] * bool(rows), plan, *totals, length], marks | {"plan": 2, "h_max": 1, "h_add": 1, "h_ff": 1}
        )

    def answer(self, problem: Planning, context: Context) -> Answer:
        task = problem.task
        actions = helpful(problem.actions(context.budget), task.goal)
        costs = {"h_max": relaxed_costs(task, actions, dearest), "h_add": relaxed_costs(task, actions, sum)}
        plan = None if out_of_reach(task, actions) else relaxed_plan(task.goal, costs[self.supporters])
        literals = [each for each in wanted_literals(task, actions) if not holds(each, task.state)]
        data = {
            "h_max": costs["h_max"].goal,
            "h_add": costs["h_add"].goal,
            "h_ff": None if plan is None else len(plan),
            "plan": None if plan is None else [action.name for action in plan],
            "costs": {name: {each: found.of.get(each) for each in sorted(literals)} for name, found in costs.items()},
        }
        return Answer(data, RelaxedWorking(task, actions, costs, self.supporters, plan).blocks)


def _open_literals(problem: Planning) -> list[str]:
    """Those that the start lacks and that the goal may rest on, in an order that says nothing of their costs."""
    task = problem.task
    wanted = wanted_literals(task, helpful(problem.few_actions or [], task.goal))
    return sorted(literal for literal in wanted if not holds(literal, task.state))
