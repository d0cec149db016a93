"""Tasks as people type them, PDDL as it is published, and the limits."""

from pathlib import Path

import pytest

import runner
from tests.helpers import SPECS, answer, refusal, spec_text

TOWER = (SPECS / "tower.yaml").read_text(encoding="utf-8")
DOMAIN = """\
; A punt takes one passenger at a time (café included).
(define (domain punt)
  (:requirements :strips :typing :equality :negative-preconditions)
  (:types goat sheep - animal crate bank)
  (:constants home - bank)
  (:predicates (at ?x - (either animal crate) ?b - bank) (punt ?b - bank) (aboard ?x) (full))
  (:action cross :parameters (?from ?to - bank)
    :precondition (and (punt ?from) (not (= ?from ?to)))  ; never to the same bank
    :effect (and (punt ?to) (not (punt ?from))))
  (:action board :parameters (?x - (either animal crate) ?b - bank)
    :precondition (and (at ?x ?b) (punt ?b) (not (full)))
    :effect (and (aboard ?x) (full) (not (at ?x ?b))))
  (:action land :parameters (?x - object ?b - bank)
    :precondition (and (aboard ?x) (punt ?b))
    :effect (and (at ?x ?b) (not (full)) (not (aboard ?x)))))
"""
PROBLEM = """\
(define (problem two) (:domain punt)
  (:objects nan - goat hay - crate far - bank)
  (:init (punt home) (at nan home) (at hay home))
  (:goal (and (at nan far) (at hay far))))
"""
PLAN = ["board(nan, home)", "cross(home, far)", "land(nan, far)", "cross(far, home)"]
PLAN += ["board(hay, home)", "cross(home, far)", "land(hay, far)"]


@pytest.fixture
def solved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def solve(domain=DOMAIN, problem=PROBLEM, encoding="utf-8", **question):
        Path("d.pddl").write_bytes(domain.encode(encoding))
        Path("p.pddl").write_bytes(problem.encode(encoding))
        text = spec_text({"kind": "planning", "domain": "d.pddl", "file": "p.pddl"}, question or {"ask": "plan"})
        return runner.solve(runner.loads(text)).answers["a"]

    return solve


@pytest.mark.parametrize(
    "retype",
    [
        str,
        str.upper,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").replace(" ", "\t"),
        lambda text: text.replace("(:requirements :strips :typing :equality :negative-preconditions)", ""),
        lambda text: '(in-package "PDDL")\n' + text.replace(" - ", " -").replace("(at ?x ?b)", "(AT?X?B)"),
        lambda text: text.replace("(:goal", "(:length (:serial 7) (:PARALLEL 7)) (:goal"),
        lambda text: text.replace("(and (aboard ?x) (punt ?b))", "(and (and (aboard ?x)) () (punt ?b) (and))"),
    ],
)
def test_pddl_is_read_however_it_is_typed(solved, retype):
    assert [name.lower() for name in solved(retype(DOMAIN), retype(PROBLEM))["plan"]] == PLAN


def test_names_keep_the_spelling_of_their_declarations(solved):
    assert solved(problem=PROBLEM.replace("(at nan", "(AT Nan"), encoding="utf-8-sig")["plan"] == PLAN
    assert solved(DOMAIN + PROBLEM, DOMAIN + PROBLEM, "utf-16")["plan"] == PLAN
    typed = ["Board(NAN,home)", "(cross home far)", "land nan far"]
    assert solved(ask="progress", actions=typed)["state"] == ["at(hay, home)", "at(nan, far)", "punt(far)"]


@pytest.mark.parametrize(
    ("old", "new", "place", "message"),
    [
        (":strips", ":adl", "d.pddl:3", "':adl' is not supported"),
        ("(not (full)))\n", "(or (full)))\n", "d.pddl:11", ":disjunctive-preconditions"),
        ("(aboard ?x) (full) (not", "(when (full) (full)) (not", "d.pddl:12", ":conditional-effects"),
        ("(:constants", "(:functions (total-cost)) (:constants", "d.pddl:5", ":action-costs"),
        ("(aboard ?x) (punt ?b))", "(abord ?x) (punt ?b))", "d.pddl:14", "did you mean 'aboard'"),
        ("(punt ?to)", "(punt ?to ?to)", "d.pddl:9", "takes 1 argument, but has 2"),
        ("(punt ?to)", "(punt ?too)", "d.pddl:9", "unknown parameter"),
        ("(?from ?to - bank)", "(?from ?to - bnak)", "d.pddl:7", "did you mean 'bank'"),
        ("(not (punt ?from))))", "(not (punt ?from)))", "d.pddl:7", "not closed"),
        ("(not (= ?from ?to)))", "(not (= ?from ?to))", "d.pddl:8", "not closed"),
        ("(not (aboard ?x)))))", "(not (aboard ?x))))))", "d.pddl:15", "closes nothing"),
        (":action land", ":action BOARD", "d.pddl:13", "two actions"),
        ("(at nan far)", "(at nan fra)", "p.pddl:4", "unknown object 'fra'"),
        ("(at nan far)", "(at far nan)", "p.pddl:4", "not of the type animal or crate"),
        ("(at nan far)", "(not (= nan hay))", "p.pddl:4", "only in an action's precondition"),
        ("(:init", "(:init (= (total-cost) 0)", "p.pddl:3", ":action-costs"),
        ("(:domain punt)", "(:domain ferry)", "p.pddl:1", "names the domain 'ferry'"),
        ("(:goal (and (at nan far) (at hay far)))", "", "p.pddl:1", "no (:goal"),
        (PROBLEM, DOMAIN, "p.pddl:1", "no (define (problem"),
        (PROBLEM, "(" * 500, "p.pddl:1", "nest deeper"),
    ],
)
def test_a_fault_in_pddl_has_its_file_and_line(solved, old, new, place, message):
    with pytest.raises(runner.SpecError) as caught:
        solved(DOMAIN.replace(old, new), PROBLEM.replace(old, new))
    assert str(caught.value).startswith(f"{place}:") and message in str(caught.value)


@pytest.mark.slow
def test_pddl_with_any_word_or_bracket_left_out_gives_no_traceback(solved):
    tokens = (
        (DOMAIN.replace("; never to the same bank", "").partition("\n")[2] + PROBLEM)
        .replace("(", " ( ")
        .replace(")", " ) ")
        .split()
    )
    refused = 0
    for i in range(len(tokens)):
        text = " ".join(tokens[:i] + tokens[i + 1 :])
        try:
            solved(text, text)
        except runner.SpecError as error:
            assert str(error)[1:].startswith(".pddl:1:")
            refused += 1
    assert refused > 0.8 * len(tokens)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("goal: [On(B, A)", "goal: [On(B, D)", 9, "unknown object 'D'"),
        ("goal: [On(B, A)", "goal: [On(B)", 9, "takes 2 arguments"),
        ("goal: [On(B, A)", "goal: [not On(C, B)", 9, "also has"),
        ("Clear(A), Empty]", "Clear(A), not Empty]", 8, "without 'not'"),
        ("Clear(A), Empty]", "Clear(A) Empty]", 8, "not a name with its arguments"),
        ("Clear(A), Empty]", "Clear(A), Emtpy]", 8, "much like 'Empty'"),
        ("needs: [Holding(x)]", "needs: [holding(x)]", 16, "much like 'Holding'"),
        ("needs: [Holding(x)]", "needs: [Holding(z)]", 16, "unknown parameter or object 'z'"),
        ("PutDown(x):", "'PutDown(x: block)':", 15, "unknown type 'block'"),
        ("PutDown(x):", "PickUp( x ):", 15, "same objects"),
        ("[Unstack(A, B), ", "[Unstak(A, B), ", 28, "did you mean 'Unstack'"),
        ("[Stack(C, B), ", "[Stack(C, C), ", 29, "can never be taken"),
    ],
)
def test_a_slip_in_the_spec_is_located(old, new, line, message):
    text = TOWER.replace(old, new)
    assert any(place.line == line and message in told for place, told in refusal(text).faults)


def test_calls_need_no_quotes_in_a_list():
    retyped = TOWER.replace("On(A, B), On(B, C)", "On(A,B),'On( B , C )'").replace(
        "goal: [On(B, A)", "goal: [On(B,\n   A)"
    )
    assert runner.solve(runner.loads(retyped)).answers == runner.solve(runner.loads(TOWER)).answers


def test_an_object_in_an_actions_name_stands_for_itself():
    problem = {"kind": "planning", "objects": ["Jam", "Tea", "Shelf"], "start": [], "goal": ["Have(Tea)"]}
    assert answer(problem | {"actions": {"Buy(Jam)": {"adds": "Have(Jam)"}}}, "plan")["plan"] is None
    both = {"Buy(Jam)": {"adds": "Have(Jam)"}, "Buy(Tea)": {"needs": "Have(Jam)", "adds": "Have(Tea)"}}
    assert answer(problem | {"actions": both}, "plan")["plan"] == ["Buy(Jam)", "Buy(Tea)"]


def switches(count, **actions):
    objects = [f"s{i}" for i in range(count)]
    actions = actions or {"Set(x)": {"adds": "Up(x)"}}
    return {
        "kind": "planning",
        "objects": objects,
        "start": [],
        "goal": [f"Up({s})" for s in objects],
        "actions": actions,
    }


@pytest.mark.parametrize("ask", ["plan", "progress", "relaxed", "planning_graph"])
def test_a_task_with_too_many_actions_is_refused(ask):
    error = refusal(spec_text(switches(100, **{"Set(v, w, x, y, z)": {"adds": "Up(x)"}}), {"ask": ask}))
    assert error.status == 3


def test_the_limit_is_never_taken_for_no_plan():
    outcomes = set()
    for nodes in range(1, 400, 13):
        try:
            text = spec_text(switches(8), {"ask": "plan"}, limits={"nodes": nodes})
            outcomes.add(runner.solve(runner.loads(text)).answers["a"]["length"])
        except runner.LimitError:
            outcomes.add("refused")
    assert outcomes == {8, "refused"}


@pytest.mark.parametrize(
    ("start", "action", "message"),
    [
        ("Keys", "Open(Shed)", "much like 'Keys'"),
        ("Ky", "Open(Shed)", "much like 'Ky'"),
        ("Key", "Open(Shedd)", "write 'Shed'"),
        ("Key", "Open(shed)", "write 'Shed'"),
    ],
)
def test_a_name_that_nothing_uses_beside_one_much_like_it(start, action, message):
    actions = {action: {"needs": "Key", "adds": "Inside"}}
    problem = {
        "kind": "planning",
        "objects": ["Yard", "Shed"],
        "start": [start],
        "goal": ["Inside"],
        "actions": actions,
    }
    assert message in str(refusal(spec_text(problem, {"ask": "plan"})))
