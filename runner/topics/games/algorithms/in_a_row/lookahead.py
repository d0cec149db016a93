"""Depth-limited search that returns exactly minimax's values: negamax with alpha-beta, a table and symmetry.

The evaluation is never computed from scratch. Each side keeps what it would gain by taking each cell; a move
updates that along its own runs. The gains order the moves, and on the last move the largest of them is the answer.
"""

from collections.abc import Sequence
from operator import add

from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits
from runner.topics.games.algorithms.in_a_row.common import DepthSearch
from runner.topics.games.algorithms.in_a_row.geometry import Geometry

Side = tuple[int, list[Number], int]
"""A side's stones, its gain from each cell, and the cells where it would win."""


class Lookahead(DepthSearch):
    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number | None, budget: Budget) -> None:
        super().__init__(board, scores, win, budget)
        self.cost = 1 + board.size // 50
        self.beyond = 100 * board.k * (self.win + self.reach + board.size)
        self.table: dict[tuple[int, int, int], tuple[Number, Number, int]] = {}
        gain, counts = self._gain, range(board.k)
        self._shifts = [[(gain(i + 1, j) - gain(i, j), gain(j, i + 1) - gain(j, i)) for j in counts] for i in counts]
        cells = {run: bits(run) for run in board.runs}
        self._through = [[(run, cells[run]) for run in runs] for runs in board.through]

    def _gain(self, my_count: int, their_count: int) -> Number:
        return self.run_value(my_count + 1, their_count) - self.run_value(my_count, their_count)

    def search(self, mine: int, theirs: int, depth: int) -> tuple[Number, int]:
        score = self.evaluate(mine, theirs)
        return self._negamax(
            self._side(mine, theirs), self._side(theirs, mine), score, depth, -self.beyond, self.beyond
        )

    def _side(self, mine: int, theirs: int) -> Side:
        gains = [
            -self.beyond
            if (mine | theirs) >> cell & 1
            else sum(self._gain((run & mine).bit_count(), (run & theirs).bit_count()) for run in runs)
            for cell, runs in enumerate(self.board.through)
        ]
        return mine, gains, self.board.threats(mine, theirs)

    def _negamax(
        self, me: Side, you: Side, score: Number, depth: int, alpha: Number, beta: Number
    ) -> tuple[Number, int]:
        mine, gains, wins = me
        theirs, their_gains, losses = you
        empty = self.board.everything & ~(mine | theirs)
        win = self.win + self.speed_bonus * depth
        if wins and self.decisive:
            return win, wins.bit_length() - 1
        if not empty & empty - 1:
            return win if wins else 0, empty.bit_length() - 1
        if depth == 1 and not wins:
            return score + (most := max(gains)), gains.index(most)
        low, high, hint = self.table.get(key := (mine, theirs, depth)) or (-self.beyond, self.beyond, -1)
        if low >= beta or low == high or high <= alpha:
            return high if high <= alpha else low, hint
        if losses and self.decisive and depth > 1:
            cells = bits(losses)
        else:
            urgency = list(map(add, gains, their_gains))
            cells = sorted(range(len(gains)), key=urgency.__getitem__, reverse=True)[: empty.bit_count()]
            if depth > 3:
                cells = self.board.distinct(mine, theirs, cells)
        best = -self.beyond
        tried = 0
        for cell in cells:
            tried += 1
            if wins >> cell & 1:
                value = win
            elif depth == 1:
                value = score + gains[cell]
            elif depth == 2 and empty.bit_count() > 2 and not losses & ~(1 << cell):
                value = score + gains[cell] - self._best_reply(mine, theirs, their_gains, cell)
            else:
                after = self._play(me, you, cell)
                value = -self._negamax(*after, -score - gains[cell], depth - 1, -beta, -max(alpha, best))[0]
            if value > best:
                best = value
                hint = cell
                if best >= beta:
                    break
        self.budget.spend(self.cost * (1 + tried // 2))
        self.table[key] = best if best > alpha else low, best if best < beta else high, hint
        return best, hint

    def _best_reply(self, mine: int, theirs: int, their_gains: list[Number], cell: int) -> Number:
        """Your largest gain after I take the cell. A search ends in this, which is half the work of `_play`."""
        their_gains = their_gains[:]
        for run, cells in self._through[cell]:
            if shift := self._shifts[(run & mine).bit_count()][(run & theirs).bit_count()][1]:
                for each in cells:
                    their_gains[each] += shift
        their_gains[cell] = -self.beyond
        return max(their_gains)

    def _play(self, me: Side, you: Side, cell: int) -> tuple[Side, Side]:
        """Both sides after I take the cell, yours first."""
        mine, gains, wins = me
        theirs, their_gains, losses = you
        gains = gains[:]
        their_gains = their_gains[:]
        bit = 1 << cell
        almost = self.board.k - 2
        for run, cells in self._through[cell]:
            i = (run & mine).bit_count()
            j = (run & theirs).bit_count()
            if i and j:
                continue
            shift, their_shift = self._shifts[i][j]
            for each in cells:
                gains[each] += shift
                their_gains[each] += their_shift
            if i == almost and not j:
                wins |= run & ~mine
        gains[cell] = their_gains[cell] = -self.beyond
        return (theirs, their_gains, losses & ~bit), (mine | bit, gains, wins & ~bit)
