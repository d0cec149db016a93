import pytest

import runner
from tests.helpers import answer, prose, refusal, spec_text
from tests.topics.bayes.nets import SMALL

NET = """\
title: T
problem:
  kind: bayes_net
  variables:
    A: {p: 0.3}
    W: {values: [sun, rain], p: [0.6, 0.4]}
    B:
      parents: [A, W]
      p:
        true, sun: 0.1
        true, rain: 0.2
        false, sun: 0.3
        false, rain: 0.4
questions:
  a: {ask: posterior, of: A, given: {B: true}}
"""
ASK = "posterior, of: A, given: {B: true}"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("A: {p: 0.3}", "A: {parents: [B], p: {true: 1, false: 0}}", 5, "cycle, A → B → A"),
        ("A: {p: 0.3}", "A: {parents: [A], p: {true: 1, false: 0}}", 5, "cycle, A → A"),
        ("A: {p: 0.3}", "A: {}", 5, "A has no 'p'"),
        ("A: {p: 0.3}", "A: {p: 30}", 5, "30 is not a probability"),
        ("[0.6, 0.4]", "[0.6, 0.3]", 6, "add up to 0.9"),
        ("[0.6, 0.4]", "[0.6, 0.3, 0.1]", 6, "3 probabilities, but W has 2 values"),
        ("[sun, rain]", "[sun, sun]", 6, "twice"),
        ("[A, W]", "[A, V]", 8, "unknown parent 'V'"),
        ("true, rain", "true,sun", 11, "twice (first on line 10)"),
        ("        true, rain: 0.2\n", "", 10, "no row for A = true, W = rain"),
        ("true, rain", "true, rian", 11, "did you mean 'rain'"),
        ("true, rain", "true", 11, "one for each parent: A, W"),
        ("{B: true}", "{B: maybe}", 15, "'maybe' is not a value of B"),
        ("of: A", "of: a", 15, "did you mean 'A'"),
        ("of: A", "of: A, order: [B, W]", 15, "B is given"),
        ("of: A", "of: A, order: []", 15, "add W"),
        (ASK, "probability, of: W", 15, "as in 'W = sun'"),
        (ASK, "probability, of: rain", 15, "as in 'W = rain'"),
        (ASK, "probability, of: W = snow", 15, "'snow' is not a value of W"),
        (ASK, "probability, of: P(A)", 15, "cannot read"),
        (ASK, "independence, of: [A, B]", 15, "in quotes"),
        (ASK, "independence, of: 'A, B | A'", 15, "named twice"),
        (ASK, "decide", 15, "needs a 'decision'"),
        (ASK, "sample, method: prior, of: A, random: [1]", 15, "less than 1"),
    ],
)
def test_a_mistake_is_named_where_it_stands(old, new, line, cause):
    error = refusal(NET.replace(old, new))
    assert {place.line for place, message in error.faults if cause in message} == {line}, str(error)


def test_a_row_that_is_nearly_right_is_divided_and_the_document_says_so():
    problem = {"kind": "bayes_net", "variables": {"D": {"values": ["a", "b", "c"], "p": [0.333, 0.333, 0.333]}}}
    assert answer(problem, "probability", of="D = a")["p"] == {"D = a": "1/3"}
    assert "divided" in prose(problem, "count")
    assert "divided" not in prose(SMALL, "count")


@pytest.mark.parametrize("typed", ["A | W = sun, B", "A, W = sun | B"])
def test_a_probability_that_yaml_splits_is_refused(typed):
    assert f'"{typed}" in quotes' in str(refusal(NET.replace(ASK, f"probability, of: [{typed}]")))


@pytest.mark.parametrize("typed", ["A, A | B", "A | B, A", "A, B", "A | B, W = sun | B", '"A | B", "W = sun"'])
def test_a_list_that_can_only_be_two_probabilities(typed):
    assert len(runner.solve(runner.loads(NET.replace(ASK, f"probability, of: [{typed}]"))).answers["a"]["p"]) == 2


def test_a_joint_table_refuses_a_repeated_row_and_elimination():
    table = {"kind": "joint", "variables": ["A"], "rows": [["x", 0.5], ["y", 0.5]]}
    question = {"ask": "posterior", "of": "A"}
    assert "twice" in str(refusal(spec_text(table | {"rows": [["x", 0.5]] * 2}, question)))
    assert "no factors" in str(refusal(spec_text(table, question | {"method": "elimination"})))


BIF = """\
network "two; nodes" {
  property "made by hand; twice";
}
variable Age { // in years
  type discrete [ 3 ] { <5, 5-12, >=12/adult };
  property position = (10, 20);
}
variable Ill {
  type discrete [ 2 ] { TRUE, FALSE };
}
probability ( Age ) {
  table 0.3333333, 0.3333333, 0.3333333;
}
/* rows in any order */
probability ( Ill | Age ) {
  (5-12) 2e-1, 0.8;
  (<5) 0.5, 0.5;
  (>=12/adult) 0.1, 0.9;
}
"""
ROWS = BIF[BIF.index("  (5-12)") : BIF.rindex("}")]
QUERY = "Age = >=12/adult | Ill"


def read(folder, data):
    (folder / "net.bif").write_bytes(data)
    text = spec_text({"kind": "bayes_net", "file": "net.bif"}, {"ask": "probability", "of": QUERY})
    return runner.solve(runner.loads(text, folder))


@pytest.mark.parametrize(
    "data",
    [
        BIF.encode(),
        BIF.replace("\n", "\r\n").encode("utf-8-sig"),
        BIF.encode("utf-16"),
        BIF.replace(",", "").replace("( Ill | Age )", '( "Ill" "Age" )').encode(),
        BIF.replace(ROWS, "table 0.5 0.2 0.1 0.5 0.8 0.9;").encode(),
        BIF.replace("(<5)", "default").encode(),
    ],
    ids=["plain", "windows", "utf-16", "spaces", "table", "default"],
)
def test_each_dialect_of_bif_gives_the_same_net(tmp_path, data):
    solution = read(tmp_path, data)
    assert solution.answers["a"]["p"] == {QUERY: "1/8"}
    assert "0.125" in repr(solution.show("a", working=False))


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("[ 3 ]", "[ 4 ]", 5, "its list has 3"),
        ("variable Ill", "varaible Ill", 8, "did you mean 'variable'"),
        ("type discrete [ 2 ]", "type continuous [ 2 ]", 9, "'discrete' is needed"),
        ("Ill | Age", "Ill | Aeg", 15, "unknown parent"),
        ("0.8;", "0.8", 17, "';'"),
        ("0.8;", "0.7;", 16, "add up to 0.9"),
        ("0.8;", "o.8;", 16, "not a number"),
        ("(<5)", "(<6)", 17, "not a value of Age"),
        ("  (<5) 0.5, 0.5;\n", "", 15, "no row for Age = <5"),
        (ROWS, "table 0.5, 0.5;", 16, "needs 6"),
        ("0.1, 0.9;\n}", "0.1,", 18, "cut short"),
        (BIF[BIF.index("/*") :], "", 8, "Ill has no 'probability' block"),
        (BIF, "", 1, "no 'variable'"),
    ],
)
def test_a_broken_bif_is_refused_at_its_own_line(tmp_path, old, new, line, cause):
    with pytest.raises(runner.SpecError) as caught:
        read(tmp_path, BIF.replace(old, new).encode())
    place, message = caught.value.faults[0]
    assert (place.file.endswith("net.bif"), place.line, cause in message) == (True, line, True), message
