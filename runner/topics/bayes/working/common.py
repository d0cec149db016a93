"""Pieces that several write-ups and sheets share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice

from renderers.document import Block, Paragraph, Result, Span, Table, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, para, say, sentences, series
from runner.topics.bayes.algorithms.factors import Assignment, Distribution, Variable, assignments, size
from runner.topics.bayes.problem import notation

MOST_FACTOR_ROWS = 18


def names(variables: Iterable[Variable]) -> Text:
    return series(map(notation.name, variables), most=12)


def cut_table(head: Sequence[Text], rows: Iterable[Sequence[Text]], count: int, most: int = MOST_FACTOR_ROWS) -> Table:
    """Only the rows that are shown are taken, so that the others are never written."""
    shown: list[Sequence[Text | Span]] = list(islice(rows, count if count <= most else most // 2))
    if len(shown) < count:
        shown.append([Span(line("{count} more rows are left out.", count=f"{count - len(shown):,}"), len(head))])
    return Table(head, shown)


def entry_name(asked: Sequence[Variable], values: Sequence[str], given: Assignment) -> Math:
    """P(asked = values | given)."""
    return notation.chance_of(dict(zip(asked, values, strict=True)), given)


def normalising(
    opening: Text,
    asked: Sequence[Variable],
    given: Assignment,
    joint: Distribution,
    working: Callable[[Assignment, Number], Sequence[Sequence[Number]]],
    numbers: Numerals,
) -> list[Block]:
    """One table of P(asked, given) and P(asked | given). `working` gives the terms behind an entry of the first."""
    total = sum(joint.values())
    divides = bool(given and total)

    def rows() -> Iterator[list[Text]]:
        for row, weight in zip(assignments(asked), joint.values(), strict=True):
            if all(given.get(variable, value) == value for variable, value in row.items()):
                share = [numbers.quotient(weight, total, Fraction(weight, total))] if divides else []
                yield [*row.values(), numbers.sum_of_products(working({**row, **given}, weight), weight), *share]

    head: list[Text] = [*map(notation.name, asked), notation.joint(asked, given)]
    closing = []
    if divides:
        head.append(notation.distribution(asked, given))
        adding = numbers.sum(filter(None, joint.values()), total, notation.chance_of(given))
        opening = sentences(opening, say("Then normalise."))
        closing.append(para("The divisor is the sum of the entries, {total}.", total=adding))
    count = size(variable for variable in asked if variable not in given)
    return [Paragraph(opening, lead=True), cut_table(head, rows(), count), *closing]


def impossible(given: Assignment, consequence: Text) -> Result:
    evidence = maths("{} = 0", notation.chance_of(given))
    return Result(
        [Paragraph(sentences(say("The evidence is impossible: {evidence}.", evidence=evidence), consequence))]
    )
