"""`workings amend`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from runner.basics.numbers import Number
from runner.cli.terminal import as_argument, terminal
from runner.exercise.numerals import rounded
from runner.exercise.prose import counted
from runner.services.exams import amending
from runner.services.exams.staff import staff_name
from runner.services.reporting import UsageError

_LAST = 0
_MOST_DESCRIBED = 10


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("exam", type=Path, metavar="EXAM")
    add("label", nargs="?", metavar="LABEL", help="a question, such as 2.b, or for --accept a blank, such as 1.a.cost")
    does = parser.add_mutually_exclusive_group(required=True).add_argument
    does("--drop", action="store_true", help="take the question out of every total")
    does("--full-credit", action="store_true", help="give its points to all who sat the exam")
    does("--accept", metavar="TEXT", help="make that answer right too")
    does("--points", metavar="P", help="regrade the question of one --student")
    does("--spec", type=Path, metavar="NEW", help="take this spec's points, rubrics, right answers and tolerances")
    does(
        "--undo",
        type=int,
        nargs="?",
        const=_LAST,
        metavar="N",
        help="take back the last amendment, or the log's entry N",
    )
    add("--student", metavar="ID", help="whose --points they are")
    add("--variant", metavar="NAME", help="accept the answer only in this variant")
    add("--why", default="", metavar="TEXT", help="the reason, for the log and the report")
    add("--as", dest="who", metavar="NAME", help="your name, for the log (default: your login)")
    add("--dry-run", action="store_true", help="only say whose marks would change")


def _amendment(options: Namespace) -> amending.Amendment:
    if (options.points is None) != (options.student is None):
        raise UsageError("a regrade needs both --student and --points")
    if options.variant and options.accept is None:
        raise UsageError("--variant goes with --accept")
    if options.spec or options.undo is not None:
        if options.label:
            raise UsageError("--spec and --undo take no label")
        return amending.new_key(options.spec, terminal) if options.spec else amending.undo(options.undo or None)
    if not options.label:
        raise UsageError("say which question, as in: workings amend EXAM 2.b --drop")
    if options.accept is not None:
        return amending.accept(options.label, options.accept, options.variant)
    if options.points is not None:
        return amending.regrade(options.label, options.student, options.points)
    return amending.drop(options.label) if options.drop else amending.full_credit(options.label)


def main(options: Namespace) -> int:
    amended = amending.amend(options.exam, _amendment(options), staff_name(options.who), options.why, options.dry_run)
    for what in amended.what[:_MOST_DESCRIBED]:
        terminal.say(f"dry run: {what}" if options.dry_run else what)
    for each in amended.changes:
        questions = ", ".join(f"{label}: {_shown(old)} → {_shown(new)}" for label, (old, new) in each.questions.items())
        totals = f"{_shown(each.before, each.out_of_before)} → {_shown(each.after, each.out_of_after)}"
        terminal.say(f"  {each.student}: {totals} ({questions})")
    for warning in amended.warnings:
        terminal.warn(f"warning: {warning}")
    whose = f"the marks of {counted(len(amended.changes), 'student')}" if amended.changes else "no marks"
    if options.dry_run:
        terminal.say(f"{whose} would change; nothing was recorded")
    else:
        terminal.say(
            f"{whose} changed; to take this back: workings amend {as_argument(options.exam)} --undo {amended.entry}"
        )
    return 0


def _shown(points: Number | None, out_of: Number | None = None) -> str:
    return ("?" if points is None else rounded(points, 2)) + ("" if out_of is None else f" of {rounded(out_of, 2)}")
