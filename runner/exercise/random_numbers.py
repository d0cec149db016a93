"""A question's `random` numbers: their type, their sentences, and the working and the rule of a pick.

The pick itself is `runner.basics.picking.picked`, which algorithms may import.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from renderers.document import Paragraph, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number, simplest
from runner.basics.picking import picked
from runner.exercise.follow_through import Operand, Rule, by_sign, first_best, summed
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import joined, para, say
from runner.reading.model import NUMERIC, scalar
from runner.reading.numbers import number


def _random_number(text: str) -> Number:
    value = number(text)
    if not 0 <= value < 1:
        raise ValueError("a random number is at least 0 and less than 1")
    return value


RandomNumber = Annotated[Number, scalar(_random_number, "a number"), NUMERIC]


def numbers_given(numbers: Sequence[Number]) -> Paragraph:
    """For a question's `givens`."""
    return para("Use these random numbers, in order: {numbers}.", numbers=joined(map(DECIMALS.stated, numbers)))


def picking_convention(order: Text) -> Text:
    """For a question's `conventions`. `order` lists the values that can be picked."""
    return say(
        "A number picks the first value at which the running total of the probabilities exceeds it, "
        "with values in the order {values}.",
        values=order,
    )


def interval(weights: Sequence[Number], number: Number, numerals: Numerals) -> Math:
    """Why the number picks its item: `0.62 ∈ [0.5, 0.8)`. Rounded ends get the places that keep this true."""
    index, whole = picked(weights, number), sum(weights)
    ends = [simplest(Fraction(sum(weights[:count]), whole)) for count in (index, index + 1)]
    places = next((n for n in range(4, 30) if all(end == number or abs(end - number) * 10**n >= 1 for end in ends)), 30)
    if places > 4:
        numerals = Numerals(numerals.decimal, places)
    low, high = (numerals.of(end) if numerals.rounds(end) else numerals.exact(end) for end in ends)
    return maths("{} ∈ [{}, {})", DECIMALS.stated(number), low, high)


def picking_rule(weights: Mapping[str, Operand], number: Operand, whole: Operand = 1) -> Rule:
    """The name that the number picks, by the student's own probabilities, or by weights that add up to `whole`.

    The last name is picked if no other is, since rounded probabilities may add up to less than 1.
    """
    names, terms = list(weights), list(weights.values())
    scores: dict[str, Operand] = {
        name: by_sign(summed(terms[:count]) - number * whole, 0, 0, 1) for count, name in enumerate(names[:-1], 1)
    }
    return first_best(scores | {names[-1]: 1})
