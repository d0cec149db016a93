"""`satisfy` against brute force."""

import random

import pytest

import runner
from renderers.document import plain
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import refusal, spec_text
from tests.topics.logic.oracles import is_true, logic, propositional, text, worlds


def scheme_of(*knowledge):
    return Marker(runner.loads(spec_text(logic(*knowledge), {"ask": "satisfy"}))).schemes["a"]


def marked(scheme, model, satisfiable="yes"):
    return mark(scheme, lambda cell: {"model": model, "satisfiable": satisfiable}[cell.key])


def test_just_the_models_are_right():
    seen = set()
    for seed in range(30):
        dice = random.Random(seed)
        knowledge = [propositional(dice, 2) for _ in range(4)]
        scheme = scheme_of(*(text(each, dice) for each in knowledge), "P or Q or R or S or true")
        rows = [(true, all(is_true(each, true) for each in knowledge)) for true in worlds("PQRS")]
        seen.add(satisfiable := any(is_model for _, is_model in rows))
        assert scheme.answer.data["satisfiable"] == satisfiable
        assert (marked(scheme, "", "no").points == 1) == (not satisfiable)
        if satisfiable:
            assert ({(name,) for name, value in scheme.answer.data["model"].items() if value}, True) in rows
        for true, is_model in rows:
            model = {name: str((name,) in true) for name in "PQRS"}
            assert marked(scheme, model).cells["model",].verdict == ("right" if is_model else "wrong")
    assert seen == {True, False}


def test_any_of_very_many_models_is_right():
    scheme = scheme_of(*(f"A{i} or B{i}" for i in range(40)))
    assert marked(scheme, ", ".join(f"{'AB'[i % 2]}{i}" for i in range(40))).is_right
    assert not marked(scheme, ", ".join(f"{'AB'[i % 2]}{i}" for i in range(39))).is_right


@pytest.mark.parametrize(
    ("verdict", "entries"),
    [
        ("right", "¬P, Q, ¬On(A, B)|~p q|{Q}|P = F, Q = T, On(A,B) = T|P:0 Q:1|Q ∧ ¬P|not P and Q|P=false; Q=true."),
        ("wrong", "P, Q|Q, ¬Q|P = T, Q = F|none|¬P"),
        ("unread", "Z, Q|Q = maybe|F, T, F|P or Q"),
    ],
)
def test_how_a_model_is_written(verdict, entries):
    scheme = scheme_of("P or Q", "P -> On(A, B)", "On(A, B) -> not P")
    assert [each for each in entries.split("|") if marked(scheme, each).cells["model",].verdict != verdict] == []


def test_as_a_multiple_choice_each_option_is_a_whole_assignment_and_just_one_is_a_model():
    question = {"ask": "satisfy", "marks": {"model": 1}, "options": 4}
    (part,) = runner.loads(spec_text(logic("P or Q", "Q -> R"), question)).parts
    options = {letter: each for letter, each in part.choice.values().items() if each is not None}  # "none" is one
    assert [[each.removeprefix("not ") for each in option] for option in options.values()] == [["P", "Q", "R"]] * 3
    models = [letter for letter, each in options.items() if ("R" if "Q" in each else "P") in each]
    assert models == [part.choice.right]


def test_feedback_names_the_sentence_that_is_false():
    scheme = scheme_of("P or Q", "P -> Q")
    told = scheme.part.question.diagnosis(scheme.part.problem, scheme.answer, ("model",), ["P", "not Q"])
    assert plain(told) == "That makes S2 false."


@pytest.mark.parametrize(("knowledge", "message"), [(["P(?x)"], "with variables"), ([], "there is no symbol")])
def test_errors(knowledge, message):
    assert message in str(refusal(spec_text(logic(*knowledge), {"ask": "satisfy"})))
