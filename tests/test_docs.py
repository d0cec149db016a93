"""The manual's specs, commands and code are run, and what it says that they print is compared."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

import runner
from runner import cli, topics
from tests.helpers import ROOT, SPECS, documents, process, refusal
from tools import manual

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def fences(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"))


def fence(page, language):
    return next(code for kind, code in fences(page) if kind == language)


@pytest.mark.slow
@each_page
def test_the_specs_and_commands_of_a_page(page, tmp_path):
    shutil.copytree(SPECS, tmp_path / "specs")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "GITHUB_ACTIONS": ""}
    for language, code in fences(page):
        if named := re.match(r"(?:#|/\*|\{#) ([\w-]+\.\w+)", code):
            (tmp_path / named[1]).write_text(code, encoding="utf-8")
        if language == "yaml":
            assert runner.solve(runner.loads(code)).answers if named else yaml.safe_load(code)
        for command, said in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", code) if language == "console" else ():
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
            assert (done.returncode, done.stderr) == (0, ""), command
            assert set(said.splitlines()) <= set(done.stdout.splitlines()), done.stdout


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / target if target else page).read_text(encoding="utf-8", errors="replace")
        headings = [re.sub(r"[^\w -]", "", title).lower() for title in re.findall(r"(?m)^#+ (.*)", text)]
        assert not anchor or anchor in [heading.replace(" ", "-") for heading in headings], anchor


def test_the_commands_that_only_a_person_can_run_are_at_least_accepted():
    text = "".join(page.read_text(encoding="utf-8") for page in (PAGES[0], ROOT / "docs/tutorial.md"))
    commands = re.findall(r"(?m)(?:`|^|^uv run )workings (\w[^`#\n]*)", text)
    assert any("--watch" in command for command in commands)
    for arguments in map(shlex.split, commands):
        assert cli._parser(arguments).parse_args(arguments).main


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_the_reference_names_every_option(command, cli):
    row = re.search(rf"(?m)^\| `workings {command}\b.*", (ROOT / "docs/reference.md").read_text(encoding="utf-8"))[0]
    assert set(re.findall(r"--[\w-]+", cli(command, "--help").out)) - {"--help"} == set(re.findall(r"--[\w-]+", row))


@pytest.mark.parametrize("name", ["common", *topics.NAMES])
def test_the_generated_parts_are_current(name):
    for path, content in (manual.common_files() if name == "common" else manual.topic_files(name)).items():
        read = (lambda svg: list(ElementTree.fromstring(svg).itertext())) if path.suffix == ".svg" else bytes
        assert read(path.read_bytes()) == read(content), manual.__doc__


def test_the_picture_in_the_readme_is_what_its_spec_draws():
    drawn = documents(fence("README.md", "yaml"), "md")["doc_files/figure-2.svg"]
    shown, drawn = (ElementTree.fromstring(svg).itertext() for svg in ((ROOT / "docs/first.svg").read_bytes(), drawn))
    assert list(shown) == list(drawn)


def test_the_error_in_the_tutorial():
    error = refusal(fence("docs/tutorial.md", "yaml").replace("goal: n", "goal: m"))
    assert f"{error}\n".replace("<spec>", "doubling.yaml") == fence("docs/tutorial.md", "text")


def test_the_python_in_the_reference(monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(fence("docs/reference.md", "python"), names := {})
    assert names["solution"].title == "Pacman and the pellets"


@pytest.mark.slow
def test_a_new_topic_is_one_folder_and_one_line(tmp_path):
    for package in ("runner", "renderers"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for _, code in fences("docs/architecture.md"):
        if named := re.match(r"# (\S+\.\w+)\n", code):
            (path := tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code, encoding="utf-8")
    registry = tmp_path / "runner/topics/__init__.py"
    registry.write_text(registry.read_text().replace("NAMES = [\n", 'NAMES = [\n    "sorting",\n'))

    solved = process("solve", "shelf.yaml", "--json", cwd=tmp_path)
    assert json.loads(solved.stdout)["answers"]["a"] == {"ask": "count", "swaps": 2}, solved.stderr
    assert json.loads(solved.stdout)["answers"]["b"]["last"] == "13/8"
    (tmp_path / "s.yaml").write_text("answers: {b: {steps: [{gap: 4, average: 2}]}}")
    cells = json.loads(process("mark", "shelf.yaml", "s.yaml", "--json", cwd=tmp_path).stdout)
    assert re.findall("wrong|follows", json.dumps(cells)) == ["wrong", "follows"]
    process("run", "shelf.yaml", "--questions-only", cwd=tmp_path)
    process("run", "shelf.yaml", "--detail", "brief", cwd=tmp_path)
    sheet, key = (
        (tmp_path / "out" / name).read_text().partition("Swaps")[2].partition("#")[0]
        for name in ("shelf.questions.md", "shelf.md")
    )
    assert sheet and "2" not in sheet and "2" in key
    assert "RowKeys" in process("schema", cwd=tmp_path).stdout
