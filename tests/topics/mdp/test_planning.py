"""The planning asks, against brute force, plain recursion and pymdptoolbox."""

import random
from fractions import Fraction
from itertools import product

import mdptoolbox.mdp
import numpy as np
import pytest

import runner
from runner.basics.budget import Budget
from runner.solutions.solution import exact_answers
from runner.topics.mdp.algorithms import optimum
from tests.helpers import answer, refusal, spec_text, warnings_of

NEARLY_1 = 1 - Fraction(1, 10**30)


def solved(problem, ask, **keys):
    return exact_answers(runner.solve(runner.loads(spec_text(problem, {"ask": ask} | keys))))["a"]


def mdp(discount, **states):
    return {"kind": "mdp", "discount": discount, "states": states}


def random_states(seed, rewards=(-2, -1, 0, 1, 3)):
    dice = random.Random(seed)
    names = list("abcd"[: dice.randint(1, 4)])

    def outcomes():
        weights = [dice.randint(1, 2) for _ in range(dice.choice((1, 1, 2, 3)))]
        reward = dice.choice(rewards)
        return [[dice.choice([*names, "end"]), Fraction(weight, sum(weights)), reward] for weight in weights]

    return {name: {action: outcomes() for action in "xyz"[: dice.randint(1, 3)]} for name in names} | {"end": {}}


def q_of(outcomes, values, discount):
    return sum(p * (reward + discount * values[to]) for to, p, reward in outcomes)


def values_of(states, policy, discount):
    """By dense Gauss-Jordan elimination, for a discount below 1."""
    rows = []
    for state in states:
        outcomes = states[state][policy[state]] if states[state] else []
        row = [(other == state) - discount * sum(p for to, p, _ in outcomes if to == other) for other in states]
        rows.append([*map(Fraction, row), Fraction(sum(p * reward for _, p, reward in outcomes))])
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[value - row[i] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return {state: row[-1] for state, row in zip(states, rows, strict=True)}


def every_policy(states):
    active = [state for state in states if states[state]]
    return [dict(zip(active, actions, strict=True)) for actions in product(*(states[state] for state in active))]


def best_of_all(states, discount):
    each = [values_of(states, policy, discount) for policy in every_policy(states)]
    return {state: max(values[state] for values in each) for state in states}


@pytest.mark.parametrize("seed", range(60))
def test_the_optimum_is_the_best_of_all_policies(seed):
    states = random_states(seed)
    discount = [0, Fraction(1, 2), Fraction(9, 10), Fraction(999, 1000)][seed % 4]
    values = best_of_all(states, discount)
    found = solved(mdp(discount, **states), "best_policy")
    assert found["values"] == values
    for state, best in found["policy"].items():
        q = {action: q_of(outcomes, values, discount) for action, outcomes in states[state].items()}
        assert found["q"][state] == q
        assert best == [action for action in q if q[action] == values[state]]
    run = solved(mdp(discount, **states), "policy_iteration")
    assert run["values"] == values
    assert run["evaluations"] == [values_of(states, policy, discount) for policy in run["policies"]]


def never_pays_in_a_loop(states, policy):
    """Whether every state that the policy keeps coming back to has no reward."""

    def reach(state):
        found = [state]
        for here in found:
            found += {to for to, _, _ in states[here].get(policy.get(here), []) if to not in found}
        return found

    recurrent = [state for state in policy if all(state in reach(other) for other in reach(state))]
    return all(states[state][policy[state]][0][2] == 0 for state in recurrent)


def assert_that_the_policy_shown_gets_the_values(states):
    found = solved(mdp(1, **states), "best_policy")
    process = runner.loads(spec_text(mdp(1, **states), {"ask": "best_policy"})).parts[0].problem.process
    policy = optimum.attaining(process, found["policy"], found["values"], Budget())
    assert values_of(states, policy, NEARLY_1) == pytest.approx(found["values"], abs=1e-15)


@pytest.mark.slow
def test_with_discount_1_the_optimum_is_the_limit_of_discounted_ones_or_is_refused():
    verdicts = set()
    for seed in range(250):
        states = random_states(seed, rewards=(-1, -1, 0, 0, 1))
        each = [(policy, values_of(states, policy, NEARLY_1)) for policy in every_policy(states)]
        limit = {state: max(values[state] for _, values in each) for state in states}

        def is_the_limit(values, limit=limit):
            return all(abs(values[state] - limit[state]) < 1e-15 for state in limit)

        if any(is_the_limit(values) and never_pays_in_a_loop(states, policy) for policy, values in each):
            assert is_the_limit(solved(mdp(1, **states), "best_policy")["values"]), seed
            assert_that_the_policy_shown_gets_the_values(states)
            verdicts.add("finite")
            continue
        message = refusal(spec_text(mdp(1, **states), {"ask": "best_policy"})).faults[0][1]
        named = limit[message.split("'")[1]]
        verdict = "gaining" if named > 1e15 else "losing" if named < -1e15 else "undefined"
        assert verdict in message, seed
        verdicts.add(verdict)
    assert verdicts == {"finite", "gaining", "losing", "undefined"}


@pytest.mark.parametrize("seed", range(40))
def test_with_discount_1_a_policy_has_values_unless_it_is_paid_in_a_loop(seed):
    states = random_states(seed, rewards=(-1, 0, 0, 1))
    policy = every_policy(states)[-1]
    if never_pays_in_a_loop(states, policy):
        found = solved(mdp(1, **states), "policy_evaluation", policy=policy)["values"]
        assert found == pytest.approx(values_of(states, policy, NEARLY_1), abs=1e-15)
    else:
        assert "discount 1" in str(refusal(spec_text(mdp(1, **states), {"ask": "policy_evaluation", "policy": policy})))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("updates", ["synchronous", "in_place"])
def test_rounds_are_plain_backups(seed, updates):
    states = random_states(seed)
    discount = Fraction(2, 3)
    values = dict.fromkeys(states, 0) | {"a": Fraction(1, 7)}
    found = solved(mdp(discount, **states), "value_iteration", iterations=4, updates=updates, initial={"a": "1/7"})
    assert len(found["rounds"]) == 4
    for after in found["rounds"]:
        read = values if updates == "in_place" else dict(values)
        for state, actions in states.items():
            values[state] = max((q_of(outcomes, read, discount) for outcomes in actions.values()), default=0)
        assert after == values
    assert found["q"]["a"] == {action: q_of(outcomes, values, discount) for action, outcomes in states["a"].items()}


def peer_arrays(rows, noise, living):
    """A grid world as matrices, with one more state for after the exit."""
    cells = [(i, j) for i, row in enumerate(rows) for j, symbol in enumerate(row) if symbol != "#"]
    moves = np.zeros((4, len(cells) + 1, len(cells) + 1))
    rewards = np.zeros((len(cells) + 1, 4))
    moves[:, -1, -1] = 1
    for (s, (i, j)), (a, (down, across)) in product(enumerate(cells), enumerate([(-1, 0), (1, 0), (0, -1), (0, 1)])):
        rewards[s, a] = living if rows[i][j] == "." else int(rows[i][j])
        for di, dj, p in ((down, across, 1 - noise), (across, down, noise / 2), (-across, -down, noise / 2)):
            to = cells.index((i + di, j + dj)) if (i + di, j + dj) in cells else s
            moves[a, s, to if rows[i][j] == "." else -1] += p
    return moves, rewards


@pytest.mark.parametrize("seed", range(6))
def test_grid_worlds_agree_with_pymdptoolbox(seed):
    dice = random.Random(seed)
    rows = [dice.choices([".", "#", "5", "-3"], [12, 3, 1, 1], k=6) for _ in range(5)]
    world = {"kind": "gridworld", "map": "\n".join(map(" ".join, rows)), "noise": 0.25, "living_reward": -0.125}
    arrays = peer_arrays(rows, 0.25, -0.125)
    exact = mdptoolbox.mdp.PolicyIteration(*arrays, 0.9, max_iter=50)
    horizon = mdptoolbox.mdp.FiniteHorizon(*arrays, 0.9, 7)
    exact.run()
    horizon.run()
    assert list(solved(world | {"discount": 0.9}, "best_policy")["values"].values()) == pytest.approx(exact.V[:-1])
    after = solved(world | {"discount": 0.9}, "value_iteration", iterations=7)["values"]
    assert list(after.values()) == pytest.approx(horizon.V[:-1, 0])


def test_the_random_walk_of_sutton_and_barto():
    """Example 4.1 of Reinforcement Learning: An Introduction."""
    world = {"kind": "gridworld", "map": "-1 . . .\n. . . .\n. . . .\n. . . -1", "living_reward": -1, "exits": "entry"}
    values = answer(world | {"discount": 1}, "policy_evaluation", policy="uniform")["values"]
    assert list(values.values())[:8] == [0, -14, -20, -22, -14, -18, -20, -20]
    swept = answer(world | {"discount": 1}, "policy_evaluation", policy="uniform", iterations=2)["values"]
    assert (swept["(1,2)"], swept["(1,3)"]) == ("-7/4", -2)


def test_a_difference_too_small_for_floats_decides_and_a_true_tie_stays():
    tiny = Fraction(1, 10**40)
    choice = {"x": [["end", 1, "0.3"]], "y": [["b", 1, "0.1"]], "z": [["end", 1, Fraction(3, 10) + tiny]]}
    problem = mdp(1, a=choice, b={"x": [["end", 1, "0.2"]]}, end={})
    assert answer(problem, "best_policy")["policy"]["a"] == ["z"]
    del choice["z"]
    assert answer(problem, "best_policy")["policy"]["a"] == ["x", "y"]


@pytest.mark.parametrize("discount", [0.9, 1])
def test_a_bad_guess_changes_nothing(monkeypatch, discount):
    world = {"kind": "gridworld", "map": ". . 1\n. # -1\n. . .", "living_reward": -0.1, "discount": discount}
    guessed = answer(world, "best_policy")
    monkeypatch.setattr(
        optimum, "likely_policy", lambda process, _: {s: min(process.states[s]) for s in process.active}
    )
    assert answer(world, "best_policy") == guessed


def test_a_reward_too_large_for_a_float():
    problem = mdp("1/2", a={"x": [["a", 1, 1]], "y": [["a", 1, "1e400"]]})
    assert answer(problem, "best_policy")["values"] == {"a": 2 * 10**400}


def test_policy_iteration_keeps_a_tied_action_and_otherwise_takes_the_first_best():
    problem = mdp(1, a={"x": [["end", 1, 0]], "y": [["end", 1, 1]], "z": [["end", 1, 1]]}, end={})
    assert answer(problem, "policy_iteration", policy="z")["policies"] == [{"a": "z"}]
    assert answer(problem, "policy_iteration")["policies"] == [{"a": "x"}, {"a": "y"}]
    assert answer(problem, "policy_iteration", policy="uniform")["policies"] == [{"a": "uniform"}, {"a": "y"}]


def test_a_stable_policy_that_is_not_optimal_is_warned_of():
    problem = mdp(1, a={"leave": [["end", 1, -1]], "wait": [["a", 1, 0]]}, end={})
    assert answer(problem, "best_policy")["values"]["a"] == 0
    (warning,) = warnings_of(spec_text(problem, {"ask": "policy_iteration"}))
    assert "not optimal" in warning
    assert warnings_of(spec_text(problem, {"ask": "policy_iteration", "policy": "wait"})) == []


def test_a_large_grid_and_many_rounds_fit_the_default_limit_and_long_numbers_are_stored_rounded():
    rows = [["."] * 20 for _ in range(20)]
    rows[0][-1] = "1"
    world = {"kind": "gridworld", "map": "\n".join(map(" ".join, rows)), "noise": 0.2, "discount": 0.9}
    best = answer(world, "best_policy")
    assert best["values"]["(20,1)"].startswith("~")
    assert best["policy"]["(20,1)"] == ["N", "E"]
    assert answer(world, "value_iteration", iterations=100)["values"] == best["values"]


def test_endless_rounds_reach_the_limit():
    question = {"ask": "value_iteration", "iterations": 100_000}
    error = refusal(spec_text(mdp(0.9, a={"x": [["a", 1, 1]]}), question, limits={"nodes": 20_000}))
    assert isinstance(error, runner.LimitError)


@pytest.mark.parametrize("seed", range(20))
def test_a_policy_with_probabilities_is_worth_what_its_blend_of_outcomes_is(seed):
    states, dice = random_states(seed), random.Random(seed)
    policy, blended = {}, {"end": {}}
    for state in list(states)[:-1]:
        weights = {action: dice.randint(action == "x", 3) for action in states[state]}
        shares = {action: Fraction(weight, sum(weights.values())) for action, weight in weights.items()}
        policy[state] = "uniform" if len(set(weights.values())) == 1 else shares
        blended[state] = {"x": [[to, shares[a] * p, r] for a in shares for to, p, r in states[state][a]]}
    discount = Fraction(9, 10)
    problem = mdp(discount, **states)
    exact = values_of(blended, dict.fromkeys(blended, "x"), discount)
    assert solved(problem, "policy_evaluation", policy=policy)["values"] == exact
    first, second = solved(problem, "policy_evaluation", policy=policy, iterations=2)["rounds"]
    assert all(second[state] == q_of(blended[state]["x"], first, discount) for state in policy)


@pytest.mark.parametrize(
    ("shares", "message"),
    [
        ({"x": 0.5, "y": 0.4}, "sum to 9/10"),
        ({"x": 2, "y": -1}, "from 0 to 1"),
        ({"x": 0.5, "z": 0.5}, "no action 'z'"),
        ({"uniform": 1}, "its own probability"),
    ],
)
def test_bad_probabilities_in_a_policy(shares, message):
    problem = mdp(0.5, a={"x": [["a", 1, 1]], "y": [["a", 1, 0]]})
    assert message in str(refusal(spec_text(problem, {"ask": "policy_evaluation", "policy": {"a": shares}})))


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("updates", ["synchronous", "in_place"])
def test_each_rounds_q_values_come_from_the_values_before_them(seed, updates):
    states, discount = random_states(seed), Fraction(1, 2)
    keys = {"iterations": 3, "updates": updates}
    assert "q_rounds" not in solved(mdp(discount, **states), "value_iteration", **keys)
    values = dict.fromkeys(states, 0)
    for q in solved(mdp(discount, **states), "value_iteration", marks={"q_rounds": 1}, **keys)["q_rounds"]:
        seen = values if updates == "in_place" else dict(values)
        for state in list(states)[:-1]:
            assert q[state] == {action: q_of(each, seen, discount) for action, each in states[state].items()}
            values[state] = max(q[state].values())
