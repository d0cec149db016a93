"""The values that h may take in one state."""

from typing import Annotated

from pydantic import Field

from renderers.document import Text
from renderers.document.phrases import words
from renderers.maths import maths
from runner.basics.budget import OutOfWork
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import instruct, say
from runner.exercise.question import Question
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.model import Name, OneOf
from runner.topics.search.algorithms.spaces import Limits, explore, limits_on_h, true_costs
from runner.topics.search.forms import common
from runner.topics.search.parsing.state_names import Directory
from runner.topics.search.problem import Searchable, missing_heuristic
from runner.topics.search.working.heuristics import definitions
from runner.topics.search.working.notation import Notation
from runner.topics.search.working.ranges import Ranges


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
        index = Directory(problem, space.states).index(self.state, self.place("state"))
        limits = limits_on_h(problem, space, index)
        ranges = Ranges(Notation(problem, context.numerals), space.states[index], limits)
        data = {"admissible": [0, limits.true_cost], "consistent": limits.consistent()}
        return Answer(
            data,
            lambda: ranges.write_up(context.budget.afresh()),
            sketch=ranges.sketch,
            quantities=lambda: {("admissible", 2): common.true_cost(space.states[index])},
        )
