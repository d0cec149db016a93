"""The steps of an alpha-beta run, read back from its tree, and how the figure looks at each."""

from collections.abc import Iterator
from dataclasses import replace

from renderers.frozen import frozen
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.topics.games.algorithms.values import Turn, Value
from runner.topics.games.spots import Spot
from runner.topics.games.working.valued_trees import ValuedTree


@frozen
class Standing:
    """How a node stands on arriving, or after one of its children has returned."""

    spot: Spot
    child: Spot | None
    alpha: Value
    beta: Value
    seen: Value = 0
    """At a chance node, the weighted sum of the outcomes so far."""
    unseen: Number = 1
    """The probability of the others."""

    @property
    def is_last(self) -> bool:
        return self.child is self.spot.visited[-1]

    @property
    def cuts(self) -> bool:
        return self.is_last and bool(self.spot.skipped)


def standings(spot: Spot) -> list[Standing]:
    found = [now := Standing(spot, None, *spot.node.window)]
    for child in spot.visited:
        value = child.node.value
        if spot.turn is Turn.MAX:
            now = replace(now, child=child, alpha=max(now.alpha, value))
        elif spot.turn is Turn.MIN:
            now = replace(now, child=child, beta=min(now.beta, value))
        else:
            now = replace(now, child=child, seen=now.seen + child.p * value, unseen=now.unseen - child.p)
        found.append(now)
    return found


def in_order(root: Spot) -> Iterator[Standing]:
    pending: list[Spot | Standing] = [root]
    while pending:
        if isinstance(item := pending.pop(), Standing):
            yield item
            continue
        for standing in reversed(standings(item)):
            pending.append(standing)
            if standing.child and standing.child.node.children:
                pending.append(standing.child)


def annotate(tree: ValuedTree, steps: list[Standing], has_bounds: bool) -> None:
    """Writes α and β under the nodes, and gives each node its looks: at a step, only what has happened so far.

    A tree that is given is there from the start. Any other grows as its nodes are entered.
    """
    bare = {spot: _bare(tree, spot) for spot in tree.drawn}

    def look(spot: Spot, history: list[Standing]) -> TreeNode:
        has_window = tree.drawn[spot].children or (spot.searched and spot.children)
        window = _window(tree, history) if has_window and (has_bounds or spot.turn is not Turn.CHANCE) else []
        return replace(bare[spot], lines=[*bare[spot].lines, *window])

    for spot, node in tree.drawn.items():
        node.lines = look(spot, standings(spot) if spot.searched and spot.children else []).lines
    if not steps:
        return
    stages = {spot: [(0, look(spot, []))] if tree.game.drawn_as_given else [] for spot in tree.drawn}
    histories: dict[Spot, list[Standing]] = {}
    for number, step in enumerate(steps):
        spot = step.spot
        if spot not in tree.drawn:
            continue
        histories.setdefault(spot, []).append(step)
        value = tree.drawn[spot].value if step.is_last else ""
        stages[spot].append((number, replace(look(spot, histories[spot]), value=value)))
        for child in spot.children if tree.drawn[spot].children else ():
            stages[child] = stages[child] or [(number, look(child, []))]
        settled = [step.child] if step.child and step.child.is_leaf else []
        for top in settled + (spot.skipped if step.cuts else []):
            for each in _drawn_below(tree, top):
                stages[each].append((number, replace(tree.drawn[each], stressed=False, children=[])))
    is_whole = steps[-1].spot is tree.root and steps[-1].is_last
    for spot, node in tree.drawn.items():
        if is_whole and node.stressed:
            stages[spot].append((len(steps) - 1, replace(node, children=[])))
        node.stages = stages[spot] or [(len(steps), bare[spot])]


def _bare(tree: ValuedTree, spot: Spot) -> TreeNode:
    node = tree.drawn[spot]
    given = node.value if spot.is_leaf and tree.game.drawn_as_given else ""
    return replace(node, value=given, stressed=False, faded=False, crossed=False, children=[])


def _drawn_below(tree: ValuedTree, top: Spot) -> list[Spot]:
    spots = [top] if top in tree.drawn else []
    for spot in spots:
        spots += spot.children if tree.drawn[spot].children else []
    return spots


def _window(tree: ValuedTree, history: list[Standing]) -> list[str]:
    """The values that α and β have taken at a node."""
    alphas = dict.fromkeys(tree.scribe.text(standing.alpha) for standing in history)
    betas = dict.fromkeys(tree.scribe.text(standing.beta) for standing in history)
    return [f"α: {'→'.join(alphas) or '–'}", f"β: {'→'.join(betas) or '–'}"]
