"""`workings collect`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.cli.status import held_lines
from runner.cli.terminal import terminal
from runner.exams.record import ExamRecord
from runner.exercise.prose import counted
from runner.services.exams import holds
from runner.services.exams.collecting import collect
from runner.services.exams.staff import staff_name
from runner.services.exams.status import status_of
from runner.services.reporting import UsageError


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exam", type=Path, metavar="EXAM")
    add("files", nargs="*", type=Path, metavar="FILE", help="scans, saved responses, folders, or an LMS's zips")
    add("--typed", type=Path, action="append", metavar="FILE", help="staff's own table of answers or points")
    add("--as", dest="who", metavar="NAME", help="your name, for the log (default: your login)")
    settling = parser.add_argument_group("settling what is held")
    what = settling.add_mutually_exclusive_group().add_argument
    what("--held", type=int, nargs="+", metavar="N", help="what is held under these numbers, as status lists them")
    what("--copy", type=int, metavar="N", help="a copy, by the number that is printed on it")
    how = settling.add_mutually_exclusive_group().add_argument
    how("--student", metavar="ID", help="give it to this student")
    how("--set-aside", action="store_true", help="keep it, but count it for nobody")
    settling.add_argument("--variant", metavar="NAME", help="mark it against this paper, and not the student's own")
    settling.add_argument("--page", type=int, metavar="N", help="which page of their copy a held scan is")
    settling.add_argument("--why", default="", metavar="TEXT", help="the reason, for the log")


def main(options: Namespace) -> int:
    who = staff_name(options.who)
    is_named, is_decided = options.held or options.copy is not None, options.student or options.set_aside
    if is_named or is_decided or options.variant or options.page:
        if not (is_named and is_decided) or options.files or options.typed:
            raise UsageError("give --held or --copy, with --student or --set-aside, and no file")
        _settle(options, who)
        with ExamRecord(options.exam) as record:
            terminal.say(status_of(record).account())
        return 0
    if not options.files and not options.typed:
        raise UsageError("give the files that were handed in, or a table of your own with --typed")
    collected = collect(options.exam, options.files, who, terminal, options.typed or ())
    again = f"; {collected.repeated:,} had been collected before" if collected.repeated else ""
    terminal.say(f"collected {counted(collected.new, 'new file')}{again}")
    for each in collected.status.students if collected.new else ():
        for note in each.script.notes if each.script and options.files else ():
            terminal.say(f"{each.student.id}: {note}")
    for line in held_lines(collected.status.held):
        terminal.say(f"held: {line}")
    terminal.say(collected.status.account())
    return max((error.status for error in collected.errors), default=0)


def _settle(options: Namespace, who: str) -> None:
    if options.copy is not None:
        holds.name_copy(options.exam, options.copy, options.student, who, options.why)
    for held in options.held or ():
        if options.set_aside:
            holds.set_aside(options.exam, held, who, options.why)
        else:
            holds.assign(options.exam, held, options.student, who, terminal, options.why, options.variant, options.page)
