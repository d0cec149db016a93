"""How a slip is carried from one blank to the next, and how the blanks are laid out."""

from fractions import Fraction

import runner
from runner.exercise.follow_through import apply
from runner.exercise.form import Cell
from runner.solutions.solution import answers_of
from tests.helpers import answers, spec_text

CHAIN = {
    "kind": "mdp",
    "discount": "1/2",
    "states": {"a": {"stop": [["end", 1, 3]], "on": [["b", 1, 0]]}, "b": {"back": [["a", 1, 2]]}, "end": {}},
}


def form_of(problem, question):
    (part,) = runner.loads(spec_text(problem, question)).parts
    return part.question.asked_form(part.problem)


def follows(problem, question, cell, slips):
    """What a cell's rule gives, if the student wrote these in place of the key's entries."""
    key = answers_of(runner.solve(runner.loads(spec_text(problem, question))))["a"]
    cells = {each.name: each for each in form_of(problem, question).marked()}
    written = {cells[name].path: value for name, value in slips.items()}
    return apply(cells[cell].rule, lambda path: written.get(path, key.at(path)))


def test_a_round_follows_from_the_last_or_in_place_from_itself():
    question = {"ask": "value_iteration", "iterations": 2}
    assert follows(CHAIN, question, "rounds.2.a", {"rounds.1.b": 10}) == 5
    assert follows(CHAIN, question, "rounds.2.b", {"rounds.1.a": 4, "rounds.2.a": 8}) == 4
    assert follows(CHAIN, question | {"updates": "in_place"}, "rounds.2.b", {"rounds.1.a": 4, "rounds.2.a": 8}) == 6


def test_a_policy_follows_from_whatever_the_student_was_asked_to_write():
    question = {"ask": "value_iteration", "iterations": 2}
    assert follows(CHAIN, question, "policy.a", {"rounds.2.b": 6}) == ["stop", "on"]
    question["marks"] = {"values": 1, "q": 1, "policy": 1}
    assert follows(CHAIN, question, "q.a.on", {"values.b": 20}) == 10
    assert follows(CHAIN, question, "policy.a", {"q.a.on": 10}) == ["on"]


def test_policy_iteration_follows_the_students_own_policy_and_keeps_it_in_a_tie():
    question = {"ask": "policy_iteration", "policy": "uniform"}
    assert follows(CHAIN, question, "policies.2.a", {"evaluations.1.b": 8}) == "on"
    assert follows(CHAIN, question, "evaluations.2.a", {"policies.2.a": "on", "evaluations.2.b": 1}) == Fraction(1, 2)
    assert follows(CHAIN, question, "policies.3.a", {"policies.2.a": "on", "evaluations.2.b": 6}) == "on"


def test_an_update_follows_from_the_latest_earlier_ones():
    steps = [["A", "l", "B", 0], ["B", "r", "A", 2], ["A", "l", "B", 4]]
    problem = {"kind": "episodes", "discount": 1, "episodes": [steps]}
    question = {"ask": "learn", "algorithm": "q_learning", "rate": "1/2", "marks": {"updates": 1, "q": 1}}
    assert follows(problem, question, "updates.3", {"updates.1": 10, "updates.2": 6}) == 10
    assert follows(problem, question, "updates.3", {"updates.1": 10, "updates.2": -6}) == 7
    assert follows(problem, question, "q.A.l", {"updates.3": 9}) == 9


def test_a_grid_worlds_blanks_are_laid_out_as_its_map():
    world = {"kind": "gridworld", "map": ". . 1\n. # .", "discount": 0.9}
    (grid,) = form_of(world, {"ask": "best_policy", "marks": {"values": 1}}).pieces
    places = [[entry.path[1] if isinstance(entry, Cell) else None for entry in row[1:]] for row in grid.rows]
    assert places == [["(1,1)", "(1,2)", "(1,3)"], ["(2,1)", None, "(2,3)"]]


def test_the_form_of_a_huge_problem_stays_printable():
    world = {"kind": "gridworld", "map": (". " * 40 + "1\n") * 40, "discount": 0.9}
    question = {"ask": "value_iteration", "iterations": 5000, "marks": {"rounds": 1, "q": 1, "policy": 1}}
    assert 0 < len(form_of(world, question).marked()) < 700


def test_policy_iteration_has_room_for_an_improvement_to_cross_a_corridor():
    corridor = {"kind": "gridworld", "discount": "1/2", "map": "8 . . . . . ."}
    question = {"ask": "policy_iteration"}
    assert len(answers(corridor, question)[0]["policies"]) == 7
    assert {cell.path[1] for cell in form_of(corridor, question).marked()} == set(range(1, 8))


def test_each_round_on_a_map_has_a_table_of_its_own():
    world = {"kind": "gridworld", "discount": 1, "map": ". 1"}
    form = form_of(world, {"ask": "value_iteration", "iterations": 3, "marks": {"rounds": 1}})
    assert [{cell.path[1] for cell in grid.cells()} for grid in form.pieces] == [{1}, {2}, {3}]
