"""The blanks of a Monte Carlo tree search, and what they hold after a slip.

A rule cannot play a game. So the search is run again after each likely slip, and a rule says: if the student wrote
this slip there, then that follows here.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from renderers.document import Text
from runner.basics.budget import OutOfWork
from runner.exercise.follow_through import (
    Operand,
    Path,
    Rule,
    best,
    entry,
    first_best,
    fixed,
    has,
    item,
    pick,
    size,
    summed,
)
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say
from runner.exercise.shortening import MOST_TREE_NODES
from runner.topics.games.algorithms.monte_carlo import Iteration, Move, OutOfNumbers, TreeSearch, side_of
from runner.topics.games.algorithms.values import Option, State
from runner.topics.games.forms.game_tree import MOST_TICKS
from runner.topics.games.parsing.moves import called, move_names
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.playouts import key_of
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels

_WINNERS = (0, 1, None)
_MOST_TALLIED = 12
_MOST_SLIPS = 18
"""In one iteration."""
_MOST_RERUN = 12
"""Iterations."""


def winner_name(game: GameProblem, winner: int | None) -> str:
    return "draw" if winner is None else (game.players or game.sides)[winner]


def _stored_name(game: GameProblem, state: State, option: Option) -> str:
    """What an answer calls a move. Unlike what a student writes, it does not depend on the spec's `phrases`."""
    return option[0] if game.move_name(state, option[0]) else game.node_name(option[1])


def written(game: GameProblem, iteration: Iteration) -> dict[str, Any]:
    """What a student writes of an iteration."""
    return {
        "path": [_stored_name(game, move.state, move.option) for move in iteration.path],
        "playout": [_stored_name(game, move.state, move.option) for move in iteration.playout],
        "winner": winner_name(game, iteration.winner),
    }


def form(game: GameProblem, root: State, iterations: int) -> Form:
    levels, _ = top_levels(PlacedNode(game, root, None), MOST_TREE_NODES)
    inner = [node.state for level in levels for node in level if not node.is_leaf]
    options = [(state, option) for state in inner for option in game.options(state)]
    names = {_stored_name(game, *each): called(game, *each) for each in options}
    winners: dict[str, Text] = {winner_name(game, side): winner_name(game, side) for side in (0, 1)}
    winners["draw"] = say("draw")
    heads = {
        "path": say("Moves down the tree"),
        "playout": say("Playout (or “none”)"),
        "winner": say("Winner (or “draw”)"),
    }

    def blank(number: int, key: str) -> Cell:
        label = say("{what} in iteration {number}", what=heads[key], number=number)
        if key == "winner":
            return Cell(("iterations", number, key), CellType.NAME, label, winners, size="short")
        return Cell(("iterations", number, key), CellType.ROUTE, label, names, size="medium")

    rows: list[list[Text | Cell]] = [[str(n), *(blank(n, key) for key in heads)] for n in range(1, iterations + 1)]
    moves = move_names(game, root)
    caption = say("The moves down the tree end at the new node.")
    if not game.move_name(root, next(iter(moves))):
        names[game.node_name(root)] = game.node_name(root)
        caption = say("Write a move as the node that it leads to. The moves down the tree end at the new node.")
    trace = Grid([say("Iteration"), *heads.values()], rows, caption)
    label = say("Most visited move")
    if len(moves) > _MOST_TALLIED:
        return Form([trace, Cell(("move",), CellType.NAME, label, moves)], {"iterations": 6, "move": 1}, lines=9)
    tallies: list[list[Text | Cell]] = [
        [
            name,
            Cell(("nodes", key_of((move,)), "wins"), CellType.NUMBER, say("Wins of {move}", move=name)),
            Cell(("nodes", key_of((move,)), "visits"), CellType.NUMBER, say("Visits of {move}", move=name)),
        ]
        for move, name in moves.items()
    ]
    rule = first_best(_visits(moves))
    pieces: list[Piece] = [
        trace,
        Grid([say("Move"), say("Wins"), say("Visits")], tallies, say("The root's children at the end.")),
        Cell(("move",), CellType.NAME, label, moves, offered=len(moves) <= MOST_TICKS, rule=rule),
    ]
    return Form(pieces, {"iterations": 6, "nodes": 2, "move": 1}, lines=9)


def _visits(moves: Iterable[str]) -> dict[str, Rule]:
    return {move: entry("nodes", key_of((move,)), "visits") for move in moves}


def with_first_node(game: GameProblem, iteration: Iteration) -> dict[str, list[str]]:
    """Where moves go by the nodes that they lead to, the path and the playout with the node that each starts from."""
    starts = {"path": iteration.path[0].state, "playout": iteration.path[-1].option[1]}
    if game.move_name(iteration.path[0].state, iteration.line[0]):
        return {}
    return {key: [game.node_name(state), *written(game, iteration)[key]] for key, state in starts.items()}


def after_slips(game: GameProblem, search: TreeSearch, iterations: int, asked: int) -> list[tuple[Path, Rule]]:
    """Rules for the cells after one slip: another move in the tree or in a playout, or another winner."""
    rules: list[tuple[Path, Rule]] = [(("move",), best(_visits(search.root_tallies())))]
    if asked == iterations:
        rules += _tallies(game, search.root, iterations)
    if iterations > _MOST_RERUN:
        return rules
    with suppress(OutOfWork):
        key = _later_cells(game, search.copied(), range(1, iterations + 1), asked)
        for number in range(1, asked + 1):
            before = search.copied()
            for column, rerun, slipped in islice(_slips(before, search.iterate()), _MOST_SLIPS):
                row = written(game, slipped)
                rest = [*row][[*row].index(column) + 1 :]
                values = _later_cells(game, rerun, range(number + 1, iterations + 1), asked)
                values |= {("iterations", number, later): row[later] for later in rest}
                was_written = _is(entry("iterations", number, column), row[column])
                changed = {path: value for path, value in values.items() if value != key[path]}
                rules += [(path, pick(was_written, {"yes": fixed(value)})) for path, value in changed.items()]
    return rules


def _tallies(game: GameProblem, root: State, iterations: int) -> Iterator[tuple[Path, Rule]]:
    """The wins and visits of the root's children, counted from the student's own rows."""
    moves, mover = move_names(game, root), side_of(game.turn(root))
    worth: dict[str, Operand] = {winner_name(game, side): int(side == mover) for side in (0, 1)}
    worth["draw"] = Fraction(1, 2)
    rows = [(entry("iterations", n, "path"), entry("iterations", n, "winner")) for n in range(1, iterations + 1)]
    for move, name in moves.items() if len(moves) <= _MOST_TALLIED else ():
        cases: dict[str, Operand] = {each: int(each == name) for each in moves.values()}
        is_node = not game.move_name(root, move)  # then a path may start with the root
        visits = [has(path, name) if is_node else pick(item(path, 1), cases) for path, _ in rows]
        wins = (visit * pick(winner, worth) for visit, (_, winner) in zip(visits, rows, strict=True))
        yield ("nodes", key_of((move,)), "visits"), summed(visits)
        yield ("nodes", key_of((move,)), "wins"), summed(wins)


def _later_cells(game: GameProblem, search: TreeSearch, numbers: range, asked: int) -> dict[Path, Any]:
    """What the form holds from these iterations on, as far as the random numbers last."""
    values: dict[Path, Any] = {}
    with suppress(OutOfNumbers):
        for number in numbers:
            row = written(game, search.iterate())
            values |= {("iterations", number, column): value for column, value in row.items() if number <= asked}
        tallies = search.root_tallies()
        for move, tally in tallies.items() if len(tallies) <= _MOST_TALLIED else ():
            values |= {("nodes", key_of((move,)), name): value for name, value in tally._asdict().items()}
    return values


def _slips(search: TreeSearch, right: Iteration) -> Iterator[tuple[str, TreeSearch, Iteration]]:
    """Ways to get an iteration wrong in one place: its column, the search after it, and the iteration as it then is."""

    def resumed(moves: Sequence[Move]) -> TreeSearch:
        rerun = search.copied()
        rerun.used += sum(isinstance(move.reason, int | Fraction) for move in moves)
        return rerun

    moves = [*right.path, *right.playout]
    for winner in _WINNERS:
        if winner != right.winner:
            rerun = resumed(moves)
            yield "winner", rerun, rerun.update(right.path, right.playout, winner)
    for place, option in _other_moves(search, moves):
        so_far = [*moves[:place], moves[place]._replace(option=option)]
        rerun = resumed(so_far)
        with suppress(OutOfNumbers):
            path = rerun.descend(so_far) if place < len(right.path) else right.path
            playout = so_far[len(path) :]
            playout += rerun.play_out([*path, *playout][-1].option[1])
            slipped = rerun.update(path, playout, rerun.winner([*path, *playout][-1].option[1]))
            yield "path" if place < len(right.path) else "playout", rerun, slipped


def _other_moves(search: TreeSearch, moves: Sequence[Move]) -> list[tuple[int, Option]]:
    """What could be played in place of each of the moves. Those that stand next to the right one come first."""
    others = []
    for place, move in enumerate(moves):
        options = search.game.options(move.state)
        right = options.index(move.option)
        others += [(abs(i - right), place, option) for i, option in enumerate(options) if i != right]
    return [(place, option) for _, place, option in sorted(others, key=lambda other: other[0])]


def _is(cell: Rule, value: str | list[str]) -> Rule:
    """ "yes" if the cell has this name, or a list of just these names."""
    if isinstance(value, str):
        return pick(cell, {value: first_best({"yes": 0})})
    missing = len(value) - summed(has(cell, name) for name in value)
    return first_best({"yes": 0, "no": missing + abs(size(cell) - len(value))})
