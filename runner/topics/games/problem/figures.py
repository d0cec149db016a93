"""A game's positions as nodes of a figure."""

from collections.abc import Mapping

from renderers.document.phrases import words
from renderers.pictures import Symbol, Tree, TreeNode
from runner.exercise.prose import line
from runner.topics.games.algorithms.unknowns import Linear
from runner.topics.games.algorithms.values import Seat, Turn
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import ValueFormat

_SYMBOLS: dict[object, Symbol] = {Turn.MAX: "max", Turn.MIN: "min", Turn.CHANCE: "chance", Turn.OVER: "terminal"}
_SHORT_NAME = 3


def outline(
    levels: list[list[PlacedNode]], value_format: ValueFormat, in_key: bool = False
) -> dict[PlacedNode, TreeNode]:
    """The nodes, linked and without values. The mark … shows where the tree goes on."""
    drawn = {placed: _node(placed, value_format, in_key) for level in levels for placed in level}
    for placed, node in drawn.items():
        if placed.parent in drawn:
            drawn[placed.parent].children.append(node)
    for placed in levels[-1]:
        if not placed.is_leaf and (placed.searched or not in_key):
            drawn[placed].lines = [*drawn[placed].lines, "…"]
    return drawn


def _node(placed: PlacedNode, value_format: ValueFormat, in_key: bool) -> TreeNode:
    game = placed.game
    node = TreeNode([], _SYMBOLS.get(placed.turn, "box"), key=placed.key)
    node.picture = game.outcome_picture(placed.state) if in_key else game.picture(placed.state)
    node.dashed = placed.is_leaf and placed.turn is not Turn.OVER
    node_name = game.node_name(placed.state)
    if isinstance(placed.turn, Seat):
        node.name = node_name
        node.lines = [placed.turn.value]
    elif node_name and not placed.is_leaf and len(node_name) <= _SHORT_NAME:
        node.name = node_name
    elif not node.picture:
        node.lines = game.brief_label(placed.state)
    if placed.parent:
        is_unknown = "p" in game.unknowns or isinstance(placed.p, Linear)
        chance = [("" if is_unknown else "p=") + value_format.text(placed.p)] * (placed.parent.turn is Turn.CHANCE)
        node.edge = "\n".join(filter(None, [game.move_name(placed.parent.state, placed.move), *chance]))
    return node


def picture(game: GameProblem, drawn: Mapping[PlacedNode, TreeNode]) -> Tree:
    nodes = list(drawn.values())
    first, second = (
        side if side == role else f"{role} ({side})" for side, role in zip(game.sides, ("MAX", "MIN"), strict=True)
    )
    meanings: dict[Symbol, str] = {
        "max": line("{player} to move", player=first),
        "min": line("{player} to move", player=second),
        "box": words("the player who moves"),
        "chance": words("chance"),
        "terminal": words("leaf") if game.node_name(game.start) else words("game over"),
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
