"""Taking an amended spec into an exam's record, provided that every student's sheet would be the same."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.documents import composing
from runner.exams.encoding import decode
from runner.exams.freezing import Rubrics, freeze
from runner.exams.log_writer import LogWriter
from runner.exams.papers import filled_spec
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, FrozenPaper
from runner.reading.errors import Place, SpecError, gathered_warnings
from runner.services.exams.drawing import all_of
from runner.services.exams.spec_files import SpecFiles, unpacked
from runner.services.formats import FORMATS
from runner.services.loading import load
from runner.services.reporting import Reporter
from runner.spec.keys import FIRST_VARIANT
from runner.spec.model import Spec

_AROUND = 40
"""The characters that are shown on each side of a difference."""


def add_edition(log: LogWriter, spec: Path, reporter: Reporter) -> None:
    record = log.record
    current = record.amendments().edition
    variants = record.variants()
    files = SpecFiles.of(spec, variants[0] or FIRST_VARIANT)
    edition = log.add_edition(files.name(spec))
    items = [
        (variant, record.frozen_paper(variant, current).source, record.paper_in(variant, current).rubrics)
        for variant in variants
    ]
    read: set[str] = set()
    problems: set[int] = set()
    with unpacked(record, current) as old:
        job = partial(_amended, files=files, old_root=old.root)
        for (_, source, _), (paper, names) in all_of(job, items, reporter):
            log.add_paper(edition, paper)
            read |= names
            problems |= _changed_problems(source, paper.source)
    for name, content in files.contents(read).items():
        log.add_spec_file(edition, name, content)
    before, after = (record.paper_in(variants[0], each).rubrics for each in (current, edition))
    changed = [(label, line.id) for label, lines in before.items() for line in lines if line not in after[label]]
    data = {"does": "spec", "edition": edition, "file": str(spec), "changed_lines": changed}
    has_same_files = _data_and_images(record, current) == _data_and_images(record, edition)
    log.add(EntryKind.AMENDMENT, data=data | ({"problems": sorted(problems)} if has_same_files else {}))


def _changed_problems(old_source: bytes, new_source: bytes) -> set[int]:
    """Their numbers. A paper's own keys may change any."""
    old, new = decode(old_source), decode(new_source)
    pairs = enumerate(zip_longest(old["sections"], new["sections"]), 1)
    return {number for number, (was, now) in pairs if was != now or old["cover"] != new["cover"]}


def _data_and_images(record: ExamRecord, edition: int) -> dict[str, bytes]:
    files = record.spec_files(edition).items()
    return {name: content for name, content in files if not name.lower().endswith((".yaml", ".yml"))}


def _amended(
    item: tuple[str, bytes, Rubrics], reporter: Reporter, files: SpecFiles, old_root: Path
) -> tuple[FrozenPaper, set[str]]:
    variant, source, rubrics = item
    with gathered_warnings():
        new = load(files.spec, variant=variant or FIRST_VARIANT)
        if difference := _difference(filled_spec(source, old_root, variant or None), new):
            whose = f"the sheet of variant {variant}" if variant else "the sheet"
            allowed = "only points, rubrics, right answers and tolerances can be amended"
            raise SpecError(Place(str(files.spec)), f"{whose} would change: {difference}; {allowed}")
        return freeze(new, files.root, rubrics), files.names(new)


def _difference(old: Spec, new: Spec) -> str:
    (old_text, old_figures), (new_text, new_figures) = _sheet(old), _sheet(new)
    penalties = {part.label: part.question.penalty for part in old.parts}
    if raised := [part.label for part in new.parts if part.question.penalty > penalties.get(part.label, 1)]:
        return f"a wrong choice in question {raised[0]} would cost a larger share than it said"
    for was, now in zip_longest(old_text, new_text, fillvalue=""):
        if was != now:
            at = next(i for i, (a, b) in enumerate(zip_longest(was, now)) if a != b)
            around = slice(max(at - _AROUND, 0), at + _AROUND)
            return f"it had “{was[around]}” where it would have “{now[around]}”"
    if old_figures != new_figures:
        return "a figure would differ"
    blanks = [
        [(part.label, cell.name, cell.type) for part in spec.parts for cell in part.form.cells()] for spec in (old, new)
    ]
    return "" if blanks[0] == blanks[1] else "its blanks would differ"


def _sheet(spec: Spec) -> tuple[list[str], dict[str, bytes]]:
    """Its lines and its figures, with every question worth one point and no penalty."""
    plain = {"points": 1, "penalty": 0}
    sections = [
        replace(each, parts=[replace(part, question=part.question.model_copy(update=plain)) for part in each.parts])
        for each in spec.sections
    ]
    rendering = RenderContext()
    with using_phrases(spec.phrases()):
        text = FORMATS["md"].write(composing.question_sheet(replace(spec, sections=sections)), rendering).decode()
    return [line for line in text.splitlines() if line], rendering.attached
