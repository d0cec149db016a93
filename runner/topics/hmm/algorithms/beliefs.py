"""Filtering and smoothing: the forward and backward passes."""

from collections.abc import Sequence
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.topics.hmm.algorithms.chains import Chain, Vector


class Moment(NamedTuple):
    """One time, before and after its observation. Each vector is P(state, observations so far), not normalised."""

    predicted: Vector
    updated: Vector

    @property
    def possible(self) -> bool:
        return any(self.updated.weights)


def forward(chain: Chain, observations: Sequence[str | None], budget: Budget) -> list[Moment]:
    """Predicts and then updates, for times 1, 2, and so on. It stops at an observation that is impossible."""
    arriving = chain.transition.transposed()
    belief = chain.initial
    moments: list[Moment] = []
    for seen in observations:
        predicted = arriving.times(belief, budget) if moments or chain.moves_first else belief
        belief = predicted if seen is None else predicted.times(chain.emission[seen])
        moments.append(Moment(predicted, belief))
        if not moments[-1].possible:
            break
    return moments


def backward(chain: Chain, observations: Sequence[str], budget: Budget) -> list[Vector]:
    """For each time, the probability of the later observations, given each state."""
    messages = [Vector([1] * len(chain.transition.rows), 1)]
    for seen in reversed(observations[1:]):
        messages.append(chain.transition.times(messages[-1].times(chain.emission[seen]), budget))
    return messages[::-1]


def smoothed(moments: Sequence[Moment], messages: Sequence[Vector], budget: Budget) -> list[Vector]:
    products = []
    for moment, message in zip(moments, messages, strict=True):
        lengths = moment.updated.denominator.bit_length() * message.denominator.bit_length()
        budget.spend(len(message.weights) * lengths // 3_000_000)
        products.append(moment.updated.times(message))
    return products
