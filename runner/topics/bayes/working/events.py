"""The probability of an event, as a sum of terms that are each a product of the problem's own numbers."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from renderers.document import Block, Paragraph, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, para
from runner.expressions.events import Event
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, assignments, size
from runner.topics.bayes.algorithms.inference import hidden_in, relevant
from runner.topics.bayes.parsing.queries import Query
from runner.topics.bayes.problem import notation
from runner.topics.bayes.working.enumeration import MOST_PRODUCTS

_MOST_ADDED = 1024
_MOST_INLINE = 4


@frozen
class EventStory:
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
        if onward := self._onward(tables, query.condition):
            return self._sum(query.title(), onward, query.whole, value)
        top = query.chance(query.whole)
        bottom = query.chance(query.condition)
        quotient = self.numbers.quotient(self.top, self.bottom, value, query.title())
        return [
            para("By definition, {formula}.", formula=maths("{} = {}", query.title(), ratio(top, bottom))),
            *self._both_sums(tables, query.condition),
            para("So {quotient}.", quotient=quotient),
        ]

    def _onward(self, tables: Sequence[Conditional], condition: Event) -> list[Conditional]:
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
