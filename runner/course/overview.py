"""Variants side by side: their draws, their results, and how much work each takes."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from renderers.document import Block, Document, Heading, Link, Paragraph, Span, Strong, Table, Text, plain
from runner.course.comparing import brief
from runner.course.forms import spelled
from runner.course.setting import question_name
from runner.course.solution import Solution, answers_of
from runner.course.spec import Part, Section, Spec
from runner.exercise.answer import VOID, Answer
from runner.exercise.form import Cell, Holds
from runner.exercise.prose import counted, line, para, series

_MOST_RESULTS = 4
_MOST_GROUPS = 10


class Result(NamedTuple):
    label: str
    text: str
    steps: int
    cells: int
    """How many blanks the key fills."""


class ProblemSummary(NamedTuple):
    title: str
    varies: bool
    fingerprint: bytes
    drawn: str
    results: list[Result]


Summary = list[ProblemSummary]


@dataclass(frozen=True)
class Row:
    variant: str
    student: str
    address: str
    summary: Summary


def summary(spec: Spec, solution: Solution) -> Summary:
    return [_problem(section, solution) for section in spec.sections]


def _problem(section: Section, solution: Solution) -> ProblemSummary:
    answers = answers_of(solution)
    values = section.drawn.values if section.drawn else {}
    in_place = [value for name, value in values.items() if name.startswith("/")]
    named = [f"{name}\xa0=\xa0{value}" for name, value in values.items() if not name.startswith("/")]
    return ProblemSummary(
        title=section.keys.title,
        varies=section.drawn is not None,
        fingerprint=hashlib.sha256(repr(section.keys.node()).encode()).digest(),
        drawn="; ".join(filter(None, [*named, ", ".join(in_place)])),
        results=[_result(part, answers[part.label], solution) for part in section.parts],
    )


def _result(part: Part, answer: Answer, solution: Solution) -> Result:
    filled = [cell for cell in part.form.marked() if answer.at(cell.path) is not VOID]
    alone = [cell for cell in filled if cell in part.form.pieces and cell.holds is not Holds.TEXT]
    told = [_told(cell, part, answer) for cell in alone[:_MOST_RESULTS]]
    stored = solution.answers[part.label]
    told = told or [f"{key}: {brief(stored[key])}" for key in part.question.headlines if key in stored]
    return Result(part.own_label, "; ".join(told), answer.steps, len(filled))


def _told(cell: Cell, part: Part, answer: Answer) -> str:
    return f"{plain(cell.label)}: {plain(spelled(cell, answer.at(cell.path), part.numerals))}"


def sameness(rows: Sequence[Row]) -> str:
    """A sentence on the variants that are the same throughout, if there are any."""
    groups = _groups(rows, [b"".join(problem.fingerprint for problem in row.summary) for row in rows])
    return f"these variants are the same: {groups}" if groups else ""


def _groups(rows: Sequence[Row], fingerprints: Sequence[bytes]) -> str:
    alike: dict[bytes, list[str]] = {}
    for row, fingerprint in zip(rows, fingerprints, strict=True):
        alike.setdefault(fingerprint, []).append(row.variant)
    groups = [plain(series(names, most=8)) for names in alike.values() if len(names) > 1]
    more = [f"and {len(groups) - _MOST_GROUPS:,} more groups"] if len(groups) > _MOST_GROUPS else []
    return "; ".join([*groups[:_MOST_GROUPS], *more])


def page(title: str, rows: Sequence[Row]) -> Document:
    blocks: list[Block] = []
    if warning := sameness(rows):
        blocks.append(Paragraph([Strong("Warning: "), f"{warning}. Widen the draws, or loosen the requirements."]))
    blocks.append(para("Steps are those of the key's trace. Cells are the marked blanks that the key fills."))
    problems = rows[0].summary
    for index, problem in enumerate(problems):
        if len(problems) > 1:
            blocks.append(Heading(line("Problem {number}: {title}", number=index + 1, title=problem.title)))
        if not problem.varies and len(problems) > 1:
            blocks.append(para("This problem is alike in every variant."))
            continue
        blocks += _comparison(rows, index)
        if len(problems) > 1 and (groups := _groups(rows, [row.summary[index].fingerprint for row in rows])):
            blocks.append(para("These variants share this problem: {groups}.", groups=groups))
    return Document(title, blocks, f"Overview of {counted(len(rows), 'variant')}")


def _comparison(rows: Sequence[Row], index: int) -> list[Block]:
    problems = [row.summary[index] for row in rows]
    labels = [result.label for result in problems[0].results]
    if any([result.label for result in problem.results] != labels for problem in problems):
        return [para("The questions differ from one variant to another, so they cannot be set side by side.")]
    body: list[list[Text | Span]] = [
        [_name(row), problem.drawn, *(entry for result in problem.results for entry in (result.text, _work([result])))]
        for row, problem in zip(rows, problems, strict=True)
    ]
    spreads = [_work([problem.results[i] for problem in problems]) for i in range(len(labels))]
    body.append(
        [Span(Strong("Least to most"), columns=2), *(entry for each in spreads for entry in ("", Strong(each)))]
    )
    over = [Span("", columns=2), *(Span(question_name(label), columns=2) for label in labels)]
    return [Table(["Variant", "Drawn", *["Result", "Work"] * len(labels)], body, over=over)]


def _name(row: Row) -> Text:
    return [Link(row.variant, row.address), f" {row.student}" if row.student else ""]


def _work(results: Sequence[Result]) -> str:
    amounts = {"step": [result.steps for result in results], "cell": [result.cells for result in results]}
    return ", ".join(_spread(counts, noun).replace(" ", "\xa0") for noun, counts in amounts.items() if any(counts))


def _spread(counts: list[int], noun: str) -> str:
    least = f"{min(counts):,}–" if min(counts) < max(counts) else ""
    return least + counted(max(counts), noun)
