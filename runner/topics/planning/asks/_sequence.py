"""What `progress` and `regress` share: a list of actions that the question names."""

from collections.abc import Sequence
from functools import partial

from runner.reading.errors import read_each
from runner.reading.nodes import Scalar
from runner.topics.planning.algorithms.strips import Action
from runner.topics.planning.parsing.notation import read_action
from runner.topics.planning.problem import Planning

MOST_ACTIONS = 200


def named_actions(problem: Planning, texts: Sequence[Scalar]) -> list[Action]:
    return read_each(texts, lambda text: text.read(partial(read_action, problem.task)))
