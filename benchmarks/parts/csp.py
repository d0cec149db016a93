"""Counting the solutions of constraint problems, against python-constraint2. Our time includes reading the spec."""

from functools import partial
from itertools import combinations

from constraint import AllDifferentConstraint, ExactSumConstraint, Problem

from benchmarks.work import alone, compared, in_turns, timed
from tests.helpers import answer
from tests.topics.csp.problems import cryptarithm, queens

LETTERS = "SENDMORY"
WEIGHTS = [1000, 91, -90, 1, -9000, -900, 10, -1]


def ours(problem):
    return answer(problem, "count")["solutions"]


def their_queens(size):
    problem = Problem()
    problem.addVariables(range(size), range(size))
    for i, j in combinations(range(size), 2):
        problem.addConstraint(lambda a, b, gap=j - i: a != b and abs(a - b) != gap, (i, j))
    return len(problem.getSolutions())


def adds_up(s, e, n, d, m, o, r, y):
    return 1000 * (s + m) + 100 * (e + o) + 10 * (n + r) + d + e == 10000 * m + 1000 * o + 100 * n + 10 * e + y


def their_money(equation):
    problem = Problem()
    for letter in LETTERS:
        problem.addVariable(letter, range(letter in "SM", 10))
    problem.addConstraint(AllDifferentConstraint())
    problem.addConstraint(equation, list(LETTERS))
    return len(problem.getSolutions())


def measure(folder):
    times = in_turns(partial(ours, queens(10)), partial(their_queens, 10), 5)
    compared("Counting the solutions of 10 queens, against python-constraint2", *times)
    money = partial(ours, cryptarithm("SEND", "MORE", "MONEY"))
    times = in_turns(money, partial(their_money, adds_up), 3)
    compared("SEND + MORE = MONEY as one equation, against python-constraint2", *times)
    times = in_turns(money, partial(their_money, ExactSumConstraint(0, WEIGHTS)), 9)
    compared("The same, with the peer given each letter's weight, collected by hand", *times)
    seconds, _ = timed(partial(ours, cryptarithm("DONALD", "GERALD", "ROBERT")), 3)
    alone("DONALD + GERALD = ROBERT as one equation", seconds)
