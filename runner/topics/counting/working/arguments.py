"""The probability of an event, argued as a student would: by cases, complements and inclusion-exclusion."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import combinations, groupby
from math import prod

from renderers.document import Block, Strong, Table, Text, plain
from renderers.maths import Math, Token, chain, equation, maths
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.prose import cost, costs, counted, decimal, joined, lead, para, say, series, total, with_decimal
from runner.reading.errors import LimitError
from runner.rules.events import Compound, Event, both, chance_of, holds, unordered, written
from runner.rules.operations import show
from runner.topics.counting.algorithms import outcomes as counting
from runner.topics.counting.algorithms.cases import Atom, Case, Logic, split
from runner.topics.counting.algorithms.outcomes import Outcome, Tally
from runner.topics.counting.problem import Events

MOST_CASES_LISTED, MOST_SHAPES, MOST_OUTCOMES_LISTED, GRID_SIDE = 12, 4, 30, 13
_WORTH_A_RECOUNT = 100_000

Cases = list[tuple[Case, list[Number]]]


class Odds:
    """Exact weights and probabilities of any combination of a problem's events."""

    def __init__(self, problem: Events, tally: Tally) -> None:
        self.problem, self.tally, self.total = problem, tally, sum(tally.values())

    def weight(self, event: Event) -> Number:
        names = self.problem.events
        return sum(
            weight for truths, weight in self.tally.items() if holds(event, dict(zip(names, truths, strict=True)))
        )

    def p(self, event: Event, given: Event | None = None) -> Fraction | None:
        """None if the condition is impossible."""
        if given is None:
            return self.of(event)
        return self.of(both(event, given)) / self.of(given) if self.weight(given) else None

    def of(self, event: Event) -> Fraction:
        return Fraction(self.weight(event), self.total)


class Argument:
    """Collects the working for one question. What an earlier question worked out is only recalled."""

    def __init__(self, odds: Odds, context: Context) -> None:
        self.context = context
        self.odds, self.problem, self.noun = odds, odds.problem, odds.problem.noun
        self.stocks = [draw.stock for draw in self.problem.draws for _ in draw.names]
        self.counted = all(weight.denominator == 1 for stock in self.stocks for weight in stock.values())
        self.derived: set[Hashable] = set()
        self.recalled: dict[str, list[Math]] = {}
        factors = [factor for draw in self.problem.draws for factor in draw.factors()]
        size = equation(_product(factors, keep_ones=True), decimal(odds.total))
        so = say("So there are {} equally likely {}s.", size, self.noun)
        if not self.counted:
            so = say("An outcome's weight is the product of its values' weights, and all together weigh {}.", size)
        space = para("{} {} {}", Strong("The sample space."), self.problem.reasoning(), so)
        self.blocks: list[Block] = [] if self._earlier(None) else [space]

    def working(self) -> list[Block]:
        recalled = [say("From question {}, {}.", label, series(known)) for label, known in self.recalled.items()]
        return [para("{}", joined(recalled, " ")), *self.blocks] if recalled else self.blocks

    def _earlier(self, subject: Hashable) -> str | None:
        """The label of another question that has worked this out. If there is none, this question now has."""
        label = self.context.worked.setdefault((self.problem, subject), self.context.label)
        return None if label == self.context.label else label

    def derive(self, event: Event) -> None:
        if (subject := unordered(event)) in self.derived:
            return
        self.derived.add(subject)
        if label := self._earlier(subject):
            self.recalled.setdefault(label, []).append(equation(chance_of(event), self.odds.of(event)))
        elif isinstance(event, Compound) and event.operator == "not":
            self.derive(inner := event.parts[0])
            sides = [maths("1 − {}", chance_of(inner)), maths("1 − {}", self.odds.of(inner))]
            self._conclude("By the complement rule,", event, sides)
        elif isinstance(event, Compound) and event.operator == "or" and len(event.parts) <= 3:
            self._union(event)
        else:
            self._count(event)

    def conditional(self, event: Event, given: Event) -> None:
        self.derive(given)
        if (p := self.odds.p(event, given)) is None:
            self.blocks.append(
                para("Since {} cannot happen, {} is not defined.", written(given), chance_of(event, given))
            )
            return
        self.derive(joint := both(event, given))
        definition = maths("{} / {}", chance_of(joint), chance_of(given))
        working = equation(
            chance_of(event, given),
            definition,
            maths("{} / {}", self.odds.of(joint), self.odds.of(given)),
            with_decimal(p),
        )
        self.blocks.append(para("By the definition of conditional probability, {}.", working))

    def _union(self, event: Compound) -> None:
        terms = [(size % 2, both(*group)) for size in (1, 2, 3) for group in combinations(event.parts, size)]
        for _, term in terms:
            self.derive(term)
        template = "".join("+{}" if added else "−{}" for added, _ in terms)[1:]
        sides = [
            maths(template, *(chance_of(term) for _, term in terms)),
            maths(template, *(self.odds.of(term) for _, term in terms)),
        ]
        self._conclude("By inclusion-exclusion,", event, sides)

    def _conclude(self, opening: str, event: Event, sides: list[Math]) -> None:
        p = self.odds.of(event)
        last = with_decimal(p)
        sides = [side for side in sides if side != maths("{}", p)]
        self.blocks.append(para("{} {}.", opening, equation(chance_of(event), *sides, last)))

    def _count(self, event: Event) -> None:
        weight, cases = self.odds.weight(event), self._cases(event)
        title = say(
            "{} {}",
            Strong(say("Event {}.", written(event))),
            [self.problem.meaning(event), " "] if isinstance(event, str) else "",
        )
        shapes = _by_shape(cases or [])
        gridded = len(self.stocks) == 2 and max(map(len, self.stocks)) <= GRID_SIDE
        if weight in (0, self.odds.total):
            self.blocks.append(lead("{}{} {} belongs to it.", title, "Every" if weight else "No", self.noun))
        elif cases and len(cases) == 1:
            how = say("That {} {}", "leaves" if self.counted else "weighs", self._measured(cases[0][1]))
            self.blocks.append(lead("{}It happens exactly when {}. {}.", title, self._describe(cases[0][0]), how))
        elif (not cases or len(cases) > 2) and len(others := self._cases(Compound("not", (event,))) or []) == 1:
            (case, factors), whole = others[0], self.odds.total
            how = say("That {} {}", "has" if self.counted else "weighs", self._measured(factors))
            rest = costs("{} − {} = {}", whole, prod(factors), weight)
            self.blocks.append(lead("{}It fails only when {}. {}, leaving {}.", title, self._describe(case), how, rest))
        elif cases and len(cases) <= (4 if gridded else MOST_CASES_LISTED):
            rows: list[list[Text]] = [[self._describe(case), self._size(factors)] for case, factors in cases]
            self._table(title, len(cases), rows, [decimal(prod(factors)) for _, factors in cases], weight)
        elif cases and not gridded and len(shapes) <= MOST_SHAPES and weight > len(cases):
            rows = [
                [say("{} like this: {}", counted(len(group), "case"), self._describe(group[0][0])), self._times(group)]
                for group in shapes
            ]
            self._table(title, len(cases), rows, [decimal(len(group) * prod(group[0][1])) for group in shapes], weight)
        else:
            self.blocks.append(
                lead("{}It has no short split into cases, so its {}s are counted one by one.", title, self.noun)
            )
            self.blocks += self._grid(event) if gridded else self._listing(event)
        share = Token("fraction", str(weight), str(self.odds.total))
        ratio = maths("{}", share) if self.counted else maths("{} / {}", decimal(weight), decimal(self.odds.total))
        self._conclude("So", event, [ratio] if self.odds.total != 1 else [])

    def _cases(self, event: Event) -> Cases | None:
        try:
            cases = split(self.problem, self._logic(event))
        except LimitError:
            return None
        if cases is not None and sum(prod(factors) for _, factors in cases) != self.odds.weight(event):
            raise AssertionError(f"the cases of {event} do not add up to its count")
        return cases

    def _logic(self, event: Event) -> Logic | Atom:
        return (
            self.problem.logic(event)
            if isinstance(event, str)
            else Logic(event.operator, [*map(self._logic, event.parts)])
        )

    def _table(self, title: Text, count: int, rows: list[list[Text]], terms: list[Math], weight: Number) -> None:
        rows.append([Strong("Together"), equation(total(terms), decimal(weight))])
        self.blocks.append(lead("{}It splits into {} cases that do not overlap.", title, count))
        self.blocks.append(Table(["Case", "Ways" if self.counted else "Weight"], rows, align="lr"))

    def _measured(self, factors: list[Number]) -> Text:
        return [self._size(factors), f" way{'s' * (prod(factors) != 1)}" * self.counted]

    @staticmethod
    def _size(factors: list[Number]) -> Math:
        return equation(_product(factors), decimal(prod(factors)))

    @staticmethod
    def _times(group: Cases) -> Math:
        factors = group[0][1]
        return equation(maths("{} × {}", len(group), _product(factors)), decimal(len(group) * prod(factors)))

    def _describe(self, case: Case) -> Text:
        """The conditions on the variables, with neighbours that share one named together."""
        limited = [
            (i, self._condition(i, values)) for i, values in enumerate(case) if len(values) < len(self.stocks[i])
        ]
        parts = []
        for condition, group in groupby(limited, key=lambda pair: pair[1]):
            subjects = [self.problem.subject(i) for i, _ in group]
            parts.append(say("{} {} {}", series(subjects), "is" if len(subjects) == 1 else "are each", condition))
        if len(parts) == len(limited) and all(" or " not in c and "," not in c for _, c in limited):
            return series(parts)
        return joined(parts, ", and ")

    def _condition(self, variable: int, values: frozenset[Hashable]) -> str:
        inside, outside = ([v for v in self.stocks[variable] if (v in values) == wanted] for wanted in (True, False))
        whole = [v for v in inside if isinstance(v, int)]
        if len(whole) == len(inside) > 3 and max(whole) - min(whole) == len(whole) - 1:
            return f"from {min(whole)} to {max(whole)}"
        if len(outside) < len(inside):
            return plain(
                [
                    "not " if len(outside) == 1 else "neither " if len(outside) == 2 else "none of ",
                    series(map(str, outside), "nor" if len(outside) == 2 else "and"),
                ]
            )
        return plain(series(map(str, inside), "or"))

    def _happens(self, event: Event, outcome: Outcome) -> bool:
        return holds(event, {name: test.evaluate(outcome) for name, test in self.problem.events.items()})

    def _grid(self, event: Event) -> list[Block]:
        weights = dict(counting.outcomes(self.problem.draws))
        alike = set(weights.values()) == {1}

        def cell(outcome: Outcome) -> str:
            if outcome not in weights:
                return ""
            return ("●" if alike else cost(weights[outcome])) if self._happens(event, outcome) else "·"

        rows: list[list[Text]] = [[Strong(str(a)), *(cell((a, b)) for b in self.stocks[1])] for a in self.stocks[0]]
        first, second = self.problem.subject(0), self.problem.subject(1)
        marked = "marked ●" if alike else f"with their {'ways' if self.counted else 'weights'}"
        caption = say(
            "The {}s in {}, {}: {} in all. Rows are {}, and columns {}.",
            self.noun,
            written(event),
            marked,
            cost(self.odds.weight(event)),
            first,
            second,
        )
        return [Table(["", *map(str, self.stocks[1])], rows, caption, "r" + "c" * len(self.stocks[1]))]

    def _listing(self, event: Event) -> list[Block]:
        measure, weight = "Ways" if self.counted else "Weight", cost(self.odds.weight(event))
        summary = [para("They come to {}.", weight)]
        if counting.size(self.problem) > _WORTH_A_RECOUNT:
            return list(summary)
        inside = [(outcome, w) for outcome, w in counting.outcomes(self.problem.draws) if self._happens(event, outcome)]
        if len(inside) <= MOST_OUTCOMES_LISTED and all(w == 1 for _, w in inside):
            listed = joined([f"({', '.join(map(show, outcome))})" for outcome, _ in inside])
            return [para("They are {}: {} in all.", listed, weight)]
        if len(self.stocks[0]) > MOST_OUTCOMES_LISTED:
            return list(summary)
        rows: list[list[Text]] = [
            [str(v), cost(sum(w for outcome, w in inside if outcome[0] == v))] for v in self.stocks[0]
        ]
        return [Table([self.problem.subject(0), measure], [*rows, [Strong("Together"), weight]], align="lr")]


def _product(factors: Sequence[Number], keep_ones: bool = False) -> Math:
    return chain("·", [decimal(factor) for factor in factors if keep_ones or factor != 1] or [decimal(1)])


def _by_shape(cases: Cases) -> list[Cases]:
    """Cases with the same factors, together."""
    shapes: dict[tuple[Number, ...], Cases] = {}
    for case in cases:
        shapes.setdefault(tuple(sorted(case[1])), []).append(case)
    return list(shapes.values())
