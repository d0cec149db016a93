"""A sum over the hidden variables, with its terms."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import prod

from renderers.document import Block, Text
from renderers.maths import Math, maths
from renderers.phrases import words
from runner.basics.numbers import Number
from runner.exercise.prose import bullets, counted, lead, para
from runner.exercise.reckoning import Reckoning
from runner.topics.bayes import notation
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Distribution, Variable, assignments, size
from runner.topics.bayes.algorithms.inference import hidden_in
from runner.topics.bayes.working.common import MOST_ROWS, cut_table, entry_name, names

MOST_TERMS = 32


def formula(tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment) -> Math:
    product = notation.product([notation.conditional(table, given) for table in tables])
    return maths(
        "{} = {}", notation.joint(asked, given), notation.summed_over(hidden_in(tables, asked, given), product)
    )


def enumeration(
    tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment, joint: Distribution, numbers: Reckoning
) -> list[Block]:
    hidden = hidden_in(tables, asked, given)
    free = [variable for variable in asked if variable not in given]
    blocks: list[Block] = []
    if hidden:
        blocks.append(
            lead("Sum over {hidden}: {formula}.", hidden=names(hidden), formula=formula(tables, asked, given))
        )
    elif len(tables) > 1:
        blocks.append(lead("No variable is hidden, so {formula}.", formula=formula(tables, asked, given)))
    else:
        blocks.append(lead("The table gives each value directly."))

    def factors(values: Assignment) -> list[Number]:
        return [table.at({**values, **given}) for table in tables]

    def term_rows() -> Iterator[list[Text]]:
        for values in assignments([*free, *hidden]):
            yield [*values.values(), numbers.sum_of_products([factors(values)], prod(factors(values)))]

    tabled = len(tables) > 1 and bool(hidden)
    if tabled:
        head: list[Text] = [*map(notation.name, [*free, *hidden]), words("Term")]
        if len(head) <= 8:
            blocks.append(cut_table(head, term_rows(), size([*free, *hidden]), MOST_TERMS))
        terms = counted(size(hidden), "term")
        blocks.append(lead("Add up the {terms} for each value of {asked}.", terms=terms, asked=names(asked)))
    sums: list[Text] = []
    for values, total in islice(joint.items(), MOST_ROWS):
        name = entry_name(asked, values, given, bar=False)
        row = dict(zip(asked, values, strict=True))
        if size(hidden) > MOST_TERMS or any(given.get(variable, value) != value for variable, value in row.items()):
            sums.append(numbers.named(name, total))
        else:
            products = [factors(row | rest) for rest in assignments(hidden)]
            sums.append(numbers.sum_of_products([[prod(p)] for p in products] if tabled else products, total, name))
    blocks.append(bullets(sums))
    if len(joint) > MOST_ROWS:
        blocks.append(para("{count} more sums are left out.", count=f"{len(joint) - MOST_ROWS:,}"))
    return blocks
