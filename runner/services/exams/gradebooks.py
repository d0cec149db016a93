"""Canvas's and Moodle's own exports, written back with an exam's marks, and the zips of feedback that they take."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.documents.marks_table import no_formula, plain_number
from runner.exams.hand_ins import counting_response
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.exercise.prose import counted
from runner.reading.errors import SpecError
from runner.services.exams.gradebook_layouts import GradebookLayout, canvas_layout, moodle_layout
from runner.services.exams.incoming import Uploader
from runner.services.exams.matching import ClassList
from runner.services.exams.status import ExamStatus, some_of

ARCHIVE = "feedback.zip"
_INERT = re.compile(r"[-+]?[\d.,]*")
"""No formula, and the LMS must get it back as it is: a number, or the dash of an empty cell."""


class Gradebook(NamedTuple):
    system: str
    """`canvas` or `moodle`."""
    path: Path
    column: str | None = None
    """The assignment's title, where the exam's own does not find it."""
    scale: bool = False
    """Whether marks are scaled to the points that the assignment has there."""


class FilledGradebook(NamedTuple):
    name: str
    content: bytes
    in_zip: dict[str, str]
    """For each student whose feedback the LMS can take, its name in the zip, without the ending."""
    warnings: list[str]


def fill(gradebook: Gradebook, record: ExamRecord, status: ExamStatus, feedback: Path) -> FilledGradebook:
    """Only the cells of students with marks change, so an absentee never gets 0, nor loses an excuse."""
    read = canvas_layout if gradebook.system == "canvas" else moodle_layout
    layout = read(gradebook.path, status.title, gradebook.column)
    marked = {each.student.id: each.script for each in status.students if each.script and each.final_points is not None}
    students = ClassList(record.students())
    uploaders = _uploaders(record, gradebook.system, students, {who: script.copy for who, script in marked.items()})
    lines = _lines_of_students(gradebook.system, layout, students, uploaders)
    out_of = max((each.script.out_of for each in status.students if each.script), default=0)
    warnings = list(layout.warnings)
    grades = {student: script.points or 0 for student, script in marked.items() if student in lines}
    if gradebook.scale and layout.most:
        grades = {
            student: Fraction(each * layout.most, marked[student].out_of or 1) for student, each in grades.items()
        }
    elif layout.most is not None and plain_number(layout.most, 2) != plain_number(out_of, 2):
        differ = (
            f"the exam is out of {plain_number(out_of, 2)}, but the assignment is out of {plain_number(layout.most, 2)}"
        )
        advice = "change its points there, or release again with --scale"
        if layout.is_worksheet and any(each > layout.most for each in grades.values()):
            raise SpecError(layout.table.place(layout.table.header), f"{differ}, so Moodle would skip marks; {advice}")
        warnings.append(f"{differ}; {advice}")
    if gradebook.system == "moodle" and (below := [student for student, each in grades.items() if each < 0]):
        grades |= dict.fromkeys(below, 0)
        warnings.append(f"Moodle takes no grade under 0, so it gets 0 for {some_of(below)}")
    if missing := [student for student in marked if student not in lines]:
        warnings.append(f"{gradebook.path} has no row for {some_of(missing)}, so their marks are only in marks.csv")
    filled_in = {row.line for row in layout.table.rows() if "".join(row.cells[layout.column :][:1]).strip("-")}
    if kept := [student for student, line in lines.items() if student not in marked and line in filled_in]:
        warnings.append(f"{gradebook.path} has a grade already for {some_of(kept)}, who got no mark here; it stays")
    in_zip = _names_in_zip(gradebook.system, layout, lines, uploaders)
    in_zip = {student: name for student, name in in_zip.items() if student in marked}
    if without := [student for student in grades if student not in in_zip]:
        lacks = "handed in nothing through Canvas" if gradebook.system == "canvas" else "are in no grading worksheet"
        whose = f"{ARCHIVE} lacks" if in_zip else f"there is no {ARCHIVE} for the"
        advice = f"send theirs another way, from {feedback}, where each file is named by its student's id"
        warnings.append(f"{whose} {counted(len(without), 'student')}, who {lacks}; {advice}")
    content = _written(layout, {lines[student]: each for student, each in grades.items()}, out_of)
    return FilledGradebook(f"{gradebook.system}.csv", content, in_zip, warnings)


def _uploaders(record: ExamRecord, system: str, students: ClassList, copies: Mapping[str, int]) -> dict[str, Uploader]:
    """What the LMS called each student, on the hand-in that counts.

    A file that somebody else uploaded for them says nothing, or that person would get their mark and their feedback.
    """
    found = {}
    for student, copy in copies.items():
        entries = record.standing_on(copy, EntryKind.RESPONSE, EntryKind.PAGE)
        own = [entry for entry in entries if (entry.data.get("uploader") or {}).get("system") == system]
        own = [each for each in own if student in (students.uploaders(Uploader(**each.data["uploader"])) or [student])]
        if latest := counting_response(own):
            found[student] = Uploader(**latest.data["uploader"])
    uses = Counter(uploader.number for uploader in found.values())
    return {who: each for who, each in found.items() if uses[each.number] == 1 or students.uploaders(each) == [who]}


def _lines_of_students(
    system: str, layout: GradebookLayout, students: ClassList, uploaders: Mapping[str, Uploader]
) -> dict[str, int]:
    """By the surest sign that fits one student: an id or address, the LMS's number on their hand-in, or a name."""
    by_number = {uploader.number: [student] for student, uploader in uploaders.items()}
    claims: dict[str, list[tuple[int, int]]] = {}
    for line, row in layout.people.items():
        signs = [*map(students.with_id, row.ids), by_number.get(row.number, [])]
        signs += [[each for each in students.with_name(row.name) if each in students.with_number(row.number)]]
        if system == "canvas":
            signs += [students.on_canvas(row.name, row.number)]
        else:
            signs += [students.with_name(row.name) if row.name else students.with_number(row.number)]
        rank, fitting = next(((i - len(signs), each) for i, each in enumerate(signs) if len(each) == 1), (0, []))
        for student in fitting:
            claims.setdefault(student, []).append((rank, line))
    if not claims:
        raise SpecError(layout.table.place(layout.table.header), "no row here is of a student of this exam")
    best = {student: sorted(own) for student, own in claims.items()}
    return {student: own[0][1] for student, own in best.items() if not own[1:] or own[0][0] < own[1][0]}


def _names_in_zip(
    system: str, layout: GradebookLayout, lines: Mapping[str, int], uploaders: Mapping[str, Uploader]
) -> dict[str, str]:
    """Both systems part these names at each `_`."""

    def safe(name: str) -> str:
        return re.sub(r'[_/\\:*?"<>|]', " ", name).strip(". ")

    if system == "canvas":
        return {
            student: f"{safe(each.name)}_{'LATE_' * each.late}{each.number}_{each.attachment}_feedback"
            for student, each in uploaders.items()
            if student not in lines or layout.people[lines[student]].number == each.number
        }
    known = {student: (each.name, each.number) for student, each in uploaders.items()}
    for student, line in lines.items() if layout.is_worksheet else ():
        known[student] = layout.people[line].name or layout.anonymous, layout.people[line].number
    return {
        student: f"{safe(name)}_{number}_assignsubmission_file/feedback" for student, (name, number) in known.items()
    }


def _written(layout: GradebookLayout, grades: Mapping[int, Number], out_of: Number) -> bytes:
    """With the export's own delimiter and decimal mark, which follow the teacher's language there."""

    def spelled(points: Number) -> str:
        return plain_number(points, 2).replace(".", layout.decimal_mark)

    table = layout.table
    added = [layout.title] if layout.column == len(table.header.cells) else []
    writer = csv.writer(text := io.StringIO(), delimiter=table.delimiter or ",", lineterminator="\n")
    writer.writerow([*table.header.cells, *map(no_formula, added)])
    for row in table.rows():
        cells = [*row.cells, *[""] * len(added)]
        if row.line in grades:
            cells[layout.column] = spelled(grades[row.line])
        elif row.line == layout.points_line:
            cells[0], cells[layout.column] = f"    {cells[0]}", cells[layout.column] or spelled(out_of)
        safe = [cell if _INERT.fullmatch(cell) else no_formula(cell) for cell in cells]
        # A worksheet ends with staff's own comments. Moodle would take "'- Good" as a new one, in place of "- Good".
        writer.writerow([*safe[:-1], cells[-1]] if layout.is_worksheet and cells[-1].startswith("- ") else safe)
    return text.getvalue().encode()


@contextmanager
def feedback_zip(filled: FilledGradebook, files: Mapping[str, Sequence[Path]]) -> Iterator[Path]:
    with TemporaryDirectory(prefix="workings-") as temporary:
        path = Path(temporary, ARCHIVE)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for student, name in filled.in_zip.items():
                for file in files.get(student, ()):
                    archive.write(file, name + file.suffix)
        yield path
