"""Signals, full disks, locked files and other people's files: nothing is lost, and nothing ends in a traceback."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from runner.cli.terminal import as_argument
from tests.helpers import SPECS, process

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")

COIN = "title: Coin\nproblem: {kind: experiment, draws: [{names: c, from: [1, 2]}], events: {A: c == 1}}\n"
COIN += "questions:\n  a:\n    ask: probability\n    of: A\n"
ENDLESS = """\
title: Endless
limits: {nodes: 1000000000}
problem: {kind: code, colors: [a, b, c, d, e, f, g, h, i], pegs: 9, repeats: true, events: {A: peg1 == a}}
questions: {a: {ask: probability, of: A}}
"""


def contents(folder="out"):
    return {path.name: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.slow
@linux
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGINT"])
def test_workers_end_with_the_command(name, tmp_path):
    if len(os.sched_getaffinity(0)) == 1:
        pytest.skip("one core has no workers")
    for stem in "abcd":
        (tmp_path / f"{stem}.yaml").write_text(ENDLESS)
    command = subprocess.Popen(
        [sys.executable, "-m", "runner", "check", tmp_path],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    children = Path(f"/proc/{command.pid}/task/{command.pid}/children")
    workers = eventually(lambda: found if len(found := children.read_text().split()) > 1 else None)
    time.sleep(0.3)
    command.send_signal(signal.Signals[name])
    try:
        eventually(lambda: not any(map(is_running, workers)))
    finally:
        for worker in filter(is_running, workers):
            os.kill(int(worker), signal.SIGKILL)
    assert b"Traceback" not in command.communicate(timeout=60)[1] and command.returncode


@linux
def test_a_signal_in_the_middle_of_writing_leaves_whole_files_and_no_drafts(tmp_path):
    script = """
import pathlib, signal
from runner.services.writing import write_all
write = pathlib.Path.write_bytes
pathlib.Path.write_bytes = lambda path, data: (write(path, data), signal.raise_signal(signal.SIGTERM))
write_all({pathlib.Path(name): b"new" for name in "ab"})
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGTERM
    assert contents(tmp_path) == {"a": b"new", "b": b"new"}


def test_a_locked_file_leaves_all_the_files_as_they_were(cli, monkeypatch):
    Path("a.yaml").write_text(COIN)
    cli("run", "a.yaml", "-f", "json,html")
    before = contents()
    replace = os.replace

    def locked(source, target):
        if Path(target).name == "a.html":
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    Path("a.yaml").write_text(COIN.replace("[1, 2]", "[1, 2, 3]"))
    status, _, err = cli("run", "a.yaml", "-f", "json,md,html")
    assert status == 2 and "a.html" in err and "close it" in err and contents() == before


@pytest.mark.slow
@linux
@pytest.mark.parametrize("arguments", [["solve", SPECS / "dice.yaml"], ["new"], ["--help"]])
def test_standard_output_on_a_full_disk(arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "runner", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=environment)
    assert (done.returncode, done.stderr) == (2, "workings: cannot write the output: No space left on device\n")


@linux
def test_a_file_that_does_not_fit_is_not_left_half_written(tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = process("new", "dice", cwd=tmp_path, preexec_fn=small_disk, env=environment)
    assert done.returncode == 2 and "cannot write" in done.stderr and contents(tmp_path) == {}


def test_a_name_too_long_for_the_system(cli):
    status, _, err = cli("run", "a" * 300)
    assert status == 2 and "too long" in err


@pytest.mark.parametrize("depth", [240, 600, 100_000])
def test_a_deeply_nested_solution(depth, cli):
    for name in "12":
        nested = '{"k": ' * depth + name + "}" * depth
        Path(f"{name}.json").write_text('{"format": 1, "answers": {"a": ' + nested + "}}")
    status, _, err = cli("diff", "1.json", "2.json")
    assert (status, "nested" in err) == ((1, False) if depth < 250 else (2, True))


def test_only_an_index_that_workings_wrote_is_replaced(cli):
    for name in "ab":
        Path(f"{name}.yaml").write_text(COIN)
    index = Path("out/index.html")
    index.parent.mkdir()
    index.write_text("<h1>My course</h1>")
    status, _, err = cli("run", ".", "-f", "json")
    assert status == 0 and "index.html:1:1: warning" in err and index.read_text() == "<h1>My course</h1>"
    index.unlink()
    assert cli("run", ".", "-f", "json").err == "" and "b.json" in index.read_text()
    Path("c.yaml").write_text(COIN)
    assert cli("run", ".", "-f", "json").err == "" and "c.json" in index.read_text()


@pytest.mark.slow
def test_piped_input_is_utf8_with_any_line_ends(tmp_path):
    spec = tmp_path / "game.yaml"
    spec.write_text("title: T\nproblem: {kind: tree, tree: {süß: 1, b: 0}}\nquestions: {a: {ask: best_move}}", "utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    clean = process("play", spec, typed="süß\n")
    assert clean.returncode == 0 and "legal" not in clean.stdout and "unfinished" not in clean.stdout
    assert process("play", spec, typed="\ufeffsüß\r\n", env=environment).stdout == clean.stdout


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "week 1.yaml", "'week 1.yaml'"),
        ("win32", "week 1.yaml", '"week 1.yaml"'),
        ("win32", "q&a.yaml", '"q&a.yaml"'),
        ("win32", "week\\one.yaml", "week\\one.yaml"),
    ],
)
def test_a_printed_command_suits_the_platform(platform, name, typed, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert as_argument(Path(name)) == typed


def test_the_command_that_check_suggests_can_be_pasted(cli):
    Path("week 1.yaml").write_text(COIN)
    assert f"--accept {as_argument(Path('week 1.yaml'))}\n" in cli("check", ".").out


def test_run_warns_of_an_expect_that_is_not_met(cli):
    Path("a.yaml").write_text(COIN + "    expect: {p: {A: 1/3}}\n")
    status, _, err = cli("run", "a.yaml", "-f", "json")
    assert status == 0 and err.startswith("a.yaml:7:21: warning:") and "1/2" in err and Path("out/a.json").exists()
    Path("a.yaml").write_text(COIN + "    expect: {p: {A: 1/2}}\n")
    assert cli("run", "a.yaml", "-f", "json").err == ""
