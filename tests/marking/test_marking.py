"""`workings mark`: verdicts, points, files, and responses that mean harm."""

import csv
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

import runner
from tests.helpers import spec_text

ROADS = {
    "kind": "graph",
    "directed": True,
    "edges": [["S", "A", 2], ["S", "B", 5], ["A", "B", 1], ["A", "G", 10], ["B", "G", 4]],
    "start": "S",
    "goal": "G",
    "heuristic": {"S": 6, "A": 5, "B": 3},
}
ASTAR = {"ask": "search", "algorithm": "astar", "points": 6, "marks": {"expanded": 2, "cost": 1}}
TREE = {"kind": "tree", "tree": [[4, 7, 9], [8, 3, 6], [2, 9, 5]]}
WRITTEN = {"ask": "written", "prompt": "Why?", "points": 4}


@pytest.fixture
def marked(cli):
    def run(problem, question, answer, **points):
        Path("q.yaml").write_text(spec_text(problem, question))
        Path("s.json").write_text(json.dumps({"answers": {"a": answer}}))
        columns = [f"a.{key}.points".replace(".whole", "") for key in points]
        Path("g.csv").write_text(f"student,{','.join(columns)}\ns,{','.join(map(str, points.values()))}")
        status, out, err = cli("mark", "q.yaml", "s.json", "--grades", "g.csv", "--json")
        assert (status, err) == (0, "") and not Path("out").exists()
        result = json.loads(out)["students"]["s"]["questions"]["a"]
        return result | {"points": Fraction(result["points"])}

    return run


def verdicts(result):
    return {name: cell["verdict"] for name, cell in result["cells"].items()}


@pytest.mark.parametrize(
    ("expanded", "credit", "first_wrong"),
    [
        ("S A B G", 1, None),
        ("S A G", Fraction(2, 4), 3),
        ("S A B", Fraction(3, 4), 4),
        ("S A B G A", Fraction(4, 5), 5),
        ("A", 0, 1),
        ("S G B G", Fraction(1, 4), 2),
    ],
)
def test_steps_earn_their_right_start(marked, expanded, credit, first_wrong):
    result = marked(ROADS, ASTAR, {"expanded": expanded, "cost": 7})
    assert result["points"] == 4 * credit + 2 and result["cells"]["expanded"].get("first_wrong") == first_wrong


def test_a_response_that_is_right_for_another_algorithm_is_named(marked):
    assert marked(ROADS, ASTAR, {"expanded": "S B G", "cost": 9})["as_if"] == {"algorithm": "greedy"}
    assert marked(ROADS, ASTAR, {"expanded": "S B G", "cost": 8})["as_if"] is None


def test_another_cheapest_path_is_right(marked):
    square = {
        "kind": "graph",
        "edges": [["S", "A", 1], ["S", "B", 1], ["A", "G", 1], ["B", "G", 1], ["A", "B", 1]],
        "start": "S",
        "goal": "G",
    }
    earned = [
        marked(square, {"ask": "best_path", "marks": {"path": 1}}, {"path": path})["points"]
        for path in ("S A G", "S B G", "S A B G")
    ]
    assert earned == [1, 1, 0]


@pytest.mark.parametrize(
    ("pruned", "credit"),
    [
        ("/2/3 /3/2 /3/3", 1),
        ("/3/3, /2/3", Fraction(2, 3)),
        ("/2/3 /3/2 /1/1", Fraction(1, 3)),
        ("/1/1 /1/2 /2/3", 0),
        ("none", 0),
    ],
)
def test_a_set_earns_its_hits_less_its_false_marks(marked, pruned, credit):
    question = {"ask": "game_tree", "algorithm": "alphabeta", "marks": {"pruned": 1}}
    assert marked(TREE, question, {"pruned": pruned})["points"] == credit


@pytest.mark.parametrize(
    ("share", "points"), [({}, Fraction(5, 2)), ({"follow_through": 1}, 3), ({"follow_through": 0}, 2)]
)
def test_a_slip_is_counted_once(marked, share, points):
    question = {"ask": "game_tree", "algorithm": "minimax", "marks": {"nodes": 1}, "points": 4} | share
    result = marked(TREE, question, {"nodes": {"/": 7, "/1": 7, "/2": 3, "/3": 2}})
    assert verdicts(result) == {"nodes./": "follows", "nodes./1": "wrong", "nodes./2": "right", "nodes./3": "right"}
    assert result["points"] == points


def test_one_value_throughout_earns_nothing(marked):
    question = {"ask": "game_tree", "algorithm": "minimax", "marks": {"nodes": 1}}
    assert marked(TREE, question, {"nodes": dict.fromkeys(["/", "/1", "/2", "/3"], 0)})["points"] == 0


def test_choices(marked):
    one = {"ask": "choice", "prompt": "?", "options": ["x", "y", "z"], "correct": "B"}
    assert [marked(TREE, one, given)["points"] for given in ("b", {"correct": ["B"]}, "A", {"correct": "A, B"})] == [
        1,
        1,
        0,
        0,
    ]
    assert verdicts(marked(TREE, one, "Q")) == {"correct": "unread"}
    assert marked(TREE, one | {"correct": ["A", "C"]}, {"correct": "c"})["points"] == Fraction(1, 2)
    assert marked(TREE, {"ask": "choice", "prompt": "?", "correct": False}, {"correct": False})["points"] == 1


def test_a_grader_marks_what_is_written_and_may_override(marked):
    waiting = marked(TREE, WRITTEN, "Because.")
    assert (waiting["points"], verdicts(waiting)) == (0, {"text": "unread"})
    assert marked(TREE, WRITTEN, {"text": "Because."}, whole=2.5)["points"] == Fraction(5, 2)
    assert marked(ROADS, ASTAR, {"expanded": "S A B G", "cost": 7}, whole=1)["points"] == 1


def test_a_blank_may_go_by_what_the_sheet_calls_it(marked):
    tree = {"ask": "game_tree", "marks": {"nodes": 1}}
    assert marked(TREE, tree, {"nodes": {"A": 4, "B": 4, "C": 3, "D": 2}})["points"] == 1
    check = {"ask": "heuristic_check", "marks": {"states": 1}}
    assert marked(ROADS, check, {"states": {"S": 7, "A": 5, "B": 4, "G": 0}})["points"] == 1
    unify = {"ask": "unify", "terms": ["P(?x)", "P(Bo)"], "marks": {"unifier": 1}}
    assert marked({"kind": "logic", "knowledge": []}, unify, {"unifier": {"x": "Bo"}})["points"] == 1


def test_a_grader_may_give_points_for_one_key(marked):
    logic = {"kind": "logic", "knowledge": ["P", "P -> Q"]}
    proof = {"ask": "entails", "query": "Q", "marks": {"proof": 3, "entailed": 1}, "points": 4}
    for given in ({}, {"proof": "By resolution."}):
        assert marked(logic, proof, {"entailed": "yes"} | given, proof=2)["points"] == 3
    assert marked(ROADS, ASTAR, {"expanded": "S A B G", "cost": "a lot"}, cost=2)["points"] == 6


@pytest.fixture
def exam(cli):
    Path("q.yaml").write_text(spec_text(ROADS, ASTAR, WRITTEN))
    return "q.yaml"


def table(path="out/marks.csv"):
    return list(csv.reader(Path(path).read_text(encoding="utf-8").splitlines()))


def written():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def test_the_files_for_a_class(cli, exam):
    rows = ['9:00,s1,"S, A, B, G",7,4', "9:01,s2,S B G,9,", "9:02,s3,s-b-g,9,1", "9:03,s4,,seven,0"]
    Path("class.csv").write_text("\n".join(["Timestamp,Student,a.expanded,a.cost,b.points", *rows]))
    assert cli("mark", exam, "class.csv")[::2] == (0, "")
    assert table() == [
        ["student", "a", "b", "total"],
        ["s1", "6", "4", "10"],
        ["s2", "2.5", "", ""],
        ["s3", "2.5", "1", "3.5"],
        ["s4", "", "0", ""],
    ]
    before = written()
    assert cli("mark", exam, "class.csv").status == 0 and written() == before


@pytest.mark.slow
def test_each_student_is_marked_against_their_own_variant(cli):
    text = spec_text(
        {"kind": "tree", "tree": ["<<100..999>>", 0]}, {"ask": "game_tree", "marks": {"value": 1}}, variants={}
    )
    Path("q.yaml").write_text(text)
    value = {name: runner.solve(runner.loads(text, variant=name)).answers["a"]["value"] for name in "vwxyB"}
    rows = [*(f"{name},,{value[name]}" for name in "vwxy"), f"b,B,{value['B']}", f"copier,v,{value['x']}"]
    Path("class.csv").write_text("\n".join(["student,variant,a.value", *rows]))
    assert cli("mark", "q.yaml", "class.csv", "--variants", "v,w,x,y,B").status == 0
    assert [row[-1] for row in table()[1:]] == ["1", "1", "1", "1", "1", "0"]


@pytest.mark.parametrize(
    ("name", "content", "line", "word"),
    [
        ("bad.yaml", "answers:\n  a: {cost: [7}\n", 2, "YAML"),
        ("bad.yaml", "student: x\nanswer: {}\n", 2, "'answers'"),
        ("bad.yaml", "answers: !!python/object/apply:os.getcwd []\n", 1, "tags"),
        ("bad.yaml", "answers: {}\nsaved: today\n", 2, "a time"),
        ("bad.yaml", "", 1, "empty"),
        ("twice.yaml", "\nstudent: a-fine\nanswers: {}\n", 2, "twice"),
        ("bad.json", '{"answers":\n{"a": }}', 2, "JSON"),
        ("bad.json", "[" * 100_000, 1, "nested"),
        ("bad.csv", "name,a.cost\nx,7\n", 1, "'student'"),
        ("bad.csv", "student,a.cost\n,7\n", 2, "student"),
    ],
    ids=range(10),
)
def test_a_response_that_cannot_be_read_stops_no_other(cli, exam, name, content, line, word):
    Path("in").mkdir()
    Path("in/a-fine.yaml").write_text("answers: {a: {cost: 7}}")
    Path("in", name).write_text(content)
    status, _, err = cli("mark", exam, "in")
    assert status == 2 and f"{name}:{line}:" in err and word in err
    assert table()[1:] == [["a-fine", "2", "", ""]]


@pytest.mark.parametrize(
    ("name", "content"),
    [("s.yaml", "answers: {a: {cots: 7}}"), ("s.csv", "student,a.cots\ns,7"), ("s.yaml", "answers: {a.cots: 7}")],
)
def test_a_mistyped_blank_is_not_passed_over_in_silence(cli, exam, name, content):
    Path(name).write_text(content)
    status, _, err = cli("mark", exam, name)
    assert status == 0 and "cots" in err and "cost'?" in err


def test_nor_is_a_mistyped_node(cli):
    Path("q.yaml").write_text(spec_text(TREE, {"ask": "game_tree"}))
    Path("s.yaml").write_text("answers: {a: {nodes: {/1: 4, /7: 3}}}")
    status, _, err = cli("mark", "q.yaml", "s.yaml")
    assert status == 0 and "'a.nodes./7' is no blank" in err and err.count("warning") == 1


def test_a_summary_row_gets_a_warning_and_a_fence_is_passed_over(cli, exam):
    Path("class.csv").write_text("```csv\nstudent,a.cost\ns1,7\nTotal,7\n```\n")
    status, out, err = cli("mark", exam, "class.csv", "--json")
    assert (status, list(json.loads(out)["students"])) == (0, ["s1", "Total"]) and "class.csv:4:1: warning" in err


def test_what_a_student_types_stays_text(cli, exam):
    script = "<script>alert(1)</script>"
    students = ["../../up", "=1+1", "@x;=2", script, "a/b", "a:b"]
    for i, student in enumerate(students):
        answers = {"a": {"expanded": script, "cost": f"\x1b[2J\ud800{script}"}, "b": f"[x](javascript:y) {script}"}
        Path(f"in{i}.json").write_text(json.dumps({"student": student, "answers": answers}))
    assert cli("mark", exam, ".").status == 0
    assert len(list(Path("out/feedback").iterdir())) == len(students) == len(written()) - 2
    assert [row[0] for row in table()[1:4]] == ["../../up", "'=1+1", "'@x;'=2"]
    pages = [content.decode() for path, content in written().items() if path.suffix == ".html"]
    assert all("&lt;script&gt;alert" in page and script not in page and "\x1b" not in page for page in pages)
    assert not any('href="javascript' in page for page in pages)


def logic(*knowledge):
    return {"kind": "logic", "knowledge": list(knowledge)}


@pytest.mark.parametrize(
    ("problem", "question"),
    [
        (logic("A", "A -> B"), {"ask": "entails", "query": "B"}),
        (logic("A or B"), {"ask": "entails", "query": "B"}),
        (logic("A or B"), {"ask": "entails", "query": "B", "marks": {"counter_model": 1}}),
        (logic("P(A)", "P(?x) -> Q(?x)"), {"ask": "chain", "direction": "backward", "query": "Q(?y)"}),
        (logic("P(A)", "R(?x) -> Q(?x)"), {"ask": "chain"}),
        (logic("forall x. exists y. P(x, y)"), {"ask": "cnf"}),
        (logic(), {"ask": "unify", "terms": ["P(?x, ?x)", "P(A, B)"], "marks": {"unifier": 1}}),
    ],
)
def test_the_key_earns_everything_where_a_grader_would_read_it_or_there_is_nothing_to_write(marked, problem, question):
    key = runner.solve(runner.loads(spec_text(problem, question))).answers["a"]
    assert marked(problem, question, key)["points"] == 1
    assert marked(problem, question, {})["points"] == 0


def test_any_other_proof_waits_for_a_grader(marked):
    question = {"ask": "entails", "query": "B", "points": 4}
    result = marked(logic("A", "A -> B"), question, {"entailed": True, "proof": [{"clause": [], "from": []}]})
    assert (result["points"], verdicts(result)) == (1, {"proof": "unread", "entailed": "right"})
    assert marked(logic("A", "A -> B"), question, {"entailed": True})["points"] == 1


def test_a_written_answer_on_paper_waits_for_its_points(marked):
    assert verdicts(marked(TREE, WRITTEN, {})) == {"text": "unread"}


@pytest.mark.parametrize(("given", "points"), [("F", 1), ("no", 1), ("T", 0), ("yes", 0)])
def test_true_or_false_is_read_like_yes_or_no(marked, given, points):
    result = marked(TREE, {"ask": "choice", "prompt": "?", "correct": False}, given)
    assert verdicts(result) == {"correct": "right" if points else "wrong"}


@pytest.mark.parametrize(("given", "points"), [(2 / 3, 1), ("0.66666666666666663", 1), ("0.6666666666666601", 0)])
def test_a_float_is_right_though_its_last_digit_is_not(marked, given, points):
    problem = {"kind": "tree", "tree": ["2/3", 0]}
    assert (
        marked(problem, {"ask": "game_tree", "marks": {"value": 1}, "tolerance": 0}, {"value": given})["points"]
        == points
    )


@pytest.mark.slow
@pytest.mark.parametrize("filler", " -")
def test_a_long_run_of_one_character_is_read_in_one_pass(marked, filler):
    result = marked(ROADS, ASTAR, {"expanded": f"S{filler * 19_000}B"})
    assert result["cells"]["expanded"] == {"verdict": "wrong", "first_wrong": 2}


def test_errors_and_warnings_name_the_line_of_the_entry(cli, exam):
    Path("s.yaml").write_text("student: s\nanswers:\n  a:\n    cots: 7\n")
    Path("t.csv").write_text("student,a.cost,b.points\nt,7,9\n")
    Path("u.json").write_text('{"answers": {"a": {"cost": 1, "cost": 7}}}')
    status, _, err = cli("mark", exam, "s.yaml", "t.csv", "u.json")
    assert status == 2 and "s.yaml:4:5: warning" in err and "t.csv:2:3: " in err and "'cost' is given twice" in err


@pytest.mark.parametrize(("other", "tick"), [("y", "none"), ("None", "∅")])
def test_an_answer_that_is_none_of_the_options_has_a_tick(marked, cli, other, tick):
    problem = {"kind": "data", "columns": ["u", "v", "c"], "rows": [["a", "p", "x"], ["b", "q", other]], "target": "c"}
    question = {"ask": "naive_bayes", "values": {"u": "a", "v": "q"}, "marks": {"class": 1}}
    assert [marked(problem, question, {"class": given})["points"] for given in (tick, other)] == [1, 0]
    assert cli("run", "q.yaml", "--detail", "brief", "-f", "html").status == 0
    ticks = re.findall(r'aria-checked="(\w+)" data-name="a.class" data-value="(.*?)"', Path("out/q.html").read_text())
    assert ticks == [("false", "x"), ("false", other), ("true", tick)]
