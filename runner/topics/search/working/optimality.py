"""Whether the path that a search found is the cheapest and, if not, why the search missed that."""

from itertools import pairwise

from renderers.document import Code, Text
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.prose import cost, costs, counted, say
from runner.reading.errors import SpecError
from runner.topics.search.algorithms.cheapest import cheapest_path
from runner.topics.search.algorithms.search import INFORMED, Conventions, Node
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths


def verdict(problem: Searchable, rules: Conventions, found: Node, budget: Budget) -> Text:
    try:
        best = cheapest_path(problem, problem.start, problem.guide(budget), budget)
        if not best or best.g == found.g:
            return "No path is cheaper."
        why = _reason(problem, rules, found, best)
    except OutOfWork:
        return "Whether a cheaper path exists could not be settled within the work limit."
    except SpecError:
        return "Whether a cheaper path exists is not settled: the rules fail in a state that this search did not need."
    return say("This is not the cheapest path: {} costs {}. {}", paths.path_text(problem, best), cost(best.g), why)


def _reason(problem: Searchable, rules: Conventions, found: Node, best: Node) -> Text:
    if rules.algorithm == "dls" and best.depth > (rules.depth or 0):
        return say("That path has {}, which is past the depth limit.", counted(best.depth, "move"))
    if rules.algorithm in ("bfs", "ids"):
        return "This search goes by the number of moves, not by what they cost."
    if rules.algorithm in ("dfs", "dls"):
        return "This search follows one branch as far as it can and stops at the first goal, whatever that costs."
    if rules.algorithm == "greedy":
        return "Greedy search goes by h alone, and ignores the cost already paid."
    if rules.algorithm in INFORMED and (fault := _heuristic_fault(problem, rules, found, best)):
        return fault
    if rules.goal_test == "generation":
        return "The goal was accepted as soon as it was generated, before the cheaper way to it had been tried."
    return "A state on the cheaper path had already been reached by a dearer way, and was not expanded again."


def _heuristic_fault(problem: Searchable, rules: Conventions, found: Node, best: Node) -> Text | None:
    path = best.path()
    for node in path:
        if node.g + (h := problem.h(node.state)) >= found.g:
            gap = costs("h = {} > {}", h, best.g - node.g)
            return say("The heuristic is not admissible: at {}, {}, the true cost.", paths.state(problem, node), gap)
    if problem.h(found.state) < 0:
        return "The heuristic is negative at the goal, which made the goal look cheaper than it is."
    for node, after in pairwise(path if rules.duplicates == "closed" else ()):
        if (h := problem.h(node.state)) > after.step_cost + (rest := problem.h(after.state)):
            return say(
                "The heuristic is not consistent (from {} to {}, {}), and a state on CLOSED is never reopened.",
                Code(problem.name(node.state)),
                Code(problem.name(after.state)),
                costs("{} > {} + {}", h, after.step_cost, rest),
            )
    return None
