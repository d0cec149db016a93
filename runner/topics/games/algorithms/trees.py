"""Game trees in full: minimax, and alpha-beta with the steps that it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.games.algorithms.values import Depth, Game, Line, Option, State, Turn, backed_up, below, is_leaf

Limit = Number | float
"""A number, or ±∞."""


@dataclass(slots=True, eq=False)
class GameNode:
    move: str
    state: State
    p: Number
    turn: Turn
    depth: Depth
    value: Number = 0
    bound: str = "exact"
    """Or `upper` or `lower`, if `value` only bounds the true one."""
    children: Sequence["GameNode"] = ()
    """In the order tried."""
    skipped: Sequence[Option] = ()
    window: tuple[Limit, Limit] = (-inf, inf)
    """α and β on arriving here."""


def minimax(game: Game, option: Option, depth: Depth, budget: Budget) -> GameNode:
    """The whole tree below a move: MAX takes the largest value, MIN the smallest, and chance the average."""
    budget.spend()
    node = GameNode(*option, game.turn(option[1]), depth)
    if is_leaf(node.turn, depth):
        node.value = game.value(node.state)
    else:
        node.children = [minimax(game, each, below(node.turn, depth), budget) for each in game.options(node.state)]
        node.value = backed_up(node.turn, [(child.p, child.value) for child in node.children])
    return node


@dataclass(frozen=True)
class Step:
    """The search arrives at a node, or one of its children returns."""

    node: GameNode
    child: GameNode | None
    best: Limit
    alpha: Limit
    beta: Limit
    cut: bool = False


@dataclass
class AlphaBeta:
    """Fail-soft alpha-beta. Below a chance node α and β start afresh."""

    game: Game
    budget: Budget
    strict: bool = False
    from_right: bool = False
    most_steps: int = 0
    steps: list[Step] = field(default_factory=list)
    steps_taken: int = 0
    cuts: list[Step] = field(default_factory=list)
    line: Line = field(default_factory=Line)

    def search(self, option: Option, depth: Depth, alpha: Limit = -inf, beta: Limit = inf) -> GameNode:
        self.budget.spend()
        node = GameNode(*option, turn := self.game.turn(option[1]), depth)
        if is_leaf(turn, depth):
            node.value = self.game.value(node.state)
            return node
        self.line.enter((node.state, depth))
        options = self.game.options(node.state)[:: -1 if self.from_right else 1]
        self.budget.spend(len(options) // 4)
        node.children = children = []
        best: Limit = {Turn.MAX: -inf, Turn.MIN: inf}.get(turn, 0)
        if turn is Turn.CHANCE:
            alpha, beta = -inf, inf
        node.window = alpha, beta
        self._record(node, None, best, alpha, beta)
        for each in options:
            children.append(child := self.search(each, below(turn, depth), alpha, beta))
            if turn is Turn.MAX:
                best, alpha = max(best, child.value), max(alpha, child.value)
            elif turn is Turn.MIN:
                best, beta = min(best, child.value), min(beta, child.value)
            else:
                best += child.p * child.value
            if alpha > beta or (alpha == beta and not self.strict):
                node.skipped = options[len(children) :]
            self._record(node, child, best, alpha, beta)
            if node.skipped:
                break
        assert not isinstance(best, float)
        node.value, node.bound = best, _bound(node, best)
        self.line.leave((node.state, depth))
        return node

    def _record(self, node: GameNode, child: GameNode | None, best: Limit, alpha: Limit, beta: Limit) -> None:
        self.steps_taken += 1
        if len(self.steps) < self.most_steps:
            self.steps.append(Step(node, child, best, alpha, beta, bool(node.skipped)))
        if node.skipped:
            self.cuts.append(Step(node, child, best, alpha, beta, cut=True))


def _bound(node: GameNode, value: Number) -> str:
    """What the children that were seen prove about the node's true value."""
    if node.turn is Turn.CHANCE:
        return "exact"
    better, worse = ("lower", "upper") if node.turn is Turn.MAX else ("upper", "lower")
    if node.skipped or any(child.bound == better for child in node.children):
        return better
    return "exact" if any(child.value == value and child.bound == "exact" for child in node.children) else worse
