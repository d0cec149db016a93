"""Mazes in each notation, thin walls, letters and straight-line distances."""

import random
from decimal import Decimal, localcontext
from fractions import Fraction

import networkx as nx
import pytest

from tests.helpers import answer, refusal, spec_text, warnings_of


def grid(rows, **keys):
    return {"kind": "grid", "map": rows} | keys


@pytest.mark.parametrize(
    "problem",
    [
        grid("P.#\n#..\n##E"),
        grid("P . #\n# . .\n# # E\n"),
        grid(["P . #", "# . .", "# # E"]),
        grid([list("P.#"), list("#.."), list("##E")]),
        grid("P #\n#\n##E", notation="spaces"),
        grid(["P %", "%  ", "%%E"], notation="pacman"),
        grid("+-+-+-+\n|P  | |\n+-+ +-+\n| |   |\n+-+-+ +\n| | |E|\n+-+-+-+", notation="boxes"),
    ],
)
def test_one_maze_however_it_is_written(problem):
    assert answer(problem, "best_path")["path"] == ["(1,1)", "(1,2)", "(2,2)", "(2,3)", "(3,3)"]
    assert answer(problem, "count")["states"] == 5
    assert warnings_of(spec_text(problem, {"ask": "count"})) == []


def test_pacman_eats_all_the_food_and_ignores_ghosts_and_capsules():
    layout = grid("%%%%%%%%\n%. PoG.%\n%%%%%%%%", notation="pacman")
    assert answer(layout, "best_path")["actions"] == list("WWEEEEE")
    assert answer(layout | {"pellets": {".": {"need": 1}}}, "best_path")["cost"] == 2
    assert answer(layout | {"pellets": {"o": {"cost": 10}}}, "best_path")["cost"] == 17


def test_spaces_that_may_be_floor_need_a_notation():
    assert "notation: spaces" in str(refusal(spec_text(grid("#P  E#"), {"ask": "best_path"})))
    costs = [answer(grid("#P  E#", notation=each), "best_path")["cost"] for each in ("symbols", "spaces")]
    assert costs == [1, 3]


@pytest.mark.parametrize(
    ("keys", "line", "cause"),
    [
        ("map: |\n    %%%%\n    %P.%\n    %%%%", 5, "notation: pacman"),
        ("map: |\n    +-+-+\n    |P E|\n    +-+-+", 5, "notation: boxes"),
        ("map: |\n    #####\n    #P E#\n    #####", 6, "notation: spaces"),
        ("notation: pacman\n  map: |\n    %%%%%\n    %P.%\n    %%%%%", 7, "row 2 has 4 cells"),
        ("notation: boxes\n  map: |\n    +-+-+\n    |P  |E|\n    +-+-+", 7, "line up"),
        ("map:\n    - P . .\n    - . # E", 6, "comment"),
        ('map:\n    - "P . ."\n    - ". x E"', 6, "letters: true"),
        ("letters: true\n  map: |\n    P A\n    A E", 7, "a second cell"),
        ("letters: true\n  start: S\n  map: S E G", 5, "name the goal"),
        ("map: P . E\n  walls: [[[1, 1], [1, 3]]]", 5, "share a side"),
        ("map: P . E\n  walls: [[[1, 1], [0, 1]]]", 5, "not a cell"),
        ("map: P . E\n  heuristic: 1 / (1 + euclidean(agent, [0, 0]))", 5, "divides by a sum"),
    ],
)
def test_a_slip_is_reported_at_its_line(keys, line, cause):
    error = refusal(f"title: T\nproblem:\n  kind: grid\n  {keys}\nquestions: {{a: {{ask: count}}}}")
    assert [place.line for place, message in error.faults if cause in message] == [line]


def random_rooms(seed):
    """Sixteen lettered rooms, and the doors between them in networkx."""
    dice = random.Random(seed)
    doors = nx.grid_2d_graph(range(1, 5), range(1, 5))
    letters = dict(zip(doors, dice.sample("ABCDEFGHIJKLMNPS", 16), strict=True))
    walls = dice.sample(list(doors.edges), 9)
    doors.remove_edges_from(walls)
    typed = [[letters[a], letters[b]] if dice.random() < 0.5 else [a, b] for a, b in walls]
    rows = ["".join(letters[row, column] for column in range(1, 5)) for row in range(1, 5)]
    return grid(rows, letters=True, start="S", goal="G", walls=typed), doors, letters


@pytest.mark.parametrize("seed", range(40))
def test_thin_walls(seed):
    problem, doors, letters = random_rooms(seed)
    if seed % 2:
        problem["moves"] = ["N", "S", "W", "E", "NE", "NW", "SE", "SW"]
        corners = [(a, b) for a in doors for by in doors[a] for b in doors[by] if a[0] != b[0] and a[1] != b[1]]
        doors.add_edges_from(corners)
    named = nx.relabel_nodes(doors, letters)
    distances = nx.shortest_path_length(named, "S")
    found = answer(problem, "best_path")
    assert found["cost"] == distances.get("G")
    assert not found["found"] or nx.is_path(named, found["path"])
    assert set(answer(problem, "heuristic_check")["states"]) == set(distances)


def test_pellets_behind_thin_walls():
    problem = grid(["Pr", "E."], pellets={"r": None}, walls=[["P", "r"], ["P", "E"]])
    assert answer(problem, "best_path")["found"] is False
    assert answer(problem | {"walls": [["P", "r"]]}, "best_path")["cost"] == 5


@pytest.mark.parametrize("seed", range(20))
def test_open_is_in_order_of_f_with_straight_line_distances(seed):
    problem, _, letters = random_rooms(seed)
    squares = {letter: square for square, letter in letters.items()}

    def f(node):
        square = sum((a - b) ** 2 for a, b in zip(squares[node["state"]], squares["G"], strict=True))
        with localcontext(prec=60):
            return node["g"] + Decimal(square).sqrt() / 2

    found = answer(
        problem | {"heuristic": "euclidean(agent, exit) / 2"}, "search", algorithm="astar", ties="alphabetical"
    )
    for step in found["trace"]:
        assert step["open"] == sorted(step["open"], key=lambda node: (f(node), node["state"]))
        assert all(abs(stored(node["f"]) - float(f(node))) < 1e-4 for node in step["open"])


def stored(value):
    return float(value[1:]) if str(value).startswith("~") else float(Fraction(value))


@pytest.mark.parametrize("h", ["D ** 2 / D", "D / 3 * 3", "D + euclidean(agent, [9, 9]) - euclidean([9, 9], agent)"])
def test_a_test_that_holds_with_equality_is_not_lost_to_rounding(h):
    """Down the diagonal, h falls by exactly √2 a step, and so by exactly 1 once it is divided by √2."""
    rows = ["P...", "....", "....", "...E"]
    scaled = f"({h}) / euclidean([0, 0], [1, 1]) if agent != exit else 0".replace("D", "euclidean(agent, exit)")
    found = answer(grid(rows, moves=["SE"], heuristic=scaled), "heuristic_check")
    assert [row["h"] for row in found["states"].values()] == [3, 2, 1, 0]
    assert found["admissible"] and found["consistent"]


def test_a_root_is_stored_as_rounded():
    nodes = answer(grid(["P.", ".E"], heuristic="euclidean(agent, exit)"), "search_tree", depth=1)["nodes"]
    assert (nodes["/"]["h"], nodes["/S"]["h"]) == ("~1.41421", 1)
