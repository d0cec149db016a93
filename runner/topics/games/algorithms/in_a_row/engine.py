"""The engine for boards with no gravity: proofs where the end is in sight, and a lookahead elsewhere."""

from contextlib import suppress
from functools import cached_property

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.topics.games.algorithms.in_a_row.common import BoardEngine, Pick
from runner.topics.games.algorithms.in_a_row.lookahead import Lookahead
from runner.topics.games.algorithms.in_a_row.proofs import ANY, Prover
from runner.topics.games.algorithms.in_a_row.rules import InARow
from runner.topics.games.algorithms.values import Depth

PROVABLE_CELLS = 25
"""With more empty cells than this, a player spends only `_WORK_ON_PROOF` on trying for a proof."""
_WORK_ON_PROOF = 15_000
_WORK_ON_QUICKEST = 6_000
_DEEPENING = 70_000


class Engine(BoardEngine):
    def __init__(self, game: InARow, budget: Budget, hasty: bool = False) -> None:
        """A hasty engine gives up sooner on a large board, where most proofs are hopeless."""
        super().__init__(game, budget)
        self.prover = Prover(game.board, budget)
        if game.board.size > PROVABLE_CELLS and hasty:
            self.prover.cost *= 5
        self._values: dict[tuple[int, int, Depth], Number] = {}

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self.board, self.game.scores, self.game.win, self.budget)

    def sees_the_end(self, mine: int, theirs: int, depth: int) -> bool:
        return depth >= self.board.size - (mine | theirs).bit_count()

    def _value(self, mine: int, theirs: int, depth: Depth) -> Number:
        if (key := (mine, theirs, depth)) not in self._values:
            if depth is not None and not self.sees_the_end(mine, theirs, depth):
                self._values[key] = self.lookahead.search(mine, theirs, depth)[0]
            elif self.prover.wins(mine, theirs, True):
                self._values[key] = self.game.win
            else:
                self._values[key] = -self.game.win * self.prover.wins(theirs, mine, False)
        return self._values[key]

    def _best(self, mine: int, theirs: int, depth: Depth) -> int:
        if depth is not None and not self.sees_the_end(mine, theirs, depth):
            return self.lookahead.search(mine, theirs, depth)[1]
        return self._perfect(mine, theirs)[0]

    def _pick(self, mine: int, theirs: int, depth: Depth) -> Pick:
        """Symmetric positions get the same reply, for the same work."""
        image = self.board.canonical(mine, theirs)
        cell, value, looked = self._pick_in_image(*image, depth)
        return self.board.carried(cell, image, (mine, theirs)), value, looked

    def _pick_in_image(self, mine: int, theirs: int, depth: Depth) -> Pick:
        if depth is None or self.sees_the_end(mine, theirs, depth):
            if self.board.size - (mine | theirs).bit_count() > PROVABLE_CELLS:
                self.prover.budget = Budget(min(_WORK_ON_PROOF, self.budget.limit))
            with suppress(OutOfWork):
                cell, outcome = self._perfect(mine, theirs)
                return self._quickest(mine, theirs, cell, outcome), outcome * self.game.win, None
        search = Lookahead(self.board, self.game.scores, None, self.budget.afresh())
        return search.pick(mine, theirs, depth or 2, Budget(_DEEPENING) if depth is None else None, self.game.win)

    def _perfect(self, mine: int, theirs: int) -> tuple[int, int]:
        """A best cell, and whether it wins (1), draws (0) or loses (-1)."""
        if cell := self.board.threats(mine, theirs):
            return cell.bit_length() - 1, 1
        cells = self._cells(mine, theirs)
        if self.prover.wins(mine, theirs, True):
            return self._winning(mine, theirs, cells, ANY), 1
        holding = (cell for cell in cells if not self.prover.wins(theirs, mine | 1 << cell, True))
        return next(((cell, 0) for cell in holding), (cells[0], -1))

    def _cells(self, mine: int, theirs: int) -> list[int]:
        """The moves worth trying: a threat must be blocked, even in a lost game."""
        danger = self.board.threats(theirs, mine) or -1
        return self.board.distinct(
            mine, theirs, [cell for cell in self.prover.ranked(mine, theirs) if danger >> cell & 1]
        )

    def _winning(self, mine: int, theirs: int, cells: list[int], moves: int) -> int:
        return next(cell for cell in cells if self.prover.wins(mine | 1 << cell, theirs, False, moves - 1))

    def _quickest(self, mine: int, theirs: int, cell: int, outcome: int) -> int:
        """The quickest win or the longest defence, as far as a little more work can tell."""
        if not outcome or self.board.threats(mine, theirs):
            return cell
        self.prover.budget = Budget(_WORK_ON_QUICKEST)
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
