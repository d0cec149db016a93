"""`run` and `solve`: what is written where, and what is left alone."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from runner import topics
from tests.helpers import SPECS, examples_of, process

ROUTE = (SPECS / "route.yaml").read_text(encoding="utf-8")


def put(name, text=ROUTE):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def contents(folder="out"):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def test_folders_are_mirrored_and_indexed_and_hidden_ones_skipped(cli):
    for name in ("course/a.yaml", "course/week 2/b.yml", "course/.drafts/c.yaml"):
        put(name)
    assert cli("run", "course").status == 0
    written = contents()
    documents = {name for name in written if "_files/" not in name}
    assert documents == {"a.md", "a.html", "week 2/b.md", "week 2/b.html", "index.html"}
    assert {"a_files/figure-1.svg", "a_files/figure-1.dot"} <= written.keys()
    assert b'href="week%202/b.html"' in written["index.html"]


@pytest.mark.slow
def test_one_bad_spec_stops_no_other_and_the_highest_status_wins(cli):
    put("s/a.yaml", "title: [")
    put("s/b.yaml", ROUTE + "limits: {nodes: 2}\n")
    for name in "cde":  # enough for the process pool
        put(f"s/{name}.yaml")
    done = process("run", "s", "-f", "md")
    assert done.returncode == 3 and "a.yaml:" in done.stderr and "Traceback" not in done.stderr
    assert sorted(path.name for path in Path("out").glob("*.md")) == ["c.md", "d.md", "e.md"]


def test_a_spec_that_breaks_leaves_the_earlier_output_as_it_was(cli):
    put("a.yaml")
    cli("run", "a.yaml")
    before = contents()
    put("a.yaml", ROUTE.replace("goal: Summit", "goal: Sumit"))
    status, out, err = cli("run", "a.yaml")
    assert (status, out) == (2, "") and err.startswith("a.yaml:7:9: ") and contents() == before


def test_a_file_that_cannot_be_written_leaves_none_half_done(cli):
    put("a.yaml")
    Path("out/a.html").mkdir(parents=True)
    assert cli("run", "a.yaml").status == 2 and contents() == {}


def test_only_stale_figures_are_removed(cli):
    put("a.yaml")
    cli("run", "a.yaml")
    put("out/a_files/notes.txt", "mine")
    put("out/a_files/figure-99.svg", "<svg>mine</svg>")
    put("a.yaml", ROUTE.split("questions:")[0] + "questions: {a: {ask: count}}")
    cli("run", "a.yaml")
    assert set(contents("out/a_files")) == {"figure-1.svg", "figure-1.dot", "figure-99.svg", "notes.txt"}


def test_two_specs_never_share_a_file_and_no_spec_is_overwritten(cli):
    for name in ("x/a.yaml", "y/a.yaml", "b.json"):
        put(name)
    assert "would write the same file" in cli("run", "x", "y").err and not Path("out").exists()
    assert cli("run", "b.json", "-o", ".", "-f", "json").status == 2 and Path("b.json").read_text() == ROUTE


@pytest.mark.slow
def test_the_json_is_the_same_everywhere_and_under_any_hash_order(cli):
    shutil.copy(SPECS / "pacman.yaml", ".")
    cli("run", "pacman.yaml", "-f", "json")
    printed = {process("solve", "pacman.yaml", "--json", env=os.environ | {"PYTHONHASHSEED": s}).stdout for s in "12"}
    assert printed == {Path("out/pacman.json").read_text(), (SPECS / "pacman.solution.json").read_text()}
    assert list(json.loads(printed.pop())) == ["format", "title", "answers"]


def test_solve_prints_results_and_writes_nothing(cli):
    assert "with cost 12" in cli("solve", SPECS / "route.yaml").out and contents(".") == {}


def loaded_by(*arguments):
    done = process(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    return {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_answers_alone_load_no_renderer():
    loaded = loaded_by("check", SPECS / "pacman.yaml")
    assert "pydantic" in loaded and not loaded & {"jinja2", "graphviz", "pygraphviz", "typst", "docx", "markdown_it"}


def test_a_full_key_loads_only_what_it_uses(tmp_path):
    loaded = loaded_by("run", SPECS / "pacman.yaml", "-o", tmp_path)
    unused = {"jinja2", "graphviz", "typst", "runner.marking", "runner.variants", "runner.exams"}
    assert "markdown_it" in loaded and not loaded & unused


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["run"],
        ["run", "missing.yaml"],
        ["run", "."],
        ["run", SPECS, "-f", "pfd"],
        ["solve", "."],
        ["diff", "a", "b"],
    ],
)
def test_bad_usage(arguments, cli):
    status, _, err = cli(*arguments)
    assert status == 2 and err


def test_several_specs_join_into_one_assignment_in_the_order_given(cli):
    cli("run", SPECS / "nim.yaml", SPECS / "dice.yaml", "--join", "Homework 3", "-f", "all")
    assert {path.name for path in Path("out").glob("*.*")} == {
        f"homework-3.{ending}" for ending in ("md", "html", "pdf", "docx", "ipynb", "json")
    }
    text = Path("out/homework-3.md").read_text()
    assert "20 points in total" in text and text.index("## Problem 1: Nim") < text.index("## Problem 2: Two dice")


def test_a_stylesheet_and_a_template(cli):
    put("a.yaml")
    put("my.css", "h1 { color: teal }")
    put("my.html", '{% extends "workings.html" %}{% block footer %}<p>For {{ title }}</p>{% endblock %}')
    cli("run", "a.yaml", "--css", "my.css", "--template", "my.html")
    page = Path("out/a.html").read_text()
    assert "color: teal" in page and "<p>For From the harbour to the summit</p>" in page
    put("my.html", "<p>\n{{ titel }}")
    status, _, err = cli("run", "a.yaml", "--template", "my.html")
    assert status == 2 and err.startswith("my.html:2:")


@pytest.mark.slow
@pytest.mark.parametrize("topic", topics.NAMES)
def test_a_spec_imports_only_its_own_topic(topic):
    for example in examples_of(topic)[:1]:
        script = f"import sys, runner; runner.solve(runner.load({str(example)!r})); print(*sys.modules)"
        modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
        assert {name.split(".")[2] for name in modules if name.startswith("runner.topics.")} == {topic}
