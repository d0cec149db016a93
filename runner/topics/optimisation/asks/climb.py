"""Hill climbing by steepest steps."""

from pydantic import Field

from renderers.document import Block, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Form
from runner.exercise.prose import para, say
from runner.exercise.question import Question, old_to_new
from runner.reading.model import RawNode
from runner.topics.optimisation.algorithms.local_search import State, climb
from runner.topics.optimisation.forms import states
from runner.topics.optimisation.forms.climbing import ClimbForm
from runner.topics.optimisation.problem import Landscape
from runner.topics.optimisation.problem.function import Function
from runner.topics.optimisation.working import climbing

_USUAL_ROWS = 8


class Climb(Question[Landscape]):
    """Hill climbing: move to the best neighbour while it is better.

    Answer: `path`, the states from the start, and their `values`; the last `state` and its `value`; the start's
    `neighbours`, each with `state` and `value`; `best_neighbours`, how many of those tie for best.
    """

    subject = "Hill climbing"

    start: RawNode = Field(description="The first state.")

    advice = "start nearer to an optimum"
    headlines = ("state", "value")
    prompt_suffices = True
    computed_by = (climb,)
    differences = old_to_new(
        state="the climb stops at", value="the last value", best_neighbours="the number of best neighbours"
    )

    def check(self, problem: Landscape) -> None:
        problem.read(self.start)

    def wording(self, problem: Landscape) -> Text:
        return say("Run hill climbing, and give each state that it reaches, with its value.")

    def givens(self, problem: Landscape) -> list[Block]:
        return [para("Start at {state}.", state=problem.shown(problem.read(self.start)))]

    def conventions(self, problem: Landscape) -> list[Text]:
        return [
            say("Hill climbing moves to the best neighbour, and stops when no neighbour is strictly better."),
            problem.neighbourhood(),
        ]

    def form(self, problem: Landscape) -> Form:
        usual = sum(len(values) - 1 for values in problem.ranges) if isinstance(problem, Function) else problem.width
        return ClimbForm(problem, problem.read(self.start), self.rows or min(usual, _USUAL_ROWS)).form()

    def answer(self, problem: Landscape, context: Context) -> Answer:
        path = climb(problem, problem.read(self.start), context.budget)
        first, last = path[0], path[-1]
        data = {
            "path": [problem.stored(look.state) for look in path],
            "values": [look.value for look in path],
            "state": problem.stored(last.state),
            "value": last.value,
            "best_neighbours": len(first.best),
            "neighbours": [{"state": problem.stored(each), "value": value} for each, value in first.neighbours.items()],
        }
        written: dict[Path, State] = {("path", row): look.state for row, look in enumerate(path, 1)}
        written["state",] = last.state
        return Answer(
            data,
            lambda: climbing.write_up(problem, path, context.numerals),
            entries=lambda: states.entries(problem, written),
            leeway=lambda: states.leeway(problem, written),
            steps=len(path) - 1,
        )
