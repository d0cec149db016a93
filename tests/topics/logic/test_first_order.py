"""Unification and first-order resolution, against a separate checker, z3 and finite worlds."""

import random
from itertools import product

import pytest

import runner
from benchmarks.pelletier import NON_THEOREMS, THEOREMS
from renderers import document
from runner.reading.errors import LimitError
from tests.helpers import answer, answers, everything_in, facts, refusal, spec_text, states, write_up
from tests.topics.logic.checker import faults_of, mgu, put
from tests.topics.logic.oracles import (
    clause_sentence,
    first_order,
    is_true,
    logic,
    parse_term,
    term_text,
    text,
    z3_entails,
)

TOO_HARD = (34, 38)


def decided(sentences, **keys):
    """The answer to whether the last sentence follows from the others, whose proof has been checked."""
    *knowledge, query = sentences
    questions = {"ask": "entails", "query": query}, {"ask": "cnf", "of": [*knowledge, f"not ({query})"]}
    found, form = answers(logic(*knowledge), *questions, meant=["a", "b"], **keys)
    assert not found["entailed"] or faults_of(found["proof"], form["clauses"]) == []
    return found


def test_the_checker_refuses_wrong_proofs():
    def faults(*lines):
        proof = [{"clause": clause, "from": parents} for clause, *parents in lines]
        return faults_of(proof, [clause for clause, *parents in lines if not parents])

    assert faults((["P(?x)"],), (["not P(f(?x))"],), ([], 1, 2)) == []
    assert faults((["P", "Q"],), (["not P", "not Q"],), ([], 1, 2)) == ["line 3 does not follow"]
    assert faults((["P(?x, ?x)"],), (["not P(?y, f(?y))"],), ([], 1, 2)) == ["line 3 does not follow"]
    assert faults((["P"],), (["Q"],), (["not P"],), ([], 1, 3)) == ["line 2 is not used"]
    assert faults((["P(?x)", "P(?y)"],), (["P(a)"], 1)) == [
        "it does not end in the empty clause",
        "line 2 does not follow",
    ]
    assert faults_of([{"clause": [], "from": []}], [["P"]]) == ["line 1 does not follow"]


@pytest.mark.slow
@pytest.mark.parametrize("number", [number for number in THEOREMS if number not in TOO_HARD])
def test_pelletier(number):
    assert decided(THEOREMS[number])["entailed"]


@pytest.mark.parametrize("name", [name for name in NON_THEOREMS if name != "an order with no end"])
def test_a_non_theorem(name):
    assert not decided(NON_THEOREMS[name])["entailed"]


def test_a_search_with_no_end_is_not_an_answer():
    with pytest.raises(LimitError):
        decided(NON_THEOREMS["an order with no end"], limits={"nodes": 50_000})


def test_a_low_limit_never_turns_a_theorem_into_a_no():
    outcomes = set()
    for limit in range(500, 12_000, 1500):
        try:
            outcomes.add(decided(THEOREMS[45], limits={"nodes": limit})["entailed"])
        except LimitError:
            outcomes.add("limit")
    assert outcomes == {True, "limit"}


def test_saturation_says_no_where_no_small_world_is_found():
    colours = [
        f"exists x. {' and '.join(f'{sign}P{i}(x)' for i, sign in enumerate(signs))}"
        for signs in product(["", "not "], repeat=3)
    ]
    assert not decided([*colours, "forall x. Q(x)"])["entailed"]


def counter_model(blocks):
    stated = {name: fact for sentence in facts(blocks) for name, fact in sentence.items()}
    if "objects" not in stated:
        return None

    def terms(written):
        return parse_term(f"all({written.replace(' and', ',').replace(' =', ',')})")[1:] if written else ()

    values = terms(stated.get("values"))
    return terms(stated.get("atoms")), terms(stated["objects"][1:-1]), dict(zip(values[::2], values[1::2], strict=True))


@pytest.mark.slow
def test_random_problems_agree_with_z3_and_with_their_counter_models():
    dice = random.Random(4)
    proved = refuted = 0
    for _ in range(90):
        sentences = [first_order(dice, dice.randint(2, 3)) for _ in range(dice.randint(2, 4))]
        typed = [text(each, dice) for each in sentences]
        entailed = decided(typed)["entailed"]
        assert z3_entails(sentences[:-1], sentences[-1]) in (entailed, None), typed
        proved += entailed
        if not entailed and (world := counter_model(write_up(logic(*typed[:-1]), "entails", query=typed[-1]))):
            assert [is_true(each, *world) for each in sentences] == [True] * len(typed[:-1]) + [False], typed
            refuted += 1
    assert proved > 15 and refuted > 30


@pytest.mark.slow
def test_resolution_alone_agrees_with_z3(monkeypatch):
    """With no search for a world to answer first, a strategy that missed a proof would show."""
    monkeypatch.setattr("runner.topics.logic.algorithms.entailment.small_world", lambda *_: None)
    dice = random.Random(5)
    agreed = []
    for _ in range(90):
        sentences = [first_order(dice, 3) for _ in range(4)]
        try:
            entailed = decided([text(each, dice) for each in sentences], limits={"nodes": 40_000})["entailed"]
        except LimitError:
            continue
        if (truth := z3_entails(sentences[:-1], sentences[-1])) is not None:
            assert entailed == truth, sentences
            agreed.append(truth)
    assert agreed.count(True) > 15 and agreed.count(False) > 15


def test_the_clauses_imply_their_sentence():
    dice = random.Random(6)
    verdicts = []
    for _ in range(40):
        sentence = first_order(dice, 4)
        clauses = answer(logic(text(sentence, dice)), "cnf")["clauses"]
        verdicts.append(z3_entails(map(clause_sentence, clauses), sentence))
    assert False not in verdicts and verdicts.count(True) > 30


@pytest.mark.parametrize(
    ("knowledge", "clauses"),
    [
        (["exists x. forall y. exists z. R(x, y, z)"], [["R(C1, ?y, F1(?y))"]]),
        (["exists y. R(?x, y)"], [["R(?x, F1(?x))"]]),
        (["(forall x. P(x)) or forall x. Q(x)"], [["P(?x)", "Q(?x1)"]]),
        (["P(?x) or forall x. Q(x, ?x1)"], [["P(?x)", "Q(?x2, ?x1)"]]),
        (["exists x. P(x)", "exists x. not P(x)", "P(C1)"], [["P(C2)"], ["not P(C3)"], ["P(C1)"]]),
    ],
)
def test_skolem_symbols_and_variables_are_new(knowledge, clauses):
    assert answer(logic(*knowledge), "cnf")["clauses"] == clauses


def test_a_skolem_constant_is_not_one_of_the_query():
    assert not decided(["exists x. P(x)", "P(C1)"])["entailed"]


def test_a_proof_that_needs_factoring():
    proof = decided(["P(?x) or P(?y)", "exists x, y. P(x) and P(y)"])["proof"]
    assert any(len(line["from"]) == 1 for line in proof)


@pytest.mark.parametrize(
    ("knowledge", "witnesses"),
    [
        (["Q(?x) -> P(f(?x))", "Q(a)"], ["f(a)"]),
        (["P(a) or P(b)"], ["a", "b"]),
        (["P(?x)"], ["?w"]),
        (["R(?w, ?x) -> P(?x)", "R(a, b)"], ["b"]),
    ],
)
def test_a_free_variable_of_a_query_is_asked_for(knowledge, witnesses):
    assert sorted(each["?w"] for each in answer(logic(*knowledge), "entails", query="P(?w)")["witnesses"]) == witnesses


def test_the_tree_shows_the_lines_of_the_proof():
    *knowledge, query = THEOREMS[31]
    proof = decided(THEOREMS[31])["proof"]
    (figure,) = (
        e for e in everything_in(write_up(logic(*knowledge), "entails", query=query)) if isinstance(e, document.Figure)
    )
    drawn = {
        int(node.badge): sorted(int(each.badge) for each in node.children) for node in figure.picture.conclusion.walk()
    }
    assert drawn == {number: sorted(line["from"]) for number, line in enumerate(proof, 1)}


def random_tree(dice, depth):
    if depth == 0 or dice.random() < 0.3:
        return dice.choice(["?u", "?v", "?w", "?u", "?v", ("a",), ("b",)])
    name, arity = dice.choice([("f", 2), ("f", 2), ("f", 2), ("g", 1)])
    return (name, *(random_tree(dice, depth - 1) for _ in range(arity)))


def test_unifiers_are_those_of_robinsons_algorithm():
    dice = random.Random(7)
    unified = 0
    for _ in range(300):
        pair = [("P", random_tree(dice, 2), random_tree(dice, 1)) for _ in "lr"]
        found = answer(logic(), "unify", terms=[term_text(each) for each in pair])
        expected = mgu(*pair)
        assert found["unifiable"] == (expected is not None)
        if expected is not None:
            assert {name: parse_term(value) for name, value in found["unifier"].items()} == expected
            assert parse_term(found["unified"]) == put(pair[0], expected) == put(pair[1], expected)
            unified += 1
    assert 25 < unified < 250


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        (["P(?x, ?x)", "P(?y, f(?y))"], {"variable": "y", "value": "f(y)"}),
        (["P(?x, ?x)", "P(a, b)"], {"left": "a", "right": "b"}),
        (["P(a)", "P(a, b)"], {"left": "P(a)", "right": "P(a, b)"}),
    ],
)
def test_a_failure_to_unify_is_explained(terms, reason):
    assert answer(logic(), "unify", terms=terms)["unifier"] is None
    assert states(write_up(logic(), "unify", terms=terms)[-1], **reason)


def test_a_unifier_that_doubles_at_each_step_is_stopped():
    left = ", ".join(f"?x{i + 1}" for i in range(40))
    right = ", ".join(f"f(?x{i}, ?x{i})" for i in range(40))
    error = refusal(spec_text(logic(), {"ask": "unify", "terms": [f"P({left})", f"P({right})"]}))
    assert isinstance(error, runner.SpecError) and error.status == 3
