"""Boards with gravity, against a game played on lists."""

import random
from functools import cache

import pytest

from runner.basics.budget import Budget
from runner.topics.games.algorithms.values import Minimax, Turn
from tests.helpers import answer, refusal, spec_text
from tests.topics.games.test_in_a_row import after, agree, board, random_position


def falling(rows, columns, k, **keys):
    return {"kind": "mnk", "rows": rows, "columns": columns, "k": k, "gravity": True} | keys


@pytest.mark.parametrize(
    ("rows", "columns", "k"), [(3, 3, 3), (2, 4, 3), (4, 2, 3), (2, 3, 2), (1, 5, 2), (2, 2, 1), (3, 4, 3)]
)
def test_values_and_counts_agree_with_a_game_on_stacks(rows, columns, k):
    @cache
    def value(stacks, mark):
        """For the player to move."""
        theirs = {(x, y) for x, stack in enumerate(stacks) for y, each in enumerate(stack) if each != mark}
        directions = ((0, 1), (1, 0), (1, 1), (1, -1))
        if any(all((x + i * dx, y + i * dy) in theirs for i in range(k)) for x, y in theirs for dx, dy in directions):
            return -1
        return max(moves(stacks, mark).values(), default=0)

    def moves(stacks, mark):
        return {
            "abcde"[x]: -value((*stacks[:x], stack + mark, *stacks[x + 1 :]), "XO"[mark == "X"])
            for x, stack in enumerate(stacks)
            if len(stack) < rows
        }

    problem = falling(rows, columns, k, win_score=1)
    assert answer(problem, "best_move")["moves"] == moves(("",) * columns, "X")
    assert answer(problem, "count")["states"] == value.cache_info().currsize + 1


@pytest.mark.parametrize("seed", range(40))
def test_the_engine_gives_exactly_minimax(seed):
    dice = random.Random(seed)
    rows, columns, k = dice.choice([(4, 4, 3), (4, 4, 4), (4, 5, 4), (5, 4, 4), (3, 5, 3), (6, 7, 4)])
    scores = dice.choice([[1, 10, 100], [5, 3, 1], [0, "1/2", 7], [-1, 2, -4]])[: k - 1]
    game = board(rows, columns, k, gravity=True, line_scores=scores, win_score=dice.choice([None, 1, 20]))
    state = random_position(game, dice, dice.randint(0, rows * columns - 4))
    for depth in (1, 2, 3, 4)[: 3 if columns > 5 else 4]:
        agree(game, game.valuer(Budget()), Minimax(game, Budget()), state, depth)
    state = random_position(game, dice, rows * columns - dice.randint(7, 11))
    if game.empty_squares(state) <= 11:
        plain = Minimax(game, Budget())
        agree(game, game.valuer(Budget()), plain, state, None)
        choice = game.choose(state, None, Budget())
        assert plain.value(state, None) == choice.value == plain.value(after(game, choice.move, state), None)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (4, 5)])
def test_small_boards_of_connect_four_are_drawn_as_tromp_found(rows, columns):
    assert answer(falling(rows, columns, 4), "best_move")["value"] == 0


def test_connect_four_has_its_published_number_of_positions():
    assert answer(falling(6, 7, 4), "count", depth=5)["states"] == 1 + 7 + 49 + 238 + 1120 + 4263


def test_the_computer_wins_connect_three_against_any_defence():
    game = board(3, 4, 3, gravity=True, win_score=1)
    states = [game.start]
    for state in states:
        if game.turn(state) is Turn.MAX:
            states.append(after(game, game.choose(state, None, Budget()).move, state))
        elif game.turn(state) is Turn.MIN:
            states += [child for _, child, _ in game.options(state)]
    assert {game.value(state) for state in states if game.turn(state) is Turn.OVER} == {1}


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_it_takes_a_win_in_hand_and_blocks_one(depth):
    game = board(6, 7, 4, gravity=True)
    assert game.choose(after(game, "a g a g a g"), depth, Budget()).move == "a"
    assert game.choose(after(game, "a g a g a"), depth, Budget()).move == "a"


@pytest.mark.parametrize(
    ("keys", "moves", "cause"),
    [
        ({"board": "...\nX..\n.O."}, [], "would fall"),
        ({"board": "O..\nO..\nXXX", "columns": 3}, ["b"], "after the game is over"),
        ({"board": "O..\nXOO\nXXX"}, [], "earlier win"),
        ({}, ["a", "a", "a", "a"], "column a is full"),
        ({}, ["a3"], "not a column"),
    ],
)
def test_what_gravity_rules_out(keys, moves, cause):
    assert cause in str(refusal(spec_text(falling(3, 3, 3) | keys, {"ask": "replay", "moves": moves})))


def test_a_board_may_be_a_list_of_rows():
    typed = ["...\n...\nXO.", ["...", "...", "XO."], [[".", ".", "."], ". . .", "X O ."]]
    assert [answer(falling(3, 3, 3, board=each), "evaluate")["value"] for each in typed] == [2 - 1] * 3
    assert "would fall" in str(refusal(spec_text(falling(3, 3, 3, board=["X..", "...", "..."]), {"ask": "evaluate"})))
