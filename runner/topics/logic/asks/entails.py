"""Whether the knowledge entails a query."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Result, Text, plain
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import Answer, AnyModel, AnyOf, Context
from runner.exercise.follow_through import Path, largest, smallest
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import say, sentences, series
from runner.logic import notation, tables
from runner.logic.dpll import dpll
from runner.logic.refutation import from_dpll, refute, shortened
from runner.logic.saturation import Saturation
from runner.logic.sentences import Joined, Sentence, free_variables, has_variables, negated
from runner.logic.syntax import read_sentence
from runner.logic.terms import CompoundTerm, spelled
from runner.reading.model import Flag, OneOf, Source
from runner.topics.logic.algorithms import entailment
from runner.topics.logic.asks._common import WithDpll, free_variables_convention, refuse_variables
from runner.topics.logic.forms.truth_table import Column, Layout, check_size
from runner.topics.logic.parsing.unquantified import check_used_like_variables
from runner.topics.logic.parsing.vocabulary import check_names
from runner.topics.logic.problem import Knowledge, label
from runner.topics.logic.working import conversions, resolution, satisfiability, verdicts

_METHODS = {
    "resolution": "Give a resolution proof, or show that there is none.",
    "table": "Decide with a truth table.",
    "dpll": "Decide by running DPLL on the clauses of KB and of the query's negation.",
}
_MOST_SYMBOLS_ENUMERATED = 20
_MOST_ALTERNATIVES = 4096
_LONGEST_HEADING = 24


class Entails(WithDpll):
    """Whether the knowledge entails a query, by resolution, by a truth table or by DPLL.

    Answer: `entailed`. If it is, resolution adds `proof`: the clauses used, each with `clause` and `from` (the numbers
    of its parents: two for a resolvent, one for a factor, none for a given clause); and, if the query has free
    variables, `witnesses`: bindings of which at least one makes it true. If it is not, and there are no variables,
    `counter_model` gives each symbol's value. A table of up to 32 rows adds `table`, and DPLL, if it makes up to 500,
    adds its `assignments` in order.
    """

    headlines = ("entailed",)
    often_none = ("counter_model",)
    differences: ClassVar[Mapping[str, str]] = {
        "entailed": "whether the query is entailed goes from {old} to {new}",
        "counter_model": "in the counter-model, {name} goes from {old} to {new}",
    }
    advice = "leave out the sentences that it does not need (with variables, the search may have no end)"

    query: Source = Field(description="The sentence to decide. A free variable in it is asked for.")
    method: Annotated[str, OneOf("resolution", "table", "dpll")] = Field(
        "resolution", description="How to decide. Only resolution takes variables."
    )
    true_first: Flag | None = Field(
        None, description="Whether true comes before false. By default it does in DPLL's splits, and not in a table."
    )

    @property
    def _query(self) -> Sentence:
        return read_sentence(self.query).sentence

    @property
    def _true_first(self) -> bool:
        return self.method == "dpll" if self.true_first is None else self.true_first

    def _symbols(self, problem: Knowledge) -> list[CompoundTerm]:
        return self.symbols([*problem.sentences, self._query])

    def check(self, problem: Knowledge) -> None:
        asked = [read_sentence(self.query)]
        check_names(problem.written, asked)
        if self.method == "resolution":
            check_used_like_variables(problem.written, asked)
        else:
            refuse_variables([*problem.written, *asked], f"'method: {self.method}'", "use 'method: resolution'")
        if self.method == "table":
            check_size(self._symbols(problem), self.place("method"))

    def subject_for(self, problem: Knowledge) -> str:
        subjects = {"resolution": "Resolution", "table": "Entailment by truth table", "dpll": "DPLL"}
        return subjects[self.method]

    def wording(self, problem: Knowledge) -> Text:
        query = notation.sentence(self._query)
        if asked := [notation.term(name) for name in free_variables(self._query)]:
            ask = say("Does KB entail {query} for some {variables}?", query=query, variables=series(asked))
        else:
            ask = say("Does KB entail {query}?" if problem.sentences else "Is {query} valid?", query=query)
        return sentences(ask, say(_METHODS[self.method]))

    def specifics(self, problem: Knowledge) -> list[Text]:
        query = notation.sentence(self._query)
        if asked := [notation.term(name) for name in free_variables(self._query)]:
            told = say("The query is {query}, for some {variables}.", query=query, variables=series(asked))
        else:
            told = say("The query is {query}.", query=query)
        return [told, say(_METHODS[self.method])]

    def conventions(self, problem: Knowledge) -> list[Text]:
        if self.method == "dpll":
            return satisfiability.conventions(self._symbols(problem), self.pure, self._true_first)
        skolem = conversions.skolem_convention([*problem.sentences, self._query])
        return [*free_variables_convention(problem.sentences), *skolem]

    def _layout(self, problem: Knowledge) -> Layout:
        query = notation.sentence(self._query)
        last = [Column(query if len(plain(query)) <= _LONGEST_HEADING else say("Query"), self._query)]
        if problem.sentences:
            whole = Joined("and", tuple(problem.sentences)) if len(problem.sentences) > 1 else problem.sentences[0]
            last.insert(0, Column("KB", whole))
        given = [Column(label(i), each) for i, each in enumerate(problem.sentences)]
        return Layout(self._symbols(problem), self._true_first, given, last)

    def form(self, problem: Knowledge) -> Form:
        symbols = self._symbols(problem)
        verdict = Cell(("entailed",), CellType.TRUTH, say("Entailed?") if problem.sentences else say("Valid?"))
        names = notation.literal_names(symbols, [True])
        counter = Cell(("counter_model",), CellType.SET, say("If not, the true symbols of a counter-model"), names)
        counters = [] if has_variables([*problem.sentences, self._query]) else [counter]
        if self.method == "resolution":
            proof = Cell(("proof",), CellType.TEXT, say("Proof"))
            return Form([proof, verdict, *counters], {"proof": 3, "entailed": 1}, min(8 + len(problem.sentences), 20))
        if self.method == "dpll":
            order = Cell(("assignments",), CellType.STEPS, say("Literals in order"), notation.literal_names(symbols))
            return Form(
                [order, verdict, counter], {"assignments": 3, "entailed": 1}, min(4 + len(problem.sentences), 12)
            )
        layout = self._layout(problem)
        if not (grids := layout.grids()):
            return Form([verdict, counter], {"entailed": 1, "counter_model": 1}, lines=10)
        rows = [layout.last_column(row) for row in range(layout.rows)]
        if problem.sentences:
            rows = [largest(1 - layout.last_column(row, -2), query) for row, query in enumerate(rows)]
        return Form([*grids, replace(verdict, rule=smallest(*rows)), counter], {"table": 3, "entailed": 1})

    def algorithms(self, problem: Knowledge) -> list[Any]:
        if self.method == "table":
            return [tables.TruthTable]
        if self.method == "dpll":
            return [entailment.clauses_to_refute, entailment.clauses_of, dpll]
        search = [refute, Saturation] if has_variables([*problem.sentences, self._query]) else [dpll, from_dpll]
        return [entailment.clauses_to_refute, entailment.clauses_of, entailment.by_resolution, *search, shortened]

    def answer(self, problem: Knowledge, context: Context) -> Answer:
        solve = {"table": self._by_table, "dpll": self._by_dpll, "resolution": self._by_resolution}[self.method]
        answer = solve(problem, context)
        model = answer.data.get("counter_model")
        true = None if model is None else [name for name, value in model.items() if value]
        entries: dict[Path, Any] = {("counter_model",): true, ("proof",): "□" if answer.data["entailed"] else None}
        return replace(
            answer,
            entries=lambda: entries,
            leeway=lambda: {("counter_model",): self._counter_models(problem, context.budget.limit)} if model else {},
            derivations=lambda earlier: self.shown_by(problem, "counter_model", "entailed", False),
        )

    def _counter_models(self, problem: Knowledge, limit: int) -> AnyOf | AnyModel:
        """A list of them all or, where there are too many to list, the clauses that each makes true."""
        symbols, models = self._symbols(problem), []
        if len(symbols) <= _MOST_SYMBOLS_ENUMERATED:
            table = tables.TruthTable(symbols, self._true_first, Budget(10**9))
            column = table.column(Joined("and", (*problem.sentences, negated(self._query))))
            models = [table.model(row) for row in tables.first_rows(column, _MOST_ALTERNATIVES + 1)]
        if not 0 < len(models) <= _MOST_ALTERNATIVES:
            with suppress(OutOfWork):  # a table needs no clauses, and there may be too many
                given = entailment.clauses_to_refute(problem.sentences, self._query, Budget(limit))
                return AnyModel([[*map(str, clause)] for clause in given.clauses])
        return AnyOf([[spelled(atom) for atom in model if model[atom]] for model in models[:_MOST_ALTERNATIVES]])

    def _by_table(self, problem: Knowledge, context: Context) -> Answer:
        layout = self._layout(problem)
        table = tables.TruthTable(layout.symbols, self._true_first, context.budget)
        models = table.column(Joined("and", tuple(problem.sentences)))
        against = models & ~table.column(self._query)
        row = tables.first_rows(against, 1)[0] if against else None
        model = None if row is None else table.model(row)

        def write_up() -> list[Block]:
            shown = verdicts.by_table(layout, models, row)
            return [*shown, verdicts.verdict(problem, self._query, entailed=row is None, model=model)]

        return Answer(_data(model) | layout.data(), write_up)

    def _by_dpll(self, problem: Knowledge, context: Context) -> Answer:
        given = entailment.clauses_to_refute(problem.sentences, self._query, context.budget)
        search = self.search(given, self._symbols(problem), context)
        data = _data(search.model) | satisfiability.assignments(search)

        def write_up() -> list[Block]:
            found = verdicts.verdict(problem, self._query, entailed=search.model is None, model=search.model)
            return [*verdicts.refuting(given, context), *satisfiability.working(given, search), found]

        return Answer(
            data,
            write_up,
            sketch=lambda: satisfiability.sketch(given),
            steps=len(search.calls) - 1,
            replay=lambda: self.dpll_replay(problem, given, self._symbols(problem)),
        )

    def _by_resolution(self, problem: Knowledge, context: Context) -> Answer:
        given = entailment.clauses_to_refute(problem.sentences, self._query, context.budget)
        found = entailment.by_resolution(given, self._symbols(problem), context.budget)
        data = _data(found.model) | {"entailed": found.proof is not None}
        witnesses = entailment.witnesses_of(found.proof, given, free_variables(self._query)) if found.proof else []
        if found.proof:
            data["proof"] = [{"clause": [*map(str, line.clause)], "from": [*line.parents]} for line in found.proof]
        if witnesses:
            data["witnesses"] = [{name: spelled(value) for name, value in each.items()} for each in witnesses]

        def verdict() -> Result:
            more = resolution.summary(found, given, witnesses)
            return verdicts.verdict(problem, self._query, found.proof is not None, found.model, more)

        return Answer(
            data,
            lambda: [*resolution.working(given, found, context), verdict()],
            sketch=lambda: resolution.sketch(given, found, self.asked_form(problem).lines) or [*verdict().blocks],
            steps=len(found.proof or []),
        )


def _data(model: dict[CompoundTerm, bool] | None) -> dict[str, Any]:
    if model is None:
        return {"entailed": True}
    return {"entailed": False, "counter_model": {spelled(atom): value for atom, value in model.items()}}
