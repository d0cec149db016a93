"""The steps of an alpha-beta run, read back from its tree, and how the figure looks at each."""

from collections.abc import Iterator
from dataclasses import replace

from renderers.frozen import frozen
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.topics.games.algorithms.values import Turn, Value
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.working.valued_trees import ValuedTree


@frozen
class NodeProgress:
    """α and β at a node when the search arrives there, or after one of its children has returned."""

    placed: PlacedNode
    child: PlacedNode | None
    alpha: Value
    beta: Value
    seen: Value = 0
    """At a chance node, the weighted sum of the outcomes so far."""
    unseen: Number = 1
    """The probability of the others."""

    @property
    def is_last(self) -> bool:
        return self.child is self.placed.visited[-1]

    @property
    def cuts(self) -> bool:
        return self.is_last and bool(self.placed.skipped)


def progress_of(placed: PlacedNode) -> list[NodeProgress]:
    found = [now := NodeProgress(placed, None, *placed.node.window)]
    for child in placed.visited:
        value = child.node.value
        if placed.turn is Turn.MAX:
            now = replace(now, child=child, alpha=max(now.alpha, value))
        elif placed.turn is Turn.MIN:
            now = replace(now, child=child, beta=min(now.beta, value))
        else:
            now = replace(now, child=child, seen=now.seen + child.p * value, unseen=now.unseen - child.p)
        found.append(now)
    return found


def in_order(root: PlacedNode) -> Iterator[NodeProgress]:
    pending: list[PlacedNode | NodeProgress] = [root]
    while pending:
        if isinstance(item := pending.pop(), NodeProgress):
            yield item
            continue
        for progress in reversed(progress_of(item)):
            pending.append(progress)
            if progress.child and progress.child.node.children:
                pending.append(progress.child)


def annotate(tree: ValuedTree, steps: list[NodeProgress], chance_has_window: bool) -> None:
    """Writes α and β under the nodes, and gives each node its looks: at a step, only what has happened so far.

    A tree that is given is there from the start. Any other grows as its nodes are entered.
    """
    bare = {placed: _bare(tree, placed) for placed in tree.drawn}

    def look(placed: PlacedNode, history: list[NodeProgress]) -> TreeNode:
        has_window = tree.drawn[placed].children or (placed.searched and placed.children)
        window = _window(tree, history) if has_window and (chance_has_window or placed.turn is not Turn.CHANCE) else []
        return replace(bare[placed], lines=[*bare[placed].lines, *window])

    for placed, node in tree.drawn.items():
        node.lines = look(placed, progress_of(placed) if placed.searched and placed.children else []).lines
    if not steps:
        return
    stages = {placed: [(0, look(placed, []))] if tree.game.drawn_as_given else [] for placed in tree.drawn}
    histories: dict[PlacedNode, list[NodeProgress]] = {}
    for number, step in enumerate(steps):
        placed = step.placed
        if placed not in tree.drawn:
            continue
        histories.setdefault(placed, []).append(step)
        value = tree.drawn[placed].value if step.is_last else ""
        stages[placed].append((number, replace(look(placed, histories[placed]), value=value)))
        for child in placed.children if tree.drawn[placed].children else ():
            stages[child] = stages[child] or [(number, look(child, []))]
        settled = [step.child] if step.child and step.child.is_leaf else []
        for top in settled + (placed.skipped if step.cuts else []):
            for each in _drawn_below(tree, top):
                stages[each].append((number, replace(tree.drawn[each], stressed=False, children=[])))
    is_whole = steps[-1].placed is tree.root and steps[-1].is_last
    for placed, node in tree.drawn.items():
        if is_whole and node.stressed:
            stages[placed].append((len(steps) - 1, replace(node, children=[])))
        node.stages = stages[placed] or [(len(steps), bare[placed])]


def _bare(tree: ValuedTree, placed: PlacedNode) -> TreeNode:
    node = tree.drawn[placed]
    given = node.value if placed.is_leaf and tree.game.drawn_as_given else ""
    return replace(node, value=given, stressed=False, faded=False, crossed=False, children=[])


def _drawn_below(tree: ValuedTree, top: PlacedNode) -> list[PlacedNode]:
    placed_nodes = [top] if top in tree.drawn else []
    for placed in placed_nodes:
        placed_nodes += placed.children if tree.drawn[placed].children else []
    return placed_nodes


def _window(tree: ValuedTree, history: list[NodeProgress]) -> list[str]:
    """The values that α and β have taken at a node."""
    alphas = dict.fromkeys(tree.value_format.text(progress.alpha) for progress in history)
    betas = dict.fromkeys(tree.value_format.text(progress.beta) for progress in history)
    return [f"α: {'→'.join(alphas) or '–'}", f"β: {'→'.join(betas) or '–'}"]
