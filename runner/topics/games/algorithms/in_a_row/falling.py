"""The engine for boards with gravity: negamax with alpha-beta and a table.

The other engine's pairings and weights assume that any empty cell can be taken at once, so none of them holds here.
What does hold is that a threat on a free cell must be blocked, and that a mark under the other's threat loses.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number, bits, magnitude
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.proofs import threats
from runner.topics.games.algorithms.values import Depth, Value

_THINKING = 200_000
"""The work for a player's attempt at a proof, and as much again for deepening: about a second in all."""

Side = tuple[int, int, int]
"""A side's stones, the cells where it would win, and the runs that it could still fill, by their numbers."""


class Descent:
    """One search, whose values are from the side of the player to move."""

    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number | None, budget: Budget) -> None:
        """With no `win` score, a win outranks every evaluation, and a quicker win a slower one."""
        self.board = board
        self.budget = budget
        reach = len(board.runs) * max(map(magnitude, scores), default=0)
        self.win = reach + 1 if win is None else win
        self.hurry = int(win is None)
        self.decisive = self.win >= reach
        self.worth = [0, *scores, 0] if scores else [0] * (board.k + 1)
        self.evaluates = bool(scores)
        self.table: dict[tuple[int, int, int], tuple[Value, Value, int]] = {}
        numbers = {run: 1 << number for number, run in enumerate(board.runs)}
        self._crossing = [sum(numbers[run] for run in runs) for runs in board.through]
        """For each cell, the runs through it by their numbers."""

    def evaluate(self, mine: int, theirs: int) -> Number:
        return sum(
            self.worth[(run & mine).bit_count()] - self.worth[(run & theirs).bit_count()]
            for run in self.board.runs
            if not (run & mine and run & theirs)
        )

    def search(self, mine: int, theirs: int, depth: int) -> tuple[Number, int]:
        """The value of a game that is not over, and a best cell. `depth` is at least 1."""
        me = self._side(mine, theirs)
        you = self._side(theirs, mine)
        widest = self.win if self.decisive and not self.hurry else inf
        return self._negamax(me, you, self.evaluate(mine, theirs), depth, -widest, widest)

    def _side(self, mine: int, theirs: int) -> Side:
        live = sum(1 << number for number, run in enumerate(self.board.runs) if not run & theirs)
        return mine, threats(self.board.needs(mine, theirs)), live

    def _negamax(self, me: Side, you: Side, score: Number, depth: int, alpha: Value, beta: Value) -> tuple[Value, int]:
        mine, wins, live = me
        theirs, losses, their_live = you
        free = self.board.free(mine | theirs)
        win = self.win + self.hurry * depth
        if self.decisive and wins & free:
            return win, (wins & free).bit_length() - 1
        if self.decisive and depth > 1:
            forced = losses & free
            safe = (forced or free) & ~(losses << self.board.columns)
            if not safe or forced & forced - 1:
                return self.hurry - win, (forced or free).bit_length() - 1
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


class FallingEngine:
    """Values and moves for a position, from the side of the player to move, whose stones come first."""

    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number, budget: Budget) -> None:
        self.board = board
        self.scores = scores
        self.win = win
        self.budget = budget
        self._proof = Descent(board, (), win, budget)
        self._lookahead = Descent(board, scores, win, budget)

    def value(self, mine: int, theirs: int, depth: Depth) -> Number:
        return self._search(*self.board.canonical(mine, theirs), depth)[0]

    def best(self, mine: int, theirs: int, depth: Depth) -> int:
        image = self.board.canonical(mine, theirs)
        return self.board.carried(self._search(*image, depth)[1], image, (mine, theirs))

    def _search(self, mine: int, theirs: int, depth: Depth) -> tuple[Number, int]:
        empty = self.board.size - (mine | theirs).bit_count()
        if depth is None or depth >= empty:
            return self._proof.search(mine, theirs, empty)
        return self._lookahead.search(mine, theirs, depth)

    def choose(self, mine: int, theirs: int, depth: Depth) -> tuple[int, Number, Depth]:
        """A move to play, its value, and how far it looked: None if the value is proved."""
        empty = self.board.size - (mine | theirs).bit_count()
        search = Descent(self.board, self.scores, None, self.budget)
        looked = min(depth or 2, empty)
        value, cell = search.search(mine, theirs, looked)
        if depth is None:
            search.budget = Budget(min(_THINKING, self.budget.limit))
            with suppress(OutOfWork):
                while magnitude(value) < search.win and looked < empty:
                    value, cell = search.search(mine, theirs, looked + 1)
                    looked += 1
        if magnitude(value) >= search.win:
            return cell, self.win if value > 0 else -self.win, None
        if looked == empty:
            return cell, 0, None
        if depth is None:
            proof = Descent(self.board, (), self.win, Budget(min(_THINKING, self.budget.limit)))
            with suppress(OutOfWork):
                outcome, proved = proof.search(mine, theirs, empty)
                return proved if outcome >= 0 else cell, outcome, None
        danger = threats(self.board.needs(theirs, mine)) & self.board.free(mine | theirs)
        if danger and not danger >> cell & 1:  # looking one move ahead does not see it
            cell = danger.bit_length() - 1
            value = search.evaluate(mine | 1 << cell, theirs)
        return cell, value, looked
