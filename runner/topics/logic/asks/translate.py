"""Putting a sentence of English into logic."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Text
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import para, result, say, sentences, series
from runner.exercise.question import Question
from runner.logic import notation
from runner.logic.equivalence import separation
from runner.logic.readings import LONGEST, readings_of
from runner.logic.sentences import Sentence, as_text, for_all
from runner.logic.syntax import TypedSentence, from_text
from runner.reading.errors import SpecError
from runner.reading.model import Several, Source
from runner.topics.logic.parsing import glossary
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge, read_all
from runner.topics.logic.working import worlds_in_words

_ONLY_YOURS = "There yours is true, but the words are false."
_ONLY_THE_WORDS = "There the words are true, but yours is false."
_LISTS = {
    ("predicate", False): "Propositions: {names}.",
    ("predicate", True): "Predicates: {names}.",
    ("function", True): "Functions: {names}.",
    ("function", False): "Constants: {names}.",
}


class Translate(Question[Knowledge]):
    """A sentence in words, to be put into logic. In marking, any equivalent sentence is right. Answer: `sentence`."""

    subject = "Translation into logic"
    outside_fingerprint = ("sentence", "also")
    headlines = ("sentence",)
    differences: ClassVar[Mapping[str, str]] = {"sentence": "the translation goes from {old} to {new}"}

    prompt: Source = Field(description="The sentence in words, in Markdown.")
    sentence: Source = Field(description="Its translation. A free variable in it is universal.")
    also: Several[Source] = Field(
        [], max_length=5, description="Translations that are right too, where the words have several meanings."
    )

    @cached_property
    def _typed(self) -> list[TypedSentence]:
        return read_all([self.sentence, *self.also])

    @property
    def _sentences(self) -> list[Sentence]:
        return [for_all(each.sentence) for each in self._typed]

    def _vocabulary(self, problem: Knowledge) -> list[tuple[str, str, int]]:
        return glossary.names_to_use(problem.vocabulary, [*problem.written, *self._typed])

    def check(self, problem: Knowledge) -> None:
        check_names(problem.written, self._typed)
        glossary.check_listed(problem.vocabulary, self._typed)
        for typed, sentence in zip(self._typed, self._sentences, strict=True):
            try:
                readings_of(as_text(sentence), self._vocabulary(problem))
            except ValueError:
                message = f"a student could not write this, in {LONGEST:,} characters and 30 levels; split it up"
                raise SpecError(typed.source.place, message) from None

    def wording(self, problem: Knowledge) -> Text:
        return say("Translate this into one sentence of logic, using only the vocabulary given.")

    def givens(self, problem: Knowledge) -> list[Block]:
        """In alphabetical order, so that the list does not follow the answer."""
        if problem.vocabulary:
            return []
        groups: dict[str, list[Text]] = {template: [] for template in _LISTS.values()}
        for role, name, arity in self._vocabulary(problem):
            groups[_LISTS[role, arity > 0]].append(notation.term(glossary.pattern(name, arity)))
        listed = [say(template, names=series(names, most=len(names))) for template, names in groups.items() if names]
        return [para("The vocabulary is this. {lists}", lists=sentences(*listed))] if listed else []

    def form(self, problem: Knowledge) -> Form:
        vocabulary = self._vocabulary(problem)
        names: dict[str, Text] = {name: name for _, name, _ in vocabulary}
        cell = Cell(("sentence",), CellType.SENTENCE, say("Sentence"), names, lines=2, vocabulary=vocabulary)
        return Form([cell], {"sentence": 1})

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        key, *others = self._sentences

        def write_up() -> list[Block]:
            also = [para("The words can also be read as {sentence}.", sentence=notation.sentence(e)) for e in others]
            return [*also, result("{sentence}, or any equivalent sentence.", sentence=notation.sentence(key))]

        leeway: dict[Path, AnyOf] = {("sentence",): AnyOf([*map(as_text, others)])} if others else {}
        shown = series(map(notation.sentence, self._sentences), "or")
        entry = AnnotatedEntry(as_text(key), say("{sentence}, or any equivalent sentence.", sentence=shown))
        return Answer({"sentence": entry.value}, write_up, lambda: {("sentence",): entry}, lambda: leeway)

    def diagnosis(self, problem: Knowledge, answer: Answer, path: Path, value: Any) -> Text:
        if not value:
            return ""
        yours, key = from_text(value), from_text(answer.at(path))
        found = separation(yours, key)
        assert found
        return sentences(
            say("That was read as {sentence}.", sentence=notation.sentence(yours)),
            *worlds_in_words.described(found.world, [yours, key], problem.vocabulary),
            say(_ONLY_YOURS if found.first_is_true else _ONLY_THE_WORDS),
        )
