"""Game trees in full, by minimax."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.games.algorithms.values import (
    Depth,
    Game,
    Mover,
    Option,
    State,
    Turn,
    Value,
    backed_up,
    below,
    is_leaf,
)

Limit = Number | float
"""A number, or ±∞."""


@dataclass(slots=True, eq=False)
class GameNode:
    """A position as a search left it."""

    turn: Mover
    value: Value
    options: Sequence[Option] = ()
    """In the order of trying. The first of them led to `children`, and the rest were cut."""
    children: Sequence["GameNode"] = ()
    bound: str = "exact"
    """Or `upper` or `lower`, if `value` only bounds the true one."""
    window: tuple[Limit, Limit] = (-inf, inf)
    """α and β on arriving here."""

    @property
    def skipped(self) -> Sequence[Option]:
        return self.options[len(self.children) :]

    def best_move(self) -> str | None:
        """The first best move that was tried, if a player moves here."""
        if self.turn is Turn.CHANCE:
            return None
        tried = zip(self.options, self.children, strict=False)
        return next((move for (move, _, _), child in tried if child.value == self.value), None)


def minimax(game: Game, state: State, depth: Depth, budget: Budget) -> GameNode:
    """The whole tree: MAX takes the largest value, MIN the smallest, and chance the average."""
    budget.spend()
    turn = game.turn(state)
    if is_leaf(turn, depth):
        return GameNode(turn, game.value(state))
    options = game.options(state)
    children = [minimax(game, child, below(turn, depth), budget) for _, child, _ in options]
    value = backed_up(turn, [(p, child.value) for (_, _, p), child in zip(options, children, strict=True)])
    return GameNode(turn, value, options, children)
