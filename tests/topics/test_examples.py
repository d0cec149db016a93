"""What holds of every example, whatever its topic."""

import re

import pytest

import runner
from renderers import document as d
from runner import topics
from runner.solutions.solution import write_ups
from tests.helpers import each_example, everything_in, examples_of


@pytest.mark.slow
@pytest.mark.parametrize("name", topics.NAMES)
def test_every_kind_and_every_ask_has_an_example(name):
    topic = topics.topic(name)
    parts = [part for path in examples_of(name) for part in runner.load(path).parts]
    assert {part.kind.kind for part in parts} >= set(topic.kinds)
    assert {part.question.ask for part in parts} >= set(topic.asks)


@pytest.mark.slow
@each_example
def test_every_answer_has_a_result_and_no_sentence_shows_the_program(example):
    for blocks in write_ups(runner.solve(runner.load(example))).values():
        assert any(isinstance(block, d.Result) for block in blocks)
        text = "\n".join(d.plain(part.text) for part in everything_in(blocks) if isinstance(part, d.Paragraph))
        slips = r"None\b(?! of)|Fraction|\b1 (?:nodes|moves|steps|states|points|ways|rows)\b| \.\s|\.\.| ,"
        assert not re.findall(slips, text)
