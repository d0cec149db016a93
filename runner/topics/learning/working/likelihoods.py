"""Naive Bayes, worked: the counts, their smoothing, the products and their shares."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.maths import Math, Token, chain, equation, maths, ratio
from runner.basics.numbers import Number, significant
from runner.exercise.numerals import DECIMALS, FRACTIONS, Numerals
from runner.exercise.prose import lead, result, say, sentences, series
from runner.exercise.shortening import elided, shortened, total
from runner.topics.learning.algorithms.naive_bayes import Estimate, Weighing
from runner.topics.learning.algorithms.table import Column, exactly
from runner.topics.learning.problem import Data

_MOST_CLASSES = 6


def label(column: Column, value: Number | str) -> Math:
    return maths("P({} = {} | c)", column.name, value if isinstance(value, str) else exactly(value))


def write_up(data: Data, case: dict[Column, Number | str], weighing: Weighing, numerals: Numerals) -> list[Block]:
    names = data.classes.values
    shown = _likeliest(weighing, _MOST_CLASSES)
    factors = [(maths("P(c)"), weighing.priors)]
    factors += [(label(column, case[column]), estimates) for column, estimates in weighing.likelihoods.items()]
    rows: list[list[Text]] = [[name, *(_estimate(estimates[code]) for code in shown)] for name, estimates in factors]
    caption = say("The {count} likeliest classes.", count=len(shown)) if len(shown) < len(names) else ""
    table = Table([maths("c"), *(names[code] for code in shown)], shortened(rows), caption, "l" + "c" * len(shown))
    blocks: list[Block] = [
        Paragraph(_method(data, case, weighing), lead=True),
        table,
        lead("A class's score is the product of its column."),
        _products(names, weighing, shown, numerals),
    ]
    if not any(weighing.scores):
        template = "Every score is 0, so naive Bayes gives {none}. Smoothing would give one."
        return [*blocks, result(template, none=Strong(say("no class")))]
    shares: list[list[Text]] = [[names[code], _share(weighing.scores, code, numerals)] for code in shown]
    blocks += [lead("Its probability is its share of all the scores."), Table([], shares, style="bare")]
    return [*blocks, _result(names, weighing.scores, shown, numerals)]


def sketch(data: Data, weighing: Weighing, numerals: Numerals) -> list[Block]:
    return [_products(data.classes.values, weighing, _likeliest(weighing, 2), numerals)]


def _likeliest(weighing: Weighing, count: int) -> list[int]:
    """The codes of so many classes, in the table's order."""
    ranked = sorted(range(len(weighing.scores)), key=lambda code: -weighing.scores[code])
    return sorted(ranked[:count])


def _products(names: Sequence[str], weighing: Weighing, shown: Sequence[int], numerals: Numerals) -> Table:
    factors = [weighing.priors, *weighing.likelihoods.values()]
    rows: list[list[Text]] = [
        [names[code], _product([estimates[code].value for estimates in factors], weighing.scores[code], numerals)]
        for code in shown
    ]
    return Table([], rows, style="bare")


def _method(data: Data, case: dict[Column, Number | str], weighing: Weighing) -> Text:
    told: list[Text] = [
        say(
            "The prior of a class {c} is its share of the rows. The likelihood of a value is its share of that "
            "class's rows.",
            c=maths("c"),
        )
    ]
    if k := next((each[0].smoothing for each in [*weighing.likelihoods.values(), weighing.priors]), 0):
        template = "Smoothing adds {k} to the count above the line, and {k} for each possible value below it."
        told.append(say(template, k=DECIMALS.exact(k)))
    for column, estimates in weighing.likelihoods.items():
        if estimates[0].categories > len(column.values):
            template = "No row has the case's {unseen}, so that column has {count} values."
            told.append(say(template, unseen=column.name, count=estimates[0].categories))
    if left_out := [column.name for column in data.features if column not in case]:
        told.append(say("What the case does not give is left out: {left_out}.", left_out=series(left_out)))
    return sentences(*told)


def _estimate(estimate: Estimate) -> Math:
    if not estimate.smoothing:
        counted = maths("{}", Token("fraction", str(estimate.count), str(estimate.among)))
        return counted if estimate.value.denominator == estimate.among else equation(counted, estimate.value)
    k = DECIMALS.exact(estimate.smoothing)
    top = maths("{} + {}", estimate.count, k)
    return equation(ratio(top, maths("{} + {} · {}", estimate.among, k, estimate.categories)), estimate.value)


def _product(factors: Sequence[Fraction], score: Fraction, numerals: Numerals) -> Math:
    return _both_ways(chain("·", elided(factors)), value=score, numerals=numerals)


def _share(scores: Sequence[Fraction], code: int, numerals: Numerals) -> Math:
    """From the exact scores if they are short, and otherwise from enough digits to give the share as it is shown."""
    parts = scores if len(scores) <= 3 else [sum(scores, Fraction())]
    share = scores[code] / sum(scores)
    if not FRACTIONS.rounds(scores[code], *parts):
        return _both_ways(ratio(scores[code], total(parts)), value=share, numerals=numerals)
    working = ratio(_six_digits(scores[code]), total([*map(_six_digits, parts)]))
    return maths("{} ≈ {}", working, numerals.as_decimals.of(share))


def _six_digits(score: Fraction) -> Math:
    mantissa, exponent = f"{significant(score, 6):e}".split("e")
    if not score or int(exponent) > -5:
        return maths("{}", Token("number", f"{significant(score, 6):f}"))
    return maths("{} × 10^{}", Token("number", mantissa), int(exponent))


def _both_ways(*sides: Math, value: Fraction, numerals: Numerals) -> Math:
    """As a fraction if that is short, and as a decimal, which is easier to compare."""
    exact = [] if replace(numerals, decimal=False).rounds(value) else [value]
    return numerals.as_decimals.equation(*sides, *exact, value=value)


def _result(names: Sequence[str], scores: Sequence[Fraction], shown: list[int], numerals: Numerals) -> Result:
    best = [name for name, score in zip(names, scores, strict=True) if score == max(scores)]
    verdict = say("The class is {verdict}.", verdict=Strong(best[0]))
    if len(best) > 1:
        verdict = say(
            "{tied} are equally likely, so the first is taken: {verdict}.", tied=series(best), verdict=Strong(best[0])
        )
    whole = sum(scores)
    rows: list[list[Text]] = [
        [names[code], *(_both_ways(value=value, numerals=numerals) for value in (scores[code], scores[code] / whole))]
        for code in shown
    ]
    return Result([Paragraph(verdict, lead=True), Table([say("Class"), say("Score"), say("Probability")], rows)])
