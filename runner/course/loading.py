"""From a YAML file to a spec whose problem is built and whose questions are checked."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from runner.basics.budget import DEFAULT_NODES
from runner.course import lookup
from runner.course.keys import FORMAT, SpecKeys
from runner.exercise.kind import Kind, Problem
from runner.exercise.numerals import Numerals
from runner.exercise.question import Question
from runner.exercise.topic import Topic
from runner.reading.errors import Faults, Place, SpecError, quoted, suggest
from runner.reading.files import NamedFile, files_of
from runner.reading.nodes import Node, Pairs, Scalar, is_null, scalars
from runner.reading.numbers import number_or_word
from runner.reading.parsing import parse, read_text


@dataclass(frozen=True)
class Part:
    """A question, with the problem as it stands for that question."""

    label: str
    question: Question[Any]
    problem: Problem
    place: Place
    topic: Topic
    kind: Kind


@dataclass(frozen=True, repr=False)
class Spec:
    """A checked spec. Only `title` is public; pass the whole to `solve`, `play` or `consult`."""

    title: str
    keys: SpecKeys
    topic: Topic
    problem: Problem
    parts: list[Part]

    def __repr__(self) -> str:
        return f"<Spec {self.title!r}>"

    @property
    def text(self) -> str:
        return self.keys.place().text

    @property
    def limit(self) -> int:
        return self.keys.limits.nodes if self.keys.limits else DEFAULT_NODES

    def files(self) -> list[NamedFile]:
        """The files that it reads."""
        return [file for part in self.parts for model in (part.kind, part.question) for file in files_of(model)]

    def numerals(self, part: Part) -> Numerals:
        return Numerals.typed_in(part.kind.node(), places=self.keys.decimals)


def load(path: str | os.PathLike[str]) -> Spec:
    """Reads and checks a spec. Raises `SpecError`, with every mistake that it found."""
    return _read(parse(read_text(Path(path)), str(path), Path(path).parent))


def loads(text: str, folder: str | os.PathLike[str] = ".") -> Spec:
    """Like `load`, from the YAML itself. A file that the spec names is looked for in `folder`."""
    return _read(parse(text, "<spec>", Path(folder)))


def named_files(path: Path) -> list[Path]:
    """Whatever a spec names that looks like a file. It answers for a spec with mistakes too, as far as it can."""
    with suppress(SpecError):
        names = [text for text in scalars(parse(read_text(path), str(path))) if re.fullmatch(r".+\.[a-zA-Z]{3}", text)]
        return [path.parent / name.replace("\\", "/") for name in names]
    return []


def _read(root: Node) -> Spec:
    if not isinstance(root, Pairs):
        raise SpecError(root.place, "a spec is a mapping with the keys 'title', 'problem' and 'questions'")
    _refuse_newer(root)
    given = root.get(Scalar("problem"))
    asked = root.get(Scalar("questions"))
    base = None
    parts = []
    with Faults() as faults:
        with faults.catch():
            keys = SpecKeys.read(root)
        if isinstance(given, Pairs):
            with faults.catch():
                base = _built(given)
            for label, node in asked.items() if isinstance(asked, Pairs) else ():
                with faults.catch():
                    parts += _part(label, node, given, base)
    assert base is not None
    return Spec(keys.title, keys, lookup.kind_of(keys.problem)[0], base[1], parts)


def _built(given: Pairs) -> tuple[Kind, Problem]:
    kind = lookup.kind_of(given)[2].read(given)
    return kind, kind.build()


def _part(label: Scalar, node: Node, given: Pairs, base: tuple[Kind, Problem] | None) -> list[Part]:
    """None is made if the problem itself has a mistake, though the question's own are still found."""
    changes = node.get(Scalar("with")) if isinstance(node, Pairs) else None
    own = _changed(given, changes) if isinstance(changes, Pairs) else given
    topic, kind_name, kind_class = lookup.kind_of(own)
    question = lookup.ask_of(node, topic, kind_name).read(node)
    if question.changes:
        _refuse_unknown_removals(kind_class, given, question.changes)
        base = _built(own)
    if base is None:
        return []
    kind, problem = base
    question.check(problem)
    if question.marks is not None:
        question.asked_form(problem)
    return [Part(str(label), question, problem, label.place, topic, kind)]


def _refuse_newer(root: Pairs) -> None:
    """Comes first, since a newer format's keys would only be reported as unknown."""
    version = root.get(Scalar("format"))
    if (
        isinstance(version, Scalar)
        and version.isdecimal()
        and isinstance(n := number_or_word(version[:9]), int)
        and n > FORMAT
    ):
        raise SpecError(
            version.place, f"this spec has format {version}, newer than this program's {FORMAT}; upgrade workings"
        )


def _changed(given: Pairs, changes: Pairs) -> Pairs:
    pairs: dict[Scalar, Node] = {key: value for key, value in given.items() if key not in changes}
    changed = given.like(pairs | {key: value for key, value in changes.items() if not is_null(value)})
    return changes.like(changed) if any(map(is_null, changes.values())) else changed


def _refuse_unknown_removals(kind: type[Kind], given: Pairs, changes: Pairs) -> None:
    for key, value in changes.items():
        if is_null(value) and key not in given and key not in kind.spec_keys():
            raise SpecError(key.place, f"unknown key {quoted(key)}; {suggest(key, kind.spec_keys())}")
