"""A tree's figure, printed once, and the boxes into which it cuts the plane."""

from dataclasses import replace

from renderers.document import Block, Figure
from renderers.document.phrases import words
from renderers.pictures.plot import Links, Point
from runner.exercise.answer import Context
from runner.exercise.prose import line, para, say
from runner.topics.learning.algorithms.decisions import Node, Split, shape, walk
from runner.topics.learning.problem.classifier import Classifier
from runner.topics.learning.problem.plots import Plane


def shown_earlier(tree: Classifier, context: Context, purpose: str = "tree") -> str | None:
    """The label of an earlier question that shows this very tree for that purpose."""
    return context.shown_earlier((purpose, tree.target, shape(tree.root)))


def learned_figure(tree: Classifier, context: Context) -> Block:
    if label := shown_earlier(tree, context):
        return para("The tree is that of question {question}.", question=label)
    return tree.numbered_figure(say("The tree that the table gives."))


def regions(plane: Plane, root: Node) -> Figure:
    """Each split is a line across its node's box."""
    cuts: list[tuple[Point, Point]] = []
    for node, path in walk(root):
        if isinstance(node, Split):
            other = plane.up if node.attribute == plane.across.name else plane.across
            room = (other.numbers[-1] - other.numbers[0]) / 20
            own = [test for test in path if test.attribute == other.name]
            low = max((float(test.value) for test in own if test.operator == ">"), default=other.numbers[0] - room)
            high = min((float(test.value) for test in own if test.operator == "<="), default=other.numbers[-1] + room)
            at = float(node.branches[0][0].value)
            upright = ((at, float(low)), (at, float(high)))
            cuts.append(upright if other is plane.up else (upright[0][::-1], upright[1][::-1]))
    plot = replace(plane.plot(), links=[Links(cuts, words("threshold"), strong=True)])
    return Figure(plot, say("How the tree divides the plane."), line("The rows as points, and the tree's thresholds."))
