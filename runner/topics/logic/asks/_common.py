"""What several asks share: the sentences that a question is about, and the order of their symbols."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from renderers.document import Text
from runner.exercise.answer import Context
from runner.exercise.follow_through import Path, Rule, by_sign, entry, size
from runner.exercise.prose import say
from runner.exercise.question import Question
from runner.exercise.replays import DpllReplay
from runner.logic import notation
from runner.logic.dpll import Search, dpll
from runner.logic.sentences import Sentence, atoms_in, free_variables, has_variables, join
from runner.logic.syntax import TypedSentence
from runner.logic.terms import CompoundTerm, spelled
from runner.reading.errors import SpecError
from runner.reading.model import Flag, OneOf, Several, Source
from runner.topics.logic.algorithms.entailment import Clauses
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge, read_all

_SHORTCUTS = {"first": ["pure", "unit"], "second": ["unit", "pure"], "never": ["unit"]}
_MOST_REPLAYED = 200
"""With more clauses than this, marking does not follow a student's own run of DPLL."""


def free_variables_convention(sentences: Sequence[Sentence]) -> list[Text]:
    if not any(map(free_variables, sentences)):
        return []
    return [say("A variable with no quantifier is universal, and its scope is its own sentence.")]


def refuse_variables(written: Sequence[TypedSentence], what: str, advice: str) -> None:
    for each in written:
        if has_variables([each.sentence]):
            raise SpecError(each.source.place, f"{what} cannot take a sentence with variables; {advice}")


class OfSentences(Question[Knowledge]):
    of: Several[Source] | None = Field(
        None, min_length=1, description="A sentence, or several that all hold. The default is all the knowledge."
    )

    def typed_sentences(self, problem: Knowledge) -> list[TypedSentence]:
        return read_all(self.of) if self.of else problem.written

    def sentences(self, problem: Knowledge) -> list[Sentence]:
        return [each.sentence for each in self.typed_sentences(problem)]

    def conjunction(self, problem: Knowledge) -> Sentence:
        sentences = self.sentences(problem)
        return sentences[0] if len(sentences) == 1 else join("and", sentences)

    def called(self, problem: Knowledge) -> Text:
        return notation.sentence(self.conjunction(problem)) if self.of else "KB"

    def check(self, problem: Knowledge) -> None:
        if self.of:
            check_names(problem.written, self.typed_sentences(problem))

    def specifics(self, problem: Knowledge) -> list[Text]:
        return [say("The sentence is {sentence}.", sentence=self.called(problem))]


class OverSymbols(Question[Knowledge]):
    order: Annotated[str, OneOf("appearance", "alphabetical")] = Field(
        "appearance", description="The order of the symbols: as they first appear, or alphabetical."
    )

    def symbols(self, sentences: Sequence[Sentence]) -> list[CompoundTerm]:
        atoms = atoms_in(sentences)
        return sorted(atoms, key=_alphabetical) if self.order == "alphabetical" else atoms


class WithDpll(OverSymbols):
    true_first: Flag | None = Field(None, description="Whether a split tries true first, as it does by default.")
    pure: Annotated[str, OneOf(*_SHORTCUTS)] = Field(
        "first", description="When DPLL looks for a pure symbol: before unit clauses, after them, or never."
    )

    def search(self, given: Clauses, symbols: Sequence[CompoundTerm], context: Context) -> Search:
        return dpll(given.clauses, symbols, context.budget, _SHORTCUTS[self.pure], self.true_first is not False)

    def dpll_replay(self, problem: Knowledge, given: Clauses, symbols: Sequence[CompoundTerm]) -> DpllReplay | None:
        if "assignments" not in self.asked_form(problem).marks or len(given.clauses) > _MOST_REPLAYED:
            return None
        clauses = [[*map(str, clause)] for clause in given.clauses]
        return DpllReplay(clauses, [*map(spelled, symbols)], _SHORTCUTS[self.pure], self.true_first is not False)

    def shown_by(self, problem: Knowledge, model: str, verdict: str, value: bool) -> list[tuple[Path, Rule]]:
        """From any model that a student writes under the key `model`, it follows that `verdict` has this value."""
        rule = by_sign(size(entry(model)), value, value, value)
        return [((verdict,), rule)] if model in self.asked_form(problem).marks else []


def _alphabetical(atom: CompoundTerm) -> str:
    """P2 comes before P10."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), spelled(atom).casefold())
