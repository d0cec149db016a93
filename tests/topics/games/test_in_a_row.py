"""The m,n,k engine, against the generic minimax."""

import random

import pytest

import runner
from runner.basics.budget import Budget
from runner.topics.games.algorithms.values import Minimax, Turn, below
from tests.helpers import answer, spec_text


def board(rows, columns, k, **keys):
    problem = {"kind": "mnk", "rows": rows, "columns": columns, "k": k} | keys
    return runner.loads(spec_text(problem, {"ask": "evaluate"})).problem


def after(game, moves, state=None):
    state = state or game.start
    for wanted in moves.split():
        state = next(child for move, child, _ in game.options(state) if move == wanted)
    return state


def random_position(game, dice, stones):
    """Moves that leave a win in hand are avoided, since such positions are too easy."""
    state = game.start
    for _ in range(stones):
        children = [child for _, child, _ in game.options(state) if game.turn(child) is not Turn.OVER]
        quiet = [c for c in children if all(game.turn(next_) is not Turn.OVER for _, next_, _ in game.options(c))]
        state = dice.choice(quiet or children or [state])
    return state


def agree(game, fast, plain, state, depth):
    value, rest = plain.value(state, depth), below(Turn.MAX, depth)
    assert fast.value(state, depth) == value
    assert plain.value(after(game, fast.best(state, depth), state), rest) == value


@pytest.mark.slow
@pytest.mark.parametrize("depth", [None, 1, 2, 3, 5])
def test_every_position_of_tic_tac_toe(depth):
    game = board(3, 3, 3)
    fast, plain, states = game.valuer(Budget()), Minimax(game, Budget()), [game.start]
    seen = set()
    for state in states:
        if game.turn(state) is not Turn.OVER and state not in seen:
            seen.add(state)
            agree(game, fast, plain, state, depth)
            states += [child for _, child, _ in game.options(state)]
    assert len(seen) == 5478 - 958


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(3, 4, 3), (4, 4, 3), (4, 4, 4), (4, 5, 4), (5, 5, 4), (2, 7, 3), (5, 5, 5)])
def test_proofs_on_random_positions(shape):
    game, dice = board(*shape), random.Random(1)
    for _ in range(14):
        state = random_position(game, dice, game.board.size - dice.randint(6, 9))
        plain = Minimax(game, Budget())
        agree(game, game.valuer(Budget()), plain, state, None)
        choice = game.choose(state, None, Budget())
        assert plain.value(state, None) == choice.value == plain.value(after(game, choice.move, state), None)


def forces_a_win(runs, attacker, defender, to_move, known):
    """A proof with none of the engine's shortcuts but forced replies, and skipping squares that no open run holds."""
    mine = [run - attacker for run in runs if not run & defender]
    theirs = [run - defender for run in runs if not run & attacker]
    own, other = (mine, theirs) if to_move else (theirs, mine)
    if not mine or any(len(need) == 1 for need in own):
        return bool(mine) and to_move
    if (key := (frozenset(mine), frozenset(theirs), to_move)) not in known:
        cells = next((need for need in other if len(need) == 1), frozenset().union(*mine, *theirs))
        sides = [(attacker | {cell}, defender) if to_move else (attacker, defender | {cell}) for cell in cells]
        known[key] = (any if to_move else all)(forces_a_win(runs, *each, not to_move, known) for each in sides)
    return known[key]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_proofs_in_the_middle_of_a_five_by_five_game(seed):
    game = board(5, 5, 4, win_score=1)
    state = random_position(game, random.Random(seed), 10)
    x, o, *runs = (frozenset(i for i in range(25) if mask >> i & 1) for mask in (*state[:2], *game.board.runs))
    first = len(x) == len(o)
    expected = forces_a_win(runs, x, o, first, {}) - forces_a_win(runs, o, x, not first, {})
    assert game.valuer(Budget()).value(state, None) == expected


@pytest.mark.parametrize("seed", range(30))
def test_looking_ahead_gives_exactly_minimax(seed):
    dice = random.Random(seed)
    scores = dice.choice([[1, 10, 100], [5, 3, 1], [0, "1/2", 7], [-1, 2, -4]])
    game = board(*dice.choice([(4, 4), (4, 5), (5, 5)]), 4, line_scores=scores, win_score=dice.choice([None, 1, 20]))
    state = random_position(game, dice, dice.randint(0, 12))
    for depth in (1, 2, 3, 4)[: 4 if state[0].bit_count() > 3 else 3]:
        agree(game, game.valuer(Budget()), Minimax(game, Budget()), state, depth)


@pytest.mark.parametrize(("rows", "columns", "k", "value"), [(4, 4, 4, 0), (3, 4, 3, 1), (4, 5, 4, 0), (5, 5, 4, 0)])
def test_well_known_values_of_empty_boards(rows, columns, k, value):
    problem = {"kind": "mnk", "rows": rows, "columns": columns, "k": k, "win_score": 1}
    assert answer(problem, "best_move")["value"] == value


@pytest.mark.parametrize("computer", [Turn.MAX, Turn.MIN])
def test_the_computer_never_loses_tic_tac_toe(computer):
    game, ends = board(3, 3, 3, win_score=1), []
    states = [game.start]
    for state in states:
        if (turn := game.turn(state)) is Turn.OVER:
            ends.append(game.value(state))
        elif turn is computer:
            states.append(after(game, game.choose(state, None, Budget()).move, state))
        else:
            states += [child for _, child, _ in game.options(state)]
    assert set(ends) == {0, 1 if computer is Turn.MAX else -1}


@pytest.mark.parametrize("depth", [None, 1, 2, 4])
def test_it_takes_a_win_in_hand_and_blocks_when_lost(depth):
    game = board(5, 5, 4, win_score=1)
    assert game.choose(after(game, "a1 a5 b1 b5 c1 c5"), depth, Budget()).move == "d1"
    assert game.choose(after(game, "b3 a1 c3 e5 d3"), depth, Budget()).move in ("a3", "e3")


@pytest.mark.slow
def test_a_move_on_a_large_board_is_not_said_to_be_proved():
    game = board(9, 9, 5)
    assert game.choose(after(game, "e5"), None, Budget()).depth >= 2
