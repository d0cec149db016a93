"""Values and moves for a position, from the side of the player to move, whose stones come first."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number, magnitude
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.lookahead import Lookahead
from runner.topics.games.algorithms.in_a_row.proofs import ANY, Prover, threats
from runner.topics.games.algorithms.values import Depth

PROVABLE_CELLS = 25
"""With more empty cells than this, a player spends only `_GLANCE` on trying for a proof."""
_GLANCE = 15_000
_POLISH = 6_000
_DEEPENING = 70_000


class Engine:
    def __init__(
        self, board: Geometry, scores: Sequence[Number], win: Number, budget: Budget, hasty: bool = False
    ) -> None:
        """A hasty engine gives up sooner on a large board, where most proofs are hopeless."""
        self.board = board
        self.scores = scores
        self.win = win
        self.budget = budget
        self.prover = Prover(board, budget)
        if board.size > PROVABLE_CELLS and hasty:
            self.prover.cost *= 5
        self._values: dict[tuple[int, int, Depth], Number] = {}

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self.board, self.scores, self.win, self.budget)

    def sees_the_end(self, mine: int, theirs: int, depth: Depth) -> bool:
        return depth is None or depth >= self.board.size - (mine | theirs).bit_count()

    def value(self, mine: int, theirs: int, depth: Depth) -> Number:
        """Symmetric positions are searched once."""
        key = (*self.board.canonical(mine, theirs), depth)
        if key not in self._values:
            if depth is not None and not self.sees_the_end(mine, theirs, depth):
                self._values[key] = self.lookahead.search(*key[:2], depth)[0]
            elif self.prover.wins(key[0], key[1], True):
                self._values[key] = self.win
            else:
                self._values[key] = -self.win * self.prover.wins(key[1], key[0], False)
        return self._values[key]

    def best(self, mine: int, theirs: int, depth: Depth) -> int:
        """A best cell. It is looked for in the image that `value` searched, where the tables are already filled."""
        a, b = self.board.canonical(mine, theirs)
        if depth is not None and not self.sees_the_end(a, b, depth):
            cell = self.lookahead.search(a, b, depth)[1]
        else:
            cell = self._perfect(a, b)[0]
        return self.board.carried(cell, (a, b), (mine, theirs))

    def choose(self, mine: int, theirs: int, depth: Depth) -> tuple[int, Number, Depth]:
        """A move to play, its value, and how far it looked: None if the value is proved.

        Symmetric positions get the same reply, for the same work.
        """
        image = self.board.canonical(mine, theirs)
        cell, value, looked = self._choose(*image, depth)
        return self.board.carried(cell, image, (mine, theirs)), value, looked

    def _choose(self, mine: int, theirs: int, depth: Depth) -> tuple[int, Number, Depth]:
        if depth is None or self.sees_the_end(mine, theirs, depth):
            if self.board.size - (mine | theirs).bit_count() > PROVABLE_CELLS:
                self.prover.budget = Budget(min(_GLANCE, self.budget.limit))
            with suppress(OutOfWork):
                cell, outcome = self._perfect(mine, theirs)
                return self._polished(mine, theirs, cell, outcome), outcome * self.win, None
        search = Lookahead(self.board, self.scores, None, self.budget.afresh())
        looked = depth or 2
        value, cell = search.search(mine, theirs, looked)
        if depth is None:
            search.budget = Budget(_DEEPENING)
            with suppress(OutOfWork):
                while magnitude(value) < search.win and not self.sees_the_end(mine, theirs, looked):
                    value, cell = search.search(mine, theirs, looked + 1)
                    looked += 1
        if magnitude(value) >= search.win:
            return cell, self.win if value > 0 else -self.win, None
        danger = threats(self.board.needs(theirs, mine))  # looking one move ahead does not see it
        if danger and not danger >> cell & 1:
            cell = danger.bit_length() - 1
            value = search.evaluate(mine | 1 << cell, theirs)
        return cell, value, looked

    def _perfect(self, mine: int, theirs: int) -> tuple[int, int]:
        """A best cell, and whether it wins (1), draws (0) or loses (-1)."""
        if cell := threats(self.board.needs(mine, theirs)):
            return cell.bit_length() - 1, 1
        cells = self._cells(mine, theirs)
        if self.prover.wins(mine, theirs, True):
            return self._winning(mine, theirs, cells, ANY), 1
        holding = (cell for cell in cells if not self.prover.wins(theirs, mine | 1 << cell, True))
        return next(((cell, 0) for cell in holding), (cells[0], -1))

    def _cells(self, mine: int, theirs: int) -> list[int]:
        """The moves worth trying: a threat must be blocked, even in a lost game."""
        danger = threats(self.board.needs(theirs, mine)) or -1
        return self.board.distinct(
            mine, theirs, [cell for cell in self.prover.ranked(mine, theirs) if danger >> cell & 1]
        )

    def _winning(self, mine: int, theirs: int, cells: list[int], moves: int) -> int:
        return next(cell for cell in cells if self.prover.wins(mine | 1 << cell, theirs, False, moves - 1))

    def _polished(self, mine: int, theirs: int, cell: int, outcome: int) -> int:
        """The quickest win or the longest defence, as far as a little more work can tell."""
        if not outcome or threats(self.board.needs(mine, theirs)):
            return cell
        self.prover.budget = Budget(_POLISH)
        cells = self._cells(mine, theirs)
        with suppress(OutOfWork):
            for moves in range(2, self.board.size):
                if outcome > 0 and self.prover.wins(mine, theirs, True, moves):
                    return self._winning(mine, theirs, cells, moves)
                while outcome < 0 and self.prover.wins(theirs, mine | 1 << cells[0], True, moves):
                    if not (cells := cells[1:]):
                        return cell
                cell = cells[0] if outcome < 0 else cell
        return cell
