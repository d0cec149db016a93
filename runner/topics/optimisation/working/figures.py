"""Pictures of a climb, and of crossover."""

from collections.abc import Sequence
from itertools import pairwise

from renderers.document import Figure
from renderers.document.phrases import words
from renderers.pictures import Board, BoardCell
from renderers.pictures.plot import Axis, Links, Plot, Rings, Series
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say
from runner.topics.optimisation.algorithms.local_search import Look
from runner.topics.optimisation.problem.function import Function
from runner.topics.optimisation.problem.queens import Queens

_MOST_COLUMNS = 14
_LARGEST_PLOTTED = 10**15


def queens_board(problem: Queens, look: Look) -> Board:
    """Each free square has the value of the neighbour with that column's queen there."""
    queen = BoardCell(words("Q"), "token")

    def square(column: int, row: int) -> BoardCell:
        state = (*look.state[:column], row, *look.state[column + 1 :])
        if state == look.state:
            return queen
        is_best = state in look.best and look.neighbours[state] < look.value
        return BoardCell(str(look.neighbours[state]), "stressed" if is_best else "plain")

    cells = [[square(column, row) for column in range(problem.width)] for row in problem.rows]
    legend = [(queen, words("a queen")), (BoardCell(problem.letter, "stressed"), words("a best move that gains"))]
    return Board(cells, [*map(str, problem.rows)], legend=legend)


def can_plot(values: Sequence[Number]) -> bool:
    return all(-_LARGEST_PLOTTED < value < _LARGEST_PLOTTED for value in values)


def function_figure(problem: Function, path: Sequence[Look], numerals: Numerals) -> Figure | None:
    """The climb among all the function's values, if it has one or two variables and few states."""
    table = problem.table
    alt = line("The climb goes through {states}.", states=", ".join(problem.shown(look.state) for look in path))
    if problem.width == 1 and table and can_plot([*table.values(), *problem.ranges[0]]):
        points = [(float(look.state[0]), float(look.value)) for look in path]
        plot = Plot(
            Axis(problem.names[0], whole=True),
            Axis(problem.letter),
            [Series([(state[0], float(value)) for state, value in table.items()], look=None)],
            links=[Links(list(pairwise(points)), words("a step"), arrows=True, strong=True)],
            rings=[Rings(points[-1:], words("where it stops"))],
        )
        return Figure(plot, say("The function's values, and the climb."), alt)
    if problem.width != 2 or not table or max(map(len, problem.ranges)) > _MOST_COLUMNS:
        return None
    across, down = problem.ranges[0], problem.ranges[1][::-1]
    stop = BoardCell(problem.letter, "stressed")

    def square(state: tuple[int, int]) -> BoardCell:
        text = numerals.text(table[state]) if state in table else ""
        return BoardCell(text, stop.look if state == path[-1].state else "plain")

    board = Board(
        [[square((x, y)) for x in across] for y in down],
        columns=[numerals.text(x) for x in across],
        rows=[numerals.text(y) for y in down],
        route=[(down.index(look.state[1]), across.index(look.state[0])) for look in path],
        legend=[(stop, words("where it stops"))],
    )
    template = "The function's values, with {first} across and {second} upwards. The arrows are the climb."
    return Figure(board, say(template, first=problem.names[0], second=problem.names[1]), alt)


def family(members: Sequence[tuple[str, str]], before: Sequence[str], cut: int) -> Board:
    """Two parents and their two children, each a name and a chromosome. `before` has the children before mutation."""
    rows = []
    for row, (_, genes) in enumerate(members):
        cells = []
        for i, gene in enumerate(genes):
            from_second = bool(row % 2) != (row > 1 and i >= cut)
            is_mutated = row > 1 and before[row - 2][i] != gene
            cells.append(BoardCell(gene, "token" if is_mutated else "shaded" if from_second else "plain"))
        rows.append(cells)
    length = len(before[0])
    legend = [(BoardCell(), words("from the first parent")), (BoardCell(look="shaded"), words("from the second"))]
    if any(cell.look == "token" for row in rows for cell in row):
        legend.append((BoardCell(" ", "token"), words("mutated")))
    walls = [((row, cut - 1), (row, cut)) for row in range(len(rows))] if 0 < cut < length else []
    columns = [str(gene) for gene in range(1, length + 1)]
    return Board(rows, columns, legend=legend, walls=walls, rows=[name for name, _ in members])
