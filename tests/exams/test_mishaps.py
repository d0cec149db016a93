"""Nothing is lost to a kill, a full disk, or two commands at once."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from runner.exams import database
from runner.exams.record import ExamRecord
from tests.exams.sitting import NAMES, points, response, status, write, zipped
from tests.helpers import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these fork, and limit the size of files")

_STOPPED_AT_EVERY_STEP = """
import itertools, os, shutil, signal, sys
import runner.cli.amend, runner.cli.collect, runner.cli.issue, runner.exams.scripts
from runner.cli import main
from runner.exams.database import Database

def run_until(step):
    steps, run = itertools.count(1), Database.run
    def dying(self, statement, *values):
        if statement in ("COMMIT", "BEGIN IMMEDIATE") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        if statement == "BEGIN IMMEDIATE":
            run(self, "PRAGMA cache_size = 1")  # so that a half-made change reaches the file
        return run(self, statement, *values)
    Database.run = dying
    os._exit(main([f"killed-{step}" if each == "exam" else each for each in sys.argv[1:]]))

for step in itertools.count(1):
    shutil.copytree("exam", f"killed-{step}")
    if not (child := os.fork()):
        run_until(step)
    if os.waitpid(child, 0)[1] != signal.SIGKILL:
        break
"""


def started(*arguments, **options):
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=env, **pipes, **options)


def killed_at_every_step(exam, *arguments):
    started("-c", _STOPPED_AT_EVERY_STEP, *arguments).communicate()
    return sorted(exam.parent.glob("killed-*"), key=lambda path: int(path.name.removeprefix("killed-")))[:-1]


@pytest.mark.slow
def test_a_collect_that_is_killed_goes_on_where_it_was(cli, exam):
    zipped("z.zip", {"a.json": response("s1"), "b.json": response("s2"), "c.txt": "?"})
    killed = killed_at_every_step(exam, "collect", "exam", "z.zip")
    cli("collect", "exam", "z.zip")
    assert len(killed) >= 6  # before and within the change for each file
    for folder in killed:
        assert cli("collect", folder, "z.zip").status == 0
        assert status(cli, folder) == status(cli)


@pytest.mark.slow
def test_an_issue_that_is_killed_is_finished_by_the_next(cli, tmp_path):
    (tmp_path / "exam").mkdir()
    spec = write("t.yaml", "title: T\nquestions: {a: {ask: choice, prompt: Is it?, correct: true}}")
    command = "issue", spec, "--roster", write("class.csv", "id\ns1\n"), "-o"
    killed = killed_at_every_step(tmp_path / "exam", *command, "exam")
    assert len(killed) == 4
    for folder in killed:
        assert cli(*command, folder).status == 0
        assert list(status(cli, folder)["students"]) == ["s1"]
        assert all((folder / name).exists() for name in ("sheets.pdf", "boxes.json", "sheets/s1.html"))


@pytest.mark.slow
def test_an_amendment_that_is_killed_reaches_nobody(cli, marked):
    killed = killed_at_every_step(marked, "amend", "exam", "1.a", "--drop")
    assert (killed[-1] / "exam.sqlite-journal").exists()
    assert [status(cli, folder) for folder in killed] == [status(cli)] * 2


@pytest.mark.slow
@pytest.mark.parametrize("room", [50_000, None])
def test_a_full_disk_is_said_and_loses_nothing(cli, marked, room):
    """Either the file that is handed in cannot be copied, or the record cannot grow."""
    import resource

    def limited():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room or (marked / "exam.sqlite").stat().st_size,) * 2)

    before = status(cli)
    write("long.json", response("s5", {"2.c.text": "word " * 20_000}))
    command = started("-m", "runner", "collect", "exam", "long.json", preexec_fn=limited)
    error = command.communicate()[1]
    assert command.returncode == 2 and "nothing is lost" in error and "Traceback" not in error
    assert status(cli) == before
    cli("collect", "exam", "long.json")
    assert points(cli, "1.a")["s5"] == 4


@pytest.mark.slow
def test_two_commands_at_once_take_each_file_once(cli, exam):
    files = [write(f"{student}.json", response(student)) for student in NAMES]
    with ExamRecord(exam) as record, record.database.transaction():  # both find the record in use
        commands = [started("-m", "runner", "collect", "exam", *own) for own in (files[:4], files[:0:-1])]
        while len(list(exam.glob("collected/*.json"))) < len(files) and all(each.poll() is None for each in commands):
            time.sleep(0.05)
    assert [(each.communicate()[1], each.returncode) for each in commands] == [("", 0)] * 2
    assert points(cli, "1.a") == dict.fromkeys(NAMES, 4)
    assert cli("status", "exam", "--log").out.count("took the response") == len(files)


def test_the_record_is_only_added_to_and_its_marks_can_be_made_again(cli, marked):
    cli("amend", "exam", "2.a", "--accept", "C")
    before = status(cli)
    with closing(sqlite3.connect(marked / "exam.sqlite", isolation_level=None)) as connection:
        with pytest.raises(sqlite3.IntegrityError):
            connection.execute("DELETE FROM log")
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table.startswith("cached_"):
                connection.execute(f"DROP TABLE {table}")
    assert status(cli) == before


def test_what_is_no_exam_of_this_release_is_refused_clearly(cli, exam):
    with closing(sqlite3.connect(exam / "exam.sqlite")) as connection:
        connection.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    write("text/exam.sqlite", "not a database, though it is long enough to have a header" * 9)
    for folder, message in (("exam", "upgrade workings"), ("text", "damaged"), ("nowhere", "there is no exam")):
        done = cli("status", folder)
        assert done.status == 2 and message in done.err
