"""Solving one variant once, and keeping all that its marking and its feedback will need."""

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from renderers.document import plain
from renderers.document.phrases import using_phrases
from runner.exams.encoding import encode
from runner.exams.rows import FrozenPaper, RubricLine
from runner.exercise.answer import Answer
from runner.marking.marker import Marker
from runner.marking.mix_ups import MixUps
from runner.marking.scheme import Scheme
from runner.solutions.answering import within_limits
from runner.spec import texts
from runner.spec.fingerprint import fingerprint
from runner.spec.general.asks.written import Written
from runner.spec.model import Part, Section, Spec
from runner.spec.plain_yaml import dumped, section_text

SETTINGS = ("points", "digits", "tolerance", "follow_through", "penalty")
"""The keys of a question that say how it is marked. They are kept as they stood, whatever their defaults become."""
ONLY_FOR_DOCUMENTS = ("write_up", "sketch")

Rubrics = Mapping[str, Sequence[RubricLine]]


def freeze(spec: Spec, root: Path, earlier: Rubrics | None = None, marker: Marker | None = None) -> FrozenPaper:
    """`root` is the folder that holds all the spec's files. A rubric's lines keep the ids of the `earlier` ones."""
    marker = marker or Marker(spec)
    sections = []
    working: dict[str, Any] = {}
    for section in spec.sections:
        numbers: dict[Hashable, int] = {}
        schemes = [marker.schemes[part.label] for part in section.parts]
        with section.naming_variant(), using_phrases(spec.phrases(section)):
            questions = [_question(each, numbers, (earlier or {}).get(each.part.label, ())) for each in schemes]
            working |= {each.part.label: _working(each) for each in schemes}
        changes = [part.question.changes for part in section.parts]
        for question, own in zip(questions, changes, strict=True):
            question["changes"] = changes.index(own)  # equal for questions that set the same problem
        sections.append({"phrases": spec.phrases(section), "questions": questions})
    scheme = {"title": spec.title, "variant": spec.variant, "fingerprint": fingerprint(spec), "sections": sections}
    source = {"cover": _cover(spec), "folder": spec.keys.place().folder, "sections": [*map(_source, spec.sections)]}
    return FrozenPaper(
        variant=spec.variant or "",
        digest=digest_of(spec),
        out_of={part.label: part.out_of for part in spec.parts},
        scheme=encode(scheme, root),
        source=encode(source, root),
        working=encode(working, root),
    )


def digest_of(spec: Spec) -> str:
    """Equal for two variants exactly if they set the same paper."""
    return hashlib.sha256("\0".join([_cover(spec), *map(section_text, spec.sections)]).encode()).hexdigest()


def files_read_by(spec: Spec) -> list[Path]:
    """The spec's own file, those of its problems, and their data and images."""
    specs = [Path(keys.place().file) for keys in (spec.keys, *(section.keys for section in spec.sections))]
    return [
        *specs,
        *texts.images(texts.of_cover(spec.keys)),
        *(path for each in spec.sections for path in _named(each)),
    ]


def _named(section: Section) -> list[Path]:
    return [*(file.path() for file in section.files()), *texts.images(texts.of_section(section))]


def _source(section: Section) -> dict[str, Any]:
    drawn = section.drawn and section.drawn.values
    source = {"text": section_text(section), "folder": section.keys.place().folder, "drawn": drawn}
    choices = {part.own_label: part.choice for part in section.parts if part.choice}
    return source | {"choices": choices} if choices else source


def _cover(spec: Spec) -> str:
    titles = [section.keys.title for section in spec.sections]
    return dumped(spec.keys.typed() | {"problems": titles}) if spec.is_paper else ""


def _question(scheme: Scheme, numbers: dict[Hashable, int], earlier: Sequence[RubricLine]) -> dict[str, Any]:
    part = scheme.part
    answer = _answer(replace(scheme.answer, derivations=scheme.derivations))  # type: ignore[arg-type]
    # A topic may name a quantity by any object. Marking asks only whether two are equal, so a number does as well.
    answer["quantities"] = {path: numbers.setdefault(each, len(numbers)) for path, each in answer["quantities"].items()}
    return {
        "label": part.label,
        "own_label": part.own_label,
        "ask": str(part.question.ask),
        "settings": {name: getattr(part.question, name) for name in SETTINGS},
        "numerals": part.numerals,
        "form": part.form,
        "answer": answer,
        "rubric": [tuple(line) for line in _rubric(part, earlier)],
    }


def _answer(answer: Answer) -> dict[str, Any]:
    """Each field by its name, and for one that is a function, what it returns."""
    own = {each.name: getattr(answer, each.name) for each in fields(answer) if each.name not in ONLY_FOR_DOCUMENTS}
    return {name: value() if callable(value) else value for name, value in own.items()}


def _working(scheme: Scheme) -> dict[str, Any]:
    with within_limits(scheme.part):
        write_up = scheme.answer.write_up()
    mix_ups = [(setting, _keys_only(other)) for setting, other in MixUps(scheme.part).schemes()]
    return {"write_up": write_up, "mix_ups": mix_ups}


def _keys_only(scheme: Scheme) -> dict[str, Any]:
    entries = {path: scheme.answer.at(path) for path in scheme.slots}
    leeway = {path: slot.leeway for path, slot in scheme.slots.items() if slot.leeway}
    return {"data": {}, "entries": entries, "leeway": leeway}


def _rubric(part: Part, earlier: Sequence[RubricLine]) -> list[RubricLine]:
    """A line takes the id of the earlier one with its words, or else of the one in its place, so that ticks hold."""
    question = part.question
    criteria = question.rubric if isinstance(question, Written) else []
    worded = [plain(texts.inline(question.markdown(each.reason))) for each in criteria]
    by_text = {line.text: line.id for line in earlier}
    reworded = len(earlier) == len(criteria)
    lines: list[RubricLine] = []
    for i, (criterion, text) in enumerate(zip(criteria, worded, strict=True)):
        in_place = earlier[i].id if reworded and earlier[i].text not in worded else None
        new = f"{i + 1}-{hashlib.sha256(text.encode()).hexdigest()[:6]}" if earlier else str(i + 1)
        lines.append(RubricLine(by_text.pop(text, "") or in_place or new, criterion.points, text))
    return lines
