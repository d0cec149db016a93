"""The table in which a student traces backtracking, and what the key writes in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from renderers.document import Text
from renderers.document.phrases import words
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.prose import say, sentences
from runner.topics.csp.algorithms.backtracking import Attempt
from runner.topics.csp.forms import blanks
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.notation import stored


@dataclass(frozen=True)
class TraceTable:
    problem: Csp
    unassigned: Sequence[int]
    inference: str
    rows: int

    @cached_property
    def columns(self) -> Sequence[int]:
        """The variables whose domains it shows."""
        return self.unassigned if self.inference != "none" and blanks.has_columns(self.problem, self.unassigned) else ()

    def assignment_names(self) -> dict[str, Text]:
        notation = self.problem.notation
        pairs = ((x, value) for x in self.unassigned for value in self.problem.network.domains[x])
        return {notation.name(*pair): notation.label(*pair) for pair in islice(pairs, blanks.MOST_NAMES)}

    def blank(self) -> Grid:
        notation = self.problem.notation
        assignments = self.assignment_names()
        short = blanks.initials(self.problem, self.columns)
        values = {variable: blanks.value_names(self.problem, variable, short) for variable in self.columns}
        rows: list[list[Text | Cell]] = []
        for step in range(1, self.rows + 1):
            label = say("The assignment at step {step}", step=step)
            rows.append(
                [str(step), Cell(("trace", step, "assigned"), CellType.NAME, label, assignments, size="medium")]
            )
            for variable in self.columns:
                name = notation.names[variable]
                label = say("The domain of {variable} after step {step}", variable=name, step=step)
                rows[-1].append(
                    Cell(("trace", step, "domains", name), CellType.SET, label, values[variable], size="short")
                )
            if not self.columns:
                label = say("Is step {step} a dead end?", step=step)
                rows[-1].append(Cell(("trace", step, "dead_end"), CellType.TRUTH, label))
        last: list[Text] = [*map(notation.variable, self.columns)] or [words("Dead end?")]
        across = 1 if self.columns or self.rows < 6 else 2
        grid = blanks.folded([words("Step"), words("Assignment"), *last], rows, across, self._caption(bool(short)))
        return replace(grid, working=True)

    def _caption(self, shortened: bool) -> Text:
        caption = [say("Fill in each step, until the search or the table ends.")]
        if not self.columns:
            failing = "A dead end breaks a constraint." if self.inference == "none" else "A dead end empties a domain."
            return sentences(*caption, say(failing))
        caption.append(say("Give every domain after the step; an assigned variable has just its value."))
        if self.inference == "forward":
            caption.append(say("Write “none” for an empty domain."))
        else:
            caption.append(say("If a domain is emptied, leave that step's domains blank."))
        return sentences(*caption, say("A value may be written as its first letter.") if shortened else "")

    def _is_settled(self, attempt: Attempt) -> bool:
        """Where propagation fails, what is left depends on the order of its queue."""
        return self.inference in ("none", "forward") or not attempt.failure

    def data(self, attempt: Attempt) -> dict[str, Any]:
        names = self.problem.notation.names
        step = {"assigned": [names[attempt.variable], stored(attempt.value)], "dead_end": bool(attempt.failure)}
        domains = {names[variable]: stored(attempt.domains[variable]) for variable in self.columns}
        return step | ({"domains": domains if self._is_settled(attempt) else None} if domains else {})

    def entries(self, attempts: Sequence[Attempt]) -> dict[Path, Any]:
        notation = self.problem.notation
        entries: dict[Path, Any] = {}
        for attempt in attempts:
            entries["trace", attempt.number, "assigned"] = notation.name(attempt.variable, attempt.value)
            for variable in self.columns:
                domain = blanks.spelled(attempt.domains[variable]) if self._is_settled(attempt) else VOID
                entries["trace", attempt.number, "domains", notation.names[variable]] = domain
        return entries
