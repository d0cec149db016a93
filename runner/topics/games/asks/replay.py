"""A game's record, position by position."""

from typing import Any

from pydantic import Field

from renderers.document import Block, Code, Figure, Paragraph, Result, Strong, Table, Text
from renderers.pictures import Gallery
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import by_sign, entry
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, para, say, sentences
from runner.exercise.question import old_to_new
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.reading.model import Flag, Name, Several
from runner.topics.games.algorithms.values import Option, State, Turn
from runner.topics.games.asks._positions import GameQuestion, to_move
from runner.topics.games.parsing.moves import called
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.value_format import ValueFormat, stored

MOST_PICTURES = 60


class Replay(GameQuestion):
    """A game, shown after each move.

    Answer: `over`, and `value` (null while the game is not over).
    """

    subject = "Replay of a game"
    headlines = ("over", "value")
    prompt_suffices = True
    differences = old_to_new(position="last position")

    moves: Several[Name] = Field(description="The moves and chance outcomes, in order.")
    show_moves: Flag | None = Field(
        None,
        description="Whether the question lists the moves. By default it does unless it has a `prompt`, which may be "
        "asking for them, and its form has a blank for them.",
    )

    @property
    def _shows_moves(self) -> bool:
        if self.show_moves is not None:
            return self.show_moves
        return not self.prompt or (self.marks is not None and "moves" not in self.marks)

    def check(self, problem: GameProblem) -> None:
        self.played(problem, "moves", self.position(problem))

    def wording(self, problem: GameProblem) -> Text:
        if self._shows_moves:
            return say("Play these moves, showing each position, and say how the game stands.")
        return say("Record a game, showing each position, and say how it stands.")

    def givens(self, problem: GameProblem) -> list[Block]:
        return super().givens(problem) + (self._listing(problem) if self._shows_moves else [])

    def _listing(self, game: GameProblem) -> list[Block]:
        return [para("The moves: {moves}.", moves=self.listed(game, "moves", self.position(game)) or say("none"))]

    def form(self, problem: GameProblem) -> Form:
        cells = [
            Cell(("moves",), CellType.TEXT, say("The moves")),
            Cell(("over",), CellType.TRUTH, say("Is the game over?")),
            Cell(("value",), problem.value_type, say("Its value (“none” if it is not over)")),
        ]
        if self._shows_moves:
            return Form(cells, {"over": 1, "value": 1}, lines=7)
        return Form(cells, {"moves": 1}, lines=10)

    def algorithms(self, problem: GameProblem) -> list[Any]:
        return [type(problem).options, type(problem).value]

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        start = self.position(problem)
        options = self.played(problem, "moves", start)
        end = options[-1][1] if options else start
        over = problem.turn(end) is Turn.OVER
        moves = [move for move, _, _ in options]

        def sketch() -> list[Block]:
            blocks = [] if self._shows_moves else self._listing(problem)
            label = " / ".join(problem.label(end))
            if picture := problem.outcome_picture(end):
                return [*blocks, Figure(Gallery([(picture, [])]), say("The last position."), label)]
            return [*blocks, para("The last position is {position}.", position=Code(label))]

        return Answer(
            {"over": over, "value": stored(problem.value(end)) if over else None},
            lambda: _write_up(problem, start, options, ValueFormat(context.numerals)),
            entries=lambda: {("moves",): ", ".join(moves)},
            sketch=sketch,
            derivations=lambda earlier: [(("over",), by_sign(entry("value"), True, True, True))],
            grounds={"moves": moves, "position": problem.fingerprint(end)},
        )


def _write_up(game: GameProblem, start: State, options: list[Option], value_format: ValueFormat) -> list[Block]:
    states = [start, *(state for _, state, _ in options)]
    record = [
        (str(number), game.mover(game.turn(before)), called(game, before, option), option[1])
        for number, (before, option) in enumerate(zip(states, options, strict=False), 1)
    ]
    items = [
        (picture, [f"{number}. {mover}: {move}"])
        for number, mover, move, state in record[: MOST_PICTURES + 1]
        if (picture := game.outcome_picture(state))
    ]
    caption = say("The position after each move.")
    blocks: list[Block] = []
    if items and len(items) == len(record) <= MOST_PICTURES:
        blocks.append(Figure(Gallery(items), caption, "; ".join(lines[0] for _, lines in items)))
    elif record:
        rows: list[list[Text]] = [[*told, Code("; ".join(game.label(state)))] for *told, state in record]
        head = [say("No."), say("By"), say("Move"), say("Position")]
        blocks.append(Table(head, shortened(rows, MOST_NEEDED), caption, "r"))
    end = states[-1]
    moves = counted(sum(game.turn(state) is not Turn.CHANCE for state in states[:-1]), "move")
    if game.turn(end) is Turn.OVER:
        value = Strong(value_format.final(game.value(end)))
        told = [
            say("The game is over after {moves}, with the value {value}.", moves=moves, value=value),
            game.ending(end),
        ]
    else:
        told = [say("After {moves} the game is not over.", moves=moves), to_move(game, end)]
    return [*blocks, Result([Paragraph(sentences(*told))])]
