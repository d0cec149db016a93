"""Past a limit a spec is refused. A missing guard shows here as a run that exhausts its memory or never ends."""

import sys

import pytest

from tests.helpers import answers, process, refusal, spec_text


def heuristic(expression):
    return spec_text({"kind": "grid", "map": "PE", "heuristic": expression}, {"ask": "heuristic_check"})


COUNTER = {"kind": "puzzle", "state": {"n": 2}, "actions": {"up": {"then": {"n": "n + 1"}}}, "goal": "n < 0"}
CIRCLE = {"kind": "game", "state": {"n": 0}, "moves": {"pass": {}}, "over": "false", "value": 0}
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 30))

PAST_A_LIMIT = {
    "power": heuristic("9 ** 9 ** 9"),
    "exponent": heuristic("1e999999999"),
    "exponent in a key": spec_text({"kind": "grid", "map": "PE", "step_cost": "1e999999999"}, {"ask": "count"}),
    "repetition": heuristic("len([0] * 10 ** 12)"),
    "range": heuristic("sum(range(10 ** 12))"),
    "comprehensions": heuristic("sum(sum(sum(1 for a in range(9999)) for b in range(9999)) for c in range(9999))"),
    "aliases": ALIASES,
    "nesting": "title: " + "[" * 900,
    "file size": "title: " + "x" * 11_000_000,
    "board": spec_text({"kind": "mnk", "rows": 10**6, "columns": 10**6, "k": 4}, {"ask": "count"}),
    "squaring": spec_text(COUNTER | {"actions": {"up": {"then": {"n": "n * n"}}}}, {"ask": "count"}),
    "outcomes": spec_text(
        {"kind": "code", "colors": list("abcdefghij"), "pegs": 30, "repeats": True, "events": {"A": "a in code"}},
        {"ask": "probability", "of": "A"},
    ),
}


def within_a_gibibyte():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


@pytest.mark.slow
@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_refusal(what, tmp_path):
    (path := tmp_path / "spec.yaml").write_text(PAST_A_LIMIT[what])
    done = process("solve", path, preexec_fn=within_a_gibibyte if sys.platform == "linux" else None)
    assert done.returncode in (2, 3)
    assert done.stderr.startswith(f"{path}:") and "limit" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("ask", [{"ask": "count"}, {"ask": "best_path"}, {"ask": "search", "algorithm": "ids"}])
def test_running_out_of_work_is_never_no_solution(ask):
    error = refusal(spec_text(COUNTER, ask, limits={"nodes": 500}))
    assert error.status == 3 and "500" in str(error)


def test_a_heuristic_is_not_judged_on_part_of_a_space():
    (found,) = answers(COUNTER, {"ask": "heuristic_check"}, limits={"nodes": 500})
    assert (found["admissible"], found["consistent"]) == (None, None)


@pytest.mark.parametrize("problem", [CIRCLE, {"kind": "mnk", "rows": 5, "columns": 5, "k": 4}])
def test_a_game_tree_that_cannot_be_built_asks_for_a_depth(problem):
    error = refusal(spec_text(problem, {"ask": "game_tree"}))
    assert error.status == 3 and "'depth'" in str(error)


BIG = {"constants": {"big": list(range(-3000, 0)), "nested": [list(range(-3000, 0))]}}
COSTLY = {
    "a comprehension": {"goal": "sum(i for i in range(300)) < 0"},
    "a list in a constant": BIG | {"goal": "n in nested[0]"},
    "a slice of a constant": BIG | {"goal": "n in big[1:]"},
    "a long expression": {"goal": " or ".join(f"n == -{i}" for i in range(1, 500))},
    "many instances": {
        "actions": {"up {i}": {"for": {"i": "range(min(n, 3) ** 6)"}, "if": "i == 0", "then": {"n": "n + 1"}}}
    },
    "a list that has grown": {
        "state": {"n": 2, "row": []},
        "actions": {"up": {"then": {"n": "n + 1", "row": "row if n > 2 else range(2000)"}}},
    },
}


@pytest.fixture
def small_default(monkeypatch):
    monkeypatch.setattr("runner.basics.budget.DEFAULT_NODES", 1)


@pytest.mark.parametrize("what", COSTLY)
def test_the_work_of_rules_counts_against_the_limit(what, small_default):
    error = refusal(spec_text(COUNTER | COSTLY[what], {"ask": "best_path"}, limits={"nodes": 4000}))
    assert error.status == 3 and "steps" in str(error)


def test_looking_in_a_large_constant_is_no_work(small_default):
    problem = COUNTER | BIG | {"goal": "n == 500 or n in big"}
    assert answers(problem, {"ask": "best_path"}, limits={"nodes": 1000})[0]["cost"] == 498


def test_a_low_limit_of_nodes_leaves_the_rules_their_steps():
    problem = COUNTER | {"goal": "sum(i for i in range(300)) > 0 and n == 50"}
    assert answers(problem, {"ask": "best_path"}, limits={"nodes": 100})[0]["cost"] == 48
