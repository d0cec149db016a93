"""Learning from episodes, against the definitions written out and against sums done by hand."""

import random
from fractions import Fraction
from statistics import mean

import pytest

from tests.helpers import answer, exact

HALF = Fraction(1, 2)


def recorded(episodes, discount=HALF, **keys):
    return {"kind": "episodes", "discount": discount, "episodes": episodes} | keys


def random_episodes(seed):
    dice = random.Random(seed)
    walks = [dice.choices("ABC", k=dice.randint(2, 6)) for _ in range(dice.randint(1, 4))]
    return [[[w[i], dice.choice("lr"), w[i + 1], dice.randint(-3, 3)] for i in range(len(w) - 1)] for w in walks]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("visits", ["every", "first"])
def test_direct_evaluation_is_the_mean_of_discounted_sums(seed, visits):
    episodes = random_episodes(seed)
    seen = {}
    for episode in episodes:
        for i, (state, *_) in enumerate(episode):
            if visits == "every" or all(earlier[0] != state for earlier in episode[:i]):
                seen.setdefault(state, []).append(sum(HALF**n * step[3] for n, step in enumerate(episode[i:])))
    values = answer(recorded(episodes), "learn", algorithm="direct", visits=visits)["values"]
    assert {state: exact(value) for state, value in values.items()} == {s: mean(each) for s, each in seen.items()}


@pytest.mark.parametrize("seed", range(10))
def test_a_model_is_frequencies_and_means(seed):
    episodes = random_episodes(seed)
    steps = [step for episode in episodes for step in episode]
    model = answer(recorded(episodes), "learn", algorithm="model")["transitions"]
    for state, action, to, _ in steps:
        tries = [step for step in steps if step[:2] == [state, action]]
        rewards = [Fraction(step[3]) for step in tries if step[2] == to]
        assert exact(model[state][action][to]["p"]) == Fraction(len(rewards), len(tries))
        assert exact(model[state][action][to]["reward"]) == mean(rewards)


@pytest.mark.parametrize("seed", range(10))
def test_updates_add_a_share_of_the_error(seed):
    episodes = random_episodes(seed)
    steps = [step for episode in episodes for step in episode]
    values = dict.fromkeys("ABC", 0)
    q = {state: {step[1]: 0 for step in steps} for state in "ABC"}
    by_td = []
    by_q = []
    for state, action, to, reward in steps:
        values[state] += (reward + HALF * values[to] - values[state]) / 3
        q[state][action] += (reward + HALF * max(q[to].values()) - q[state][action]) / 3
        by_td.append(values[state])
        by_q.append(q[state][action])
    for algorithm, updates in (("td", by_td), ("q_learning", by_q)):
        assert [*map(exact, answer(recorded(episodes), "learn", algorithm=algorithm, rate="1/3")["updates"])] == updates


def test_td_gives_every_state_that_occurs_and_reads_the_last_one_of_an_episode():
    found = answer(recorded([[["A", "go", "B", 2]]]), "learn", algorithm="td", rate=0.5, initial={"B": 8})
    assert found["values"] == {"A": 3, "B": 8}


def test_an_untried_action_counts_as_0_only_where_it_is_open():
    episodes = [[["B", "fall", "X", -8]], [["A", "go", "B", 0]]]
    keys = {"algorithm": "q_learning", "rate": 1}
    assert answer(recorded(episodes), "learn", **keys)["q"] == {"B": {"fall": -8}, "A": {"go": 0}}
    assert answer(recorded(episodes, actions={"A": ["go"], "B": ["fall"]}), "learn", **keys)["q"]["A"] == {"go": -4}
