"""What a sheet says under an author's own statement and prompt."""

from tests.helpers import documents, spec_text
from tests.topics.mdp.twins import machine, pond, trips


def sheet(problem, **question):
    text = spec_text(problem, question | {"prompt": "Answer."}, statement="A story.")
    return documents(text, "md", questions_only=True)["doc.md"].decode().replace("\xa0", " ")


def test_a_grid_states_its_discount_noise_and_living_reward():
    told = sheet(pond(1, living_reward=-0.04), ask="best_policy")
    assert all(fact in told for fact in ("= 0.9$", "probability $0.8$", "each side with $0.1$", "earns $-0.04$"))


def test_value_iteration_says_which_values_its_policy_comes_from():
    assert "final values, $V _ {3}$" in sheet(machine(4), ask="value_iteration", iterations=3)
    assert "final values" not in sheet(machine(4), ask="value_iteration", iterations=3, marks={"rounds": 1})


def test_learning_says_what_the_last_state_is_worth_only_if_it_can_have_a_value():
    keys = {"ask": "learn", "algorithm": "td", "rate": 0.5}
    ending = trips(1) | {"episodes": [[["A", "go", "X", 1]]]}
    assert "last state" in sheet(trips(1), **keys)
    assert "last state" in sheet(ending, **keys, initial={"X": 2})
    assert "last state" not in sheet(ending, **keys)


def test_q_learning_gives_the_actions_of_every_state():
    steps = [[f"s{i}", "go", f"s{i + 1}", 1] for i in range(40)]
    problem = {"kind": "episodes", "discount": 1, "episodes": [steps], "actions": {step[0]: "go" for step in steps}}
    assert "s38 and s39; none in s40" in sheet(problem, ask="learn", algorithm="q_learning", rate=1)
