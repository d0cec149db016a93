"""One ant of an ant colony."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.form import Form
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import joined, para, say
from runner.exercise.question import Proportion, Question, old_to_new
from runner.exercise.random_numbers import RandomNumber, numbers_given, picking_convention
from runner.reading.errors import SpecError
from runner.reading.model import Amount, RawNode, Source
from runner.reading.nodes import Items
from runner.topics.optimisation.algorithms.ant_system import updated, walk, weight
from runner.topics.optimisation.forms.colony import Colony, ants_form
from runner.topics.optimisation.parsing.roads import positive, road_amounts
from runner.topics.optimisation.problem.tour import MOST_TOWNS, Tour
from runner.topics.optimisation.working import colony as working

_LARGEST_EXPONENT = 10


def _small(value: Number) -> Number:
    if value > _LARGEST_EXPONENT:
        raise ValueError(f"this exponent is past the limit of {_LARGEST_EXPONENT}")
    return value


_Exponent = Annotated[Amount, AfterValidator(_small)]


class Ants(Question[Tour]):
    """An ant's tour. It picks among the towns not yet visited in proportion to τ^alpha · (1 / distance)^beta.

    Answer: `steps`, each with the probability of every town but the start, 0 once it is visited; `tour`; `length`;
    the new `pheromone`, by road, which is named as in `distances`: `A-B`.
    """

    subject = "Ant colony optimisation"

    start: Source = Field(description="The ant's town.")
    pheromone: RawNode | None = Field(
        None, description="τ on every road, 1 by default, or `[A, B, 2]` for every two towns."
    )
    alpha: _Exponent = Field(1, description="The exponent of the pheromone.")
    beta: _Exponent = Field(1, description="The exponent of 1 / distance.")
    random: list[RandomNumber] = Field(
        [],
        max_length=MOST_TOWNS,
        description="One for each town but the first and the last. Without them the ant takes the likeliest town.",
    )
    evaporation: Proportion = Field(0, description="The share of each road's pheromone that evaporates.")
    deposit: Amount = Field(
        1,
        description="Each road of the tour gains deposit / length. "
        "The sheet asks for the new pheromone if this or `evaporation` is given.",
    )

    kinds = ("tour",)
    headlines = ("tour", "length")
    prompt_suffices = True
    computed_by = (walk, updated)
    differences = old_to_new(tour="the ant's tour", length="its length", pheromone="the pheromone on {name}")

    def _colony(self, problem: Tour) -> Colony:
        if isinstance(self.pheromone, Items):
            amounts = road_amounts(self.pheromone, problem.towns, "pheromone")
            typed = {frozenset(ends): amount for ends, amount in amounts.items()}
        else:
            typed = dict.fromkeys(problem.roads, positive(self.pheromone, "pheromone") if self.pheromone else 1)
        pheromone = {road: typed[road] for road in problem.roads}
        try:
            weights = {road: weight(typed[road], d, self.alpha, self.beta) for road, d in problem.distances.items()}
        except OverflowError:
            weights = {}
        if not (weights and all(weights.values())):
            raise SpecError(self.place(), "a road's weight is too large or too small; lower 'alpha' and 'beta'")
        return Colony(
            start=problem.town(self.start),
            pheromone=pheromone,
            weights=weights,
            exponents=(self.alpha, self.beta),
            numbers=self.random,
            evaporation=self.evaporation,
            deposit=self.deposit,
            updates=self._updates(),
        )

    def _updates(self) -> bool:
        return bool({"evaporation", "deposit"} & self.model_fields_set) or "pheromone" in (self.marks or ())

    def check(self, problem: Tour) -> None:
        self._colony(problem)
        if 0 < len(self.random) < problem.width - 2:
            message = f"'random' needs a number for each town but the first and the last, {problem.width - 2} in all"
            raise SpecError(self.place("random"), message)

    def wording(self, problem: Tour) -> Text:
        if self._updates():
            return say("Find the ant's tour and its length, and then update the pheromone.")
        return say("Find the ant's tour and its length.")

    def givens(self, problem: Tour) -> list[Block]:
        colony = self._colony(problem)
        alpha, beta = maths("α = {}", DECIMALS.exact(self.alpha)), maths("β = {}", DECIMALS.exact(self.beta))
        start = para("An ant starts at {town}, with {alpha} and {beta}.", town=str(self.start), alpha=alpha, beta=beta)
        told = [start, *working.pheromone_given(problem, colony)]
        if colony.updates:
            rho, q = maths("ρ = {}", DECIMALS.exact(self.evaporation)), maths("Q = {}", DECIMALS.exact(self.deposit))
            template = "The evaporation is {evaporation}, and the deposit is {deposit}."
            told.append(para(template, evaporation=rho, deposit=q))
        return [*told, numbers_given(self.random)] if self.random else told

    def conventions(self, problem: Tour) -> list[Text]:
        order = joined(problem.towns)
        told: list[Text] = [
            say(
                "The probability of each town not yet visited is in proportion to {weight}, "
                "where {tau} is the pheromone on the road there and {d} its length. That of a visited town is 0.",
                weight=maths("w = τ^α · (1/d)^β"),
                tau=maths("τ"),
                d=maths("d"),
            ),
            picking_convention(order)
            if self.random
            else say("The ant takes the likeliest town; of equals, the first in the order {order}.", order=order),
        ]
        if self._updates():
            template = "After the tour, each road has {kept}, and each road of the tour gains {gain} on top."
            told.append(say(template, kept=maths("(1 − ρ) · τ"), gain=maths("Q / L")))
        return told

    def in_decimals(self, problem: Tour) -> bool:
        """A running total is compared with a random number, which is a decimal."""
        return bool(self.random)

    def form(self, problem: Tour) -> Form:
        return ants_form(problem, self._colony(problem))

    def answer(self, problem: Tour, context: Context) -> Answer:
        colony = self._colony(problem)
        moves = walk(problem.width, colony.weights, colony.start, self.random, context.budget)
        tour = (colony.start, *(move.town for move in moves))
        length = problem.value(tour)
        pheromone = updated(colony.pheromone, tour, self.evaporation, Fraction(self.deposit, length))
        others = {town: name for town, name in enumerate(problem.towns) if town != colony.start}
        chances = [move.probabilities() for move in moves]
        data = {
            "steps": [{name: each.get(town, 0) for town, name in others.items()} for each in chances],
            "tour": problem.stored(tour),
            "length": length,
            "pheromone": {problem.roads[road]: amount for road, amount in pheromone.items()},
        }
        return Answer(
            data,
            lambda: working.write_up(problem, colony, moves, pheromone, context.numerals),
            leeway=lambda: {
                ("steps", step, others[town]): AnyOf([None]) for step in range(2, len(tour)) for town in tour[1:step]
            },
            steps=len(moves),
        )
