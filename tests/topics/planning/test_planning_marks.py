"""What students get for plans, and for going on from a slip; and the pictures of blocks."""

from itertools import product

import pytest

import runner
from renderers.document import Paragraph, plain
from renderers.pictures.towers import Towers
from runner.documents.feedback import feedback
from runner.exercise.follow_through import apply
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.reading.errors import Place
from tests.helpers import SPECS, everything_in, spec_text
from tests.topics.planning.tasks import RandomTask

TOWER = (SPECS / "tower.yaml").read_text(encoding="utf-8")
FENCE = (SPECS / "fence.yaml").read_text(encoding="utf-8")


def marked(marker, answers):
    return marker.mark(Response("s", "1", answers, Place("s")))


def mistakes(text, label, answers):
    """The verdicts that are not "right", where the blanks that are not given have the key."""
    marker = Marker(runner.loads(text))
    slots = marker.schemes[label].slots.values()
    typed = {slot.cell.name: str(slot.key) if isinstance(slot.key, int) else slot.key for slot in slots} | answers
    marking = marked(marker, {f"{label}.{name}": value for name, value in typed.items()}).questions[label]
    return {each.slot.cell.name: str(each.verdict) for each in marking.counted() if each.verdict != "right"}


@pytest.mark.slow
def test_just_the_shortest_plans_are_right():
    others = 0
    for task in map(RandomTask, range(70)):
        if (length := task.shortest_length()) in (2, 3) and len(task.actions) ** length < 4000:
            slot = Marker(runner.loads(spec_text(task.keys(), {"ask": "plan"}))).schemes["a"].slots["plan",]
            for names in map(list, product(task.actions, repeat=length)):
                works = (state := task.replayed(names)) is not None and task.meets(state, task.goal)
                assert slot.is_right(names) == works
                others += works and names != slot.key
    assert others > 20


@pytest.mark.slow
def test_every_rule_gives_the_key_from_the_key():
    checked = 0
    for task in map(RandomTask, range(40)):
        names = list(task.moves(task.start))[:2] or list(task.actions)[:2]
        asks = [{"ask": "planning_graph", "negations": each} for each in ("all", "needed")]
        asks += [{"ask": "relaxed"}, {"ask": "progress", "actions": names}, {"ask": "regress", "actions": names}]
        for scheme in Marker(runner.loads(spec_text(task.keys(), *asks))).schemes.values():
            for slot in scheme.slots.values():
                if slot.cell.rule and slot.key is not None:
                    assert apply(slot.cell.rule, scheme.answer.at) == slot.key
                    checked += 1
    assert checked > 300


@pytest.mark.parametrize(
    ("plan", "told"),
    [
        (
            "Unstack(A, B), PickUp(C), PutDown(A)",
            "action 2, PickUp(C), cannot be taken: Clear(C) and Empty do not hold",
        ),
        ("1. Unstack(A, B) 2. Stack(A, A)", "action 2, Stack(A, A), cannot be taken: A ≠ A and Clear(A) do not hold"),
        ("(unstack a b) (putdown a)", "do not reach the goal: On(B, A) and On(C, B) do not hold"),
        (
            "Unstack(A, B), Stack(A, B), Unstack(A, B), PutDown(A), Unstack(B, C), Stack(B, A), PickUp(C), Stack(C, B)",
            "it has 8 actions, and a shortest plan has 6",
        ),
    ],
)
def test_feedback_says_what_is_wrong_with_a_plan(plan, told):
    marker = Marker(runner.loads(TOWER))
    blocks = feedback(marker.spec, marked(marker, {"c.plan": plan})).blocks
    assert any(told in plain(block.text) for block in blocks if isinstance(block, Paragraph))


def test_a_plan_with_an_unknown_action_goes_to_a_grader():
    assert mistakes(TOWER, "c", {"plan": "Unstack(A, B), Drop(A)"}) == {"plan": "unread"}


def test_an_action_that_can_never_be_taken_is_wrong():
    parcels = (SPECS / "planning-variants.yaml").read_text(encoding="utf-8")
    assert mistakes(parcels, "a", {"plan": "Drive(Farm, Quay)"}) == {"plan": "wrong"}


def test_a_goal_may_be_written_as_a_conjunction():
    assert mistakes(TOWER, "b", {"goals.1": "On(B,A) ∧ Holding(C)∧Clear(B)"}) == {}


def test_a_slip_in_a_state_or_a_goal_is_carried():
    forgot = {
        "states.1": "Holding(A), On(B, C), OnTable(C)",
        "state": "On(B, C), OnTable(C), OnTable(A), Clear(A), Empty",
        "applicable": "PickUp(A)",
    }
    assert mistakes(TOWER, "a", forgot) == {"states.1": "wrong", "state": "follows", "applicable": "follows"}
    dropped = {"goals.1": "Holding(C), Clear(B)", "goal": "Clear(B), OnTable(C), Clear(C), Empty"}
    assert mistakes(TOWER, "b", dropped) == {"goals.1": "wrong", "goal": "follows"}


def test_a_missed_mutex_is_carried():
    """With Clean and Loaded not mutex at level 1, Paint goes with keeping Clean, and the goals come a level early."""
    missed = {"literal_mutexes.1": "none", "action_mutexes.2": "{Dip, Rinse}, {Paint, Rinse}", "level": "2"}
    missed |= {"literal_mutexes.2": "none", "action_mutexes.3": "(Rinse, Dip); (rinse, paint)"}
    verdicts = mistakes(FENCE, "a", missed | {"literal_mutexes.3": "none"})
    assert (
        verdicts.pop("literal_mutexes.1") == "wrong" and "level" in verdicts and set(verdicts.values()) == {"follows"}
    )


@pytest.mark.parametrize("text", [TOWER, FENCE], ids=["tower", "fence"])
def test_none_in_every_blank_earns_only_where_it_is_right(text):
    marker = Marker(runner.loads(text))
    names = [f"{label}.{slot.cell.name}" for label, scheme in marker.schemes.items() for slot in scheme.marked()]
    script = marked(marker, dict.fromkeys(names, "none"))
    assert all(not each.credit or not each.slot.key for q in script.questions.values() for each in q.counted())


def scenes(text):
    pictures = [each for each in everything_in(runner.loads(text).problem.exhibits()) if isinstance(each, Towers)]
    return [(scene.towers, scene.held, scene.unplaced) for picture in pictures for scene in picture.scenes]


def test_blocks_are_drawn_only_where_the_atoms_place_them():
    goal = [["A", "B", "C"]], "", ["A"]
    assert scenes(TOWER) == [([["C", "B", "A"]], "", []), goal]
    assert scenes(TOWER.replace("[On(A, B), On", "[Holding(A), On")) == [([["C", "B"]], "A", []), goal]
    assert len(scenes(TOWER.replace("goal: [On(B, A)", "goal: [On(B, C)"))) == 1
    for start in ("On(B, C)", "On(A, C), On(B, C)", "On(A, B), On(B, A)", "On(A, B), OnTable(A), On(B, C)"):
        assert scenes(TOWER.replace("On(A, B), On(B, C)", start)) == []
