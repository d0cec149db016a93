"""The probabilities of events."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import prod
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio
from runner.basics.budget import Budget
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, para, say, series
from runner.exercise.question import Mistakes, old_to_new
from runner.expressions.chance_laws import Chance, claims, derived_chances
from runner.expressions.chance_mistakes import mistaken_chances
from runner.expressions.events import Event, one_spelling
from runner.reading.errors import read_each
from runner.reading.model import Several, Source
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, assignments, size, sum_product
from runner.topics.bayes.algorithms.inference import eliminate, hidden_in, marginal, relevant
from runner.topics.bayes.asks._numeric import NumericQuestion
from runner.topics.bayes.forms.quantities import claim
from runner.topics.bayes.parsing.queries import Query, check_commas, probability, read
from runner.topics.bayes.problem import Beliefs, notation
from runner.topics.bayes.working.enumeration import MOST_PRODUCTS

_MOST_ADDED = 1024
_MOST_INLINE = 4


class Probability(NumericQuestion[Beliefs]):
    """The probabilities of events, by the fastest exact means.

    Answer: `p`, by the text in `of`; null where the condition is impossible.
    """

    subject = "Probability of events"
    advice = "ask about fewer variables"
    headlines = ("p",)
    prompt_suffices = True  # each blank is labelled with its probability
    computed_by = (probability, marginal, eliminate, sum_product)
    differences = old_to_new(p="P({name})")

    of: Several[Source] = Field(
        min_length=1,
        description="One or a list of `W = sun`, `W != fog or B`, `B | J, not M`. `B` alone is `B = true`, the bar "
        "means given, and a comma `and`.",
    )

    def _queries(self, problem: Beliefs) -> dict[str, Query]:
        return dict(read_each(self.of, lambda text: (str(text), read(text, problem))))

    def check(self, problem: Beliefs) -> None:
        super().check(problem)
        check_commas(self.of, self._queries(problem))

    def wording(self, problem: Beliefs) -> Text:
        return say("Find {wanted}.", wanted=series(query.title() for query in self._queries(problem).values()))

    def conventions(self, problem: Beliefs) -> list[Text]:
        return problem.if_impossible([query for query in self._queries(problem).values() if query.condition])

    def form(self, problem: Beliefs) -> Form:
        queries = self._queries(problem)
        cells = [Cell(("p", text), CellType.NUMBER, query.title(), most=1) for text, query in queries.items()]
        return Form(cells, {"p": 1}, lines=min(1 + 3 * len(cells), 13))

    def mistaken_answers(self, problem: Beliefs, answer: Answer, budget: Budget) -> Mistakes:
        has_zero = not all(all(table.weights) for table in problem.tables)
        for text, query in self._queries(problem).items():
            p = partial(probability, problem.tables, query, budget=budget)
            for chance, mistake in mistaken_chances(query.event, query.condition, p, has_zero):
                yield {"p": {text: chance}}, mistake

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"p": {one_spelling(text): value for text, value in stored["p"].items()}}

    def answer(self, problem: Beliefs, context: Context) -> Answer:
        queries = self._queries(problem)
        sums: dict[str, tuple[Number, Number]] = {}
        for text, query in queries.items():
            top = probability(problem.tables, query, query.whole, context.budget)
            bottom = probability(problem.tables, query, query.condition, context.budget) if query.condition else 1
            sums[text] = top, bottom
        chances = {text: Fraction(top, bottom) if bottom else None for text, (top, bottom) in sums.items()}

        def stated(text: str) -> Block:
            title = queries[text].title()
            if (chance := chances[text]) is None:
                return para("{wanted} is not defined, since its condition is impossible.", wanted=title)
            return Paragraph(context.numerals.equation(title, value=chance))

        def workings() -> list[_Working]:
            numbers = context.numerals.worked
            return [_Working(problem.tables, query, *sums[text], numbers) for text, query in queries.items()]

        def write_up() -> list[Block]:
            return [*(block for each in workings() for block in each.blocks()), Result([*map(stated, queries)])]

        def sketch() -> list[Block]:
            return [each.blocks()[-1] for each in workings()[:4]]

        named: dict[Path, tuple[Chance, Number | None]] = {
            ("p", text): (_name(query), chances[text]) for text, query in queries.items()
        }
        return Answer(
            {"p": chances},
            write_up,
            sketch=sketch,
            quantities=lambda: {path: name for path, (name, _) in named.items()},
            derivations=lambda earlier: derived_chances(named, earlier, reused=named),
        )


def _name(query: Query) -> Chance:
    meanings = {text: claim(*test) for text, test in query.tests.items()}
    return Chance(claims(query.event, meanings), claims(query.condition, meanings))


@frozen
class _Working:
    """One probability, as a sum of terms that are each a product of the problem's own numbers."""

    all_tables: Sequence[Conditional]
    query: Query
    top: Number
    """The probability of the event and the condition together."""
    bottom: Number
    """Of the condition."""
    numbers: Numerals

    def blocks(self) -> list[Block]:
        query = self.query
        tables = relevant(self.all_tables, query.mentioned(query.whole))
        if query.condition is None:
            return self._sum(query.title(), tables, query.whole, self.top)
        if not self.bottom:
            return self._sum(query.chance(query.condition), tables, query.condition, 0)
        value = Fraction(self.top, self.bottom)
        if leading := self._tables_from_condition(tables, query.condition):
            return self._sum(query.title(), leading, query.whole, value)
        top = query.chance(query.whole)
        bottom = query.chance(query.condition)
        quotient = self.numbers.quotient(self.top, self.bottom, value, query.title())
        return [
            para("By definition, {formula}.", formula=maths("{} = {}", query.title(), ratio(top, bottom))),
            *self._both_sums(tables, query.condition),
            para("So {quotient}.", quotient=quotient),
        ]

    def _tables_from_condition(self, tables: Sequence[Conditional], condition: Event) -> list[Conditional]:
        """The tables that lead from the condition to the event, if Bayes' rule is not needed since the rest cancel."""
        fixed = self.query.fixed(condition)
        reached = [variable for variable in self.query.mentioned(self.query.whole) if variable not in fixed]
        if any(variable not in fixed for variable in self.query.mentioned(condition)):
            return []
        linked = set()
        for variable in reached:
            for table in tables:
                if variable in table.over and table not in linked:
                    if any(head in fixed for head in table.heads):
                        return []
                    linked.add(table)
                    reached += [other for other in table.over if other not in fixed and other not in reached]
        return [table for table in tables if table in linked]

    def _rows(self, event: Event, free: Sequence[Variable]) -> list[Assignment]:
        fixed = self.query.fixed(event)
        return [row | fixed for row in assignments(free) if self.query.holds(event, row | fixed)]

    def _sum(self, name: Math, tables: Sequence[Conditional], event: Event, value: Number) -> list[Block]:
        fixed = self.query.fixed(event)
        free = hidden_in(tables, (), fixed)
        if size(free) > (MOST_PRODUCTS if len(tables) > 1 else _MOST_ADDED):
            template = "The sum has too many terms to list. Summing out one variable at a time gives {value}."
            return [para(template, value=self.numbers.equation(name, value=value))]
        rows = self._rows(event, free)
        terms = [[table.at(row) for table in tables] for row in rows]
        if not rows:
            return [para("No outcome is like that, so {value}.", value=self.numbers.equation(name, value=value))]
        if len(tables) == 1:
            adding = self.numbers.sum_of_products(terms, value, name)
            return [para("From the table, {sum}." if len(rows) == 1 else "Adding up rows, {sum}.", sum=adding)]
        product = notation.product([notation.conditional(table, fixed) for table in tables])
        if len(rows) == size(free) <= _MOST_INLINE:
            formula = maths("{} = {}", name, notation.summed_over(free, product))
            return [Paragraph([self.numbers.sum_of_products(terms, value, formula), "."])]
        return [
            lead("Each term of {name} is {product}.", name=name, product=product),
            Table([*map(notation.name, free), words("Term")], [self._row(tables, free, row) for row in rows]),
            para("Adding up, {sum}.", sum=self.numbers.sum(map(prod, terms), value, name)),
        ]

    def _row(self, tables: Sequence[Conditional], free: Sequence[Variable], row: Assignment) -> list[Text]:
        factors = [table.at(row) for table in tables]
        return [*(row[variable] for variable in free), self.numbers.sum_of_products([factors], prod(factors))]

    def _both_sums(self, tables: Sequence[Conditional], condition: Event) -> list[Block]:
        """One table serves both, since the numerator's terms are among the denominator's."""
        query = self.query
        top = query.chance(query.whole)
        bottom = query.chance(condition)
        fixed = query.fixed(condition)
        free = hidden_in(tables, (), fixed)
        if len(tables) > 1 and size(free) > MOST_PRODUCTS:
            template = "The sums have too many terms to list. Variable elimination gives {top} and {bottom}."
            equation = self.numbers.equation
            return [para(template, top=equation(top, value=self.top), bottom=equation(bottom, value=self.bottom))]
        if len(tables) == 1:
            return self._sum(top, tables, query.whole, self.top) + self._sum(bottom, tables, condition, self.bottom)
        rows = self._rows(condition, free)
        inside = [query.holds(query.event, row) for row in rows]
        terms = grouped((ok, prod(table.at(row) for table in tables)) for row, ok in zip(rows, inside, strict=True))
        product = notation.product([notation.conditional(table, fixed) for table in tables])
        head: list[Text] = [*map(notation.name, free), words("Term"), words("In the numerator")]
        body = [
            [*self._row(tables, free, row), words("yes" if ok else "no")] for row, ok in zip(rows, inside, strict=True)
        ]
        above = self.numbers.sum(terms.get(True, []), self.top, top)
        below = self.numbers.sum([self.top, *terms.get(False, [])], self.bottom, bottom)
        return [
            lead("Each term of the denominator is {product}.", product=product),
            Table(head, body),
            para("The numerator is {top}. With the other terms, {bottom}.", top=above, bottom=below),
        ]
