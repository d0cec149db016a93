"""Every search is this one loop. A frontier decides the order, and a policy decides what becomes of duplicates."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.search.algorithms.duplicates import CUT_OFF, TreeSearch
from runner.topics.search.algorithms.frontiers import Frontier
from runner.topics.search.algorithms.nodes import Node, SearchProblem, expand, on_own_path, root_of
from runner.topics.search.algorithms.traces import Child, Trace


@dataclass(frozen=True)
class Strategy:
    """The choices that make `search` one algorithm or another."""

    frontier: Callable[[], Frontier]
    duplicates: type[TreeSearch]
    tests_children: bool = False
    """Whether the goal test is made when a node is generated, rather than when it is taken."""
    measure: Callable[[Node], Number] = lambda node: node.depth
    """A node's depth or f, whichever a bound limits."""
    key: Literal["", "g", "h", "f"] = ""
    """The number that orders the frontier or is held to the bound, if any."""


def search(
    problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget, bound: Number | None = None
) -> Node | None:
    """The first goal that the search finds. `step` is there only while the trace wants steps in full."""
    this_round = trace.begin(bound)
    root = root_of(problem)
    if strategy.tests_children and problem.is_goal(root.state):
        return root
    frontier = strategy.frontier()
    duplicates = strategy.duplicates(frontier, budget)
    duplicates.open(root)
    frontier.add([root])
    goal = None
    while not goal and (node := frontier.take()):
        if duplicates.passes_over(node):
            trace.pass_over(node)
            continue
        step = trace.take(node)
        duplicates.close(node)
        if not strategy.tests_children and problem.is_goal(node.state):
            if step:
                trace.end_step(frontier.waiting())
            return node
        children = frontier.in_order(expand(problem, node))
        kept = []
        for child in children:
            fate = duplicates.judge(child)
            if bound is not None and fate.kept and (reach := strategy.measure(child)) > bound:
                fate = CUT_OFF
                this_round.cut(reach)
            if step:
                step.children.append(Child(child, fate, duplicates.rival(child)))
            if fate.kept:
                if strategy.tests_children and problem.is_goal(child.state):
                    goal = child
                    break
                duplicates.open(child)
                kept.append(child)
        if discarded := frontier.add(kept):
            duplicates.forget(discarded)
            trace.discards = True
        if step:
            trace.end_step(frontier.waiting(), discarded)
        if not goal:
            budget.spend(len(kept) + (len(children) - len(kept)) // 10)
    return goal


def deepening(
    problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget, search: Callable[..., Node | None]
) -> Node | None:
    """Searches again and again, each time with the least bound that lets in a node that was cut off."""
    bound: Number | None = strategy.measure(root_of(problem))
    while bound is not None:
        if goal := search(problem, strategy, trace, budget, bound):
            return goal
        bound = trace.rounds[-1].least_cut
    return None


def search_tree(problem: SearchProblem, depth: int, repeats: bool, budget: Budget) -> list[list[Node]]:
    """The levels of the search tree, root first. A goal is not expanded."""
    levels = [[root_of(problem)]]
    while len(levels) <= depth:
        level = []
        for node in levels[-1]:
            for child in [] if problem.is_goal(node.state) else expand(problem, node):
                if repeats or not on_own_path(child, 0, budget):
                    budget.spend(1 + len(levels) // 10)  # a node's key grows with its depth
                    level.append(child)
        if not level:
            break
        levels.append(level)
    return levels
