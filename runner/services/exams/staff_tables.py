"""Merging staff's own table of answers and points into the record, blank by blank."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from runner.basics.numbers import Number
from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import MACHINE, EntryKind, LogEntry, ScriptRow, in_force
from runner.exercise.numerals import rounded
from runner.marking.entries import Typed, shown
from runner.marking.grade_columns import GradeColumns
from runner.marking.grades import NO_GRADES, Grades
from runner.marking.responses import TABLES, Response, read_responses
from runner.reading.errors import Faults, Place, SpecError, quoted, suggest, warn
from runner.reading.likeness import alike
from runner.services.exams.incoming import IncomingFile, keep
from runner.services.exams.matching import ClassList, InDoubt, own_script
from runner.services.exams.typed_responses import hold_file
from runner.services.reporting import Reporter


def add_table(record: ExamRecord, path: Path, who: str, reporter: Reporter) -> bool:
    """False if the record has it already. If it has a mistake, this raises `SpecError` and takes none of it."""
    if path.suffix.lower() not in TABLES:
        raise SpecError(Place(str(path), line=0), f"--typed takes a table, whose name ends in {', '.join(TABLES)}")
    file = keep(path, record.folder)._replace(uploader=None)
    key = f"{file.key.split()[0]} typed by {who}"
    with reporter.passing_on_warnings(), writing(record, who, f"from {file.name}") as log:
        if record.has(EntryKind.FILE, key):
            return False
        with Faults() as faults:
            rows = list(read_responses(path, lambda error: faults.add(*error.faults[0]), record.labels()))
        if not rows:
            raise SpecError(Place(str(path)), "the table has no row below its header")
        _add_rows(log, file, rows)
        log.add_file(key, file.name, file.kept)
    return True


def _add_rows(log: LogWriter, file: IncomingFile, rows: Sequence[Response]) -> None:
    students = ClassList(log.record.students())
    labels = log.record.labels()
    used = {column for row in rows for column, typed in row.answers.items() if typed and not column.endswith("points")}
    begun = [
        label for label in labels if any(f"{each}.".casefold().startswith(f"{label}.".casefold()) for each in used)
    ]
    said: dict[int, Grades] = {}
    with Faults() as faults:
        for row in (row for row in rows if any(row.answers.values())):
            try:
                with faults.catch():
                    script = own_script(log.record, students.owner(row.student, None), row)
                    said[script.copy] = add_row(log, script, row, begun, said.get(script.copy, NO_GRADES))
            except InDoubt as doubt:
                held = {"student": row.student, "variant": row.variant, "answers": row.answers, "begun": begun}
                hold_file(log, file, f"Row {row.place.line}: {doubt.why}", doubt.students, row=held)


def add_row(
    log: LogWriter, script: ScriptRow, row: Response, begun: Sequence[str], earlier: Grades = NO_GRADES
) -> Grades:
    """Returns what the row and the student's `earlier` rows say, and raises `SpecError` where they disagree.

    An empty cell changes nothing that is known. Where nothing is, it stands for an empty blank only in a question
    that is `begun`: the table has some student's answer to it. Otherwise it may be another grader's to type.
    """
    paper = log.record.paper(script.variant)
    columns = GradeColumns(paper.marker.spec)
    answers, _ = columns.split(row)
    for column in (column for column, typed in answers.answers.items() if typed and "." in column):
        if not alike(column, paper.blanks) and not alike(column, paper.schemes):
            message = f"{quoted(column)} is no blank of {script.student}'s paper; {suggest(column, paper.blanks)}"
            raise SpecError(row.place_of(column), message)
    grades = earlier.merged(columns.grades(row))
    history = [entry for entry in in_force(log.record.history(script.copy)) if entry.who != MACHINE]
    for blank, grade in grades.entries.items():
        if _is_news(log.who, history, EntryKind.READING, blank, grade.text, grade.place):
            log.read(script.copy, blank, grade.text)
    for label, scheme in paper.schemes.items():
        for key, most in [(None, scheme.part.out_of), *scheme.worth.items()]:
            name = f"{label}.{key}" if key else label
            points = grades.points_for(name, most)
            if points is not None and _is_news(log.who, history, EntryKind.POINTS, name, points, row.place):
                log.give_points(script.copy, label, points, key)
    if grades.entries:
        _mark_entered(log, script.copy, history, begun, paper.marker.entries(_all_filled(answers)))
    return grades


def _all_filled(row: Response) -> Response:
    return replace(row, answers=dict.fromkeys(row.answers, "?"))


def _mark_entered(
    log: LogWriter, copy: int, history: Sequence[LogEntry], begun: Sequence[str], in_table: Mapping[str, Typed]
) -> None:
    for label in begun:
        blanks = [blank for blank in in_table if blank.startswith(f"{label}.")]
        entered = (each for each in history if each.kind == EntryKind.ENTERED and each.subject == label)
        if not any(each.data["blanks"] == blanks for each in entered):
            log.mark_entered(copy, label, blanks)


def _is_news(
    who: str, history: Sequence[LogEntry], kind: EntryKind, subject: str, value: str | Number, place: Place
) -> bool:
    """What a grader's table said before is no news, so a table that grows does not undo a colleague's correction."""
    earlier = [entry for entry in history if entry.kind == kind and entry.subject == subject]
    own = [entry for entry in earlier if entry.who == who]
    answered = max((entry.id for entry in history if entry.kind == EntryKind.RESPONSE), default=0)
    if own and _value(own[-1]) == value and own[-1].id > answered:
        return False
    if earlier and earlier[-1].who != who and _value(earlier[-1]) != value:
        new = quoted(value) if isinstance(value, str) else rounded(value, 2)
        warn(place, f"{new} for {subject} takes the place of what {earlier[-1].who} gave; both are in the log")
    return True


def _value(entry: LogEntry) -> str | Number | None:
    data = entry.data
    return shown(data["entry"]) if "entry" in data else Fraction(data["points"]) if "points" in data else None
