"""Forward and backward chaining, against brute force and SWI-Prolog."""

import random
import subprocess
from itertools import product

import pytest

from renderers import document
from tests.helpers import answer, answers, documents, everything_in, refusal, spec_text, tool, write_up
from tests.topics.logic.checker import put
from tests.topics.logic.oracles import logic, parse_term, term_text, variables_of

CONSTANTS = [("a",), ("b",), ("c",)]
VARIABLES = ["?x", "?y", "?z"]


def random_atom(dice, terms):
    name, arity = dice.choice([("p", 1), ("q", 2), ("q", 2), ("r", 2)])
    return (name, *(dice.choice(terms) for _ in range(arity)))


def random_rules(dice, safe=True):
    """As (conclusion, premises). In a safe rule, each variable of the conclusion is in a premise."""
    loose = [] if safe else VARIABLES[:2]
    rules = [(random_atom(dice, CONSTANTS + loose), []) for _ in range(dice.randint(2, 5))]
    for _ in range(dice.randint(2, 5)):
        premises = [random_atom(dice, VARIABLES * 3 + CONSTANTS) for _ in range(dice.randint(1, 2))]
        bound = sorted(set().union(*map(variables_of, premises)))
        rules.append((random_atom(dice, bound * 3 + CONSTANTS + loose), premises))
    dice.shuffle(rules)
    return rules


def problem_of(rules):
    return logic(*(" and ".join(map(term_text, body)) + " -> " * bool(body) + term_text(head) for head, body in rules))


def groundings():
    return [dict(zip(VARIABLES, values, strict=True)) for values in product(CONSTANTS, repeat=3)]


def brute_force(rules):
    """The new ground facts of each round, after the given ones."""
    ground = [(put(head, each), {put(atom, each) for atom in body}) for head, body in rules for each in groundings()]
    known = set()
    rounds = []
    while new := {head for head, body in ground if body <= known} - known:
        rounds.append(new)
        known |= new
    return rounds


def both_ways(problem, query):
    questions = [{"ask": "chain", "query": query, "direction": way} for way in ("forward", "backward")]
    return answers(problem, *questions, meant=[*map(term_text, CONSTANTS)])


def instances(query, found):
    bindings = found.get("answers", [{}] * found["entailed"])
    return [put(query, {name: parse_term(value) for name, value in each.items()}) for each in bindings]


@pytest.mark.slow
@pytest.mark.parametrize("safe", [True, False])
def test_both_directions_agree_with_brute_force(safe):
    dice = random.Random(8)
    entailed = 0
    for _ in range(120):
        rules = random_rules(dice, safe)
        query = random_atom(dice, VARIABLES[:2] * 2 + CONSTANTS)
        forward, backward = both_ways(problem_of(rules), term_text(query))
        rounds = brute_force(rules)
        if safe:
            assert forward["rounds"] == [sorted(map(term_text, new)) for new in rounds[1:]]
        assert (forward["entailed"], forward.get("answers")) == (backward["entailed"], backward.get("answers"))
        expected = {put(query, each) for each in groundings()} & set().union(*rounds)
        assert {put(atom, each) for atom in instances(query, forward) for each in groundings()} == expected
        listed = [tuple(each.values()) for each in forward.get("answers", [])]
        assert listed == sorted(set(listed))
        entailed += forward["entailed"]
    assert 40 < entailed < 115


def prolog(path, source):
    path.write_bytes(source)
    command = [tool("swipl"), "--on-error=status", "--on-warning=status", "-g", "main", "-t", "halt", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8", input="", timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return [line for line in done.stdout.splitlines() if not line.startswith("%")]


def attached(problem, **keys):
    text = spec_text(problem, {"ask": "chain", "prolog": True} | keys, meant=[*map(term_text, CONSTANTS), "?É"])
    return documents(text, "md")["doc_files/doc.pl"]


@pytest.mark.parametrize("seed", range(8))
def test_the_attached_program_gives_the_same_answers(seed, tmp_path):
    problem = problem_of(random_rules(random.Random(seed)))
    query = ("q", "?x", "?y")
    found = answer(problem, "chain", query=term_text(query), direction="backward")
    printed = prolog(tmp_path / "doc.pl", attached(problem, query=term_text(query)))
    assert [parse_term(line) for line in printed] == instances(query, found)


def test_names_stay_data_in_prolog(tmp_path):
    names = ["halt", "shell(touch)", "holds(main)", "main", "query(is)", "table", "It's(0, _X)", "tell(made)"]
    problem = logic(*names, " and ".join(names) + " -> end_of_file", "shell(?é) and shell(?É) -> done(?é, ?É)", "Ça")
    printed = prolog(tmp_path / "doc.pl", attached(problem))
    assert {"halt", "end_of_file", "done(touch,touch)"} < set(printed) and len(printed) == len(names) + 3
    assert [path.name for path in tmp_path.iterdir()] == ["doc.pl"]


@pytest.mark.parametrize("knowledge", [[], ["Same(?x, ?x)", "Same(?y, f(?y)) -> Odd"]])
def test_prolog_proves_no_more_than_follows(knowledge, tmp_path):
    assert not answer(logic(*knowledge), "chain", query="Odd")["entailed"]
    assert prolog(tmp_path / "doc.pl", attached(logic(*knowledge), query="Odd")) == []


SUMS = logic("Add(0, ?n, ?n)", "Add(?m, ?n, ?k) -> Add(s(?m), ?n, s(?k))")


def test_backward_chaining_takes_terms_apart():
    found = answer(SUMS, "chain", direction="backward", query="Add(?a, ?b, s(s(0)))")
    assert [(each["?a"], each["?b"]) for each in found["answers"]] == [
        ("0", "s(s(0))"),
        ("s(0)", "s(0)"),
        ("s(s(0))", "0"),
    ]


def test_forward_chaining_that_never_ends_may_stop_at_its_query():
    question = {"ask": "chain", "query": "Add(s(s(0)), 0, s(s(0)))"}
    assert refusal(spec_text(SUMS, question)).status == 3
    (found,) = answers(SUMS, question | {"stop_at_query": True})
    assert found["entailed"] and found["rounds"] == [["Add(s(0), ?x, s(?x))"], ["Add(s(s(0)), ?x, s(s(?x)))"]]


@pytest.mark.parametrize(
    ("knowledge", "query"), [(["P(f(?x)) -> P(?x)"], "P(a)"), (["N(0)", "N(?x) and N(?y) -> N(f(?x, ?y))"], "N(?n)")]
)
def test_backward_chaining_that_never_ends_is_stopped(knowledge, query):
    question = {"ask": "chain", "direction": "backward", "query": query}
    assert refusal(spec_text(logic(*knowledge), question, limits={"nodes": 50_000})).status == 3


def test_the_deepest_terms_are_written_up():
    counter = [f"At{i}(?x) -> At{i + 1}({'s(' * 39}?x{')' * 39})" for i in range(3)]
    questions = [{"ask": "chain", "prolog": True}, {"ask": "entails", "query": "At3(?n)"}]
    spec = spec_text(
        logic("At0(0)", *counter), *questions, {"ask": "chain", "query": "At3(?n)", "direction": "backward"}
    )
    assert documents(spec, "md")["doc.md"].count(b"**Answer**") == 3


def test_a_goal_that_failed_in_a_loop_is_tried_again():
    problem = logic("A and B -> Goal", "B -> A", "A -> B", "C -> A", "C")
    assert answer(problem, "chain", direction="backward", query="Goal")["entailed"]


def test_a_long_chain_needs_no_recursion():
    problem = logic("A0", *(f"A{i} -> A{i + 1}" for i in range(1500)))
    forward, backward = both_ways(problem, "A1500")
    assert backward["entailed"] and len(forward["rounds"]) == 1500


def test_the_goal_tree_takes_rules_and_premises_in_order():
    problem = logic("B and X and Y -> A", "C and B -> A", "D -> A", "B", "C", "D")
    blocks = write_up(problem, "chain", direction="backward", query="A")
    (figure,) = (each for each in everything_in(blocks) if isinstance(each, document.Figure))
    rules = {
        rule.value: [(goal.lines[0], goal.stressed) for goal in rule.children] for rule in figure.picture.root.children
    }
    assert rules == {"S1": [("B", True), ("X", False)], "S2": [("C", True), ("B", True)]}


@pytest.mark.parametrize(
    "sentence", ["A or Z -> B", "A -> B and A", "not A or B", "A <-> B", "A -> A -> B", "true -> B", "forall x. A -> B"]
)
def test_other_ways_to_write_definite_clauses(sentence):
    assert answer(logic("A", sentence), "chain", query="B")["entailed"]


@pytest.mark.parametrize(
    "sentence",
    ["A or B", "not A", "A -> B or C", "not A -> B", "A -> not B", "A -> false", "exists x. P(x)", "(∀x. P(x)) -> A"],
)
def test_a_clause_that_is_not_definite(sentence):
    text = (
        f"title: T\nproblem:\n  kind: logic\n  knowledge:\n    - Z\n    - {sentence}\nquestions: {{a: {{ask: chain}}}}"
    )
    ((place, message),) = refusal(text).faults
    assert place.line == 6 and "not a definite clause" in message
