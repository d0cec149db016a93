"""A frozen paper in use. It marks from its stored forms and keys: no spec is read, and nothing is drawn or solved."""

import gc
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import PrivateAttr

from renderers.document import Block, Text
from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from runner.basics.budget import DEFAULT_NODES
from runner.exams.encoding import decode
from runner.exams.rows import RubricLine
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, Form
from runner.exercise.kind import Problem
from runner.exercise.question import Question
from runner.marking.entries import Typed
from runner.marking.marker import Marker
from runner.marking.scheme import CellKey, Scheme
from runner.marking.verdicts import MarkedQuestion, is_wholly_right, mark
from runner.reading.ambiguity import collected_ambiguities
from runner.reading.errors import Place, gathered_warnings
from runner.reading.nodes import Pairs
from runner.reading.parsing import parse
from runner.spec.keys import DocumentKeys, PaperKeys, SpecKeys
from runner.spec.lookup import GENERAL
from runner.spec.model import Drawn, Part, Section, Spec, numbered
from runner.spec.sections import NoProblem, read_spec

Accepted = tuple[tuple[str, str], ...]
"""Blanks, each with a text that an amendment has made right."""
PLACE = Place("exam.sqlite")
_PAPERS_BETWEEN_COLLECTIONS = 10
_papers_opened = count(1)


class _StoredQuestion(Question[Problem]):
    """Stands in for a question of any ask, with the form and the answer that it had."""

    _form: Form = PrivateAttr()
    _answer: Answer = PrivateAttr()

    def wording(self, problem: Problem) -> Text:
        return ""

    def form(self, problem: Problem) -> Form:
        return self._form

    def asked_form(self, problem: Problem) -> Form:
        return self._form

    def answer(self, problem: Problem, context: Context) -> Answer:
        return self._answer

    def algorithms(self, problem: Problem) -> list[Any]:
        return []


@frozen
class _WiderKey(CellKey):
    """A cell's key, with the values that amendments accept too."""

    accepted: Sequence[Any] = ()

    @cached_property
    def right_values(self) -> list[Any]:
        return [*super().right_values, *self.accepted]


class StoredPaper:
    """One variant in one edition. Marking with it changes nothing in it, so threads may share one."""

    def __init__(self, scheme: bytes, accepted: Accepted = ()) -> None:
        if next(_papers_opened) % _PAPERS_BETWEEN_COLLECTIONS == 0:
            gc.collect()  # a paper's objects refer to each other, and would pile up between the usual collections
        stored = decode(scheme)
        self.variant: str | None = stored["variant"]
        self.fingerprint: str = stored["fingerprint"]
        self.accepted = accepted
        self._questions = {each["label"]: each for section in stored["sections"] for each in section["questions"]}
        self._mix_ups: dict[str, list[tuple[dict[str, Any], dict[str, Any]]]] = {}
        self.rubrics = {
            label: [RubricLine(*line) for line in each["rubric"]] for label, each in self._questions.items()
        }
        keys = DocumentKeys.model_construct(title=stored["title"])
        self.marker = Marker(Spec(stored["title"], keys, [*map(_section, stored["sections"])], variant=self.variant))
        self.schemes = self.marker.schemes
        self.blanks = {
            f"{label}.{slot.cell.name}": (label, slot.cell)
            for label, each in self.schemes.items()
            for slot in each.slots.values()
        }
        """Each cell with its question's label, by its whole name."""
        for blank, text in accepted:
            if blank in self.blanks:
                self._accept(*self.blanks[blank], text)

    def _accept(self, label: str, cell: Cell, text: str) -> None:
        slots = self.schemes[label].slots
        slot = slots[cell.path]
        with suppress(ValueError), using_phrases(self.phrases(label)):  # a text that is no value is matched as a text
            value = slot.reader.read(text)
            keys = {each.name: getattr(slot, each.name) for each in fields(CellKey)}
            own = None if value is None else slot.type.as_operand(value)
            slots[cell.path] = _WiderKey(**keys, accepted=[*getattr(slot, "accepted", ()), own])

    def phrases(self, label: str) -> dict[str, str]:
        spec = self.marker.spec
        return next(spec.phrases(each) for each in spec.sections if any(part.label == label for part in each.parts))

    def mark(self, entries: Mapping[str, Typed], waived: Collection[str] = ()) -> dict[str, MarkedQuestion]:
        """`entries` are by the blanks' whole names. Any other blank is empty. `waived` are questions' labels."""
        questions: dict[str, MarkedQuestion] = {}
        for label, scheme in self.schemes.items():
            with using_phrases(self.phrases(label)):
                questions[label] = mark(scheme, _by_cell(label, entries), questions, label in waived)
                if mixed := self._mix_ups.get(label) if questions[label].has_mistake else None:
                    questions[label].as_if = _as_if(scheme.part, mixed, _by_cell(label, entries))
        return questions

    def for_feedback(self, source: bytes, working: bytes, root: Path, dropped: Collection[str] = ()) -> Spec:
        """Gives the schemes their real questions and their stored working, and returns the spec that words them.

        This changes the paper, so it is not for one that `shared_paper` gave. `root` holds the spec's files.
        """
        spec = filled_spec(source, root, self.variant)
        worked = decode(working, root)
        sections = [
            replace(each, parts=[self._as_stored(part, part.label in dropped) for part in each.parts])
            for each in spec.sections
        ]
        for part in (part for section in sections for part in section.parts):
            scheme = self.schemes[part.label]
            scheme.part = part
            scheme.answer = replace(scheme.answer, write_up=_constant(worked[part.label]["write_up"]))
            self._mix_ups[part.label] = worked[part.label]["mix_ups"]
        return replace(spec, sections=sections)

    def _as_stored(self, part: Part, is_dropped: bool) -> Part:
        stored = self._questions[part.label]
        part = replace(
            part, question=part.question.model_copy(update=stored["settings"] | ({"points": 0} if is_dropped else {}))
        )
        vars(part)["form"] = stored["form"]
        return part


shared_paper = lru_cache(maxsize=64)(StoredPaper)
"""For the desk, which comes back to the papers on its screens."""
recent_paper = lru_cache(maxsize=8)(StoredPaper)
"""For a pass through the class, which comes back only to the few versions that are dealt in turn."""


def write_ups(working: bytes, root: Path = Path()) -> dict[str, list[Block]]:
    """Each question's right working, or its model answer, by label."""
    return {label: each["write_up"] for label, each in decode(working, root).items()}


def filled_spec(source: bytes, root: Path, variant: str | None) -> Spec:
    """The spec with its draws filled in, as it was issued. This gathers warnings, so it is not for threads."""
    stored = decode(source, root)

    def parsed(text: str, folder: Path) -> Pairs:
        node = parse(text, PLACE.file, folder)
        assert isinstance(node, Pairs)
        return node

    def problem(text: str, folder: Path, drawn: dict[str, str] | None, choices: dict[str, Any] | None = None) -> Spec:
        spec = read_spec(parsed(text, folder))
        parts = [replace(part, choice=(choices or {}).get(part.own_label)) for part in spec.parts]
        values = None if drawn is None else Drawn(variant or "", drawn)
        return replace(spec, sections=[replace(spec.sections[0], parts=parts, drawn=values)])

    with gathered_warnings(), collected_ambiguities():
        specs = [problem(**each) for each in stored["sections"]]
        if not stored["cover"]:
            return replace(specs[0], variant=variant)
        keys = PaperKeys.read(parsed(stored["cover"], stored["folder"]))
        return replace(numbered(keys.title, keys, specs), variant=variant)


def _section(stored: dict[str, Any]) -> Section:
    keys = SpecKeys.model_construct(title="", questions={}, phrases=stored["phrases"])
    return Section(keys, GENERAL, NoProblem(), [_part(each) for each in stored["questions"]], maths=False)


def _part(stored: dict[str, Any]) -> Part:
    question = _StoredQuestion.model_construct(ask=stored["ask"], changes=stored["changes"], **stored["settings"])
    question._form = stored["form"]
    question._answer = _answer(stored["answer"])
    labels = stored["label"], stored["own_label"]
    return Part(*labels, question, NoProblem(), PLACE, GENERAL, None, stored["numerals"], DEFAULT_NODES)


def _answer(stored: dict[str, Any]) -> Answer:
    """A field whose default is a function was stored as that function's result."""
    keys = {
        each.name: _constant(stored[each.name]) if each.default is not MISSING and callable(each.default) else value
        for each in fields(Answer)
        if (value := stored.get(each.name, MISSING)) is not MISSING
    }
    return Answer(write_up=list, **keys)  # type: ignore[arg-type]


def _constant(value: Any) -> Callable[..., Any]:
    return lambda *_: value


def _by_cell(label: str, entries: Mapping[str, Typed]) -> Callable[[Cell], Typed]:
    return lambda cell: entries.get(f"{label}.{cell.name}", "")


def _as_if(
    part: Part, mix_ups: list[tuple[dict[str, Any], dict[str, Any]]], entry: Callable[[Cell], Typed]
) -> dict[str, Any] | None:
    return next((setting for setting, keys in mix_ups if is_wholly_right(Scheme(part, _answer(keys)), entry)), None)
