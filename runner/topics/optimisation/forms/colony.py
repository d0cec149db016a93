"""The blanks of an ant's tour: a row of probabilities for each move, the length, and the new pheromone."""

from collections.abc import Mapping, Sequence

from renderers.document import Span, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import (
    Operand,
    Rule,
    by_sign,
    constant,
    entry,
    first_best,
    has,
    listed,
    live,
    summed,
)
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say
from runner.exercise.random_numbers import picking_rule
from runner.topics.optimisation.algorithms.ant_system import Road
from runner.topics.optimisation.problem import Parts
from runner.topics.optimisation.problem.tour import Tour

MOST_TABULATED = 8
"""With more towns, the table of moves would be wider than the page, so only the tour is asked for."""
_ROADS_IN_A_ROW = 3


@frozen
class Colony:
    """What a question gives for an ant's tour."""

    start: int
    pheromone: Mapping[Road, Number]
    weights: Mapping[Road, Number]
    exponents: tuple[Number, Number]
    """α and β."""
    numbers: Sequence[Number]
    evaporation: Number
    deposit: Number
    updates: bool
    """Whether the new pheromone is asked for."""


def ants_form(problem: Tour, colony: Colony) -> Form:
    is_small = problem.width <= MOST_TABULATED
    tour: Parts = [colony.start, *(entry("tour", place) for place in range(2, problem.width + 1))]
    length = Cell(("length",), CellType.NUMBER, say("Length"), rule=problem.value_rule(tour) if is_small else None)
    pieces: list[Piece] = [_moves(problem, colony, tour, is_small), length]
    marks = ({"steps": 4} if is_small else {}) | {"tour": 2, "length": 1}
    if colony.updates:
        pieces.append(_pheromone(problem, colony, tour, is_small))
        marks["pheromone"] = 3
    return Form(pieces, marks, lines=4)


def _moves(problem: Tour, colony: Colony, tour: Parts, is_small: bool) -> Grid:
    others = {town: name for town, name in enumerate(problem.towns) if town != colony.start}
    rows = []
    for step in range(1, problem.width):
        row: list[Text | Span | Cell] = [str(step)]
        rule = None
        visited = listed(tour[1:step])
        is_open: dict[int, Operand] = {town: 1 - has(visited, name) if step > 1 else 1 for town, name in others.items()}
        if is_small and step == len(others):
            row.append(Span(say("one town is left"), len(others)))
            rule = first_best({name: is_open[town] for town, name in others.items()})
        elif is_small:
            weights = {
                town: problem.by_town(tour[step - 1], {**problem.from_town(town, colony.weights), town: 0}) * each
                for town, each in is_open.items()
            }
            for town, name in others.items():
                label = say("Probability of {town} at move {step}", town=name, step=step)
                share = live(weights[town] / summed(weights.values()))
                row.append(Cell(("steps", step, name), CellType.NUMBER, label, rule=share))
            chances = {name: entry("steps", step, name) for name in others.values()}
            rule = picking_rule(chances, colony.numbers[step - 1]) if colony.numbers else first_best(chances)
        label = say("Town after move {step}", step=step)
        rows.append([*row, Cell(("tour", step + 1), CellType.NAME, label, problem.names, rule=rule, size="short")])
    columns = [maths("P({})", name) for name in others.values()] if is_small else []
    return Grid([words("Move"), *columns, words("Goes to")], rows, say("The ant's moves."))


def _pheromone(problem: Tour, colony: Colony, tour: Parts, is_small: bool) -> Grid:
    towns = [first_best({problem.towns[colony.start]: 1}), *tour[1:]]
    legs = listed(listed(ends) for ends in zip(towns, [*towns[1:], towns[0]], strict=True))
    cells: list[Text | Span | Cell] = []
    for road, name in problem.roads.items():
        rule: Rule | None = None
        if is_small:
            is_used = has(legs, *(problem.towns[town] for town in sorted(road)))
            laid = by_sign(is_used, 0, 0, colony.deposit / entry("length"))
            rule = constant(1 - colony.evaporation) * colony.pheromone[road] + laid
        cells += [name, Cell(("pheromone", name), CellType.NUMBER, say("Pheromone on {road}", road=name), rule=rule)]
    width = 2 * _ROADS_IN_A_ROW
    cells += [""] * (-len(cells) % width)
    head: list[Text] = [words("Road"), say("New {tau}", tau=maths("τ"))]
    return Grid(
        head * _ROADS_IN_A_ROW, [cells[i : i + width] for i in range(0, len(cells), width)], say("After the tour.")
    )
