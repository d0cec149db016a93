"""A network's wiring.

source      an input or a unit that feeds a unit. `BIAS` is a source too, whose value is always 1.
weights     by unit and then by source: `{"C": {"A": -2, "bias": 1}}`
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from runner.basics.numbers import Number

BIAS = "bias"
Weights = dict[str, dict[str, Number]]


@dataclass(frozen=True)
class Network:
    inputs: Sequence[str]
    weights: Weights
    """Each unit comes after its sources."""
    activations: Mapping[str, str]

    @property
    def units(self) -> list[str]:
        return list(self.weights)

    @cached_property
    def feeds(self) -> dict[str, list[str]]:
        """For each input and unit, the units that it is a source of."""
        feeds: dict[str, list[str]] = {name: [] for name in [*self.inputs, *self.weights]}
        for unit in self.weights:
            for source in self.sources(unit):
                feeds[source].append(unit)
        return feeds

    @property
    def last_units(self) -> list[str]:
        """Those that feed no other."""
        return [unit for unit in self.weights if not self.feeds[unit]]

    @property
    def size(self) -> int:
        """The number of weights, biases included."""
        return sum(map(len, self.weights.values()))

    def sources(self, unit: str) -> list[str]:
        return [source for source in self.weights[unit] if source != BIAS]

    def leading_to(self, ends: Iterable[str]) -> "Network":
        """Just these units and those that they depend on."""
        needed = set(ends)
        for unit in reversed(self.weights):
            if unit in needed:
                needed.update(self.weights[unit])
        weights = {unit: row for unit, row in self.weights.items() if unit in needed}
        return Network(self.inputs, weights, {unit: self.activations[unit] for unit in weights})


def in_working_order(weights: Weights) -> tuple[list[str], list[str]]:
    """The units, each after its sources and otherwise as given; and a cycle, such as [A, B, A], if there is one."""
    done: dict[str, None] = {}
    for first in weights:
        path = [first]
        while path:
            waiting = next((source for source in weights[path[-1]] if source in weights and source not in done), None)
            if waiting is None:
                done[path.pop()] = None
            elif waiting in path:
                return list(done), [waiting, *reversed(path[path.index(waiting) :])]
            else:
                path.append(waiting)
    return list(done), []
