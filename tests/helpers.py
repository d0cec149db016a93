"""Ways to use the product as its users do."""

import dataclasses
import json
import os
import runpy
import shutil
import subprocess
import sys
import textwrap
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
import yaml

import runner
from renderers.document import plain
from renderers.render_context import RenderContext
from runner import topics
from runner.exercise.numerals import FRACTIONS
from runner.exercise.prose import Sentence
from runner.reading.errors import gathered_warnings
from runner.services.publishing import Edition, publish
from runner.solutions.solution import write_ups

ROOT = Path(__file__).parent.parent
SPECS = ROOT / "specs"
EXAMPLES = sorted(SPECS.glob("*.yaml"))

each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)


@cache
def _as_written(example):
    return yaml.load(example.read_bytes(), yaml.BaseLoader)


def _kind_of(example):
    return _as_written(example).get("problem", {}).get("kind")


def examples_of(topic):
    kinds = [kind for kind, name in topics.kind_names().items() if name == topic]
    return [path for path in EXAMPLES if _kind_of(path) in kinds]


def covering_examples():
    """For costly tests: each example with no single problem, and enough others to put each ask to each kind."""
    if os.environ.get("ALL_EXAMPLES"):
        return EXAMPLES
    chosen = [path for path in EXAMPLES if not _kind_of(path)]
    asks = {
        path: {(kind, question["ask"]) for question in _as_written(path)["questions"].values()}
        for path in EXAMPLES
        if (kind := _kind_of(path))
    }
    while any(asks.values()):
        chosen.append(best := max(asks, key=lambda path: len(asks[path])))
        asks = {path: each - asks[best] for path, each in asks.items()}
    return sorted(chosen)


def spec_text(problem, *questions, **keys):
    """A spec whose questions are labelled a, b, c. JSON is YAML."""
    spec = {"title": "T", "problem": problem, "questions": dict(zip("abcdefghij", questions, strict=False))} | keys
    return json.dumps(spec, default=str, ensure_ascii=False)


def answers(problem, *questions, **keys):
    return list(runner.solve(runner.loads(spec_text(problem, *questions, **keys))).answers.values())


def answer(problem, ask, **keys):
    return answers(problem, {"ask": ask} | keys)[0]


def exact(number):
    return None if number is None else Fraction(number)


def documents(text, *formats, **options):
    """The files that a spec gives, by name. Their stem is `doc`."""
    spec, edition = runner.loads(textwrap.dedent(text), SPECS), Edition(formats, **options)
    solution = None if edition.questions_only else runner.solve(spec)
    return publish(spec, solution, edition, RenderContext("doc", edition.style))


def prose(problem, ask, **keys):
    """The Markdown of one question's answer."""
    return documents(spec_text(problem, {"ask": ask} | keys), "md")["doc.md"].decode().replace("\xa0", " ")


def everything_in(thing):
    """Every part of a document at any depth: blocks, texts, pictures and their nodes."""
    yield thing
    if isinstance(thing, list | tuple):
        parts = thing
    else:
        parts = [getattr(thing, f.name) for f in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
    for part in parts:
        yield from everything_in(part)


def write_up(problem, ask, **keys):
    """The blocks of one question's working."""
    return write_ups(runner.solve(runner.loads(spec_text(problem, {"ask": ask} | keys))))["a"]


def facts(blocks):
    """What each sentence states, as plain text by the name of its field."""
    return [
        {
            name: plain(FRACTIONS.exact_text(fact) if isinstance(fact, int | Fraction) else fact)
            for name, fact in part.facts.items()
        }
        for part in everything_in(blocks)
        if isinstance(part, Sentence)
    ]


def states(blocks, **wanted):
    """Whether one sentence states all these facts, however it is worded."""
    return any(all(stated.get(name) == str(fact) for name, fact in wanted.items()) for stated in facts(blocks))


def warnings_of(text, folder="."):
    """What loading and solving a spec warns of."""
    with gathered_warnings() as warnings:
        runner.solve(runner.loads(textwrap.dedent(text).lstrip("\n"), folder))
    return warnings


def refusal(text):
    """The error that loading and solving a spec ends in."""
    with pytest.raises(runner.SpecError) as caught:
        runner.solve(runner.loads(textwrap.dedent(text).lstrip("\n")))
    return caught.value


def process(*arguments, typed="", **options):
    """Runs the command in a process of its own."""
    command = [sys.executable, "-m", "runner", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120, **options)


def save_workbook(path, **sheets):
    """Each sheet is a list of rows. A cell may be a pair of its value and its number format."""
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name.startswith("hidden") else "visible"
        for i, row in enumerate(rows, 1):
            for j, cell in enumerate(row, 1):
                value, shown = cell if isinstance(cell, tuple) else (cell, None)
                made = sheet.cell(i, j, value)
                made.number_format = shown or made.number_format
    book.save(path)
    return Path(path)


def tool(*names):
    """The path of a program that a test needs. Without it the test is skipped, but never under CI."""
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def twins_of(topic):
    path = ROOT / "tests" / "topics" / topic / "twins.py"
    return runpy.run_path(path)["TWINS"] if path.exists() else []


TWINS = {f"{name}-{twin[0]['ask']}-{i}": twin for name in topics.NAMES for i, twin in enumerate(twins_of(name))}
each_twin = pytest.mark.parametrize(("question", "problem", "twin"), TWINS.values(), ids=TWINS)
