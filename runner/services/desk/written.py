"""A written answer, proof or drawing as a grader sees it: with no name, and beside its question and model answer."""

import threading
from collections.abc import Collection
from contextlib import ExitStack
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import yaml

from renderers.document import Block, Bullets, Result
from renderers.writers.html import markup
from runner.basics.numbers import Number
from runner.documents import composing
from runner.exams.encoding import decode
from runner.exams.papers import filled_spec, write_ups
from runner.exams.record import ExamRecord
from runner.exams.rows import STUDENT, BlankMark, EntryKind, RubricLine
from runner.services.desk.cards import waiting_count
from runner.services.desk.crops import Crop, ScannedCopy, extra_sheets
from runner.services.desk.desk_file import Deal
from runner.services.exams.spec_files import unpacked

MOST_TWINS = 60
ONE_THREAD = threading.RLock()
"""Held while a spec is read, a figure is drawn or warnings are gathered. None of those is safe in two threads."""


class SetQuestion(NamedTuple):
    """As HTML."""

    problem: str
    prompt: str
    model_answer: str


class WrittenAnswer(NamedTuple):
    mark: BlankMark
    twins: list[int]
    """The other copies on which the same was typed for the same problem."""
    question: SetQuestion
    crops: list[Crop]
    pages: list[Crop]
    extra_sheets: list[Crop]
    out_of: Number
    rubric: list[RubricLine]
    ticked: list[str] | None
    """The ids of the lines that it has, if it was graded by the rubric."""
    points: Number | None
    """What it was given in place of those."""
    graded_by: str
    comments: dict[str, bool]
    """Each comment that the question has had, and whether this answer has it."""
    left: int


class SetQuestions:
    """Words questions from the record. Their specs may name files, which stay unpacked while this is open."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._roots: dict[int, Path] = {}

    def close(self) -> None:
        self._stack.close()

    def of(self, record: ExamRecord, variant: str, label: str) -> SetQuestion:
        edition = record.amendments().edition
        paper = record.frozen_paper(variant, edition)
        has_rubric = bool(record.paper(variant).rubrics[label])
        with ONE_THREAD:
            if edition not in self._roots:
                self._roots[edition] = self._stack.enter_context(unpacked(record, edition)).root
            return _worded(paper.source, paper.working, self._roots[edition], variant, label, has_rubric)


@lru_cache(maxsize=16)
def _worded(source: bytes, working: bytes, root: Path, variant: str, label: str, has_rubric: bool) -> SetQuestion:
    model = write_ups(working, root)[label]
    model = _without_rubric(model) if has_rubric else model
    (worded,) = [
        SetQuestion(markup(statement.problem()), markup(statement.asked(part)), markup(model))
        for statement in composing.statements(filled_spec(source, root, variant or None))
        for part in statement.section.parts
        if part.label == label
    ]
    return worded


def _without_rubric(write_up: list[Block]) -> list[Block]:
    """The key ends with the spec's rubric, and the desk shows the one in force."""
    match write_up:
        case [Result([*blocks, Bullets()])]:
            return [Result(blocks)] if blocks else []
    return write_up


def dealt_answer(record: ExamRecord, deal: Deal, blank: str, skipped: Collection[int] = ()) -> BlankMark | None:
    return next(iter(record.marks.waiting(blank, 1, {*deal.taken(blank), *skipped})), None)


def with_twins(record: ExamRecord, deal: Deal, mark: BlankMark) -> list[int]:
    """Deals an answer that waits, with those that are the same. Returns the others' copies."""
    if not mark.waiting:
        return []
    twins = []
    if _is_only_typed(record, mark):
        problem = _problem_of(record, mark)
        alike = record.marks.waiting(mark.blank, MOST_TWINS, {*deal.taken(mark.blank), mark.copy}, mark.text)
        twins = [each.copy for each in alike if _is_only_typed(record, each) and _problem_of(record, each) == problem]
    deal.keep(mark.blank, [mark.copy, *twins])
    return twins


def _is_only_typed(record: ExamRecord, mark: BlankMark) -> bool:
    return mark.by == STUDENT and not record.pages(mark.copy)


def _problem_of(record: ExamRecord, mark: BlankMark) -> object:
    """What an answer is judged against: a written question that has a model answer, and else the whole problem.

    The same proof may be right for one student's problem, and wrong for another's.
    """
    variant = record.variant_of(mark.copy)
    stored = decode(record.frozen_paper(variant, record.amendments().edition).source)["sections"]
    for section, source in zip(record.paper(variant).marker.spec.sections, stored, strict=True):
        for at, part in enumerate(section.parts):
            if part.label == mark.label:
                questions = yaml.load(source["text"], yaml.BaseLoader)["questions"]
                question = [*questions.values()][at] if isinstance(questions, dict) else questions[at]
                return question if part.question.ask == "written" and "answer" in question else source["text"]
    raise KeyError(mark.label)


def written_answer(record: ExamRecord, questions: SetQuestions, mark: BlankMark, twins: list[int]) -> WrittenAnswer:
    variant = record.variant_of(mark.copy)
    paper = record.paper(variant)
    key = paper.blanks[mark.blank][1].key
    out_of = paper.schemes[mark.label].worth[key]
    subjects = (mark.label, f"{mark.label}.{key}")
    given = [entry for entry in record.standing_on(mark.copy, EntryKind.POINTS) if entry.subject in subjects]
    data = given[-1].data if given and not mark.waiting else {}
    own = [each.data["text"] for each in record.standing_on(mark.copy, EntryKind.COMMENT) if each.subject == mark.label]
    scanned = ScannedCopy(record, mark.copy)
    return WrittenAnswer(
        mark=mark,
        twins=twins,
        question=questions.of(record, variant, mark.label),
        crops=scanned.of_prose(mark.blank, mark.label),
        pages=scanned.pages_of(mark.blank, mark.label),
        extra_sheets=extra_sheets(record, mark.copy),
        out_of=out_of,
        rubric=record.rubric(mark.label, variant),
        ticked=data.get("lines"),
        points=Fraction(data["points"]) * out_of / (Fraction(data["out_of"]) or 1) if "points" in data else None,
        graded_by=given[-1].who if data else "",
        comments={text: text in own for text in [*record.comments(mark.label), *own]},
        left=waiting_count(record, mark.blank),
    )
