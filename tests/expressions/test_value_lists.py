"""Lists of values as people type them, as a domain, as values to draw from and as a code's colours."""

from fractions import Fraction

import pytest

import runner
from tests.helpers import refusal, warnings_of

CSP = "{kind: csp, variables: [X, Y], domain: %s, constraints: [X == Y]}\nquestions: {a: {ask: count}}"
CHANCE = "\nquestions: {a: {ask: probability, of: E}}"
DRAWN = "{kind: experiment, draws: [{names: [x, y], replace: true, from: %s}], events: {E: x == y}}" + CHANCE
PARTS = DRAWN % "{part: %s}"
CODE = "{kind: code, colors: %s, pegs: 2, repeats: true, events: {E: peg1 == peg2}}" + CHANCE
TWO_DOMAINS = "{kind: csp, variables: {X: %s, Y: %s}, constraints: [X != Y]}\nquestions: {a: {ask: count}}"
TWO_DRAWS = "{kind: experiment, draws: [{names: x, from: %s}, {names: y, from: %s}], events: {E: x == y}}" + CHANCE

each_list = pytest.mark.parametrize("kind", [CSP, DRAWN, PARTS, CODE], ids=["csp", "drawn", "parts", "code"])
each_pair = pytest.mark.parametrize("kind", [TWO_DOMAINS, TWO_DRAWS], ids=["csp", "drawn"])


def spec(kind, *values):
    return "title: T\nproblem: " + kind % values + "\n"


def how_many_values(text):
    """Two of n values are equal in n ways, and with probability 1/n."""
    found = runner.solve(runner.loads(text)).answers["a"]
    return found.get("solutions") or 1 / Fraction(found["p"]["E"])


@each_list
@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("[1..4]", 4),
        ("[1 .. 4]", 4),
        ("[-1...1]", 3),
        ("[0…9]", 10),
        ("[2..10, jack, queen]", 11),
        ('["1..4"]', 1),
        ('["light blue", red]', 2),
        ("[light blue, dark blue, red]", 3),
        ("[9-10, 10-11]", 2),
        ('["10%", "20%"]', 2),
    ],
)
def test_what_has_one_meaning_is_read(kind, typed, count):
    assert how_many_values(spec(kind, typed)) == count


@pytest.mark.parametrize("kind", [CSP, DRAWN], ids=["csp", "drawn"])
def test_a_range_needs_no_brackets(kind):
    assert how_many_values(spec(kind, "3..7")) == 5


@each_list
@pytest.mark.parametrize(
    ("typed", "slip", "cause"),
    [
        ("[red green blue]", "red green blue", "'red, green, blue'"),
        ("[red, green blue]", "green blue", "'green, blue'"),
        ("[red;green]", "red;green", "'red, green'"),
        ("[red/green]", "red/green", "'red, green'"),
        ("[1 2 3]", "1 2 3", "comma"),
        ("[1-4]", "1-4", "[1..4]"),
        ("[1 to 4]", "1 to 4", "[1..4]"),
        ("[a..d]", "a..d", "[1..4]"),
        ("[4..1]", "4..1", "[1..4]"),
        ("[0..9, 10..19]", "0..9", "quotes"),
        ("[1, 2, ..., 9]", "...", "list each value"),
        ("[5, 10%]", "10%", "0.1"),
    ],
)
def test_what_has_two_meanings_is_refused(kind, typed, slip, cause):
    text = spec(kind, typed)
    found = [(text.split("\n")[1][place.column - 1 :], told) for place, told in refusal(text).faults]
    assert any(rest.startswith(slip) and cause in told for rest, told in found), found


@each_list
def test_a_vast_range_is_refused(kind):
    assert "limit" in str(refusal(spec(kind, "[1..99999999999]")))


def test_a_value_that_is_meant_stays_one():
    assert how_many_values(spec(CSP, "[New York, Boston]") + "meant: [New York]") == 2


@each_pair
@pytest.mark.parametrize("slip", ["gren", "greeen", "geren", "Green", "gre\u200ben", "gr\u0435en"])
def test_a_word_that_is_nearly_one_of_another_list_is_refused(kind, slip):
    assert "'green'" in str(refusal(spec(kind, "[red, green]", f"[red, {slip}]")))


@each_pair
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("[S1, S2]", "[S2, S3]"),
        ("[cat, dog]", "[car, dog]"),
        ("[Rain, Sun]", "[Train, Bus]"),
        ("[Alan, Allan, Ellen]", "[Alan, Ellen]"),
        ("[Maria, Marina]", "[Mario, Marta]"),
        ("[house, horse]", "[mouse, house]"),
        ("[Mon, Tue, Wed]", "[Tue, Thu]"),
        ("[plane, boat]", "[planet, coat]"),
        ("[room101, room110]", "[room101, room011]"),
        ("[male, female]", "[female, male]"),
        ("[north, south]", "[northeast, southeast]"),
        ("[angel, angle]", "[angle, ankle]"),
        ("[H, T]", "[HH, HT, TH, TT]"),
        ("[Iran, Iraq]", "[Austria, Australia]"),
    ],
)
def test_near_names_of_their_own_are_not_refused(kind, first, second):
    assert warnings_of(spec(kind, first, second)) == []
