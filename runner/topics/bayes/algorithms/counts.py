"""How many numbers a model needs."""

from collections.abc import Mapping, Sequence

from runner.topics.bayes.algorithms.factors import Variable, size


def free_parameters(parents: Mapping[Variable, Sequence[Variable]]) -> dict[Variable, int]:
    """Each row of a table sums to 1, so its last number follows from the others."""
    return {variable: size(above) * (len(variable.values) - 1) for variable, above in parents.items()}
