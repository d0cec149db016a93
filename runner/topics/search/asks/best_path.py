"""The cheapest path, with no trace."""

from typing import Any

from renderers.document import Block, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import para, result
from runner.exercise.question import Question
from runner.topics.search.algorithms.cheapest import cheapest_path
from runner.topics.search.algorithms.search import Node
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths


class BestPath(Question[Searchable]):
    """A cheapest path, found by the fastest exact means and without the spec's heuristic.

    Answer: `found`, `cost`, `path` (states) and `actions`; the last three are null if there is no path.
    """

    headlines = ("found", "cost", "actions")

    def wording(self, problem: Searchable) -> Text:
        return "Find a cheapest path to the goal, and give its cost."

    def algorithms(self, problem: Searchable) -> list[Any]:
        return [cheapest_path]

    def answer(self, problem: Searchable, context: Context) -> Answer:
        goal = cheapest_path(problem, problem.start, problem.guide(context.budget), context.budget)
        return Answer(paths.path_data(problem, goal), lambda: _write_up(problem, goal))


def _write_up(problem: Searchable, goal: Node | None) -> list[Block]:
    if not goal:
        why = problem.impossibility() or [para("No state that can be reached from the start is a goal.")]
        return [*why, result("There is {} to the goal.", Strong("no path"))]
    if not goal.parent:
        return [result("{}", paths.path_result(problem, goal))]
    method = para(
        "Paths are extended in order of their cost so far plus a lower bound on the cost still to come, "
        "so none is cheaper than the first that reaches a goal."
    )
    return [
        method,
        *paths.path_working(problem, goal),
        result("A cheapest path is {}", paths.path_result(problem, goal)),
    ]
