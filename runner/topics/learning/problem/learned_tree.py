"""The tree that a table learns."""

from runner.basics.budget import Budget
from runner.topics.learning.algorithms.decisions import Split, walk
from runner.topics.learning.algorithms.growing import Learned, learn
from runner.topics.learning.algorithms.impurity import MEASURES
from runner.topics.learning.problem import Data, Method
from runner.topics.learning.problem.classifier import Classifier


def learned_tree(data: Data, method: Method, budget: Budget) -> tuple[Learned, Classifier]:
    target = data.classes
    learned = learn(data.features, target, MEASURES[method.measure], method.depth, budget)
    tested = {
        node.attribute: data.attributes[node.attribute] for node, _ in walk(learned.root) if isinstance(node, Split)
    }
    data.rest_on(tested)
    return learned, Classifier(target.name, learned.root, tested, list(data.attributes), target.values)
