"""Iterated removal of dominated moves."""

from pydantic import Field

from renderers.document import Block, Paragraph, Step, Steps, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import entry, has, those
from runner.exercise.form import Cell, CellType, Form, named
from runner.exercise.prose import bullets, para, result, say, series
from runner.exercise.question import Question, old_to_new
from runner.reading.model import Flag
from runner.topics.matrix.algorithms.dominance import SIDES, Moves, Removal, dominated, strike_out
from runner.topics.matrix.problem import MatrixGame
from runner.topics.matrix.working.removals import reason

_LEFT = ("rows", "columns")


class Dominance(Question[MatrixGame]):
    """Strikes out dominated moves, one at a time: the first such row if there is one, and otherwise the first column.

    Answer: `removed`, the moves in that order; the `rows` and `columns` that are left.
    """

    subject = "Iterated dominance"
    headlines = ("rows", "columns", "removed")
    prompt_suffices = True
    computed_by = (dominated, strike_out)
    differences = old_to_new(rows="the rows left", columns="the columns left", removed="the moves struck out")

    weak: Flag = Field(False, description="Whether weakly dominated moves are struck out too.")

    def wording(self, problem: MatrixGame) -> Text:
        return say("Strike out dominated moves for as long as there are any. Which moves are left?")

    def conventions(self, problem: MatrixGame) -> list[Text]:
        if self.weak:
            meaning = say(
                "A move is dominated if one other move never pays its player less, and sometimes more, "
                "against the moves that are left."
            )
        else:
            meaning = say("A move is dominated if one other move pays its player more against every move that is left.")
        order = (
            "Strike out one at a time: the first dominated row if there is one, and otherwise the first such column."
        )
        return [meaning, say(order)]

    def form(self, problem: MatrixGame) -> Form:
        names = named(move for moves in problem.moves for move in moves)
        are_distinct = len(names) == sum(map(len, problem.moves))
        cells = [Cell(("removed",), CellType.STEPS, say("Moves struck out, in order (or “none”)"), names)]
        for key, label, moves in zip(_LEFT, (say("Rows left"), say("Columns left")), problem.moves, strict=True):
            rule = those({move: 1 - has(entry("removed"), move) for move in moves}) if are_distinct else None
            cells.append(Cell((key,), CellType.SET, label, named(moves), offered=True, rule=rule))
        return Form(cells, {"removed": 2, "rows": 1, "columns": 1}, lines=4)

    def answer(self, problem: MatrixGame, context: Context) -> Answer:
        removals, left = strike_out(problem.payoffs, context.budget, self.weak)
        names = {_LEFT[side]: problem.named(side, left[side]) for side in SIDES}
        return Answer(
            {"removed": [problem.moves[each.side][each.move] for each in removals], **names},
            lambda: _write_up(problem, removals, left),
            entries=lambda: {(key,): sorted(moves) for key, moves in names.items()},
            sketch=lambda: [Paragraph(reason(problem, each)) for each in removals[:3]],
        )


def _write_up(game: MatrixGame, removals: list[Removal], left: Moves) -> list[Block]:
    if not removals:
        return [result("No move is dominated, so all are left.")]
    reasons = [reason(game, each) for each in removals]
    steps = [Step([game.table("", each.among), Paragraph(why)]) for each, why in zip(removals, reasons, strict=True)]
    blocks: list[Block] = [Steps(None, steps, [bullets(reasons, start=1)])]
    if len(left[0]) == len(left[1]) == 1:
        return [*blocks, result("Only {pair} is left.", pair=game.pair(left[0][0], left[1][0]))]
    rows, columns = (series(game.named(side, left[side])) for side in SIDES)
    template = "{first} is left with {rows}, and {second} with {columns}."
    return [
        *blocks,
        para("No further move is dominated."),
        game.table(say("What is left."), left),
        result(template, first=game.players[0], rows=rows, second=game.players[1], columns=columns),
    ]
