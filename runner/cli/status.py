"""`workings status`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from runner.cli.terminal import as_argument, terminal
from runner.exams.record import ExamRecord
from runner.exams.rows import HeldItem
from runner.services.exams.log_lines import log_lines
from runner.services.exams.status import ExamStatus, held_as_json, some_of, status_of, students_as_json


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("exam", type=Path, metavar="EXAM")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print every student's verdicts and points as JSON")
    add("--log", action="store_true", help="list every reading and decision, with who, when and why")


def main(options: Namespace) -> int:
    with ExamRecord(options.exam) as record:
        if options.log:
            for entry, whose, what in log_lines(record):
                said = f"{entry.id}  {entry.at}  {entry.who} {what}"
                terminal.say(said + f" [{whose}]" * bool(whose) + f": {entry.why}" * bool(entry.why))
        elif options.json:
            _print_json(record)
        else:
            for line in _summary(status_of(record), as_argument(options.exam)):
                terminal.say(line)
    return 0


def _print_json(record: ExamRecord) -> None:
    """A student to a line, so that a large class takes no more memory."""
    with record.database.transaction(write=False):
        status = status_of(record)
        print('{"students": {', end="")
        for i, (student, said) in enumerate(students_as_json(record, status)):
            print(f"{',' * bool(i)}\n  {json.dumps(student)}: {json.dumps(said)}", end="")
        print(f'}},\n "held": {json.dumps([*map(held_as_json, status.held)])}}}')


def held_lines(held: Sequence[HeldItem]) -> Iterator[str]:
    for item in held:
        number = "" if item.id is None else f"[{item.id}] "
        yield f"{number}{item.file}{f', page {item.page}' if item.page else ''}: {item.why}"


def _summary(status: ExamStatus, exam: str) -> Iterator[str]:
    yield f"{status.title}: {status.account()}"
    yield f"  {len(status.ids('marked')):>5,} marked"
    for state in ("waiting", "absent"):
        if students := status.ids(state):
            yield f"  {len(students):>5,} {state}: {some_of(students)}"
    scripts = [(each.student.id, each.script) for each in status.students if each.script]
    sections = {
        "Waiting for a grader": [f"{label} on {count:,} of the scripts" for label, count in status.waiting.items()],
        "Missing pages": [
            f"{student}: {', '.join(map(str, script.missing_pages))}"
            for student, script in scripts
            if script.missing_pages
        ],
        "Notes": [f"{student}: {note}" for student, script in scripts for note in script.notes],
        "Held": list(held_lines(status.held)),
    }
    for heading, lines in sections.items():
        if lines:
            yield from [f"{heading}:", *(f"  {line}" for line in lines)]
    yield f"Next: {_next_step(status, exam)}"


def _next_step(status: ExamStatus, exam: str) -> str:
    if status.held:
        item = status.held[0]
        which = f"--copy {item.copy}" if item.id is None else f"--held {item.id}"
        by_command = f"workings collect {exam} {which} --student ID (or --set-aside)"
        return f"settle what is held: workings grade {exam}, or {by_command}"
    if status.waiting:
        return f"grade what waits: workings grade {exam}"
    if not status.ids("marked"):
        return f"when the exam has been sat: workings collect {exam} FILE..."
    if status.changed:
        return f"marks have changed since the release, for {some_of(status.changed)}: workings release {exam}"
    return (
        f"nothing; the marks were released on {status.released[:10]}" if status.released else f"workings release {exam}"
    )
