"""Whether a heuristic is admissible and consistent."""

from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from renderers.document import Code, Text
from renderers.document.phrases import words
from renderers.maths import maths
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import instruct, say, sentences, series
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted, read_each
from runner.reading.model import ANY_SCALAR, Count, OneOf
from runner.topics.search.algorithms.cheapest import cheapest_path
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.algorithms.spaces import Audit, audit, explore, layers, true_costs
from runner.topics.search.algorithms.traces import MOST_LISTED
from runner.topics.search.asks._aliases import NamingStates, with_aliases
from runner.topics.search.forms import common, replays
from runner.topics.search.parsing.state_names import StateFinder
from runner.topics.search.problem import Searchable, missing_heuristic
from runner.topics.search.working.heuristics import Report, definitions
from runner.topics.search.working.notation import Notation

DEFAULT_STATES = 30
MOST_NAMED = 8
MOST_BLANK_ROWS = 30


def _choice(node: object) -> int | list[str]:
    if isinstance(node, str):
        return int(node) if node.isascii() and node.isdigit() and len(node) < 10 else [str(node)]
    if isinstance(node, list) and all(isinstance(name, str) for name in node):
        return list(map(str, node))
    raise ValueError("this must be a number, or a list of state names in quotes")


class HeuristicCheck(NamingStates):
    """Admissibility and consistency, worked out for some states and judged over all that can be reached.

    Answer: `admissible` and `consistent` (null if there are too many states and no counter-example was met);
    `overestimates` (states) and `inconsistent` (`[from, to]`), sorted, up to 1,000; `states` (by name: `h` and
    `true_cost`, which is null at a dead end and absent if it is past the work limit).
    """

    subject = "Admissibility and consistency"
    headlines = ("admissible", "consistent")
    often_none = ("overestimates", "inconsistent")
    advice = "lower 'depth' or 'states'"
    computed_by = (explore, true_costs, audit)

    states: Annotated[
        int | list[str] | None,
        PlainValidator(_choice),
        WithJsonSchema({"type": ["integer", "string", "array"], "items": ANY_SCALAR}),
    ] = Field(
        None,
        description="The states to work out in full: a number (the first that are generated breadth-first after the "
        "start) or a list of names. The default is the start and what follows, up to 30.",
    )
    depth: Count | None = Field(None, description="Also lists h for every state down to this level.")
    scope: Annotated[str, OneOf("reachable", "all")] = Field(
        "reachable", description="On a `graph`, `all` also judges the nodes that the start cannot reach."
    )

    def check(self, problem: Searchable) -> None:
        if self.scope == "all" and not problem.tabulated:
            message = "only a graph lists states that the start cannot reach; remove 'scope'"
            raise SpecError(self.place("scope"), message)
        if "scope" in self.model_fields_set:
            problem.scope_is_stated = True
        if isinstance(self.states, int) and (typed := str(self.states)) in common.state_names(problem):
            message = f"'states: {typed}' is read as a number of states; for the state of that name, write [{typed}]"
            ambiguous(self.place("states"), typed, message)

    def wording(self, problem: Searchable) -> Text:
        question = say("Is the heuristic admissible? Is it consistent?")
        return sentences(*self._levels_asked(), question, *self._states_asked(problem))

    def specifics(self, problem: Searchable) -> list[Text]:
        return [*self._levels_asked(), *self._states_asked(problem)]

    def _levels_asked(self) -> list[Text]:
        return [] if self.depth is None else [say("Give h for every state down to level {depth}.", depth=self.depth)]

    def _states_asked(self, problem: Searchable) -> list[Text]:
        if isinstance(self.states, int) and self.states > MOST_NAMED:
            template = "Work both tests out for the first {count} states that breadth-first search generates."
            return [say(template, count=self.states)]
        if self.states and (named := self._tabled(problem)):
            return [say("Work both tests out for {states}.", states=series(map(Code, named.values())))]
        return []

    def conventions(self, problem: Searchable) -> list[Text]:
        scope = say("Only the states that can be reached from the start are judged.")
        if self.scope == "all":
            scope = say("Every node is judged, whether or not the start can reach it.")
        dead_ends = instruct("Where no goal can be reached, write “none” for the true cost.")
        return [*definitions(), *missing_heuristic(problem), scope, dead_ends]

    def _tabled(self, problem: Searchable) -> dict[str, str]:
        """The states that the form has rows for: each one's name, and what the page calls it."""
        if isinstance(self.states, list):
            return {name: name for name in self.states[:MOST_BLANK_ROWS]}
        if self.states is not None:
            states = _nearest(problem, min(self.states, MOST_BLANK_ROWS) + 1)[1:]
        elif problem.tabulated and len(problem.known_states()) <= MOST_BLANK_ROWS:
            left_out = problem.unreached() if self.scope == "reachable" else {}
            states = [state for state in problem.known_states() if state not in left_out]
        else:
            states = [problem.start]
        return {problem.name(state): problem.short_name(state) for state in states}

    def form(self, problem: Searchable) -> Form:
        rows: list[list[Text | Cell]] = []
        for name, shown in self._tabled(problem).items():
            h = Cell(("states", name, "h"), CellType.NUMBER, say("h of {state}", state=shown))
            true = Cell(("states", name, "true_cost"), CellType.NUMBER, say("True cost from {state}", state=shown))
            rows.append([shown, true] if problem.tabulated else [Code(shown), h, true])
        head: list[Text] = [words("State"), *[maths("h")] * (not problem.tabulated), words("True cost")]
        names = common.state_names(problem)
        pieces: list[Piece] = [
            Cell(("admissible",), CellType.TRUTH, say("Admissible?")),
            Cell(("overestimates",), CellType.SET, say("States where h is too high"), names),
            Cell(("consistent",), CellType.TRUTH, say("Consistent?")),
            Cell(("inconsistent",), CellType.GROUPS, say("Moves where the test fails"), names),
        ]
        marks = {"admissible": 1, "consistent": 1}
        if rows:
            pieces.insert(0, Grid(head, rows))
            marks |= {"states": 2} if self.states or (problem.tabulated and len(rows) > 1) else {}
        return Form(pieces, marks, lines=6 if self.depth is None else 14)

    def answer(self, problem: Searchable, context: Context) -> Answer:
        _report_unreached(problem)
        space = explore(problem, context.budget, problem.unreached() if self.scope == "all" else ())
        found = audit(problem, space)
        called = self._chosen(problem, found)
        chosen = list(dict.fromkeys(called.values()))
        exact = _exact_costs(problem, found, chosen, context.budget.afresh())
        found.cost |= {i: cost for i, cost in exact.items() if cost is not None}
        overestimates = found.overestimates()
        levels = []
        if self.depth is not None:
            levels = list(
                islice(layers(problem, context.budget.afresh(), past_goals=False), min(self.depth, 10**9) + 1)
            )

        def name(i: int) -> str:
            return problem.name(space.states[i])

        otherwise = True if space.complete else None
        failing = sorted({(name(i), name(j)) for i, j, _ in found.inconsistent})
        data: dict[str, Any] = {
            "admissible": False if overestimates else otherwise,
            "consistent": False if failing else otherwise,
            "overestimates": sorted(map(name, overestimates))[:MOST_LISTED],
            "inconsistent": [list(move) for move in failing[:MOST_LISTED]],
            "states": {name(i): {"h": found.h[i]} | ({"true_cost": exact[i]} if i in exact else {}) for i in chosen},
        }
        report = Report(Notation(problem, context.numerals), found, exact, self.scope == "all")
        answer = Answer(
            data,
            lambda: report.write_up(levels, chosen),
            entries=lambda: {
                ("states", typed, key): value
                for typed, i in called.items()
                for key, value in data["states"][name(i)].items()
            },
            leeway=lambda: _in_aliases(data, problem.aliases()),
            replay=lambda: replays.of_audit(problem, found, called),
            quantities=lambda: {
                ("states", typed, "true_cost"): common.true_cost(found.space.states[i]) for typed, i in called.items()
            },
            sketch=report.findings,
        )
        return with_aliases(answer, problem)

    def _chosen(self, problem: Searchable, found: Audit) -> dict[str, int]:
        """The states to work out, by the names that the form gives them."""
        if not isinstance(self.states, list):
            everyone = range(len(found.h))
            first = everyone[:DEFAULT_STATES] if self.states is None else everyone[1 : self.states + 1]
            return {problem.name(found.space.states[i]): i for i in first}
        finder = StateFinder(problem, found.space.states)
        if not found.space.complete and any(finder.find(name) is None for name in self.states):
            raise OutOfWork
        indices = read_each(enumerate(self.states), lambda each: finder.index(each[1], self.place("states", each[0])))
        return dict(zip(self.states, indices, strict=True))


def _report_unreached(problem: Searchable) -> None:
    """This waits until every question has been loaded, since a later one may state the scope."""
    if not problem.scope_is_stated and (unreached := problem.unreached()):
        name, place = next(iter(unreached.items()))
        others = f" (nor {len(unreached) - 1:,} more)" * (len(unreached) > 1)
        message = f"the start cannot reach {quoted(name)}{others}, so 'heuristic_check' would leave it out"
        advice = "correct the edges, or add 'scope: all' to judge every node, or 'scope: reachable' to leave it out"
        ambiguous(place, name, f"{message}; {advice}")


def _in_aliases(data: dict[str, Any], aliases: dict[str, str]) -> dict[Path, Any]:
    if not aliases:
        return {}
    respelt = NamingStates.canonical(data | {"aliases": aliases})
    return {(key,): AnyOf([respelt[key]]) for key in ("overestimates", "inconsistent")}


def _nearest(problem: Searchable, count: int) -> list[State]:
    """The start and the states next to it, which a sheet must name."""
    states = [problem.start]
    for state in states:
        if len(states) >= count:
            break
        states += dict.fromkeys(child for _, child, _ in problem.successors(state) if child not in states)
    return states[:count]


def _exact_costs(problem: Searchable, found: Audit, chosen: list[int], budget: Budget) -> dict[int, Number | None]:
    """The chosen states' true costs, with None at a dead end. One that is past the work limit is left out."""
    if found.space.complete:
        return {i: found.cost.get(i) for i in chosen}
    known: dict[int, Number | None] = {}
    with suppress(OutOfWork):
        guide = problem.guide(budget)
        for i in chosen:
            goal = cheapest_path(problem, found.space.states[i], guide, budget)
            known[i] = goal.g if goal else None
    return known
