"""What the engines for boards with and without gravity share.

A search is given `mine` and `theirs`, the stones of the player to move and of the other, and values them for the first.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number, magnitude
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.rules import InARow, Marks
from runner.topics.games.algorithms.playing import Choice
from runner.topics.games.algorithms.values import Depth, Turn

Pick = tuple[int, Number, Depth]
"""A cell to play, its value, and how far the search looked: None if the value is proved."""


class DepthSearch(ABC):
    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number | None, budget: Budget) -> None:
        """With no `win` score, a win outranks every evaluation, and a quicker win a slower one."""
        self.board = board
        self.budget = budget
        self.reach = len(board.runs) * max(map(magnitude, scores), default=0)
        """No evaluation is larger than this."""
        self.win = self.reach + 1 if win is None else win
        self.speed_bonus = int(win is None)
        self.decisive = self.win >= self.reach
        self.worth = [0, *(scores or [0] * (board.k - 1)), 0, 0]  # a full run is a win, which is dealt with apart

    @abstractmethod
    def search(self, mine: int, theirs: int, depth: int) -> tuple[Number, int]:
        """The value of a game that is not over, and a best cell. `depth` is at least 1."""

    def evaluate(self, mine: int, theirs: int) -> Number:
        return sum(self.run_value((run & mine).bit_count(), (run & theirs).bit_count()) for run in self.board.runs)

    def run_value(self, my_count: int, their_count: int) -> Number:
        return 0 if my_count and their_count else self.worth[my_count] - self.worth[their_count]

    def pick(self, mine: int, theirs: int, depth: int, deepening: Budget | None, win: Number) -> Pick:
        """Looks `depth` moves ahead, and then further while `deepening` lasts. A forced win is reported as `win`."""
        value, cell = self.search(mine, theirs, depth)
        if deepening:
            self.budget = deepening
            with suppress(OutOfWork):
                while magnitude(value) < self.win and depth < self.board.size - (mine | theirs).bit_count():
                    value, cell = self.search(mine, theirs, depth + 1)
                    depth += 1
        if magnitude(value) >= self.win:
            return cell, win if value > 0 else -win, None
        danger = self.board.threats(theirs, mine) & self.board.free(mine | theirs)
        if danger and not danger >> cell & 1:  # looking one move ahead does not see it
            cell = danger.bit_length() - 1
            value = self.evaluate(mine | 1 << cell, theirs)
        return cell, value, depth


class BoardEngine(ABC):
    """Gives the game's own moves, and values for MAX. Of symmetric positions, it values only the `canonical` one."""

    def __init__(self, game: InARow, budget: Budget) -> None:
        self.game = game
        self.board = game.board
        self.budget = budget

    def value(self, state: Marks, depth: Depth) -> Number:
        if depth == 0 or self.game.turn(state) is Turn.OVER:
            return self.game.value(state)
        mine, theirs, sign = _from_the_mover(state)
        return sign * self._value(*self.board.canonical(mine, theirs), depth)

    def best(self, state: Marks, depth: Depth) -> str:
        mine, theirs, _ = _from_the_mover(state)
        image = self.board.canonical(mine, theirs)
        return self.game.moves[self.board.carried(self._best(*image, depth), image, (mine, theirs))]

    def choose(self, state: Marks, depth: Depth) -> Choice:
        mine, theirs, sign = _from_the_mover(state)
        cell, value, looked = self._pick(mine, theirs, depth)
        return Choice(self.game.moves[cell], sign * value, looked)

    @abstractmethod
    def _value(self, mine: int, theirs: int, depth: Depth) -> Number: ...

    @abstractmethod
    def _best(self, mine: int, theirs: int, depth: Depth) -> int: ...

    @abstractmethod
    def _pick(self, mine: int, theirs: int, depth: Depth) -> Pick: ...


def _from_the_mover(state: Marks) -> tuple[int, int, int]:
    """The mover's marks, the other's, and the sign that turns the mover's values into MAX's."""
    x, o, _ = state
    return (x, o, 1) if x.bit_count() == o.bit_count() else (o, x, -1)
