"""A particle filter whose chance comes from given numbers. States are numbered from 0."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number, simplest
from runner.basics.picking import picked


class Update(NamedTuple):
    moved: list[int]
    weights: list[Number]
    """Each state's total."""
    particles: list[int]
    """Empty if every weight is 0."""


class Evidence(NamedTuple):
    """What one step is given."""

    chances: Sequence[Number]
    """The observation's probability in each state."""
    to_move: Sequence[Number]
    """A number for each particle, or none if no transition comes before the observation."""
    to_resample: Sequence[Number]


def particle_filter(
    transition: Sequence[Sequence[Number]], particles: list[int], steps: Iterable[Evidence], budget: Budget
) -> list[Update]:
    """Moves, weighs and resamples at each step, up to an observation that no particle can give."""
    updates = []
    for chances, to_move, to_resample in steps:
        budget.spend(len(particles) * (2 + len(chances) // 2))
        moved = [picked(transition[state], u) for state, u in zip(particles, to_move, strict=False)] or particles
        weights = [simplest(moved.count(state) * chance) for state, chance in enumerate(chances)]
        particles = [picked(weights, u) for u in to_resample] if any(weights) else []
        updates.append(Update(moved, weights, particles))
        if not particles:
            break
    return updates
