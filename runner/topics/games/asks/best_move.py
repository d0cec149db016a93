"""The best move, and why."""

from collections.abc import Hashable
from typing import Any

from renderers.document import Block, Text
from runner.basics.budget import DEFAULT_NODES, OutOfWork
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Path, Rule, best, entry, first_best, largest, pick, smallest
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say, sentences
from runner.exercise.question import child_key, old_to_new
from runner.reading.errors import SpecError
from runner.topics.games.algorithms.trees import minimax
from runner.topics.games.algorithms.values import Turn, backed_up, below, merit
from runner.topics.games.asks._positions import ValuingQuestion
from runner.topics.games.forms import game_tree
from runner.topics.games.parsing.moves import every_move_name, move_names
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.value_format import stored
from runner.topics.games.working.move_values import MoveValues

_MOST_MARKED = 9
_MOST_IN_A_GRID = 60
_GRID_WIDTH = 6


class BestMove(ValuingQuestion):
    """Each move's exact value, and the best of them. A player must be to move.

    Answer: `value`, `best` (every move that ties, in move order) and `moves` (each move's value).
    """

    subject = "Best move by minimax"
    headlines = ("value", "best")
    differences = old_to_new(best="best move", moves="value of {name}")

    def check(self, problem: GameProblem) -> None:
        self.refuse_unknown(problem)
        super().check(problem)
        turn = problem.turn(self.position(problem))
        place = self.place("after" if self.after else "ask")
        if turn is Turn.OVER:
            raise SpecError(place, "no player is to move, as the game is over; ask about an earlier position")
        if turn is Turn.CHANCE:
            raise SpecError(place, "no player is to move, as chance comes next; add its outcome to 'after'")
        if self.depth == 0:
            raise SpecError(self.place("depth"), "choosing a move needs a 'depth' of 1 or more")

    def wording(self, problem: GameProblem) -> Text:
        player = problem.mover(problem.turn(self.position(problem)))
        return sentences(say("What is the best move for {player}, and why?", player=player), self.horizon(problem))

    def form(self, problem: GameProblem) -> Form:
        state = self.position(problem)
        turn = problem.turn(state)
        names = move_names(problem, state)
        pieces: list[Piece] = []
        best_rule = value_rule = None
        if len(names) <= _MOST_IN_A_GRID:
            pieces.append(_grid([Cell(("moves", move), problem.value_type, name) for move, name in names.items()]))
            if not problem.players:
                values = {move: entry("moves", move) for move in names}
                best_rule = best(game_tree.merits(turn, values))
                value_rule = (largest if turn is Turn.MAX else smallest)(*values.values())
        offered = len(names) <= game_tree.MOST_TICKS
        known = names if offered else every_move_name(problem, state)
        pieces.append(Cell(("best",), CellType.SET, say("Best move, or all that tie"), known, offered, best_rule))
        pieces.append(Cell(("value",), problem.value_type, say("Value of the position"), rule=value_rule))
        marks = {"best": 2, "value": 1} | ({"moves": 2} if len(names) <= _MOST_MARKED else {})
        return Form(pieces, marks, lines=4)

    def algorithms(self, problem: GameProblem) -> list[Any]:
        return [minimax, backed_up, type(problem).value, *problem.sources()]

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        state = self.position(problem)
        turn = problem.turn(state)
        if context.budget.limit <= DEFAULT_NODES and problem.is_beyond_reach(state, self.depth):
            raise OutOfWork(
                f"cannot be searched to the end of the game within the limit of {context.budget.limit:,} nodes; "
                "give it a 'depth', such as 4, or raise 'limits: {nodes: N}'"
            )
        valuer = problem.valuer(context.budget)
        values = {move: valuer.value(child, below(turn, self.depth)) for move, child, _ in problem.options(state)}
        value = backed_up(turn, [(1, each) for each in values.values()])
        moves = [move for move in values if merit(turn, values[move]) == merit(turn, value)]
        working = MoveValues(problem, state, self.depth, valuer, values, moves, context, context.budget.visited)

        def write_up() -> list[Block]:
            return [*self.evaluation_in_key(problem), *working.write_up()]

        data = {"value": stored(value), "best": moves, "moves": {move: stored(each) for move, each in values.items()}}
        names: dict[Path, Hashable] = {("moves", move): (state, self.depth, child_key("/", move)) for move in values}
        names["value",] = state, self.depth, "/"
        every = [same for move in moves for same in problem.equivalents(state, move)]
        leeway: dict[Path, AnyOf] = {("best",): AnyOf([every])} if every != moves else {}

        def from_payoffs() -> list[tuple[Path, Rule]]:
            payoffs = {move: entry("moves", move) for move in values}
            merits = game_tree.merits(turn, payoffs)
            return [(("best",), best(merits)), (("value",), pick(first_best(merits), payoffs))]

        return Answer(
            data,
            write_up,
            sketch=working.sketch,
            quantities=lambda: names,
            leeway=lambda: leeway,
            derivations=lambda earlier: from_payoffs() if problem.players else [],
        )


def _grid(cells: list[Cell]) -> Grid:
    """Each row of moves stands over a row of their blanks."""
    width = -(-len(cells) // -(-len(cells) // _GRID_WIDTH))
    rows: list[list[Text | Cell]] = []
    for start in range(0, len(cells), width):
        some = cells[start : start + width]
        padding = [""] * (width - len(some))
        rows += [[say("Move"), *(cell.label for cell in some), *padding], [say("Value"), *some, *padding]]
    return Grid([], rows, say("The value of each move."))
