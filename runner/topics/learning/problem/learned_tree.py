"""The tree that a table learns."""

from contextlib import suppress

from runner.basics.budget import Budget, OutOfWork
from runner.topics.learning.algorithms.decisions import Split, walk
from runner.topics.learning.algorithms.growing import Learned, learn
from runner.topics.learning.algorithms.impurity import MEASURES
from runner.topics.learning.problem import Data, Method
from runner.topics.learning.problem.classifier import Classifier

_MOST_ROWS, _MOST_COLUMNS = 60, 12
"""Of a table that a student might learn by hand."""


def learned_tree(data: Data, method: Method, budget: Budget) -> tuple[Learned, Classifier]:
    learned = learn(data.features, data.classes, MEASURES[method.measure], method.depth, budget)
    tree = _classifier(data, learned)
    data.rest_on(tree.attributes)
    return learned, tree


def trees_by_root(data: Data, method: Method, budget: Budget) -> dict[str, tuple[Learned, Classifier]]:
    """For each column, the tree of a student who puts it at the root and then goes on without a slip."""
    trees = {}
    if data.size <= _MOST_ROWS and len(data.features) <= _MOST_COLUMNS:
        for column in data.features:
            with suppress(OutOfWork):
                measure = MEASURES[method.measure]
                learned = learn(data.features, data.classes, measure, method.depth, budget.afresh(), column)
                trees[column.name] = learned, _classifier(data, learned)
    return trees


def _classifier(data: Data, learned: Learned) -> Classifier:
    tested = {
        node.attribute: data.attributes[node.attribute] for node, _ in walk(learned.root) if isinstance(node, Split)
    }
    return Classifier(data.classes.name, learned.root, tested, list(data.attributes), data.classes.values)
