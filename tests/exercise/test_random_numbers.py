from fractions import Fraction
from random import Random

import pytest

from renderers.maths import linear
from runner.basics.picking import picked
from runner.exercise.follow_through import apply, entry, summed
from runner.exercise.numerals import DECIMALS, FRACTIONS
from runner.exercise.random_numbers import interval, picking_rule


def test_a_pick_and_its_rule_take_the_ticket_at_that_share_of_the_row():
    random = Random(1)
    for _ in range(200):
        weights = [random.randrange(4) for _ in range(random.randrange(5))] + [1]
        random.shuffle(weights)
        tickets = [i for i, weight in enumerate(weights) for _ in range(weight)]
        number = Fraction(random.randrange(20), 20)
        expected = tickets[int(number * len(tickets))]
        assert picked(weights, number) == expected
        cells = {str(i): entry(i) for i in range(len(weights))}
        rule = picking_rule(cells, number, summed(cells.values()))
        assert apply(rule, lambda path, weights=weights: weights[path[0]]) == str(expected)


def test_rounded_probabilities_that_fall_short_of_the_number_pick_the_last():
    rule = picking_rule(dict.fromkeys("abc", entry("p")), Fraction("0.995"))
    assert apply(rule, lambda path: Fraction("0.33")) == "c"


@pytest.mark.parametrize(
    ("number", "numerals", "text"),
    [
        ("0.5", FRACTIONS, "0.5 ∈ [1/3, 2/3)"),
        ("0.5", DECIMALS, "0.5 ∈ [0.3333, 0.6667)"),
        ("0.3333", DECIMALS, "0.3333 ∈ [0, 0.33333)"),
    ],
)
def test_an_interval_holds_its_number_as_it_is_printed(number, numerals, text):
    assert linear(interval([1, 1, 1], Fraction(number), numerals)) == text
