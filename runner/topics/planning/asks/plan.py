"""A shortest plan."""

from dataclasses import replace
from typing import Any

from renderers.document import Text
from runner.basics.breadth_first import BreadthFirst
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, AnyRoute, Context
from runner.exercise.follow_through import entry, size
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import instruct, say
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.topics.planning.algorithms.shortest import PlanSearch, StateSpace, out_of_reach, shortest_plan
from runner.topics.planning.algorithms.strips import holds
from runner.topics.planning.forms.common import every_action_name
from runner.topics.planning.problem import Planning
from runner.topics.planning.working import plans


class Plan(Question[Planning]):
    """A plan with the fewest actions. Of several, it has the earlier action where they first differ.

    Answer: `plan` and its `length`, both null if there is none. In marking, every shortest plan is right.
    """

    subject = "Shortest plan"
    advice = "give fewer objects"
    headlines = ("length", "plan")
    prompt_suffices = True
    computed_by = (BreadthFirst, StateSpace, shortest_plan)
    differences = old_to_new(length="a shortest plan's length", plan="the plan")

    def wording(self, problem: Planning) -> Text:
        return say("Find a shortest plan that reaches the goal.")

    def conventions(self, problem: Planning) -> list[Text]:
        return [
            say("The plan must have the fewest actions; if there are several such plans, any of them will do."),
            instruct("If there is no plan, write “none” in both blanks."),
        ]

    def form(self, problem: Planning) -> Form:
        plan = Cell(("plan",), CellType.ROUTE, say("Plan"), every_action_name(problem), lines=3)
        length = Cell(("length",), CellType.NUMBER, say("Number of actions"), rule=size(entry("plan")))
        return Form([plan, length], {"plan": 3, "length": 1}, lines=5)

    def mistaken_answers(self, problem: Planning, answer: Answer, budget: Budget) -> Mistakes:
        task = problem.task
        unmet = [each for each in task.goal if not holds(each, task.state)]
        yield {"length": len(unmet)}, say("It counts one action for each goal that the start lacks.")
        if answer.data["plan"]:
            yield {"length": answer.data["length"] + 1}, say("It counts the states on the way, not the actions.")
            actions = problem.actions(budget)
            alone = [shortest_plan(replace(task, goal=[each]), actions, budget).plan or () for each in unmet]
            yield {"length": sum(map(len, alone))}, say("It adds up a shortest plan for each goal alone.")

    def answer(self, problem: Planning, context: Context) -> Answer:
        task = problem.task
        actions = problem.actions(context.budget)
        lost = out_of_reach(task, actions)
        search: PlanSearch | None = None if lost else shortest_plan(task, actions, context.budget)
        plan = search.plan if search else None
        length = None if plan is None else len(plan)
        return Answer(
            {"plan": None if plan is None else [action.name for action in plan], "length": length},
            lambda: plans.write_up(problem, search, len(actions)) if search else plans.unreachable(lost),
            leeway=lambda: {("plan",): AnyRoute(*search.every_plan())} if search and plan else {},
            steps=length or 0,
        )

    def diagnosis(self, problem: Planning, answer: Answer, path: tuple[str | int, ...], value: Any) -> Text:
        return plans.diagnosis(problem.task, value, answer.data["length"]) if path == ("plan",) else ""
