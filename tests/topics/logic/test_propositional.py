"""Truth tables, normal forms and entailment without variables, against brute force and z3."""

import random
from itertools import combinations

import pytest

from renderers import document
from tests.helpers import answer, answers, documents, everything_in, refusal, spec_text, states, write_up
from tests.topics.logic.checker import faults_of
from tests.topics.logic.oracles import clause_sentence, is_true, logic, propositional, text, worlds, z3_entails

WORLDS = worlds("PQRS")


def true_in(model):
    return {(name,) for name, value in model.items() if value}


@pytest.mark.slow
def test_truth_tables_and_normal_forms_agree_with_brute_force():
    dice = random.Random(1)
    for _ in range(120):
        sentence = propositional(dice, 4)
        table, form = answers(logic(text(sentence, dice)), {"ask": "truth_table"}, {"ask": "cnf"})
        column = [is_true(sentence, world) for world in worlds(table["symbols"])]
        assert [row[-1] for row in table["table"]] == column
        assert (table["rows"], table["models"]) == (len(column), sum(column))
        assert (table["valid"], table["satisfiable"]) == (all(column), any(column))
        clauses = form["clauses"]
        for world in WORLDS:
            assert all(is_true(clause_sentence(clause), world) for clause in clauses) == is_true(sentence, world)
        assert len({frozenset(clause) for clause in clauses}) == len(clauses)
        assert all(len({each.removeprefix("not ") for each in clause}) == len(clause) for clause in clauses)


@pytest.mark.slow
def test_every_method_agrees_with_brute_force():
    dice = random.Random(2)
    verdicts = []
    for _ in range(80):
        knowledge = [propositional(dice, 2) for _ in range(dice.randint(0, 3))]
        query = propositional(dice, 2)
        typed = [text(each, dice) for each in (*knowledge, query)]
        ways = [{"method": "table", "true_first": dice.random() < 0.5}, {"order": "alphabetical"}]
        ways += [{"method": "dpll", "pure": pure} for pure in ("first", "second", "never")]
        questions = [{"ask": "entails", "query": typed[-1]} | way for way in ways]
        form, *found = answers(logic(*typed[:-1]), {"ask": "cnf", "of": [*typed[:-1], f"~({typed[-1]})"]}, *questions)
        against = [world for world in WORLDS if all(is_true(each, world) for each in (*knowledge, ("not", query)))]
        verdicts.append(not against)
        for each in found:
            assert each["entailed"] == (not against) == ("counter_model" not in each)
            assert each["entailed"] or true_in(each["counter_model"]) in against
        assert against or faults_of(found[1]["proof"], form["clauses"]) == []
    assert 20 < sum(verdicts) < 60


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_larger_problems_agree_with_z3(seed):
    dice = random.Random(seed)
    clauses = [[f"{dice.choice(['', 'not '])}X{n}" for n in dice.sample(range(25), 3)] for _ in range(112)]
    problem = logic(*map(" or ".join, clauses))
    found, searched = answers(
        problem, *({"ask": "entails", "query": "false", "method": m} for m in ("resolution", "dpll"))
    )
    assert found["entailed"] == searched["entailed"] == z3_entails(map(clause_sentence, clauses), False)
    if found["entailed"]:
        assert faults_of(found["proof"], clauses) == []
    else:
        assert all(is_true(clause_sentence(each), true_in(searched["counter_model"])) for each in clauses)


def test_a_proof_takes_the_short_way():
    long_way = [f"A{i} -> A{i + 1}" for i in range(6)]
    proof = answer(logic("A0", *long_way, "A0 -> A6", "B or C"), "entails", query="A6")["proof"]
    assert [line["clause"] for line in proof] == [["A0"], ["not A0", "A6"], ["not A6"], ["not A0"], []]


def test_a_long_chain_needs_no_recursion():
    problem = logic("A0", *(f"A{i} -> A{i + 1}" for i in range(1100)))
    assert len(answer(problem, "entails", query="A1100")["proof"]) == 2 * 1102 - 1


def test_ground_atoms_are_symbols():
    found = answer(logic("Likes(Ann, Bo) or Likes(Bo, Ann)"), "entails", query="Likes(Ann,Bo)", method="table")
    assert found["counter_model"] == {"Likes(Ann, Bo)": False, "Likes(Bo, Ann)": True}


@pytest.mark.parametrize(
    ("keys", "assignments"),
    [
        ({}, ["C", "not A", "not B"]),
        ({"pure": "second"}, ["not B", "not A", "C"]),
        ({"pure": "never"}, ["not B", "not A", "C"]),
    ],
)
def test_the_order_of_dpll(keys, assignments):
    found = answer(logic("A or C", "A -> B"), "entails", query="B", method="dpll", **keys)
    assert found["assignments"] == assignments


@pytest.mark.parametrize(
    ("first", "assignments"), [(True, ["A", "B", "not A", "B"]), (False, ["not A", "B", "A", "B"])]
)
def test_dpll_goes_back_to_its_split(first, assignments):
    found = answer(logic("A <-> B"), "entails", query="A <-> B", method="dpll", true_first=first)
    assert found["assignments"] == assignments


def test_a_table_has_a_column_for_each_part():
    blocks = write_up(logic(), "truth_table", of="not (P and Q) -> R")
    (table,) = (block for block in blocks if isinstance(block, document.Table))
    assert [document.plain(head) for head in table.head[1:-1]] == ["P", "Q", "R", "P ∧ Q", "¬(P ∧ Q)", "¬(P ∧ Q) → R"]
    assert states(blocks, models="5 models", rows="8 rows")


def test_each_line_of_a_conversion_is_equivalent_to_the_first():
    dice = random.Random(3)
    for _ in range(25):
        typed = text(propositional(dice, 3), dice)
        steps = [each for each in everything_in(write_up(logic(typed), "cnf")) if isinstance(each, document.Steps)]
        lines = [document.plain(row[0]) for each in steps for row in each.printed[0].rows]
        same = " and ".join(f"(({line}) <-> ({typed}))" for line in [typed, *lines])
        assert answer(logic(same), "truth_table")["valid"]


def test_a_table_of_a_million_rows():
    problem = logic(" or ".join(f"A{i}" for i in range(20)), "A0 <-> A1")
    assert answer(problem, "truth_table")["models"] == 2**19 - 1
    assert len(documents(spec_text(problem, {"ask": "truth_table"}), "md")["doc.md"]) < 5000


def pigeons(placeholders):
    seated = [
        " or ".join(f"P{bird}_{placeholder}" for placeholder in range(placeholders)) for bird in range(placeholders + 1)
    ]
    pairs = combinations(range(placeholders + 1), 2)
    return logic(
        *seated,
        *(f"not P{a}_{placeholder} or not P{b}_{placeholder}" for a, b in pairs for placeholder in range(placeholders)),
    )


@pytest.mark.parametrize(
    ("problem", "question", "status"),
    [
        (logic(" or ".join(f"A{i} and B{i}" for i in range(40))), {"ask": "cnf"}, 3),
        (logic(" <-> ".join(f"A{i}" for i in range(45))), {"ask": "cnf"}, 3),
        (logic(" or ".join(f"A{i}" for i in range(25))), {"ask": "truth_table"}, 2),
        (pigeons(9), {"ask": "entails", "query": "false"}, 3),
    ],
)
def test_work_that_explodes_is_stopped(problem, question, status):
    assert refusal(spec_text(problem, question, limits={"nodes": 150_000})).status == status
