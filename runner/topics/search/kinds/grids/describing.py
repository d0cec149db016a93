"""A grid in sentences and as a board."""

from collections.abc import Callable, Sequence

from renderers.document import Block, Code, Figure, Paragraph, Text
from renderers.document.phrases import words
from renderers.maths import maths
from renderers.pictures import Board, BoardCell
from runner.basics.numbers import Number
from runner.exercise.prose import agree, joined, line, para, say, sentences, series
from runner.expressions import formulas
from runner.expressions.expression import Expression
from runner.topics.search.kinds.grids.distances import DISTANCES
from runner.topics.search.kinds.grids.layout import MOVES, Layout

MOST_CELLS_DRAWN = 62_500
MOST_CELLS_READ_OUT = 500


class DescribedGrid:
    """The part of a `Grid` that states the problem and draws a path."""

    layout: Layout
    heuristic: Expression | None
    written: Callable[[Number], str]

    def story(self) -> list[Text]:
        layout = self.layout
        size = {"rows": len(layout.rows), "columns": len(layout.rows[0])}
        told: list[Text] = [say("An agent stands on a {rows} × {columns} board.", **size)]
        for symbol, pellets in layout.pellets.items():
            count = layout.cells.count(symbol)
            there = agree(count, "There is {count} {sort} pellet.", "There are {count} {sort} pellets.")
            told.append(say(there, count=count, sort=pellets.name or symbol))
        return told

    def givens(self) -> list[Text]:
        layout = self.layout
        start = layout.cell_name(layout.cells.index(layout.start))
        ways = series([f"{words(MOVES[move][2])} ({move})" for move in layout.moves], "or")
        walled = layout.walls or any("#" in row for row in layout.rows)
        facts: list[Text] = [
            say("The agent starts at {start}.", start=start),
            say("It moves {ways}, never through a wall or off the board.", ways=ways)
            if walled
            else say("It moves {ways}, never off the board.", ways=ways),
            say("A move costs {cost}.", cost=self.written(layout.step_cost)),
        ]
        if walled and layout.diagonal:
            facts.append(say("A diagonal move may pass the corner of a wall."))
        if layout.walls and layout.diagonal:
            facts.append(say("It is barred only if thin walls cross both ways round that corner."))
        for symbol, ground in layout.terrain.items():
            name = ground.name or Code(symbol)
            facts.append(say("A step onto {ground} costs {cost} more.", ground=name, cost=self.written(ground.cost)))
        if layout.scenery:
            facts.append(say("Ghosts and capsules play no part."))
        return [*facts, *self._pellet_facts(), self._goal()]

    def _pellet_facts(self) -> list[Text]:
        template = "Eating a {sort} pellet adds {cost} to the cost of that move."
        facts: list[Text] = [
            say(template, sort=pellets.name or symbol, cost=self.written(pellets.cost))
            for symbol, pellets in self.layout.pellets.items()
            if pellets.cost
        ]
        if self.layout.pellets:
            facts.append(say("A pellet is eaten, and is gone, as soon as the agent steps on it."))
        return facts

    def _goal(self) -> Text:
        needs = []
        for symbol, pellets in self.layout.pellets.items():
            some = agree(pellets.need, "at least {count} {sort} pellet", "at least {count} {sort} pellets")
            template = some if pellets.need < self.layout.cells.count(symbol) else "every {sort} pellet"
            if pellets.need:
                needs.append(say(template, count=pellets.need, sort=pellets.name or symbol))
        if self.layout.exit not in self.layout.cells:
            return say("The goal is to eat {food}.", food=series(needs)) if needs else say("Every state is a goal.")
        way_out = self.layout.cell_name(self.layout.cells.index(self.layout.exit))
        if needs:
            return say("The goal is to eat {food} and then reach the exit at {exit}.", food=series(needs), exit=way_out)
        return say("The goal is to reach the exit at {exit}.", exit=way_out)

    def exhibits(self) -> list[Block]:
        blocks: list[Block] = [self._figure(), Paragraph(self._notation())]
        if heuristic := self.heuristic:
            used = heuristic.names()
            told = [say("The heuristic is {formula}.", formula=maths("h = {}", formulas.formula(heuristic)))]
            told += [say(each.meaning, name=maths("{}", name)) for name, each in DISTANCES.items() if name in used]
            if "needed" in used:
                told.append(say("The number of pellets still to be eaten is {name}.", name=maths("needed")))
            blocks.append(Paragraph(sentences(*told)))
        return blocks

    def _figure(self) -> Block:
        if not (board := self._board(())):
            return para("The board is too large to draw.")
        alt = line("A board that is too large to read out.")
        if len(self.layout.cells) < MOST_CELLS_READ_OUT:
            alt = line("The board's rows, from the top: {rows}.", rows=" / ".join(map(" ".join, self.layout.rows)))
        if self.layout.walls:
            return Figure(board, say("The board. A heavy line between two cells is a wall."), alt)
        return Figure(board, say("The board."), alt)

    def _notation(self) -> Text:
        layout = self.layout
        told: list[Text] = [say("A cell is written as (row,column), counted from 1 at the top left.")]
        if layout.letters:
            unlettered = set(layout.cells) - {"#", *layout.letters}
            naming = "A cell with a letter goes by that letter."
            if any(symbol.isalnum() for symbol in unlettered):
                naming = "A cell with a letter that no other cell has goes by that letter."
            told = [*told, say(naming)] if unlettered else []
        if layout.pellets:
            cell, label = next(iter(layout.pellet_labels.items()))
            example = Code(f"{layout.cell_name(cell)} {{{label}}}")
            told.append(say("A state is the agent's cell and the pellets eaten, as in {example}.", example=example))
        return sentences(*told, say("Moves are tried in the order {moves}.", moves=joined(layout.moves)))

    def route(self, states: Sequence[tuple[int, int]]) -> Figure | None:
        path = [cell for cell, _ in states]
        alt = line("The board with a line from the start to {end}.", end=self.layout.cell_name(path[-1]))
        return Figure(board, say("The path found."), alt) if (board := self._board(path)) else None

    def _board(self, path: Sequence[int]) -> Board | None:
        layout = self.layout
        if len(layout.rows) * len(layout.rows[0]) > MOST_CELLS_DRAWN:
            return None
        legend = self._legend()
        looks = {".": BoardCell()} | {letter: BoardCell(letter) for letter in layout.letters}
        looks |= {symbol: cell for symbol, (cell, _) in legend.items()}
        cells = [[looks[symbol] for symbol in row] for row in layout.rows]
        for spot, label in layout.pellet_labels.items():
            row, column = layout.square(spot)
            cells[row][column] = BoardCell(label, "token", cells[row][column].colour)
        return Board(
            cells,
            [str(column + 1) for column in range(len(layout.rows[0]))],
            route=[layout.square(cell) for cell in path],
            legend=[entry for symbol, entry in legend.items() if any(symbol in row for row in layout.rows)],
            walls=layout.walls,
        )

    def _legend(self) -> dict[str, tuple[BoardCell, str]]:
        layout = self.layout
        legend = {
            layout.start: (BoardCell(layout.start, "stressed"), words("start")),
            layout.exit: (BoardCell(layout.exit, "stressed"), words("exit")),
            "#": (BoardCell(look="wall"), words("wall")),
        }
        for symbol, ground in layout.terrain.items():
            legend[symbol] = (
                BoardCell(symbol, "shaded"),
                f"{ground.name or words('terrain')} (+{self.written(ground.cost)})",
            )
        for symbol, pellets in layout.pellets.items():
            price = f" (+{self.written(pellets.cost)})" if pellets.cost else ""
            meaning = line("{sort} pellet", sort=pellets.name or symbol) + price
            legend[symbol] = BoardCell(symbol, "token", pellets.name or ""), meaning
        return legend
