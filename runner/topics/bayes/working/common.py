"""Pieces that several write-ups and sheets share."""

from collections.abc import Iterable, Sequence
from itertools import islice

from renderers.document import Block, Span, Table, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.prose import lead, line, para, say, series
from runner.exercise.reckoning import Reckoning
from runner.topics.bayes import notation
from runner.topics.bayes.algorithms.factors import Assignment, Distribution, Variable

MOST_ROWS = 18


def evidence_of(given: Assignment) -> list[Block]:
    """For a question's givens."""
    return [para("The evidence is {evidence}.", evidence=series(notation.settings(given)))] if given else []


def names(variables: Iterable[Variable]) -> Text:
    return series(map(notation.name, variables), most=12)


def cut_table(head: Sequence[Text], rows: Iterable[Sequence[Text]], count: int, most: int = MOST_ROWS) -> Table:
    """Only the rows that are shown are taken, so that the others are never written."""
    shown: list[Sequence[Text | Span]] = list(islice(rows, count if count <= most else most // 2))
    if len(shown) < count:
        shown.append([Span(line("{count} more rows are left out.", count=f"{count - len(shown):,}"), len(head))])
    return Table(head, shown)


def entry_name(asked: Sequence[Variable], values: Sequence[str], given: Assignment, bar: bool) -> Math:
    """P(asked = values | given) or, without the bar, P(asked = values, given)."""
    own = notation.settings(dict(zip(asked, values, strict=True)))
    return notation.chance(own, notation.settings(given)) if bar else notation.chance(own + notation.settings(given))


def normalising(
    asked: Sequence[Variable], given: Assignment, joint: Distribution, belief: Distribution | None, numbers: Reckoning
) -> list[Block]:
    if belief is None:
        return [para("Every entry is 0, so there is nothing to divide by.")]
    if not given:
        return []
    total: Number = sum(joint.values())
    adding = numbers.sum(joint.values(), total, notation.chance(notation.settings(given)))
    head: list[Text] = [
        *map(notation.name, asked),
        notation.chance(notation.terms(asked, {}), notation.settings(given)),
    ]
    rows: Iterable[Sequence[Text]] = (
        [*values, numbers.quotient(weight, total, belief[values])] for values, weight in joint.items()
    )
    return [lead("Normalise: divide each by their sum, {total}.", total=adding), cut_table(head, rows, len(joint))]


def impossible(given: Assignment) -> Text:
    evidence = maths("{} = 0", notation.chance(notation.settings(given)))
    return say("The evidence is impossible: {evidence}.", evidence=evidence)
