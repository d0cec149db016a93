"""The blanks of one generation: the population's fitness, the parents, and the children."""

from collections.abc import Sequence

from renderers.document import Code, Span, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Rule, entry, first_best, item, pick, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say
from runner.exercise.random_numbers import picking_rule
from runner.topics.optimisation.algorithms.genetic import Mutation, crossed, mutated
from runner.topics.optimisation.problem import Genetic

_MOST_FOLLOWED = 12
_MOST_GENES = 32

Rows = list[list[Text | Span | Cell]]


@frozen
class Breeding:
    """What a question gives for one generation."""

    population: Sequence[str]
    parents: list[tuple[int, int]]
    """Empty if the `numbers` pick them."""
    numbers: Sequence[Number]
    cuts: Sequence[int]
    mutations: Sequence[Mutation]
    has_shares: bool
    """Whether some fitness is above 0, and none is below."""

    def mutations_of(self, child: int) -> list[Mutation]:
        return [mutation for mutation in self.mutations if mutation.child == child]


def evolve_form(problem: Genetic, breeding: Breeding) -> Form:
    pieces: list[Piece] = [_population(breeding)]
    marks = {"fitness": 2} | ({"shares": 1} if breeding.has_shares else {})
    if breeding.numbers:
        pieces.append(_parents(breeding))
        marks["parents"] = 1
    rows: Rows = []
    for child in range(1, 2 * len(breeding.cuts) + 1):
        genes = Cell(
            ("children", child), CellType.NAME, say("Child {child}", child=child), rule=_child(breeding, child)
        )
        label = say("Fitness of child {child}", child=child)
        rule = _fitness(problem, entry(*genes.path))
        rows.append([str(child), genes, Cell(("children_fitness", child), CellType.NUMBER, label, rule=rule)])
    pieces.append(
        Grid([words("Child"), words("Chromosome, after any mutation"), words("Fitness")], rows, say("The children."))
    )
    return Form(pieces, marks | {"children": 2, "children_fitness": 2}, lines=4)


def _population(breeding: Breeding) -> Grid:
    is_followed = len(breeding.population) <= 2 * _MOST_FOLLOWED
    total = summed(entry("fitness", i) for i in range(1, len(breeding.population) + 1))
    rows: Rows = []
    for i, chromosome in enumerate(breeding.population, 1):
        fitness = Cell(("fitness", i), CellType.NUMBER, say("Fitness of number {position}", position=i))
        rule = entry("fitness", i) / total if is_followed else None
        share = Cell(("shares", i), CellType.NUMBER, say("Share of number {position}", position=i), rule=rule)
        rows.append([str(i), Code(chromosome), fitness, *[share] * breeding.has_shares])
    head = [words("Number"), words("Chromosome"), words("Fitness")]
    return Grid([*head, *[words("Share of the total fitness")] * breeding.has_shares], rows, say("The population."))


def _parents(breeding: Breeding) -> Grid:
    positions = {str(i): i for i in range(1, len(breeding.population) + 1)}
    shares = {name: entry("shares", i) for name, i in positions.items()}

    def parent(pair: int, which: int) -> Cell:
        number = breeding.numbers[2 * pair + which - 3]
        rule = pick(picking_rule(shares, number), positions) if len(positions) <= _MOST_FOLLOWED else None
        label = say("Parent {which} of pair {pair}", which=which, pair=pair)
        return Cell(("parents", pair, which), CellType.NUMBER, label, rule=rule)

    rows: Rows = [[str(pair), parent(pair, 1), parent(pair, 2)] for pair in range(1, len(breeding.cuts) + 1)]
    return Grid(
        [words("Pair"), words("First parent's number"), words("Second parent's number")], rows, say("The parents.")
    )


def _child(breeding: Breeding, child: int) -> Rule | None:
    """A case for every two parents that a student may have picked."""
    if not breeding.numbers or len(breeding.population) > _MOST_FOLLOWED:
        return None
    pair, which = (child + 1) // 2, 2 - child % 2
    members = {str(i): genes for i, genes in enumerate(breeding.population, 1)}

    def with_head(head: str) -> Rule:
        children = {name: crossed(head, tail, breeding.cuts[pair - 1]) for name, tail in members.items()}
        cases = {name: first_best({mutated(each, breeding.mutations_of(child)): 1}) for name, each in children.items()}
        return pick(entry("parents", pair, 3 - which), cases)

    return pick(entry("parents", pair, which), {name: with_head(head) for name, head in members.items()})


def _fitness(problem: Genetic, chromosome: Rule) -> Rule | None:
    if problem.genes > _MOST_GENES:
        return None
    digits: dict[str, Operand] = {digit: int(digit) for digit in problem.digits}
    genes = [pick(item(chromosome, place), digits) for place in range(1, problem.genes + 1)]
    value = problem.value_rule(problem.decoded_rule(genes))
    return value if value is None or problem.sign > 0 else problem.ceiling - value
