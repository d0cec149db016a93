"""A named search algorithm, step by step."""

from abc import ABC
from functools import cache, partial
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Text
from renderers.document.phrases import words
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form, Piece
from runner.exercise.prose import agree, instruct, say, sentences
from runner.exercise.question import Mistakes
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, warn
from runner.reading.model import Between, Count, Flag, OneOf, Several
from runner.topics.search.algorithms.frontiers import Beam, Downhill
from runner.topics.search.algorithms.nodes import Node, expand
from runner.topics.search.algorithms.search import deepening, search
from runner.topics.search.algorithms.traces import Trace
from runner.topics.search.asks._aliases import NamingStates, with_aliases
from runner.topics.search.forms import common, replays, trace_table
from runner.topics.search.forms.other_routes import mistaken_routes
from runner.topics.search.problem import Searchable, missing_heuristic
from runner.topics.search.working import paths
from runner.topics.search.working.methods import BACKTRACKING, DUPLICATES, METHODS, TIES, Conventions
from runner.topics.search.working.notation import Notation
from runner.topics.search.working.outcomes import SearchWriteUp

MOST_DEFAULT_ROWS = 30
STACKED_STEPS = 5
_MOST_STATES_WITH_FEW_PATHS = 12
"""Only the smallest sliding puzzle has so few paths that a search with no CLOSED can try them all."""
_OWN_KEYS = {"depth": "dls", "width": "beam", "backtrack": "hill_climbing"}


class Search(NamingStates):
    """One search algorithm, with OPEN and CLOSED after each step.

    Answer: `found`, `cost`, `path` and `actions` (null if not found); `expansions` (nodes taken from OPEN, a goal
    too); `expanded` (the first 1,000 of their states); `trace` (for each step shown, `taken`, and `open` with the
    next to be taken first). `dls` adds `cutoff`; `ids` and `idastar` add `bounds`, one for each round.
    """

    headlines = ("found", "cost", "actions")
    advice = "if the search goes round in circles, set 'duplicates'; otherwise make the problem smaller"

    algorithm: Annotated[str, OneOf(*METHODS)] = Field(description="The algorithm.")
    depth: Count | None = Field(None, description="The depth limit of `dls`. A node at the limit is still taken.")
    width: Annotated[int, Between(1)] | None = Field(None, description="How many nodes of a level `beam` keeps.")
    backtrack: Flag = Field(
        False, description="Makes `hill_climbing` a depth-first search that tries children in order of h."
    )
    ties: Several[Annotated[str, OneOf(*TIES)]] = Field(
        ["first"],
        description="Which of equal nodes is taken first; in a list, each rule settles what the last left open. "
        "In a search with no priority, it orders a node's children.",
    )
    goal_test: Annotated[str, OneOf("expansion", "generation")] = Field(
        "expansion", description="Whether a node is tested when it is taken from OPEN, or when it is generated."
    )
    duplicates: Annotated[str, OneOf(*DUPLICATES)] | None = Field(
        None,
        description="What becomes of a repeated state. The default is `closed` for `bfs`, `dfs`, `ucs` and `greedy`, "
        "`reopen` for `astar`, and otherwise `path`.",
    )
    on_open: Annotated[str, OneOf("replace", "keep", "drop")] = Field(
        "replace",
        description="What becomes of a child whose state is on OPEN, in a search with a CLOSED. `replace` keeps the "
        "better of the two; with `keep` both stay, and the one whose turn comes later is passed over; with `drop` the "
        "first path wins.",
    )
    steps: Count = Field(30, description="How many steps to show. The search still runs to its end.")

    def check(self, problem: Searchable) -> None:
        with Faults() as faults:
            if self.algorithm == "dls" and self.depth is None:
                faults.add(self.place("algorithm"), "dls needs a limit; add 'depth'")
            if self.algorithm == "beam" and self.width is None:
                faults.add(self.place("algorithm"), "beam needs to know how many nodes to keep; add 'width'")
            for key, owner in _OWN_KEYS.items():
                if self.algorithm != owner and getattr(self, key) is not type(self).model_fields[key].default:
                    advice = "to show fewer steps, use 'steps'" if key == "depth" else "remove it"
                    faults.add(self.key_place(key), f"only {owner} takes '{key}'; {advice}")
            if self.on_open == "keep" and issubclass(self._rules().method.frontier, Beam):
                message = f"{self.algorithm} has too few places on OPEN to keep a state twice; use 'replace' or 'drop'"
                faults.add(self.place("on_open"), message)
        if self.on_open != "replace" and not self._rules().has_closed:
            message = "this search has no CLOSED, so 'on_open' changes nothing; add 'duplicates: closed', or remove it"
            warn(self.key_place("on_open"), message)
        if METHODS[self.algorithm].key == "h" and not problem.informed:
            message = f"{self.algorithm} goes by h alone, which is 0 everywhere; add a 'heuristic' to the problem"
            ambiguous(self.place("algorithm"), str(self.node("algorithm")), message)

    def _rules(self) -> Conventions:
        final = next((i for i, rule in enumerate(self.ties) if rule in ("first", "last")), None)
        ties = [*self.ties, "first"] if final is None else self.ties[: final + 1]
        method = BACKTRACKING if self.backtrack else METHODS[self.algorithm]
        duplicates = self.duplicates or method.duplicates
        tests_children = self.goal_test == "generation"
        return Conventions(method, duplicates, ties, tests_children, self.depth, self.width, self.on_open)

    def _asks_every_step(self, problem: Searchable) -> bool:
        return "steps" not in self.model_fields_set and 0 < len(problem.known_states()) <= MOST_DEFAULT_ROWS

    def _rows(self, problem: Searchable) -> int:
        """The rows of the blank trace, from the problem's size alone. A search that may repeat a state gets more."""
        if self.rows or "steps" in self.model_fields_set:
            return self.rows or min(self.steps, MOST_DEFAULT_ROWS)
        rules = self._rules()
        if trace_table.is_stacked(problem, rules):
            return STACKED_STEPS
        size = len(problem.known_states()) if self._asks_every_step(problem) else 10
        if rules.method.deepens:
            size *= 3
        elif rules.duplicates == "reopen":
            size += 2
        elif not rules.has_closed and rules.method.frontier is not Downhill:
            size += size // 2
        return min(size, MOST_DEFAULT_ROWS)

    def subject_for(self, problem: Searchable) -> str:
        subjects = {
            "bfs": "Breadth-first search (BFS)",
            "dfs": "Depth-first search (DFS)",
            "ucs": "Uniform-cost search (UCS)",
            "greedy": "Greedy best-first search",
            "astar": "A* search",
            "dls": "Depth-limited search",
            "ids": "Iterative deepening (IDS)",
            "idastar": "IDA* search",
            "beam": "Beam search",
            "hill_climbing": "Hill climbing",
        }
        return subjects[self.algorithm]

    def wording(self, problem: Searchable) -> Text:
        asks_for_path = common.asks_for_path(self.marks)
        task = "Run {search}, and give the path that it finds and its cost." if asks_for_path else "Run {search}."
        return sentences(say(task, search=self._name()), *self._steps_asked(problem))

    def specifics(self, problem: Searchable) -> list[Text]:
        steps = [] if self._asks_every_step(problem) else self._steps_asked(problem)
        return [say("Use {search}.", search=self._name()), *steps]

    def _name(self) -> Text:
        name = words(self._rules().method.name)
        if self.depth is not None:
            return say("{search} with depth limit {depth}", search=name, depth=self.depth)
        return say("{search} with width {width}", search=name, width=self.width) if self.width else name

    def _steps_asked(self, problem: Searchable) -> list[Text]:
        rules = self._rules()
        count = self.steps if "steps" in self.model_fields_set else self._rows(problem)
        if not count or self.options or rules.method.frontier is Downhill:
            return []
        lists = words("OPEN and CLOSED" if rules.has_closed else "OPEN")
        if self._asks_every_step(problem):
            return [say("Show {lists} after each step.", lists=lists)]
        some = agree(count, "Show {lists} after the first step.", "Show {lists} after each of the first {count} steps.")
        return [say(some, lists=lists, count=count)]

    def conventions(self, problem: Searchable) -> list[Text]:
        rules = self._rules()
        return [
            *rules.sentences(),
            *(missing_heuristic(problem) if rules.shows_h else []),
            instruct("Write “none” for an empty list, or if there is no path."),
        ]

    def form(self, problem: Searchable) -> Form:
        rows = self._rows(problem)
        pieces: list[Piece] = [
            *([trace_table.blank(problem, self._rules(), rows)] if rows else []),
            Cell(("expanded",), CellType.STEPS, say("Order of expansion"), common.state_names(problem)),
            Cell(("expansions",), CellType.NUMBER, say("Nodes expanded")),
            *common.path_cells(problem),
        ]
        if self._rules().method.deepens:
            pieces.append(Cell(("bounds",), CellType.NUMBERS, say("The rounds' bounds")))
        if self.depth is not None:
            pieces.append(Cell(("cutoff",), CellType.TRUTH, say("Is anything cut off?")))
        working = trace_table.marks(self._rules()) if rows else {}
        if self._asks_every_step(problem):
            working = working | {"expanded": 1} if self.fill_in else {"expanded": 2}
        return Form(pieces, working | {common.route_key(problem): 1, "cost": 1}, lines=0 if rows else 10)

    def mistaken_answers(self, problem: Searchable, answer: Answer, budget: Budget) -> Mistakes:
        if answer.data["path"]:
            yield {"expansions": len(answer.data["path"])}, say("It counts only the states on the path.")
        if states := problem.known_states():
            yield {"expansions": len(states)}, say("It counts all the states.")
        yield from mistaken_routes(problem, answer.data, budget)

    def algorithms(self, problem: Searchable) -> list[Any]:
        rules = self._rules()
        classes = (*rules.method.frontier.__mro__[::-1], *rules.policy.__mro__[::-1])
        parts = [search, expand, *(each for each in classes if each not in (object, ABC))]
        return [deepening, *parts] if rules.method.deepens else parts

    def answer(self, problem: Searchable, context: Context) -> Answer:
        rules = self._rules()
        rows = self._rows(problem)
        trace = Trace(max(self.steps, rows), context.budget)
        goal = _run(problem, rules, trace, context.budget)
        data = paths.path_data(problem, goal) | {"expansions": trace.expansions}
        if rules.method.deepens:
            data["bounds"] = [each.bound for each in trace.rounds]
        elif rules.method.bounded:
            data["cutoff"] = trace.rounds[-1].least_cut is not None
        data["expanded"] = [problem.name(state) for state in trace.expanded]
        described = cache(partial(paths.node_data, problem))
        data["trace"] = [
            {"taken": problem.name(step.taken.state), "open": [*map(described, step.open)]}
            for step in trace.steps[: self.steps]
        ]
        outcome = SearchWriteUp(Notation(problem, context.numerals), rules, trace, goal)
        asked = self.steps if "steps" in self.model_fields_set else trace.expansions
        answer = Answer(
            data,
            lambda: outcome.write_up(self.steps, context),
            entries=lambda: trace_table.entries(outcome, rows),
            leeway=lambda: trace_table.leeway(outcome, rows),
            replay=lambda: replays.of_search(problem, rules, trace, goal, context.budget.afresh()),
            steps=min(asked, trace.expansions),
        )
        return with_aliases(answer, problem)


def _run(problem: Searchable, rules: Conventions, trace: Trace, budget: Budget) -> Node | None:
    """A search that is sure to run out of work is not begun."""
    if not rules.method.thorough or not (unsolvable := problem.why_unsolvable()):
        return rules.run(problem, trace, budget)
    reason, states = unsolvable
    refusal = OutOfWork(
        f"cannot end within the limit of {budget.limit:,} nodes: by {reason}, no goal can be reached; "
        "correct the problem, or ask 'best_path', which gives the argument"
    )
    paths_are_countless = not rules.has_closed and states > _MOST_STATES_WITH_FEW_PATHS
    if paths_are_countless or (states - 1) * budget.bulk > budget.limit:
        raise refusal
    try:
        return rules.run(problem, trace, budget)
    except OutOfWork as stop:
        raise (stop if str(stop) else refusal) from None
