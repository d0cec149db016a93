"""What keys and sheets state. Each expected number was worked out from the problem."""

import json
from pathlib import Path

import pytest

import runner
from renderers import document
from renderers.pictures import Board, Tree, TreeNode
from runner.documents import composing
from runner.solutions.solution import write_ups
from tests.helpers import SPECS, documents, everything_in, facts, prose, spec_text, states, write_up

TREE = {"kind": "tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 4]]}
NIM = {"kind": "nim", "piles": [2, 3], "misere": True}
BOARD = {"kind": "mnk", "rows": 3, "columns": 3, "k": 3, "line_scores": [2, 7]}
PRUNING = {"algorithm": "alphabeta"}


def example(name, label):
    return write_ups(runner.solve(runner.load(SPECS / f"{name}.yaml")))[label]


def sheet(problem, **question):
    return composing.question_sheet(runner.loads(spec_text(problem, question))).blocks


def all_of(kind, blocks):
    return [part for part in everything_in(blocks) if isinstance(part, kind)]


def nodes_of(blocks):
    return {node.key: node for node in all_of(Tree, blocks)[-1].root.walk()}


@pytest.mark.parametrize(
    ("name", "label", "stated"),
    [
        ("coin-game", "b", {"average": "(1/2)·1 + (1/2)·2 = 3/2"}),
        ("coin-game", "b", {"label": "a"}),
        ("coin-game", "c", {"moves": "stop and flip", "value": 0}),
        ("alpha-beta", "a", {"equation": "B = min(6, 9) = 6"}),
        ("alpha-beta", "b", {"test": "α = 7 ≥ 6 = β", "skipped": "L4"}),
        ("alpha-beta", "b", {"node": "C", "value": "v ≤ min(2) = 2"}),
        ("alpha-beta", "b", {"cut": "L4, H and J", "visited": "15 nodes"}),
        ("alpha-beta", "b", {"leaves": "L4, L7, L8, L11 and L12"}),
        ("bounded-leaves", "b", {"node": "C", "value": "v ≤ (3/4)·2 + (1/4)·10 = 4"}),
        ("bounded-leaves", "b", {"test": "4 ≤ 5 = α", "skipped": "H"}),
        ("unknown-leaf", "b", {"range": "x ≤ 4", "move": "A → D", "cut": "L4"}),
        ("unknown-leaf", "b", {"node": "C", "test": "α = 4 ≥ x = β"}),
        ("three-players", "a", {"player": "Ann", "move": "A → B"}),
        ("nim", "b", {"nim_sum": "1 ⊕ 2 ⊕ 2 = 1"}),
        ("nim", "b", {"move": "p1-1", "nim_sum": "0 ⊕ 2 ⊕ 2 = 0"}),
        ("four-in-a-row", "a", {"bound": "28·100 = 2800", "win": 10000}),
        ("tic-tac-toe", "a", {"winner": "X", "line": "a3–c3"}),
    ],
)
def test_the_working_is_shown(name, label, stated):
    assert states(example(name, label), **stated)


@pytest.mark.parametrize(
    ("problem", "ask", "keys", "stated"),
    [
        ({"kind": "tree", "tree": 7}, "game_tree", PRUNING, {"value": 7}),
        ({"kind": "tree", "tree": [4]}, "best_move", {}, {"moves": "A → L1", "value": 4}),
        ({"kind": "tree", "tree": [4, 1, 4]}, "best_move", {}, {"moves": "A → L1 or A → L3", "runner_up": 1}),
        ({"kind": "tree", "tree": [{"name": "Left", "children": [5]}, 1]}, "game_tree", {}, {"move": "A → Left"}),
        ({"kind": "tree", "layers": "chance", "tree": [0.5, 0.2]}, "game_tree", {}, {"value": "0.35"}),
        (BOARD | {"win_score": 5}, "evaluate", {}, {"win": 5, "bound": "8·7 = 56"}),
        (BOARD, "game_tree", {"depth": 4}, {"left_out": "3,528 more nodes"}),
        ({"kind": "tree", "tree": [[*range(8)], [*range(8, 16)]]}, "best_move", {}, {"positions": "18 positions"}),
        (NIM, "count", {"depth": 1}, {"nodes": "1 + 1 + 1 + 1 + 1 + 1 = 6"}),
    ],
)
def test_edge_cases(problem, ask, keys, stated):
    assert states(write_up(problem, ask, **keys), **stated)


def test_a_utility_names_no_winner():
    assert "wins" not in prose(TREE, "replay", moves=[1, 1]) + prose({"kind": "tree", "tree": [4, 1]}, "best_move")
    assert states(write_up(NIM, "replay", moves=["p1-2", "p2-3"]), winner="MAX")


def test_moves_that_are_only_numbered_are_not_written_on_edges():
    assert {node.edge for node in nodes_of(write_up(TREE, "game_tree")).values()} == {""}


def test_no_two_nodes_share_a_name():
    tree = {"A": [{"name": "B", "value": 1}, {"name": "B", "value": 2}], "x": [{"name": "L4", "value": 3}, 4]}
    nodes = nodes_of(write_up({"kind": "tree", "tree": tree}, "game_tree")).values()
    assert len({node.name or node.lines[0] for node in nodes} - {"A"}) == 7


@pytest.mark.parametrize("ask", ["game_tree", "best_move"])
@pytest.mark.parametrize("prompt", [None, "Go."])
def test_a_search_to_a_depth_says_how_its_leaves_are_valued(ask, prompt):
    rule = {"scores": "2 or 7", "counts": "1 or 2"}
    assert states(asked := sheet(BOARD, ask=ask, depth=1, prompt=prompt), **rule) and states(asked, moves="1 move")
    assert not states(sheet(BOARD, ask=ask, prompt=prompt), **rule)
    assert not states(sheet(BOARD, ask=ask, depth=1, show_evaluation=False), **rule)
    assert states(write_up(BOARD, ask, depth=1, show_evaluation=False), **rule)
    assert prose(NIM, ask, depth=1, prompt=prompt).count("true value") == 1


def test_a_sheet_draws_a_tree_only_if_it_is_given_or_asked_for():
    assert not all_of(Tree, sheet(NIM, ask="game_tree", depth=2))
    drawn = nodes_of(sheet(NIM, ask="game_tree", depth=2, marks={"nodes": 1})).values()
    assert len(drawn) == 1 + 5 + 16 and all(node.blank and not node.value for node in drawn)
    assert nodes_of(sheet(TREE, ask="game_tree"))["/2"].blank == "a.nodes./2"
    assert not any(node.blank for node in all_of(TreeNode, sheet(TREE, ask="game_tree", fill_in=False)))


def test_a_sheet_shows_no_winning_line_and_no_moves_that_it_asks_for():
    won = ["a1", "b1", "a2", "b2", "a3"]
    for blocks in (sheet(BOARD, ask="evaluate", after=won), sheet(BOARD | {"board": "XO.\nXO.\nX.."}, ask="evaluate")):
        assert [board.runs for board in all_of(Board, blocks) if board.runs] == []
    listed = {"moves": ", ".join(won)}
    assert states(sheet(BOARD, ask="replay", moves=won), **listed)
    assert not states(sheet(BOARD, ask="replay", moves=won, prompt="Record a win."), **listed)
    assert states(sheet(BOARD, ask="replay", moves=won, prompt="Who wins?", show_moves=True), **listed)


def test_the_windows_in_a_figure_are_whole_however_few_steps_are_shown():
    blocks = write_up(TREE, "game_tree", steps=2, **PRUNING)
    nodes = nodes_of(blocks)
    assert "α: −∞→3→4" in nodes["/"].lines and "β: ∞→14→5→4" in nodes["/3"].lines
    assert "α = 3 ≥ 2 = β" in document.plain([row[1] for row in all_of(document.Table, blocks)[-1].rows])


def test_a_step_shows_only_what_has_happened():
    blocks = write_up(TREE, "game_tree", **PRUNING)
    (stepper,) = all_of(document.Steps, blocks)
    nodes = nodes_of(blocks)

    def at(step, key):
        return [look for start, look in nodes[key].stages if start <= step][-1]

    cut = next(i for i, step in enumerate(stepper.steps) if any("skipped" in stated for stated in facts(step)))
    assert (at(cut - 1, "/2").value, at(cut, "/2").value) == ("", "≤2")
    assert (at(cut - 1, "/2/2").crossed, at(cut, "/2/2").crossed) == (False, True)
    last = len(stepper.steps) - 1
    assert (at(last - 1, "/").value, at(last - 1, "/").lines, at(last, "/").value) == ("", ["α: −∞→3", "β: ∞"], "4")
    assert not any(at(last - 1, key).stressed for key in nodes)


def test_a_tree_that_is_not_given_grows_as_it_is_searched():
    nodes = nodes_of(write_up(NIM, "game_tree", depth=2, **PRUNING))
    first_seen = {key: nodes[key].stages[0][0] for key in ("/", "/p2-3", "/p1-1/p1-1")}
    assert first_seen == {"/": 0, "/p2-3": 0, "/p1-1/p1-1": 1} and nodes["/p1-2/p2-1"].stages[0][0] > 2


def test_check_sees_a_change_in_an_unfinished_game(cli):
    def write(*moves):
        Path("game.yaml").write_text(spec_text(BOARD, {"ask": "replay", "moves": moves}))

    write("a1", "b2")
    assert cli("check", "--accept", "game.yaml").status == 0
    write("A1", "2 2")
    assert cli("check", "game.yaml").status == 0
    write("a1", "c2")
    assert cli("check", "game.yaml").status == 1


def marked(cli, question, response):
    Path("tree.yaml").write_text(spec_text(question.pop("problem", TREE), question))
    Path("s.json").write_text(json.dumps({"answers": {"a": response}}))
    cells = json.loads(cli("mark", "tree.yaml", "s.json", "--json").out)["students"]["s"]["questions"]["a"]["cells"]
    return {name: cell["verdict"] for name, cell in cells.items()}


def test_a_slip_in_one_node_is_carried_to_the_root_and_the_move(cli):
    response = {"nodes": {"/": 6, "/1": 3, "/2": 6, "/3": 4}, "value": 6, "move": "C"}
    verdicts = marked(cli, {"ask": "game_tree"}, response)
    assert verdicts == {"nodes./2": "wrong", "nodes./1": "right", "nodes./3": "right"} | dict.fromkeys(
        ["nodes./", "value", "move"], "follows"
    )


def test_another_best_move_is_right_and_a_cut_may_be_within_its_leaves(cli):
    problem = {"kind": "tree", "tree": [[3, 5], [3, [4, 6]], [3, 1]]}
    question = {"ask": "game_tree", "marks": {"move": 1, "pruned": 1}} | PRUNING
    for move, pruned, verdict in (("C", "E, L7", "right"), ("C", "L4 L5 L7", "right"), ("D", "L7", "wrong")):
        verdicts = marked(cli, question | {"problem": problem}, {"move": move, "pruned": pruned})
        assert verdicts == {"move": verdict, "pruned": verdict}


def test_a_range_may_be_written_in_other_ways(cli):
    question = {"ask": "ranges", "rows": 2, "problem": {"kind": "tree", "unknown": "x", "tree": ["3/2", "x"]}}
    response = {"ranges": [{"if": "x≤1.5", "move": "L1"}, {"if": "x > 3/2", "move": "L2"}]}
    assert set(marked(cli, question, response).values()) == {"right"}


def test_questions_that_start_from_one_position_print_it_once():
    def boards(*afters):
        spec = runner.loads(spec_text(BOARD, *({"ask": "evaluate", "after": after} for after in afters)))
        return sum(isinstance(part, Board) for part in everything_in(composing.question_sheet(spec).blocks))

    assert (boards(["a1"], ["a1"]), boards(["a1"], ["b2"])) == (2, 3)


def test_a_game_of_the_students_own_is_not_marked_against_the_keys():
    question = {"ask": "replay", "moves": ["a1"]}
    given, own = runner.loads(spec_text(BOARD, question, question | {"prompt": "Record a game."})).parts
    assert (set(given.form.marks), set(own.form.marks)) == ({"over", "value"}, {"moves"})


@pytest.mark.parametrize(("last", "told"), [(3, True), (2, False)])
def test_the_brief_key_names_a_move_that_is_as_good_as_the_one_ticked(last, told):
    problem = {"kind": "tree", "tree": {"left": [3, 5], "right": [4, last]}}
    assert ("also accepted: right" in prose(problem, "game_tree", detail="brief")) == told


@pytest.mark.parametrize("detail", ["full", "brief"])
def test_the_conditions_on_several_unknowns_use_the_specs_phrases(detail):
    problem = {"kind": "tree", "tree": [["x", 3], ["y", 2]], "unknown": ["x", "y"]}
    text = spec_text(problem, {"ask": "ranges", "detail": detail}, phrases={"The move is {move}": "Der Zug ist {move}"})
    key = documents(text, "md")["doc.md"].decode()
    assert key.count("Der Zug ist") == 2 and "The move is" not in key
