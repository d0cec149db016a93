"""The tree that a search grows, with how each node looks at each step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from renderers.document import Figure
from renderers.document.phrases import words
from renderers.pictures import Tree, TreeNode
from runner.exercise.prose import counted, line, say
from runner.exercise.shortening import MOST_TREE_NODES
from runner.topics.search.algorithms.duplicates import REPLACES
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.algorithms.traces import Step
from runner.topics.search.working.notation import Notation


class GrowingTree:
    def __init__(self, notation: Notation, letters: str, steps: Sequence[Step], first: int, goal: Node | None) -> None:
        """The steps are those of one round, and are numbered from `first`. A goal is one that they reach."""
        self.notation = notation
        self.letters = letters
        self.steps = len(steps)
        self.drawn: dict[Node, TreeNode] = {}
        self.whole = True
        self.faded = "passed over" if any(step.passed_over for step in steps) else "replaced on OPEN"
        self.root = self._add(steps[0].taken, 0)
        for moment, step in enumerate(steps):
            self._change(step.taken, moment, badge=str(first + moment))
            for child in step.children:
                if child.fate is REPLACES and child.rival:
                    self._change(child.rival, moment, faded=True)
                if child.fate.kept:
                    self._add_child(child.node, moment)
            for node in step.passed_over:
                self._change(node, moment, faded=True)
            for node in step.discarded:
                self._change(node, moment, faded=True, dashed=True)
        for node in goal.path() if goal else ():
            self._change(node, len(steps) - 1, stressed=True)

    def key(self, node: Node) -> str:
        return self.drawn[node].key if node in self.drawn else ""

    def _add(self, node: Node, moment: int) -> TreeNode:
        look = self.notation.drawn(node, self.letters)
        self.drawn[node] = replace(look, key=str(len(self.drawn) + 1), stages=[(moment, look)], children=[])
        return self.drawn[node]

    def _add_child(self, node: Node, moment: int) -> None:
        if len(self.drawn) < MOST_TREE_NODES and node.parent:
            self.drawn[node.parent].children.append(self._add(node, moment))
        else:
            self.whole = False

    def _change(self, node: Node, moment: int, **looks: Any) -> None:
        if drawn := self.drawn.get(node):
            drawn.stages = [*drawn.stages, (moment, replace(drawn.stages[-1][1], **looks))]
            vars(drawn).update(looks)

    def figure(self) -> Figure:
        nodes = self.drawn.values()
        keys = [
            (True, TreeNode([""], badge="1"), "taken at that step"),
            (any(node.symbol == "goal" for node in nodes), TreeNode([""], "goal"), "goal"),
            (any(node.stressed for node in nodes), TreeNode([""], stressed=True), "on the path found"),
            (any(node.faded and not node.dashed for node in nodes), TreeNode([""], faded=True), self.faded),
            (any(node.dashed for node in nodes), TreeNode([""], faded=True, dashed=True), "discarded"),
        ]
        legend = [(sample, words(meaning)) for used, sample, meaning in keys if used]
        template = "The tree that the search grows in {steps}."
        if not self.whole:
            template = "The first {most} nodes of the tree that the search grows in {steps}."
        caption = say(template, most=MOST_TREE_NODES, steps=counted(self.steps, "step"))
        alt = line("A search tree of {nodes}; the steps that follow list them.", nodes=counted(len(nodes), "node"))
        return Figure(Tree(self.root, legend, low=True), caption, alt)
