"""A sum over the hidden variables, with its terms."""

from collections.abc import Iterator, Sequence
from math import prod

from renderers.document import Block, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, lead, say
from runner.exercise.shortening import MOST_TERMS
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, assignments, size
from runner.topics.bayes.algorithms.inference import Inference, hidden_in
from runner.topics.bayes.problem import notation
from runner.topics.bayes.working.common import cut_table, names, normalising

MOST_PRODUCTS = 32
_MOST_COLUMNS = 7


def formula(tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment) -> Math:
    product = notation.product([notation.conditional(table, given) for table in tables])
    summed = notation.summed_over(hidden_in(tables, asked, given), product)
    return maths("{} = {}", notation.joint(asked, given), summed)


def terms_of(tables: Sequence[Conditional], values: Assignment) -> list[list[Number]]:
    """The products whose sum is the probability of these values."""
    return [[table.at({**values, **rest}) for table in tables] for rest in assignments(hidden_in(tables, (), values))]


def short_terms_of(tables: Sequence[Conditional], values: Assignment, total: Number) -> list[list[Number]]:
    """The products of `terms_of` if they fit on a line, and otherwise just their total."""
    if size(hidden_in(tables, (), values)) * len(tables) > MOST_TERMS:
        return [[total]]
    return terms_of(tables, values)


def enumeration(run: Inference, numbers: Numerals) -> list[Block]:
    tables, asked, given = run.tables, run.asked, run.given
    hidden = hidden_in(tables, asked, given)
    columns = [*(variable for variable in asked if variable not in given), *hidden]
    opening = say("Sum over {hidden}: {formula}.", hidden=names(hidden), formula=formula(tables, asked, given))
    if not hidden:
        opening = say("No variable is hidden, so {formula}.", formula=formula(tables, asked, given))

    def term_rows() -> Iterator[list[Text]]:
        for values in assignments(columns):
            factors = [table.at({**values, **given}) for table in tables]
            yield [*values.values(), numbers.sum_of_products([factors], prod(factors))]

    def working(values: Assignment, total: Number) -> list[list[Number]]:
        if size(hidden) > MOST_PRODUCTS:
            return [[total]]
        return [[prod(term)] for term in terms_of(tables, values)] if hidden else terms_of(tables, values)

    blocks: list[Block] = []
    if len(tables) > 1 and hidden:
        head: list[Text] = [*map(notation.name, columns), words("Term")]
        if len(columns) <= _MOST_COLUMNS:
            blocks += [
                lead("{sum} These are its terms.", sum=opening),
                cut_table(head, term_rows(), size(columns), MOST_PRODUCTS),
            ]
            opening = say("Add up the {terms} for each value.", terms=counted(size(hidden), "term"))
        else:
            opening = say("{sum} Its {terms} are left out.", sum=opening, terms=counted(size(columns), "term"))
    return blocks + normalising(opening, asked, given, run.joint, working, numbers)
