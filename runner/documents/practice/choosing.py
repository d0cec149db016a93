"""Which variants and questions a practice page may hold, so that it does not give the exam away.

The exam is variant 1, unless its author says otherwise. A question that is the same there is left out of the page.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from runner.reading.errors import SpecError
from runner.reading.nodes import Pairs
from runner.spec.keys import FIRST_VARIANT
from runner.spec.model import Part, Spec

Load = Callable[[str], Spec]
"""Gives the variant of that name."""
Choice = dict[str, frozenset[str]]
"""By the name of each variant for the page, the labels of its questions that are left out."""

_USUAL_VERSIONS = ("2", "3", "4", "A", "B", "C", "D")
"""These are often exams too, so their questions are avoided where the draws leave room."""
_SPARE_TRIES = 35
_NOT_ASKED = ("note", "expect")


def named(load: Load, names: Sequence[str]) -> Choice:
    """Whoever names variant 1 means to publish it, so then nothing is left out."""
    exam = set() if FIRST_VARIANT in names else set(_questions(load(FIRST_VARIANT)).values())
    own = {name: _questions(load(name)) for name in names}
    return {name: _among(questions, exam) for name, questions in own.items() if set(questions.values()) - exam}


def drawn(load: Load, count: int) -> Choice:
    """Up to `count` different variants out of `practice-1`, `practice-2`, ...: those that are least like the exam."""
    exam = set(_questions(load(FIRST_VARIANT)).values())
    versions = list(_versions(load))
    avoided = exam.union(*versions)
    unvaried = exam.intersection(*versions)
    found: dict[frozenset[str], tuple[str, dict[str, str]]] = {}
    for number in range(1, count + _SPARE_TRIES + 1):
        name = f"practice-{number}"
        questions = _questions(load(name))
        if (asked := frozenset(questions.values())) - exam:
            found.setdefault(asked, (name, questions))
        if sum(each & avoided <= unvaried for each in found) >= count:
            break
    fewest = min((len(asked & exam) for asked in found), default=0)
    best = sorted((asked for asked in found if len(asked & exam) == fewest), key=lambda asked: len(asked & avoided))
    kept = set(best[:count])
    return {name: _among(questions, exam) for asked, (name, questions) in found.items() if asked in kept}


def without(spec: Spec, labels: Collection[str]) -> Spec:
    """A problem that loses every question stays in the list, so that the others keep their numbers."""
    if not labels:
        return spec
    kept = [replace(each, parts=[part for part in each.parts if part.label not in labels]) for each in spec.sections]
    return replace(spec, sections=kept)


def _versions(load: Load) -> Iterator[set[str]]:
    for name in _USUAL_VERSIONS:
        with suppress(SpecError):
            yield set(_questions(load(name)).values())


def _among(questions: dict[str, str], exam: set[str]) -> frozenset[str]:
    return frozenset(label for label, question in questions.items() if question in exam)


def _questions(spec: Spec) -> dict[str, str]:
    return {part.label: repr(_grounds(part)) for part in spec.parts}


def _grounds(part: Part) -> object:
    """The keys that a question's answer rests on, which a title or a statement is not among.

    A question that needs a prompt, such as a choice or a translation, states its own answer whatever its problem draws.
    """
    node = part.question.node()
    keys = {str(key): value for key, value in node.items() if key not in _NOT_ASKED} if isinstance(node, Pairs) else {}
    if part.question.spec_keys()["prompt"]:
        return keys.get("answer") or keys
    return part.kind and part.kind.node(), keys
