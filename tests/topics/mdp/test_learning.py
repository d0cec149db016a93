"""Learning from episodes, against the definitions written out and against sums done by hand."""

import random
from fractions import Fraction
from statistics import mean

import pytest

import runner
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import answer, exact, refusal, spec_text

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


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("algorithm", ["q_learning", "sarsa"])
def test_with_a_rate_of_one_over_n_a_q_value_is_the_mean_of_its_samples(seed, algorithm):
    episodes, dice = random_episodes(seed), random.Random(seed)
    initial = {step[2]: {"l": dice.randint(-3, 3), "r": dice.randint(-3, 3)} for step in episodes[0]}
    q = {state: dict(initial.get(state, {"l": 0, "r": 0})) for state in "ABC"}
    samples, updates = {}, []
    for episode in episodes:
        for i, (state, action, to, reward) in enumerate(episode, 1):
            on_policy = q[to][episode[i][1]] if episode[i:] else 0
            samples.setdefault((state, action), []).append(
                reward + HALF * (on_policy if algorithm == "sarsa" else max(q[to].values()))
            )
            q[state][action] = mean(samples[state, action])
            updates.append(q[state][action])
    found = answer(recorded(episodes, actions=["l", "r"]), "learn", algorithm=algorithm, rate="1/n", initial=initial)
    assert [*map(exact, found["updates"])] == updates
    assert all(exact(value) == q[state][action] for state, row in found["q"].items() for action, value in row.items())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"initial": {"A": {"og": 1}}}, "no action 'og'"),
        ({"initial": {"Z": {"go": 1}}}, "no episode has a state"),
        ({"initial": {"A": {"go": [1]}}}, "must be one number"),
        ({"initial": {"A": {"go": 1}}, "algorithm": "td"}, "must be one number"),
        ({"rate": "1/t"}, "rate"),
    ],
)
def test_a_bad_start(keys, message):
    question = {"ask": "learn", "algorithm": "sarsa", "rate": 1} | keys
    assert message in str(refusal(spec_text(recorded([[["A", "go", "B", 2]]]), question)))


@pytest.mark.parametrize("key", ["updates", "values"])
def test_a_value_that_was_not_updated_is_wrong_however_near(key):
    question = {"ask": "learn", "algorithm": "td", "rate": 0.01, "initial": {"A": 2}, "marks": {key: 1}}
    scheme = Marker(runner.loads(spec_text(recorded([[["A", "go", "B", 3.234]]]), question))).schemes["a"]
    assert [mark(scheme, lambda cell, text=text: text).is_right for text in ("2", "2.01")] == [False, True]


def test_td_gives_every_state_that_occurs_and_reads_the_last_one_of_an_episode():
    found = answer(recorded([[["A", "go", "B", 2]]]), "learn", algorithm="td", rate=0.5, initial={"B": 8})
    assert found["values"] == {"A": 3, "B": 8}


def test_an_untried_action_counts_as_0_only_where_it_is_open():
    episodes = [[["B", "fall", "X", -8]], [["A", "go", "B", 0]]]
    keys = {"algorithm": "q_learning", "rate": 1}
    assert answer(recorded(episodes), "learn", **keys)["q"] == {"B": {"fall": -8}, "A": {"go": 0}}
    assert answer(recorded(episodes, actions={"A": ["go"], "B": ["fall"]}), "learn", **keys)["q"]["A"] == {"go": -4}
