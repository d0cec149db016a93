"""The best move, and why."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from renderers.document import Block, Strong, Table, Text, plain
from renderers.maths import equation
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import agree, joined, numeral, result, say, series, with_decimal
from runner.reading.errors import SpecError
from runner.topics.games.algorithms.trees import minimax
from runner.topics.games.algorithms.values import Depth, State, Turn, Valuer, backed_up, below, is_leaf, tree_size
from runner.topics.games.positions import ValuingQuestion, combined
from runner.topics.games.problem import Playable, horizon, in_words, mover
from runner.topics.games.working.valued_trees import ValuedTree

MOST_ROWS, SHORT_LIST, SMALL_TREE = 60, 10, 32


class BestMove(ValuingQuestion):
    """Each move's exact value, and the best of them. A player must be to move.

    Answer: `value`, `best` (every move that ties, in move order) and `moves` (each move's value).
    """

    headlines = ("value", "best")

    def check(self, problem: Playable) -> None:
        super().check(problem)
        turn, place = problem.turn(self.position(problem)), self.place("after" if self.after else "ask")
        if turn is Turn.OVER:
            raise SpecError(place, "no player is to move, as the game is over; ask about an earlier position")
        if turn is Turn.CHANCE:
            raise SpecError(place, "no player is to move, as chance comes next; add its outcome to 'after'")
        if self.depth == 0:
            raise SpecError(self.place("depth"), "choosing a move needs a 'depth' of 1 or more")

    def wording(self, problem: Playable) -> Text:
        player = mover(problem, problem.turn(self.position(problem)))
        return say("What is {}'s best move{}, looking {}, and why?", player, self.whence(), horizon(self.depth))

    def algorithms(self, problem: Playable) -> list[Any]:
        return [minimax, backed_up, type(problem).value, *problem.sources()]

    def answer(self, problem: Playable, context: Context) -> Answer:
        state, valuer = self.position(problem), problem.valuer(context.budget)
        rest = below(turn := problem.turn(state), self.depth)
        values = {move: valuer.value(child, rest) for move, child, _ in problem.options(state)}
        value, positions = backed_up(turn, [(1, each) for each in values.values()]), context.budget.visited
        best = [move for move in values if values[move] == value]

        def write_up() -> list[Block]:
            context.budget.spent = 0  # finding the replies must not fail where finding the values did not
            return [
                *self.untold(problem),
                *problem.method(state, self.depth, positions),
                *self._picture(problem, state, values, best),
                self._table(problem, state, valuer, best),
                self._result(problem, turn, values, best),
            ]

        return Answer({"value": value, "best": best, "moves": values}, write_up)

    def _picture(self, game: Playable, state: State, values: dict[str, Number], best: list[str]) -> list[Block]:
        if figure := game.value_map(state, values, best):
            return [figure]
        with suppress(OutOfWork):
            tree_size(game, state, self.depth, Budget(10 * SMALL_TREE), most=SMALL_TREE)
            return [ValuedTree(game, minimax(game, ("", state, 1), self.depth, Budget())).figure()]
        return []

    def _table(self, game: Playable, state: State, valuer: Valuer, best: list[str]) -> Table:
        rest, options = below(game.turn(state), self.depth), game.options(state)
        listed = options if len(options) <= MOST_ROWS else sorted(options, key=lambda o: o[0] not in best)[:MOST_ROWS]
        states = all(len(game.label(child)) in (1, 2) and game.turn(child) is not Turn.CHANCE for _, child, _ in listed)
        alike: dict[Hashable, tuple[list[Text], list[Text]]] = {}  # in a long list, such moves share a row
        for move, child, _ in listed:
            rest_of_row = [*[in_words(game, child)] * states, numeral(valuer.value(child, rest))]
            rest_of_row.append(_origin(game, valuer, child, rest))
            key = tuple(map(plain, rest_of_row)) if len(listed) > SHORT_LIST else move
            alike.setdefault(key, ([], rest_of_row))[0].append(Strong(move) if move in best else move)
        rows: list[list[Text]] = [[joined(moves), *rest_of_row] for moves, rest_of_row in alike.values()]
        part = (
            "Each move's value"
            if len(listed) == len(options)
            else f"The values of {len(listed)} of the {len(options):,} moves"
        )
        head = ["Move", *["Leads to"] * states, "Value", "Where it comes from"]
        return Table(head, rows, f"{part}, with the best in bold.", "llrl" if states else "lrl")

    def _result(self, game: Playable, turn: Turn, values: dict[str, Number], best: list[str]) -> Block:
        player, value = mover(game, turn), with_decimal(values[best[0]])
        meaning = game.meaning(values[best[0]], self.depth)
        if len(values) == 1:
            return result("{}'s only move is {}, with the value {}.{}", player, Strong(best[0]), value, meaning)
        if len(best) == len(values):
            tied = series(map(Strong, best)) if len(best) <= 4 else Strong(f"all {len(best):,} moves")
            return result(
                "It makes no difference what {} plays: {} tie, with the value {}.{}", player, tied, value, meaning
            )
        runner_up = backed_up(turn, [(1, each) for move, each in values.items() if move not in best])
        wants = "highest" if turn is Turn.MAX else "lowest"
        choice = agree(
            len(best),
            "{} should play {}: its value, {}, is the {}",
            "{} may play {}, which tie: their value, {}, is the {}",
        )
        said = say(choice, player, series(map(Strong, best), "or"), value, wants)
        return result("{}, and the next best is {}.{}", said, runner_up, meaning)


def _origin(game: Playable, valuer: Valuer, state: State, depth: Depth) -> Text:
    if (turn := game.turn(state)) is Turn.OVER:
        return say("The game is over. {}", game.ending(state))
    if is_leaf(turn, depth):
        return "The evaluation of this position."
    if turn is Turn.CHANCE:
        options = game.options(state)
        mean = combined(turn, [(p, valuer.value(child, depth)) for _, child, p in options])
        return say(
            "The average over {}: {}.",
            series([name for name, _, _ in options], most=8),
            equation(mean, valuer.value(state, depth)),
        )
    return say("A best move for {} is then {}.", mover(game, turn), valuer.best(state, depth))
