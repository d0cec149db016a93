"""Variants side by side: their sampled values, their results, and how much work each takes."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from renderers.document import Block, Document, Heading, Link, Paragraph, Span, Strong, Table, Text, plain
from renderers.frozen import frozen
from runner.basics.grouping import grouped
from runner.documents.statement import question_name
from runner.exercise.answer import VOID, Answer
from runner.exercise.prose import counted, lead, line, para, series
from runner.solutions.solution import SolvedSpec, answers_of
from runner.spec.model import Part, Section, Spec

_MOST_RESULTS = 4
_MOST_COLUMNS = 12
_MOST_GROUPS = 10
_FEW_VARIANTS = 6


class VariantResult(NamedTuple):
    """One question's answer in one variant, and how much work it takes."""

    label: str
    values: dict[str, str]
    """The main results, by their labels."""
    steps: int
    cells: int
    """How many marked blanks the key fills."""


class ProblemSummary(NamedTuple):
    title: str
    drawn: dict[str, str]
    results: list[VariantResult]


Summary = list[ProblemSummary]


@frozen
class VariantRow:
    variant: str
    student: str
    address: str
    summary: Summary
    fingerprints: Mapping[int, bytes]


def summary(spec: Spec, solution: SolvedSpec) -> Summary:
    return [_problem(section, solution) for section in spec.sections]


def _problem(section: Section, solution: SolvedSpec) -> ProblemSummary:
    answers = answers_of(solution)
    values = section.drawn.values if section.drawn else {}
    drawn = {name: value for name, value in values.items() if not name.startswith("/")}
    if in_place := [value for name, value in values.items() if name.startswith("/")]:
        drawn["Drawn in place"] = ", ".join(in_place)
    results = [_result(part, answers[part.label], solution) for part in section.parts]
    return ProblemSummary(section.keys.title, drawn, results)


def _result(part: Part, answer: Answer, solution: SolvedSpec) -> VariantResult:
    from runner.documents.forms import spelled
    from runner.marking.cell_types import type_of
    from runner.solutions.comparing import brief

    filled = [cell for cell in part.form.marked() if answer.at(cell.path) is not VOID]
    alone = [cell for cell in filled if cell in part.form.pieces and not type_of(cell).is_prose]
    values = {
        plain(cell.label): plain(spelled(cell, answer.at(cell.path), part.numerals)) for cell in alone[:_MOST_RESULTS]
    }
    stored = solution.answers[part.label]
    values = values or {key: brief(stored[key]) for key in part.question.headlines if key in stored}
    return VariantResult(part.own_label, values, answer.steps, len(filled))


def fingerprints_of(spec: Spec) -> dict[int, bytes]:
    """By the number of each problem that varies, a digest that is equal in two variants exactly if the problem is."""
    varying = {number: section for number, section in enumerate(spec.sections, 1) if section.drawn}
    return {number: hashlib.sha256(repr(each.keys.node()).encode()).digest() for number, each in varying.items()}


def duplicate_warnings(fingerprints: Mapping[str, Mapping[int, bytes]]) -> list[str]:
    """Sentences that name identical variants. `fingerprints` are by variant, and then by the number of a problem.

    Among a few variants, even a single shared problem is named. In a whole class that is bound to happen, so it is not.
    """
    if groups := _identical({variant: b"".join(own.values()) for variant, own in fingerprints.items()}):
        return [f"these variants are the same: {groups}"]
    numbers = next(iter(fingerprints.values())) if len(fingerprints) <= _FEW_VARIANTS else {}
    shared = {n: _identical({name: own.get(n, b"") for name, own in fingerprints.items()}) for n in numbers}
    return [f"problem {number} is the same in the variants {groups}" for number, groups in shared.items() if groups]


def _identical(fingerprints: Mapping[str, bytes]) -> str:
    alike = grouped((each, variant) for variant, each in fingerprints.items())
    groups = [plain(series(names, most=8)) for names in alike.values() if len(names) > 1]
    more = [f"and {len(groups) - _MOST_GROUPS:,} more groups"] if len(groups) > _MOST_GROUPS else []
    return "; ".join([*groups[:_MOST_GROUPS], *more])


def page(title: str, rows: Sequence[VariantRow]) -> Document:
    """The index of a folder of variants, with a table for each question."""
    blocks: list[Block] = []
    for warning in duplicate_warnings({row.variant: row.fingerprints for row in rows}):
        blocks.append(Paragraph([Strong("Warning: "), f"{warning}. Widen the draws, or change the seed."]))
    totals = [_total([result for problem in row.summary for result in problem.results]) for row in rows]
    blocks += [
        Heading("All the work"),
        lead("Steps are those of the key's traces. Cells are the marked blanks that the key fills."),
        _results(rows, totals),
    ]
    for index, problem in enumerate(rows[0].summary):
        numbered = line("Problem {number}: {title}", number=index + 1, title=problem.title)
        blocks.append(Heading(numbered if len(rows[0].summary) > 1 else "The problem"))
        varies = index + 1 in rows[0].fingerprints
        blocks += _comparison(rows, index) if varies else [para("It is alike in every variant.")]
    return Document(title, blocks, f"Overview of {counted(len(rows), 'variant')}")


def _total(results: Sequence[VariantResult]) -> VariantResult:
    return VariantResult("", {}, sum(result.steps for result in results), sum(result.cells for result in results))


def _comparison(rows: Sequence[VariantRow], index: int) -> list[Block]:
    problems = [row.summary[index] for row in rows]
    blocks: list[Block] = [_results(rows, [VariantResult("", problem.drawn, 0, 0) for problem in problems])]
    groups = _identical({row.variant: row.fingerprints.get(index + 1, b"") for row in rows})
    if groups and len(rows[0].summary) > 1:
        blocks.append(para("These variants share this problem: {groups}.", groups=groups))
    for results in zip(*(problem.results for problem in problems), strict=True):
        if any(result.values for result in results):
            blocks += [Heading(question_name(results[0].label), 2), _results(rows, results)]
    return blocks


def _results(rows: Sequence[VariantRow], results: Sequence[VariantResult]) -> Table:
    """A row for each variant, and a last row with the range of the steps and of the cells."""
    names = list(dict.fromkeys(name for result in results for name in result.values))[:_MOST_COLUMNS]
    amounts = {"Steps": [result.steps for result in results], "Cells": [result.cells for result in results]}
    amounts = {name: counts for name, counts in amounts.items() if any(counts)}
    body: list[list[Text | Span]] = [
        [
            _name(row),
            *(result.values.get(name, "") for name in names),
            *(f"{counts[i]:,}" for counts in amounts.values()),
        ]
        for i, (row, result) in enumerate(zip(rows, results, strict=True))
    ]
    if amounts:
        body.append([Span(Strong("Range"), columns=1 + len(names)), *map(_range, amounts.values())])
    return Table(["Variant", *names, *amounts], body, align="l" * (1 + len(names)) + "r" * len(amounts))


def _name(row: VariantRow) -> Text:
    return [Link(row.variant, row.address), f" {row.student}" if row.student else ""]


def _range(counts: list[int]) -> Text:
    return Strong(f"{min(counts):,}–{max(counts):,}" if min(counts) < max(counts) else f"{min(counts):,}")
