"""The key as a notebook, in which the spec can be edited and solved again."""

import inspect
import textwrap
from pathlib import Path
from typing import Any

from renderers.document import Block, Heading, Listing, Markdown, Paragraph, Runnable
from runner.documents import composing
from runner.documents.statement import Statement
from runner.spec import texts
from runner.spec.model import Section, Spec
from runner.spec.plain_yaml import section_text


def cells(spec: Spec, write_ups: composing.WriteUps, folder: str, theory: bool) -> list[Block | Runnable]:
    """The notebook's cells, problem by problem. `folder` holds the files that `data_files` lists."""
    return [
        cell
        for number, statement in enumerate(composing.statements(spec, formless=write_ups), 1)
        for cell in _problem(statement, write_ups, f"{folder}/data-{number}", theory)
    ]


def data_files(spec: Spec, folder: str) -> dict[str, Path]:
    """The files that the notebook's specs read, by where they are to be copied."""
    return {
        f"{folder}/data-{number}/{name}": path
        for number, section in enumerate(spec.sections, 1)
        for name, path in _files(section).items()
    }


def _files(section: Section) -> dict[str, Path]:
    home = section.keys.place().folder.resolve()
    images = {path.resolve().relative_to(home).as_posix(): path for path in texts.images(texts.of_section(section))}
    return images | {file.name: file.path() for file in section.files()}


def _problem(statement: Statement, write_ups: composing.WriteUps, folder: str, theory: bool) -> list[Block | Runnable]:
    section = statement.section
    level = 1 if statement.number is None else 2
    where = f", {folder!r}" if _files(section) else ""
    algorithms = dict.fromkeys(code for part in section.parts for code in part.question.algorithms(part.problem))
    cells: list[Block | Runnable] = [*statement.title(), *(statement.problem() if theory else [])]
    cells += [
        Heading("The spec", level),
        Paragraph("Edit the spec and run the cells again, and the answers follow. They need the package workings."),
        Runnable(f"SPEC = {_literal(section_text(section))}"),
        Runnable(f"import runner\n\nspec = runner.loads(SPEC{where})\nsolution = runner.solve(spec)"),
    ]
    if algorithms:
        cells += [
            Heading("The code", level),
            Paragraph("This is the source of the algorithms that compute the answers."),
        ]
        cells += map(_source, algorithms)
    for part in section.parts:
        shown = write_ups[part.label] if theory else composing.results(write_ups[part.label])
        call = Runnable(f"solution.show({part.own_label!r}{'' if theory else ', working=False'})", shown)
        cells += [*statement.question(part), call, *(composing.note(part) if theory else [])]
    if (dialogue := section.topic.dialogue) and dialogue.suits(section.problem):
        cells += [Heading(dialogue.heading, level), Markdown(dialogue.invitation)]
        cells.append(Runnable(f"runner.{dialogue.command}(spec)"))
    return cells


def _literal(text: str) -> str:
    """A Python string for the text that is still pleasant to edit."""
    text = text.rstrip("\n") + "\n"
    for quotes in ('"""', "'''"):
        if quotes not in text:
            return f"r{quotes}\n{text}{quotes}"
    return '"""\n' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'


def _source(code: Any) -> Listing:
    return Listing(textwrap.dedent(inspect.getsource(code)).rstrip(), "python")
