"""The blanks of `equilibria`, and the rules by which they follow from one another."""

from collections.abc import Iterator, Sequence
from itertools import product

from renderers.document import Span, Text
from runner.exercise.follow_through import (
    Operand,
    Path,
    Rule,
    by_sign,
    entry,
    first_best,
    has,
    largest,
    live,
    pick,
    smallest,
    summed,
    those,
)
from runner.exercise.form import Cell, CellType, Form, Grid, Piece, named
from runner.exercise.prose import say
from runner.topics.matrix.algorithms.dominance import SIDES
from runner.topics.matrix.algorithms.equilibria import Equilibrium, support
from runner.topics.matrix.problem import MatrixGame

SIDE_KEYS = ("row", "column")
_MOST_TICKS = 16


def form(game: MatrixGame, listed: int) -> Form:
    """With room for `listed` mixed equilibria."""
    how_many = Cell(("mixed_count",), CellType.NUMBER, say("Number of mixed equilibria"))
    found: list[Piece] = [_pure(game), how_many, _mixed(game, listed)]
    if not game.is_zero_sum:
        marks = {"replies": 1, "pure": 2, "mixed_count": 1, "mixed": 4}
        return Form([*(_replies(game, side) for side in SIDES), *found], marks, lines=7)
    lowest, highest = ([entry("worst", SIDE_KEYS[side], move) for move in game.moves[side]] for side in SIDES)
    has_saddle = first_best({"saddle": entry("maximin") - entry("minimax"), "none": 0})
    value = pick(has_saddle, {"saddle": entry("maximin"), "none": _payoff(game, 1, 0)})
    pieces = [
        *(_worst(game, side) for side in SIDES),
        Cell(("maximin",), CellType.NUMBER, say("Maximin"), rule=largest(*lowest)),
        Cell(("minimax",), CellType.NUMBER, say("Minimax"), rule=smallest(*highest)),
        *found,
        Cell(("value",), CellType.NUMBER, say("Value of the game"), rule=value),
    ]
    marks = {"worst": 1, "maximin": 1, "minimax": 1, "pure": 1, "mixed_count": 1, "mixed": 4, "value": 1}
    return Form(pieces, marks, lines=5)


def _replies(game: MatrixGame, side: int) -> Grid:
    names = named(game.moves[side])
    rows: list[list[Text | Cell]] = []
    for other in game.moves[1 - side]:
        label = say("Best replies of {player} to {move}", player=game.players[side], move=other)
        rows.append([other, Cell(("replies", SIDE_KEYS[side], other), CellType.SET, label, names, offered=True)])
    return Grid([say("Against"), say("Best replies of {player}", player=game.players[side])], rows, abreast=True)


def _worst(game: MatrixGame, side: int) -> Grid:
    title = say("Highest in the column") if side else say("Lowest in the row")
    rows: list[list[Text | Cell]] = [
        [move, Cell(("worst", SIDE_KEYS[side], move), CellType.NUMBER, [title, " ", move])] for move in game.moves[side]
    ]
    return Grid([game.players[side], title], rows, abreast=True)


def _pure(game: MatrixGame) -> Cell:
    def holds(row: str, column: str) -> Rule:
        if game.is_zero_sum:
            return by_sign(entry("worst", "row", row) - entry("worst", "column", column), 0, 1, 0)
        return has(entry("replies", "row", column), row) * has(entry("replies", "column", row), column)

    rows, columns = game.moves
    pairs = {game.pair(i, j): holds(row, column) for (i, row), (j, column) in product(*map(enumerate, game.moves))}
    is_ticked = len(rows) * len(columns) <= _MOST_TICKS
    label = say("Pure equilibria") if is_ticked else say("Pure equilibria, each as (row, column)")
    names = {pair: pair.replace(", ", ",\xa0") for pair in pairs}
    return Cell(("pure",), CellType.SET, label, names, offered=is_ticked, rule=those(pairs), may_be_none=True)


def _chances(game: MatrixGame, number: int, side: int) -> list[Rule]:
    return [entry("mixed", number, SIDE_KEYS[side], move) for move in game.moves[side]]


def _of_move(game: MatrixGame, number: int, side: int, move: int) -> Rule:
    """What a move pays against the other's mix."""
    terms = zip(game.payoffs[side][move], _chances(game, number, 1 - side), strict=True)
    return summed(payoff * chance for payoff, chance in terms)


def _payoff(game: MatrixGame, number: int, side: int) -> Rule:
    chances = _chances(game, number, side)
    return summed(chance * _of_move(game, number, side, move) for move, chance in enumerate(chances))


def _mixed(game: MatrixGame, listed: int) -> Grid:
    """A column of blanks for each equilibrium."""
    numbers = range(1, listed + 1)

    def blank(label: Text, rule: Operand, number: int, *path: str | int) -> Cell:
        label = say("{what} in equilibrium {number}", what=label, number=number) if listed > 1 else label
        return Cell(("mixed", number, *path), CellType.NUMBER, label, rule=live(rule))

    rows: list[list[Text | Span | Cell]] = []
    for side, player in enumerate(game.players):
        for move in game.moves[side]:
            label = say("Probability that {player} plays {move}", player=player, move=move)
            rules = [1 - summed(_chances(game, n, side)[:-1]) if move == game.moves[side][-1] else 0 for n in numbers]
            rows.append([label, *(blank(label, rules[n - 1], n, SIDE_KEYS[side], move) for n in numbers)])
    for side in () if game.is_zero_sum else SIDES:
        label = say("Expected payoff of {player}", player=game.players[side])
        rows.append([label, *(blank(label, _payoff(game, n, side), n, "payoffs", side + 1) for n in numbers)])
    head = [say("Mixed equilibrium {number}", number=n) if listed > 1 else say("Mixed equilibrium") for n in numbers]
    caption = say("An unused move has probability 0. If no equilibrium is mixed, leave this table blank.")
    return Grid(["", *head], rows, caption)


def further_rules(game: MatrixGame, listed: Sequence[Equilibrium]) -> Iterator[tuple[Path, Rule]]:
    """Rules that rest on which moves are used: the last has the probability that is left, and each pays the same."""
    if game.is_zero_sum:  # a student who finds a saddle point looks no further
        yield ("mixed_count",), pick(entry("maximin") - entry("minimax"), {"0": 0})
    for number, found in enumerate(listed, 1):
        for side in SIDES:
            *others, last = used = support(found[side])
            chances = _chances(game, number, side)
            if others:
                yield chances[last].names, 1 - summed(chances[move] for move in others)
            for move in used:
                if not game.is_zero_sum:
                    yield ("mixed", number, "payoffs", side + 1), _of_move(game, number, side, move)
                elif number == 1:
                    yield ("value",), _of_move(game, number, side, move) * (-1 if side else 1)
