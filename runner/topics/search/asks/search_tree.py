"""The search tree, level by level."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Figure, Strong, Table, Text
from renderers.pictures import Tree, TreeNode
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import agree, cost, costs, counted, para, result, say, series
from runner.exercise.question import Question, child_key
from runner.reading.model import Count, OneOf
from runner.topics.search.algorithms.search import Node, search_tree
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths


class SearchTree(Question[Searchable]):
    """The search tree down to a level. A goal is not expanded.

    Answer: `levels` (how many nodes each level has) and `nodes` (by key: `state`, `g`, `h`, `f`, `goal`).
    """

    advice = "lower 'depth'"

    depth: Count = Field(description="The last level; the start is level 0.")
    duplicates: Annotated[str, OneOf("keep", "path")] = Field(
        "keep",
        description="`keep` draws a state each time it is reached; `path` leaves out one already on the node's path.",
    )

    def wording(self, problem: Searchable) -> Text:
        return say("Draw the search tree down to level {}, with the path cost of every node.", self.depth)

    def givens(self, problem: Searchable) -> list[Block]:
        repeats = "a state already on a node's own path is left out"
        if self.duplicates == "keep":
            repeats = "a state appears again each time it is reached"
        return [para("The start is level 0, {}, and a goal is not expanded.", repeats)]

    def algorithms(self, problem: Searchable) -> list[Any]:
        return [search_tree]

    def answer(self, problem: Searchable, context: Context) -> Answer:
        levels = search_tree(problem, self.depth, self.duplicates == "keep", context.budget)
        keys: dict[Node, str] = {}
        for level in levels:
            for node in level:
                keys[node] = child_key(keys[node.parent], node.action) if node.parent else "/"
        nodes = {key: paths.node_data(problem, n) | {"goal": problem.is_goal(n.state)} for n, key in keys.items()}
        return Answer({"levels": list(map(len, levels)), "nodes": nodes}, lambda: self._write_up(problem, levels))

    def _write_up(self, problem: Searchable, levels: list[list[Node]]) -> list[Block]:
        nodes = [node for level in levels for node in level]
        shown = nodes[: paths.MOST_DRAWN]
        if len(shown) < len(nodes) and shown[-1].depth > 1:
            shown = [node for node in shown if node.depth < nodes[len(shown)].depth]
        informed = any(node.h for node in shown)
        blocks: list[Block] = [self._figure(problem, shown, informed)]
        if len(shown) < len(nodes):
            left = counted(len(nodes) - len(shown), "node")
            blocks.append(para("The whole tree is too large to draw: the figure leaves out the last {}.", left))
        if len(shown) > 1:
            blocks.append(_table(problem, shown[: paths.MOST_ROWS], informed, len(nodes)))
        goals = [node for node in nodes if problem.is_goal(node.state)]
        found: Text = agree(len(nodes), "It is not a goal.", "None of them is a goal.")
        if goals and len(nodes) == 1:
            found = "It is already a goal."
        elif goals:
            least = cost(min(node.g for node in goals))
            many = f"{len(goals):,} of them are goals; the cheapest costs"
            found = say("{} {}.", agree(len(goals), "It holds one goal, which costs", many), least)
        sizes = say(": {} on levels 0 to {}", series(f"{len(level):,}" for level in levels), len(levels) - 1)
        if len(levels) <= 5:
            sizes = say(": {}", series(f"{len(level):,} at level {i}" for i, level in enumerate(levels)))
        size = Strong(counted(len(nodes), "node"))
        return [*blocks, result("The tree has {}{}. {}", size, sizes if len(levels) > 1 else ", the start", found)]

    def _figure(self, problem: Searchable, nodes: list[Node], informed: bool) -> Figure:
        drawn: dict[Node, TreeNode] = {}
        for node in nodes:
            drawn[node] = paths.drawn(problem, node, "ghf" if informed else "g")
            if node.parent:
                drawn[node.parent].children.append(drawn[node])
        legend = [paths.GOAL_LEGEND] if any(node.symbol == "goal" for node in drawn.values()) else []
        shows = ", the path cost g, the heuristic h and their sum f" if informed else " and the path cost g"
        caption = f"The search tree to level {nodes[-1].depth}. A node shows its state{shows}"
        if len(nodes) > 1:
            caption += "; an edge, " + (
                "its cost" if paths.names_itself(problem, nodes[1]) else "the action and its cost"
            )
        alt = f"A search tree of {counted(len(nodes), 'node')} that starts at {problem.name(problem.start)}."
        return Figure(Tree(drawn[nodes[0]], legend), f"{caption}.", alt)


def _table(problem: Searchable, nodes: list[Node], informed: bool, of: int) -> Table:
    rows: list[list[Text]] = []
    for node in nodes:
        route = ", ".join(step.action for step in node.path()[1:]) or "(start)"
        g = costs("{} + {} = {}", node.parent.g, node.step_cost, node.g) if node.parent else "0"
        row: list[Text] = [str(node.depth), route, paths.state(problem, node), g]
        rows.append(row + [costs("{} + {} = {}", node.g, node.h, node.f)] * informed)
    head: list[Text] = ["Level", "Actions", "State", costs("g"), *[costs("f = g + h")] * informed]
    which = "each node" if len(nodes) == of else f"the first {len(nodes)} nodes"
    return Table(
        head, rows, f"The path cost of {which}: its parent's, plus the cost of the move.", "rllrr"[: len(head)]
    )
