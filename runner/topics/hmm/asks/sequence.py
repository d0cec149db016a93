"""The probability of one run of states."""

from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Table, Text
from renderers.maths import Math, chain, maths
from runner.basics.numbers import Number, simplest
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import entry, multiplied
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, para, result, say, sentences
from runner.exercise.question import Question, old_to_new
from runner.exercise.shortening import elided, shortened
from runner.reading.errors import SpecError
from runner.reading.model import Between, Flag, Name, Several
from runner.topics.hmm.forms.tables import MOST_TIMES
from runner.topics.hmm.problem import Markov

MOST_STATES = 200


class Run(Question[Markov]):
    """The probability of a run of states, by the chain rule. The observations play no part unless `observed` is set.

    Answer: `p`; `factors`, the probability of each state given the one before; with `observed`, `joint`.
    """

    subject = "Probability of a sequence"
    headlines = ("p", "joint")
    easily_confused = ("p", "joint")
    differences = old_to_new(p="the run's probability", joint="its probability together with the observations")

    states: Several[Name] = Field(min_length=1, max_length=MOST_STATES, description="The states, one for each time.")
    first_at: Annotated[int, Between(0, 1)] = Field(1, description="The time of the first of them.")
    given_first: Flag = Field(False, description="Whether the first is known, so that `initial` is not needed.")
    observed: Flag = Field(False, description="Whether to ask too for its probability together with the observations.")

    def check(self, problem: Markov) -> None:
        problem.check_states(self, "states")
        if not self.given_first and not problem.initial:
            raise SpecError(self.place("ask"), "this question needs 'initial' in the problem, or 'given_first: true'")
        if not self.given_first and self.first_at < problem.initial_at:
            raise SpecError(
                self.place("first_at"), "the problem's 'initial' is at time 1, so nothing is known of time 0"
            )
        if self.observed and self._times[-1] != len(problem.observations):
            ends = f"the run ends at time {self._times[-1]}, and the observations at time {len(problem.observations)}"
            raise SpecError(self.key_place("observed"), f"{ends}; give a state for each observation")

    @property
    def _times(self) -> range:
        return range(self.first_at, self.first_at + len(self.states))

    def wording(self, problem: Markov) -> Text:
        if self.given_first:
            template = "Given the first, what is the probability that the states from time {time} on are {states}?"
        else:
            template = "What is the probability that the states from time {time} on are {states}?"
        alone = say("Take no account of the observations.") if problem.observations else ""
        joint = say("Then find the probability of these states together with the observations.")
        return sentences(
            say(template, time=self.first_at, states=joined(self.states)), alone, joint if self.observed else ""
        )

    def conventions(self, problem: Markov) -> list[Text]:
        return [] if self.given_first else [problem.timing()]

    def _factor_names(self) -> list[Math]:
        events = [maths("X_{} = {}", time, state) for time, state in zip(self._times, self.states, strict=True)]
        first = maths("P({} | {})", events[0], events[0]) if self.given_first else maths("P({})", events[0])
        return [first, *(maths("P({} | {})", after, before) for before, after in pairwise(events))]

    def _emissions(self, problem: Markov) -> list[Number]:
        states = self.states[1 - self.first_at :]
        return [problem.by_state(problem.emission[e])[x] for x, e in zip(states, problem.observations, strict=True)]

    def form(self, problem: Markov) -> Form:
        names = [*enumerate(self._factor_names(), 1)][self.given_first :]
        pieces: list[Piece] = []
        rule = None
        if 1 < len(names) <= MOST_TIMES:
            rows: list[list[Text | Cell]] = [[name, Cell(("factors", i), CellType.NUMBER, name)] for i, name in names]
            pieces.append(Grid([say("Factor"), say("Probability")], rows))
            rule = multiplied(*(entry("factors", i) for i, _ in names))
        marks = {"factors": 1, "p": 1} if pieces else {"p": 1}
        pieces.append(Cell(("p",), CellType.NUMBER, say("Probability of the states"), rule=rule, most=1))
        if self.observed:
            rule = multiplied(entry("p"), *self._emissions(problem))
            pieces.append(Cell(("joint",), CellType.NUMBER, say("Together with the observations"), rule=rule, most=1))
        return Form(pieces, marks | {"joint": 1} if self.observed else marks, lines=2)

    def algorithms(self, problem: Markov) -> list[Any]:
        return [Run.factors]

    def factors(self, problem: Markov) -> list[list[list[Number]]]:
        """Each state's probability given the one before, as a sum of products, since time 0 may be summed out."""
        first, *_ = run = [*map(problem.states.index, self.states)]
        if self.given_first:
            opening: list[list[Number]] = [[1]]
        elif self.first_at == problem.initial_at:
            opening = [[problem.initial[first]]]
        else:
            opening = [[chance, row[first]] for chance, row in zip(problem.initial, problem.transition, strict=True)]
        return [opening, *([[problem.transition[before][after]]] for before, after in pairwise(run))]

    def answer(self, problem: Markov, context: Context) -> Answer:
        terms = self.factors(problem)
        factors = [simplest(Fraction(sum(map(prod, each)))) for each in terms]
        p = simplest(prod(factors))
        data: dict[str, Any] = {"p": p, "factors": factors}
        numerals = context.numerals.worked
        emissions = self._emissions(problem) if self.observed else []
        if self.observed:
            data["joint"] = simplest(p * prod(emissions))

        def products() -> list[Block]:
            product = _product(factors[self.given_first :], numerals)
            told: list[Block] = [para("By the chain rule, multiply them: {product}.", product=product)]
            if self.observed:
                template = "Then multiply by the probability of each observation in its state: {product}."
                told.append(para(template, product=_product([p, *emissions], numerals)))
            return told

        def write_up() -> list[Block]:
            rows: list[list[Text]] = [
                [name, numerals.sum_of_products(each, factor)]
                for name, each, factor in zip(self._factor_names(), terms, factors, strict=True)
            ]
            template = "The states have probability {p}."
            if self.observed:
                template = "The states have probability {p}, and together with the observations {joint}."
            ending = result(template, p=context.numerals.marked(p), joint=context.numerals.marked(p * prod(emissions)))
            shown = shortened(rows[self.given_first :])
            return [Table([say("Factor"), say("Probability")], shown), *products(), ending] if shown else [ending]

        return Answer(data, write_up, sketch=products)


def _product(factors: list[Number], numerals: Numerals) -> Math:
    working = chain("·", elided([*map(numerals.of, factors or [1])]))
    return numerals.equals(working, factors, simplest(prod(factors)))
