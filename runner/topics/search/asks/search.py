"""A named search algorithm, step by step."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Strong, Text
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, Form, Grid, Holds
from runner.exercise.prose import cost, counted, para, say, series
from runner.exercise.question import Question
from runner.reading.errors import SpecError
from runner.reading.model import Count, OneOf, Several
from runner.topics.search.algorithms.search import INFORMED, PRIORITIES, Conventions, Outcome, Round, search
from runner.topics.search.problem import Searchable
from runner.topics.search.working import optimality, paths, steps

_DEEPEST = "OPEN is a stack, so the deepest node is taken first"
ALGORITHMS = {  # its name, the order of OPEN, and what it does about duplicates unless told
    "bfs": ("breadth-first search", "OPEN is a queue, so the oldest node is taken first", "closed"),
    "dfs": ("depth-first search", _DEEPEST, "closed"),
    "ucs": ("uniform-cost search", "the node with the lowest path cost g is taken first", "closed"),
    "greedy": ("greedy best-first search", "the node with the lowest h is taken first", "closed"),
    "astar": ("A* search", "the node with the lowest f = g + h is taken first", "reopen"),
    "dls": ("depth-limited search", f"{_DEEPEST}, and a child past the depth limit is cut off", "path"),
    "ids": ("iterative deepening search", f"{_DEEPEST}, and a child past the round's depth limit is cut off", "path"),
    "idastar": ("IDA* search", f"{_DEEPEST}, and a child whose f = g + h is past the round's bound is cut off", "path"),
}
_TIES = {
    "first": ("to the node put on OPEN first", "in the order generated"),
    "last": ("to the node put on OPEN last", "in reverse order"),
    "alphabetical": ("to the state whose name sorts first", "in order of their states' names"),
    "action": ("to the action whose name sorts first", "in order of their actions' names"),
    "low_h": ("to the lower h", "in order of rising h"),
}
_DUPLICATES = {
    "closed": "a state on CLOSED is never expanded again",
    "reopen": "a state on CLOSED is reopened only if it is reached more cheaply",
    "path": "a child is dropped only if its state is on its own path",
    "keep": "repeated states are kept",
}
_ON_OPEN = {"bfs": "is dropped", "dfs": "replaces the old entry"}


class Search(Question[Searchable]):
    """One search algorithm, with OPEN and CLOSED after each step.

    Answer: `found`, `cost`, `path` and `actions` (null if not found); `expansions` (nodes taken from OPEN, a goal
    too); `expanded` (the first 1,000 of their states); `trace` (for each step shown, `taken`, and `open` with the
    next to be taken first). `dls` adds `cutoff`; `ids` and `idastar` add `bounds`, one for each round.
    """

    headlines = ("found", "cost", "actions")
    advice = "if the search goes round in circles, set 'duplicates'; otherwise make the problem smaller"

    algorithm: Annotated[str, OneOf(*ALGORITHMS)] = Field(description="The algorithm.")
    depth: Count | None = Field(None, description="The depth limit of `dls`. A node at the limit is still taken.")
    ties: Several[Annotated[str, OneOf(*_TIES)]] = Field(
        ["first"],
        description="Which of equal nodes is taken first; in a list, each rule settles what the last left open. "
        "Outside `ucs`, `greedy` and `astar` it orders a node's children.",
    )
    goal_test: Annotated[str, OneOf("expansion", "generation")] = Field(
        "expansion", description="Whether a node is tested when it is taken from OPEN, or when it is generated."
    )
    duplicates: Annotated[str, OneOf(*_DUPLICATES)] | None = Field(
        None,
        description="What becomes of a repeated state. The default is `reopen` for `astar`, `path` for `dls`, `ids` "
        "and `idastar`, and otherwise `closed`.",
    )
    steps: Count = Field(30, description="How many steps to show. The search still runs to its end.")

    def check(self, problem: Searchable) -> None:
        if self.algorithm == "dls" and self.depth is None:
            raise SpecError(self.place("algorithm"), "dls needs a limit; add 'depth'")
        if self.algorithm != "dls" and self.depth is not None:
            raise SpecError(self.key_place("depth"), "only dls takes 'depth'; to show fewer steps, use 'steps'")

    def _rules(self) -> Conventions:
        final = next((i for i, rule in enumerate(self.ties) if rule in ("first", "last")), None)
        ties = [*self.ties, "first"] if final is None else self.ties[: final + 1]
        duplicates = self.duplicates or ALGORITHMS[self.algorithm][2]
        return Conventions(self.algorithm, duplicates, ties, self.goal_test, self.depth, self.steps)

    def wording(self, problem: Searchable) -> Text:
        limit = "" if self.depth is None else f" with depth limit {self.depth}"
        which = "each step"
        if "steps" in self.model_fields_set:
            which = "the first step" if self.steps == 1 else f"each of the first {self.steps} steps"
        lists = f" Show OPEN and CLOSED after {which}." if self.steps else ""
        return say(
            "Run {}{}, and give the path that it finds and its cost.{}", ALGORITHMS[self.algorithm][0], limit, lists
        )

    def givens(self, problem: Searchable) -> list[Block]:
        rules, ranked = self._rules(), self.algorithm in PRIORITIES
        ties = ", then ".join(_TIES[rule][not ranked] for rule in rules.ties)
        parts = [
            ALGORITHMS[self.algorithm][1],
            f"ties go {ties}" if ranked else f"a node's children are taken {ties}",
            f"the goal test is made when a node is {'generated' if self.goal_test == 'generation' else 'taken'}",
            _DUPLICATES[rules.duplicates],
        ]
        if rules.duplicates in ("closed", "reopen"):
            fate = _ON_OPEN.get(self.algorithm, "replaces the old entry only if its path is cheaper")
            parts.append(f"a child whose state is already on OPEN {fate}")
        return [para("{} {}.", Strong("Conventions:"), "; ".join(parts))]

    def form(self, problem: Searchable) -> Form:
        count = self.rows or (min(self.steps, 30) if "steps" in self.model_fields_set else 10)
        columns = {"taken": Holds.NAME, "open": Holds.STEPS, "closed": Holds.SET}
        rows: list[list[Text | Cell]] = [
            [str(step), *(Cell(("trace", step, key), holds, key) for key, holds in columns.items())]
            for step in range(1, count + 1)
        ]
        trace = Grid(["Step", "Node taken", "OPEN", "CLOSED"], rows, "Fill in one row for each step.", working=True)
        path = Cell(("path",), Holds.ROUTE, say("Path"))
        return Form([trace, path, Cell(("cost",), Holds.NUMBER, say("Cost"))], {"path": 1, "cost": 1})

    def algorithms(self, problem: Searchable) -> list[Any]:
        return [search, Round]

    def answer(self, problem: Searchable, context: Context) -> Answer:
        outcome = search(problem, self._rules(), context.budget)
        data = paths.path_data(problem, outcome.goal) | {"expansions": outcome.expansions}
        if self.algorithm == "dls":
            data["cutoff"] = outcome.least_cut is not None
        elif outcome.bounds:
            data["bounds"] = outcome.bounds
        data["expanded"] = [problem.name(state) for state in outcome.expanded]
        data["trace"] = [
            {"taken": problem.name(step.taken.state), "open": [paths.node_data(problem, node) for node in step.open]}
            for step in outcome.trace
        ]
        return Answer(data, lambda: self._write_up(problem, outcome, context.budget))

    def _write_up(self, problem: Searchable, outcome: Outcome, budget: Budget) -> list[Block]:
        rules, name = self._rules(), ALGORITHMS[self.algorithm][0]
        blocks = steps.write_up(problem, rules, outcome)
        if (rest := outcome.expansions - len(outcome.trace)) and outcome.trace:
            blocks.append(para("The search goes on in the same way for {}.", counted(rest, "more step")))
        if len(outcome.bounds) > 1:
            bounds = series(map(cost, outcome.bounds))
            kind = "bounds on f" if self.algorithm in INFORMED else "depth limits"
            blocks.append(para("It takes {} rounds, with the {} {}.", len(outcome.bounds), kind, bounds))
        opening = f"After taking {counted(outcome.expansions, 'node')} from OPEN, {name}"
        if not (goal := outcome.goal):
            ending = self._failure(outcome)
            return [
                *blocks,
                *problem.impossibility(),
                Result([para("{} finds {}. {}", opening, Strong("no path"), ending)]),
            ]
        if not goal.parent:
            return [*blocks, Result([Paragraph(paths.path_result(problem, goal))])]
        found = para("{} finds the path {}", opening, paths.path_result(problem, goal))
        verdict = Paragraph(optimality.verdict(problem, rules, goal, budget.afresh()))
        return [*blocks, *paths.path_working(problem, goal), Result([found, verdict])]

    def _failure(self, outcome: Outcome) -> str:
        if outcome.least_cut is not None:
            return "Nodes were cut off at the depth limit, so a deeper search might still find one."
        return f"OPEN is empty{' and nothing was cut off' if outcome.bounds else ''}, so no goal can be reached."
