"""What a sheet says of the sample space and the events, whatever the statement and prompt say."""

import pytest

from tests.helpers import documents, spec_text

WORDS = [f"w{i}x" for i in range(150)]


def sheet(problem):
    question = {"ask": "probability", "of": "A", "prompt": "Answer."}
    (text,) = documents(spec_text(problem, question, statement="A story."), "md", questions_only=True).values()
    return text.decode().replace("\xa0", " ")


def experiment(pool, event="c == c"):
    return {"kind": "experiment", "draws": [{"names": "c", "from": pool}], "events": {"A": event}}


@pytest.mark.parametrize(
    "problem",
    [
        experiment(WORDS),
        experiment(dict.fromkeys(WORDS, 2)),
        {"kind": "code", "colors": WORDS, "pegs": 1, "events": {"A": "peg1 == peg1"}},
    ],
)
def test_no_value_is_left_out_of_a_long_list(problem):
    text = sheet(problem)
    assert [word for word in WORDS if word not in text] == []


def test_a_run_of_numbers_is_given_by_its_ends_only_if_it_has_no_gap():
    assert "1, 2, …, 199, 200" in sheet(experiment(list(range(1, 201))))
    assert "149, 151" in sheet(experiment([n for n in range(1, 201) if n != 150]))


def test_listed_items_say_which_part_is_which():
    wide, tall = ([dict(zip(parts, row, strict=True)) for row in ((1, 2), (3, 4))] for parts in ("wh", "hw"))
    assert sheet(experiment(wide, "w(c) == 1")) != sheet(experiment(tall, "w(c) == 1"))


def test_an_event_in_words_shows_its_expression_too():
    first, second = (sheet(experiment([1, 2, 3], {"when": f"c > {n}", "text": "It is high."})) for n in (1, 2))
    assert first != second and "It is high." in first
