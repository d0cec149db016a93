"""Whether a heuristic is admissible and consistent."""

from itertools import chain, islice
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from renderers.document import Block, Code, Heading, Strong, Table, Text
from renderers.maths import Math, equation, maths
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import (
    agree,
    bullets,
    cost,
    costs,
    counted,
    decimal,
    lead,
    para,
    result,
    say,
    series,
    shortened,
)
from runner.exercise.question import Question
from runner.reading.errors import Faults, quoted, suggest
from runner.reading.model import ANY_SCALAR, Count
from runner.topics.search.algorithms.cheapest import cheapest_path
from runner.topics.search.algorithms.search import MOST_LISTED, State
from runner.topics.search.algorithms.spaces import Audit, audit, layers
from runner.topics.search.problem import Searchable

DEFAULT_STATES = 30
MOST_ROWS, MOST_NAMED = 150, 8

_ADMISSIBLE, _CONSISTENT = maths("h(n) ≤ {}", "true cost"), maths("h(n) ≤ c + h(n′)")


def _choice(node: object) -> int | list[str]:
    if isinstance(node, str):
        return int(node) if node.isascii() and node.isdigit() and len(node) < 10 else [str(node)]
    if isinstance(node, list) and all(isinstance(name, str) for name in node):
        return list(map(str, node))
    raise ValueError("this must be a number, or a list of state names in quotes")


class HeuristicCheck(Question[Searchable]):
    """Admissibility and consistency, worked out for some states and judged over all that can be reached.

    Answer: `admissible` and `consistent` (null if there are too many states and no counter-example was met);
    `overestimates` (states) and `inconsistent` (`[from, to]`), sorted, up to 1,000; `states` (by name: `h` and
    `true_cost`, which is null at a dead end and absent if it is past the work limit).
    """

    headlines = ("admissible", "consistent")
    advice = "lower 'depth' or 'states'"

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

    def wording(self, problem: Searchable) -> Text:
        first = "" if self.depth is None else f"Give h for every state down to level {self.depth}. "
        which: Text = ""
        if self.states:
            which = say(" Work both tests out for {}.", self._named(problem, self.states))
        return say("{}Is the heuristic admissible? Is it consistent?{}", first, which)

    @staticmethod
    def _named(problem: Searchable, states: int | list[str]) -> Text:
        if isinstance(states, list):
            return series(map(Code, states))
        if states > MOST_NAMED:
            return f"the first {states:,} states that breadth-first search generates after the start"
        first = islice(chain.from_iterable(layers(problem, Budget())), 1, states + 1)
        return series(Code(problem.name(state)) for state in first) or "every state after the start"

    def algorithms(self, problem: Searchable) -> list[Any]:
        return [audit]

    def answer(self, problem: Searchable, context: Context) -> Answer:
        found = audit(problem, context.budget)
        true_costs = _true_costs(problem, found, chosen := self._chosen(problem, found), context.budget.afresh())
        if not found.complete:
            found.cost |= {i: true for i, true in true_costs.items() if true is not None}
        over = found.overestimates()
        listed = []
        if self.depth is not None:
            listed = list(
                islice(layers(problem, context.budget.afresh(), past_goals=False), min(self.depth, 10**9) + 1)
            )

        def name(i: int) -> str:
            return problem.name(found.states[i])

        otherwise = True if found.complete else None
        data: dict[str, Any] = {
            "admissible": False if over else otherwise,
            "consistent": False if found.inconsistent else otherwise,
            "overestimates": sorted(map(name, over))[:MOST_LISTED],
            "inconsistent": [*map(list, sorted({(name(i), name(j)) for i, j, _ in found.inconsistent})[:MOST_LISTED])],
            "states": {
                name(i): {"h": found.h[i]} | ({"true_cost": true_costs[i]} if i in true_costs else {}) for i in chosen
            },
        }
        return Answer(data, lambda: _Report(problem, found, true_costs).blocks(listed, chosen, data))

    def _chosen(self, problem: Searchable, found: Audit) -> list[int]:
        if not isinstance(self.states, list):
            everyone = range(len(found.states))
            return list(everyone[:DEFAULT_STATES] if self.states is None else everyone[1 : self.states + 1])
        index = {problem.name(state): i for i, state in enumerate(found.states)}
        if not found.complete and not index.keys() >= set(self.states):
            raise OutOfWork
        with Faults() as faults:
            for i, name in enumerate(self.states):
                if name not in index:
                    faults.add(
                        self.place("states", i), f"no reachable state is called {quoted(name)}; {suggest(name, index)}"
                    )
        return [index[name] for name in dict.fromkeys(self.states)]


def _true_costs(problem: Searchable, found: Audit, chosen: list[int], budget: Budget) -> dict[int, Number | None]:
    """None at a dead end. A state is left out if its cost is past the work limit."""
    if found.complete:
        return {i: found.cost.get(i) for i in chosen}
    known: dict[int, Number | None] = {}
    try:
        guide = problem.guide(budget)
        for i in chosen:
            goal = cheapest_path(problem, found.states[i], guide, budget)
            known[i] = goal.g if goal else None
    except OutOfWork:
        pass
    return known


class _Report:
    def __init__(self, problem: Searchable, found: Audit, true_costs: dict[int, Number | None]) -> None:
        self.problem, self.found, self.true_costs = problem, found, true_costs

    def blocks(self, listed: list[list[State]], chosen: list[int], data: dict[str, Any]) -> list[Block]:
        blocks: list[Block] = []
        if listed:
            rows: list[list[Text]] = [
                [str(n), self._name(state), self._h(state)] for n, level in enumerate(listed) for state in level
            ]
            caption = (
                f"The heuristic for every state down to level {len(listed) - 1}, at the level where it first appears."
            )
            blocks.append(Table(["Level", "State", maths("h")], shortened(rows, MOST_ROWS), caption, "rlr"))
        blocks.append(
            para(
                "A heuristic is {} if {} in every state n, "
                "where the true cost is that of a cheapest path from n to a "
                "goal. It is {} if {} for every move from n to n′ with cost c.",
                *(Strong("admissible"), _ADMISSIBLE, Strong("consistent"), _CONSISTENT),
            )
        )
        if chosen:
            blocks += self._tests(chosen)
        blocks += [
            Heading("All reachable states" if self.found.complete else "Beyond these states", 2),
            *self._overall(),
        ]
        (first, a), (second, b) = ((word, data[word]) for word in ("admissible", "consistent"))
        if a is None and b is None:
            return [
                *blocks,
                result("{}: there are too many states, and no counter-example was met.", Strong("Not settled")),
            ]
        words = [
            Strong({True: w, False: f"not {w}", None: f"not known to be {w}"}[v]) for w, v in ((first, a), (second, b))
        ]
        return [
            *blocks,
            result("The heuristic is {} {} {}.", words[0], "but" if (a is True) != (b is True) else "and", words[1]),
        ]

    def _name(self, state: State) -> Code:
        return Code(self.problem.name(state))

    def _h(self, state: State) -> Math:
        return equation(*self.problem.h_working(state), decimal(self.problem.h(state)))

    def _tests(self, chosen: list[int]) -> list[Block]:
        problem, admissible, consistent = self.problem, [], []
        for i in chosen[: MOST_ROWS * 10]:
            state, h = self.found.states[i], self.found.h[i]
            test: list[Text] = ["too costly to find", "", "not known"]
            if (true := self.true_costs.get(i)) is not None:
                test = [cost(true), costs("{} ≤ {}" if h <= true else "{} > {}", h, true), _holds(h <= true)]
            elif i in self.true_costs:
                test = ["no path to a goal", costs("{} ≤ ∞", h), _holds(True)]
            admissible.append([self._name(state), self._h(state), *test])
            for n, (action, child, price) in enumerate(problem.successors(state)):
                holds = h <= (bound := price + (rest := problem.h(child)))
                move = (
                    self._name(child) if action == problem.name(child) else say("{} to {}", action, self._name(child))
                )
                working = costs("{} ≤ {} + {} = {}" if holds else "{} > {} + {} = {}", h, price, rest, bound)
                consistent.append([self._name(state) if n == 0 else "", move, working, _holds(holds)])
        which = agree(len(chosen), "one state", f"{len(chosen):,} states")
        head: list[Text] = [say("State {}", maths("n")), maths("h(n)"), "True cost", _ADMISSIBLE, "Holds"]
        blocks: list[Block] = [Table(head, shortened(admissible, MOST_ROWS), f"Admissibility for {which}.", "lrrrl")]
        if consistent:
            head = [head[0], say("Move to {}", maths("n′")), _CONSISTENT, "Holds"]
            caption = f"Consistency for every move from {agree(len(chosen), 'that state', 'those states')}."
            blocks.append(Table(head, shortened(consistent, MOST_ROWS), caption, "llrl"))
        return blocks

    def _overall(self) -> list[Block]:
        found, over = self.found, self.found.overestimates()
        scope = counted(len(found.states), "state"), counted(found.moves, "move")
        opening = lead("The same tests were made on everything that can be reached from the start: {} and {}.", *scope)
        if not found.complete:
            opening = lead("There are too many states to test them all. The tests covered {} and {}.", *scope)
        first: Text = "The heuristic never overestimates." if found.complete else "No overestimate was found."
        if over:
            i, exact = over[0], found.complete or over[0] in self.true_costs
            first = say(
                "The heuristic overestimates in {}{}. At {}, {}, but a goal can be reached for {}{}.",
                *("" if found.complete else "at least ", counted(len(over), "state"), self._name(found.states[i])),
                *(maths("h = {}", self._h(found.states[i])), cost(found.cost[i]), "" if exact else " or less"),
            )
        second: Text = say("{} holds on every move{}.", _CONSISTENT, "" if found.complete else " tested")
        if found.inconsistent:
            i, j, price = found.inconsistent[0]
            second = say(
                "Consistency fails on {}. From {} to {}, {}.",
                *(counted(len(found.inconsistent), "move"), self._name(found.states[i]), self._name(found.states[j])),
                costs("h(n) = {} > {} + {} = c + h(n′)", found.h[i], price, found.h[j]),
            )
        return [opening, bullets([first, second])]


def _holds(holds: bool) -> Text:
    return "yes" if holds else Strong("no")
