"""Changing an exam's marks after it was sat. Each change is one action in the log, and can be tried or undone."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.exams.cache import SAT
from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.exercise import multiple_choice
from runner.marking.grades import Grade, Grades
from runner.marking.ids import Ids
from runner.reading.errors import quoted, suggest
from runner.reading.likeness import alike
from runner.services.exams.given_points import raising_given_points
from runner.services.exams.holds import known_student
from runner.services.exams.log_lines import described
from runner.services.reporting import Reporter

Amendment = Callable[[LogWriter], list[str]]
"""Writes its entries, and returns what staff should know about them. The functions below each make one."""


class ChangedTotal(NamedTuple):
    """One script whose marks an amendment changes. Points are None while something waits."""

    student: str
    before: Number | None
    after: Number | None
    out_of_before: Number
    out_of_after: Number
    questions: dict[str, tuple[Number | None, Number | None]]
    """The points before and after, of each question that changes."""


class Amended(NamedTuple):
    what: list[str]
    """As the log words it, such as "dropped 2.b"."""
    changes: list[ChangedTotal]
    warnings: list[str]
    entry: int
    """By which to undo it."""


def amend(folder: Path, amendment: Amendment, who: str, why: str = "", dry_run: bool = False) -> Amended:
    """A `dry_run` does all the same, and then keeps none of it. Raises `SpecError` if the amendment is refused."""
    with ExamRecord(folder, one_pass=True) as record:
        with writing(record, who, why, dry_run) as log:
            warnings = amendment(log)
            what = [described(entry) for entry in record.entries("action = ?", log.action)]
        changes = [
            ChangedTotal(
                new.student or old.student or f"copy {new.copy}",
                old.points,
                new.points,
                old.out_of,
                new.out_of,
                {first.label: (first.points, second.points) for first, second in questions},
            )
            for old, new, questions in log.changes
            if old.state in SAT or new.state in SAT
        ]
        return Amended(what, changes, warnings, log.action)


def drop(label: str) -> Amendment:
    return _waiving(label, "drop")


def full_credit(label: str) -> Amendment:
    return _waiving(label, "full credit")


def _waiving(label: str, does: str) -> Amendment:
    """`label` may be a problem's number, for all its questions."""

    def write(log: LogWriter) -> list[str]:
        with raising_given_points(log):
            for each in _questions(log.record, label):
                log.add(EntryKind.AMENDMENT, subject=each, data={"does": does})
        return []

    return write


def accept(blank: str, text: str, variant: str | None = None) -> Amendment:
    """In every variant, unless one is named. A question's label stands for its blank if it has only one."""

    def write(log: LogWriter) -> list[str]:
        record = log.record
        variants = record.variants()
        only = variant and Ids(variants).meant(variant)
        if variant and not only:
            raise record.refusal(f"this exam has no variant {quoted(variant)}; {suggest(variant, variants)}")
        if not text.strip():
            raise record.refusal("an empty blank cannot be accepted; to give everybody the points, use --full-credit")
        name = _blank(record, blank, [only] if only else variants)
        keys = record.marks.keys(name)
        if not only and _letters_differ(record, name, len(keys) > 1):
            differ = f"the options of {name} differ between variants, so {quoted(text)} is not one answer"
            raise record.refusal(f"{differ}; give its letter in one --variant, or use --full-credit")
        with raising_given_points(log):
            log.add(EntryKind.AMENDMENT, subject=name, data={"does": "accept", "text": text.strip(), "variant": only})
        if not only and len(keys) > 1:
            return [
                f"{name} has {len(keys)} different keys, and this is now right beside each; --variant limits it to one"
            ]
        return []

    return write


def regrade(label: str, student: str, points: str, based_on: int | None = None) -> Amendment:
    """`points` are as a grader types them, such as `2,5` or `3 of 4`."""

    def write(log: LogWriter) -> list[str]:
        record = log.record
        question, *others = _questions(record, label)
        if others:
            raise record.refusal(f"a regrade is for one question; {suggest('', [question, *others])}")
        script = record.marks.script_of(known := known_student(record, student))
        if not script or script.state not in SAT:
            raise record.refusal(f"nothing has been collected for {known}, so there is nothing to regrade")
        most = record.out_of(script.variant, record.amendments().edition)[question]
        given = Grades({question: Grade(points, record.database.place)}).points_for(question, most)
        log.regrade(script.copy, question, given or 0, based_on)
        return []

    return write


def new_key(spec: Path, reporter: Reporter) -> Amendment:
    """Takes a spec's points, rubrics, right answers and tolerances. This one solves, so it is not for a thread."""

    def write(log: LogWriter) -> list[str]:
        from runner.services.exams.editions import add_edition

        with raising_given_points(log):
            add_edition(log, spec, reporter)
        return []

    return write


def undo(entry: int | None = None) -> Amendment:
    """Takes back the last amendment that stands, or all that was done together with an entry of the log."""

    def write(log: LogWriter) -> list[str]:
        standing = log.record.standing(EntryKind.AMENDMENT, EntryKind.REGRADE)
        if entry is None and not standing:
            raise log.record.refusal("there is no amendment to undo")
        log.undo(standing[-1].id if entry is None else entry)
        return []

    return write


def _questions(record: ExamRecord, label: str) -> list[str]:
    labels = record.labels()
    own = alike(label, labels)
    named = [own] if own else [each for each in labels if each.startswith(f"{label}.")]
    if not named:
        raise record.refusal(f"this exam has no question {quoted(label)}; {suggest(label, labels)}")
    dropped = record.amendments().dropped
    if not (left := [each for each in named if each not in dropped]):
        raise record.refusal(f"{label} has been dropped; to bring it back, undo that")
    return left


def _letters_differ(record: ExamRecord, blank: str, keys_differ: bool) -> bool:
    """Whether it is a choice whose options each variant draws or shuffles, so that one's B is not another's."""
    cells = (paper.blanks[blank][1] for paper in map(record.paper, record.variants()) if blank in paper.blanks)
    first = next(cells)
    is_drawn = first.offered and (keys_differ or first.key == multiple_choice.KEY)
    return is_drawn and any(cell.names != first.names for cell in cells)


def _blank(record: ExamRecord, name: str, variants: list[str]) -> str:
    """Variants may differ in their blanks, as when one has a longer trace."""
    known: dict[str, None] = {}
    for paper in map(record.paper, variants):
        if own := alike(name, paper.blanks):
            return own
        if label := alike(name, paper.schemes):
            marked = [f"{label}.{cell.name}" for cell in paper.schemes[label].part.form.marked()]
            if len(marked) != 1:
                raise record.refusal(f"{label} has several blanks; {suggest('', marked)}")
            return marked[0]
        known |= dict.fromkeys(paper.blanks)
    raise record.refusal(f"this exam has no blank {quoted(name)}; {suggest(name, known)}")
