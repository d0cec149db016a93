"""Users' own files: none is replaced or passed over in silence, and any name will do."""

import datetime
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from tests.helpers import process, save_workbook

COIN = """
title: Coin
variants: {draw: {n: 2..9}}
problem: {kind: experiment, draws: [{names: c, from: [1, <<n>>]}], events: {A: c == 1}}
questions: {a: {ask: probability, of: A}}
"""
TREE = "title: Tree\nproblem: {kind: tree, tree: [1, 2]}\nquestions: {a: {ask: game_tree, algorithm: minimax}}"


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spec", "command"),
    [
        (TREE, "run exam.yaml -f md,json,tex"),
        (COIN, "run exam.yaml -f html,docx,ipynb,moodle,qti"),
        (COIN, "run exam.yaml --practice --variant 1"),
        (COIN, "run exam.yaml --variants A, --questions-only -f pdf"),
        (COIN, "mark exam.yaml s1.json --variants 1"),
    ],
    ids=["figures", "formats", "practice", "copier", "mark"],
)
def test_beside_a_spec_only_what_workings_wrote_is_replaced(spec, command, cli):
    Path("exam.yaml").write_text(spec, encoding="utf-8")
    Path("s1.json").write_text('{"answers": {}}')
    inputs = contents()
    command = [*command.split(), "-o", "."]
    assert cli(*command).status == 0
    first = contents()
    Path("exam.yaml").write_text(spec.replace("title: ", "title: New "), encoding="utf-8")
    assert cli(*command).status == 0
    written = {path: content for path, content in contents().items() if ".workings" not in path.parts}
    assert any(written[path] != first[path] for path in written.keys() - inputs.keys())
    for path in written.keys() - inputs.keys():
        path.write_bytes(written[path] + b"mine")
        status, _, err = cli(*command)
        assert status == 2 and f"{path}:1:1: this file has changed" in err and path.read_bytes().endswith(b"mine")
        path.unlink()


@pytest.mark.parametrize(("spec", "rival"), [("exam.yaml", None), ("specs/exam.yaml", None), ("../exam.yaml", "b.yml")])
def test_a_teachers_own_file_stops_the_whole_document(spec, rival, cli, monkeypatch):
    Path("course/specs").mkdir(parents=True)
    monkeypatch.chdir("course")
    for name in filter(None, (spec, rival)):
        Path(name).write_text(COIN)
    Path("exam.md").write_text("My notes")
    before = contents()
    status, _, err = cli("run", spec, "-o", ".")
    assert status == 2 and err.startswith("exam.md:1:1: workings did not write this") and contents() == before


def test_a_stale_figure_that_was_edited_is_kept(cli):
    Path("a.yaml").write_text(TREE)
    cli("run", "a.yaml", "-o", ".", "-f", "md")
    with Path("a_files/figure-1.dot").open("a") as file:
        file.write("// mine")
    Path("a.yaml").write_text("title: T\nquestions: {a: {ask: written, prompt: Why?}}")
    assert cli("run", "a.yaml", "-o", ".", "-f", "md").status == 0
    assert [path.name for path in Path("a_files").glob("fig*")] == ["figure-1.dot"]


def test_responses_come_from_any_table_and_the_other_files_are_named(cli):
    Path("exam.yaml").write_text(COIN)
    Path("in").mkdir()
    Path("in/a.tsv").write_text("student\ta.p.A\ns1\t1/2\n")
    Path("in/none.csv").write_text("student,a.p.A\n")
    when = datetime.datetime(2025, 1, 2, 9, 30)
    rows = [["Timestamp", "student", "a.p.A"], [when, 1002, 0.5], [when, 1003, 0.25], [when, 1004, when.date()]]
    save_workbook("in/b.xlsx", Form=rows)
    zipfile.ZipFile("in/more.zip", "w").close()
    for name in ("s5.json.txt", ".s6.json", ".DS_Store", "~$b.xlsx"):
        Path("in", name).write_text("{}")
    status, out, err = cli("mark", "exam.yaml", ".", "--variants", "1", "--json")
    points = {name: script["points"] for name, script in json.loads(out)["students"].items()}
    assert status == 2 and points == {"s1": 1, "1002": 1, "1003": 0}
    told = {Path(line.partition(":")[0]).name: line for line in err.splitlines()}
    assert told.keys() == {"none.csv", "more.zip", "s5.json.txt", ".s6.json", "b.xlsx"}
    assert "zip archive" in told["more.zip"] and "4:3: row 4, column a.p.A: a spreadsheet has made" in told["b.xlsx"]


@pytest.mark.parametrize("command", ["run", "check"])
def test_a_spec_that_notepad_saved_as_text_is_named(command, cli):
    Path("exam.yaml.txt").write_text(COIN)
    assert "exam.yaml.txt:1:1: warning: passed over" in cli(command, ".").err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, the names of files are always Unicode")
def test_names_outside_ascii_in_an_ascii_locale(cli):
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    Path("épreuve.yaml").write_text(COIN)
    Path("class.csv").write_text("id,name\nZoë,Zoë\n李,Li\nb,B\nc,C\nd,D\n", encoding="utf-8")
    Path("Zoë.json").write_text('{"answers": {"a.p.A": "1/2"}}')
    done = process("run", "épreuve.yaml", "--roster", "class.csv", "-f", "json", env=environment)
    assert done.returncode == 0 and "épreuve.variants" in done.stdout
    solved = process("solve", "épreuve.yaml", "--variant", "Zoë", "--json", env=environment)
    assert solved.stdout == Path("out/épreuve.variants/Zoë.json").read_text(encoding="utf-8")
    assert process("mark", "épreuve.yaml", "Zoë.json", "--variants", "Zoë,", env=environment).returncode == 0
    assert Path("out/feedback/Zoë.html").exists() and "Zoë,1,1" in Path("out/marks.csv").read_text(encoding="utf-8")
