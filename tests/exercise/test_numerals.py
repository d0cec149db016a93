from fractions import Fraction

import pytest

from renderers.maths import linear
from runner.exercise.numerals import Numerals


@pytest.mark.parametrize(
    ("places", "terms", "shown"),
    [
        (None, [["0.001", "0.59224"]], "0.001·0.59224 = 0.00059224"),
        (None, [["1/3", "3"]], "0.3333·3 ≈ 1"),
        (None, [["1/3", "0"], ["0.5", "0.5"]], "0.3333·0 + 0.5·0.5 = 0.25"),
        (None, [["1/3000"]], "≈ 0.0003333"),
        (2, [["0.001", "1/3"]], "0.001·0.333 ≈ 0.000333"),
    ],
)
def test_a_sum_keeps_its_digits_and_says_when_it_rounds(places, terms, shown):
    terms = [[*map(Fraction, term)] for term in terms]
    value = sum(term[0] * (term[1] if term[1:] else 1) for term in terms)
    assert linear(Numerals(True, places).worked.sum_of_products(terms, value)) == shown


@pytest.mark.parametrize(
    ("decimal", "value", "shown"),
    [(True, "-1/256", "−0.00390625"), (True, "1/3", "1/3"), (False, "-1/4", "−1/4"), (True, "1200", "1200")],
)
def test_a_number_of_the_problem_is_never_rounded(decimal, value, shown):
    numerals = Numerals(decimal, places=2)
    assert numerals.exact_text(Fraction(value)) == linear(numerals.exact(Fraction(value))) == shown


def test_an_equation_is_approximate_if_its_last_side_shows_a_rounded_number():
    numerals = Numerals(decimal=True)
    for factors, shown in [([Fraction(1, 3), 3], "0.3333·3 ≈ 1"), ([Fraction(1, 4), 4], "0.25·4 = 1")]:
        assert linear(numerals.equation(numerals.product(factors), value=1, shows=factors)) == shown
