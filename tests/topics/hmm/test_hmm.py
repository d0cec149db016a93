import random
from fractions import Fraction
from itertools import pairwise, product
from math import log, prod

import numpy
import pytest
from hmmlearn.hmm import CategoricalHMM

import runner
from runner.basics.numbers import Approximate
from runner.solutions.solution import answers_of, exact_answers
from runner.topics.hmm.algorithms.chains import quotient
from tests.helpers import answer, answers, documents, exact, refusal, spec_text, states, write_up


def random_model(dice, count, times, whole=4):
    def row(names):
        cuts = sorted(
            dice.choices(range(whole + 1), k=len(names) - 1)
            if whole < 10
            else dice.sample(range(1, whole), len(names) - 1)
        )
        return {
            name: Fraction(high - low, whole)
            for name, (low, high) in zip(names, pairwise([0, *cuts, whole]), strict=True)
        }

    names = list("pqrstuvw"[:count])
    return {
        "kind": "hmm",
        "initial": row(names),
        "initial_at": dice.randint(0, 1),
        "transition": {name: row(names) for name in names},
        "emission": {name: row("xy") for name in names},
        "observations": dice.choices("xy", k=times),
    }


def paths(model, times, seen):
    """Each path from time 1, with its probability together with the first observations."""
    moves = model["transition"]
    start = model["initial"]
    if not model["initial_at"]:
        start = {state: sum(start[old] * moves[old][state] for old in moves) for state in moves}
    return {
        path: start[path[0]]
        * prod(moves[old][new] for old, new in pairwise(path))
        * prod(model["emission"][state][sign] for state, sign in zip(path, model["observations"][:seen], strict=False))
        for path in product(moves, repeat=times)
    }


def belief(model, time, seen):
    weights = paths(model, max(time, seen), seen)
    total = sum(weights.values())
    return {
        state: sum(p for path, p in weights.items() if path[time - 1] == state) / total for state in model["transition"]
    }


def spelled(route, node=0):
    onward = [(name, *rest) for name, after in route.steps[node].items() for rest in spelled(route, after)]
    return onward + [()] * (node in route.ends)


@pytest.mark.parametrize("seed", range(40))
def test_every_answer_agrees_with_a_sum_over_all_paths(seed):
    dice = random.Random(seed)
    times = dice.randint(1, 4)
    model = random_model(dice, dice.randint(1, 3), times)
    text = spec_text(model, {"ask": "filter", "predict": 1}, {"ask": "smooth"}, {"ask": "viterbi"})
    solution = runner.solve(runner.loads(text))
    filtered, smoothed, decoded = exact_answers(solution).values()
    weights = paths(model, times, times)
    assert filtered["likelihood"] == smoothed["likelihood"] == sum(weights.values())
    assert decoded["p"] == max(weights.values())
    assert all(solution.show(label).blocks for label in "abc")
    if not decoded["p"]:
        assert filtered["beliefs"] is smoothed["beliefs"] is decoded["path"] is None
        return
    assert filtered["beliefs"] == [belief(model, time, min(time, times)) for time in range(1, times + 2)]
    assert smoothed["beliefs"] == [belief(model, time, times) for time in range(1, times + 1)]
    best = [path for path, p in weights.items() if p == decoded["p"]]
    assert tuple(decoded["path"]) == min(best, key=lambda path: path[::-1])
    assert sorted(spelled(answers_of(solution)["c"].leeway()["path",])) == best


def test_a_thousand_observations_agree_with_hmmlearn():
    model = random_model(random.Random(1), 4, 1000, whole=1000) | {"initial_at": 1}
    peer = CategoricalHMM(4)
    peer.startprob_ = numpy.array([*model["initial"].values()], float)
    peer.transmat_ = numpy.array([[*row.values()] for row in model["transition"].values()], float)
    peer.emissionprob_ = numpy.array([[*row.values()] for row in model["emission"].values()], float)
    seen = numpy.array([["xy".index(sign)] for sign in model["observations"]])
    solution = runner.solve(runner.loads(spec_text(model, {"ask": "smooth"}, {"ask": "viterbi"})))
    smoothed, decoded = exact_answers(solution).values()

    def logarithm(value):
        return log(value.numerator) - log(value.denominator)

    assert numpy.array([[*row.values()] for row in smoothed["beliefs"]], float) == pytest.approx(
        peer.predict_proba(seen)
    )
    assert logarithm(smoothed["likelihood"]) == pytest.approx(peer.score(seen))
    assert logarithm(decoded["p"]) == pytest.approx(peer.decode(seen)[0])
    assert solution.answers["b"]["p"].startswith("~")
    assert len(solution.show("a")._repr_html_()) < 1_500_000


def test_a_huge_fraction_is_exact_only_if_it_is_short_in_lowest_terms():
    huge = 7**2000
    for short in (Fraction(1, 3), Fraction(1), Fraction(1, 10**24 - 1), Fraction(10**23, 10**24 - 1)):
        found = quotient(short.numerator * huge, short.denominator * huge)
        assert found == short and not isinstance(found, Approximate)
    for top in (huge // 3, 5):
        found = quotient(top, huge)
        assert isinstance(found, Approximate) and abs(found / Fraction(top, huge) - 1) < Fraction(1, 10**45)


@pytest.mark.parametrize("seed", range(30))
def test_a_stationary_distribution_is_given_just_when_it_is_unique(seed):
    dice = random.Random(seed)
    moves = random_model(dice, dice.randint(2, 5), 0, whole=dice.choice([1, 2]))["transition"]
    model = {"kind": "hmm", "transition": moves}
    found = answer(model, "stationary")["distribution"]
    matrix = numpy.array([[*row.values()] for row in moves.values()], float)
    assert (found is not None) == (numpy.linalg.matrix_rank(matrix - numpy.eye(len(moves))) == len(moves) - 1)
    assert write_up(model, "stationary")
    if found:
        assert sum(map(exact, found.values())) == 1
        assert all(exact(found[new]) == sum(exact(found[old]) * moves[old][new] for old in moves) for new in moves)


STUCK = {
    "kind": "hmm",
    "initial": {"on": 1},
    "transition": {"on": {"on": 0.5, "off": 0.5}, "off": {"off": 1}},
    "emission": {"on": {"hum": 1}, "off": {"hush": 1}},
    "observations": ["hum", "hush", "hum", "hum"],
}


@pytest.mark.parametrize("ask", ["filter", "smooth", "viterbi"])
def test_the_document_names_the_step_that_is_impossible(ask):
    assert states(write_up(STUCK, ask)[-1], time=3, seen="hum")
    assert documents(spec_text(STUCK, {"ask": ask}, detail="brief"), "md")


@pytest.mark.parametrize("ask", ["filter", "smooth", "viterbi"])
def test_the_sentence_on_impossible_observations_can_be_translated(ask):
    english = "The observations are impossible: no state that can be reached at time {time} can give {seen}."
    spec = spec_text(STUCK, {"ask": ask}, phrases={english: "Zur Zeit {time} ist {seen} unmöglich."})
    assert "Zur Zeit 3 ist hum unmöglich." in documents(spec, "md")["doc.md"].decode()


def test_a_chain_is_predicted_from_either_start():
    chain = STUCK | {"emission": None, "observations": None}
    question = {"ask": "filter", "predict": 2}
    from_zero, from_one = answers(chain, question, question | {"with": {"initial_at": 1}})
    assert [belief["on"] for belief in from_zero["beliefs"]] == ["1/2", "1/4"]
    assert [belief["on"] for belief in from_one["beliefs"]] == [1, "1/2"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"initial": {"no": 1}}, "unknown state 'no'"),
        ({"initial": None}, "needs 'initial'"),
        ({"transition": {"on": {"on": 0.9}, "off": {"off": 1}}}, "add up to 0.9"),
        ({"emission": {"on": {"hum": 1, "hush": 0}}}, "no row for 'off'"),
        ({"emission": None}, "need an 'emission'"),
        ({"observations": ["hum", "hmu"]}, "did you mean 'hum'"),
        ({"observations": []}, "no step to take"),
    ],
)
def test_a_mistake_is_named(changes, cause):
    assert cause in str(refusal(spec_text(STUCK | changes, {"ask": "filter"})))
