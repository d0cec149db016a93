"""Conjunctive normal form."""

from collections.abc import Mapping
from typing import Any, ClassVar

from renderers.document import Block, Result, Strong, Table, Text
from runner.exercise.answer import AnnotatedEntry, Answer, AnyOf, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, joined, lead, para, result, say
from runner.exercise.shortening import MOST_NEEDED, first_few, rows_for
from runner.logic import normal_form, notation
from runner.logic.sentences import Clause, Joined, atoms_in, has_variables, walk
from runner.topics.logic.asks._common import OfSentences, free_variables_convention
from runner.topics.logic.problem import Knowledge, label
from runner.topics.logic.working import conversions

_MOST_COMPARED = 200


class NormalForm(OfSentences):
    """Conversion to conjunctive normal form, one named rule at a time, with Skolem constants and functions.

    Answer: `clauses`, each a list of literals. No literal or clause stands twice, and no clause is a tautology.
    """

    subject = "Conjunctive normal form (CNF)"
    headlines = ("clauses",)
    differences: ClassVar[Mapping[str, str]] = {"clauses": "the clauses go from {old} to {new}"}
    advice = "split up nested '<->' and long disjunctions of conjunctions, whose clauses multiply"
    computed_by = (normal_form.convert, normal_form.everywhere, normal_form.skolemise, normal_form.distribute)

    def wording(self, problem: Knowledge) -> Text:
        return say("Convert {sentence} to conjunctive normal form, naming each step.", sentence=self.called(problem))

    def conventions(self, problem: Knowledge) -> list[Text]:
        sentences = self.sentences(problem)
        tidy = say("In conjunctive normal form, leave out repeated literals, repeated clauses and tautologies.")
        return [tidy, *free_variables_convention(sentences), *conversions.skolem_convention(sentences)]

    def form(self, problem: Knowledge) -> Form:
        sentences = self.sentences(problem)
        lines = min(3 + sum(isinstance(part, Joined) for part in walk(sentences)), 14)
        if has_variables(sentences):
            return Form([Cell(("clauses",), CellType.TEXT, say("Clauses"))], {"clauses": 1}, lines)
        names = notation.literal_names(atoms_in(sentences))
        how = say("The clauses, each in brackets, with ∧ between them:")
        return Form([Cell(("clauses",), CellType.GROUPS, how, names, lines=2 + lines // 6)], {"clauses": 1}, lines)

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        sentences = self.sentences(problem)
        converted = normal_form.convert(sentences, context.budget, problem.sentences)
        named = [(f"({i + 1})" if self.of else label(i), each) for i, each in enumerate(converted)]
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
    bracketed = first_few(clauses, lambda clause: ["(", notation.clause(clause), ")"], MOST_NEEDED)
    return joined(bracketed, " ∧ ") or say("none")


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
