"""A frozen paper in use. It marks from its stored forms and keys: no spec is read, and nothing is drawn or solved."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from functools import cache, cached_property, lru_cache, partial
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
Problems = Collection[int] | None
"""The numbers of some problems, or None for all. No mark follows from another problem, so each can be marked alone."""
PLACE = Place("exam.sqlite")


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
        stored = decode(scheme)
        self.variant: str | None = stored["variant"]
        self.fingerprint: str = stored["fingerprint"]
        self.accepted = accepted
        self._questions = {each["label"]: each for section in stored["sections"] for each in section["questions"]}
        self._working: Callable[[], dict[str, Any]] | None = None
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

    def labels(self, problems: Problems = None) -> list[str]:
        numbered = enumerate(self.marker.spec.sections, 1)
        return [part.label for n, each in numbered if problems is None or n in problems for part in each.parts]

    def mark(
        self, entries: Mapping[str, Typed], waived: Collection[str] = (), problems: Problems = None
    ) -> dict[str, MarkedQuestion]:
        """`entries` are by the blanks' whole names. Any other blank is empty. `waived` are questions' labels."""
        questions: dict[str, MarkedQuestion] = {}
        for label in self.labels(problems):
            scheme = self.schemes[label]
            with using_phrases(self.phrases(label)):
                questions[label] = mark(scheme, _by_cell(label, entries), questions, label in waived)
                if self._working and questions[label].has_mistake:
                    mix_ups = self._working()[label]["mix_ups"]
                    questions[label].as_if = _as_if(scheme.part, mix_ups, _by_cell(label, entries))
        return questions

    def for_feedback(
        self, source: bytes, working: bytes, root: Path, dropped: Collection[str] = (), problems: Problems = None
    ) -> Spec:
        """Gives the schemes their real questions and their stored working, and returns the spec that words them.

        This changes the paper, so it is not for one that `shared_paper` gave. `root` holds the spec's files.
        """
        spec = filled_spec(source, root, self.variant, problems)
        self._working = cache(lambda: decode(working, root))  # right answers need none of it
        for part in spec.parts:
            stored, scheme = self._questions[part.label], self.schemes[part.label]
            settings = stored["settings"] | ({"points": 0} if part.label in dropped else {})
            scheme.part = replace(part, question=part.question.model_copy(update=settings))
            vars(scheme.part)["form"] = stored["form"]
            scheme.answer = replace(scheme.answer, write_up=partial(_write_up, self._working, part.label))
        sections = [
            replace(each, parts=[self.schemes[part.label].part for part in each.parts]) for each in spec.sections
        ]
        return replace(spec, sections=sections)


shared_paper = lru_cache(maxsize=64)(StoredPaper)
"""For the desk, which comes back to the papers on its screens."""
recent_paper = lru_cache(maxsize=8)(StoredPaper)
"""For a pass through the class, which comes back only to the few versions that are dealt in turn."""


def write_ups(working: bytes, root: Path = Path()) -> dict[str, list[Block]]:
    """Each question's right working, or its model answer, by label."""
    return {label: each["write_up"] for label, each in decode(working, root).items()}


def filled_spec(source: bytes, root: Path, variant: str | None, problems: Problems = None) -> Spec:
    """The spec with its draws filled in, as it was issued. This gathers warnings, so it is not for threads.

    With `problems`, a paper's other problems are left empty, unless they may set its language or its phrases.
    """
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

    def is_needed(number: int, text: str) -> bool:
        return problems is None or number in problems or "language" in text or "phrases" in text

    with gathered_warnings(), collected_ambiguities():
        if not stored["cover"]:
            return replace(problem(**stored["sections"][0]), variant=variant)
        keys = PaperKeys.read(parsed(stored["cover"], stored["folder"]))
        empty = Spec("", keys, [_section({"phrases": {}, "questions": []})])
        specs = [problem(**own) if is_needed(n, own["text"]) else empty for n, own in enumerate(stored["sections"], 1)]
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


def _write_up(working: Callable[[], dict[str, Any]], label: str) -> Any:
    return working()[label]["write_up"]


def _by_cell(label: str, entries: Mapping[str, Typed]) -> Callable[[Cell], Typed]:
    return lambda cell: entries.get(f"{label}.{cell.name}", "")


def _as_if(
    part: Part, mix_ups: list[tuple[dict[str, Any], dict[str, Any]]], entry: Callable[[Cell], Typed]
) -> dict[str, Any] | None:
    return next((setting for setting, keys in mix_ups if is_wholly_right(Scheme(part, _answer(keys)), entry)), None)
