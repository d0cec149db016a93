"""A lettered cell with terrain or a pellet keeps its letter, and its coordinates still serve."""

import json

import pytest

import runner
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.marking.verdicts import Verdict
from runner.reading.errors import Place
from runner.solutions.comparing import changes
from runner.solutions.solution import record
from runner.solutions.stored import StoredSolution
from tests.helpers import answer, spec_text

ROOMS = {
    "kind": "grid",
    "letters": True,
    "map": ["S N G", "B # D"],
    "start": "S",
    "goal": "G",
    "terrain": {"N": {"cost": 2}},
    "heuristic": "9 * manhattan(agent, exit)",
}
QUESTIONS = [
    {"ask": "search", "algorithm": "ucs"},
    {"ask": "best_path"},
    {"ask": "search_tree", "depth": 2},
    {"ask": "heuristic_check"},
]


def recorded(problem, question):
    return record(runner.solve(runner.loads(spec_text(problem, question))))


def test_the_cell_has_its_letter_and_its_cost():
    found = answer(ROOMS, "best_path")
    assert (found["path"], found["cost"]) == (["S", "N", "G"], 4)
    assert answer(ROOMS | {"terrain": {}, "pellets": {"N": {}}}, "best_path")["path"] == ["S", "N {N1}", "G {N1}"]


def test_a_letter_on_several_cells_names_none():
    assert answer(ROOMS | {"map": ["S N N G"]}, "best_path")["path"] == ["S", "(1,2)", "(1,3)", "G"]


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question["ask"])
def test_a_solution_in_coordinates_is_the_same_solution(question):
    unlettered = ROOMS | {"map": ["S ~ G", "B # D"], "terrain": {"~": {"cost": 2}}}
    stored = StoredSolution(recorded(unlettered, question).answers)
    assert "(1,2)" in json.dumps(stored.answers)
    assert changes(stored, recorded(ROOMS, question)) == []
    assert changes(stored, recorded(ROOMS | {"terrain": {"N": {"cost": 3}}}, question))


def test_another_letter_is_a_change():
    renamed = ROOMS | {"map": ["S M G", "B # D"], "terrain": {"M": {"cost": 2}}}
    assert changes(recorded(ROOMS, QUESTIONS[1]), recorded(renamed, QUESTIONS[1]))


def test_a_question_may_name_the_cell_either_way():
    assert [answer(ROOMS, "heuristic_range", state=name)["admissible"] for name in ("N", "(1, 2)")] == [[0, 1]] * 2


@pytest.mark.parametrize(("cell", "right"), [("N", True), ("(1,2)", True), ("B", False)])
def test_so_may_a_student(cell, right):
    audit = QUESTIONS[3] | {"marks": {"overestimates": 1, "inconsistent": 1}}
    search = QUESTIONS[0] | {"fill_in": False}
    marker = Marker(runner.loads(spec_text(ROOMS | {"map": ["S N G"]}, search, QUESTIONS[1], audit)))
    path = ["S", cell, "G"]
    typed = {
        "a": {"expanded": path, "path": path, "cost": "4"},
        "b": {"path": path, "cost": "4"},
        "c": {"overestimates": ["S", cell], "inconsistent": [["S", cell], [cell, "G"]]},
    }
    script = marker.mark(Response("s", "1", typed, Place("s")))
    cells = [each for question in script.questions.values() for each in question.counted()]
    verdicts = [each.verdict for each in cells if each.slot.cell.key != "cost"]
    assert [verdict is Verdict.RIGHT for verdict in verdicts] == [right] * 5
