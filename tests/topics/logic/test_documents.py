"""Every ask gives its key, its sheet and its brief key, on random problems down to the empty one."""

import os
import random

import pytest

import runner
from tests.helpers import documents, spec_text
from tests.topics.logic.oracles import first_order, logic, propositional, term_text, text
from tests.topics.logic.test_chaining import VARIABLES, problem_of, random_atom, random_rules
from tests.topics.test_forms import key_fills_the_form

TRIES = int(os.environ.get("MUTATIONS", 8))


def without_variables(dice, size):
    query, *knowledge = (text(propositional(dice, dice.randint(0, 3)), dice) for _ in range(1 + size))
    methods = [{"ask": "entails", "query": query, "method": method} for method in ("resolution", "table", "dpll")]
    return logic(*knowledge), {"ask": "truth_table"}, {"ask": "truth_table", "of": query}, {"ask": "cnf"}, *methods


def with_variables(dice, size):
    query, *knowledge = (text(first_order(dice, 2, ["?w"]), dice) for _ in range(1 + size))
    terms = [term_text(random_atom(dice, [*VARIABLES, ("a",), ("f", "?x")])) for _ in range(2)]
    return logic(*knowledge), {"ask": "cnf"}, {"ask": "entails", "query": query}, {"ask": "unify", "terms": terms}


def definite(dice, size):
    query = term_text(random_atom(dice, [*VARIABLES, ("a",), ("b",)]))
    chains = [{"ask": "chain", "query": query, "direction": direction} for direction in ("forward", "backward")]
    return problem_of(random_rules(dice, safe=False)[: 3 * size]), {"ask": "chain", "prolog": True}, *chains


@pytest.mark.slow
@pytest.mark.parametrize("make", [without_variables, with_variables, definite])
def test_every_document_is_made(make):
    dice = random.Random(9)
    for attempt in range(TRIES):
        problem, *questions = make(dice, attempt % 4)
        spec = spec_text(problem, *questions)
        key_fills_the_form(runner.loads(spec))
        assert documents(spec, "md")["doc.md"].count(b"**Answer**") == len(questions), spec
        for edition in ({"detail": "brief"}, {"questions_only": True}):
            assert documents(spec, "html", **edition)["doc.html"].count(b"Question ") >= len(questions), spec
