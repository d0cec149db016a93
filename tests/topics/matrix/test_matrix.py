"""Matrix games, against nashpy, a linear program, and every mix on a grid."""

import random
import warnings
from fractions import Fraction
from itertools import product

import pytest

import runner
from tests.helpers import answer, refusal, spec_text, states, write_up
from tests.marking.students import mistakes
from tests.topics.matrix.twins import COORDINATION, DILEMMA, game

pytestmark = pytest.mark.slow


def random_game(seed, most_moves, most_payoff, agreeing=0):
    """The problem, and each player's payoffs by row and column. A prize for `agreeing` makes for more equilibria."""
    dice = random.Random(seed)
    rows, columns = ([f"{side}{i}" for i in range(dice.randint(2, most_moves))] for side in "rc")
    a, b = ([[dice.randint(-most_payoff, most_payoff) for _ in columns] for _ in rows] for _ in "ab")
    for i in range(min(len(rows), len(columns))):
        a[i][i], b[i][i] = a[i][i] + agreeing, b[i][i] + agreeing
    return game(*([*zip(*pair, strict=True)] for pair in zip(a, b, strict=True)), rows=rows, columns=columns), a, b


def profiles(problem, found):
    """Each equilibrium as the two players' probabilities."""
    moves = problem["rows"], problem["columns"]
    pure = [
        [[int(move == used) for move in own] for own, used in zip(moves, each, strict=True)] for each in found["pure"]
    ]
    return pure + [[[*map(Fraction, each[side].values())] for side in ("row", "column")] for each in found["mixed"]]


def gains(a, b, x, y):
    """What each row pays against y, and each column against x."""
    return dots(a, y), dots(zip(*b, strict=True), x)


def dots(rows, mix):
    return [sum(p * payoff for p, payoff in zip(mix, row, strict=True)) for row in rows]


def is_equilibrium(a, b, x, y):
    return all(dots([each], mix) == [max(each)] for each, mix in zip(gains(a, b, x, y), (x, y), strict=True))


def test_the_equilibria_are_those_of_nashpy():
    import nashpy

    several = 0
    for seed in range(40):
        problem, a, b = random_game(seed, 4, 10**4, agreeing=seed % 2 * 10**4)
        found = answer(problem, "equilibria")
        with warnings.catch_warnings(action="ignore"):
            theirs = sorted([round(p, 7) + 0 for p in (*x, *y)] for x, y in nashpy.Game(a, b).vertex_enumeration())
        ours = sorted([round(float(p), 7) for p in (*x, *y)] for x, y in profiles(problem, found))
        assert ours == theirs and found["mixed_count"] == len(found["mixed"])
        for each, (x, y) in zip(found["mixed"], profiles(problem, found)[len(found["pure"]) :], strict=True):
            assert [*map(Fraction, each["payoffs"])] == [*map(max, gains(a, b, x, y))]
        several += len(found["mixed"]) > 1
    assert several > 2


def test_with_ties_the_equilibria_on_a_grid_are_all_accounted_for():
    """Every equilibrium lies between some that are listed, and there are infinitely many just where that is said."""

    def mixes(size):
        return [[Fraction(n, 4) for n in mix] for mix in product(range(5), repeat=size) if sum(mix) == 4]

    infinite = 0
    for seed in range(70):
        problem, a, b = random_game(seed, 3, 1)
        found = answer(problem, "equilibria")
        listed = profiles(problem, found)
        assert listed and all(is_equilibrium(a, b, x, y) for x, y in listed)
        middles = (
            [[(p + q) / Fraction(2) for p, q in zip(*side, strict=True)] for side in zip(one, other, strict=True)]
            for i, one in enumerate(listed)
            for other in listed[:i]
        )
        assert (found["mixed_count"] == "inf") == any(is_equilibrium(a, b, *middle) for middle in middles)
        infinite += found["mixed_count"] == "inf"
        for x, y in product(mixes(len(a)), mixes(len(a[0]))):
            if is_equilibrium(a, b, x, y):
                ends = [u + v for u, v in listed if is_equilibrium(a, b, u, y) and is_equilibrium(a, b, x, v)]
                assert all(min(each) <= p <= max(each) for p, *each in zip(x + y, *ends, strict=True))
    assert 20 < infinite < 70


def test_the_value_of_a_zero_sum_game_is_that_of_its_linear_program():
    import nashpy

    for seed in range(30):
        problem, a, _ = random_game(seed, 4, 4)
        found = answer(problem | {"payoffs": a}, "equilibria")
        x, _ = nashpy.Game(a).linear_program()
        assert float(Fraction(found["value"])) == pytest.approx(min(dots(zip(*a, strict=True), x)), abs=1e-7)
        assert (found["maximin"], found["minimax"]) == (max(map(min, a)), min(map(max, zip(*a, strict=True))))
        assert bool(found["pure"]) == (found["maximin"] == found["minimax"])
        assert answer(problem | {"payoffs": [[[n, -n] for n in row] for row in a]}, "equilibria") == found


@pytest.mark.parametrize("weak", [False, True])
def test_dominance_strikes_out_the_first_row_or_else_the_first_column(weak):
    import numpy as np

    def first_dominated(payoffs):
        beats = (lambda d: (d >= 0).all() and d.any()) if weak else (lambda d: (d > 0).all())
        return next((i for i, own in enumerate(payoffs) if any(beats(other - own) for other in payoffs)), None)

    longest = 0
    for seed in range(80):
        problem, a, b = random_game(seed, 4, 2)
        tables, left, removed = np.array([a, b]), [list(problem["rows"]), list(problem["columns"])], []
        while sides := [
            (side, i) for side, own in enumerate((tables[0], tables[1].T)) if (i := first_dominated(own)) is not None
        ]:
            side, i = sides[0]
            tables = np.delete(tables, i, side + 1)
            removed.append(left[side].pop(i))
        found = answer(problem, "dominance", weak=weak)
        assert [found["removed"], found["rows"], found["columns"]] == [removed, *left]
        longest = max(longest, len(removed))
    assert longest > 3


def test_a_range_of_equilibria_is_told_as_one():
    blocks = write_up(game([[1, 1], [1, 1]], [[0, 0], [3, -1]]), "equilibria")
    assert states(blocks, ends="L and (L: 2/3, R: 1/3)")


def test_a_slip_is_carried_into_what_rests_on_it():
    text = spec_text(COORDINATION, {"ask": "equilibria"})
    slip = {"mixed.1.column.L": "1/2", "mixed.1.column.R": "1/2", "mixed.1.payoffs.1": "2"}
    assert mistakes(text, slip) == dict(zip(slip, ["wrong", "follows", "follows"], strict=True))
    slip = {"replies.row.L": ["D"], "pure": ["(D, R)"]}
    assert mistakes(text, slip) == {"replies.row.L": "wrong", "pure": "follows"}
    slip = {"removed": "U", "columns": ["L", "R"]}
    assert mistakes(spec_text(DILEMMA, {"ask": "dominance"}), slip) == {"removed": "wrong", "columns": "follows"}


def test_a_pair_is_not_the_same_the_other_way_round():
    chicken = game([[0, 0], [-1, 1]], [[1, -2], [-5, -5]], rows=["C", "D"], columns=["C", "D"])
    assert mistakes(spec_text(chicken, {"ask": "equilibria"}), {"pure": "(D,C), (C,D)"}) == {}
    assert mistakes(spec_text(chicken, {"ask": "equilibria"}), {"pure": "(C, D)"}) == {"pure": "wrong"}


@pytest.mark.parametrize(
    ("payoffs", "message"),
    [
        ("[[1, 2]]", "needs one for each of the 'rows'"),
        ("[[1, 2], [3]]", "needs one for each of the 'columns'"),
        ("[['(1, 2)', '(3, 4, 5)'], [[1, 2], [3, 4]]]", "must be a pair"),
        ("[[[1, 2], 3], [[1, 2], [3, 4]]]", "must be a pair"),
        ("[[1, x], [3, 4]]", "not a number"),
    ],
)
def test_a_faulty_table_is_an_error_at_its_line(payoffs, message):
    problem = f"problem:\n  kind: matrix\n  rows: [U, D]\n  columns: [L, R]\n  payoffs: {payoffs}\n"
    error = str(refusal(f"title: T\n{problem}questions: {{a: {{ask: dominance}}}}"))
    assert message in error and ":6:" in error


def test_pairs_with_a_slash_are_not_taken_for_fractions():
    assert "'1/1' is read as one number" in str(
        refusal(spec_text(game(["3/2", "1/1"], ["0/1", "2/3"]), {"ask": "equilibria"}))
    )
    assert answer(game(["1/2", "1/3"], ["1/4", "1/5"]), "equilibria")["value"] == "1/3"


def test_a_pair_may_be_in_round_brackets():
    assert answer(game(["(4, 1)", "(0,0)"], ["(1, −1)", [2, 4]]), "equilibria") == answer(COORDINATION, "equilibria")


def test_a_game_too_large_to_try_is_refused():
    moves = [f"m{i}" for i in range(15)]
    with pytest.raises(runner.LimitError):
        answer(game(*([int(i == j) for i in moves] for j in moves), rows=moves, columns=moves), "equilibria")


@pytest.mark.parametrize("payoff", ["1e400", "-1e400", "1e-320"])
def test_payoffs_beyond_floating_point_still_have_a_worked_answer(payoff):
    solution = runner.solve(runner.loads(spec_text(game([payoff, 0], [0, payoff]), {"ask": "equilibria"})))
    assert solution.answers["a"]["mixed"][0]["row"] == {"U": "1/2", "D": "1/2"}
    assert "The value of the game" in solution._repr_html_()
