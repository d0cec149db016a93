"""Numbers as people type them, names that only look alike, and commas left out."""

import pytest

import runner
from runner.reading.errors import gathered_warnings
from tests.helpers import each_example, refusal, warnings_of


def graph(edges, goal="G"):
    return spec(f"{{kind: graph, edges: {edges}, start: S, goal: {goal}}}", "best_path")


def tree(leaves):
    return spec(f"{{kind: tree, tree: {leaves}}}", "game_tree")


def urn(values):
    return spec(
        f"{{kind: experiment, draws: [{{names: c, from: {values}}}], events: {{A: c == c}}}}", "probability, of: A"
    )


def spec(problem, ask):
    return f"title: T\nproblem: {problem}\nquestions: {{a: {{ask: {ask}}}}}"


@pytest.mark.parametrize(
    ("text", "cause", "under"),
    [
        (tree("[1,000, 20]"), "thousands", "1,000"),
        (tree("[1,000,20]"), "thousands", "1,000"),
        (tree("[[3, 12,500], [1, 2]]"), "thousands", "12,500"),
        (tree("[2.000, 20]"), "thousands", "2.000"),
        (tree("[950, 1.200]"), "write 1200 or 1.2", "1.200"),
        (tree("[950, 1.250]"), "write 1250 or 1.25", "1.250"),
        (graph("[[S, “A”], [“A”, G]]"), "curly", "“A”"),
        (tree("[-0,5, 2]"), "decimal point", "-0,5"),
        (urn("[10%, 20%]"), "percentage", "10%"),
        (urn('["1,5", "2,5"]'), "decimal point", '"1,5'),
        (urn("[1 000, 2]"), "thousands", "1 000"),
        (urn("[–1, 2]"), "minus", "–1"),
        (urn("[½, 2]"), "plain digits", "½"),
        (urn("[$5, $10]"), "currency", "$5"),
        (urn("[1, 2 3, 4]"), "comma", "2 3"),
        (urn("[red, blue\n    green]"), "comma", "blue"),
        (graph("[[S, A, 1], [A, G 2], [S, G, 9]]"), "comma", "G 2"),
        (graph("[[S, A], [A G, 2], [S, G]]"), "comma", "A G"),
        (graph("[[S, A], [A\u200b, G]]"), "U+200B", "A\u200b"),
        (graph("[[S, A], [А, G]]"), "cyrillic", "А"),
        (graph("[[S, café], [cafe\u0301, G]]"), "looks like", "cafe\u0301"),
        (graph("[[S, Old Town], [Old\xa0Town, G]]"), "no-break", "Old\xa0"),
        (graph("[[S, Old Town], [Old  Town, G]]"), "spaces", "Old  "),
        (graph("[[S, Sibiu], [sibiu, G]]"), "'Sibiu'", "sibiu"),
        (graph("[[S, A], [a, G]]"), "'A'", "a, G"),
        (urn("[red, green, Red]"), "letter case", "Red"),
    ],
)
def test_a_slip_is_refused_at_its_place(text, cause, under):
    error = refusal(text)
    places = [place for place, message in error.faults if cause in message]
    assert any(text.split("\n")[place.line - 1][place.column - 1 :].startswith(under) for place in places), error


@pytest.mark.parametrize(
    "text",
    [
        tree("[[3,12,8], [2,4,6]]"),
        tree("[1,2,3, 4,5,6]"),
        tree("[1,2,\n    3,4]"),
        tree("[100,200,300]"),
        tree("[1.000, 0.125]"),
        tree("[1.414, 1.250, 100]"),
        urn("[00,01,10,11]"),
        urn("[110,011,101]"),
        urn("[AA, Aa, aa]"),
        urn('["10%", "20%"]'),
        graph("[[S, Room 1], [Room 1, Room 2], [Room 2, G]]"),
        graph("[[S, A], [A, 'G 2'], [A, G]]"),
        graph("[[S, A], [A, a], [a, b], [b, B], [B, G]]"),
        graph("[[S, А], [А, Б], [Б, G]]"),
    ],
)
def test_what_is_meant_gets_no_warning(text):
    assert warnings_of(text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (graph("[[S, G, 10%]]"), "percentage"),
        (graph("[[S, G, 1 1/2]]"), "mixed number"),
        (graph("[[S, G, 1.000.000]]"), "thousands"),
        (urn("{a: 0,5, b: 0,5}"), "splits '0,5'"),
        (graph("[[S, A]]", goal="А"), "only look alike"),
        (graph("[[S, A] [A, G]]"), "add a comma"),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_an_error_names_the_cause(text, cause):
    assert cause in str(refusal(text))


@each_example
def test_no_example_has_a_slip(example):
    with gathered_warnings() as warnings:
        runner.load(example)
    assert warnings == []
