"""The engine for boards with gravity: negamax with alpha-beta and a table.

The other engine's pairings and weights assume that any empty cell can be taken at once, so none of them holds here.
What does hold is that a threat on a free cell must be blocked, and that a mark under the other's threat loses.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number, bits
from runner.topics.games.algorithms.in_a_row.common import BoardEngine, DepthSearch, Pick
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.rules import InARow
from runner.topics.games.algorithms.values import Depth, Value

_THINKING = 200_000
"""The work for a player's attempt at a proof, and as much again for deepening: about a second in all."""

Side = tuple[int, int, int]
"""A side's stones, the cells where it would win, and the runs that it could still fill, by their numbers."""


class FallingSearch(DepthSearch):
    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number | None, budget: Budget) -> None:
        super().__init__(board, scores, win, budget)
        self.evaluates = bool(scores)
        self.table: dict[tuple[int, int, int], tuple[Value, Value, int]] = {}
        numbers = {run: 1 << number for number, run in enumerate(board.runs)}
        self._crossing = [sum(numbers[run] for run in runs) for runs in board.through]
        """For each cell, the runs through it by their numbers."""

    def search(self, mine: int, theirs: int, depth: int) -> tuple[Number, int]:
        me = self._side(mine, theirs)
        you = self._side(theirs, mine)
        widest = self.win if self.decisive and not self.speed_bonus else inf
        return self._negamax(me, you, self.evaluate(mine, theirs), depth, -widest, widest)

    def _side(self, mine: int, theirs: int) -> Side:
        live = sum(1 << number for number, run in enumerate(self.board.runs) if not run & theirs)
        return mine, self.board.threats(mine, theirs), live

    def _negamax(self, me: Side, you: Side, score: Number, depth: int, alpha: Value, beta: Value) -> tuple[Value, int]:
        mine, wins, live = me
        theirs, losses, their_live = you
        free = self.board.free(mine | theirs)
        win = self.win + self.speed_bonus * depth
        if self.decisive and wins & free:
            return win, (wins & free).bit_length() - 1
        if self.decisive and depth > 1:
            forced = losses & free
            safe = (forced or free) & ~(losses << self.board.columns)
            if not safe or forced & forced - 1:
                return self.speed_bonus - win, (forced or free).bit_length() - 1
            free = safe
        low, high, hint = self.table.get(key := (mine, theirs, depth)) or (-inf, inf, -1)
        if not self.evaluates and hint < 0:  # a side with no run left can at best draw
            low = -self.win if their_live else 0
            high = self.win if live else 0
            hint = free.bit_length() - 1
        if low >= beta or low == high or high <= alpha:
            return high if high <= alpha else low, hint
        self.budget.visit(free.bit_count())
        last = (mine | theirs).bit_count() + 1 == self.board.size
        best: Value = -inf
        for _, cell, gain, made in sorted([self._weighed(mine, theirs, cell) for cell in bits(free)], reverse=True):
            if wins >> cell & 1:
                value = win
            elif last:
                value = 0
            elif depth == 1:
                value = score + gain
            else:
                after = mine | 1 << cell, wins | made, live
                blocked = theirs, losses, their_live & ~self._crossing[cell]
                value = -self._negamax(blocked, after, -score - gain, depth - 1, -beta, -max(alpha, best))[0]
            if value > best:
                best = value
                hint = cell
                if best >= beta:
                    break
        self.table[key] = best if best > alpha else low, best if best < beta else high, hint
        return best, hint

    def _weighed(self, mine: int, theirs: int, cell: int) -> tuple[int, int, Number, int]:
        """How promising a cell is, the cell, what it adds to the evaluation, and the threats that it makes."""
        promise = made = 0
        gain: Number = 0
        worth = self.worth
        for run in self.board.through[cell]:
            if not run & theirs:
                held = (run & mine).bit_count()
                gain += worth[held + 1] - worth[held]
                promise += 1 << 2 * held
                if held + 2 == self.board.k:
                    made |= run & ~mine ^ 1 << cell
            elif not run & mine:
                held = (run & theirs).bit_count()
                gain += worth[held]
                promise += 1 << held
        return promise, cell, gain, made


class FallingEngine(BoardEngine):
    def __init__(self, game: InARow, budget: Budget) -> None:
        super().__init__(game, budget)
        self._proof = FallingSearch(game.board, (), game.win, budget)
        self._lookahead = FallingSearch(game.board, game.scores, game.win, budget)

    def _value(self, mine: int, theirs: int, depth: Depth) -> Number:
        return self._search(mine, theirs, depth)[0]

    def _best(self, mine: int, theirs: int, depth: Depth) -> int:
        return self._search(mine, theirs, depth)[1]

    def _search(self, mine: int, theirs: int, depth: Depth) -> tuple[Number, int]:
        empty = self.board.size - (mine | theirs).bit_count()
        if depth is None or depth >= empty:
            return self._proof.search(mine, theirs, empty)
        return self._lookahead.search(mine, theirs, depth)

    def _pick(self, mine: int, theirs: int, depth: Depth) -> Pick:
        empty = self.board.size - (mine | theirs).bit_count()
        deepening = Budget(min(_THINKING, self.budget.limit)) if depth is None else None
        search = FallingSearch(self.board, self.game.scores, None, self.budget)
        cell, value, looked = search.pick(mine, theirs, min(depth or 2, empty), deepening, self.game.win)
        if looked == empty:
            return cell, 0, None
        if deepening and looked is not None:
            proof = FallingSearch(self.board, (), self.game.win, deepening.afresh())
            with suppress(OutOfWork):
                outcome, proved = proof.search(mine, theirs, empty)
                return proved if outcome >= 0 else cell, outcome, None
        return cell, value, looked
