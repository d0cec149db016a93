"""What a student gets for going on rightly from one slip. Each response was worked from its sheet."""

import pytest

import runner
from runner.exercise.answer import VOID
from runner.exercise.follow_through import apply
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.reading.errors import Place
from tests.helpers import SPECS, spec_text
from tests.topics.optimisation.test_optimisation_answers import Function, Queens, Tour, problems

SLIPS = {
    "a neighbour's value leads the climb another way": (
        "optimisation-variants",
        "a",
        {"neighbours.4.value": "33"},
        {"path.2": "(1, 2)", "values.2": "31"},
    ),
    "a wrong parent has other children": (
        "five-queens",
        "b",
        {"parents.1.2": "4"},
        {"children.1": "42153", "children.2": "41415", "children_fitness.1": "8"},
    ),
    "a wrong length makes a proposal look better, which saves a random number": (
        "bakery",
        "b",
        {"steps.1.value": "26"},
        {"steps.1.change": "-1", "steps.1.p": "1", "steps.2.change": "-3"},
    ),
    "an ant takes the wrong town": (
        "bakery",
        "a",
        {"tour.3": "Dunn"},
        {"steps.3.Bray": "0.333", "steps.3.Dunn": "0", "steps.3.Elm": "0.667", "tour.4": "Elm", "length": "23"}
        | {"pheromone.Ash-Bray": "2.97", "pheromone.Ash-Cole": "4.57", "pheromone.Cole-Dunn": "2.97"}
        | {"pheromone.Dunn-Elm": "4.57", "pheromone.Bray-Elm": "2.97", "pheromone.Cole-Elm": "3.2"}
        | {"pheromone.Bray-Dunn": "1.6"},
    ),
}


def typed(value):
    return [*map(str, value)] if isinstance(value, list) else str(value)


def mistakes(example, label, answers):
    """The verdicts that are not "right", where the blanks that are not given have the key."""
    marker = Marker(runner.load(SPECS / f"{example}.yaml"))
    entries = {slot.cell.name: typed(slot.key) for slot in marker.schemes[label].marked() if slot.key is not VOID}
    entries = {f"{label}.{name}": value for name, value in (entries | answers).items()}
    marking = marker.mark(Response("s", "1", entries, Place("s"))).questions[label]
    return {each.slot.cell.name: str(each.verdict) for each in marking.counted() if each.verdict != "right"}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_wrong_in_one_place(name):
    example, label, slip, carried = SLIPS[name]
    assert mistakes(example, label, slip | carried) == dict.fromkeys(slip, "wrong") | dict.fromkeys(carried, "follows")


@pytest.mark.parametrize(
    ("example", "label", "answers"),
    [
        ("five-queens", "b", {"children.1": "42|542", "children.2": "1, 3, 4, 1, 5", "shares.1": "34.8%"}),
        ("bakery", "a", {"steps.2.Cole": "-", "steps.2.Bray": "0.294", "tour.2": "cole"}),
        ("bakery", "b", {"state": "Ash → Bray → Cole → Dunn → Elm → Ash", "steps.1.p": "0.687"}),
        ("optimisation-variants", "a", {"path.2": "x = 2, y = 1", "state": {"y": "2", "x": "3"}}),
    ],
)
def test_other_spellings_are_right(example, label, answers):
    assert mistakes(example, label, answers) == {}


@pytest.mark.slow
def test_every_rule_of_a_climb_gives_the_key_from_the_key():
    checked = 0
    for problem in problems(Queens, Function, Tour, count=8):
        question = {"ask": "climb", "start": problem.state()}
        scheme = Marker(runner.loads(spec_text(problem.keys, question))).schemes["a"]
        for slot in scheme.slots.values():
            if slot.cell.rule and slot.key is not VOID:
                assert apply(slot.cell.rule, scheme.answer.at) == slot.key
                checked += 1
    assert checked > 100
