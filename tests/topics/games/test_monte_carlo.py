"""UCB1 and Monte Carlo tree search, against plain versions in floating point."""

import random
from fractions import Fraction
from math import inf, log, sqrt

import pytest

from tests.helpers import SPECS, answer, refusal, spec_text
from tests.marking.students import mistakes

pytestmark = pytest.mark.slow
PROMISING = (SPECS / "promising-moves.yaml").read_text(encoding="utf-8")
SIX_PLAYOUTS = (SPECS / "monte-carlo.yaml").read_text(encoding="utf-8")


def score(child, parent, c):
    return (
        child["wins"] / child["visits"] + c * sqrt(log(parent["visits"]) / child["visits"]) if child["visits"] else inf
    )


def random_tallies(dice, depth):
    children = {move: random_tallies(dice, depth - 1) for move in "abc"[: dice.randint(depth // 2, 3) if depth else 0]}
    visits = sum(child["visits"] for child in children.values()) + dice.randint(0, 4)
    return {"wins": dice.randint(0, visits), "visits": visits, "children": children}


def test_selection_is_the_plain_one():
    for dice in map(random.Random, range(60)):
        node = tree = random_tallies(dice, 3)
        c = dice.choice([None, 0, 0.5, 2])
        path, scores = [], {}
        while node["children"]:
            here = {move: score(child, node, sqrt(2) if c is None else c) for move, child in node["children"].items()}
            scores |= {"/".join(["", *path, move]): each for move, each in here.items()}
            path.append(max(here, key=here.get))
            node = node["children"][path[-1]]
        found = answer({"kind": "playouts", "tree": tree}, "select", c=c)
        stored = {
            key: inf if each == "inf" else Fraction(str(each).lstrip("~")) for key, each in found["scores"].items()
        }
        assert found["path"] == path and {key: float(each) for key, each in stored.items()} == pytest.approx(
            scores, 1e-5
        )


def random_tree(dice, depth):
    """Its moves all have different names."""
    if not depth or (depth < 3 and dice.random() < 0.2):
        return dice.randint(-1, 1)
    moves = dice.choice([2, 2, 3] if depth == 4 else [1, 2, 2, 3])
    return {f"m{dice.getrandbits(30)}": random_tree(dice, depth - 1) for _ in range(moves)}


def plain_search(tree, layers, iterations, c, numbers, meddle=lambda number, key, value: value):
    """The rows and the nodes. `meddle` may change an iteration's first move or its winner."""
    numbers, rows = iter(numbers), []
    nodes = {"/": {"wins": 0, "visits": 0}}

    def at_random(moves):
        return list(moves)[int(next(numbers) * len(moves))]

    for number in range(1, iterations + 1):
        position, key, path, playout = tree, "", [], []
        owners = {"/": "MIN" if layers[0] == "max" else "MAX"}
        while isinstance(position, dict) and (key or "/") in nodes:
            untried = [move for move in position if f"{key}/{move}" not in nodes]
            if (mover := layers[len(path)]) == "chance":
                move = at_random(position)
            else:
                parent = nodes[key or "/"]
                move = untried[0] if untried else max(position, key=lambda m: score(nodes[f"{key}/{m}"], parent, c))
            move = move if path else meddle(number, "path", move)
            owners[f"{key}/{move}"] = owners[key] if mover == "chance" else mover.upper()
            position, key, path = position[move], f"{key}/{move}", [*path, move]
        while isinstance(position, dict):
            playout.append(at_random(position))
            position = position[playout[-1]]
        winner = meddle(number, "winner", ["draw", "MAX", "MIN"][position])
        for key, owner in owners.items():
            node = nodes.setdefault(key, {"wins": 0, "visits": 0})
            node["wins"] += Fraction(1, 2) if winner == "draw" else int(winner == owner)
            node["visits"] += 1
        rows.append({"path": path, "playout": playout, "winner": winner})
    return rows, {f"/{move}": {"wins": 0, "visits": 0} for move in tree} | nodes


def random_search(dice, iterations):
    layers = [dice.choice(["max", "min"]), *dice.choices(["max", "min", "chance"], k=3)]
    numbers = [Fraction(dice.randrange(12), 12) for _ in range(4 * iterations)]
    tree, c = random_tree(dice, 4), dice.choice([0, 1, 2])
    question = {"ask": "mcts", "iterations": iterations, "c": c, "random": numbers, "draw": 0}
    return {"kind": "tree", "tree": tree, "layers": layers}, question, (tree, layers, iterations, c, numbers)


def test_the_search_is_the_plain_one():
    for dice in map(random.Random, range(50)):
        problem, question, arguments = random_search(dice, dice.randint(1, 25))
        rows, nodes = plain_search(*arguments)
        found = answer(problem, **question)
        assert [{key: each[key] for key in rows[0]} for each in found["iterations"]] == rows
        assert {key: each | {"wins": Fraction(each["wins"])} for key, each in found["nodes"].items()} == nodes
        assert found["move"] == max(problem["tree"], key=lambda move: nodes[f"/{move}"]["visits"])
        added = [each["expanded"] for each in found["iterations"] if each["expanded"]]
        assert sorted(["/", *added]) == sorted(key for key, node in nodes.items() if node["visits"])


def test_a_student_who_slips_once_and_searches_on_is_wrong_in_one_place():
    carried = 0
    for dice in map(random.Random, range(30)):
        problem, question, arguments = random_search(dice, 5)
        at = dice.randint(1, 4), dice.choice(["path", "winner"])
        choices = list(problem["tree"]) if at[1] == "path" else ["MAX", "MIN"]

        def meddle(number, key, value, at=at, choices=choices):
            return next((other for other in choices if other != value), value) if (number, key) == at else value

        rows, nodes = plain_search(*arguments, meddle)
        typed = {f"iterations.{n}.{key}": row[key] or "none" for n, row in enumerate(rows, 1) for key in row}
        typed |= {f"nodes./{move}.{key}": str(n) for move in problem["tree"] for key, n in nodes[f"/{move}"].items()}
        typed["move"] = max(problem["tree"], key=lambda move: nodes[f"/{move}"]["visits"])
        found = mistakes(spec_text(problem, question), typed)
        expected = {"iterations.{}.{}".format(*at): "wrong"}
        assert {name: verdict for name, verdict in found.items() if verdict != "follows"} == expected
        carried += len(found) > 3
    assert carried > 10


def test_a_long_search_finds_the_one_winning_move():
    dice = random.Random(0)
    numbers = [f"0.{dice.randrange(1000):03}" for _ in range(500)]
    found = answer({"kind": "nim", "piles": [1, 4]}, "mcts", iterations=200, random=numbers)
    assert found["move"] == "p2-3"


def test_a_wrong_score_is_carried_down_the_branch_that_it_selects():
    slip = {"scores./b": "1.9", "path.1": "b", "levels.2.1": "1.57", "levels.2.2": "1.82", "levels.2.3": "2.02"}
    found = mistakes(PROMISING, slip | {"path.2": "h"}, "b")
    assert found == dict.fromkeys([*slip, "path.2"], "follows") | {"scores./b": "wrong"}


def test_moves_that_go_by_their_nodes_may_begin_with_the_node_that_they_leave():
    assert mistakes(SIX_PLAYOUTS, {"iterations.1.path": "A, B", "iterations.1.playout": "B-E-L3"}) == {}


def test_with_two_players_the_higher_payoff_wins():
    problem = {"kind": "tree", "players": ["P", "Q"], "tree": {"l": [1, 2], "m": [2, 2], "r": [3, 0]}}
    found = answer(problem, "mcts", iterations=4)
    assert [each["winner"] for each in found["iterations"]] == ["Q", "draw", "P", "P"] and found["move"] == "r"


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (PROMISING, "wins: 17", "wins: 27", "more wins than visits"),
        (PROMISING, "visits: 40", "visits: 39", "40 visits in all"),
        (PROMISING, "ask: select, points", "ask: best_move, points", "ask one of select"),
        (SIX_PLAYOUTS, "0.33, 0.41, 0.87, 0.74, 0.28, 0.56", "0.33", "run out in iteration 2"),
        (SIX_PLAYOUTS, "-1", "0", "MIN can never win"),
    ],
    ids=range(5),
)
def test_a_faulty_spec_is_an_error(text, old, new, message):
    assert message in str(refusal(text.replace(old, new)))


def test_moves_are_right_in_the_words_that_the_sheet_has_for_them():
    coin = {"kind": "coin", "outcomes": {"h": {"points": 1}, "t": {"points": 2}}, "bust": 3}
    question = {"ask": "mcts", "iterations": 2, "random": [0.1, 0.2]}
    text = spec_text(coin, question, phrases={"stop": "halten", "flip": "werfen"})
    typed = {"iterations.1.path": "halten", "iterations.2.path": "werfen", "iterations.2.playout": "h, halten"}
    assert mistakes(text, typed) == {}
    assert mistakes(text, {"iterations.1.path": "werfen"})["iterations.1.path"] == "wrong"
