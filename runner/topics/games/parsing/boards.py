"""The position that a typed board gives, if play could have reached it."""

from runner.basics.numbers import bits
from runner.exercise.prose import counted
from runner.reading.errors import SpecError, quoted
from runner.reading.maps import read_rows
from runner.reading.nodes import Node
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.rules import Marks


def read_position(source: Node, board: Geometry, marks: list[str]) -> Marks:
    x, o = _stones(source, board, marks)
    first, second = marks
    if (ahead := x.bit_count() - o.bit_count()) not in (0, 1):
        counts = f"{x.bit_count()} {first} and {o.bit_count()} {second}"
        message = f"this board is impossible: it has {counts}, but {first} starts and they take turns"
        raise SpecError(source.place, message)
    full = [[run for run in board.runs if run & mine == run] for mine in (x, o)]
    last = (x | o) & ~((x | o) << board.columns) if board.gravity else x | o
    for run in full[1 - ahead]:
        last &= run
    if full[ahead] or (full[1 - ahead] and not last):
        raise SpecError(source.place, "this board is impossible: play would have stopped at an earlier win")
    return x, o, bool(full[0]) - bool(full[1])


def _stones(source: Node, board: Geometry, marks: list[str]) -> list[int]:
    chart = read_rows(source, "board")
    if (len(chart.rows), len(chart.rows[0])) != (board.rows, board.columns):
        size = f"{counted(len(chart.rows), 'row')} and {counted(len(chart.rows[0]), 'column')}"
        message = f"the board has {size}, but 'rows' and 'columns' say {board.rows} and {board.columns}"
        raise SpecError(source.place, message)
    owners = {mark.swapcase(): i for i, mark in enumerate(marks)}
    owners |= {mark: i for i, mark in enumerate(marks)}
    stones = [0, 0]
    for cell, symbol in enumerate("".join(chart.rows)):
        if symbol in owners:
            stones[owners[symbol]] |= 1 << cell
        elif symbol != ".":
            raise SpecError(chart.place(cell), f"unknown mark {quoted(symbol)}; use {', '.join(marks)} or '.'")
    taken = stones[0] | stones[1]
    if board.gravity and (floating := taken & ~(taken >> board.columns | board.floor)):
        message = "with 'gravity' this mark would fall, as the square under it is empty; the last row is the bottom"
        raise SpecError(chart.place(bits(floating)[0]), message)
    return stones
