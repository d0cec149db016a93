"""What the search questions share in writing up nodes and paths."""

from typing import Any

from renderers.document import Block, Code, Strong, Table, Text
from renderers.maths import equation
from renderers.pictures import TreeNode
from runner.exercise.prose import cost, decimal, joined, para, say, shortened, total
from runner.topics.search.algorithms.search import Node
from runner.topics.search.problem import Searchable

MOST_ROWS = 60
MOST_DRAWN = 200
GOAL_LEGEND = (TreeNode([""], "goal"), "goal")


def state(problem: Searchable, node: Node) -> Code:
    return Code(problem.name(node.state))


def node_data(problem: Searchable, node: Node) -> dict[str, Any]:
    return {"state": problem.name(node.state), "g": node.g, "h": node.h, "f": node.f}


def path_data(problem: Searchable, goal: Node | None) -> dict[str, Any]:
    if not goal:
        return {"found": False, "cost": None, "path": None, "actions": None}
    path = goal.path()
    names = [problem.name(node.state) for node in path]
    return {"found": True, "cost": goal.g, "path": names, "actions": [node.action for node in path[1:]]}


def drawn(problem: Searchable, node: Node, values: str) -> TreeNode:
    """A node of a figure, showing those of g, h and f that `values` names."""
    picture = problem.picture(node.state)
    numbers = "  ".join(f"{letter}={cost(getattr(node, letter))}" for letter in values)
    edge = ""
    if node.parent:
        edge = cost(node.step_cost) if names_itself(problem, node) else f"{node.action}, {cost(node.step_cost)}"
    lines = [*([] if picture else problem.label(node.state)), *([numbers] if numbers else [])]
    return TreeNode(lines, "goal" if problem.is_goal(node.state) else "box", edge=edge, picture=picture)


def names_itself(problem: Searchable, node: Node) -> bool:
    """Whether the action says no more than the state does, as in a graph."""
    return node.action == problem.name(node.state)


def path_text(problem: Searchable, goal: Node) -> Text:
    path = goal.path()
    if len(path) == 1:
        return "no move at all"
    by_state = all(names_itself(problem, node) for node in path[1:])
    names = [problem.name(node.state) for node in path] if by_state else [node.action for node in path[1:]]
    if len(names) > MOST_ROWS:
        names[20:-5] = [f"… {len(names) - 25:,} more …"]
    return joined(names, " → " if by_state or any(" " in node.action for node in path) else ", ")


def path_working(problem: Searchable, goal: Node) -> list[Block]:
    """The path as a figure and a table, and its cost added up."""
    path = goal.path()
    if len(path) == 1:
        return []
    blocks: list[Block] = [figure] if (figure := problem.route([node.state for node in path])) else []
    if not all(names_itself(problem, node) for node in path[1:]):
        rows: list[list[Text]] = [["0", "(start)", state(problem, path[0]), "", "0"]]
        rows += [[str(n.depth), n.action, state(problem, n), cost(n.step_cost), cost(n.g)] for n in path[1:]]
        head = ["Move", "Action", "State", "Cost", "Total"]
        blocks.append(Table(head, shortened(rows, MOST_ROWS), "The path, move by move.", "rllrr"))
    added = equation(total([decimal(node.step_cost) for node in path[1:]]), decimal(goal.g))
    return [*blocks, para("The path costs {}.", added)]


def path_result(problem: Searchable, goal: Node) -> Text:
    if not goal.parent:
        return say("The start is already a goal, so the path has no moves and {}.", Strong("cost 0"))
    return say("{}, with {}.", Strong(path_text(problem, goal)), Strong(f"cost {cost(goal.g)}"))
