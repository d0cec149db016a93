"""Answers against brute force, z3, a plain reading of the rules, and known counts."""

import random
from itertools import product
from math import comb, factorial

import pytest
import z3

import runner
from tests.helpers import answer, answers, refusal, spec_text
from tests.topics.csp.oracle import Oracle
from tests.topics.csp.problems import Random, cryptarithm, csp, queens, sudoku

each_seed = pytest.mark.parametrize("seed", range(120))


@each_seed
def test_the_count_is_that_of_brute_force(seed):
    problem = Random.seeded(seed)
    assert answer(problem.spec, "count", assign=problem.assign)["solutions"] == len(Oracle(problem).solutions())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(200, 240))
def test_z3_finds_as_many_solutions(seed):
    problem = Random.seeded(seed)
    unknowns = {name: z3.Int(name) for name in problem.domains}
    solver = z3.Solver()
    solver.add([z3.Or([unknowns[name] == v for v in domain]) for name, domain in problem.domains.items()])
    solver.add([eval(text, {}, unknowns) for _, text in problem.tests])
    solver.add([unknowns[name] == value for name, value in problem.assign.items()])
    models = []
    while solver.check() == z3.sat:
        model = solver.model()
        models.append({name: model[unknown].as_long() for name, unknown in unknowns.items()})
        solver.add(z3.Or([unknowns[name] != value for name, value in models[-1].items()]))
    given = {"assign": problem.assign}
    count, search = answers(problem.spec, {"ask": "count"} | given, {"ask": "backtrack", "inference": "ac3"} | given)
    assert count["solutions"] == len(models)
    assert search["solution"] in (models or [None])


@pytest.mark.slow
@each_seed
def test_propagation_follows_the_rules_and_loses_no_solution(seed):
    problem = Random.seeded(seed)
    oracle = Oracle(problem)
    asked = {"ask": "propagate", "assign": problem.assign}
    for requeue in ("others", "all"):
        (found,) = answers(problem.spec, asked | {"requeue": requeue})
        domains, revisions = oracle.ac3(oracle.start(), problem.assign, requeue)
        if oracle.breaks(problem.assign, lambda variables: len(variables) != 2):
            assert found == {"ask": "propagate", "consistent": False, "domains": None, "revisions": []}
            continue
        assert found["revisions"] == revisions
        assert found["domains"] == (domains if all(domains.values()) else None)
        assert all(value in found["domains"][name] for each in oracle.solutions() for name, value in each.items())
    if problem.assign:
        (found,) = answers(problem.spec, asked | {"method": "forward"})
        domains = oracle.forward(oracle.start(), problem.assign)
        assert found["consistent"] == (all(domains.values()) and not oracle.breaks(problem.assign))
        assert found["domains"] == (domains if found["consistent"] else None)


@each_seed
def test_backtracking_tries_what_the_rules_say(seed):
    problem = Random.seeded(seed)
    dice = random.Random(seed)
    orders = [[], ["mrv"], ["degree"], ["mrv", "degree"], ["degree", "mrv"]]
    settings = [(each, dice.choice(orders), dice.random() < 0.5) for each in ("none", "forward", "ac3")]
    questions = [
        {"ask": "backtrack", "inference": inference, "select": [*select, "order"], "assign": problem.assign}
        | {"values": "lcv" if lcv else "order"}
        for inference, select, lcv in settings
    ]
    for setting, found in zip(settings, answers(problem.spec, *questions), strict=True):
        solution, tried = Oracle(problem).backtrack(*setting)
        assert (found["solution"], found["tried"], found["assignments"]) == (solution, tried[:1000], len(tried))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(80))
def test_singletons_and_no_first_pass_try_what_the_rules_say(seed):
    problem = Random.seeded(seed)
    select, lcv = [[], ["mrv"]][seed % 2], seed % 3 == 0
    asked = {
        "ask": "backtrack",
        "select": [*select, "order"],
        "values": "lcv" if lcv else "order",
        "assign": problem.assign,
    }
    settings = [("singleton", True), ("singleton", False), ("forward", False), ("ac3", False)]
    every = answers(problem.spec, *(asked | {"inference": each, "first_pass": first} for each, first in settings))
    for (inference, first_pass), found in zip(settings, every, strict=True):
        assert (found["solution"], found["tried"]) == Oracle(problem).backtrack(inference, select, lcv, first_pass)
        assert found["solution"] in (Oracle(problem).solutions() or [None])


@pytest.mark.parametrize("seed", range(30))
def test_the_queue_starts_as_it_is_given(seed):
    problem, dice = Random.seeded(seed), random.Random(seed)
    oracle = Oracle(problem)
    arcs = [(x, y) for x, y in product(oracle.names, repeat=2) if x != y and oracle.is_arc(x, y)]
    first = dice.sample(arcs, len(arcs) // dice.choice([1, 2]))
    typed = [dice.choice([arc, " -> ".join(arc), "→".join(arc)]) for arc in first]
    found = answer(problem.spec, "propagate", queue=typed, assign=problem.assign)
    if not oracle.breaks(problem.assign, lambda variables: len(variables) != 2):
        assert found["revisions"] == oracle.ac3(oracle.start(), problem.assign, first=first)[1]


@pytest.mark.parametrize(
    ("queue", "message"),
    [
        (["a", "b"], "an arc is two variables"),
        ([["a", ["b"]]], "an arc is two variables"),
        (["a -> d"], "no variable 'd'"),
        (["a -> c"], "not an arc"),
        (["a -> b", ["a", "b"]], "in the queue already"),
    ],
)
def test_a_bad_queue(queue, message):
    problem = csp(list("abc"), "a < b", domain=[1, 2])
    assert message in str(refusal(spec_text(problem, {"ask": "propagate", "queue": queue})))


@pytest.mark.parametrize(("size", "count"), [(2, 0), (3, 0), (6, 4), (8, 92), (10, 724)])
def test_queens(size, count):
    assert answer(queens(size), "count")["solutions"] == count


def test_plain_backtracking_tries_876_squares_for_eight_queens():
    found = answer(queens(8), "backtrack")
    assert (found["assignments"], list(found["solution"].values())) == (876, [1, 5, 8, 6, 3, 7, 2, 4])


def test_long_lists_are_cut_but_the_work_goes_on():
    found = answer(queens(12), "backtrack")
    assert (len(found["tried"]), found["assignments"]) == (1000, 3066)
    names = [f"x{i}" for i in range(40)]
    chain = csp(names, {"for": {"i": "range(39)"}, "holds": "x{i} < x{i + 1}"}, "x39 < 40", domain="range(41)")
    found = answer(chain, "propagate", requeue="all")
    assert len(found["revisions"]) == 1000
    assert found["domains"] == {name: [i] for i, name in enumerate(names)}


@pytest.mark.parametrize(
    ("words", "count"), [("SEND MORE MONEY", 1), ("TWO TWO FOUR", 7), ("DONALD GERALD ROBERT", 1), ("AB AB A", 0)]
)
def test_a_cryptarithm_as_one_equation(words, count):
    assert answer(cryptarithm(*words.split()), "count")["solutions"] == count


def test_send_more_money_takes_little_work():
    assert answers(cryptarithm("SEND", "MORE", "MONEY"), {"ask": "count"}, limits={"nodes": 2000})[0]["solutions"] == 1


def test_counts_with_closed_forms_are_not_found_one_by_one():
    names = [f"x{i}" for i in range(500)]
    ring = csp(names[:200], {"for": {"i": "range(200)"}, "holds": "x{i} != x{(i + 1) % 200}"}, domain=list("rgb"))
    path = csp(names, {"for": {"i": "range(499)"}, "different": ["x{i}", "x{i + 1}"]}, domain=list("rgb"))
    counts = {
        2**200 + 2: ring,
        3 * 2**499: path,
        10**500: csp(names, domain="range(10)"),
        factorial(12): csp(names[:12], {"different": names[:12]}, domain="range(12)"),
        comb(29, 9): csp(names[:10], f"sum([{', '.join(names[:10])}]) == 20", domain="range(21)"),
        comb(1000, 2): csp(["a", "b"], "a < b", domain="range(1000)"),
        288: sudoku(2, 2),
    }
    assert [answer(problem, "count")["solutions"] for problem in counts.values()] == list(counts)


@pytest.mark.parametrize(
    "text",
    [
        "a < b < c",
        "a + b > c and c >= 2 * b",
        "a - a + b == c",
        "a * 0.5 + b * (1/4) < c",
        "-3 * a + 7 * b >= 2 * (c - 1)",
        "a + b == 1/2 + c",
        "a / 2 == b + c",
        "2 ** 2 * a <= b + c",
        "a < b or c < b",
        "(a < b) + (b < c) == 1",
        "0 * a + 0 * b + c > 1",
    ],
)
def test_what_looks_like_a_sum_is_counted_exactly(text):
    values = [3, -2, 0, 4, -1, 1]
    wanted = sum(bool(eval(text, {"a": a, "b": b, "c": c})) for a, b, c in product(values, repeat=3))
    assert answer(csp(list("abc"), text, domain=values), "count")["solutions"] == wanted


def test_a_whole_sudoku():
    full = [(3 * (row % 3) + row // 3 + column) % 9 + 1 for row in range(9) for column in range(9)]
    problem = sudoku(3, 3)
    solution = dict(zip(problem["variables"], full, strict=True))
    clues = dict(random.Random(1).sample(list(solution.items()), 32))
    found = answer(problem | {"assign": clues}, "backtrack", inference="ac3", select="mrv")["solution"]
    assert clues.items() <= found.items()
    assert all({found[name] for name in unit["different"]} == set(range(1, 10)) for unit in problem["constraints"])


@pytest.mark.parametrize("question", [{"ask": "count"}, {"ask": "backtrack"}, {"ask": "propagate"}])
def test_too_much_work_ends_at_the_limit(question):
    error = refusal(spec_text(queens(20), question, limits={"nodes": 3000}))
    assert isinstance(error, runner.LimitError) and "3,000 nodes" in str(error)
