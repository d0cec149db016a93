"""Perfect play, by yes/no searches: can this side, the attacker, force a win?

A run is live for a side while the other has no stone in it, and weighs 2^-n if it lacks n cells. The search is
small because

- a threat leaves one reply, and a coming double threat only a few;
- the defender is safe if the attacker's runs can be paired off, or weigh under ½ (Erdős and Selfridge, 1973);
- cells are tried by the weight of the runs through them, and not at all if each of those runs holds one tried before;
- results are remembered, by the live runs, which many positions share.

The weights are one integer, with 16 bits for each cell and a last 16 for the attacker's total, so that a move
changes them all with one addition.
"""

from collections.abc import Hashable, Iterator
from functools import reduce
from operator import or_
from struct import Struct

from runner.basics.budget import Budget
from runner.basics.numbers import bits
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.pairing import can_pair

ANY = 2000
"""More moves than any board has room for, however many are played."""
_HALF = 32
_ATTACKING = (64, 32, 16, 8, 4, 2, 1)
"""2^-n in 64ths, rounded up."""
_DEFENDING = (64, 32, 20, 7, 1)
"""These only order the moves. They are steeper, since a defender's threats cut the search short."""
_WORTH_PAIRING = 72
"""Runs that weigh more than this are too seldom paired to repay the attempt."""
_MOST_EFFECTS = 20_000


def _forks(needs: list[int]) -> list[int]:
    """For each move that would make two threats, its cell and theirs."""
    pairs = [need for need in needs if need.bit_count() == 2]
    return [a | b for i, a in enumerate(pairs) for b in pairs[:i] if a & b and a != b] if len(pairs) > 1 else []


class _Weights(dict[int, int]):
    """By the cells that a run lacks: its weight in the field of each of them, and in some more."""

    def __init__(self, by_lack: tuple[int, ...], more: list[int]) -> None:
        self.by_lack = by_lack
        self.more = more

    def __missing__(self, need: int) -> int:
        weight = self.by_lack[min(need.bit_count(), len(self.by_lack) - 1)]
        self[need] = weight * sum(1 << 16 * field for field in bits(need) + self.more)
        return self[need]


class Prover:
    """`attacker` and `defender` are their stones, and `moves` is how many the attacker may still make."""

    def __init__(self, board: Geometry, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.cost = 1 + len(board.runs) // 50
        self.known: dict[Hashable, bool] = {}
        self._total = 16 * board.size
        self._unpack = Struct(f"<{board.size}Hxx").unpack
        self._attacking = _Weights(_ATTACKING, [board.size])
        self._defending = _Weights(_DEFENDING, [])
        self._effects: dict[tuple[int, int, int, bool], tuple[int, int]] = {}

    def wins(self, attacker: int, defender: int, attacker_moves: bool, moves: int = ANY) -> bool:
        """Whether the attacker can force a win in a game that is not over."""
        mine = self.board.threats(attacker, defender)
        theirs = self.board.threats(defender, attacker)
        weights = self._weigh(attacker, defender)
        if attacker_moves:
            return moves > 0 and (bool(mine) or self._attack(attacker, defender, weights, theirs, moves))
        return not theirs and self._defend(attacker, defender, weights, mine, moves)

    def ranked(self, attacker: int, defender: int) -> list[int]:
        """The empty cells, the most promising first."""
        scores = self._scores(self._weigh(attacker, defender))
        return sorted(bits(self.board.everything & ~(attacker | defender)), key=scores.__getitem__, reverse=True)

    def _attack(self, attacker: int, defender: int, weights: int, forced: int, moves: int) -> bool:
        """The attacker is to move, has no threat, and must block the cells `forced`."""
        if weights >> self._total < _HALF or forced & forced - 1 or moves < 2:
            return False
        if forced:
            change, made = self._effect(attacker, defender, forced.bit_length() - 1, True)
            return self._defend(attacker | forced, defender, weights + change, made, moves - 1)
        position = (attacker, defender, moves if moves < ANY // 2 else ANY)
        if (wins := self.known.get(position)) is None:
            wins = self.known[position] = self._expand(attacker, defender, weights, position[2])
        return wins

    def _expand(self, attacker: int, defender: int, weights: int, moves: int) -> bool:
        self.budget.visit(self.cost)
        mine = self.board.needs(attacker, defender)
        if moves < self.board.k:
            mine = [need for need in mine if need.bit_count() <= moves]
        if _forks(mine):
            return True
        if moves == 2 or ((weights >> self._total < _WORTH_PAIRING or moves < self.board.k) and can_pair(mine)):
            return False
        theirs = self.board.needs(defender, attacker)
        runs = (frozenset(mine), frozenset(theirs), moves)
        if (wins := self.known.get(runs)) is None:
            wins = False
            for cell in self._candidates(mine + theirs, weights, -1):
                change, made = self._effect(attacker, defender, cell, True)
                if wins := self._defend(attacker | 1 << cell, defender, weights + change, made, moves - 1):
                    break
            self.known[runs] = wins
        return wins

    def _defend(self, attacker: int, defender: int, weights: int, forced: int, moves: int) -> bool:
        """The defender is to move, has no threat, and must block the cells `forced`."""
        if forced & forced - 1:
            return moves > 0
        if forced:
            first = forced.bit_length() - 1
        elif weights >> self._total < _HALF:
            return False
        else:
            scores = self._scores(weights)
            first = scores.index(max(scores))
        change, made = self._effect(attacker, defender, first, False)
        if not self._attack(attacker, defender | 1 << first, weights + change, made, moves):
            return False
        if forced:
            return True
        self.budget.visit(self.cost)
        mine = self.board.needs(attacker, defender)
        theirs = self.board.needs(defender, attacker)
        zone = ~(1 << first)
        counter = reduce(or_, [need for need in theirs if need.bit_count() == 2], 0)
        for fork in _forks(mine):
            zone &= fork | counter
        for cell in self._candidates(mine + theirs, weights, zone):
            change, made = self._effect(attacker, defender, cell, False)
            if not self._attack(attacker, defender | 1 << cell, weights + change, made, moves):
                return False
        return True

    def _candidates(self, needs: list[int], weights: int, zone: int) -> Iterator[int]:
        scores = self._scores(weights)
        tried = 0
        for cell in sorted(range(self.board.size), key=scores.__getitem__, reverse=True):
            if not scores[cell]:
                return
            if (bit := 1 << cell) & zone:
                rivals = tried
                for need in needs:
                    if need & bit and not (rivals := rivals & need):
                        break
                tried |= bit
                if not rivals:
                    yield cell

    def _scores(self, weights: int) -> tuple[int, ...]:
        return self._unpack(weights.to_bytes(2 * self.board.size + 2, "little"))

    def _effect(self, attacker: int, defender: int, cell: int, by_attacker: bool) -> tuple[int, int]:
        """How a move changes the weights, and the threats that it makes. Most moves recur among the same stones."""
        near = self.board.near[cell]
        move = attacker & near, defender & near, cell, by_attacker
        if (effect := self._effects.get(move)) is None:
            if len(self._effects) == _MOST_EFFECTS:
                self._effects.clear()
            effect = self._effects[move] = self._effect_among(*move)
        return effect

    def _effect_among(self, attacker: int, defender: int, cell: int, by_attacker: bool) -> tuple[int, int]:
        mover, other = (attacker, defender) if by_attacker else (defender, attacker)
        own, others = (self._attacking, self._defending) if by_attacker else (self._defending, self._attacking)
        change = made = 0
        bit = 1 << cell
        for run in self.board.through[cell]:
            if not run & other:
                rest = run & ~mover ^ bit
                change += own[rest] - own[rest | bit]
                if not rest & rest - 1:
                    made |= rest
            if not run & mover:
                change -= others[run & ~other]
        return change, made

    def _weigh(self, attacker: int, defender: int) -> int:
        attacking = sum(self._attacking[need] for need in self.board.needs(attacker, defender))
        return attacking + sum(self._defending[need] for need in self.board.needs(defender, attacker))
