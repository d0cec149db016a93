"""Paths, in answers and in write-ups."""

from typing import Any

from renderers.document import Block, Strong, Table, Text
from renderers.document.phrases import words
from runner.exercise.answer import AnnotatedEntry, Context
from runner.exercise.follow_through import Path
from runner.exercise.prose import joined, line, para, say
from runner.exercise.shortening import rows_for
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.problem import Searchable
from runner.topics.search.working.notation import Notation

MOST_MOVES = 60


def node_data(problem: Searchable, node: Node) -> dict[str, Any]:
    return {"state": problem.name(node.state), "g": node.g, "h": node.h, "f": node.f}


def path_data(problem: Searchable, goal: Node | None) -> dict[str, Any]:
    if not goal:
        return {"found": False, "cost": None, "path": None, "actions": None}
    path = goal.path()
    names = [problem.name(node.state) for node in path]
    return {"found": True, "cost": goal.g, "path": names, "actions": [node.action for node in path[1:]]}


def path_entries(notation: Notation, goal: Node | None) -> dict[Path, Any]:
    if not goal:
        return {}
    states = [node.state for node in goal.path()]
    return {("path",): AnnotatedEntry([*map(notation.problem.name, states)], notation.states(states, " → "))}


def path_text(notation: Notation, goal: Node) -> Text:
    path = goal.path()
    if len(path) == 1:
        return words("no move at all")
    by_state = notation.problem.named
    names = [notation.problem.name(node.state) for node in path] if by_state else [node.action for node in path[1:]]
    arrows = by_state or any(" " in name for name in names)
    if len(names) > MOST_MOVES:
        names[20:-5] = [line("… {count} more …", count=f"{len(names) - 25:,}")]
    return joined(names, " → " if arrows else ", ")


def path_facts(notation: Notation, goal: Node) -> dict[str, Text]:
    """For a result: the path and its cost, to stand out."""
    return {"path": Strong(path_text(notation, goal)), "cost": Strong(notation.number(goal.g))}


def path_working(notation: Notation, goal: Node, context: Context, drawn: bool = True) -> list[Block]:
    """The path as a figure and a table, unless an earlier question showed it, and its cost added up."""
    path = goal.path()
    states = [node.state for node in path]
    added = para("The path costs {sum}.", sum=notation.path_cost(goal))
    figure = notation.problem.route(states) if drawn else None
    blocks: list[Block] = [figure] if figure else []
    pictures_each_state = figure and notation.problem.picture(goal.state)
    if not notation.problem.named and not pictures_each_state:
        blocks.append(_moves(notation, path))
    if not blocks:
        return [added]
    moves = tuple((node.action, node.state, node.g) for node in path)
    if first := context.shown_earlier(("path", id(notation.problem), moves)):
        return [para("The path is the one shown in question {label}.", label=first), added]
    return [*blocks, added]


def _moves(notation: Notation, path: list[Node]) -> Table:
    def row(node: Node) -> list[Text]:
        so_far = notation.sum(node.parent.g, node.step_cost) if node.parent else "0"
        return [str(node.depth), node.action or words("(start)"), notation.state(node.state), so_far]

    head = [words("Move"), words("Action"), words("State"), words("Cost so far")]
    return Table(head, rows_for(path, row, MOST_MOVES), say("The path, move by move."), "rllr")


def already_there() -> Text:
    return say("The start is already a goal, so the path has no moves and costs {cost}.", cost=Strong("0"))
