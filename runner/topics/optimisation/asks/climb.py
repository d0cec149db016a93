"""Hill climbing by steepest steps."""

from itertools import islice

from pydantic import Field

from renderers.document import Block, Span, Strong, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import (
    EMPTY,
    Operand,
    Path,
    Rule,
    by_sign,
    entry,
    largest,
    listed,
    pick,
    smallest,
    summed,
)
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import para, say
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.reading.model import RawNode
from runner.topics.optimisation.algorithms.local_search import State, climb
from runner.topics.optimisation.forms import states
from runner.topics.optimisation.forms.states import STAY, best_move, known, move_from, parts_at, value_heading
from runner.topics.optimisation.problem import Landscape
from runner.topics.optimisation.problem.function import Function
from runner.topics.optimisation.problem.queens import Queens
from runner.topics.optimisation.working import climbing

MOST_ASKED = 30
"""By default, the neighbours' values are asked for only up to so many."""
_MOST_OFFERED = 90
_MOST_FOLLOWED = 12

Choice = tuple[Rule, dict[str, Operand]]
"""The best move from a row, and the state that each move leads to."""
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

    def mistaken_answers(self, problem: Landscape, answer: Answer, budget: Budget) -> Mistakes:
        start = answer.data["values"][0]
        gains = [problem.sign * (each["value"] - start) for each in answer.data["neighbours"]]
        yield {"best_neighbours": len(gains)}, say("It counts all the neighbours.")
        yield {"best_neighbours": sum(gain > 0 for gain in gains)}, say("It counts those that beat the start.")
        yield ({"best_neighbours": sum(gain < 0 for gain in gains)}, say("It counts those worse than the start."))
        yield {"best_neighbours": gains.count(0)}, say("It counts those that equal the start.")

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
            derivations=lambda _: [*_copied_value(problem, len(first.neighbours)), *_copied_state(self.form(problem))],
        )


@frozen
class ClimbForm:
    problem: Landscape
    start: State
    steps: int

    def form(self) -> Form:
        problem = self.problem
        neighbours = list(islice(problem.neighbours(self.start), _MOST_OFFERED + 1))
        pieces: list[Piece] = []
        count = first = None
        if len(neighbours) <= _MOST_OFFERED:
            values = {str(i): entry("neighbours", i, "value") for i in range(1, len(neighbours) + 1)}
            best = (largest if problem.sign > 0 else smallest)(*values.values())
            if len(neighbours) <= MOST_ASKED:
                count = summed(by_sign(value - best, 0, 1, 0) for value in values.values())
                ends: dict[str, Operand] = {str(i): known(problem, each) for i, each in enumerate(neighbours, 1)}
                first = best_move(problem, entry("values", 1), values), ends
            pieces.append(self._neighbours(neighbours))
        choices = [first, *(self._choice(row) for row in range(2, self.steps + 1))]
        label = say("How many of the start's neighbours have the best value?")
        pieces += [
            Cell(("best_neighbours",), CellType.NUMBER, label, rule=count),
            self._table(choices),
            problem.cell(("state",), say("The climb stops at"), self._last(choices)),
        ]
        marks = {"neighbours": 2} if len(neighbours) <= MOST_ASKED else {}
        return Form(pieces, marks | {"best_neighbours": 1, "path": 2, "values": 2, "state": 1}, lines=4)

    def _neighbours(self, neighbours: list[State]) -> Grid:
        problem = self.problem
        cells = {}
        for i, state in enumerate(neighbours, 1):
            label = say("Value of {state}", state=problem.shown(state))
            cells[state] = Cell(("neighbours", i, "value"), CellType.NUMBER, label)
        rows: list[list[Text | Span | Cell]]
        if not isinstance(problem, Queens):
            rows = [[problem.shown(state), cell] for state, cell in cells.items()]
            return Grid([problem.heading(), value_heading(problem)], rows, say("The neighbours of the start."))

        def square(column: int, row: int) -> Text | Cell:
            return cells.get((*self.start[:column], row, *self.start[column + 1 :])) or Strong(words("Q"))

        rows = [[str(row), *(square(column, row) for column in range(problem.width))] for row in problem.rows]
        caption = say("The start. In each free square, write the value with that column's queen moved there.")
        return Grid([words("Row"), *map(str, problem.rows)], rows, caption)

    def _choice(self, row: int) -> Choice | None:
        parts = parts_at(self.problem, ("path", row))
        if row > _MOST_FOLLOWED or not (found := move_from(self.problem, parts, entry("values", row))):
            return None
        return found[0], {name: listed(parts) for name, parts in found[1].items()}

    def _table(self, choices: list[Choice | None]) -> Grid:
        problem = self.problem

        def value(row: int) -> Cell:
            rule = problem.value_rule(parts_at(problem, ("path", row))) if row > 1 else None
            return Cell(("values", row), CellType.NUMBER, say("Value at step {step}", step=row - 1), rule=rule)

        rows: list[list[Text | Span | Cell]] = [["0", problem.shown(self.start), value(1)]]
        for step, choice in enumerate(choices, 1):
            rule = choice and pick(choice[0], {STAY: EMPTY} | choice[1])
            state = problem.cell(("path", step + 1), say("State at step {step}", step=step), rule)
            rows.append([str(step), state, value(step + 1)])
        caption = say("The climb, until it stops. You may not need every row.")
        return Grid([words("Step"), problem.heading(), value_heading(problem)], rows, caption)

    def _last(self, choices: list[Choice | None]) -> Rule | None:
        """The first of the student's rows from which no move is better."""
        last = entry("path", len(choices) + 1)
        for row, choice in reversed(list(enumerate(choices, 1))):
            if choice is None:
                return None
            here = entry("path", row) if row > 1 else known(self.problem, self.start)
            moves = pick(choice[0], {STAY: 0} | dict.fromkeys(choice[1], 1))
            last = pick(moves, {"0": here, "1": last})
        return last


def _copied_state(form: Form) -> list[tuple[Path, Rule]]:
    """Where no rule can tell at which of the student's rows the climb stops, it may be any."""
    cells = {cell.path: cell for cell in form.cells()}
    return [(("state",), entry(*path)) for path in cells if path[0] == "path" and not cells["state",].rule]


def _copied_value(problem: Landscape, neighbours: int) -> list[tuple[Path, Rule]]:
    """The value after the first step is copied from the student's table of the neighbours."""
    if not 0 < neighbours <= MOST_ASKED:
        return []
    values = {str(i): entry("neighbours", i, "value") for i in range(1, neighbours + 1)}
    return [(("values", 2), pick(best_move(problem, entry("values", 1), values), values))]
