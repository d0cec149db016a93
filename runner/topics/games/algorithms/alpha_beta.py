"""Fail-soft alpha-beta, which with bounds on the leaves cuts at chance nodes too (Ballard's Star1, 1983)."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.games.algorithms.trees import GameNode, Limit
from runner.topics.games.algorithms.values import (
    Depth,
    Game,
    LineOfPlay,
    Option,
    State,
    Turn,
    Value,
    Valuer,
    below,
    is_leaf,
    merit,
)

Bounds = tuple[Number, Number]
Order = Callable[[State, Depth], Sequence[Option]]
"""A node's options, in the order in which they are tried."""


def best_first(game: Game, valuer: Valuer) -> Order:
    """Equal moves, and the outcomes of chance, keep their order."""

    def ordered(state: State, depth: Depth) -> Sequence[Option]:
        turn = game.turn(state)
        if turn is Turn.CHANCE:
            return game.options(state)
        return sorted(game.options(state), key=lambda option: -merit(turn, valuer.value(option[1], below(turn, depth))))

    return ordered


@dataclass
class AlphaBeta:
    game: Game
    budget: Budget
    order: Order
    strict: bool = False
    bounds: Bounds | None = None
    """What every leaf is known to lie within."""
    narrows: bool = False
    """Whether, with no bounds, the last outcome of a chance node gets the α and β that the others leave it."""
    line: LineOfPlay = field(default_factory=LineOfPlay)

    def run(self, state: State, depth: Depth) -> GameNode:
        return self.search(state, depth, *(self.bounds or (-inf, inf)))

    def search(self, state: State, depth: Depth, alpha: Limit, beta: Limit) -> GameNode:
        self.budget.spend()
        turn = self.game.turn(state)
        if is_leaf(turn, depth):
            return GameNode(turn, self.game.value(state))
        self.line.enter((state, depth))
        node = GameNode(turn, 0, self.order(state, depth), window=(alpha, beta))
        self.budget.spend(len(node.options) // 4)
        if turn is not Turn.CHANCE:
            self._choose(node, below(turn, depth), alpha, beta)
        elif self.bounds:
            self._star1(node, depth, alpha, beta, self.bounds)
        elif self.narrows:
            self._narrow_last(node, depth, alpha, beta)
        else:
            node.children = [self.run(outcome, depth) for _, outcome, _ in node.options]
            node.value = sum(p * child.value for (_, _, p), child in zip(node.options, node.children, strict=True))
        if self.bounds and node.bound != "exact" and node.value == self.bounds[node.bound == "lower"]:
            node.bound = "exact"  # at least the highest value that there is, or at most the lowest
        self.line.leave((state, depth))
        return node

    def closed(self, alpha: Limit, beta: Limit) -> bool:
        return alpha > beta if self.strict else alpha >= beta

    def _choose(self, node: GameNode, depth: Depth, alpha: Limit, beta: Limit) -> None:
        node.children = children = []
        maximising = node.turn is Turn.MAX
        for _, state, _ in node.options:
            children.append(child := self.search(state, depth, alpha, beta))
            if maximising:
                alpha = max(alpha, child.value)
            else:
                beta = min(beta, child.value)
            if self.closed(alpha, beta):
                break
        node.value = (max if maximising else min)([child.value for child in children])
        node.bound = _proved(node)

    def _narrow_last(self, node: GameNode, depth: Depth, alpha: Limit, beta: Limit) -> None:
        """While another outcome is to come, the average could still be anything."""
        node.children = children = []
        unseen: Number = 1
        for _, state, p in node.options:
            unseen -= p
            if unseen or not p:
                children.append(self.run(state, depth))
            else:
                low, high = (
                    end if isinstance(end, float) else (end - node.value) * Fraction(1, p) for end in (alpha, beta)
                )
                children.append(self.search(state, depth, low, high))
                node.bound = children[-1].bound
            node.value += p * children[-1].value

    def _star1(self, node: GameNode, depth: Depth, alpha: Limit, beta: Limit, bounds: Bounds) -> None:
        """The outcomes not yet seen could all be as low, or as high, as a leaf can be."""
        low, high = bounds
        node.children = children = []
        seen: Value = 0
        unseen: Number = 1
        for _, state, p in node.options:
            unseen -= p
            window = bounds
            if p:
                scale = Fraction(1, p)
                window = (
                    max(low, (alpha - seen - unseen * high) * scale),
                    min(high, (beta - seen - unseen * low) * scale),
                )
            children.append(child := self.search(state, depth, *window))
            seen += p * child.value
            if self.closed(alpha, at_most := seen + unseen * high):
                node.value = at_most
                node.bound = "upper"
                break
            if self.closed(at_least := seen + unseen * low, beta):
                node.value = at_least
                node.bound = "lower"
                break
        else:
            node.value = seen
        if not unseen and (child.bound == "exact" or not p):
            node.bound = "exact"


def _proved(node: GameNode) -> str:
    """What the children that were seen prove about a player's node."""
    better, worse = ("lower", "upper") if node.turn is Turn.MAX else ("upper", "lower")
    if len(node.children) < len(node.options):
        return better
    proved = worse
    for child in node.children:
        if child.bound == better:
            return better
        if child.bound == "exact" and child.value == node.value:
            proved = "exact"
    return proved


@dataclass
class SharingAlphaBeta(AlphaBeta):
    """A position that is met again with the same window shares its node. It counts against the limit as before."""

    known: dict[Hashable, tuple[GameNode, int]] = field(default_factory=dict)

    def search(self, state: State, depth: Depth, alpha: Limit, beta: Limit) -> GameNode:
        key = (state, depth, alpha, beta)
        if found := self.known.get(key):
            self.budget.spend(found[1])
            return found[0]
        before = self.budget.spent
        node = AlphaBeta.search(self, state, depth, alpha, beta)
        self.known[key] = node, (self.budget.spent - before) // self.budget.bulk
        return node
