"""A knowledge base."""

from collections.abc import Mapping
from functools import cached_property

from renderers.document import Block, Strong, Table, Text
from renderers.frozen import frozen
from runner.exercise.kind import Misreadings, Problem
from runner.exercise.prose import lead, say
from runner.logic import notation
from runner.logic.sentences import Sentence
from runner.logic.syntax import TypedSentence, read_sentence
from runner.reading.errors import read_each
from runner.reading.nodes import Scalar
from runner.topics.logic.algorithms.rules import DefiniteClause
from runner.topics.logic.parsing.definite import rules_of
from runner.topics.logic.parsing.glossary import Gloss


def label(index: int) -> str:
    """What a document calls a sentence of the knowledge base."""
    return f"S{index + 1}"


def read_all(sources: list[Scalar]) -> list[TypedSentence]:
    return read_each(sources, read_sentence)


@frozen
class Knowledge(Problem):
    written: list[TypedSentence]
    vocabulary: Mapping[str, Gloss]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [each.sentence for each in self.written]

    @cached_property
    def rules(self) -> list[DefiniteClause]:
        """Raises an error if a sentence is not made of definite clauses."""
        by_sentence = read_each(range(len(self.written)), lambda i: rules_of(self.written[i], label(i)))
        return [rule for rules in by_sentence for rule in rules]

    def check_definite(self) -> None:
        _ = self.rules

    def misreadings(self) -> Misreadings:
        for i in range(len(self.written) if self.written[1:] else 0):
            rest = Knowledge(self.written[:i] + self.written[i + 1 :], self.vocabulary)
            yield rest, say("It overlooks {sentence}.", sentence=label(i))

    def exhibits(self) -> list[Block]:
        return [*self._vocabulary(), *self._knowledge()]

    def _vocabulary(self) -> list[Block]:
        rows: list[list[Text]] = [[notation.term(each.term), each.meaning] for each in self.vocabulary.values()]
        return [lead("The vocabulary is this."), Table([], rows, style="bare")] if rows else []

    def _knowledge(self) -> list[Block]:
        rows: list[list[Text]] = [
            [Strong(f"{label(i)}:"), notation.sentence(each)] for i, each in enumerate(self.sentences)
        ]
        return [lead("The knowledge base, KB, holds these sentences."), Table([], rows, style="bare")] if rows else []
