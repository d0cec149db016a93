"""What the pictures, the write-ups and the forms hold."""

from itertools import combinations

import pytest

import runner
from renderers.document import Steps, Table, plain
from renderers.pictures import Board, Gallery, Graph, Tree
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.reading.errors import Place
from tests.helpers import documents, everything_in, prose, spec_text, states, write_up
from tests.topics.csp.oracle import Oracle
from tests.topics.csp.problems import Random, cryptarithm, csp, queens, sudoku

CHAIN = csp(list("abc"), "a < b", "b < c", domain=[1, 2, 3])


def found_in(blocks, sort):
    return [part for part in everything_in(blocks) if isinstance(part, sort)]


def exhibits(problem):
    return runner.loads(spec_text(problem, {"ask": "count"})).parts[0].problem.exhibits()


def cells(table):
    return [[plain(cell).replace("\xa0", " ") for cell in row] for row in table.rows]


def test_the_graph_has_an_edge_for_each_pair_and_a_dot_for_a_wide_constraint():
    (graph,) = found_in(exhibits(csp(list("abcd"), "a < b", "b != a", "a > 0", "b + c == d", domain=[1, 2])), Graph)
    assert [(node.symbol, *node.lines) for node in graph.nodes[3:]] == [("box", "d"), ("dot", "(4)")]
    edges = [(edge.tail, edge.head, edge.label) for edge in graph.edges]
    assert edges == [(0, 1, "a < b\nb ≠ a"), (1, 4, ""), (2, 4, ""), (3, 4, "")]


def test_queens_are_recognised_by_what_the_constraints_mean():
    pairs = [(x, y, ord(y) - ord(x)) for x, y in combinations("abcde", 2)]
    apart = [f"{x} - {y} not in [0, {gap}, -{gap}]" for x, y, gap in pairs]
    (board,) = found_in(exhibits(csp(list("abcde"), *apart, domain="range(5)")), Board)
    assert (board.columns, board.rows) == (list("abcde"), list("01234"))
    assert not found_in(exhibits(csp(list("abcde"), *apart[1:], domain="range(5)")), Board)
    assert found_in(exhibits(queens(4) | {"board": "none"}), Graph)


@pytest.mark.parametrize(("board", "squares"), [("columns", [(0, 2), (1, 0)]), ("rows", [(0, 1), (1, 3)])])
def test_the_solution_stands_on_the_board(board, squares):
    (picture,) = found_in(write_up(queens(4) | {"board": board}, "backtrack"), Board)
    assert [(i, j) for i, row in enumerate(picture.cells[:2]) for j, cell in enumerate(row) if cell.text] == squares


def test_a_sudoku_has_its_boxes_and_clues_and_lists_only_further_constraints():
    problem = sudoku(2, 3) | {"assign": {"A2": 5}}
    problem["constraints"].append("A1 < B1")
    blocks = exhibits(problem)
    (board,) = found_in(blocks, Board)
    assert [cell.text for cell in board.cells[0][:3]] == ["A1", "5", "A3"]
    assert {b[0] for a, b in board.walls if a[0] != b[0]} == {2, 4}
    assert {b[1] for a, b in board.walls if a[1] != b[1]} == {3}
    assert [text.strip() for text in cells(*found_in(blocks, Table))[0]] == ["(1)", "A1 < B1"]
    del problem["constraints"][0]
    assert not found_in(exhibits(problem), Board)


def test_a_clue_may_be_a_domain_or_a_constraint():
    problem = sudoku(2, 2)
    problem["variables"] = dict.fromkeys(problem["variables"]) | {"A1": [4]}
    problem["constraints"] += ["A3 == 2", "A4 > 2"]
    (board,) = found_in(exhibits(problem), Board)
    assert [cell.text for cell in board.cells[0]] == ["4", "A2", "2", "A4"]


def test_a_count_of_none_names_the_domain_that_is_emptied():
    assert states(write_up(CHAIN, "count", assign={"b": 3}), setting="b = 3")
    assert states(write_up(csp({"a": ["x"], "b": ["x"]}, "a != b"), "count", assign={"a": "x"}), variable="b")


def test_a_family_is_spelled_out_only_if_it_is_small():
    assert "|Q1 − Q3| ≠ 2" in plain(found_in(exhibits(queens(3)), Table)[0].rows)
    assert states(exhibits(queens(8)), ranges="1 ≤ i ≤ 8 and i + 1 ≤ j ≤ 8")


def test_the_table_of_ac3_has_arc_removed_why_and_queue():
    (steps,) = found_in(write_up(CHAIN, "propagate"), Steps)
    assert cells(steps.printed[0])[2] == ["3", "b→c", "3", "no c ∈ {1, 2, 3} gives b < c", "c→b, a→b"]
    assert len(steps.steps) == 5


def test_the_tree_has_each_assignment_under_the_one_before_and_grows_step_by_step():
    blocks = write_up(queens(4), "backtrack", inference="forward")
    (tree,) = found_in(blocks, Tree)

    def shape(node):
        return {" / ".join(child.lines): shape(child) for child in node.children}

    assert shape(tree.root) == {
        "Q1 = 1": {"Q2 = 3 / Q3: ∅": {}, "Q2 = 4": {"Q3 = 2 / Q4: ∅": {}}},
        "Q1 = 2": {"Q2 = 4": {"Q3 = 1": {"Q4 = 3": {}}}},
    }
    nodes = sorted(list(tree.root.walk())[1:], key=lambda node: node.key)
    assert [node.stages[0][0] for node in nodes] == list(range(8))
    assert [node.key for node in nodes if node.stressed] == list("5678")
    assert not any(node.stages[0][1].stressed for node in nodes)
    row = cells(found_in(blocks, Steps)[0].printed[0])[4]
    assert row[:6] == ["4", "Q3 = 2", "[1]", "[4]", "[2]", "∅"] and row[6].endswith("back to Q1")


def test_the_scores_behind_a_choice_are_shown():
    problem = csp({"a": [1, 2, 3], "b": [3, 1], "c": [1, 2]}, "a > b", "b != c")
    (steps,) = found_in(write_up(problem, "backtrack", select=["mrv", "degree"], values="lcv"), Steps)
    assert cells(steps.printed[1])[0] == ["1", "a: 3, b: 2, c: 2", "b: 2, c: 1", "b", "1 (2), 3 (3)"]


def test_a_count_shows_its_arithmetic_and_its_few_solutions():
    assert states(write_up(csp(list("abc"), "a < b", domain=[1, 2, 3]), "count"), product="3·3 = 9")
    assert len(found_in(write_up(queens(6), "count"), Gallery)[0].items) == 4
    assert "There is **1 solution**" in prose(cryptarithm("SEND", "MORE", "MONEY"), "count")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_the_solutions_listed_are_those_of_brute_force_and_every_document_is_made(seed):
    problem = Random.seeded(seed)
    solutions = Oracle(problem).solutions()
    if 2 <= len(solutions) <= 12:
        listed = cells(found_in(write_up(problem.spec, "count", assign=problem.assign), Table)[-1])
        wanted = [[value for name, value in each.items() if name not in problem.assign] for each in solutions]
        assert [[int(text.replace("−", "-")) for text in row] for row in listed] == wanted
    inference = ("none", "forward", "ac3")[seed % 3]
    asks = [
        {"ask": "count"},
        {"ask": "backtrack", "inference": inference, "select": "mrv", "values": "lcv", "steps": 8},
    ]
    asks.append({"ask": "propagate", "method": "forward" if problem.assign and seed % 2 else "ac3"})
    text = spec_text(problem.spec | {"assign": problem.assign, "board": "rows"}, *asks)
    page = documents(text, "md", detail="brief" if seed % 4 == 0 else "full")["doc.md"].decode()
    assert page.count("## Question") == 3


def marking(problem, question, entries):
    script = Marker(runner.loads(spec_text(problem, question))).mark(Response("s", "1", {"a": entries}, Place("s")))
    return script.as_json()["questions"]["a"]


def test_assignments_are_read_as_typed_and_a_mix_up_is_named():
    asked = {"ask": "backtrack", "inference": "ac3", "marks": {"tried": 1}}
    assert marking(queens(4), asked, {"tried": "q1=1, Q1 = 2; Q2:4, Q3=1, Q4=3"})["points"] == 1
    marked = marking(queens(4), asked, {"tried": "Q1=1 Q2=3 Q2=4 Q3=2 Q1=2 Q2=4 Q3=1 Q4=3"})
    assert (marked["points"], marked["as_if"]) == ("1/4", {"inference": "forward"})
    assert marked["cells"]["tried"]["first_wrong"] == 2


def test_arcs_and_domains_are_read_as_typed():
    steps = [("a->b", "3"), ("b → a", "{1}"), ("(b, c)", "3"), ("c, b", "2 1"), ("ab", "2")]
    revisions = [{"arc": arc, "removed": removed} for arc, removed in steps]
    entries = {"revisions": revisions, "domains": {"a": "1", "b": "{2}", "c": "3"}, "consistent": "yes"}
    assert marking(CHAIN, {"ask": "propagate"}, entries)["points"] == 1


def test_a_huge_problem_has_a_small_form():
    names = [f"x{i}" for i in range(400)]
    problem = csp(names, {"for": {"i": "range(399)"}, "holds": "x{i} != x{i + 1}"}, domain="range(300)")
    spec = runner.loads(spec_text(problem, {"ask": "propagate"}, {"ask": "backtrack", "inference": "forward"}))
    assert [[cell.name for cell in part.form.cells()] for part in spec.parts] == [["consistent"], ["assignments"]]
