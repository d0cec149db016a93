"""Moves as users name them."""

from runner.reading.errors import choices, quoted, suggest
from runner.topics.games.algorithms.values import Option, State, Turn
from runner.topics.games.problem import GameProblem


class IllegalMove(Exception):
    """Its message says why."""


def follow(game: GameProblem, state: State, typed: str) -> Option:
    """The move or chance outcome that a user names."""
    if game.turn(state) is Turn.OVER:
        raise IllegalMove(f"{quoted(typed)} comes after the game is over")
    options = {option[0]: option for option in game.legal_moves(state)}
    if typed in options:
        return options[typed]
    wanted = "".join(game.spelled(state, typed).casefold().split())
    alike = [option for name, option in options.items() if "".join(name.casefold().split()) == wanted]
    if len(alike) == 1:
        return alike[0]
    what = "an outcome of chance, which comes next" if game.turn(state) is Turn.CHANCE else "a legal move here"
    advice = choices(list(options)) if len(options) <= 12 else suggest(typed, options)
    raise IllegalMove(f"{quoted(typed)} is not {what}; {advice}")


def called(game: GameProblem, state: State, option: Option) -> str:
    """What a student writes for a move: its name, or that of the node it leads to."""
    return game.move_name(state, option[0]) or game.node_name(option[1])


def move_names(game: GameProblem, state: State) -> dict[str, str]:
    return {option[0]: called(game, state, option) for option in game.options(state)}


def every_move_name(game: GameProblem, state: State) -> dict[str, str]:
    """With the moves that symmetry leaves out."""
    return {option[0]: called(game, state, option) for option in game.legal_moves(state)}


def in_prose(game: GameProblem, state: State, option: Option) -> str:
    return game.move_name(state, option[0]) or f"{game.node_name(state)} → {game.node_name(option[1])}"
