"""A search tree, written up level by level."""

from renderers.document import Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import maths
from renderers.pictures import Tree, TreeNode
from runner.exercise.prose import agree, counted, joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TREE_NODES
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.working.notation import Notation
from runner.topics.search.working.paths import MOST_MOVES


def drawable(levels: list[list[Node]]) -> list[Node]:
    """As many whole levels as fit a figure, or the start of level 1."""
    nodes = [node for level in levels for node in level]
    shown = nodes[:MOST_TREE_NODES]
    if len(shown) < len(nodes) and shown[-1].depth > 1:
        return [node for node in shown if node.depth < nodes[len(shown)].depth]
    return shown


def write_up(notation: Notation, levels: list[list[Node]]) -> list[Block]:
    size = sum(map(len, levels))
    shown = drawable(levels)
    blocks: list[Block] = [figure(notation, shown)]
    if len(shown) < size:
        rest = counted(size - len(shown), "node")
        blocks.append(para("The whole tree is too large to draw: the figure leaves out the last {rest}.", rest=rest))
    if len(shown) > 1:
        blocks.append(_table(notation, shown[:MOST_MOVES], size))
    return [*blocks, Result([Paragraph(sentences(_sizes(levels), _goals(notation, levels)))])]


def _sizes(levels: list[list[Node]]) -> Text:
    nodes = Strong(counted(sum(map(len, levels)), "node"))
    if len(levels) == 1:
        return say("The tree has {nodes}, the start.", nodes=nodes)
    sizes = series(f"{len(level):,}" for level in levels)
    return say("The tree has {nodes}: {sizes} on levels 0 to {last}.", nodes=nodes, sizes=sizes, last=len(levels) - 1)


def _goals(notation: Notation, levels: list[list[Node]]) -> Text:
    goals = [node for level in levels for node in level if notation.problem.is_goal(node.state)]
    if not goals:
        return say("It holds no goal.")
    template = agree(
        len(goals), "It holds one goal, which costs {least}.", "It holds {goals} goals; the cheapest costs {least}."
    )
    return say(template, goals=len(goals), least=notation.number(min(node.g for node in goals)))


def figure(notation: Notation, nodes: list[Node]) -> Figure:
    problem = notation.problem
    drawn: dict[Node, TreeNode] = {}
    for node in nodes:
        drawn[node] = notation.drawn(node, "ghf" if problem.informed else "g")
        if node.parent:
            drawn[node.parent].children.append(drawn[node])
    has_goal = any(node.symbol == "goal" for node in drawn.values())
    caption = [
        say("The search tree to level {level}.", level=nodes[-1].depth),
        say("A node shows its state, the path cost g, the heuristic h and their sum f.")
        if problem.informed
        else say("A node shows its state and the path cost g."),
    ]
    if len(nodes) > 1:
        caption.append(
            say("An edge shows its cost." if problem.tabulated else "An edge shows the action and its cost.")
        )
    alt = line(
        "A search tree of {nodes} that starts at {start}.",
        nodes=counted(len(nodes), "node"),
        start=problem.name(problem.start),
    )
    legend = [(TreeNode([""], "goal"), words("goal"))] if has_goal else []
    return Figure(Tree(drawn[nodes[0]], legend), sentences(*caption), alt)


def _table(notation: Notation, nodes: list[Node], size: int) -> Table:
    informed = notation.problem.informed
    rows: list[list[Text]] = []
    for node in nodes:
        route = joined(step.action for step in node.path()[1:]) or words("(start)")
        g = notation.sum(node.parent.g, node.step_cost) if node.parent else "0"
        f = [notation.sum(node.g, node.h)] if informed else []
        rows.append([str(node.depth), route, notation.state(node.state), g, *f])
    head: list[Text] = [words("Level"), words("Actions"), words("State"), maths("g"), *[maths("f = g + h")] * informed]
    caption = say("The path cost of each node: its parent's, plus the cost of the move.")
    if len(nodes) < size:
        caption = say(
            "The path cost of the first {count} nodes: the parent's, plus that of the move.", count=len(nodes)
        )
    return Table(head, rows, caption, "rllrr"[: len(head)])
