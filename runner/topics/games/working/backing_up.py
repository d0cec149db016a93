"""Minimax written up: the valued tree, and the arithmetic of each level."""

from collections.abc import Hashable
from itertools import groupby

from renderers.document import Block, Strong, Table, Text, plain
from renderers.maths import maths
from runner.exercise.answer import Context
from runner.exercise.prose import counted, lead, para, say
from runner.topics.games.algorithms.values import Depth, State
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.working.valued_trees import ValuedTree

MOST_WORKED = 60
_LINE_LENGTH = 78
_GAP = "\u2002"


def drawing(game: GameProblem, state: State, depth: Depth) -> Hashable:
    """The key under which `context.worked` notes the question that drew this position's valued tree."""
    return "valued tree", id(game), state, depth


def write_up(tree: ValuedTree, context: Context) -> list[Block]:
    root = tree.root
    if earlier := context.worked.get(drawing(tree.game, root.state, root.depth)):
        return [para("The nodes and their values are in the tree of question {label}.", label=earlier)]
    if len(tree.drawn) == tree.size:
        for placed in tree.drawn:
            context.worked.setdefault(drawing(tree.game, placed.state, placed.depth), context.label)
    inner = [(number, placed) for number, level in enumerate(tree.levels) for placed in level if not placed.is_leaf]
    choosing = [(number, placed) for number, placed in inner if len(placed.children) > 1]
    shown = sorted(choosing[:MOST_WORKED], key=lambda pair: -pair[0])
    if not shown:
        return [tree.figure()]
    opening = "The values are backed up from the leaves."
    if tree.game.players:
        opening = "The values are backed up from the leaves. Each player compares only its own payoff."
    elif len(choosing) < len(inner):
        opening = "The values are backed up from the leaves. A node with one child takes that child's value."
    blocks: list[Block] = [tree.figure(), lead(opening), _table(tree, shown)]
    if len(shown) < len(choosing) or len(tree.drawn) < tree.size:
        blocks.append(
            para("Only the top {nodes} are worked here; the rest go alike.", nodes=counted(len(shown), "node"))
        )
    return blocks


def _table(tree: ValuedTree, placed_nodes: list[tuple[int, PlacedNode]]) -> Table:
    """The equations of a level stand side by side, as far as they fit."""
    equations = {placed: _equation(tree, placed) for _, placed in placed_nodes}
    width = max(1, min(_LINE_LENGTH // (max(len(plain(each)) for each in equations.values()) + 3), 4))
    rows: list[list[Text]] = []
    for (_, role), run in groupby(placed_nodes, key=lambda pair: (pair[0], tree.role(pair[1]))):
        level: list[Text] = [[equations[placed], _GAP] for _, placed in run]
        for start in range(0, len(level), width):
            rows.append(["" if start else [Strong(role), _GAP], *[*level[start:], *[""] * width][:width]])
    return Table([], rows, style="bare")


def _equation(tree: ValuedTree, placed: PlacedNode) -> Text:
    children = [(child.p, child.node.value) for child in placed.children]
    working = tree.value_format.backed_up(placed.turn, children, placed.node.value)
    name = tree.name(placed)
    if isinstance(name, str):
        return say("{equation}", equation=maths("{} = {}", name, working))
    return say("{node} = {equation}", node=name, equation=working)
