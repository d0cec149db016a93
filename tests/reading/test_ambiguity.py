"""A likely slip stops a spec unless it is said to be meant, and changes no variant."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import runner
from runner.reading.misspellings import near_misses
from tests.helpers import refusal

THOUSANDS = "title: T\nproblem: {kind: tree, tree: [1,000, 20]}\nquestions: {a: {ask: game_tree}}\n"


def value(spec, label="a"):
    return runner.solve(spec).answers[label]["value"]


def test_the_line_that_the_error_offers_lets_the_spec_through():
    offered = re.search(r"meant: \[.*\]", str(refusal(THOUSANDS)))[0]
    assert value(runner.loads(THOUSANDS + offered)) == 20


def test_meant_covers_only_what_it_lists():
    assert "'2,000'" in str(refusal(THOUSANDS.replace("20", "2,000") + "meant: ['1,000']"))


@pytest.mark.parametrize(("in_spec", "in_paper"), [("meant: '1,000'", ""), ("", "meant: '1,000'")])
def test_a_paper_or_its_problem_may_say_so(tmp_path, in_spec, in_paper):
    paper = "title: P\nproblems: [one.yaml]\n"
    (tmp_path / "one.yaml").write_text(THOUSANDS)
    with pytest.raises(runner.SpecError, match=r"one\.yaml:2"):
        runner.loads(paper, tmp_path)
    (tmp_path / "one.yaml").write_text(THOUSANDS + in_spec)
    assert value(runner.loads(paper + in_paper, tmp_path), "1.a") == 20


def varied(require="true"):
    return f"""
title: T
variants: {{draw: {{twin: [Pear, pear]}}, require: '{require}'}}
problem: {{kind: graph, edges: [[S, pear], [A, <<twin>>], [pear, G]], start: S, goal: G}}
questions: {{a: {{ask: best_path}}}}
"""


def test_a_slip_in_the_accepted_draw_is_an_error_and_not_a_reason_to_draw_again():
    for name in "ABCDEFGH":
        if runner.loads(varied() + "meant: [Pear, pear]", variant=name).drawn["twin"] == "pear":
            assert runner.loads(varied(), variant=name).drawn["twin"] == "pear"
        else:
            with pytest.raises(runner.SpecError, match=f"in variant '{name}'"):
                runner.loads(varied(), variant=name)


def test_a_slip_in_a_draw_that_is_thrown_away_does_not_count():
    text = varied('answer("a", "cost") == 2 and twin == pear')
    assert {runner.loads(text, variant=name).drawn["twin"] for name in "ABCDEFGH"} == {"pear"}


def choice(options, more=""):
    return f"title: T\n{more}\nquestions: {{a: {{ask: choice, prompt: Which one, options: {options}, correct: A}}}}"


@pytest.mark.parametrize("options", ["[9, 4, 4]", "[1, 0.5, 1/2]", "[x, a  b, a b]", r"[1, .5, '$\frac{1}{2}$']"])
def test_equal_options_are_refused(options):
    assert "options B and C are equal" in str(refusal(choice(options)))


def test_equal_options_may_be_meant():
    assert runner.solve(runner.loads(choice("[1/2, 2/4]", "meant: 2/4"))).answers["a"]["correct"] == ["A"]


def test_equal_options_are_a_failed_try():
    text = choice('["<<n + n>>", "<<n * n>>"]', "variants: {draw: {n: 2..3}}")
    assert {runner.loads(text, variant=name).drawn["n"] for name in "ABCDEFGH"} == {"3"}


@pytest.mark.parametrize(
    ("names", "slip"),
    [
        ("sunny suny rain", "suny"),
        ("yes yse yes no", "yse"),
        ("Human Humna", "Humna"),
        ("Coat coat coat", "Coat"),
        ("rain rainn rain", "rainn"),
        ("cloudy cloudy cloudy cloudu1 clowdy", "clowdy"),
    ],
)
def test_near_misses(names, slip):
    assert [found for found, _ in near_misses(Counter(names.split()))] == [slip]


@pytest.mark.parametrize(
    "names", ["S1 S2 S12 S21", "cat car cart", "Rain Train", "house horse", "plane planet", "a b A B", "male female"]
)
def test_names_of_their_own(names):
    assert list(near_misses(Counter(names.split()))) == []


@given(st.text("abcdefgh", min_size=5, max_size=9), st.integers(1, 3))
def test_a_letter_dropped_or_swapped_inside_a_word_is_found(word, at):
    for slip in {word[:at] + word[at + 1 :], word[:at] + word[at + 1] + word[at] + word[at + 2 :]} - {word}:
        assert list(near_misses({word: 3, slip: 1})) == [(slip, word)]


def test_curly_quotes_in_a_requirement_are_read_as_straight_ones():
    text = varied("answer(“a”, “cost”) == 2 and twin == “pear”")
    assert runner.loads(text).drawn["twin"] == "pear"
