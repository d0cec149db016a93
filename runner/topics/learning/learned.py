"""The tree that a table learns."""

from runner.basics.budget import Budget
from runner.reading.errors import warn
from runner.topics.learning.algorithms.decisions import Split, walk
from runner.topics.learning.algorithms.growing import Learned, learn
from runner.topics.learning.algorithms.impurity import MEASURES
from runner.topics.learning.classifier import Classifier
from runner.topics.learning.problem import Data


def learned_tree(data: Data, measure: str, depth: int | None, budget: Budget) -> tuple[Learned, Classifier]:
    target = data.classes
    if len(target.values) > max(data.size // 2, 10):
        message = (
            f"'{target.name}' has {len(target.values):,} different values, and each is taken as a class of its own"
        )
        warn(data.places[target.name], message)
    learned = learn(data.features, target, MEASURES[measure], depth, budget)
    tested = {
        node.attribute: data.attributes[node.attribute] for node, _ in walk(learned.root) if isinstance(node, Split)
    }
    for column in data.features:
        if column.name in tested:
            data.warn_of_an_id(column, "it wins a split")
    return learned, Classifier(target.name, learned.root, tested, list(data.attributes), target.values)
