"""An exam's record, against `mark` on the same typed responses. Times are of the processor, workers included."""

import os
import resource

from benchmarks.parts.exams import PAPER, peak, responses, workings
from benchmarks.work import compared
from runner.exams.record import ExamRecord

CLASS = int(os.environ.get("STUDENTS", "300"))


def measured(*arguments):
    """The seconds and the megabytes of one command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = peak(*arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes


def released_after(change, exam):
    change()
    return measured("release", exam, "--partial")


def forget_feedback(exam):
    with ExamRecord(exam) as record:
        record.database.run("DELETE FROM cached_feedback")


def sitting(folder, size):
    exam, roster, grades = (
        folder / f"{name}-{size}{end}" for name, end in (("exam", ""), ("class", ".csv"), ("prose", ".csv"))
    )
    students = range(1, size + 1)
    roster.write_text("id,name\n" + "".join(f"{each},Student {each}\n" for each in students))
    grades.write_text("student,6.d.points\n" + "".join(f"{each},{each % 4}\n" for each in students))
    given = responses(folder / "midterm.variants", folder / f"responses-{size}", size)
    return {
        "issue": measured("issue", PAPER, "--roster", roster, "-o", exam),
        "collect": measured("collect", exam, given, "--typed", grades),
        "status": measured("status", exam, "--json"),
        "release": measured("release", exam, "--partial"),
        "amend": measured("amend", exam, "6.c", "--full-credit"),
        "after an amendment to 6.c": measured("release", exam, "--partial"),
        "after one to 1.a": released_after(lambda: workings("amend", exam, "1.a", "--drop"), exam),
        "with no feedback kept": released_after(lambda: forget_feedback(exam), exam),
        "mark": measured("mark", PAPER, given, "--roster", roster, "--grades", grades, "-o", folder / "marked"),
    }


def measure(folder):
    workings("run", PAPER, "-f", "json", "-o", folder, "--variants", CLASS)
    small, large = (sitting(folder, size) for size in (CLASS // 10, CLASS))
    marking, _ = large.pop("mark")
    for command in ("status", "release"):
        compared(f"`{command}` for {CLASS} typed responses, against `mark`", large[command][0], marking)
    for case in ("after an amendment to 6.c", "after one to 1.a", "with no feedback kept"):
        compared(f"`release` {case}, against `mark`", large.pop(case)[0], marking)
    for command, (seconds, megabytes) in large.items():
        memory = f"{megabytes:.0f} MB against {small[command][1]:.0f} MB"
        compared(f"`{command}` for {CLASS} students, against {CLASS // 10} ({memory})", seconds, small[command][0])
