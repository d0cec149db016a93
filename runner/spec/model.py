"""A checked spec or paper: its problems, and their questions."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.form import Form
from runner.exercise.kind import Kind, Problem
from runner.exercise.multiple_choice import MultipleChoice
from runner.exercise.numerals import Numerals
from runner.exercise.question import Question
from runner.exercise.topic import Topic
from runner.reading.errors import Place, SpecError, quoted
from runner.reading.files import NamedFile, files_of
from runner.spec.keys import DocumentKeys, PaperKeys, SpecKeys

_MOST_VALUES_NAMED = 20
_FOR_QUESTIONS = ("digits", "tolerance", "follow_through", "penalty")


@frozen
class Part:
    """A question, with the problem as it stands for that question."""

    label: str
    """In a paper it starts with the problem's number: `2.c`."""
    own_label: str
    question: Question[Any]
    problem: Problem
    place: Place
    topic: Topic
    kind: Kind | None
    numerals: Numerals
    limit: int
    choice: MultipleChoice | None = None
    """What `options: N` has come to. Finding that takes solving, so it is the last step of loading."""

    @cached_property
    def form(self) -> Form:
        form = self.question.asked_form(self.problem)
        return self.choice.form(form) if self.choice else form

    @property
    def out_of(self) -> Number:
        return 1 if self.question.points is None else self.question.points


@frozen
class Drawn:
    """The values that were picked at random for one variant."""

    variant: str
    values: Mapping[str, str]
    """By each draw's name or place."""

    def error(self, error: SpecError) -> SpecError:
        """The same error, with the variant and its values named in the first message."""
        (place, message), *rest = error.faults
        return type(error)(place, self.mentioned_in(message), *rest)

    def mentioned_in(self, message: str) -> str:
        values = [f"{name} = {value}" for name, value in self.values.items()]
        if len(values) > _MOST_VALUES_NAMED:
            values[_MOST_VALUES_NAMED:] = ["..."]
        where = f", where {'; '.join(values)}" if values else ""
        return f"{message} (in variant {quoted(self.variant)}{where})"


@frozen
class Section:
    """One problem and its questions."""

    keys: SpecKeys
    topic: Topic
    problem: Problem
    parts: list[Part]
    maths: bool
    as_filed: bool = True
    """Whether its file's text is exactly this section: no variant, selection of questions or enclosing paper."""
    drawn: Drawn | None = None

    @property
    def out_of(self) -> Number:
        return sum(part.out_of for part in self.parts)

    def files(self) -> list[NamedFile]:
        """The files that its problem and questions read."""
        models = [model for part in self.parts for model in (part.kind, part.question) if model]
        return [file for model in models for file in files_of(model)]

    def with_defaults(self, keys: DocumentKeys) -> "Section":
        """With the document's settings for marking in each question that has none of its own."""
        given = {key: value for key in _FOR_QUESTIONS if (value := getattr(keys, key)) is not None}

        def settled(part: Part) -> Part:
            own = part.question.model_fields_set | (set() if part.question.is_choice else {"penalty"})
            update = {key: given[key] for key in given.keys() - own}
            question = part.question.model_copy(update=update) if update else part.question
            return replace(part, question=question, numerals=replace(part.numerals, digits=question.digits))

        return replace(self, parts=[settled(part) for part in self.parts])

    def numbered(self, number: int) -> "Section":
        return replace(self, parts=[replace(part, label=f"{number}.{part.own_label}") for part in self.parts])

    @contextmanager
    def naming_variant(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            raise (self.drawn.error(error) if self.drawn else error) from None


@dataclass(frozen=True, repr=False)
class Spec:
    """A checked spec or paper. Only `title` is public; pass the whole to `solve`, `play` or `consult`."""

    title: str
    keys: DocumentKeys
    sections: list[Section]
    numbered: bool = False
    """Whether its problems have numbers, as a paper's do."""
    variant: str | None = None
    """None unless something in it has `variants`."""
    drawn: Mapping[str, str] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Spec {self.title!r}>"

    @cached_property
    def parts(self) -> list[Part]:
        return [part for section in self.sections for part in section.parts]

    @property
    def is_paper(self) -> bool:
        return isinstance(self.keys, PaperKeys)

    @property
    def problem(self) -> Problem:
        """The problem of the first section."""
        return self.sections[0].problem

    @property
    def points(self) -> Number | None:
        """What it is marked out of, or None if no question gives its points, so that a sheet shows none."""
        is_given = any(part.question.points is not None for part in self.parts)
        return sum(section.out_of for section in self.sections) if is_given else None

    @property
    def language(self) -> str:
        """The language of the document as a whole."""
        return self.keys.language or self.language_of(self.sections[0])

    def language_of(self, section: Section) -> str:
        return section.keys.language or self.keys.language or "en"

    def phrases(self, section: Section | None = None) -> dict[str, str]:
        """The teacher's replacements for fixed phrases, within a section or else outside all of them."""
        if section:
            return self.keys.phrases | section.keys.phrases
        return {old: new for each in self.sections for old, new in each.keys.phrases.items()} | self.keys.phrases

    def detail(self, section: Section, part: Part, flag: str | None) -> str:
        return part.question.detail or flag or section.keys.detail or self.keys.detail or "full"


def numbered(title: str, keys: DocumentKeys, specs: list[Spec]) -> Spec:
    """The specs' problems as those of one document."""
    sections = [section for spec in specs for section in spec.sections]
    sections = [section.with_defaults(keys).numbered(number) for number, section in enumerate(sections, 1)]
    drawn = {
        f"problem {number}, {name}": value
        for number, section in enumerate(sections, 1)
        for name, value in (section.drawn.values if section.drawn else {}).items()
    }
    variant = next((spec.variant for spec in specs if spec.variant is not None), None)
    return Spec(title, keys, sections, True, variant, drawn)
