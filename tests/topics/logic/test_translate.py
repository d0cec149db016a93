"""`translate`: equivalence against z3, worlds against a plain evaluator, and sentences as students write them."""

import os
import random
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import runner
from renderers.document import plain
from runner.basics.budget import OutOfWork
from runner.documents.practice import choosing
from runner.logic import notation
from runner.logic.equivalence import separation
from runner.logic.readings import readings_of
from runner.logic.sentences import as_text
from runner.logic.syntax import from_text
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import documents, refusal, spec_text
from tests.topics.logic.oracles import first_order, is_true, propositional, text, z3_entails

PAIRS = int(os.environ.get("PAIRS", 60))
VOCABULARY = {"Owl(x)": "x is an owl", "Bird(x)": "x is a bird", "Hunts(x, y)": "x hunts y", "Hoot": "an owl"}
VOCABULARY |= {"Mother(x)": "the mother of x", "Night": "it is night", "P": "it pours", "Q": "it is quiet"}


def rewritten(sentence, dice, slips):
    """By laws of logic, and now and then by a student's slip."""
    if isinstance(sentence, bool) or sentence[0] == "atom":
        return ("not", sentence) if dice.random() < slips / 2 else sentence
    kind, *parts = sentence
    slip = dice.random() < slips
    if kind in ("forall", "exists"):
        dual, body = {"forall": "exists", "exists": "forall"}[kind], rewritten(parts[1], dice, slips)
        laws = [(kind, parts[0], body), ("not", (dual, parts[0], ("not", body)))]
        return (dual, parts[0], body) if slip else dice.choice(laws)
    a, b = (rewritten(part, dice, slips) for part in (parts[0], parts[-1]))
    laws = {
        "not": [("not", a), ("->", a, False)],
        "and": [("and", b, a), ("not", ("->", a, ("not", b)))],
        "or": [("or", b, a), ("->", ("not", a), b)],
        "->": [("->", ("not", b), ("not", a)), ("or", ("not", a), b)],
        "<->": [("<->", b, a), ("and", ("->", a, b), ("->", b, a))],
    }
    return dice.choice(laws[dice.choice([*laws]) if slip else kind])


def as_tuple(term):
    return (term.name, *map(as_tuple, term.arguments))


@pytest.mark.slow
@pytest.mark.parametrize("make", [propositional, first_order])
def test_equivalence_agrees_with_z3_and_each_world_tells_the_two_apart(make):
    outcomes = Counter()
    for seed in range(PAIRS):
        dice = random.Random(seed)
        first = make(dice, dice.choice([3, 4]))
        second = rewritten(first, dice, dice.choice([0, 0.15, 0.3]))
        try:
            found = separation(*(from_text(text(each, dice)) for each in (first, second)))
        except OutOfWork:
            outcomes["unsettled"] += 1
            continue
        peer = z3_entails([], ("<->", first, second))
        assert peer in (None, found is None), seed
        outcomes[peer] += 1
        if found:
            world = found.world
            values = {as_tuple(call): as_tuple(value) for call, value in world.values.items()}
            setting = {*map(as_tuple, world.true)}, [*map(as_tuple, world.objects)], values
            truths = [is_true(each, *setting) for each in (first, second)]
            assert truths == [found.first_is_true, not found.first_is_true], seed
    print(outcomes)  # with PAIRS=1000 and -s, for a wider look
    assert min(outcomes[True], outcomes[False]) > PAIRS / 5 and outcomes["unsettled"] + outcomes[None] < PAIRS / 10


def test_a_sentence_as_a_key_prints_it_has_itself_as_its_only_likely_reading():
    names = [("predicate", "P", 1), ("predicate", "Q", 1), ("predicate", "R", 2)]
    names += [("function", "f", 1), ("function", "a", 0), ("function", "b", 0)]
    for seed in range(100):
        dice = random.Random(seed)
        sentence = from_text(text(first_order(dice, 4), dice))
        for printed in (as_text(sentence), plain(notation.sentence(sentence))):
            assert readings_of(printed, names)[0] == [sentence], printed


def text_of(sentence, vocabulary=VOCABULARY, **keys):
    question = {"ask": "translate", "prompt": "Words.", "sentence": sentence} | keys
    return spec_text({"kind": "logic", "vocabulary": vocabulary}, question)


def marked(scheme, entry):
    return mark(scheme, lambda _: entry).cells["sentence",]


CASES = {
    "forall x. Owl(x) -> exists y. Bird(y) and Hunts(x, y)": {
        "right": r"""∀x Owl(x) ⇒ ∃y Bird(y) ∧ Hunts(x, y); (∀x)(owl(x) ⊃ (∃y)(bird(y) & hunts(x,y)));
            ∀x∃y [¬Owl(x) v (Bird(y) ^ Hunts(x,y))]; all v (Owl(v) -> some w (Bird(w) * Hunts(v, w))).;
            \forall x (\text{Owl}(x) \to \exists y (Bird(y) \land Hunts(x, y))); ∀xOwl(x) –> ∃yHunts(x,y)∧Bird(y);
            for all x, Owl(x) implies there exists y such that Bird(y) AND Hunts(x, y);
            ∄x {Owl(x) ∧ ∀y (Hunts(x, y) → -Bird(y))}; Owl(?x) => exists y: Bird(y) /\ Hunts(?x, y)""",
        "wrong": """∀x Owl(x) ∧ ∃y Bird(y) ∧ Hunts(x, y); ∀x (Owl(x) → ∃y (Bird(y) → Hunts(x, y)));
            ∃y ∀x Owl(x) → Bird(y) ∧ Hunts(x, y); ∀x,y Owl(x) ∧ Bird(y) → Hunts(x, y); ∀x y (Hunts(x, y));
            Night; none""",
        "unread": """Owl(x) → ∃y Bird(y) ∧ Hunts(x, y); ∀x Owl(x) → Eats(x); ∀x Owl(x) → Hunts(x); ∀x (Owl(x);
            ∀x Owl(x) → ∃y y = x; ∃!x Owl(x); every owl hunts a bird; ∀x Hunts(Owl(x), x)""",
    },
    "(exists x. Owl(x)) -> Night": {
        "right": "∃x (Owl(x)) → Night; ∀x. Owl(x) → Night; ¬Night → ¬∃x Owl(x); Night ∨ ∀x ¬Owl(x)",
        "wrong": "∃x. Owl(x) → Night; ∃x Owl(x) ∧ Night",
        "unread": "∃x Owl(x) → Night; ∀x Owl(x) → Night; ∀x (Owl(x)) → Night; ∃x. (Owl(x)) → Night",
    },
    "not (P <-> Q)": {
        "right": "P ⊕ Q; p xor q; (PvQ) & ~(P&Q); P ≡ ¬Q; P <=> !Q; P iff not Q; P·-Q + -P·Q",
        "wrong": "P | Q; P <-> Q; (P ⊕ Q) ∧ Night",
        "unread": "P ∧ Night ⊕ Q; P ⊕ Q ∨ P; P ← Q; P, Q; PQ",
    },
}


@pytest.mark.parametrize("key", CASES)
def test_what_students_write(key):
    scheme = Marker(runner.loads(text_of(key))).schemes["a"]
    entries = [(" ".join(each.split()), verdict) for verdict, texts in CASES[key].items() for each in texts.split(";")]
    assert [(each, found) for each, verdict in entries if (found := marked(scheme, each).verdict) != verdict] == []


def test_another_reading_of_the_words_is_right_too():
    scheme = Marker(runner.loads(text_of("P or Q", also="not (P <-> Q)"))).schemes["a"]
    assert [marked(scheme, each).verdict for each in ("Q v P", "P ⊕ Q", "P ∧ Q")] == ["right", "right", "wrong"]


@pytest.mark.slow
def test_what_the_prover_cannot_settle_goes_to_a_grader_even_in_a_thread():
    """The first differs from the key only in an infinite world."""
    scheme = Marker(runner.loads(text_of("exists x. Hunts(x, x) and not Hunts(x, x)"))).schemes["a"]
    entries = [
        "(∀x ∃y Hunts(x, y)) ∧ (∀x ¬Hunts(x, x)) ∧ ∀x,y,z Hunts(x, y) ∧ Hunts(y, z) → Hunts(x, z)",
        "∀x " + " ↔ ".join(f"Owl({'Mother(' * i}x{')' * i})" for i in range(14)),
        "∀x " + "(P ↔ Q → Night ∨ Owl(x) ∧ " * 9 + "P" + ")" * 9,
        "¬" * 31 + "P",
        "∀x Owl(x) ∧ " * 20 + "P",
        "P ∧ " * 600 + "P",
    ]
    with ThreadPoolExecutor(1) as thread:
        assert list(thread.map(lambda each: marked(scheme, each).verdict, entries)) == ["unread"] * len(entries)


@pytest.mark.parametrize(
    ("key", "entry", "told"),
    [
        (
            "forall x. Owl(x) -> exists y. Hunts(x, y)",
            "∀x ∃y (Owl(x) ∧ Hunts(x, y))",
            "just one thing, O1. False in it: O1 is an owl; O1 hunts O1. There the words are true, but yours is false.",
        ),
        ("P -> Q", "P ∨ ¬P", "True in it: it pours. False in it: it is quiet. There yours is true, but the words are"),
        (
            "Owl(Mother(Hoot))",
            "∀x Owl(x)",
            "only things are Hoot and O1. In it, the mother of Hoot is Hoot and the mother",
        ),
    ],
)
def test_feedback_tells_a_world_in_words(key, entry, told):
    scheme = Marker(runner.loads(text_of(key))).schemes["a"]
    part, value = scheme.part, marked(scheme, entry).value
    assert told in plain(part.question.diagnosis(part.problem, scheme.answer, ("sentence",), value))


def test_without_a_vocabulary_the_sheet_lists_the_names_in_alphabetical_order():
    sheet = documents(text_of("forall x. Zebra(x) -> Eats(x, Hay)", {}), "md", questions_only=True)["doc.md"].decode()
    assert "Predicates: Eats(x, y) and Zebra(x). Constants: Hay." in re.sub(r"\\text|[${}]", "", sheet)


def test_variants_and_a_practice_page_that_leaves_out_the_translation_of_the_exam():
    problem = {"kind": "logic", "knowledge": ["Owl(<<name>>)"]}
    fixed = {"ask": "translate", "prompt": "There is no owl.", "sentence": "not Owl(?x)"}
    drawn = {"ask": "translate", "prompt": "<<name>> is no owl.", "sentence": "not Owl(<<name>>)"}
    spec = spec_text(problem, fixed, drawn, {"ask": "satisfy"}, variants={"draw": {"name": ["Ada", "Ben", "Cleo"]}})
    chosen = choosing.drawn(lambda name: runner.loads(spec, variant=name), 2)
    assert list(chosen.values()) == [{"a"}, {"a"}]
    for name in chosen:
        answers = runner.solve(variant := runner.loads(spec, variant=name)).answers
        atom = f"Owl({variant.drawn['name']})"
        assert (answers["b"]["sentence"], answers["c"]["model"]) == (f"not {atom}", {atom: True})


@pytest.mark.parametrize(
    ("sentence", "vocabulary", "message"),
    [
        ("Owls(Hoot)", VOCABULARY, "'Owls' is not in the vocabulary; did you mean 'Owl'?"),
        ("Hunts(Hoot)", VOCABULARY, "1 argument here, but 2 in the vocabulary"),
        ("Owl(x)", {}, "variable"),
        ("P", {"P": "it pours", "P(x)": "x pours"}, "twice"),
        ("P", {"R(x, x)": "x"}, "a variable of its own"),
        ("P", {"R(x, y)": "x likes z"}, "does not mention 'y'"),
        ("P", {"R(a)": "a is a rook"}, "use another letter"),
        ("not " * 40 + "P", {}, "a student could not write this"),
    ],
)
def test_errors(sentence, vocabulary, message):
    assert message in str(refusal(text_of(sentence, vocabulary)))
