"""A tree's figure, printed once."""

from renderers.document import Block
from runner.exercise.answer import Context
from runner.exercise.prose import para, say
from runner.topics.learning.algorithms.decisions import walk
from runner.topics.learning.classifier import Classifier


def first_shown(tree: Classifier, context: Context, purpose: str = "tree") -> str:
    """The label of the first question that shows this very tree for that purpose."""
    shape = tuple((path[-1:], getattr(node, "verdict", None)) for node, path in walk(tree.root))
    return context.worked.setdefault((purpose, tree.target, shape), context.label)


def learned_figure(tree: Classifier, context: Context) -> Block:
    if (label := first_shown(tree, context)) != context.label:
        return para("The tree is that of question {question}.", question=label)
    return tree.numbered_figure(say("The tree that the table gives."))
