"""Responses to the examples with one natural slip, carried on by the student's own arithmetic."""

import re
from functools import cache

import pytest

import runner
from runner.exercise.answer import VOID
from runner.marking.diagnosis import kind_of_mistake
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import SPECS, documents

STOPS_EARLY = {"path.3": "", "values.3": "", "state": "2, 4, 3, 3, 5"}
SLIPS = {
    "a value that seems perfect stops the climb": ("five-queens", "a", {"values.2": "0"}, STOPS_EARLY),
    "dashes stand for the empty rows": ("five-queens", "a", {"values.2": "0"}, STOPS_EARLY | {"path.3": "-"}),
    "a neighbour's wrong value is copied": (
        "five-queens",
        "a",
        {"neighbours.1.value": "1"},
        STOPS_EARLY | {"best_neighbours": "1", "path.2": "1, 2, 3, 3, 5", "values.2": "1", "state": "1, 2, 3, 3, 5"},
    ),
    "a value that seems poor makes the climb go on": (
        "five-queens",
        "a",
        {"values.3": "2"},
        {"path.4": "4, 4, 1, 3, 5", "values.4": "1", "path.5": "2, 4, 1, 3, 5", "values.5": "0"},
    ),
    "the bias is found from a wrong slope": ("kettle", "b", {"weights.2": "1.5"}, {"weights.1": "1"}),
    "the right boundary has the wrong scale": (
        "moths",
        "a",
        {"weights.2": "2"},
        {"weights.1": "-10", "weights.3": "2", "width": "1/√2"},
    ),
    "the weights are multiplied by the exponential of a wrong alpha": (
        "moths",
        "b",
        {"rounds.3.alpha": "ln 3"},
        {f"rounds.3.weights.{row}": f"{share / 30:.3g}" for row, share in enumerate([4, 9, 1, 9, 7], 1)},
    ),
    "a Q-value is carried through a value that has no blank": (
        "espresso",
        "e",
        {"q_rounds.1.clean.brew": "12"},
        {"q_rounds.2.clean.gently": "9", "q_rounds.2.clean.brew": "9.25", "q_rounds.2.scaled.descale": "4"},
    ),
}


def response(scheme, answers):
    """The key, but for these entries."""
    keys = {slot.cell.name: "" if slot.key is VOID else slot.key for slot in scheme.slots.values()}
    return {name: [*map(str, key)] if isinstance(key, list) else str(key) for name, key in keys.items()} | answers


@cache
def scheme_for(example, label):
    return Marker(runner.load(SPECS / f"{example}.yaml")).schemes[label]


def mistakes(example, label, answers):
    scheme = scheme_for(example, label)
    entries = response(scheme, answers)
    cells = mark(scheme, lambda cell: entries[cell.name]).counted()
    return {each.slot.cell.name: each for each in cells if each.verdict != "right"}


def verdicts(*arguments):
    return {name: str(each.verdict) for name, each in mistakes(*arguments).items()}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_wrong_in_one_place(name):
    example, label, slip, carried = SLIPS[name]
    assert verdicts(example, label, slip | carried) == dict.fromkeys(slip, "wrong") | dict.fromkeys(carried, "follows")


def test_empty_rows_earn_nothing_if_the_student_has_given_up():
    found = verdicts("five-queens", "a", STOPS_EARLY | {"values.2": "0", "state": ""})
    assert found == {"values.2": "wrong"} | dict.fromkeys(STOPS_EARLY, "blank")
    assert verdicts("five-queens", "a", STOPS_EARLY | {"values.2": "2"})["path.3"] == "blank"


DEAD_END = {f"trace.1.domains.{name}": values for name, values in zip("ABCD", ["1", "2", "1, 2", "3"], strict=True)}
DEAD_END |= {"trace.2.assigned": "B=2"} | {f"trace.2.domains.{name}": "" for name in "ABCD"}


def test_domains_stay_empty_at_the_students_own_dead_end():
    assert verdicts("rehearsals", "b", DEAD_END)["trace.2.domains.C"] == "follows"
    assert verdicts("rehearsals", "b", DEAD_END | {"trace.2.assigned": "C=1"})["trace.2.domains.C"] == "blank"


EXACT = [
    ("moths", "a", "width", "√2", None),
    ("moths", "a", "width", "2/sqrt(2)", None),
    ("moths", "a", "width", "√3", "wrong"),
    ("moths", "a", "width", "√", "unread"),
    ("moths", "a", "width", "1 + 0.414", "unread"),
    ("moths", "a", "width", "exp(9^9^9)", "unread"),
    ("moths", "b", "rounds.1.alpha", "½ ln 4", None),
    ("moths", "b", "rounds.1.alpha", "log 2", "unread"),
    ("bakery", "b", "steps.1.p", "e^(-3/8)", None),
    ("bakery", "b", "steps.1.p", "p = exp(−3/8)", None),
]


@pytest.mark.parametrize(("example", "label", "name", "typed", "verdict"), EXACT)
def test_an_irrational_number_may_be_given_exactly(example, label, name, typed, verdict):
    assert verdicts(example, label, {name: typed}).get(name) == verdict


@pytest.mark.parametrize(("typed", "kind"), [("0.3", "rounded"), ("0.300", None)])
def test_a_number_with_all_its_digits_was_not_rounded_too_far(typed, kind):
    assert kind_of_mistake(mistakes("hedgehog", "a", {"factors.1": typed})["factors.1"]) == kind


@pytest.mark.parametrize(
    ("example", "is_sheet", "said", "not_said"),
    [
        ("quick-fire", True, "Mark one option", "for an empty list"),
        ("moths", True, "How many rows does the vote", "Rows that the vote"),
        ("moths", False, r"g _ \{0\} \\approx -0.3775", r"\\approx \(-0.3775\) \\approx"),
        ("bakery", False, r"In turn, .* 2\.667", "Write a list"),
    ],
)
def test_sheets_and_keys_say_only_what_applies(example, is_sheet, said, not_said):
    text = documents((SPECS / f"{example}.yaml").read_text(encoding="utf-8"), "md", questions_only=is_sheet)
    (text,) = (content.decode() for name, content in text.items() if name.endswith(".md"))
    assert re.search(said, text) and not re.search(not_said, text)
