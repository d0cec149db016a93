"""A game is refused early only if it would pass the limit."""

import os
import random
from fractions import Fraction
from itertools import product

import pytest

import runner
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.numerals import Numerals
from runner.topics.games.algorithms import values
from runner.topics.games.algorithms.values import Minimax, positions
from runner.topics.games.kinds.coin import Coin, State
from runner.topics.games.kinds.mnk import Mnk
from tests.helpers import answer, refusal, spec_text


def coin(points, bust):
    return Coin([(str(i), each, Fraction(1, len(points))) for i, each in enumerate(points)], bust, Numerals())


@pytest.mark.parametrize("seed", range(60))
def test_there_are_never_fewer_positions_than_are_counted_on(seed):
    dice = random.Random(seed)
    points = dice.choices([1, 2, 3, 5, 6, Fraction(3, 2)], k=dice.randint(1, 3))
    game = coin(points, Fraction(dice.randint(1, 40), 2))
    state = State((dice.randint(0, 3), dice.randint(0, 3)), seed % 2, dice.choice(["choose", "flip", "stop"]))
    assert game.fewest_positions(state) <= positions(game, state, None, Budget())


def test_a_huge_game_is_refused_before_any_work_unless_it_has_a_depth():
    game = coin([1, 2], 2000)
    budget = Budget()
    with pytest.raises(OutOfWork):
        game.valuer(budget).value(game.start, None)
    assert budget.spent == 0
    assert game.valuer(budget).value(game.start, 3) == Minimax(game, Budget()).value(game.start, 3)


def loaded(problem):
    return runner.loads(spec_text(problem, {"ask": "count"})).problem


HEAPS = {
    "kind": "game",
    "state": {"a": 9, "b": 9},
    "moves": {
        f"{heap} {{n}}": {"for": {"n": [1, 2]}, "if": f"{heap} >= n", "then": {heap: f"{heap} - n"}} for heap in "ab"
    },
    "over": "a + b == 0",
    "value": "1 if turn == MIN else -1",
}
GAMES = [
    HEAPS,
    {"kind": "coin", "outcomes": {"heads": {"points": 1}, "tails": {"points": 2}}, "bust": 9},
    {"kind": "nim", "piles": [3, 4, 5]},
    {"kind": "mnk", "rows": 3, "columns": 3, "k": 3},
]


@pytest.mark.parametrize("depth", [None, 0, 1, 4, 30])
@pytest.mark.parametrize("problem", GAMES, ids=lambda problem: problem["kind"])
def test_a_count_costs_exactly_what_the_search_does(problem, depth):
    game = loaded(problem)
    counting, searching = Budget(), Budget()
    met = set()
    count = positions(game, game.start, depth, counting)
    turn = game.turn
    game.turn = lambda state: met.add(state) or turn(state)
    values.tree_sizes(game, searching)(game.start, depth)
    assert (count, counting.spent) == (len(met), searching.spent)


def test_the_count_stops_a_search_that_would_run_out_and_no_other(monkeypatch):
    game = loaded(HEAPS)
    value = Minimax(game, whole := Budget()).value(game.start, None)
    monkeypatch.setattr(values, "_WORTH_COUNTING", 10)
    assert Minimax(game, Budget(whole.spent)).value(game.start, None) == value
    with pytest.raises(OutOfWork):
        Minimax(game, short := Budget(whole.spent - 1)).value(game.start, None)
    assert short.spent < whole.spent / 2


def board(rows, columns, k, **keys):
    return {"kind": "mnk", "rows": rows, "columns": columns, "k": k} | keys


ROOMY = [(k + a, k + b, k) for a, b, k in product(range(2, 23), range(2, 23), (4, 5, 6)) if k + max(a, b) <= 26]


@pytest.mark.slow
@pytest.mark.parametrize("gravity", [False, True])
@pytest.mark.parametrize("shape", ROOMY[: int(os.environ.get("BOARDS", 1))], ids=str)
def test_a_board_that_is_refused_untried_does_reach_the_limit(shape, gravity, monkeypatch):
    text = spec_text(board(*shape, gravity=gravity), {"ask": "best_move"})
    error = refusal(text)
    assert error.status == 3 and "cannot be searched" in str(error) and "'depth'" in str(error)
    monkeypatch.setattr(Mnk, "is_beyond_reach", lambda *given: False)
    assert "reached the limit" in str(refusal(text))


@pytest.mark.parametrize("shape", [(5, 6, 4), (6, 7, 5), (7, 6, 5), (7, 9, 6), (9, 9, 7), (9, 9, 3)], ids=str)
def test_the_boards_next_to_those_are_tried(shape):
    assert "reached the limit" in str(refusal(spec_text(board(*shape), {"ask": "best_move"}, limits={"nodes": 1})))


def test_a_roomy_board_is_tried_with_a_depth_with_marks_made_or_with_a_higher_limit(monkeypatch):
    assert answer(board(6, 6, 4), "best_move", depth=2)["best"]
    assert "d3" in answer(board(6, 6, 4), "best_move", after=["b3", "a6", "c3", "f6", "e3", "f1"])["best"]
    monkeypatch.setattr("runner.topics.games.asks.best_move.DEFAULT_NODES", 10)
    assert "reached the limit" in str(refusal(spec_text(board(6, 6, 4), {"ask": "best_move"}, limits={"nodes": 11})))
