"""Policy iteration."""

from collections.abc import Iterator

from runner.basics.budget import Budget
from runner.topics.mdp.algorithms.evaluation import Evaluation, evaluate
from runner.topics.mdp.algorithms.process import Policy, Process, Values


def improved(process: Process, policy: Policy, values: Values, budget: Budget) -> Policy:
    """Each state keeps its action while that ties for best, and otherwise takes the first best one."""
    best = {state: process.best_actions(state, values, budget) for state in policy}
    return {state: action if action in best[state] else best[state][0] for state, action in policy.items()}


def policy_iteration(process: Process, policy: Policy, budget: Budget) -> Iterator[Evaluation]:
    """Each policy with its exact values, from the given one to the stable one."""
    while True:
        evaluation = evaluate(process, policy, budget)
        yield evaluation
        policy = improved(process, policy, evaluation.values, budget)
        if policy == evaluation.policy:
            return
