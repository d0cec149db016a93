"""One generation of a genetic algorithm. A chromosome is a string with one digit for each gene, such as `0110`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.basics.picking import picked


class Mutation(NamedTuple):
    """The child and the gene count from 1."""

    child: int
    gene: int
    value: str
    """The new digit. If it is empty, a bit is flipped."""


def roulette(fitness: Sequence[Number], numbers: Sequence[Number]) -> list[tuple[int, int]]:
    """Pairs of parents, as positions from 1. Each number picks one parent, in proportion to fitness."""
    positions = [picked(fitness, number) + 1 for number in numbers]
    return list(zip(positions[::2], positions[1::2], strict=True))


def crossed(head: str, tail: str, cut: int) -> str:
    """One parent's genes up to the cut, and then the other's."""
    return head[:cut] + tail[cut:]


def mutated(chromosome: str, mutations: Iterable[Mutation]) -> str:
    genes = list(chromosome)
    for _, gene, value in mutations:
        genes[gene - 1] = value or str(1 - int(genes[gene - 1]))
    return "".join(genes)


def offspring(population: Sequence[str], parents: Sequence[tuple[int, int]], cuts: Sequence[int]) -> list[str]:
    """Two children for each pair, before mutation. The first starts like the first parent."""
    children = []
    for (i, j), cut in zip(parents, cuts, strict=True):
        first, second = population[i - 1], population[j - 1]
        children += [crossed(first, second, cut), crossed(second, first, cut)]
    return children
