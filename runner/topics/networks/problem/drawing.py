"""A network as a picture, bare or with the numbers of its passes."""

from collections.abc import Mapping
from dataclasses import replace

from renderers.pictures.network import Connection, Neuron, Note, Wiring
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.topics.networks.algorithms.network import BIAS, Network
from runner.topics.networks.problem.notation import FUNCTION_NAMES

_MOST_LINKS = 24
_MOST_COLUMNS = 5
_MOST_IN_A_COLUMN = 6
_MOST_IN_A_GAP = 12

Notes = Mapping[str | tuple[str, str], list[Note]]
"""For an input or a unit by its name, and for a weight by its unit and source."""


def columns_of(network: Network) -> list[list[str]]:
    """The inputs, and then each unit in the column after that of its last source."""
    depth = dict.fromkeys(network.inputs, 0)
    for unit in network.units:
        depth[unit] = 1 + max(depth[source] for source in network.sources(unit))
    return [[name for name in depth if depth[name] == i] for i in range(max(depth.values()) + 1)]


def fits_a_figure(network: Network) -> bool:
    columns = columns_of(network)
    links = [sum(len(network.sources(unit)) for unit in column) for column in columns[1:]]
    is_small = len(columns) <= _MOST_COLUMNS and max(map(len, columns)) <= _MOST_IN_A_COLUMN
    return is_small and sum(links) <= _MOST_LINKS and max(links) <= _MOST_IN_A_GAP


def picture(network: Network, numerals: Numerals, notes: Notes, rounds: bool = False) -> Wiring:
    """With `rounds`, the weights are worked-out ones, which may be shown rounded."""

    def written(weight: Number) -> str:
        return numerals.text(weight) if rounds else numerals.exact_text(weight)

    def neuron(name: str) -> Neuron:
        bare = Neuron(name, notes=notes.get(name, []))
        if name not in network.weights:
            return bare
        bias = network.weights[name].get(BIAS)
        sign = numerals.relation(bias) if rounds and bias else "="
        activation = FUNCTION_NAMES.get(network.activations[name], "")
        return replace(bare, activation=activation, bias="" if bias is None else f"b {sign} {written(bias)}")

    links = [
        Connection(source, unit, written(network.weights[unit][source]), notes.get((unit, source), []))
        for unit in network.units
        for source in network.sources(unit)
    ]
    return Wiring([[*map(neuron, column)] for column in columns_of(network)], links)
