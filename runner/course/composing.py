"""Whole documents, put together from a spec and its write-ups: the answer key, the question sheet, the notebook."""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from renderers.document import (
    Block,
    Document,
    Heading,
    Listing,
    Markdown,
    Paragraph,
    Quote,
    Result,
    Runnable,
    Strong,
    Text,
)
from runner.basics.numbers import Number
from runner.course.forms import Sheet
from runner.course.loading import Part, Spec
from runner.exercise.answer import Answer
from runner.exercise.kind import Problem
from runner.exercise.prose import bullets, cost, joined, lead

WriteUps = Mapping[str, Sequence[Block]]
Cell = TypeVar("Cell", bound=Block | Runnable)


def results(blocks: Sequence[Block]) -> list[Block]:
    return [block for block in blocks if isinstance(block, Result)]


def answer_key(
    spec: Spec, answers: Mapping[str, Answer], write_ups: Callable[[], WriteUps], detail: str | None = None
) -> Document:
    blocks = _problem(spec)
    for part in spec.parts:
        blocks += _question(spec, part)
        match part.question.detail or detail or spec.keys.detail:
            case "brief":
                blocks += _form(spec, part, answers[part.label])
            case "result":
                blocks += results(write_ups()[part.label])
            case _:
                blocks += [*write_ups()[part.label], *_note(part)]
    return Document(spec.title, blocks, subtitle("Worked answers", [spec]))


def question_sheet(spec: Spec) -> Document:
    """Made from the spec alone. Nothing is solved, so no answer can leak."""
    blocks = _problem(spec)
    cells = list[Block | Runnable](blocks)
    for part in spec.parts:
        asked = [*_question(spec, part), *_form(spec, part, None)]
        blocks += asked
        cells += [*asked, Runnable("# Your answer")]
    return Document(spec.title, blocks, subtitle("Questions", [spec]), cells)


def _form(spec: Spec, part: Part, answer: Answer | None) -> list[Block]:
    return Sheet(part.label, spec.numerals(part), answer).blocks(part.question.asked_form(part.problem))


def notebook_cells(spec: Spec, write_ups: WriteUps, folder: str, theory: bool) -> list[Block | Runnable]:
    """`folder` is where the notebook finds the files that the spec names."""
    where = f", {folder!r}" if spec.files() else ""
    cells: list[Block | Runnable] = [*_problem(spec)] if theory else []
    cells += [
        Heading("The spec"),
        Paragraph("Edit the spec and run the cells again, and the answers follow. They need the package workings."),
        Runnable(f"SPEC = {_literal(spec.text)}"),
        Runnable(f"import runner\n\nspec = runner.loads(SPEC{where})\nsolution = runner.solve(spec)"),
        Heading("The code"),
        Paragraph("This is the source of the algorithms that compute the answers."),
        *map(_source, dict.fromkeys(code for part in spec.parts for code in part.question.algorithms(part.problem))),
    ]
    for part in spec.parts:
        shown = write_ups[part.label] if theory else results(write_ups[part.label])
        call = Runnable(f"solution.show({part.label!r}{'' if theory else ', working=False'})", shown)
        cells += [*_question(spec, part), call, *(_note(part) if theory else [])]
    if dialogue := spec.topic.dialogue:
        cells += [
            Heading(dialogue.heading),
            Markdown(dialogue.invitation),
            Runnable(f"runner.{dialogue.command}(spec)"),
        ]
    return cells


def assignment(title: str, subtitle: str, problems: Sequence[tuple[Document, Number | None]]) -> Document:
    """Several documents as the numbered problems of one, each with its points."""
    blocks: list[Block] = []
    cells: list[Block | Runnable] = []
    for number, (document, worth) in enumerate(problems, 1):
        heading = Heading(f"Problem {number}: {document.title}{_worth(worth)}")
        blocks += [heading, *_demoted(document.blocks)]
        cells += [heading, *_demoted(document.cells)]
    return Document(title, blocks, subtitle, cells)


def points(specs: Sequence[Spec]) -> Number | None:
    given = [part.question.points for spec in specs for part in spec.parts if part.question.points is not None]
    return sum(given) if given else None


def subtitle(what: str, specs: Sequence[Spec]) -> str:
    return what if (total := points(specs)) is None else f"{what} · {_points(total)} in total"


def _points(amount: Number) -> str:
    return f"{cost(amount)} point{'s' * (amount != 1)}"


def _worth(amount: Number | None) -> str:
    return "" if amount is None else f" ({_points(amount)})"


def _demoted(blocks: Sequence[Cell]) -> list[Cell]:
    return [replace(block, level=block.level + 1) if isinstance(block, Heading) else block for block in blocks]


def _problem(spec: Spec) -> list[Block]:
    statement = spec.keys.statement
    facts = joined(spec.problem.facts(), " ")
    blocks: list[Block] = [Markdown(str(statement)) if statement else Paragraph(facts)]
    if assumed := spec.keys.assumptions:
        blocks += [lead("{}", Strong("Assumptions" if len(assumed) > 1 else "Assumption")), bullets(assumed)]
    if statement and not spec.keys.describe:
        return blocks
    if statement and spec.problem.formal:
        blocks.append(Paragraph([Strong("Formally."), " ", facts]))
    return blocks + spec.problem.exhibits()


def _question(spec: Spec, part: Part) -> list[Block]:
    question = part.question
    name = f"Question {part.label}" if re.fullmatch(r"\(?(\w|[ivx]+|\d[\w.()]*)[.)]?", part.label) else part.label
    prompt = Markdown(str(question.prompt)) if question.prompt else Paragraph(question.wording(part.problem))
    blocks: list[Block] = [Heading(f"{name}{_worth(question.points)}"), Quote([prompt])]
    blocks += [*_changes(spec.problem, part.problem), *question.givens(part.problem)]
    conventions = question.conventions(part.problem)
    return blocks + ([Paragraph(joined([Strong("Conventions."), *conventions], " "))] if conventions else [])


def _changes(base: Problem, problem: Problem) -> list[Block]:
    """What `with` changes, as the difference between the two problems' descriptions."""
    if problem is base:
        return []
    old_facts, old_exhibits, facts, exhibits = base.facts(), base.exhibits(), problem.facts(), problem.exhibits()
    new: list[Text] = [fact for fact in facts if fact not in old_facts]
    shown = [block for block in exhibits if block not in old_exhibits]
    if not new and not shown:
        if facts == old_facts and exhibits == old_exhibits:
            return []
        new, shown = facts, exhibits  # something was only taken away, so say what is left
    if not new and isinstance(shown[0], Paragraph):
        new, shown = [shown[0].text], shown[1:]
    opening = Strong("For this question only." if new else "For this question only, the problem is as follows.")
    return [Paragraph(joined([opening, *new], " "), lead=bool(shown)), *shown]


def _note(part: Part) -> list[Block]:
    return [Markdown(str(part.question.note))] if part.question.note else []


def _literal(text: str) -> str:
    """A Python string for the text that is still pleasant to edit."""
    text = text.rstrip("\n") + "\n"
    for quotes in ('"""', "'''"):
        if quotes not in text:
            return f"r{quotes}\n{text}{quotes}"
    return '"""\n' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'


def _source(code: Any) -> Listing:
    return Listing(textwrap.dedent(inspect.getsource(code)).rstrip(), "python")
