"""Backtracking search, step by step."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Text
from runner.exercise.answer import AnnotatedEntry, Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Piece
from runner.exercise.prose import agree, joined, say, sentences
from runner.exercise.question import MOST_LINES
from runner.exercise.shortening import MOST_ITEMS, first_few
from runner.expressions.operations import show
from runner.reading.errors import warn
from runner.reading.model import Between, Flag, OneOf, Several
from runner.topics.csp.algorithms.backtracking import Backtracking, Strategy
from runner.topics.csp.algorithms.network import allowed, first_broken
from runner.topics.csp.algorithms.propagation import ac3, prune, revise, through_singletons
from runner.topics.csp.asks._common import Inferring
from runner.topics.csp.forms import blanks, replays
from runner.topics.csp.forms.trace_table import TraceTable
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.notation import stored
from runner.topics.csp.working.searching import BacktrackingWriteUp

_MOST_TRACED = 12
"""With more variables than this to assign, a sheet has no trace unless `steps` or `rows` asks for one."""
_MOST_DEFAULT_ROWS = 30
_TASKS = {
    "none": "Run backtracking search with no inference.",
    "forward": "Run backtracking search with forward checking.",
    "ac3": "Run backtracking search, maintaining arc consistency with AC-3.",
    "singleton": "Run backtracking search with forward checking and propagation through domains of one value.",
}
_SELECTING = {
    (): "Take the variables in order.",
    ("mrv",): "Choose each variable by minimum remaining values (MRV).",
    ("degree",): "Choose each variable by the highest degree.",
    ("mrv", "degree"): "Choose each variable by minimum remaining values (MRV), and then by the highest degree.",
    ("degree", "mrv"): "Choose each variable by the highest degree, and then by minimum remaining values (MRV).",
}


class Backtrack(Inferring):
    """Backtracking search for the first solution.

    Answer: `solution`, by variable, or null; `assignments`, how many were tried, and `dead_ends`, how many of those
    failed at once; `tried`, the first 1,000 as `[variable, value]`; `trace`, for each step shown, `assigned`,
    `dead_end` and, under inference with up to 8 small domains, the `domains` after it.
    """

    headlines = ("solution", "assignments")
    easily_confused = ("assignments", "dead_ends")
    differences: ClassVar[Mapping[str, str]] = {
        "solution": "the solution has {name} = {new}, not {old}",
        "assignments": "the search tries {new} assignments, not {old}",
        "dead_ends": "the search meets {new} dead ends, not {old}",
    }
    advice = "try 'inference: forward' with 'select: mrv', or ask 'count'"

    inference: Annotated[str, OneOf("none", "forward", "ac3", "singleton")] = Field(
        "none",
        description="What narrows the domains after each assignment. `singleton` is forward checking that goes on "
        "from each domain that is reduced to one value.",
    )
    select: Several[Annotated[str, OneOf("order", "mrv", "degree")]] = Field(
        ["order"], description="Which variable is next. In a list, each rule settles what the last left open."
    )
    values: Annotated[str, OneOf("order", "lcv")] = Field(
        "order", description="The order of a variable's values: as listed, or the least constraining first."
    )
    first_pass: Flag = Field(True, description="Whether the inference also runs once before the first choice.")
    steps: Annotated[int, Between(0, MOST_LINES)] = Field(
        40, description="How many steps to show. If it is given, a sheet asks for just those. The search still ends."
    )

    def check(self, problem: Csp) -> None:
        super().check(problem)
        self.check_requeue(self.inference)
        if self.first_pass:
            return
        if self.inference == "none":
            warn(self.key_place("first_pass"), "there is no 'inference', so 'first_pass' changes nothing here")
        elif self.inference == "ac3" and self.requeue == "others" and "requeue" in self.model_fields_set:
            warn(self.key_place("requeue"), "with no first pass, AC-3 here always runs as with 'requeue: all'")

    def _strategy(self) -> Strategy:
        rules = tuple(dict.fromkeys(takewhile("order".__ne__, self.select)))
        # Unless AC-3 has had a first pass, Y → X may never have been revised. To leave it out would make order matter.
        requeue_all = self.requeue == "all" or not self.first_pass or self.inference == "singleton"
        return Strategy(self.inference, rules, self.values == "lcv", requeue_all, self.first_pass)

    def _asks_first_steps(self) -> bool:
        return "steps" in self.model_fields_set and self.steps > 0

    def _table(self, problem: Csp) -> TraceTable:
        """Its length comes from the size of the problem alone."""
        variables = self.unassigned(problem)
        values = sum(len(problem.network.domains[variable]) for variable in variables)
        usual = 2 * values if self.inference == "none" else 2 * len(variables) + 2
        if self.inference == "ac3" and self.first_pass:
            usual = len(variables) + 3
        rows = min(usual, _MOST_DEFAULT_ROWS) if len(variables) <= _MOST_TRACED else 0
        if "steps" in self.model_fields_set:
            rows = self.steps
        return TraceTable(problem, variables, self.inference, (self.rows or rows) if variables else 0)

    def subject_for(self, problem: Csp) -> str:
        subjects = {
            "none": "Backtracking",
            "forward": "Backtracking with forward checking",
            "ac3": "Backtracking with AC-3",
            "singleton": "Backtracking with propagation through singletons",
        }
        return subjects[self.inference]

    def wording(self, problem: Csp) -> Text:
        if self._asks_first_steps():
            return sentences(*self.specifics(problem))
        task = say("Give the first solution that it finds.")
        if self._table(problem).rows:
            task = say("Show each assignment that it tries, and give the first solution that it finds.")
        return sentences(*self.specifics(problem), task)

    def specifics(self, problem: Csp) -> list[Text]:
        strategy = self._strategy()
        ordering = "Try the least constraining value (LCV) first." if strategy.lcv else "Try values in order."
        method: list[Text] = [say(_TASKS[self.inference]), say(_SELECTING[tuple(strategy.select)]), say(ordering)]
        some = agree(self.steps, "Show the first assignment that it tries.", "Show the first {count} assignments.")
        return method + [say(some, count=self.steps)] * self._asks_first_steps()

    def conventions(self, problem: Csp) -> list[Text]:
        strategy = self._strategy()
        by_mrv = "mrv" in strategy.select
        by_degree = "degree" in strategy.select
        legal = "A value is legal if it is in the current domain and breaks no constraint with the assigned values."
        needed = {
            "Backtracking tries each value of the current domain, and each counts as a step even if it fails.": True,
            **dict.fromkeys(self._first_pass(problem), True),
            legal: strategy.lcv or by_mrv,
            "MRV takes the variable with the fewest legal values.": by_mrv,
            "A variable's degree is the number of unassigned variables that it shares a constraint with.": by_degree,
            "LCV counts the legal values of unassigned variables that a value would make illegal.": strategy.lcv,
        }
        return self.shared_conventions(problem, self.inference) + [say(text) for text in needed if needed[text]]

    def _first_pass(self, problem: Csp) -> list[str]:
        """The conventions on what is inferred before the first choice."""
        has_given = bool(self.given(problem))
        if self.inference == "none" or (self.inference == "forward" and not has_given):
            return []
        if self.first_pass and self.inference == "singleton":
            return ["Before the first choice, forward checking is done from every variable that has just one value."]
        if self.first_pass:
            return ["Inference also runs once before the first choice."]
        spreading = (
            "After an assignment, the arcs into its variable are revised, and then those into each variable that loses "
            "values. An arc that starts at an assigned variable is left out."
        )
        clashing = (
            "So a value that clashes with those assigned at the start stays in its domain. When it is tried, its own "
            "domain is emptied, and no other changes."
        )
        told = ["There is no inference before the first choice."]
        return told + [clashing] * has_given + [spreading] * (self.inference == "ac3")

    def form(self, problem: Csp) -> Form:
        def value(variable: int) -> Cell:
            name = problem.notation.names[variable]
            label = say("The value of {variable}", variable=name)
            return Cell(("solution", name), CellType.NAME, label, blanks.value_names(problem, variable), size="short")

        table = self._table(problem)
        caption = say("The solution. If there is none, write “none” for each variable.")
        solution = blanks.by_variable(problem, self.given(problem), value, "Value", caption, self.fill_in)
        pieces: list[Piece] = [
            *([table.blank()] if table.rows else []),
            *solution,
            Cell(("tried",), CellType.STEPS, say("Assignments, in order"), table.assignment_names()),
            Cell(("assignments",), CellType.NUMBER, say("Assignments tried")),
            Cell(("dead_ends",), CellType.NUMBER, say("Dead ends")),
        ]
        if table.rows and self._asks_first_steps():
            return Form(pieces, {"trace": 1})
        if table.rows:
            key, lines = ("trace", 0) if self.fill_in else ("tried", 10)
            return Form(pieces, {key: 3, "solution": 1} if solution else {key: 1}, lines)
        return Form(pieces, {"solution": 1} if solution else {"assignments": 1}, lines=10)

    def algorithms(self, problem: Csp) -> list[Any]:
        if self.inference == "none":
            return [Backtracking, first_broken]
        further: dict[str, list[Any]] = {"ac3": [ac3, revise], "singleton": [through_singletons, revise]}
        return [Backtracking, prune, allowed, *further.get(self.inference, [])]

    def answer(self, problem: Csp, context: Context) -> Answer:
        table = self._table(problem)
        given = self.given(problem)
        search = Backtracking(problem.network, given, self._strategy(), context.budget, max(self.steps, table.rows))
        names = problem.notation.names
        found = search.solution
        data = {
            "solution": None if found is None else {names[x]: stored(value) for x, value in found.items()},
            "assignments": search.assignments,
            "dead_ends": search.dead_ends,
            "tried": [[names[variable], stored(value)] for variable, value in search.tried],
            "trace": [table.data(attempt) for attempt in search.attempts],
        }
        return Answer(
            data,
            lambda: BacktrackingWriteUp(problem, given, search, self.steps).write_up(context),
            entries=lambda: table.entries(search.attempts) | _entries(problem, search),
            replay=lambda: replays.of_backtracking(problem, given, search, context.budget.afresh()),
            steps=min(search.assignments, self.steps) if self._asks_first_steps() else search.assignments,
        )


def _entries(problem: Csp, search: Backtracking) -> dict[Path, Any]:
    notation = problem.notation
    entries: dict[Path, Any] = {
        ("solution", notation.names[variable]): show(value) for variable, value in (search.solution or {}).items()
    }
    tried = [notation.name(*pair) for pair in search.tried]
    start = joined(first_few(search.tried, lambda pair: notation.label(*pair), MOST_ITEMS))
    return entries | {("tried",): tried if len(tried) <= MOST_ITEMS else AnnotatedEntry(tried, start)}
