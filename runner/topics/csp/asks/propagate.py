"""Constraint propagation, without search."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Text
from renderers.document.phrases import words
from runner.exercise.answer import VOID, Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.prose import joined, para, say, sentences
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import warn
from runner.reading.model import OneOf, RawItems
from runner.topics.csp.algorithms.network import allowed
from runner.topics.csp.algorithms.propagation import MOST_REVISIONS, Arc, Propagation, ac3, propagate, prune, revise
from runner.topics.csp.asks._common import Inferring
from runner.topics.csp.forms import blanks, replays
from runner.topics.csp.parsing.arcs import read_arcs
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.notation import stored
from runner.topics.csp.working import narrowing

_MOST_ARCS = 20
"""With more arcs than this, a sheet asks for the domains alone."""


class Propagate(Inferring):
    """The domains after AC-3 or forward checking.

    Answer: `consistent`; `domains`, by variable, or null if one was emptied. `ac3` adds `revisions`: for each of the
    first 1,000 arcs taken, `arc` as `[X, Y]` and the values `removed` from X; and, if `marks` or `expect` names it,
    their number, `arcs_taken`.
    """

    headlines = ("consistent", "domains")
    differences: ClassVar[Mapping[str, str]] = {"domains": "the domain of {name} ends as {new}, not {old}"}
    advice = "use smaller domains"

    method: Annotated[str, OneOf("ac3", "forward")] = Field(
        "ac3", description="Arc consistency, or forward checking from the assigned variables alone."
    )
    queue: RawItems | None = Field(
        None,
        description="The order in which AC-3's arcs start, each as `[A, B]` or `A -> B`. Any that are left out come "
        "after these, ordered by tail and then head.",
    )

    def check(self, problem: Csp) -> None:
        super().check(problem)
        self.check_requeue(self.method)
        if self._first_arcs(problem) and self.method == "forward":
            warn(self.key_place("queue"), "only AC-3 has a queue, so 'queue' changes nothing here")
        if self.method == "forward" and not self.given(problem):
            message = "forward checking starts from assigned variables, and there are none"
            advice = "add 'assign', as in 'assign: {A: 1}', or write 'method: ac3'"
            ambiguous(self.place("method"), str(self.node("method")), f"{message}; {advice}")

    def _first_arcs(self, problem: Csp) -> list[Arc]:
        return read_arcs(self.queue or (), problem.notation.names, problem.network)

    def givens(self, problem: Csp) -> list[Block]:
        if self.method == "forward" or not (first := self._first_arcs(problem)):
            return super().givens(problem)
        template = "The queue starts as {arcs}."
        if len(first) < len(problem.network.arcs()):
            template = "The queue starts with {arcs}, and then has every other arc, ordered by tail and then head."
        return [*super().givens(problem), para(template, arcs=joined(map(problem.notation.arc, first)))]

    def _rows(self, problem: Csp) -> int:
        arcs = len(problem.network.arcs())
        if self.method == "forward" or not arcs:
            return 0
        return self.rows or (min(2 * arcs, arcs + 10) if arcs <= _MOST_ARCS else 0)

    def subject_for(self, problem: Csp) -> str:
        return "Arc consistency (AC-3)" if self.method == "ac3" else "Forward checking"

    def wording(self, problem: Csp) -> Text:
        if self.method == "forward":
            return say("Apply forward checking from each assigned variable, and give the domains that are left.")
        task = say("Enforce arc consistency with AC-3, and give the domains that are left.")
        return sentences(task, say("Show each arc that is taken, and what it removes.") if self._rows(problem) else "")

    def specifics(self, problem: Csp) -> list[Text]:
        return [say("Use forward checking from each assigned variable." if self.method == "forward" else "Use AC-3.")]

    def conventions(self, problem: Csp) -> list[Text]:
        conventions = self.shared_conventions(problem, self.method)
        if self.method == "forward":
            return conventions
        joining = "When an arc removes values, the other neighbours' arcs into its tail join the queue, if not there."
        if self.requeue == "all":
            joining = "When a variable loses values, every arc into it joins the queue, unless it is there already."
        order = (
            "AC-3's queue is first in, first out, and starts with every arc, ordered by tail and then head. "
            "It stops at an empty domain."
        )
        if self.queue:
            order = (
                "AC-3's queue is first in, first out, and arcs that join it together are ordered by tail. "
                "It stops at an empty domain."
            )
        return [
            *conventions,
            say("An arc, tail → head, removes each value of its tail that no value of its head goes with."),
            say(order),
            say(joining),
            *[say("The domain of an assigned variable is just its value.")] * bool(self.given(problem)),
        ]

    def form(self, problem: Csp) -> Form:
        def domain(variable: int) -> Cell:
            name = problem.notation.names[variable]
            label = say("The domain of {variable}", variable=name)
            return Cell(("domains", name), CellType.SET, label, blanks.value_names(problem, variable), size="medium")

        caption = say("The domains at the end. If one is emptied, leave this table blank.")
        if not self._asks_whether_consistent():
            caption = say("The domains at the end. If one is emptied, write “none” for each.")
        domains = blanks.by_variable(problem, self.given(problem), domain, "Domain", caption, self.fill_in)
        rows = self._rows(problem)
        pieces: list[Piece] = [
            *([_revision_table(problem, rows)] if rows else []),
            *domains,
            *[Cell(("arcs_taken",), CellType.NUMBER, say("Arcs taken from the queue"))] * (self.method == "ac3"),
            Cell(("consistent",), CellType.TRUTH, say("Does every variable keep a value?")),
        ]
        marks = ({"revisions": 3} if rows else {}) | ({"domains": 2} if domains else {}) | {"consistent": 1}
        return Form(pieces, marks, lines=5 if not rows else 0 if self.fill_in else 10)

    def _asks_whether_consistent(self) -> bool:
        return self.marks is None or bool(self.marks.get("consistent"))

    def algorithms(self, problem: Csp) -> list[Any]:
        return [propagate, prune, allowed, *([ac3, revise] if self.method == "ac3" else [])]

    def answer(self, problem: Csp, context: Context) -> Answer:
        given = self.given(problem)
        run = propagate(
            problem.network, given, self.method, self.requeue == "all", context.budget, self._first_arcs(problem)
        )
        names = problem.notation.names
        domains = dict(zip(names, map(stored, run.domains), strict=True))
        data: dict[str, Any] = {"consistent": not run.failure, "domains": None if run.failure else domains}
        if self.method == "ac3":
            data["revisions"] = [
                {"arc": [names[x] for x in each.arc], "removed": stored(each.removal.values if each.removal else ())}
                for each in run.revisions[:MOST_REVISIONS]
            ]
            data |= self.named_among({"arcs_taken": _arcs_taken(run)})
        return Answer(
            data,
            lambda: narrowing.write_up(problem, given, run, self.method, context),
            entries=lambda: self._entries(problem, run),
            replay=lambda: replays.of_propagation(
                problem, given, run, self.method, self.requeue == "all", context.budget.afresh()
            ),
            sketch=lambda: [] if self._rows(problem) and self.fill_in else narrowing.sketch(problem, given, run),
            steps=_arcs_taken(run) or len(run.checks),
        )

    def _entries(self, problem: Csp, run: Propagation) -> dict[Path, Any]:
        emptied = VOID if self._asks_whether_consistent() else None
        entries: dict[Path, Any] = {
            ("domains", name): emptied if run.failure else blanks.spelled(domain)
            for name, domain in zip(problem.notation.names, run.domains, strict=True)
        }
        entries["arcs_taken",] = _arcs_taken(run)
        for each in run.revisions:
            entries["revisions", each.number, "removed"] = blanks.spelled(each.removal.values if each.removal else ())
        return entries


def _arcs_taken(run: Propagation) -> int:
    return run.revisions[-1].number if run.revisions else 0


def _revision_table(problem: Csp, count: int) -> Grid:
    variables = named(problem.notation.names)
    values: dict[str, Text] = {}
    for variable in problem.network.variables[: blanks.MOST_VARIABLES]:
        values |= blanks.value_names(problem, variable)
    rows: list[list[Text | Cell]] = []
    for step in range(1, count + 1):
        arc = Cell(("revisions", step, "arc"), CellType.ROUTE, say("The arc at step {step}", step=step), variables)
        removed = Cell(("revisions", step, "removed"), CellType.SET, say("Removed at step {step}", step=step), values)
        rows.append([str(step), replace(arc, size="medium"), replace(removed, size="medium")])
    caption = say("Fill in each step, until AC-3 or the table ends. Write “none” if nothing is removed.")
    head = [words("Step"), words("Arc"), words("Removed")]
    return replace(blanks.folded(head, rows, 1 if count < 6 else 2, caption), working=True)
