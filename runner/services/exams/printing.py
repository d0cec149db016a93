"""An exam's sheets: typesetting each copy from its frozen paper, and writing the files from the record."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext, Style
from runner.documents import composing
from runner.exams.log_writer import LogWriter
from runner.exams.papers import StoredPaper, filled_spec
from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee, IssuedCopy
from runner.scanning.boxes import Box
from runner.services.copies import file_stems
from runner.services.exams.drawing import all_of
from runner.services.exams.names import ALL_SHEETS, BOXES, SHEETS
from runner.services.formats import FORMATS
from runner.services.reporting import Reporter
from runner.services.scannable import PrintedCopy, joined_sheets, print_copy
from runner.services.writing import write_all
from runner.spec.model import Spec


class PlannedCopy(NamedTuple):
    number: int
    student: Examinee | None
    variant: str


def print_copies(log: LogWriter, planned: Sequence[PlannedCopy], edition: int, root: Path, reporter: Reporter) -> None:
    """Adds the copies to the record. Their papers are there already, so what is printed is what will be marked."""
    record = log.record
    papers = {variant: record.frozen_paper(variant, edition)[3:5] for variant in {copy.variant for copy in planned}}
    job = partial(_typeset, code=record.setting("code"), style=Style(record.setting("paper")), root=root)
    said: set[str] = set()
    for (copy, *_), (printed, html) in all_of(job, [(copy, *papers[copy.variant]) for copy in planned], reporter):
        boxes = [box.as_json() | {"key": key} for box, key in zip(printed.boxes, printed.keys, strict=True)]
        log.add_copy(IssuedCopy(copy.number, printed.student, copy.variant, printed.pages, boxes), printed.pdf, html)
        for warning in (each for each in printed.warnings if each not in said):
            reporter.warn(warning)
        said.update(printed.warnings)


def _typeset(
    item: tuple[PlannedCopy, bytes, bytes], reporter: Reporter, code: str, style: Style, root: Path
) -> tuple[PrintedCopy, bytes]:
    (number, student, variant), scheme, source = item
    spec = filled_spec(source, root, variant or None)
    paper = StoredPaper(scheme)
    name, own = (student.name, student.id) if student else ("", None)
    printed = print_copy(spec, code, number, name, own, style, paper.marker)
    return printed, _web_page(spec, student, paper.fingerprint, style) if student else b""


def _web_page(spec: Spec, student: Examinee, fingerprint: str, style: Style) -> bytes:
    sheet = composing.question_sheet(spec, student.name, student.id)
    sheet = replace(sheet, fillable={**(sheet.fillable or {}), "fingerprint": fingerprint})
    with using_phrases(spec.phrases()):
        return FORMATS["html"].write(sheet, RenderContext(style=style))


def write_sheets(record: ExamRecord) -> dict[int, list[int]]:
    """Writes whichever files are missing or out of date. Returns each copy's pages in `sheets.pdf`."""
    folder = record.folder
    numbers = [number for (number,) in record.database.run("SELECT number FROM copies WHERE pages ORDER BY number")]
    stems = file_stems([student.id for student in record.students()])
    for number, student in record.database.run("SELECT number, student FROM copies WHERE pages AND student NOT NULL"):
        paths = [folder / SHEETS / f"{stems[student]}.{ending}" for ending in ("pdf", "html")]
        if not all(map(Path.is_file, paths)):
            write_all(dict(zip(paths, record.sheet(number), strict=True)))
    pages = _listed_pages(folder)
    if list(pages) != numbers or not (folder / ALL_SHEETS).is_file():
        pdf, boxes = joined_sheets(record.setting("title"), _as_printed(record, numbers))
        write_all({folder / ALL_SHEETS: pdf, folder / BOXES: json.dumps(boxes, ensure_ascii=False).encode()})
        pages = {int(copy["copy"]): copy["pages"] for copy in boxes["copies"]}
    return pages


def _listed_pages(folder: Path) -> dict[int, list[int]]:
    with suppress(OSError, ValueError, KeyError, TypeError):
        return {int(copy["copy"]): copy["pages"] for copy in json.loads((folder / BOXES).read_bytes())["copies"]}
    return {}


def _as_printed(record: ExamRecord, numbers: Sequence[int]) -> list[PrintedCopy]:
    printed = []
    for copy in map(record.copy, numbers):
        boxes, keys = [*map(Box.from_json, copy.boxes)], [box["key"] for box in copy.boxes]
        pdf, _ = record.sheet(copy.number)
        printed.append(PrintedCopy(copy.number, copy.student, copy.variant or None, pdf, copy.pages, boxes, keys, ()))
    return printed
