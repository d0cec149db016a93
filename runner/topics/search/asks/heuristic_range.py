"""The values that h may take in one state."""

from typing import Annotated

from pydantic import Field

from renderers.document import Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from renderers.pictures import Edge, Graph, TreeNode
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import instruct, joined, line, para, say
from runner.exercise.question import Question
from runner.exercise.shortening import MOST_EXAMPLES, listing, shortened
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.model import Name, OneOf
from runner.topics.search.algorithms.cheapest import Guide, cheapest_path
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.algorithms.spaces import Limits, Neighbour, explore, limits_on_h, true_costs
from runner.topics.search.forms import common
from runner.topics.search.parsing.state_names import StateFinder
from runner.topics.search.problem import Searchable, missing_heuristic
from runner.topics.search.working import paths
from runner.topics.search.working.heuristics import definitions
from runner.topics.search.working.notation import Notation

MOST_MOVES_DRAWN = 16


class HeuristicRange(Question[Searchable]):
    """The values of h in one state, from 0 up, that its own true cost and its own moves in and out allow.

    Answer: `admissible` and `consistent`, each `[low, high]`. It is null if no value will do, and `high` is null if
    there is no upper bound.
    """

    subject = "Range of a heuristic"
    headlines = ("admissible", "consistent")
    computed_by = (explore, true_costs, limits_on_h, Limits)

    state: Name = Field(description="The state's name. Its own h, if it has one, is ignored.")
    scope: Annotated[str, OneOf("all", "reachable")] = Field(
        "all", description="On a `graph`, `reachable` ignores the moves from nodes that the start cannot reach."
    )

    def check(self, problem: Searchable) -> None:
        if problem.tabulated and self.state not in (names := problem.known_states()):
            raise SpecError(
                self.place("state"), f"no node is called {quoted(self.state)}; {suggest(self.state, names)}"
            )

    def wording(self, problem: Searchable) -> Text:
        return say(
            "With h fixed in every other state, for which values of {h} is it admissible at {state}? "
            "For which is it consistent on every move into and out of {state}?",
            h=maths("h({})", self.state),
            state=self.state,
        )

    def specifics(self, problem: Searchable) -> list[Text]:
        template = "Only {h} varies. Judge admissibility at {state}, and consistency on every move into and out of it."
        return [say(template, h=maths("h({})", self.state), state=self.state)]

    def conventions(self, problem: Searchable) -> list[Text]:
        told = [
            *definitions(),
            *missing_heuristic(problem),
            say("A value of h is 0 or more."),
            instruct("Write “none” if there is no greatest value, and in both blanks if no value will do."),
        ]
        if not problem.tabulated or self.scope == "reachable":
            told.append(say("Only the states that can be reached from the start are judged."))
        return told

    def form(self, problem: Searchable) -> Form:
        def row(key: str, title: str) -> list[Text | Cell]:
            least = Cell((key, 1), CellType.NUMBER, say("{test}: least value", test=title))
            return [title, least, Cell((key, 2), CellType.NUMBER, say("{test}: greatest value", test=title))]

        rows = [row("admissible", words("Admissible")), row("consistent", words("Consistent"))]
        table = Grid([maths("h({})", self.state), words("Least value"), words("Greatest value")], rows)
        return Form([table], {"admissible": 1, "consistent": 1}, lines=6)

    def answer(self, problem: Searchable, context: Context) -> Answer:
        space = explore(problem, context.budget, problem.unreached() if self.scope == "all" else ())
        if not space.complete:
            raise OutOfWork
        index = StateFinder(problem, space.states).index(self.state, self.place("state"))
        limits = limits_on_h(problem, space, index)
        ranges = _Working(Notation(problem, context.numerals), space.states[index], limits)
        data = {"admissible": [0, limits.true_cost], "consistent": limits.consistent()}
        return Answer(
            data,
            lambda: ranges.write_up(context.budget.afresh()),
            sketch=ranges.sketch,
            quantities=lambda: {("admissible", 2): common.true_cost(space.states[index])},
        )


@frozen
class _Working:
    notation: Notation
    state: State
    limits: Limits

    def write_up(self, budget: Budget) -> list[Block]:
        blocks: list[Block] = [self._true_cost(budget)]
        moves = len(self.limits.before) + len(self.limits.after)
        if 0 < moves <= MOST_MOVES_DRAWN:
            blocks.append(self._figure())
        blocks.append(
            self._table() if moves else para("No move links it to another state, so any value is consistent.")
        )
        admissible = Strong(self._range(0, self.limits.true_cost))
        return [
            *blocks,
            Result([para("It is admissible for {admissible}.", admissible=admissible), self._consistent()]),
        ]

    def sketch(self) -> list[Block]:
        bounds = [*map(self._from_below, self.limits.before), *map(self._from_above, self.limits.after)]
        return [Paragraph(listing(bounds, lambda bound: bound, MOST_EXAMPLES, "; "))] if bounds else []

    def _h(self, state: State) -> Math:
        return maths("h({})", self.notation.problem.short_name(state))

    def _range(self, least: Number, greatest: Number | None) -> Math:
        exact = self.notation.exact
        if greatest is None:
            return maths("{} ≥ {}", self._h(self.state), exact(least))
        if least == greatest:
            return maths("{} = {}", self._h(self.state), exact(least))
        return maths("{} ≤ {} ≤ {}", exact(least), self._h(self.state), exact(greatest))

    def _true_cost(self, budget: Budget) -> Paragraph:
        notation = self.notation
        state = notation.state(self.state)
        goal = cheapest_path(notation.problem, self.state, Guide(lambda state: 0), budget)
        if not goal:
            return para("No goal can be reached from {state}, so no value of h there is too high.", state=state)
        if not goal.parent:
            return para("{state} is a goal, so its true cost is 0.", state=state)
        return para(
            "A cheapest path from {state} to a goal is {path}, so its true cost is {sum}.",
            state=state,
            path=paths.path_text(notation, goal),
            sum=notation.path_cost(goal),
        )

    def _from_below(self, other: Neighbour) -> Math:
        difference = maths("{} − {}", self.notation.exact(other.h), self.notation.exact(other.cost))
        worked = self.notation.numerals.equation(difference, value=other.h - other.cost)
        return maths("{} ≥ {}", self._h(self.state), worked)

    def _from_above(self, other: Neighbour) -> Math:
        return maths("{} ≤ {}", self._h(self.state), self.notation.sum(other.cost, other.h))

    def _table(self) -> Table:
        def row(tail: State, head: State, cost: Number, bound: Math) -> list[Text]:
            test = maths("{} ≤ {} + {}", self._h(tail), self.notation.exact(cost), self._h(head))
            return [joined(map(self.notation.state, (tail, head)), " → "), test, bound]

        rows = [row(other.state, self.state, other.cost, self._from_below(other)) for other in self.limits.before]
        rows += [row(self.state, other.state, other.cost, self._from_above(other)) for other in self.limits.after]
        caption = say("Consistency: a move in gives a lower bound, and a move out an upper bound.")
        return Table([words("Move"), words("Needs"), words("So")], shortened(rows, paths.MOST_MOVES), caption)

    def _consistent(self) -> Paragraph:
        least = self.limits.least()
        greatest = self.limits.greatest()
        if greatest is None or least <= greatest:
            return para("It is consistent for {consistent}.", consistent=Strong(self._range(least, greatest)))
        return para(
            "It is consistent for {nothing}: it would have to be at least {least} and at most {greatest}.",
            nothing=Strong(words("no value")),
            least=self.notation.number(least),
            greatest=self.notation.number(greatest),
        )

    def _figure(self) -> Figure:
        """The moves in on the left and the moves out on the right, so a neighbour may be drawn twice."""
        problem = self.notation.problem
        numerals = self.notation.numerals
        nodes = [TreeNode([*problem.label(self.state), "h = ?"], stressed=True)]
        edges = []
        for inwards, others in ((True, self.limits.before), (False, self.limits.after)):
            bound = self.limits.least() if inwards else self.limits.greatest()
            for other in others:
                ends = (len(nodes), 0) if inwards else (0, len(nodes))
                sets_bound = bound == (other.h - other.cost if inwards else other.cost + other.h)
                edges.append(Edge(*ends, numerals.text(other.cost), stressed=sets_bound))
                h = f"h {numerals.relation(other.h)} {numerals.text(other.h)}"
                nodes.append(TreeNode([*problem.label(other.state), h]))
        name = problem.short_name(self.state)
        caption = say("The moves into and out of {state}. Those in heavy lines set the bounds.", state=name)
        alt = line("The neighbours of {state}; the table that follows lists them.", state=name)
        return Figure(Graph(nodes, edges, directed=True, layout="across"), caption, alt)
