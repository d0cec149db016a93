"""A game's positions as nodes of a figure."""

from collections.abc import Mapping

from renderers.phrases import words
from renderers.pictures import Symbol, Tree, TreeNode
from runner.exercise.prose import line
from runner.topics.games.algorithms.values import Seat, Turn
from runner.topics.games.problem import Described
from runner.topics.games.scribe import Scribe
from runner.topics.games.spots import Spot

MOST_DRAWN = 200
_SYMBOLS: dict[object, Symbol] = {Turn.MAX: "max", Turn.MIN: "min", Turn.CHANCE: "chance", Turn.OVER: "terminal"}
_SHORT_NAME = 3


def outline(levels: list[list[Spot]], scribe: Scribe, in_key: bool = False) -> dict[Spot, TreeNode]:
    """The nodes, linked and without values. The mark … shows where the tree goes on."""
    drawn = {spot: _node(spot, scribe, in_key) for level in levels for spot in level}
    for spot, node in drawn.items():
        if spot.parent in drawn:
            drawn[spot.parent].children.append(node)
    for spot in levels[-1]:
        if not spot.is_leaf and (spot.searched or not in_key):
            drawn[spot].lines = [*drawn[spot].lines, "…"]
    return drawn


def _node(spot: Spot, scribe: Scribe, in_key: bool) -> TreeNode:
    game = spot.game
    node = TreeNode([], _SYMBOLS.get(spot.turn, "box"), key=spot.key)
    node.picture = game.outcome_picture(spot.state) if in_key else game.picture(spot.state)
    node.dashed = spot.is_leaf and spot.turn is not Turn.OVER
    nickname = game.nickname(spot.state)
    if isinstance(spot.turn, Seat):
        node.name = nickname
        node.lines = [spot.turn.value]
    elif nickname and not spot.is_leaf and len(nickname) <= _SHORT_NAME:
        node.name = nickname
    elif not node.picture:
        node.lines = game.brief_label(spot.state)
    if spot.parent:
        chance = [f"p={scribe.text(spot.p)}"] * (spot.parent.turn is Turn.CHANCE)
        node.edge = "\n".join(filter(None, [game.move_name(spot.parent.state, spot.move), *chance]))
    return node


def picture(game: Described, drawn: Mapping[Spot, TreeNode]) -> Tree:
    nodes = list(drawn.values())
    first, second = (
        side if side == role else f"{role} ({side})" for side, role in zip(game.sides, ("MAX", "MIN"), strict=True)
    )
    meanings: dict[Symbol, str] = {
        "max": line("{player} to move", player=first),
        "min": line("{player} to move", player=second),
        "box": words("the player who moves"),
        "chance": words("chance"),
        "terminal": words("leaf") if game.nickname(game.start) else words("game over"),
    }
    symbols = {node.symbol for node in nodes}
    legend = [(TreeNode([], symbol), meaning) for symbol, meaning in meanings.items() if symbol in symbols]
    if sample := next((node for node in nodes if node.dashed), None):
        legend.append((TreeNode([], sample.symbol, dashed=True), words("evaluated")))
    if sample := next((node for node in nodes if node.stressed), None):
        legend.append((TreeNode([], sample.symbol, stressed=True), words("best line")))
    if sample := next((node for node in nodes if node.faded), None):
        legend.append((TreeNode([], sample.symbol, faded=True), words("cut")))
    return Tree(nodes[0], legend, may_turn=False)
