"""Reading sentences, and the errors and warnings that they get."""

import random
import re

import pytest

import runner
from runner.reading.errors import gathered_warnings
from tests.helpers import answer, documents, refusal, spec_text, warnings_of
from tests.topics.logic.oracles import first_order, logic, propositional, text


def spec(*knowledge, question="{ask: cnf}"):
    """Sentence n stands on line 4 + n, from column 7."""
    lines = "".join(f"    - {sentence}\n" for sentence in knowledge)
    return f"title: T\nproblem:\n  kind: logic\n  knowledge:\n{lines}questions:\n  a: {question}\n"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("not A and B or C -> D <-> E", "((((not A) and B) or C) -> D) <-> E"),
        ("A -> B -> C", "A -> (B -> C)"),
        ("[A ∨ B] ∧ ¬C", "(A or B) and not C"),
        (r"A /\ B \/ C --> D", "A and B or C -> D"),
        ("P(a) -> Q.", "P(a) -> Q"),
        ("A AND TRUE Or False", "A"),
        ("notA or android", "(notA) or (android)"),
        ("forall x. P(x) -> exists y. Q(y) and R(x)", "forall x. (P(x) -> (exists y. (Q(y) and R(x))))"),
        ("∀x ∃y: P(x, y)", "forall ?x. exists ?y. P(?x, ?y)"),
        ("∀x (P(x) → ∃y ¬R(x, y))", "forall x. P(x) -> exists y. not R(x, y)"),
        ("(∀x∃y R(x, y)) ∧ ¬∃x P(x)", "(forall x. exists y. R(x, y)) and not exists x. P(x)"),
        ("forall X. p(X, b)", "p(?X, b)"),
        ("Cafe\u0301\xa0or\tB", "Café or B"),
    ],
)
def test_two_ways_to_write_one_sentence(typed, meant):
    assert answer(logic(typed), "cnf") == answer(logic(meant), "cnf")


def test_names_in_any_script():
    assert answer(logic("बारिश -> גשם(雨, k_1', 0)"), "cnf")["clauses"] == [["not बारिश", "גשם(雨, k_1', 0)"]]


@pytest.mark.parametrize(
    ("sentence", "at", "cause"),
    [
        ("A and or B", "or B", "expected a symbol"),
        ("A ^ B", "^", "write 'and'"),
        ("A v B", "v", "write 'or'"),
        ("(A or B and C", "(A", "never closed"),
        ("A or B) and C", ")", "closes no bracket"),
        ("(A or B] and C", "]", "')'"),
        ("A ->", ">", "ends where"),
        ("P(a) :- Q(a)", ":-", "premise -> conclusion"),
        ("f(a) = b", "=", "no equality"),
        ("has-fur", "-", "'_' within a name"),
        ("P(a,, b)", ", b", "expected a constant"),
        ("∀x P(x) -> Q(x)", "->", "full stop"),
        ("forall x y (P(x, y))", "y (", "commas between"),
        ("∀x, P(A)", "(A", "commas between"),
        ("forall x. x or B", "x or", "only as an argument"),
        ("P(?f(a))", "?f", "takes no arguments"),
        ("A or\u200b B", "\u200b", "U+200B"),
        ("'A  and   # B'", "#", "expected a symbol"),
        ("P(a) or P(a, b)", "P(a, b)", "2 arguments here, but 1"),
        ("P(g(a)) or Q(g)", "g)", "function 'g'"),
    ],
)
def test_an_error_points_to_its_column(sentence, at, cause):
    error = refusal(spec("Fine", sentence))
    ((place, message),) = error.faults
    assert (error.status, place.line, place.column) == (2, 6, 7 + sentence.index(at))
    assert cause in message


def test_an_error_in_a_folded_sentence_is_on_its_own_line():
    ((place, _),) = refusal(spec(">\n      A and\n      B B")).faults
    assert (place.line, place.column) == (7, 9)


def test_every_wrong_sentence_is_reported():
    assert [place.line for place, _ in refusal(spec("A B", "C", "D or")).faults] == [5, 7]


def test_a_comma_in_a_flow_list_needs_no_quotes():
    bare, in_quotes = "[P(a, b), P(a, c)]", '["P(a, b)", "P(a, c)"]'
    first, second = (
        documents(spec("A", question=f"{{ask: unify, terms: {each}}}"), "md") for each in (bare, in_quotes)
    )
    assert first == second


def test_a_comma_in_a_flow_mapping_is_explained():
    assert "in quotes" in str(refusal(spec("A", question="{ask: prove, goal: P(a, b)}")))


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("{ask: entails, query: P}", "0 arguments here, but 1 on line 5"),
        ("{ask: entails, query: P(a), method: dpll}", "with variables"),
        ("{ask: entails, query: P(a), method: table}", "with variables"),
        ("{ask: truth_table}", "with variables"),
        ("{ask: unify, terms: [a]}", "two terms"),
        ("{ask: chain, direction: backward}", "'query'"),
        ("{ask: chain, stop_at_query: true}", "'query'"),
        ("{ask: chain, query: not P(a)}", "one atom"),
    ],
)
def test_a_question_that_does_not_suit(question, cause):
    assert cause in str(refusal(spec("P(?x)", question=question)))


@pytest.mark.parametrize(
    ("knowledge", "cause"),
    [
        (["Cat(x) -> Animal(x)"], "write ?x"),
        (["(forall p. Cat(p)) -> Animal(p)"], "write ?p"),
        (["Rain -> Wet", "rain"], "'rain' and 'Rain'"),
    ],
)
def test_a_name_that_may_be_a_slip(knowledge, cause):
    assert cause in str(refusal(spec(*knowledge)))


def test_ordinary_names_get_no_warning():
    assert warnings_of(spec("King(king)", "Above(a, b)", "forall x. Above(x, ?y)")) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "(" * 3000 + "A" + ")" * 3000,
        "not " * 3000 + "A",
        "A -> " * 3000 + "A",
        "A <-> " * 3000 + "A",
        "P(" + "f(" * 3000 + "a" + ")" * 3001,
        "forall " + ", ".join(f"x{i}" for i in range(3000)) + ". A",
        " or ".join(f"P(?x{i})" for i in range(1000)),
        "P(" + "a, " * 3000 + "a)",
        "A or " * 100_000 + "A",
    ],
    ids=lambda sentence: sentence[:12],
)
def test_a_sentence_past_a_limit_is_refused(sentence):
    error = refusal(spec(sentence))
    assert error.status == 2 and "past the limit" in str(error)


@pytest.mark.parametrize("sentence", ["A or B and (" * 49 + "C" + ")" * 49, "not (A -> " * 16 + "C" + ")" * 16])
def test_the_deepest_sentence_allowed_is_written_up(sentence):
    questions = [{"ask": "cnf"}, {"ask": "truth_table"}, {"ask": "entails", "query": sentence}]
    assert documents(spec_text(logic(sentence), *questions), "md")["doc.md"].count(b"**Answer**") == 3


PIECES = [*"()[],.:?~!&|-<>='\"\\#$%{}\u200b\u0301 ¬∀∃²", "->", "<->", "forall ", " not ", "true", "?u", "f(", "P"]


def test_damaged_sentences_give_a_document_or_a_located_error():
    dice = random.Random(16)
    outcomes = set()
    for _ in range(400):
        typed = text(dice.choice([propositional, first_order])(dice, 3), dice)
        for _ in range(dice.randint(1, 2)):
            at = dice.randrange(len(typed) + 1)
            typed = typed[:at] + dice.choice(["", *PIECES]) + typed[at + dice.randint(0, 2) :]
        question = dice.choice([{"ask": "cnf"}, {"ask": "chain"}, {"ask": "entails", "query": "T"}])
        try:
            with gathered_warnings():
                assert documents(spec_text(logic(typed), question, limits={"nodes": 20_000}), "md")["doc.md"]
            outcomes.add("document")
        except runner.SpecError as error:
            assert re.match(r"<spec>:1:\d+: \S", str(error)), typed
            outcomes.add("error")
    assert outcomes == {"document", "error"}


@pytest.mark.parametrize("ask", ["entails", "chain"])
@pytest.mark.parametrize(
    ("query", "meant"), [("Wte", "Wet"), ("Man(Sokrates)", "Socrates"), ("Man(Plato)", None), ("RoomB", None)]
)
def test_a_query_that_is_nearly_a_known_name(ask, query, meant):
    typed = spec("Wet", "Man(Socrates)", "RoomA", question=f"{{ask: {ask}, query: {query}}}")
    assert f"write '{meant}' here" in str(refusal(typed)) if meant else warnings_of(typed) == []


def test_two_sentences_in_one_text():
    error = refusal(spec_text({"kind": "logic", "knowledge": "A -> B\nA"}, {"ask": "cnf"}))
    assert "its own item of the list" in str(error)


def test_endless_rounds_point_to_the_key_that_ends_them():
    counting = logic("N(Zero)", "N(?x) -> N(s(?x))")
    error = refusal(spec_text(counting, {"ask": "chain", "query": "N(s(Zero))"}))
    assert error.status == 3 and "stop_at_query" in str(error)
    assert answer(counting, "chain", query="N(s(Zero))", stop_at_query=True)["entailed"]
