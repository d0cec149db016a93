"""The search tree, level by level."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import maths
from renderers.pictures import Tree, TreeNode
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import agree, counted, joined, line, para, say, sentences, series
from runner.exercise.question import child_key
from runner.exercise.shortening import MOST_TREE_NODES
from runner.reading.model import Count, OneOf
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.algorithms.search import search_tree
from runner.topics.search.asks._aliases import NamingStates, with_aliases
from runner.topics.search.forms import replays
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths
from runner.topics.search.working.notation import Notation
from runner.topics.search.working.paths import MOST_MOVES

MOST_LEVELS_ASKED = 10
MOST_LINES = 26


class SearchTree(NamingStates):
    """The search tree down to a level. A goal is not expanded.

    Answer: `levels` (how many nodes each level has) and `nodes` (by key: `state`, `g`, `h`, `f`, `goal`).
    """

    subject = "Search tree"
    headlines = ("levels",)
    advice = "lower 'depth'"
    computed_by = (search_tree,)

    depth: Count = Field(description="The last level; the start is level 0.")
    duplicates: Annotated[str, OneOf("keep", "path")] = Field(
        "keep",
        description="`keep` draws a state each time it is reached; `path` leaves out one already on the node's path.",
    )

    def wording(self, problem: Searchable) -> Text:
        return say("Draw the search tree down to level {depth}, with the path cost of every node.", depth=self.depth)

    def specifics(self, problem: Searchable) -> list[Text]:
        return [say("The tree goes down to level {depth}.", depth=self.depth)]

    def conventions(self, problem: Searchable) -> list[Text]:
        return [
            say("The start is level 0, and a goal is not expanded."),
            say("A state appears again each time it is reached.")
            if self.duplicates == "keep"
            else say("A state that is already on a node's own path is left out."),
        ]

    def _levels_asked(self) -> range:
        return range(min(self.depth, MOST_LEVELS_ASKED) + 1)

    def form(self, problem: Searchable) -> Form:
        """The tree's shape is part of the answer, so the form has room to draw, and blanks only for whole levels."""
        asked = self._levels_asked()
        counts = [Cell(("levels", n + 1), CellType.NUMBER, say("Nodes at level {level}", level=n)) for n in asked]
        costs = [
            Cell(("costs", n + 1), CellType.NUMBERS, say("Path costs at level {level}, from the left", level=n))
            for n in asked[1:]
        ]
        table = Grid([words("Level"), *map(str, asked)], [[words("Number of nodes"), *counts]])
        return Form([table, *costs], {"levels": 1}, lines=min(5 + 4 * self.depth, MOST_LINES))

    def answer(self, problem: Searchable, context: Context) -> Answer:
        tree = search_tree(problem, self.depth, self.duplicates == "keep", context.budget)
        keys: dict[Node, str] = {}
        for level in tree:
            for node in level:
                keys[node] = child_key(keys[node.parent], node.action) if node.parent else "/"
        nodes = {key: paths.node_data(problem, n) | {"goal": problem.is_goal(n.state)} for n, key in keys.items()}
        notation = Notation(problem, context.numerals)
        answer = Answer(
            {"levels": list(map(len, tree)), "nodes": nodes},
            lambda: _write_up(notation, tree),
            entries=lambda: self._entries(tree),
            replay=lambda: replays.of_tree(tree[: MOST_LEVELS_ASKED + 1]),
            sketch=lambda: [_figure(notation, _drawable(tree))],
        )
        return with_aliases(answer, problem)

    def _entries(self, tree: list[list[Node]]) -> dict[Path, Any]:
        entries: dict[Path, Any] = {}
        for n in self._levels_asked():
            level = tree[n] if n < len(tree) else []
            entries["levels", n + 1] = len(level)
            entries["costs", n + 1] = [node.g for node in level]
        return entries


def _drawable(levels: list[list[Node]]) -> list[Node]:
    """As many whole levels as fit a figure, or the start of level 1."""
    nodes = [node for level in levels for node in level]
    shown = nodes[:MOST_TREE_NODES]
    if len(shown) < len(nodes) and shown[-1].depth > 1:
        return [node for node in shown if node.depth < nodes[len(shown)].depth]
    return shown


def _write_up(notation: Notation, levels: list[list[Node]]) -> list[Block]:
    size = sum(map(len, levels))
    shown = _drawable(levels)
    blocks: list[Block] = [_figure(notation, shown)]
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


def _figure(notation: Notation, nodes: list[Node]) -> Figure:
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
