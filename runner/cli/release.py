"""`workings release`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli.terminal import terminal
from runner.exercise.prose import counted
from runner.services.exams.gradebooks import Gradebook
from runner.services.exams.releasing import release
from runner.services.exams.staff import staff_name
from runner.services.exams.status import some_of
from runner.services.reporting import UsageError


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exam", type=Path, metavar="EXAM")
    add("-o", "--output", type=Path, metavar="DIR", help="where to write (default: EXAM/release)")
    add("--partial", action="store_true", help="release what is marked, and leave the other students' marks empty")
    system = parser.add_mutually_exclusive_group().add_argument
    system("--canvas", type=Path, metavar="FILE", help="Canvas's export of the gradebook, to be filled in")
    system(
        "--moodle", type=Path, metavar="FILE", help="Moodle's grading worksheet or export of grades, to be filled in"
    )
    add("--column", metavar="TITLE", help="the assignment in that file (default: the one with the exam's title)")
    add("--scale", action="store_true", help="scale the marks in that file to the assignment's points")
    add("--as", dest="who", metavar="NAME", help="your name, for the log (default: your login)")
    add("--dry-run", action="store_true", help="only say what would be written")


def main(options: Namespace) -> int:
    path = options.canvas or options.moodle
    if not path and (options.column or options.scale):
        raise UsageError("--column and --scale go with --canvas or --moodle")
    released = release(
        options.exam,
        staff_name(options.who),
        terminal,
        output=options.output,
        is_partial=options.partial,
        gradebook=path and Gradebook("canvas" if options.canvas else "moodle", path, options.column, options.scale),
        dry_run=options.dry_run,
    )
    for warning in released.warnings:
        terminal.warn(f"warning: {warning}")
    terminal.say(
        f"{'would release' if options.dry_run else 'released'} the marks of {counted(len(released.marked), 'student')}"
    )
    for why, students in (("absent", released.absent), ("not yet marked", released.left_empty)):
        if students:
            terminal.say(f"left empty, as {why}: {some_of(students)}")
    terminal.say(f"{'would write' if options.dry_run else 'wrote'} {', '.join(map(str, released.files))}")
    return 0
