"""`workings issue`"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from runner.cli import variant_flags
from runner.cli.terminal import as_argument, terminal
from runner.exercise.prose import counted
from runner.services.exams.issuing import issue
from runner.services.exams.names import ALL_SHEETS, SHEETS
from runner.services.exams.staff import staff_name
from runner.services.reporting import UsageError


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 9 and int(text) <= variant_flags.MOST_VARIANTS):
        raise ArgumentTypeError(f"give a number from 0 to {variant_flags.MOST_VARIANTS:,}")
    return int(text)


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC")
    add("--roster", type=Path, metavar="FILE", help="the class list, or an export of Canvas, Moodle or Gradescope")
    add("--versions", type=variant_flags.names, metavar="A,B", help="deal these out (default: a variant for each)")
    add("--spares", type=_count, default=0, metavar="N", help="how many further copies to have, with no name on them")
    add("--copies", type=_count, default=0, metavar="N", help="without a roster, how many unnamed copies to have")
    add("--paper", type=str.lower, choices=["a4", "letter"], help="the size of the paper (default: a4)")
    add("--as", dest="who", metavar="NAME", help="your name, for the log (default: your login)")
    add("-o", "--output", type=Path, metavar="EXAM", help="the exam's folder (default: the spec's name)")


def main(options: Namespace) -> int:
    if options.roster and options.copies:
        raise UsageError("--copies is for an exam without a roster; with one, ask for --spares")
    if len({name.casefold() for name in options.versions or ()}) < len(options.versions or ()):
        raise UsageError("--versions: a name is given twice; remove one")
    folder = options.output or Path(options.spec.stem)
    issued = issue(
        options.spec,
        folder,
        staff_name(options.who),
        terminal,
        roster=options.roster,
        versions=options.versions or (),
        unnamed=options.spares + options.copies,
        paper=options.paper,
    )
    if not issued.pages:
        terminal.say(f"{folder} is issued already, and no student is new; its sheets are in {folder / ALL_SHEETS}")
        return 0
    students = counted(len(issued.students), "student") if issued.students else ""
    unnamed = counted(issued.unnamed, "unnamed copy", "unnamed copies") if issued.unnamed else ""
    terminal.say(
        f"{'issued' if issued.is_new else 'added to'} {folder}: {' and '.join(filter(None, [students, unnamed]))}"
    )
    pages = "" if issued.is_new else f"pages {issued.pages[0]} to {issued.pages[-1]} of "
    own = f", or send each student their own sheet from {folder / SHEETS}" if issued.students else ""
    terminal.say(f"Next: print {pages}{folder / ALL_SHEETS} on both sides{own}.")
    terminal.say(f"After the exam: workings collect {as_argument(folder)} FILE...")
    return 0
