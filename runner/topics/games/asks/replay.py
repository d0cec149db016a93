"""A game's record, position by position."""

from typing import Any

from pydantic import Field

from renderers.document import Block, Figure, Strong, Table, Text
from renderers.pictures import Gallery
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import counted, para, result, say, shortened
from runner.reading.model import Name, Several
from runner.topics.games.algorithms.values import Option, State, Turn
from runner.topics.games.positions import GameQuestion
from runner.topics.games.problem import Playable, follow, in_words, mover

MOST_PICTURES, MOST_ROWS = 60, 200


class Replay(GameQuestion):
    """A game, shown after each move.

    Answer: `over`, and `value` (null while the game is not over).
    """

    moves: Several[Name] = Field(description="The moves and chance outcomes, in order.")

    def check(self, problem: Playable) -> None:
        self.played(problem, "moves", self.position(problem))

    def wording(self, problem: Playable) -> Text:
        return say("Play these moves{}, showing each position, and say how the game stands.", self.whence())

    def givens(self, problem: Playable) -> list[Block]:
        moves = ", ".join(move for move, _, _ in self.played(problem, "moves", self.position(problem)))
        return [*super().givens(problem), para("The moves: {}.", moves or "none")]

    def algorithms(self, problem: Playable) -> list[Any]:
        return [follow, type(problem).options]

    def answer(self, problem: Playable, context: Context) -> Answer:
        line = self.played(problem, "moves", start := self.position(problem))
        over = problem.turn(end := line[-1][1] if line else start) is Turn.OVER
        return Answer(
            {"over": over, "value": problem.value(end) if over else None}, lambda: _write_up(problem, start, line)
        )


def _write_up(game: Playable, start: State, line: list[Option]) -> list[Block]:
    states = [start, *(state for _, state, _ in line)]
    record = [
        (mover(game, game.turn(before)), move, state) for before, (move, state, _) in zip(states, line, strict=False)
    ]
    blocks: list[Block] = []
    items = [
        (picture, [f"{n}. {who}: {move}"])
        for n, (who, move, state) in enumerate(record, 1)
        if (picture := game.picture(state))
    ]
    if items and len(items) == len(line) <= MOST_PICTURES:
        blocks.append(
            Figure(Gallery(items), "The position after each move.", "; ".join(lines[0] for _, lines in items))
        )
    elif record:
        rows = [[str(n), who, move, in_words(game, state)] for n, (who, move, state) in enumerate(record, 1)]
        blocks.append(
            Table(["No.", "By", "Move", "Position"], shortened(rows, MOST_ROWS), "The position after each move.", "r")
        )
    moves = counted(sum(game.turn(state) is not Turn.CHANCE for state in states[:-1]), "move")
    if (turn := game.turn(states[-1])) is Turn.OVER:
        return [
            *blocks,
            result(
                "The game is over after {}. {} Its value is {}.",
                moves,
                Strong(game.ending(states[-1])),
                game.value(states[-1]),
            ),
        ]
    return [*blocks, result("After {} the game is {}: {} is to move.", moves, Strong("not over"), mover(game, turn))]
