"""Conjunctive normal form."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Result, Strong, Table, Text
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, joined, lead, para, result, say
from runner.exercise.question import Question
from runner.exercise.shortening import MOST_NEEDED, first_few, rows_for
from runner.logic import normal_form, notation
from runner.logic.sentences import Clause, Joined, atoms_in, has_variables, walk
from runner.reading.model import Several, Source
from runner.topics.logic.asks._common import conjunction, free_variables_convention, labels, subject
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge
from runner.topics.logic.working import conversions

_MOST_COMPARED = 200


class NormalForm(Question[Knowledge]):
    """Conversion to conjunctive normal form, one named rule at a time, with Skolem constants and functions.

    Answer: `clauses`, each a list of literals. No literal or clause stands twice, and no clause is a tautology.
    """

    subject = "Conjunctive normal form (CNF)"
    headlines = ("clauses",)
    differences: ClassVar[Mapping[str, str]] = {"clauses": "the clauses go from {old} to {new}"}
    advice = "split up nested '<->' and long disjunctions of conjunctions, whose clauses multiply"
    computed_by = (normal_form.convert, normal_form.everywhere, normal_form.skolemise, normal_form.distribute)

    of: Several[Source] | None = Field(
        None, min_length=1, description="A sentence, or several that all hold. The default is all the knowledge."
    )

    def check(self, problem: Knowledge) -> None:
        if self.of:
            check_names(problem.written, subject(self.of, problem))

    def _subject(self, problem: Knowledge) -> Text:
        return notation.sentence(conjunction(subject(self.of, problem))) if self.of else "KB"

    def wording(self, problem: Knowledge) -> Text:
        return say("Convert {sentence} to conjunctive normal form, naming each step.", sentence=self._subject(problem))

    def specifics(self, problem: Knowledge) -> list[Text]:
        return [say("The sentence is {sentence}.", sentence=self._subject(problem))]

    def conventions(self, problem: Knowledge) -> list[Text]:
        sentences = [each.sentence for each in subject(self.of, problem)]
        tidy = say("In conjunctive normal form, leave out repeated literals, repeated clauses and tautologies.")
        return [tidy, *free_variables_convention(sentences), *conversions.skolem_convention(sentences)]

    def form(self, problem: Knowledge) -> Form:
        sentences = [each.sentence for each in subject(self.of, problem)]
        lines = min(3 + sum(isinstance(part, Joined) for part in walk(sentences)), 14)
        if has_variables(sentences):
            return Form([Cell(("clauses",), CellType.TEXT, say("Clauses"))], {"clauses": 1}, lines)
        names = notation.literal_names(atoms_in(sentences))
        label = say("The clauses, each in brackets, with ∧ between them:")
        return Form([Cell(("clauses",), CellType.GROUPS, label, names, lines=2 + lines // 6)], {"clauses": 1}, lines)

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        sentences = [each.sentence for each in subject(self.of, problem)]
        converted = normal_form.convert(sentences, context.budget, problem.sentences)
        named = list(zip(labels(self.of, len(converted)), converted, strict=True))
        all_clauses = [clause for each in converted for clause in each.clauses]
        clauses = normal_form.tidied(all_clauses)

        def write_up() -> list[Block]:
            repeats = [para("A clause that two sentences give is kept once.")] * (len(clauses) < len(all_clauses))
            return [*conversions.working(named, context), *repeats, _result(clauses)]

        data = {"clauses": _spelled(clauses)}
        if has_variables(sentences):
            prose = "; ".join(" or ".join(clause) for clause in _spelled(clauses))
            return Answer(data, write_up, lambda: {("clauses",): prose}, sketch=lambda: [_listed(clauses)])
        return Answer(
            data,
            write_up,
            entries=lambda: {("clauses",): AnnotatedEntry(data["clauses"], _conjoined(clauses))},
            leeway=lambda: {("clauses",): AnyOf([_spelled(_without_subsumed(clauses))])},
            sketch=lambda: conversions.sketch(named, self.asked_form(problem).lines),
        )

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"clauses": sorted(map(sorted, stored["clauses"]))}


def _spelled(clauses: list[Clause]) -> list[list[str]]:
    return [[str(literal) for literal in clause] for clause in clauses]


def _without_subsumed(clauses: list[Clause]) -> list[Clause]:
    if len(clauses) > _MOST_COMPARED:
        return clauses
    return [clause for clause in clauses if not any(set(other) < set(clause) for other in clauses)]


def _conjoined(clauses: list[Clause]) -> Text:
    return joined(first_few(clauses, lambda clause: ["(", notation.clause(clause), ")"], MOST_NEEDED), " ∧ ") or say(
        "none"
    )


def _listed(clauses: list[Clause]) -> Block:
    if not clauses:
        return para("There is no clause.")
    rows = rows_for(range(len(clauses)), lambda i: [f"{i + 1}.", notation.clause(clauses[i])], MOST_NEEDED)
    return Table([], rows, align="rl", style="bare")


def _result(clauses: list[Clause]) -> Block:
    if not clauses:
        return result("There is {clauses}: the sentence is always true.", clauses=Strong(say("no clause")))
    count = Strong(counted(len(clauses), "clause"))
    return Result([lead("The conjunctive normal form has {clauses}:", clauses=count), _listed(clauses)])
