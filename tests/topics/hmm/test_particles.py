"""The particle filter and the probability of a run, against plain versions and the forward algorithm."""

import random
from fractions import Fraction
from itertools import product

import pytest

from tests.helpers import SPECS, answer, answers, refusal, spec_text
from tests.marking.students import mistakes

pytestmark = pytest.mark.slow
HEDGEHOG = (SPECS / "hedgehog.yaml").read_text(encoding="utf-8")


def random_model(dice):
    def row(names):
        tenths = dice.choices(names, k=dice.choice([1, 10, 10]))
        return {name: Fraction(tenths.count(name), len(tenths)) for name in names}

    states = [*"abc"[: dice.randint(2, 3)]]
    return {
        "kind": "hmm",
        "initial": row(states),
        "initial_at": dice.randint(0, 1),
        "transition": {state: row(states) for state in states},
        "emission": {state: row("xy") for state in states},
        "observations": dice.choices("xy", k=dice.randint(1, 3)),
    }


def drawn(weights, u):
    """From an urn with a ball for each tenth of weight."""
    urn = [state for state, weight in weights.items() for _ in range(int(10 * weight))]
    return urn[int(u * len(urn))]


def test_the_filter_is_the_plain_one():
    died = 0
    for dice in map(random.Random, range(150)):
        model = random_model(dice)
        start = particles = dice.choices(list(model["transition"]), k=dice.randint(1, 4))
        numbers = [Fraction(dice.randrange(20), 20) for _ in range(24)]
        steps, left = [], iter(numbers)
        for time, seen in enumerate(model["observations"]):
            if time or not model["initial_at"]:
                particles = [drawn(model["transition"][state], next(left)) for state in particles]
            weights = {state: particles.count(state) * row[seen] for state, row in model["emission"].items()}
            steps.append([particles, weights])
            particles = [drawn(weights, next(left)) for _ in particles] if any(weights.values()) else None
            steps[-1].append(particles)
            if not particles:
                break
        found = answer(model, "particles", start=start, random=numbers)
        assert [[each["moved"], exactly(each["weights"]), each["particles"]] for each in found["steps"]] == steps
        belief = particles and {state: Fraction(particles.count(state), len(start)) for state in model["transition"]}
        assert (found["belief"] and exactly(found["belief"])) == belief
        died += not particles
    assert died > 3


def exactly(numbers):
    return {name: Fraction(number) for name, number in numbers.items()}


def test_the_runs_add_up_to_one_and_to_the_likelihood():
    for dice in map(random.Random, range(15)):
        model = random_model(dice)
        first_at = dice.randint(model["initial_at"], 1)
        runs = product(model["transition"], repeat=len(model["observations"]) + 1 - first_at)
        questions = {
            str(i): {"ask": "sequence", "states": run, "first_at": first_at, "observed": True}
            for i, run in enumerate(runs)
        }
        found = answers(model, questions=questions)
        assert sum(Fraction(each["p"]) for each in found) == 1
        assert sum(Fraction(each["joint"]) for each in found) == Fraction(answer(model, "filter")["likelihood"])
        assert max(Fraction(each["joint"]) for each in found) <= Fraction(answer(model, "viterbi")["p"])


def test_a_run_from_a_known_state_needs_no_initial_distribution():
    chain = {"kind": "hmm", "transition": {"a": {"a": "1/3", "b": "2/3"}, "b": {"a": "1/4", "b": "3/4"}}}
    assert answer(chain, "sequence", states=[*"abba"], given_first=True)["p"] == "1/8"
    assert "given_first" in str(refusal(spec_text(chain, {"ask": "sequence", "states": ["a"]})))


def test_a_particle_that_is_moved_wrongly_is_one_mistake():
    slip = {"steps.2.moved.1": "shed", "steps.2.weights.hedge": "0.8", "steps.2.weights.shed": "0.2"}
    slip |= {"steps.2.particles.1": "hedge"}
    found = mistakes(HEDGEHOG, slip, "b")
    assert [name for name, verdict in found.items() if verdict == "wrong"] == ["steps.2.moved.1"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (", 0.77]", "]", "has 15 numbers, and needs 16"),
        ("0.77]", "1]", "less than 1"),
        ("start: [hedge,", "start: [hegde,", "did you mean 'hedge'"),
        ("states: [logs, hedge]", "states: [logs]", "a state for each observation"),
    ],
)
def test_a_faulty_question_is_an_error(old, new, message):
    assert message in str(refusal(HEDGEHOG.replace(old, new)))
