"""What `progress` and `regress` share: a list of actions that the question names."""

from collections.abc import Sequence

from runner.reading.errors import Faults
from runner.reading.nodes import Scalar
from runner.topics.planning.algorithms.strips import Action
from runner.topics.planning.parsing.notation import read_action
from runner.topics.planning.parsing.written_task import located
from runner.topics.planning.problem import Planning

MOST_ACTIONS = 200


def named_actions(problem: Planning, texts: Sequence[Scalar]) -> list[Action]:
    actions = []
    with Faults() as faults:
        for text in texts:
            with faults.catch(), located(text):
                actions.append(read_action(problem.task, text))
    return actions
