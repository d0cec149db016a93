"""The ways in which a problem may be written, and its mistakes."""

import pytest

from tests.helpers import answer, refusal, warnings_of
from tests.topics.csp.problems import csp

SPEC = """\
title: T
problem:
  kind: csp
  variables: {variables}
  constraints:
    - {constraint}
questions:
  a: {question}
"""


def spec(variables="{A: [1, 2], B: [0, 1], W: [red, green]}", constraint="A < B", question="{ask: count}"):
    return SPEC.format(variables=variables, constraint=constraint, question=question)


@pytest.mark.parametrize(
    ("keys", "at", "message"),
    [
        ({"constraint": "A < Bb"}, "Bb", "unknown name 'Bb'; did you mean 'B'?"),
        ({"constraint": "W == gren"}, "gren", "did you mean 'green'?"),
        ({"constraint": "A = B"}, "= B", "== compares"),
        ({"constraint": "different: [A, Z]"}, "Z]", "unknown variable 'Z'"),
        ({"constraint": "different: [A, B, A]"}, "A]", "twice"),
        ({"constraint": "different: [A]"}, "[A]", "at least 2"),
        ({"constraint": "{holds: A < B, different: [A, B]}"}, "{holds", "either"),
        ({"constraint": "{if: A > 1, holds: B > 0}"}, "if:", "goes with 'for'"),
        ({"constraint": "1 < 2"}, "1 < 2", "mentions no variable"),
        ({"constraint": "W"}, "W\n", "true or false is needed"),
        ({"constraint": "A > 1 / 0"}, "A > 1", "fails at A = 1: division by zero"),
        ({"constraint": "A / B == 1"}, "A / B", "fails at A = 1, B = 0: division by zero"),
        ({"constraint": '{for: {i: [10]}, holds: "A + {i} + {i} < Q{i}"}'}, "Q{i}", "unknown name 'Q10'"),
        ({"constraint": '{for: {i: [1]}, holds: "A < B{k}"}'}, "k}", "unknown name 'k'"),
        ({"constraint": '{for: {i: [1]}, different: [A, "B{i}"]}'}, "B{i}", "unknown variable 'B1'"),
        ({"constraint": "{for: {x: [A]}, holds: x < B}"}, "x < B", "write {x}"),
        ({"constraint": "{for: {A: [1]}, holds: A < B}"}, "A: [1]}", "already names"),
        ({"constraint": "{for: {i: 3}, holds: A < i}"}, "3}", "needs a list"),
        ({"constraint": "{for: {i: range(6000)}, holds: A < i}"}, "{for", "5,000 expressions"),
        ({"constraint": "all(A > 0 for A in [B])"}, "A > 0", "names both"),
        ({"variables": "{A: [A, B], B: [A, B]}", "constraint": "A != B"}, "A != B", "a variable and a value"),
        ({"variables": "{A: [], B: [1]}"}, "[]", "domain is empty"),
        ({"variables": '{A: "range(3, 3)", B: [1]}'}, '"range', "stops before"),
        ({"variables": "{A: [1, 2, 1.0], B: [1]}"}, "1.0", "twice"),
        ({"variables": "{A: 9..1, B: [1]}"}, "9..1", "a domain is a list"),
        ({"variables": "{A: range(1, 4), B: [1]}"}, "range", "in quotes"),
        ({"variables": "{A: [range(4)], B: [1]}"}, "range", "a whole domain"),
        ({"variables": "[A, B]"}, "[A, B]", "add 'domain'"),
        ({"variables": "[A, B, A]\n  domain: [1]"}, "A]", "twice"),
        ({"variables": "[A, B, 3]\n  domain: [1]"}, "3]", "cannot name a variable"),
        ({"variables": "[A, B]\n  domain: [1]\n  board: [[A]]"}, "[[A]]", "no square for 'B'"),
        ({"variables": "[A, B]\n  domain: [1]\n  board: chess"}, "chess", "columns, rows, none"),
        ({"question": "{ask: count, assign: {Z: 1}}"}, "Z: 1", "unknown variable 'Z'"),
        ({"question": "{ask: count, assign: {W: gren}}"}, "gren", "did you mean 'green'?"),
        ({"question": "{ask: count, assign: {A: 2}, with: {assign: {A: 1}}}"}, "2}, with", "another value"),
    ],
)
def test_a_mistake_is_located_and_named(keys, at, message):
    text = spec(**keys)
    place, told = refusal(text).faults[0]
    assert message in told
    assert (text.split("\n")[place.line - 1] + "\n")[place.column - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"constraint": "A + B"}, "compare it with something"),
        ({"variables": "[A, B, C D]\n  domain: [1]"}, "one variable"),
        ({"variables": "[A, B, X1..X4]\n  domain: [1]"}, "one variable"),
        ({"variables": "{A: [1], B: [2], C: [[a, b], [c d]]}"}, "no comma"),
        ({"constraint": "A % 2"}, "remainder"),
        ({"constraint": "A"}, "A != 0"),
        ({"constraint": "A != B != 2"}, "A may equal 2"),
        ({"constraint": "W != 1"}, "never equal"),
        ({"constraint": "{for: {i: range(4)}, holds: 'W != {i}'}"}, "never equal"),
        ({"constraint": "{for: {i: range(0)}, holds: A < i}"}, "constrains nothing"),
        ({"question": "{ask: propagate, method: forward}"}, "add 'assign'"),
    ],
)
def test_a_likely_slip_is_refused_once_and_says_how_it_may_be_meant(keys, message):
    ((_, told),) = refusal(spec(**keys)).faults
    assert message in told
    assert warnings_of(spec(**keys) + told[told.rindex("meant: [") :]) == []


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"variables": "{A: [1], B: [2]}\n  domain: [3]"}, "is not used"),
        ({"question": "{ask: backtrack, requeue: all}"}, "changes nothing"),
    ],
)
def test_an_unused_key_gets_one_warning(keys, message):
    (warning,) = warnings_of(spec(**keys))
    assert message in warning


def test_values_of_every_sort_are_kept():
    domains = {"p": [False, True], "q": ["1/2", 0.25], "r": ["no", "light blue"], "s": [[1, 2], [2, 1]], "t": None}
    problem = csp(domains, "p", "q * 4 == 1", "r == 'light blue'", "s[0] > s[1]", "t < 0", domain=[0, -3])
    assert answer(problem, "backtrack")["solution"] == {"p": True, "q": "1/4", "r": "light blue", "s": [2, 1], "t": -3}


def test_a_slot_is_one_value_whatever_stands_beside_it():
    problem = csp(
        {"x": "range(-4, 5)"}, {"for": {"n": [-2], "half": ["1/2"]}, "holds": "x == {n} ** 2 * {half} / {half}"}
    )
    assert answer(problem, "propagate")["domains"] == {"x": [4]}


def test_for_runs_over_names_and_pairs_and_takes_a_condition():
    borders = {"for": {"pair": [["A", "B"], ["B", "C"]]}, "holds": "{pair[0]} != {pair[1]}"}
    barred = {"for": {"x": ["A", "C"], "c": ["r", "g"]}, "if": "x == A or c == r", "holds": "{x} != c"}
    found = answer(csp(list("ABC"), borders, barred, domain=list("rgb")), "propagate")
    assert found["domains"] == {"A": ["b"], "B": ["r", "g"], "C": ["g", "b"]}


def test_a_name_need_not_suit_an_expression_and_may_be_a_function():
    problem = csp(["New York", "max", "x"], {"different": ["New York", "max"]}, "max(x, 1) == 2", domain=[1, 2])
    assert [each["arc"] for each in answer(problem, "propagate")["revisions"]] == [
        ["New York", "max"],
        ["max", "New York"],
    ]


def test_a_unary_constraint_guards_a_wider_one():
    problem = csp({"a": [2, 4], "b": [0, 1, 2]}, "a / b == 2", "b != 0")
    assert answer(problem, "count")["solutions"] == 2
