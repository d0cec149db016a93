"""What the machine settles, and what it leaves to a person."""

from dataclasses import replace

import numpy as np
import pytest

from runner.scanning import demo_ink
from runner.scanning.blanks import read_blanks
from runner.scanning.ink import Ink
from runner.scanning.readings import Doubt
from runner.services.reading_scripts import decide
from tests.scanning.distortions import black_and_white
from tests.scanning.quiz import QUIZ, RIGHT, box_of, filled, printed

pytestmark = pytest.mark.slow
COST, TICK = "a.cost", "b.correct"
TREE = """
title: Tree
problem: {kind: tree, tree: [[5, 6], [3, 9]]}
questions: {a: {ask: game_tree, algorithm: alphabeta}}
"""


def readings(page, text=QUIZ, boxes=None):
    """The page is straight already, which saves time."""
    on_page = [box for box in boxes or printed(text)[0].boxes if box.page == 1]
    return read_blanks(Ink(255 - page, 255 - filled({}, text=text)), on_page)


def decisions(page, text=QUIZ):
    copy, marker = printed(text)
    return decide(marker, copy.boxes, {1: readings(page, text)})


@pytest.mark.parametrize("slip", ["31", "-37", "3.7", "377", "3"])
def test_a_slip_waits_with_its_reading(slip):
    decision = decisions(filled({COST: slip}))[COST]
    assert (decision.settled, decision.entry) == (False, slip)


def test_a_wrong_path_waits_and_a_clear_wrong_tick_does_not():
    found = decisions(filled({"a.path": "S, G", TICK: "C"}))
    assert {blank: (each.entry, each.settled) for blank, each in found.items()} == {
        "a.path": ("S, G", False),
        COST: ("", True),
        TICK: ("C", True),
    }


COSTS = """
title: Costs
problem: {kind: graph, edges: [[S, A, 4], [A, B, 2], [B, G, 1]], start: S, goal: G, heuristic: {S: 1, A: 1, B: 1}}
questions: {a: {ask: heuristic_check, marks: {states: 1}}}
"""


def test_a_cell_whose_line_could_hide_the_answer_is_not_surely_empty():
    found = decisions(filled({"a.states.S.true_cost": "7"}, text=COSTS), COSTS)
    assert [found[f"a.states.{state}.true_cost"].settled for state in "SABG"] == [True, True, False, True]


def strike(page, pen, left, top, right, bottom):
    pen.line(page, [(left - 2, (top + bottom) / 2 + 1), (right + 1, (top + bottom) / 2 - 1)])


def cross(page, pen, left, top, right, bottom):
    pen.line(page, [(left - 1, top), (right, bottom)])
    pen.line(page, [(left - 1, bottom), (right, top)])


def slash(page, pen, left, top, right, bottom):
    pen.line(page, [(left - 2, bottom + 1), (right + 1, top - 1)])


def scribble(page, pen, left, top, right, bottom):
    pen.line(page, [(x, bottom if i % 2 else top) for i, x in enumerate(np.linspace(left, right, 9))])


def second_answer(page, pen, left, top, right, bottom):
    pen.write(page, "50", (right + 10, top - 5, right + 45, bottom + 5))


def answer_beside(page, pen, left, top, right, bottom):
    edge = box_of(COST).box[2]
    pen.write(page, "50", (edge + 10, top - 5, edge + 45, bottom + 5))


def arrow_out(page, pen, left, top, right, bottom):
    pen.line(page, [(right + 2, bottom), (right + 25, bottom + 25)])


@pytest.mark.parametrize("change", [strike, cross, slash, scribble, second_answer, answer_beside, arrow_out])
def test_a_right_answer_waits_if_the_student_took_it_back(change):
    page, pen = filled({}), demo_ink.Pen(2, 40)
    room = pen.write(page, "37", box_of(COST).box)
    assert decisions(page)[COST].settled
    change(page, pen, *room)
    assert not decisions(page)[COST].settled


@pytest.mark.parametrize("style", ["cross", "check", "fill"])
def test_a_tick_is_settled_unless_there_is_a_half_erased_one(style):
    page = filled({})
    demo_ink.Pen(1, 60).tick(page, box_of(TICK, "B").box, style)
    assert decisions(page)[TICK].entry == "B"
    assert decisions(page)[TICK].settled
    demo_ink.Pen(1, 205).tick(page, box_of(TICK, "A").box, style)
    assert not decisions(page)[TICK].settled


def test_two_ticks_where_one_is_asked_for_wait():
    assert decisions(filled({TICK: ["A", "B"]}))[TICK].why_waiting == Doubt.TWO_ANSWERS


def test_a_blank_is_not_surely_empty_if_it_is_faintly_written_or_hidden():
    assert not decisions(filled({COST: "37"}, grey=215))[COST].settled
    page = filled({})
    left, top, right, bottom = (round(edge * 200 / 72) for edge in box_of(COST).box)
    page[top - 9 : bottom + 9, left - 9 : right + 9] = 255
    assert decisions(page)[COST].why_waiting == Doubt.HIDDEN


def test_pencil_that_a_copier_lost_is_not_taken_for_nothing():
    found = decisions(black_and_white(filled(grey=170), threshold=150))
    assert {each.why_waiting for each in found.values()} == {Doubt.WASHED_OUT}


def test_a_1_on_the_side_of_a_cell_is_not_overlooked():
    page, cell = filled({}), box_of("a.trace.1.taken")
    left, top, *_ = cell.box
    demo_ink.Pen(1, 40).line(page, [(left + 0.3, top + 9), (left + 0.3, top + 19)])
    assert not next(each for each in readings(page) if each.blank == cell.blank).empty


def test_a_question_that_is_answered_only_in_the_room_for_working_waits():
    found = decisions(filled({"a": "cost 37", TICK: "B"}))
    assert [blank for blank, each in found.items() if not each.settled] == ["a.path", COST]


def test_a_type_that_the_reader_does_not_know_waits():
    copy, marker = printed()
    boxes = [replace(box, type="matrix") if box.blank == COST else box for box in copy.boxes]
    assert decide(marker, boxes, {1: readings(filled(RIGHT), boxes=boxes)})[COST].why_waiting == Doubt.NOT_READ


def test_a_blank_on_a_missing_page_is_not_decided():
    copy, marker = printed()
    assert decide(marker, copy.boxes, {}) == {}
    assert decide(marker, copy.boxes, {1: []}) == {}


def test_strokes_across_branches_wait_with_their_reading():
    page = filled({}, text=TREE)
    line = box_of("a.pruned", "/2/2", TREE).line
    x, y = np.mean([line[0], line[-1]], axis=0)
    demo_ink.Pen(1, 40).line(page, [(x - 6, y + 3), (x + 6, y - 3)])
    decision = decisions(page, TREE)["a.pruned"]
    assert (decision.entry, decision.why_waiting) == (["/2/2"], Doubt.BRANCHES)
