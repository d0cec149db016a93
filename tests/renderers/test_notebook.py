"""Notebooks, run in a fresh kernel."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from runner import topics
from tests.helpers import SPECS, examples_of, spec_text


def written(cli, *arguments):
    assert cli("run", *arguments, "-f", "ipynb").status == 0
    nbformat.validate(notebook := nbformat.read(next(Path("out").glob("*.ipynb")), 4))
    return notebook


def executed(notebook):
    return NotebookClient(notebook, timeout=120, resources={"metadata": {"path": "out"}}).execute()


def shown(notebook):
    return [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        [SPECS / "midterm.yaml"],
        [SPECS / "seedlings.yaml"],
        [*(examples_of(topic)[0] for topic in topics.NAMES), "--join", "Every topic"],
    ],
    ids=["midterm", "seedlings", "every topic"],
)
def test_it_runs_unattended_and_shows_what_it_was_saved_with(arguments, cli):
    saved = shown(notebook := written(cli, *arguments))
    assert saved and shown(executed(notebook)) == saved


@pytest.mark.slow
def test_editing_the_spec_changes_the_answer(cli):
    notebook = written(cli, SPECS / "dice.yaml")
    for cell in notebook.cells:
        cell.source = cell.source.replace("red + blue == 7", "red + blue == 2")
    assert "P(S) = 1/36" in shown(executed(notebook))[0]["text/plain"]


@pytest.mark.slow
def test_a_joined_notebook_finds_its_csv(cli):
    tree = {"kind": "decision_tree", "target": "C", "tree": {"if": "x < 1", "then": "low", "else": "high"}}
    Path("fruit.yaml").write_text(spec_text(tree, {"ask": "classify", "csv": "x.csv"}, title="Quotes \"\"\" ''' \\"))
    Path("x.csv").write_text("x\n0\n5\n")
    notebook = executed(written(cli, SPECS / "nim.yaml", "fruit.yaml", "--join", "Both"))
    assert "Of 2 rows" in shown(notebook)[-1]["text/plain"]


@pytest.mark.parametrize("theory", [True, False])
def test_it_lists_the_real_code_with_or_without_theory(theory, cli):
    notebook = written(cli, SPECS / "four-in-a-row.yaml", *([] if theory else ["--no-theory"]))
    text = nbformat.writes(notebook)
    assert "def minimax(" in text and "class Lookahead" in text and notebook.cells[-1].source == "runner.play(spec)"
    assert ("It is zero-sum" in text) == theory
