"""Nim, valued by its theory (Bouton, 1901)."""

from functools import lru_cache, reduce
from operator import xor

from runner.topics.games.algorithms.values import Depth, Minimax, Option, Turn, Value

Heaps = tuple[tuple[int, ...], Turn]
"""The piles, and the player to move."""


@lru_cache(maxsize=128)
def _takings(number: int, pile: int, most: int | None) -> list[tuple[str, tuple[int]]]:
    """The moves in one pile, each with what it leaves there."""
    return [(f"p{number}-{take}", (pile - take,)) for take in range(1, min(pile, most or pile) + 1)]


class NimRules:
    def __init__(self, piles: tuple[int, ...], misere: bool, max_take: int | None) -> None:
        self.start = (piles, Turn.MAX)
        self.misere = misere
        self.max_take = max_take

    def turn(self, state: Heaps) -> Turn:
        return state[1] if any(state[0]) else Turn.OVER

    def options(self, state: Heaps) -> list[Option]:
        piles, turn = state
        other = Turn.MIN if turn is Turn.MAX else Turn.MAX
        options: list[Option] = []
        for i, pile in enumerate(piles):
            before, after = piles[:i], piles[i + 1 :]
            options += [
                (move, (before + left + after, other), 1) for move, left in _takings(i + 1, pile, self.max_take)
            ]
        return options

    def value(self, state: Heaps) -> int:
        """The true value, also before the game is over."""
        return 1 if self.mover_wins(state[0]) == (state[1] is Turn.MAX) else -1

    def sizes(self, piles: tuple[int, ...]) -> list[int]:
        """What each pile counts as."""
        return [pile % (self.max_take + 1) if self.max_take else pile for pile in piles]

    def mover_wins(self, piles: tuple[int, ...]) -> bool:
        sizes = self.sizes(piles)
        return bool(reduce(xor, sizes)) != (self.misere and max(sizes) <= 1)


class Theory(Minimax):
    """Needs no search, since Nim's evaluation is its true value."""

    def value(self, state: Heaps, depth: Depth) -> Value:
        return self.game.value(state)
