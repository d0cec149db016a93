"""Whether the knowledge has a model."""

from collections.abc import Mapping
from typing import Any, ClassVar

from renderers.document import Block, Strong, Text
from runner.exercise.answer import VOID, AnnotatedEntry, Answer, AnyModel, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import joined, para, result, say, series
from runner.logic import notation
from runner.logic.dpll import Search, dpll
from runner.logic.sentences import Literal
from runner.logic.tables import holds
from runner.logic.terms import CompoundTerm, spelled
from runner.reading.errors import SpecError
from runner.topics.logic.algorithms.entailment import Clauses, clauses_of
from runner.topics.logic.asks._common import WithDpll, refuse_variables
from runner.topics.logic.problem import Knowledge, label
from runner.topics.logic.working import conversions, satisfiability


class Satisfy(WithDpll):
    """Whether the knowledge is satisfiable, by DPLL. In marking, every model is right.

    Answer: `satisfiable`; `model`, each symbol's value, or null; and `assignments` in order, if it makes up to 500.
    """

    subject = "Satisfiability (DPLL)"
    headlines = ("satisfiable",)
    often_none = ("model",)
    computed_by = (clauses_of, dpll)
    differences: ClassVar[Mapping[str, str]] = {
        "satisfiable": "whether the knowledge is satisfiable goes from {old} to {new}",
        "model": "in the model, {name} goes from {old} to {new}",
    }

    def check(self, problem: Knowledge) -> None:
        refuse_variables(problem.written, "DPLL", "write out its instances")
        if not self.symbols(problem.sentences):
            raise SpecError(self.place("ask"), "there is no symbol to give a value to; add sentences to 'knowledge'")

    def wording(self, problem: Knowledge) -> Text:
        return say("Run DPLL on the clauses of KB to decide whether it is satisfiable. If it is, give any model.")

    def conventions(self, problem: Knowledge) -> list[Text]:
        symbols, is_listed = self.symbols(problem.sentences), "assignments" in (self.marks or ())
        return satisfiability.conventions(symbols, self.pure, self.true_first is not False, is_listed)

    def form(self, problem: Knowledge) -> Form:
        literals = notation.literal_names(self.symbols(problem.sentences))
        cells = [
            Cell(("assignments",), CellType.STEPS, say("Literals in order"), literals),
            Cell(("satisfiable",), CellType.TRUTH, say("Satisfiable?")),
            Cell(("model",), CellType.MODEL, say("If so, a model"), literals),
        ]
        return Form(cells, {"satisfiable": 1, "model": 2}, min(4 + len(problem.sentences), 12))

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        given = clauses_of(problem.sentences, context.budget)
        search = self.search(given, self.symbols(problem.sentences), context)
        model = search.model
        values = {spelled(atom): value for atom, value in model.items()} if model else None
        return Answer(
            {"satisfiable": model is not None, "model": values} | satisfiability.assignments(search),
            lambda: _write_up(given, search, context),
            entries=lambda: {("model",): _entry(model) if model else VOID},
            leeway=lambda: {("model",): AnyModel([[*map(str, each)] for each in given.clauses])} if model else {},
            sketch=lambda: satisfiability.sketch(given),
            steps=len(search.calls) - 1,
            replay=lambda: self.dpll_replay(problem, given, self.symbols(problem.sentences)),
            derivations=lambda earlier: self.shown_by(problem, "model", "satisfiable", True),
        )

    def diagnosis(self, problem: Knowledge, answer: Answer, path: Path, value: Any) -> Text:
        if path != ("model",) or not value:
            return ""
        symbols = self.symbols(problem.sentences)
        model = {atom: spelled(atom) in value for atom in symbols}
        if both := [atom for atom in symbols if model[atom] and str(Literal(False, atom)) in value]:
            return say("That makes {symbol} both true and false.", symbol=notation.term(both[0]))
        false = series(label(i) for i, each in enumerate(problem.sentences) if not holds(each, model))
        if all(model[atom] or str(Literal(False, atom)) in value for atom in symbols):
            return say("That makes {sentences} false.", sentences=false)
        return say("With each symbol that you left out set to false, that makes {sentences} false.", sentences=false)


def _entry(model: dict[CompoundTerm, bool]) -> AnnotatedEntry:
    literals = [Literal(value, atom) for atom, value in model.items()]
    shown = say("{model} (or any other model)", model=joined(map(notation.literal, literals)))
    return AnnotatedEntry([*map(str, literals)], shown)


def _write_up(given: Clauses, search: Search, context: Context) -> list[Block]:
    named: list[tuple[Text, Any]] = [(label(i), each) for i, each in enumerate(given.conversions)]
    converted = [para("First convert KB to clauses."), *conversions.working(named, context, stepped=False)]
    return [*converted, *satisfiability.working(given, search), _result(search.model)]


def _result(model: dict[CompoundTerm, bool] | None) -> Block:
    if model is None:
        return result("{word}: KB is unsatisfiable.", word=Strong(say("No")))
    values = series(notation.model(model), most=60)
    return result("{word}: KB is satisfiable. One model is {model}.", word=Strong(say("Yes")), model=values)
