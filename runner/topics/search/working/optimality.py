"""Whether the path that a search found is the cheapest and, if not, why the search missed that."""

from dataclasses import replace
from itertools import pairwise

from renderers.document import Text
from renderers.maths import maths
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.prose import counted, say, sentences
from runner.reading.errors import SpecError
from runner.topics.search.algorithms.cheapest import cheapest_path
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.algorithms.traces import Trace
from runner.topics.search.working import paths
from runner.topics.search.working.methods import Conventions
from runner.topics.search.working.notation import Notation


def verdict(notation: Notation, rules: Conventions, found: Node, budget: Budget) -> Text:
    problem = notation.problem
    try:
        best = cheapest_path(problem, problem.start, problem.guide(budget), budget)
        if not best or best.g == found.g:
            return say("No path costs less than {least}.", least=notation.number(found.g))
        why = _reason(notation, rules, found, best, budget)
    except OutOfWork:
        return say("Whether a cheaper path exists could not be settled within the work limit.")
    except SpecError:
        return say("Whether a cheaper path exists is not settled: the rules fail in a state that was not needed here.")
    better = say(
        "This is not the cheapest path: {cheaper} costs {least}.",
        cheaper=paths.path_text(notation, best),
        least=notation.number(best.g),
    )
    return sentences(better, why)


def _reason(notation: Notation, rules: Conventions, found: Node, best: Node, budget: Budget) -> Text:
    if rules.depth is not None and best.depth > rules.depth:
        return say("That path has {moves}, which is past the depth limit.", moves=counted(best.depth, "move"))
    if rules.method.bounded == "depth" and rules.has_closed and best.depth < found.depth:
        return say("A state on that path had already been reached by a longer way, and was not expanded again.")
    if rules.method.caveat:
        return say(rules.method.caveat)
    if rules.on_open == "drop":
        replacing = replace(rules, on_open="replace").run(notation.problem, Trace(0, budget), budget)
        if replacing and replacing.g < found.g:
            return say("A cheaper way to a state was dropped, because a dearer one was already on OPEN.")
    if rules.method.key == "f" and (fault := _heuristic_fault(notation, rules, found, best)):
        return fault
    if rules.tests_children:
        return say("The goal was accepted as soon as it was generated, before the cheaper way to it had been tried.")
    return say("A state on the cheaper path had already been reached by a dearer way, and was not expanded again.")


def _heuristic_fault(notation: Notation, rules: Conventions, found: Node, best: Node) -> Text | None:
    problem = notation.problem
    path = best.path()
    for node in path:
        if node.g + (h := problem.h(node.state)) >= found.g:
            return say(
                "The heuristic is not admissible: at {overestimated}, {test}, the true cost.",
                overestimated=notation.state(node.state),
                test=maths("h = {}", notation.at_most(h, best.g - node.g)),
            )
    if problem.h(found.state) < 0:
        return say("The heuristic is negative at the goal, which made the goal look cheaper than it is.")
    for node, after in pairwise(path if rules.duplicates == "closed" else ()):
        if (h := problem.h(node.state)) > after.step_cost + problem.h(after.state):
            return say(
                "The heuristic is not consistent (from {tail} to {head}, {test}), "
                "and a state on CLOSED is never reopened.",
                tail=notation.state(node.state),
                head=notation.state(after.state),
                test=notation.at_most(h, after.step_cost, problem.h(after.state)),
            )
    return None
