"""A knowledge base of propositional or first-order sentences."""

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.model import Line, Several, Source
from runner.topics.logic.parsing.glossary import check_listed, read_glossary
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge, read_all

MOST_SENTENCES = 5000


class Logic(Kind):
    """Sentences of propositional logic, or of first-order logic without equality."""

    knowledge: Several[Source] = Field(
        [], max_length=MOST_SENTENCES, description="The sentences that are known. Documents call them S1, S2 and so on."
    )
    vocabulary: dict[Source, Line] = Field(
        {}, max_length=200, description="What each name means, as in `Likes(x, y): x likes y`. The sheet lists it."
    )

    def build(self) -> Knowledge:
        written = read_all(self.knowledge)
        check_names(written)
        glossary = read_glossary(self.vocabulary)
        check_listed(glossary, written)
        return Knowledge(written, glossary)
