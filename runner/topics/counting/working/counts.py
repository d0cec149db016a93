"""Counting the outcomes of one event: by a product, by cases, by its opposite, or one by one."""

from math import prod

from renderers.document import Block, Paragraph, Strong, Table, Text
from renderers.maths import equation, linear, maths
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, joined, say, sentences
from runner.exercise.shortening import total
from runner.expressions.events import Compound, Event, holds, names_in, written
from runner.reading.errors import LimitError
from runner.topics.counting.algorithms.cases import Atom, Case, Logic, split
from runner.topics.counting.algorithms.outcomes import Outcome, outcomes, size
from runner.topics.counting.parsing.dependence import logic
from runner.topics.counting.parsing.values import named
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.conditions import described
from runner.topics.counting.working.exact_steps import multiplied

_MOST_CASES = 12
_MOST_CASES_OF_A_GRID = 4
_MOST_SHAPES = 4
"""Cases that have the same factors, in any order, have one shape."""
_MOST_LISTED = 30
_MOST_LISTED_OF_A_GRID = 8
_GRID_SIDE = 13
_WORTH_A_RECOUNT = 150_000

Cases = list[tuple[Case, list[Number]]]
Counted = tuple[Text, list[Block]]
"""Sentences, and any table that they lead to."""


class Counts:
    def __init__(self, problem: Events, odds: Odds, numerals: Numerals) -> None:
        self.problem = problem
        self.odds = odds
        self.numerals = numerals
        self.pools = [draw.pool for draw in problem.draws for _ in draw.names]
        self.whole = all(weight.denominator == 1 for pool in self.pools for weight in pool.values())
        """Whether outcomes are counted, rather than weighed."""
        self.measure = say("Ways" if self.whole else "Weight")
        self.gridded = len(self.pools) == 2 and max(map(len, self.pools)) <= _GRID_SIDE

    def sample_space(self) -> Block:
        factors = [factor for draw in self.problem.draws for factor in draw.factors()]
        template = (
            "So there are {size} equally likely {noun}s."
            if self.whole
            else "An outcome's weight is the product of its values' weights, and all together weigh {size}."
        )
        conclusion = say(template, size=multiplied(self.numerals, factors, keep_ones=True), noun=self.problem.noun)
        return Paragraph(sentences(Strong(say("The sample space.")), self.problem.reasoning(), conclusion))

    def count(self, event: Event) -> Counted:
        weight = self.odds.weight(event)
        if weight in (0, self.odds.total):
            template = "Every {noun} belongs to it." if weight else "No {noun} belongs to it."
            return say(template, noun=self.problem.noun), []
        cases = self._cases(event) or []
        if len(cases) == 1:
            return self._by_product(*cases[0]), []
        if len(cases) != 2 and len(others := self._cases(Compound("not", (event,))) or []) == 1:
            return self._by_opposite(*others[0]), []
        if 0 < len(cases) <= (_MOST_CASES_OF_A_GRID if self.gridded else _MOST_CASES):
            return self._by_cases([[case] for case in cases])
        shapes = list(grouped((tuple(sorted(factors)), (case, factors)) for case, factors in cases).values())
        if 0 < len(shapes) <= _MOST_SHAPES and not self.gridded and weight > len(cases):
            return self._by_cases(shapes)
        return self._one_by_one(event)

    def _cases(self, event: Event) -> Cases | None:
        try:
            cases = split(self.problem.draws, self._logic(event))
        except LimitError:
            return None
        if cases is not None and sum(prod(factors) for _, factors in cases) != self.odds.weight(event):
            raise AssertionError(f"the cases of {event} do not add up to its count")
        return cases

    def _logic(self, event: Event) -> Logic | Atom:
        if isinstance(event, str):
            return logic(self.problem.events[event], {value for draw in self.problem.draws for value in draw.pool})
        return Logic(event.operator, [*map(self._logic, event.parts)])

    def _by_product(self, case: Case, factors: list[Number]) -> Text:
        template = (
            "It happens exactly when {case}. That weighs {ways}."
            if not self.whole
            else "It happens exactly when {case}. That leaves one way."
            if prod(factors) == 1
            else "It happens exactly when {case}. That leaves {ways} ways."
        )
        return say(template, case=described(self.problem, case), ways=multiplied(self.numerals, factors))

    def _by_opposite(self, case: Case, factors: list[Number]) -> Text:
        template = (
            "It fails only when {case}. The number of such ways is {ways}, which leaves {rest}."
            if self.whole
            else "It fails only when {case}. That weighs {ways}, which leaves {rest}."
        )
        whole = self.odds.total
        rest = maths("{} − {} = {}", *map(self.numerals.exact, (whole, prod(factors), whole - prod(factors))))
        return say(template, case=described(self.problem, case), ways=multiplied(self.numerals, factors), rest=rest)

    def _by_cases(self, groups: list[Cases]) -> Counted:
        """The cases of a group have the same factors, so one of them stands for all."""
        rows: list[list[Text]] = []
        weights = []
        for group in groups:
            case, factors = group[0]
            weights.append(len(group) * prod(factors))
            words = described(self.problem, case)
            if len(group) > 1:
                words = say("{cases} like this: {case}", cases=counted(len(group), "case"), case=words)
            rows.append([words, multiplied(self.numerals, [len(group), *factors])])
        together = equation(total([*map(self.numerals.exact, weights)]), self.numerals.exact(sum(weights)))
        rows.append([Strong(say("Together")), together])
        sentence = say("It splits into {number} cases that do not overlap.", number=sum(map(len, groups)))
        return sentence, [Table([say("Case"), self.measure], rows, align="lr")]

    def _one_by_one(self, event: Event) -> Counted:
        noun = self.problem.noun
        weight = self.numerals.exact(self.odds.weight(event))
        summary = say(
            "It has no short split into cases. Going through all the {noun}s gives {weight}.", noun=noun, weight=weight
        )
        if size(self.problem.draws) > _WORTH_A_RECOUNT:
            return summary, []
        tests = {name: self.problem.events[name].evaluate for name in names_in(event)}
        inside = {
            outcome: ways
            for outcome, ways in outcomes(self.problem.draws)
            if holds(event, {name: test(outcome) for name, test in tests.items()})
        }
        alike = set(inside.values()) == {1}
        if alike and len(inside) <= (_MOST_LISTED_OF_A_GRID if self.gridded else _MOST_LISTED):
            listed = joined(f"({', '.join(map(named, outcome))})".replace(" ", "\xa0") for outcome in inside)
            return say("Its {noun}s are {listed}: {weight} in all.", noun=noun, listed=listed, weight=weight), []
        if self.gridded:
            return say("Its {noun}s come to {weight}.", noun=noun, weight=weight), [self._grid(event, inside, alike)]
        if len(self.pools[0]) > _GRID_SIDE:
            return summary, []
        return summary, [self._by_first(inside)]

    def _grid(self, event: Event, inside: dict[Outcome, Number], alike: bool) -> Table:
        possible = dict(outcomes(self.problem.draws))

        def mark(outcome: Outcome) -> str:
            if outcome not in inside:
                return "·" * (outcome in possible)
            return "●" if alike else linear(self.numerals.exact(inside[outcome]))

        firsts, seconds = self.pools
        rows: list[list[Text]] = [
            [Strong(named(first)), *(mark((first, second)) for second in seconds)] for first in firsts
        ]
        caption = say(
            "{event} is marked ●. Rows are {first}, and columns {second}."
            if alike
            else "What each entry adds to {event}. Rows are {first}, and columns {second}.",
            event=written(event),
            first=self.problem.subject(0),
            second=self.problem.subject(1),
        )
        return Table(["", *map(named, seconds)], rows, caption, "r" + "c" * len(seconds))

    def _by_first(self, inside: dict[Outcome, Number]) -> Table:
        weights: dict[object, Number] = dict.fromkeys(self.pools[0], 0)
        for outcome, weight in inside.items():
            weights[outcome[0]] += weight
        row: list[Text] = [self.measure, *map(self.numerals.exact, weights.values())]
        return Table([self.problem.subject(0), *map(named, self.pools[0])], [row], align="l" + "r" * len(weights))
