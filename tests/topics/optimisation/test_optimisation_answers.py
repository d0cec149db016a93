"""Seeded random problems against plain re-implementations, which use floats, lists and no code of the topic."""

import math
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.helpers import answer, exact, prose, refusal, spec_text


def attacks(rows):
    return sum(a == b or abs(a - b) == j - i for (i, a), (j, b) in combinations(enumerate(rows), 2))


class Queens:
    sign = -1
    value = staticmethod(attacks)

    def __init__(self, random):
        self.random, self.size = random, random.randint(4, 7)
        self.keys = {"kind": "queens", "size": self.size}

    def state(self):
        return [self.random.randint(1, self.size) for _ in range(self.size)]

    def neighbours(self, rows):
        moves = [(i, row) for i in range(self.size) for row in range(1, self.size + 1) if row != rows[i]]
        return [[row if j == i else old for j, old in enumerate(rows)] for i, row in moves]

    def chromosome(self):
        return "".join(map(str, self.state()))

    def fitness(self, genes):
        return math.comb(self.size, 2) - attacks([*map(int, genes)])


class Function:
    def __init__(self, random):
        self.random, self.sign = random, random.choice([1, -1])
        a, b = random.randint(1, 5), random.randint(2, 6)
        text = random.choice([f"90 - (x - {a})**2 - abs({b} * y - x)", f"40 + (x * {a} + y * y) % {b} - y"])
        self.value = lambda state: eval(text, {}, state)
        aim = "maximise" if self.sign > 0 else "minimise"
        self.keys = {"kind": "function", "variables": {"x": "-2..5", "y": "1..4"}, aim: text}

    def state(self):
        return {"x": self.random.randint(-2, 5), "y": self.random.randint(1, 4)}

    def neighbours(self, state):
        near = [state | {name: state[name] + step} for name in "xy" for step in (-1, 1)]
        return [each for each in near if -2 <= each["x"] <= 5 and 1 <= each["y"] <= 4]

    def chromosome(self):
        return f"{self.random.randrange(32):05b}"

    def fitness(self, genes):
        return self.sign * self.value({"x": int(genes[:3], 2) - 2, "y": int(genes[3:], 2) + 1})


class Tour:
    sign = -1

    def __init__(self, random):
        self.random, self.towns = random, list("ABCDEF"[: random.randint(3, 6)])
        self.distances = {pair: random.randint(1, 6) for pair in combinations(self.towns, 2)}
        self.keys = {"kind": "tour", "distances": [[*pair, d] for pair, d in self.distances.items()]}

    def state(self):
        return self.random.sample(self.towns, len(self.towns))

    def roads(self, tour):
        return [tuple(sorted((tour[i - 1], tour[i]))) for i in range(len(tour))]

    def value(self, tour):
        return sum(map(self.distances.get, self.roads(tour)))

    def neighbours(self, tour):
        return [[{a: b, b: a}.get(town, town) for town in tour] for a, b in combinations(tour, 2)]


def problems(*kinds, count=12):
    return [kind(Random(seed)) for kind in kinds for seed in range(count)]


def numbers(random, count):
    return [random.randrange(1, 1000, 2) / 1000 + 0.0001 for _ in range(count)]


def spun(weights, number):
    return sum(sum(weights[: i + 1]) <= number * sum(weights) for i in range(len(weights)))


def near(stored):
    return float(Fraction(str(stored).lstrip("~")))


def test_climbs():
    for problem in problems(Queens, Function, Tour):
        path = [problem.state()]
        while True:
            best = max(problem.neighbours(path[-1]), key=lambda state: problem.sign * problem.value(state))
            if problem.sign * problem.value(best) <= problem.sign * problem.value(path[-1]):
                break
            path.append(best)
        gains = [problem.sign * problem.value(state) for state in problem.neighbours(path[0])]
        found = answer(problem.keys, "climb", start=path[0])
        assert (found["path"], found["values"]) == (path, [*map(problem.value, path)])
        assert found["best_neighbours"] == gains.count(max(gains))


def test_annealing():
    rejections = 0
    for problem in problems(Queens, Function, Tour):
        state, *proposals = (problem.state() for _ in range(6))
        random = numbers(problem.random, 5)
        found = answer(
            problem.keys, "anneal", start=state, proposals=proposals, temperatures="6 * 0.8**t", random=random
        )
        for t, (proposal, step) in enumerate(zip(proposals, found["steps"], strict=True), 1):
            change = problem.value(proposal) - problem.value(state)
            p = min(1, math.exp(problem.sign * change / (6 * 0.8**t)))
            accepted = p == 1 or random.pop(0) < p
            assert (step["change"], step["accepted"]) == (change, accepted)
            assert near(step["p"]) == pytest.approx(p, rel=1e-5)
            state = proposal if accepted else state
            rejections += not accepted
        assert found["state"] == state
    assert rejections > 20


def test_generations():
    for problem in problems(Queens, Function):
        random = problem.random
        population = [problem.chromosome() for _ in range(5)]
        fitness = [*map(problem.fitness, population)]
        cuts, spins = [random.randint(0, 4), random.randint(1, 3)], numbers(random, 4)
        by_roulette = min(fitness) >= 0
        picks = [spun(fitness, u) if by_roulette else random.randrange(5) for u in spins]
        children = []
        for i, pick in enumerate(picks):
            children.append([*population[pick][: cuts[i // 2]], *population[picks[i ^ 1]][cuts[i // 2] :]])
        child, gene = random.randrange(4), random.randrange(4)
        is_bit = isinstance(problem, Function)
        children[child][gene] = {"0": "1", "1": "0"}[children[child][gene]] if is_bit else "3"
        pairs = [[picks[0] + 1, picks[1] + 1], [picks[2] + 1, picks[3] + 1]]
        keys = {"random": spins} if by_roulette else {"parents": pairs}
        mutations = [[child + 1, gene + 1, *[3] * (not is_bit)]]
        found = answer(problem.keys, "evolve", population=population, cuts=cuts, mutations=mutations, **keys)
        assert (found["fitness"], found["parents"]) == (fitness, pairs)
        assert found["children"] == [*map("".join, children)]
        assert found["children_fitness"] == [*map(problem.fitness, found["children"])]
        shares = found["shares"] and [*map(exact, found["shares"])]
        assert shares == ([Fraction(each, sum(fitness)) for each in fitness] if by_roulette else None)


def test_ants():
    for problem in problems(Tour, count=30):
        random = problem.random
        pheromone = {pair: random.randint(1, 4) for pair in problem.distances}
        alpha, beta = random.choice([0, 0.5, 1, 2]), random.choice([0.5, 1, 2])
        spins = random.choice([[], numbers(random, len(problem.towns) - 2)])
        tour = [random.choice(problem.towns)]
        keys = {"alpha": alpha, "beta": beta, "random": spins, "evaporation": 0.25, "deposit": 10}
        trails = [[b, a, amount] for (a, b), amount in pheromone.items()]
        found = answer(problem.keys, "ants", start=tour[0], pheromone=trails, **keys)
        for step in found["steps"]:
            left = [town for town in problem.towns if town not in tour]
            roads = [tuple(sorted((tour[-1], town))) for town in left]
            weights = [round(pheromone[road] ** alpha / problem.distances[road] ** beta, 12) for road in roads]
            chances = {town: near(p) for town, p in step.items() if p}
            assert chances == pytest.approx({t: w / sum(weights) for t, w in zip(left, weights, strict=True)}, rel=1e-5)
            tour.append(left[spun(weights, spins.pop(0)) if spins else weights.index(max(weights))])
        assert (found["tour"], found["length"]) == (tour, problem.value(tour))
        for road, amount in pheromone.items():
            gain = Fraction(10, problem.value(tour)) * (road in problem.roads(tour))
            assert exact(found["pheromone"]["-".join(road)]) == amount * Fraction(3, 4) + gain


LINE = {"kind": "function", "variables": {"x": "0..7"}, "maximise": "x - 2"}
QUEENS = {"kind": "queens", "size": 4}
ROADS = [["A", "B", 1], ["A", "C", 2], ["B", "C", 3]]
TOWNS = {"kind": "tour", "distances": ROADS}
CLIMB = {"ask": "climb", "start": 1}
ANNEAL = {"ask": "anneal", "start": 5, "proposals": [4, 3], "temperatures": [1, 1], "random": [0.9, 0.9]}
EVOLVE = {"ask": "evolve", "population": ["011", "110"], "parents": [[1, 2]], "cuts": [1]}
ANTS = {"ask": "ants", "start": "A"}


@pytest.mark.parametrize(
    ("problem", "question", "message"),
    [
        (LINE | {"variables": {"x": "7..0"}}, CLIMB, "range of whole numbers"),
        (LINE | {"minimise": "x"}, CLIMB, "not both"),
        (LINE | {"maximise": "1 / x"}, CLIMB, "x = 0"),
        (LINE | {"maximise": "x * sin(x)"}, CLIMB, "'sin'; an expression has only functions whose values are exact"),
        (LINE, CLIMB | {"start": {"x": 8}}, "from 0 to 7, not '8'"),
        (LINE, CLIMB | {"start": {"y": 1}}, "'y' is no variable"),
        (QUEENS, CLIMB | {"start": [0, 1, 2, 3]}, "a row is a whole number from 1 to 4"),
        (TOWNS, CLIMB | {"start": ["A", "B", "B"]}, "'B' is in the tour twice"),
        (TOWNS, CLIMB | {"start": ["A", "B"]}, "leaves out 'C'"),
        (TOWNS | {"distances": ROADS[:2]}, ANTS, "between 'B' and 'C' is missing"),
        (TOWNS | {"distances": [*ROADS, ["B", "A", 5]]}, ANTS, "given twice"),
        (TOWNS | {"distances": [*ROADS[:2], ["B", "C", 0]]}, ANTS, "above 0"),
        (TOWNS | {"distances": [*ROADS[:2], ["b", "C", 3]]}, ANTS, "read as two towns"),
        (TOWNS, ANTS | {"random": [1]}, "less than 1"),
        (TOWNS, ANTS | {"pheromone": ROADS[:2]}, "pheromone between 'B' and 'C' is missing"),
        (LINE, ANNEAL | {"random": [0.9]}, "has only 1 number"),
        (LINE, ANNEAL | {"temperatures": "2 - t"}, "at t = 2 is 0"),
        (LINE, ANNEAL | {"temperatures": "1 / ln(t)"}, "divides by zero"),
        (LINE, ANNEAL | {"temperatures": "1 / log(t + 1)"}, "'log' has no base"),
        (LINE, ANNEAL | {"temperatures": "sqrt(u)"}, "cannot work out 'sqrt(u)'"),
        (LINE, ANNEAL | {"temperatures": [1]}, "one for each proposal"),
        (LINE, EVOLVE | {"population": ["11", "110"]}, "one has 3 digits"),
        (LINE | {"variables": {"x": "0..6"}, "maximise": "1 / (7 - x)"}, EVOLVE | {"cuts": [2]}, "x = 7, outside"),
        (LINE, EVOLVE | {"parents": [[1, 3]]}, "a parent is a whole number from 1 to 2"),
        (LINE, EVOLVE | {"mutations": [[3, 1]]}, "a child is a whole number from 1 to 2"),
        (LINE, EVOLVE | {"population": ["000", "111"], "parents": None, "random": [0, 0]}, "roulette needs"),
        (QUEENS, EVOLVE | {"population": ["1234", "4321"], "mutations": [[1, 1]]}, "add the row"),
    ],
)
def test_a_fault_is_named(problem, question, message):
    assert message in str(refusal(spec_text(problem, question)))


def test_a_climb_that_is_too_long_reaches_the_limit():
    endless = LINE | {"variables": {"x": "0..100000000000"}}
    assert "limit" in str(refusal(spec_text(endless, CLIMB, limits={"nodes": 1000})))


def test_a_chromosome_outside_the_range_is_named():
    short = LINE | {"variables": {"x": "0..5"}}
    found = answer(short, **EVOLVE)
    assert (found["children"], found["children_fitness"], found["outside"]) == (["010", "111"], [0, 5], ["110", "111"])
    key = prose(short, **EVOLVE)
    assert "| 7, outside the range |" in key and "scored all the same: `110` and `111`" in key
    assert answer(short, **EVOLVE | {"population": ["011", "010"]})["outside"] == []
    assert "outside" not in prose(LINE, **EVOLVE).lower()


@pytest.mark.parametrize("schedule", ["10 / ln(1 + t)", "8 * exp(-t / 2)", "6 / sqrt(t)", "4 / log2(1 + t)"])
def test_a_schedule_may_have_roots_and_logarithms(schedule):
    steps = answer(LINE, **ANNEAL | {"temperatures": schedule, "random": [0, 0]})["steps"]
    temperatures = [eval(schedule, vars(math) | {"ln": math.log, "t": t}) for t in (1, 2)]
    assert [near(step["p"]) for step in steps] == pytest.approx([math.exp(-1 / each) for each in temperatures], 1e-5)


@pytest.mark.parametrize(("number", "ending"), [(0.36, "accepts the proposal, and ends at 4"), (0.37, "stays at 5")])
def test_one_proposal_is_told_in_the_singular(number, ending):
    key = prose(LINE, **ANNEAL | {"proposals": [4], "random": [number]})  # p = 1/e ≈ 0.368
    assert "The proposal is 4." in key and ending in key and "temperatures" not in key
