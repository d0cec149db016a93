"""Minimax written up: the valued tree, and the arithmetic of each level."""

from collections.abc import Hashable
from itertools import groupby

from renderers.document import Block, Text
from renderers.maths import maths
from runner.exercise.answer import Context
from runner.exercise.prose import bullets, counted, joined, lead, para, say
from runner.topics.games.algorithms.values import Depth, State
from runner.topics.games.problem import Described
from runner.topics.games.spots import Spot
from runner.topics.games.working.valued_trees import ValuedTree

MOST_WORKED = 60


def drawing(game: Described, state: State, depth: Depth) -> Hashable:
    """What a valued tree is known by among the things that have been shown."""
    return "valued tree", id(game), state, depth


def write_up(tree: ValuedTree, context: Context) -> list[Block]:
    root = tree.root
    if earlier := context.worked.get(drawing(tree.game, root.state, root.depth)):
        return [para("The nodes and their values are in the tree of question {label}.", label=earlier)]
    if len(tree.drawn) == tree.size:
        for spot in tree.drawn:
            context.worked.setdefault(drawing(tree.game, spot.state, spot.depth), context.label)
    inner = [(number, spot) for number, level in enumerate(tree.levels) for spot in level if not spot.is_leaf]
    choosing = [(number, spot) for number, spot in inner if len(spot.children) > 1]
    shown = sorted(choosing[:MOST_WORKED], key=lambda pair: -pair[0])
    if not shown:
        return [tree.figure()]
    opening = "The values are backed up from the leaves."
    if tree.game.players:
        opening = "The values are backed up from the leaves. Each player compares only its own payoff."
    elif len(choosing) < len(inner):
        opening = "The values are backed up from the leaves. A node with one child takes that child's value."
    rows = [
        say("{mover}: {equations}.", mover=role, equations=joined((_equation(tree, spot) for _, spot in run), "; "))
        for (_, role), run in groupby(shown, key=lambda pair: (pair[0], tree.role(pair[1])))
    ]
    blocks: list[Block] = [tree.figure(), lead(opening), bullets(rows)]
    if len(shown) < len(choosing) or len(tree.drawn) < tree.size:
        blocks.append(
            para("Only the top {nodes} are worked here; the rest go alike.", nodes=counted(len(shown), "node"))
        )
    return blocks


def _equation(tree: ValuedTree, spot: Spot) -> Text:
    children = [(child.p, child.node.value) for child in spot.children]
    working = tree.scribe.backed_up(spot.turn, children, spot.node.value)
    name = tree.name(spot)
    if isinstance(name, str):
        return say("{equation}", equation=maths("{} = {}", name, working))
    return say("{node} = {equation}", node=name, equation=working)
