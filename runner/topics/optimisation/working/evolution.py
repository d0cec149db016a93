"""The worked answer of one generation."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.document import Block, Code, Figure, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, line, para, result, say, series
from runner.exercise.random_numbers import interval
from runner.exercise.shortening import MOST_EXAMPLES, rows_for
from runner.topics.optimisation.forms.evolution import Breeding
from runner.topics.optimisation.forms.states import value_heading
from runner.topics.optimisation.problem import Genetic
from runner.topics.optimisation.problem.queens import Queens
from runner.topics.optimisation.working.figures import family

_MOST_GENES = 24


def write_up(
    problem: Genetic,
    breeding: Breeding,
    parents: Sequence[tuple[int, int]],
    before: Sequence[str],
    children: Sequence[str],
    numerals: Numerals,
) -> list[Block]:
    """`before` has the children before mutation."""
    is_queens = isinstance(problem, Queens)
    head = [words("Chromosome"), value_heading(problem) if is_queens else problem.heading(), words("Fitness")]
    fitness = [*map(problem.fitness, breeding.population)]
    total = sum(fitness)

    def valued(genes: str) -> list[Text]:
        state = problem.decoded(genes)
        meaning = problem.worked(state, numerals) if is_queens else problem.shown(state)
        if problem.is_outside(genes):
            meaning = say("{state}, outside the range", state=meaning)
        return [Code(genes), meaning, problem.worked_fitness(genes, numerals)]

    def member(i: int) -> list[Text]:
        share = [numerals.quotient(fitness[i], total, Fraction(fitness[i], total))] if breeding.has_shares else []
        return [str(i + 1), *valued(breeding.population[i]), *share]

    opening = lead("The fitness is negative somewhere or 0 everywhere, so there are no shares.")
    if breeding.has_shares:
        opening = lead("The population's total fitness is {total}.", total=numerals.sum(fitness, total))
    ending = "The children are {children}, with fitness {fitness}."
    if outside := [*filter(problem.is_outside, dict.fromkeys([*breeding.population, *children]))]:
        ending += " Outside the range, but scored all the same: {outside}."
    steps = []
    for pair, positions in enumerate(parents[:MOST_EXAMPLES], 1):
        title = Strong(say("Pair {pair}.", pair=pair))
        told = lead("{pair} The parents are {first} and {second}.", pair=title, first=positions[0], second=positions[1])
        if breeding.numbers:
            picks = [
                say("{interval} picks {parent}", interval=interval(fitness, number, numerals), parent=parent)
                for number, parent in zip(breeding.numbers[2 * pair - 2 :], positions, strict=False)
            ]
            told = lead("{pair} On the running total of the shares, {picks}.", pair=title, picks=series(picks))
        own = slice(2 * pair - 2, 2 * pair)
        steps.append(Step([told, _family(breeding, pair, positions, before[own], children[own])]))
    return [
        opening,
        Table([words("Number"), *head, *[words("Share")] * breeding.has_shares], rows_for(range(len(fitness)), member)),
        Steps(None, steps),
        *[para("The other pairs breed in the same way.")] * (len(parents) > len(steps)),
        Table([words("Child"), *head], rows_for(range(len(children)), lambda i: [str(i + 1), *valued(children[i])])),
        result(
            ending,
            outside=series(map(Code, outside)),
            children=series(map(Code, children)),
            fitness=series(numerals.marked(problem.fitness(genes)) for genes in children),
        ),
    ]


def _family(
    breeding: Breeding, pair: int, parents: Sequence[int], before: Sequence[str], children: Sequence[str]
) -> Block:
    cut = breeding.cuts[pair - 1]
    members = [(line("Parent {number}", number=i), breeding.population[i - 1]) for i in parents]
    members += [(line("Child {child}", child=i), genes) for i, genes in enumerate(children, 2 * pair - 1)]
    caption = say("Pair {pair}, cut after gene {cut}, and its children after any mutation.", pair=pair, cut=cut)
    if len(children[0]) > _MOST_GENES:
        return Table([], [[name, Code(f"{genes[:cut]} {genes[cut:]}")] for name, genes in members], caption)
    return Figure(family(members, before, cut), caption, "; ".join(f"{name}: {genes}" for name, genes in members))
