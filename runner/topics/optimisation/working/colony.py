"""The worked answer of an ant's tour."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths, ratio, scripted
from runner.basics.numbers import Number
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import joined, lead, para, say, sentences
from runner.exercise.random_numbers import interval
from runner.exercise.shortening import MOST_TERMS, listing, rows_for
from runner.topics.optimisation.algorithms.ant_system import Move, Road, roads_of
from runner.topics.optimisation.forms.colony import Colony
from runner.topics.optimisation.problem.tour import MOST_DRAWN, Tour


def pheromone_given(problem: Tour, colony: Colony) -> list[Block]:
    if len(amounts := set(colony.pheromone.values())) == 1:
        return [para("Every road has the pheromone {amount}.", amount=maths("τ = {}", DECIMALS.exact(amounts.pop())))]
    return problem.exhibited(colony.pheromone, say("The pheromone {tau} on each road.", tau=maths("τ")), as_widths=True)


def write_up(
    problem: Tour, colony: Colony, moves: Sequence[Move], pheromone: Mapping[Road, Number], numerals: Numerals
) -> list[Block]:
    tour = (colony.start, *(move.town for move in moves))
    labels = {road: DECIMALS.exact_text(amount) for road, amount in colony.pheromone.items()}
    steps = []
    for number, move in enumerate(moves[:MOST_TERMS], 1):
        frame = problem.map(labels, tour[: number + 1], colony.pheromone) if problem.width <= MOST_DRAWN else None
        steps.append(Step(_move(problem, colony, number, move, numerals.worked), frame=frame))
    length = problem.value(tour)
    blocks: list[Block] = [
        Steps(None, steps, frame_caption=say("The tour so far, and the pheromone on each road.")),
        *[para("The other moves are made in the same way.")] * (len(moves) > len(steps)),
        para("With the road back, the length is {length}.", length=problem.worked(tour, numerals)),
    ]
    route = joined(problem.entered((*tour, tour[0])), " → ")
    ending: list[Text] = [say("The tour is {tour}, of length {length}.", tour=route, length=numerals.marked(length))]
    caption = say("The tour, and the pheromone that led to it.")
    shown = colony.pheromone
    if colony.updates:
        blocks += _update(problem, colony, tour, pheromone, numerals)
        shown, caption = pheromone, say("The tour, and the pheromone after it.")
        labels = {road: numerals.text(amount) for road, amount in pheromone.items()}
        amounts = listing(list(pheromone), lambda road: [problem.roads[road], " ", numerals.marked(pheromone[road])])
        ending.append(say("The new pheromone is {amounts}.", amounts=amounts))
    if problem.width <= MOST_DRAWN:
        blocks.append(Figure(problem.map(labels, (*tour, tour[0]), shown), caption, problem.described(labels)))
    return [*blocks, Result([Paragraph(sentences(*ending))])]


def _move(problem: Tour, colony: Colony, number: int, move: Move, numerals: Numerals) -> list[Block]:
    title = Strong(say("Move {number}.", number=number))
    town = problem.towns[move.town]
    if len(move.weights) == 1:
        return [para("{move} Only {town} is left.", move=title, town=town)]
    total, chances = move.total, move.probabilities()

    def row(end: int) -> list[Text]:
        road, weight = frozenset((move.origin, end)), move.weights[end]
        factors = DECIMALS.exact(colony.pheromone[road]), ratio(1, DECIMALS.exact(problem.distances[road]))
        product = maths("{} · {}", *map(_raised, factors, colony.exponents))
        chance = numerals.quotient(weight, total, chances[end])
        return [problem.towns[end], numerals.equals(product, [], weight), chance]

    choice = para("The likeliest is {town}.", town=town)
    if move.number is not None:
        weights = list(chances.values())
        choice = para("{interval}, which picks {town}.", interval=interval(weights, move.number, numerals), town=town)
    elif sum(weight == move.weights[move.town] for weight in move.weights.values()) > 1:
        choice = para("The first of the likeliest is {town}.", town=town)
    added = numerals.sum(move.weights.values(), total)
    template = "{move} From {town}, the weights add up to {total}."
    opening = lead(template, move=title, town=problem.towns[move.origin], total=added)
    table = Table([words("Town"), maths("w"), words("Probability")], rows_for(list(move.weights), row))
    return [opening, table, choice]


def _raised(base: Math, exponent: Number) -> Math:
    return base if exponent == 1 else scripted(base, above=DECIMALS.exact(exponent))


def _update(
    problem: Tour, colony: Colony, tour: tuple[int, ...], pheromone: Mapping[Road, Number], numerals: Numerals
) -> list[Block]:
    length, used = problem.value(tour), roads_of(tour)
    kept, laid = 1 - colony.evaporation, Fraction(colony.deposit, length)

    def row(road: Road) -> list[Text]:
        terms: list[list[Number]] = [[kept, colony.pheromone[road]]]
        terms += [[laid]] if road in used else []
        on_tour = words("yes") if road in used else words("no")
        return [problem.roads[road], on_tour, numerals.sum_of_products(terms, pheromone[road])]

    return [
        lead(
            "Each road keeps {kept} of its pheromone, and each road of the tour gains {gain}.",
            kept=numerals.equals(maths("1 − {}", numerals.exact(colony.evaporation)), [], kept),
            gain=numerals.quotient(colony.deposit, length, laid),
        ),
        Table([words("Road"), words("On the tour?"), say("New {tau}", tau=maths("τ"))], rows_for(list(pheromone), row)),
    ]
