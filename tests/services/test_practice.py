"""A practice page does not give the exam away. What it holds is read from the page, and from `workings draw`."""

import re
from pathlib import Path

import pytest

PAPER = """
title: Paper
variants: {seed: %s, draw: {who: [Ada, Bo, Cy]}}
problems:
  - title: Fixed
    statement: <<who>> asks.
    questions: {a: {ask: written, prompt: Why?, answer: SECRET one}}
  - title: Drawn
    variants: {draw: {n: %s}}
    problem: {kind: tree, tree: [<<n>>, 0]}
    questions:
      a: {ask: best_move}
      b: {ask: written, prompt: Why <<n>>?, answer: SECRET two}
      c: {ask: written, prompt: Which?, answer: It is leaf<<n>>.}
"""


def practise(cli, text, *options):
    Path("p.yaml").write_text(text)
    status, out, err = cli("run", "p.yaml", "--practice", *options)
    assert status == 0, err
    return Path("out/p.practice.html").read_text(encoding="utf-8"), out


def leaves(text):
    return re.findall(r"leaf(\d+)", text)


def leaf_of(cli, variant):
    return leaves(cli("draw", "p.yaml", "--variant", variant).out)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("options", [[], ["--variants", "9"], ["--variants", "p,q,r,s,t,u"]])
def test_the_page_holds_nothing_of_variant_1(seed, options, cli):
    page, out = practise(cli, PAPER % (seed, "701..703"), *options)
    assert leaves(page) and leaf_of(cli, "1") not in leaves(page)
    assert "SECRET" not in page and "Fixed" not in page and "Problem 2: Drawn" in page and "1.a, 2.b" in out
    assert not re.search(r"Variant \d", page)


@pytest.mark.slow
def test_its_variants_differ_from_each_other_and_from_the_usual_versions(cli):
    page, _ = practise(cli, PAPER % ("a", "701..720"))
    assert len(set(leaves(page))) == len(leaves(page)) == 5
    assert not set(leaves(page)) & {leaf_of(cli, name) for name in "1234ABCD"}


def test_variant_1_is_there_whole_if_it_is_named(cli):
    page, _ = practise(cli, PAPER % ("a", "701..703"), "--variant", "1")
    assert "SECRET one" in page and "SECRET two" in page and leaves(page) == [leaf_of(cli, "1")]


def test_draws_that_change_no_question_give_no_page(cli):
    Path("p.yaml").write_text(PAPER % ("a", "[701]"))
    status, _, err = cli("run", "p.yaml", "--practice")
    assert status == 2 and "--variant 1" in err and not Path("out").exists()
