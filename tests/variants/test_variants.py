"""Drawing variants, and the commands that take them."""

import hashlib
import json
import os
import re
from collections import Counter
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

import runner
from runner.spec.plain_yaml import spec_text
from tests.helpers import process, refusal

ROADS = """title: Roads
variants:
  seed: autumn
  draw:
    far: 6..30
    p: [0.25, 1/2]
    costs: {shuffle: [1, 2, 5, 9]}
    twice: <<2 * far>>
  require:
    - far % 4 != 0
    - answer("a", "cost") < answer("b", "cost")
statement: It is <<far>> km, or <<twice>> there and back.
problem:
  kind: graph
  edges: [[S, A, <<1..9>>], [A, G, "<<costs[0]>>"], [S, G, <<far>>]]
  start: S
  goal: G
questions:
  a: {ask: search, algorithm: ucs, points: 2, note: 'It costs <<answer("a", "cost")>>, by <<answer("a", "path")>>.'}
  b: {ask: search, algorithm: bfs}
"""
NAMES = [str(number) for number in range(1, 41)]


def drawn(text, variant="1", folder="."):
    return yaml.load(spec_text(runner.loads(text, folder, variant=variant)), yaml.BaseLoader)


def said(draw, statement, variant="1", require=()):
    spec = {"title": "T", "variants": {"draw": draw, "require": require}, "statement": statement}
    return drawn(json.dumps(spec | {"questions": {"a": {"ask": "written", "prompt": "Why?"}}}), variant)["statement"]


def published(seed, variant, attempt, draw, item=0):
    """The method as the manual gives it."""
    text = f'["{seed}","{variant}",{attempt},"{draw}",{item}]'
    return int(hashlib.sha256(text.encode()).hexdigest(), 16)


@pytest.mark.parametrize("variant", ["1", "2", "B", "s1001"])
def test_draws_follow_the_published_method(variant):
    for attempt in range(1, 1000):
        far = 6 + published("autumn", variant, attempt, "far") % 25
        first = 1 + published("autumn", variant, attempt, "/problem/edges/0/2") % 9
        second = [1, 2, 5, 9][min(range(4), key=lambda i: published("autumn", variant, attempt, "costs", i))]
        if far % 4 and first + second < far:
            break
    spec = drawn(ROADS, variant)
    assert [int(edge[2]) for edge in spec["problem"]["edges"]] == [first, second, far]
    assert spec["statement"] == f"It is {far} km, or {2 * far} there and back."
    assert spec["questions"]["a"]["note"] == f"It costs {first + second}, by S, A, G."
    assert "variants" not in spec


def test_the_values_are_pinned():
    """A key must come out the same years later. These may never change."""
    values = [list(runner.loads(ROADS, variant=name).drawn.values()) for name in ("1", "Zoë")]
    assert values == [["11", "0.25", "[5, 2, 1, 9]", "22", "2"], ["21", "0.25", "[2, 9, 5, 1]", "42", "5"]]


@pytest.mark.slow
def test_every_value_of_a_draw_is_about_as_likely():
    draw = {"n": "-1..1", "order": {"shuffle": ["a", "b", "c"]}}
    counts = Counter(said(draw, "<<n>>; <<order>>", str(variant)) for variant in range(540))
    assert len(counts) == 18 and sum((count - 30) ** 2 / 30 for count in counts.values()) < 40.8  # χ² at 0.1%


@pytest.mark.parametrize(
    ("draw", "statement", "expected"),
    [
        ({"p": ["0.250"]}, "<<p>> <<1 - p>>", "0.250 0.75"),
        ({"p": ["1/4"]}, "<<p>> <<1 - p>>", "1/4 3/4"),
        ({"n": "3..3", "m": "n + 1..<<n + 1>>"}, "<<m>> <<n * 0.1>> <<n / 9>>", "4 0.3 1/3"),
        ({"city": ["New York"]}, '<<city>> <<1 if city == "New York" else 2>>', "New York 1"),
        ({"n": "2..2", "pair": "<<[n, n + 1]>>"}, "<<pair>> <<pair[1]>>", "2, 3 3"),
        ({"few": {"shuffle": "1..50", "take": 3}}, "<<len(few)>> <<few[0] != few[1]>>", "3 true"),
        ({}, 'a <<"<<">> b', "a << b"),
    ],
)
def test_how_values_are_written(draw, statement, expected):
    assert said(draw, statement) == expected


def test_a_hole_may_give_a_list_a_key_or_part_of_an_expression():
    text = """title: T
variants: {draw: {leaves: [[[3, 5], [2, 9]]], end: [Z], half: [1/2]}}
problem: {kind: tree, tree: <<leaves>>}
questions:
  a: {ask: game_tree}
  b:
    ask: best_path
    with: {kind: graph, tree: null, edges: [[S, <<end>>, 4]], start: S, goal: <<end>>, heuristic: {S: 1, <<end>>: 0}}
  c: {ask: written, prompt: P, expect: {x: 1 / <<half>>}}
"""
    answers = runner.solve(runner.loads(text)).answers
    assert (answers["a"]["value"], answers["b"]["path"]) == (3, ["S", "Z"])
    assert drawn(text)["questions"]["c"]["expect"] == {"x": "1 / (1/2)"}


def test_an_alias_shares_its_draw():
    text = ROADS.replace("<<1..9>>]", "&w <<1..9>>], [S, B, *w]")
    assert all(edges[0][2] == edges[1][2] for edges in (drawn(text, name)["problem"]["edges"] for name in NAMES[:9]))


def test_without_variants_the_brackets_are_text():
    spec = runner.loads("title: a <<b>>\nquestions: {a: {ask: written, prompt: Why?}}", variant="7")
    assert (spec.title, spec.variant) == ("a <<b>>", None)


def test_rewording_reordering_and_further_draws_change_no_draw():
    other = yaml.load(ROADS, yaml.BaseLoader)
    other["title"] = other["statement"] = "Quite other words"
    other["questions"] = {"new": {"ask": "best_path"}} | dict(reversed(other["questions"].items()))
    other["variants"]["draw"] = {"unused": "1..9"} | other["variants"]["draw"]
    other["variants"]["require"].reverse()
    text = json.dumps(dict(reversed(other.items())))
    assert all(drawn(text, name)["problem"] == drawn(ROADS, name)["problem"] for name in NAMES)
    assert any(drawn(ROADS.replace("autumn", "spring"), name) != drawn(ROADS, name) for name in NAMES[:3])


@pytest.mark.slow
def test_the_hash_seed_and_the_workers_change_no_draw(tmp_path):
    (tmp_path / "r.yaml").write_text(ROADS)

    def build(folder, count, **options):
        assert (
            process(
                "run", "r.yaml", "--variants", count, "-f", "json", "-o", folder, cwd=tmp_path, **options
            ).returncode
            == 0
        )
        return [(tmp_path / folder / f"r.variants/{name}.json").read_bytes() for name in NAMES[:6]]

    one_core = (
        (lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])) if hasattr(os, "sched_setaffinity") else None
    )
    assert build("a", 6, env=os.environ | {"PYTHONHASHSEED": "1"}, preexec_fn=one_core) == build(
        "b", 9, env=os.environ | {"PYTHONHASHSEED": "2"}
    )


def test_nothing_is_solved_until_the_cheap_requirements_hold(monkeypatch):
    from runner.variants import sampling

    solved = []
    real = sampling.answer_to
    monkeypatch.setattr(sampling, "answer_to", lambda part: solved.append(part.label) or real(part))
    text = ROADS.replace("    - far % 4 != 0\n", "").replace("statement:", "    - far == 30\nstatement:")
    assert drawn(text)["problem"]["edges"][2][2] == "30"
    assert solved == ["a", "b"]


def test_a_draw_that_makes_the_problem_invalid_is_a_failed_try():
    text = ROADS.replace("<<1..9>>", "<<-20..2>>")
    assert {drawn(text, name)["problem"]["edges"][0][2] for name in NAMES} <= {"0", "1", "2"}


def test_when_the_tries_run_out_each_requirement_says_how_often_it_failed():
    error = refusal(ROADS.replace('< answer("b"', '> answer("b"').replace("  seed", "  tries: 200\n  seed"))
    cheap = sum((6 + published("autumn", "1", attempt, "far") % 25) % 4 == 0 for attempt in range(1, 201))
    told = {place.line: message for place, message in error.faults}
    assert error.status == 3 and f"{cheap} of the 200" in told[11] and f"{200 - cheap} of the {200 - cheap}" in told[12]


@pytest.mark.parametrize(
    ("old", "new", "line", "word"),
    [
        ("6..30", "30..6", 5, "empty"),
        ("6..30", "0.1..0.9", 5, "whole numbers"),
        ("2 * far", "2 * fra", 8, "'far'"),
        ("6..30", "<<twice>>", 5, "'twice'"),
        ("    p:", "    my p:", 6, "cannot name"),
        ("[0.25, 1/2]", "[]", 6, "nothing to draw"),
        ("{shuffle:", "{shufle:", 7, "'shuffle'"),
        ('< answer("b"', '< answer("z"', 11, "no question 'z'"),
        ('"b", "cost"', '"b", "cots"', 11, "'cost'"),
        ("is <<far>> km", "is <<1..9>> km", 12, "may not stand in text"),
        ("is <<far>> km", 'is <<answer("a", "cost")>> km', 12, "no sheet prints"),
        ("<<twice>> there", "<<twice there", 12, "no >>"),
        ("is <<far>> km", "is <<__import__('os')>> km", 12, "unknown function"),
        ("goal: G", "goal: Q", 17, "(in variant '1', where far = "),
        ("algorithm: bfs", "algoritm: bfs", 20, "'algorithm'"),
    ],
)
def test_a_mistake_points_to_the_original(old, new, line, word):
    error = refusal(ROADS.replace(old, new).replace("  seed: autumn", "  tries: 30"))
    assert any(place.line == line and word in message for place, message in error.faults), error
    assert error.status == 2


def test_a_misspelt_key_is_told_without_trying_again(monkeypatch):
    from runner.services import loading

    read = []
    real = loading.read_spec
    monkeypatch.setattr(loading, "read_spec", lambda *given: read.append(given) or real(*given))
    assert refusal(ROADS.replace("goal:", "gaol:")).status == 2 and len(read) == 1


def test_a_papers_seed_replaces_its_problems(tmp_path):
    (tmp_path / "r.yaml").write_text(ROADS)
    paper = "title: P\nproblems: [{file: r.yaml, questions: [a]}]\n"
    for name in NAMES[:5]:
        for extra, seed in (("", "autumn"), ("variants: {seed: spring}", "spring")):
            (problem,) = drawn(paper + extra, name, tmp_path)["problems"]
            assert problem["problem"] == drawn(ROADS.replace("autumn", seed), name)["problem"]
            assert list(problem["questions"]) == ["a"]


@pytest.mark.slow
def test_a_paper_may_draw_and_require_across_its_problems(tmp_path):
    (tmp_path / "r.yaml").write_text(ROADS)
    paper = """title: P
variants: {draw: {top: 1..9}, require: 'answer("1.a", "cost") == answer("2.a", "value")'}
problems: [r.yaml, {title: T, problem: {kind: tree, tree: [<<top>>, 0]}, questions: {a: {ask: game_tree}}}]
"""
    answers = [runner.solve(runner.loads(paper, tmp_path, variant=name)).answers for name in NAMES[:8]]
    assert all(each["1.a"]["cost"] == each["2.a"]["value"] for each in answers)
    assert len({each["1.a"]["cost"] for each in answers}) > 1


@pytest.fixture
def roads(cli):
    Path("r.yaml").write_text(ROADS)
    return "r.yaml"


def test_the_overview_has_every_result_and_warns_of_twins(cli, roads):
    assert cli("run", roads, "--variants", "A,B,C", "-f", "html,json")[::2] == (0, "")
    index = Path("out/r.variants/index.html").read_text()
    for name in "ABC":
        stored = json.loads(Path(f"out/r.variants/{name}.json").read_text())
        rows = [re.findall(r">([^<>]+)<", row) for row in index.split("<tr") if f'href="{name}.html"' in row]
        assert stored["variant"] == name
        for answer, row in zip(stored["answers"].values(), rows[2:], strict=True):
            assert {str(answer["cost"]), str(len(answer["expanded"]))} <= set(row[1:])
    Path("two.yaml").write_text("title: T\nvariants: {draw: {n: 1..2}}\nquestions: {a: {ask: written, prompt: <<n>>?}}")
    status, _, err = cli("run", "two.yaml", "--variants", "3")
    assert status == 0 and "are the same" in err and "are the same" in Path("out/two.variants/index.html").read_text()
    assert "are the same" in cli("run", "two.yaml", "--variants", "3", "--questions-only").err


def test_a_roster_names_the_sheets_and_the_copier_gets_them_all(cli, roads):
    Path("class.csv").write_text("\ufeffName;ID\r\nAda O'Neil;../../up\r\n\r\nZoë;007 \r\n;CON\r\n")
    assert cli("run", roads, "--roster", "class.csv", "--questions-only", "-f", "pdf").status == 0
    sheets = sorted(Path("out/r.variants").iterdir())
    assert [path.name.removesuffix(".questions.pdf") for path in sheets] == ["007", "_._.._up", "_CON"]
    assert "Zoë" in PdfReader(sheets[0]).pages[0].extract_text()
    book = PdfReader("out/r.copier.pdf")
    starts = [book.get_destination_page_number(mark) for mark in book.outline]
    assert len(starts) == 3 and all(start % 2 == 0 for start in [*starts, len(book.pages)])
    assert "Zoë" in book.pages[starts[1]].extract_text()


@pytest.mark.parametrize(
    ("rows", "word"),
    [
        ("ann\nAnn", "share a file"),
        ("a/b\na:b", "share a file"),
        ("x\nx", "twice"),
        ("x\nindex", "index"),
        ("x\n1.23E+11", "rounded"),
    ],
)
def test_a_roster_whose_ids_cannot_name_files(cli, roads, rows, word):
    Path("class.csv").write_text(f"id\n{rows}\n")
    status, _, err = cli("run", roads, "--roster", "class.csv")
    assert status == 2 and "class.csv:3:" in err and word in err and not Path("out").exists()


@pytest.mark.slow
def test_check_and_diff_show_whose_problem_an_edit_changed(cli, roads, no_pool):
    assert cli("check", roads, "--variants", 12).status == 1
    assert cli("check", roads, "--variants", 12, "--accept").status == 0
    Path("old.yaml").write_text(ROADS)
    Path(roads).write_text(ROADS.replace("It is", "The road is"))
    assert cli("check", roads, "--variants", 12).status == cli("diff", "old.yaml", roads, "--variants", 12).status == 0
    Path(roads).write_text(ROADS.replace("far % 4 != 0", "far % 4 != 0 and far < 22"))
    changed = {name for name in NAMES[:12] if int(drawn(ROADS, name)["problem"]["edges"][2][2]) >= 22}
    assert changed
    for command in (["check", roads], ["diff", "old.yaml", roads], ["diff", "r.solution.json", roads]):
        status, out, _ = cli(*command, "--variants", 12)
        assert status == 1 and set(re.findall(r"variant (\d+)", out)) == changed
    Path("old.yaml").unlink()
    assert "without a spec" not in cli("check", ".").out


def test_a_solution_is_compared_with_its_own_variant(cli, roads):
    Path("b.json").write_text(cli("solve", roads, "--variant", "B", "--json").out)
    Path("b.yaml").write_text(cli("draw", roads, "--variant", "B").out)
    assert cli("diff", "b.json", roads).status == cli("diff", "b.json", "b.yaml").status == 0
    assert cli("diff", "b.yaml", roads).status == 1


@pytest.mark.slow
def test_huge_shuffles_get_fewer_tries():
    variants = "variants: {draw: {v: {shuffle: 1..10000, take: 1}}, require: ['v[0] < 0']}"
    with pytest.raises(runner.LimitError, match="in 21 tries"):
        runner.loads(f"title: T\n{variants}\nquestions: {{a: {{ask: written, prompt: Why}}}}")
