"""Formulas against Python's own arithmetic, and `ask: value` as a teacher and a student use it."""

import json
import math
import random
from fractions import Fraction

import pytest

import runner
from renderers.document import plain
from renderers.writers.html import screens
from runner.algebra.comparing import disagreement, points_for
from runner.algebra.notation import printed
from runner.algebra.reading import read_formula
from runner.algebra.values import value_at
from runner.documents.practice.schemes import exported
from runner.marking.marker import Marker
from runner.marking.mix_ups import MixUps
from runner.marking.verdicts import mark
from runner.spec.fingerprint import fingerprint
from runner.spec.plain_yaml import spec_text
from tests.algebra.entries import CASES, entries_for
from tests.helpers import refusal

POINTS = points_for("MN", (), bool)


def text_of(value, variants=None, **keys):
    question = {"ask": "value", "prompt": "How many?", "value": value} | keys
    return json.dumps({"title": "T", "questions": {"a": question}} | ({"variants": variants} if variants else {}))


def scheme_of(value, **keys):
    return Marker(runner.loads(text_of(value, **keys))).schemes["a"]


def verdict(scheme, text):
    return str(mark(scheme, lambda _: text).cells["value",].verdict)


@pytest.mark.parametrize("key", CASES)
def test_what_students_write(key):
    scheme = scheme_of(key, **CASES[key][0])
    assert [(text, verdict(scheme, text)) for text, _ in entries_for(key)] == entries_for(key)


@pytest.mark.slow
def test_the_practice_page_gives_the_same_verdicts(browser):
    page = browser.new_page()
    marking = "([data, texts]) => texts.map(text => judged(new Scheme(data).slots[0], text).verdict)"
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.mark = {marking}')
    dice = random.Random(0)
    for key, (keys, _) in CASES.items():
        scheme = scheme_of(key, **keys)
        texts = [text for text, _ in entries_for(key)]
        for text in dice.choices(texts, k=len(texts)):
            at = dice.randrange(len(text))
            texts.append(text[:at] + dice.choice([*"()^!/*-. 2|=,²x😀\n", "", ""]) + text[at + dice.randrange(2) :])
        found = page.evaluate("mark", [exported(scheme, MixUps(scheme.part)), texts])
        assert list(zip(texts, found, strict=True)) == [(text, verdict(scheme, text)) for text in texts]


def in_python(dice, depth):
    """With few brackets, so that precedence decides."""
    if not depth:
        return dice.choice(["M", "N", "M", "N", "1", "2", "3"])
    shapes = ["{} + {}", "{} - {}", "{} * {}", "{} * {}", "{} / {}", "({} + {})", "-{}", "({})**2", "2**-N * {}"]
    shapes += ["max({}, {})", "abs({})", "({}) // ({})", "({}) % 3", "floor({})", "comb(M + N, M) * {}", "factorial(N)"]
    return dice.choice(shapes).format(in_python(dice, depth - 1), in_python(dice, dice.randrange(depth)))


def by_python(text, point):
    def exactly(function):
        return lambda *values: Fraction(function(*(int(each) if each.denominator == 1 else each for each in values)))

    names = {name: exactly(getattr(math, name)) for name in ("floor", "comb", "factorial")} | {"F": Fraction}
    code = "".join(f"F({each})" if each.isdigit() else each for each in text)
    return eval(code, names | {name: Fraction(value) for name, value in point.items()})


@pytest.mark.parametrize("seed", range(4))
def test_random_formulas_have_pythons_values_and_read_back_as_printed(seed):
    dice = random.Random(seed)
    for _ in range(60):
        text, point = in_python(dice, 3), {"M": dice.randint(1, 9), "N": dice.randint(1, 9)}
        formula = read_formula(text, "MN")
        try:
            wanted = by_python(text, point)
        except ZeroDivisionError:
            with pytest.raises(ValueError, match="divides by zero"):
                value_at(formula, point)
            continue
        assert value_at(formula, point) == wanted, text
        assert value_at(read_formula(plain(printed(formula)), "MN"), point) == wanted, text


def test_formulas_that_agree_at_many_small_points_differ():
    vanishing = "".join(f"(N - {root})" for root in range(1, 31))
    found = disagreement(read_formula(f"M + {vanishing}", "MN"), read_formula("M", "MN"), POINTS)
    assert found.point["N"] > 30 and found.right == found.point["M"]


@pytest.mark.parametrize(
    "text", ["(" * 500 + "N" + ")" * 500, "-" * 199 + "N", "N" * 20_000, "2^" * 90 + "2", "N" * 201]
)
def test_an_entry_past_a_limit_goes_to_a_grader(text):
    assert verdict(scheme_of("N", symbols="N"), text) == "unread"


def test_a_number_that_must_be_worked_out():
    scheme = scheme_of("3**9", worked_out=True)
    assert [verdict(scheme, text) for text in ("19683", "3^9")] == ["right", "unread"]


@pytest.mark.parametrize(
    ("value", "wanted"),
    [
        ("n**2 + v[1]", lambda n, v: n**2 + v[1]),
        ("<<n>>^2 - <<v[0] + 1>>!", lambda n, v: n**2 - math.factorial(v[0] + 1)),
        ("<<n * 3>>", lambda n, v: n * 3),
        ("sum(n**i for i in v)", lambda n, v: sum(n**i for i in v)),
    ],
)
def test_a_value_may_use_draws(value, wanted):
    for name in "ABC":
        spec = runner.loads(text_of(value, {"draw": {"n": "-9..-2", "v": {"shuffle": "1..4"}}}), variant=name)
        answers = runner.solve(spec).answers
        assert answers["a"]["value"] == wanted(int(spec.drawn["n"]), json.loads(spec.drawn["v"]))
        assert runner.solve(runner.loads(spec_text(spec))).answers == answers


def test_a_formula_may_use_draws():
    scheme = scheme_of("k * N**k", variants={"draw": {"k": [3]}}, symbols="N")
    assert scheme.answer.data == {"value": "3 * N**3"} and verdict(scheme, "3N³") == "right"


def test_the_fingerprint_on_a_sheet_says_nothing_of_the_value():
    assert fingerprint(runner.loads(text_of("1"))) == fingerprint(runner.loads(text_of("2")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "keys", "message"),
    [
        ("2 * N", {}, "'N' is no number, sign or function"),
        ("2^MN", {"symbols": ["M", "N"]}, "write 2^(MN) or 2^M * N"),
        ("9**9**9", {}, "past the limit of 1,000 digits"),
        ("1 / 0", {}, "divides by zero"),
        ("log(8)", {}, "has no base"),
        ("9^9^9^N", {"symbols": "N"}, "huge, or has no value"),
        ("N", {"symbols": ["N", "N"]}, "twice"),
        ("N", {"symbols": ["N", "max"]}, "cannot be a symbol"),
        ("N", {"symbols": "N", "real": "M"}, "'M' is no symbol"),
        ("N", {"symbols": "N", "where": "0 < N < 1"}, "too few values"),
        ("N", {"symbols": "N", "worked_out": True}, "is for a number"),
        ("1", {"where": "1 < 2"}, "there are none"),
        ("N", {"symbols": "N", "variants": {"draw": {"N": "1..3"}}}, "both a symbol and a draw"),
    ],
)
def test_errors(value, keys, message):
    assert message in str(refusal(text_of(value, **keys)))


def test_a_point_that_may_mark_thousands_is_refused_in_a_spec_with_no_problem():
    with pytest.raises(runner.SpecError, match="may mark thousands"):
        runner.loads("title: T\nquestions: {a: {ask: value, prompt: How many?, value: 1.200}}")
