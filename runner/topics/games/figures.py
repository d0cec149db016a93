"""A game's positions as nodes of a figure."""

from collections.abc import Callable

from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.exercise.prose import signed
from runner.topics.games.algorithms.values import Depth, Option, State, Turn, below, is_leaf
from runner.topics.games.problem import Playable

MOST_DRAWN = 200


def drawn(game: Playable, option: Option, depth: Depth, after_chance: bool) -> TreeNode:
    move, state, p = option
    turn, picture = game.turn(state), game.picture(state)
    return TreeNode(
        [] if picture else game.label(state),
        turn.value,
        edge=f"{move}\np={p}" if after_chance else move,
        picture=picture,
        dashed=turn is not Turn.OVER and is_leaf(turn, depth),
    )


def unvalued(
    game: Playable,
    option: Option,
    depth: Depth,
    most: int = MOST_DRAWN,
    evaluation: Callable[[State], Number | None] = lambda state: None,
) -> tuple[TreeNode, bool]:
    """The tree below a move, in as many levels as fit, with only finished games valued; and whether that is all."""
    root = drawn(game, option, depth, after_chance=False)
    level, count = [(root, option[1], depth)], 1
    while level:
        inner = []
        for node, state, left in level:
            value = game.value(state) if (turn := game.turn(state)) is Turn.OVER else evaluation(state)
            if turn is Turn.OVER and value is not None:
                node.value = signed(value)
            elif value is not None:
                node.lines = [*node.lines, f"eval {signed(value)}"]
            if not is_leaf(turn, left):
                inner.append((node, turn, below(turn, left), game.options(state)))
        if (count := count + sum(len(options) for *_, options in inner)) > most:
            for node, *_ in inner:
                node.lines = [*node.lines, "…"]
            return root, False
        level = []
        for node, turn, left, options in inner:
            node.children = [drawn(game, each, left, turn is Turn.CHANCE) for each in options]
            level += [(child, each[1], left) for child, each in zip(node.children, options, strict=True)]
    return root, True


def legend(game: Playable, root: TreeNode) -> list[tuple[TreeNode, str]]:
    nodes = list(root.walk())
    first, second = (
        side if side == role else f"{role} ({side})" for side, role in zip(game.sides, ("MAX", "MIN"), strict=True)
    )
    meanings = {
        Turn.MAX: f"{first} to move",
        Turn.MIN: f"{second} to move",
        Turn.CHANCE: "chance",
        Turn.OVER: "game over",
    }
    entries = [
        (TreeNode([], turn.value), text) for turn, text in meanings.items() if any(n.symbol == turn for n in nodes)
    ]
    for look, text in (("dashed", "not expanded: evaluated"), ("stressed", "best line"), ("faded", "skipped")):
        if sample := next((node for node in nodes if getattr(node, look)), None):
            entries.append((TreeNode([], sample.symbol), text))
            setattr(entries[-1][0], look, True)
    return entries
