"""A tree that fits the page: upright if it can be, else sideways, else cut into lettered parts."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from html import escape
from itertools import count, pairwise

from renderers.figures import canvas as c
from renderers.figures import layout, nodes
from renderers.figures.canvas import Drawing
from renderers.figures.plates import Plate, over_legend
from renderers.pictures import Tree, TreeNode

_GAP = 7
_TITLE = 18
_COMFORTABLE_WIDTH = 560
"""Past this, a tree turns sideways if that needs less shrinking."""


@dataclass(frozen=True)
class _Look:
    node: TreeNode
    shape: Drawing
    edge: Drawing
    when: str
    """The attributes that say at which steps it is shown."""


@dataclass(eq=False)
class _Branch:
    node: TreeNode
    looks: list[_Look]
    shape: Drawing
    """An empty drawing that has room for any of the looks, as `edge` has for their labels."""
    edge: Drawing
    below: list["_Branch"]
    shown: list["_Branch"] = field(default_factory=list)
    """The children that are in the part being drawn."""
    letter: str = ""


def plate(tree: Tree) -> Plate:
    parts = draw(tree)
    first, *rest = c.rows(parts, c.MAX_WIDTH, gap=24)
    keys = [(nodes.sample(node), meaning) for node, meaning in tree.legend]
    return Plate([over_legend(first, keys), *rest], split=len(parts) > 1)


def draw(tree: Tree) -> list[Drawing]:
    root = _measure(tree.root)
    letters = (chr(65 + n % 26) + "′" * (n // 26) for n in count())
    tops, parts = [root], []
    for top in tops:
        for group in _groups(top, tree.may_turn):
            cut = _grow(top, group, tree.may_turn)
            for branch in cut:
                branch.letter = next(letters)
            tops += cut
            drawing = _best(top, tree.may_turn)
            title = f"Part {top.letter}" if top.letter else ""
            if group[:1] != top.below[:1]:
                title = f"{title}, continued" if title else "The same root, with more of its children"
            parts.append(c.stack([c.text(title, c.ACCENT, bold=True), drawing], 9) if title else drawing)
    return parts


def _measure(root: TreeNode) -> _Branch:
    made: dict[int, _Branch] = {}
    for node in reversed(list(root.walk())):
        looks = _looks(node)
        shape = _room([look.shape for look in looks])
        edge = _room([look.edge for look in looks])
        made[id(node)] = _Branch(node, looks, shape, edge, [made[id(child)] for child in node.children])
    return made[id(root)]


def _looks(node: TreeNode) -> list[_Look]:
    if not node.stages:
        return [_look(node, "")]
    looks = [
        _look(stage, f' data-from="{start}" data-until="{end}" display="none"')
        for (start, stage), (end, _) in pairwise(node.stages)
        if start < end
    ]
    start, last = node.stages[-1]
    if replace(last, key="", stages=(), children=[]) == replace(node, key="", stages=(), children=[]):
        return [*looks, _look(node, f' data-from="{start}"')]
    return [*looks, _look(last, f' data-from="{start}" display="none"'), _look(node, ' data-until="0"')]


def _look(node: TreeNode, when: str) -> _Look:
    colour = c.ACCENT if node.stressed else c.MUTED if node.faded else c.INK
    edge = c.stack(nodes.wrapped(node.edge.split("\n"), colour, 18) if node.edge else [])
    shape = nodes.draw(node)
    if node.badge and edge.width > shape.width - 18:  # lifts the label clear of the badge
        edge = replace(edge, height=edge.height + 6)
    return _Look(node, shape, edge, when)


def _room(drawings: list[Drawing]) -> Drawing:
    return Drawing(max(each.width for each in drawings), max(each.height for each in drawings), "")


def _cross(x: float, y: float) -> str:
    return c.line(f"M{x - 4.5:.1f},{y - 4.5:.1f}l9,9m0,-9l-9,9", c.WRITTEN, 2.2)


def _levels(top: _Branch, children: Callable[[_Branch], list[_Branch]] = lambda b: b.shown) -> list[list[_Branch]]:
    levels = [[top]]
    while following := [child for branch in levels[-1] for child in children(branch)]:
        levels.append(following)
    return levels


def _unfold(branch: _Branch) -> None:
    for level in _levels(branch, lambda b: b.below):
        for each in level:
            each.shown = each.below


def _groups(top: _Branch, may_turn: bool) -> list[list[_Branch]]:
    """The children of a part's top node, in as few equal groups as fit."""
    for child in top.below:
        child.shown = []
    for pieces in range(1, len(top.below) + 1):
        size = -(-len(top.below) // pieces)
        groups = [top.below[i : i + size] for i in range(0, len(top.below), size)]
        for top.shown in groups:
            if not _fits(top, may_turn):
                break
        else:
            return groups
    return [[child] for child in top.below] or [[]]


def _grow(top: _Branch, group: list[_Branch], may_turn: bool) -> list[_Branch]:
    """Shows as much below the group as fits: all, or whole levels and then whole subtrees. Returns what is cut."""
    top.shown = group
    for child in group:
        _unfold(child)
    if _fits(top, may_turn):
        return []
    fringe = [branch for branch in group if branch.below]
    while True:
        for branch in fringe:
            branch.shown = branch.below
        deeper = [child for branch in fringe for child in branch.below if child.below]
        for child in deeper:
            child.shown = []
        if not fringe or not _fits(top, may_turn):
            break
        fringe = deeper
    for branch in fringe:
        branch.shown = []
    for branch in fringe:
        _unfold(branch)
        if not _fits(top, may_turn):
            branch.shown = []
    return [branch for branch in fringe if not branch.shown]


def _fits(top: _Branch, may_turn: bool) -> bool:
    return any(_Layout(top, turned).fits() for turned in (False, True)[: 1 + may_turn])


def _best(top: _Branch, may_turn: bool) -> Drawing:
    upright = _Layout(top, turned=False)
    if not may_turn or (upright.fits() and upright.size()[0] <= _COMFORTABLE_WIDTH):
        return upright.draw()
    return min(upright, _Layout(top, turned=True), key=lambda way: (not way.fits(), way.overflow())).draw()


class _Layout:
    """A part, one level to a row or, if turned, to a column. Graphviz places the nodes across the levels."""

    def __init__(self, top: _Branch, turned: bool) -> None:
        self.top, self.turned, self.levels = top, turned, _levels(top)
        self.shapes = {branch: self._shape(branch) for level in self.levels for branch in level}
        self.starts: list[tuple[float, float]] = []  # where each level's edge labels start, and its nodes
        self.length = 0.0
        for i, level in enumerate(self.levels):
            fan = max(len(branch.shown) for branch in self.levels[i - 1]) if i else 0
            labels = self.length + (min(12 + 4 * fan, 26 if turned else 40) if i else 0)
            room = max(self._along(branch.edge) for branch in level) + (8 if turned else 3) if i else 0
            self.starts.append((labels, labels + room))
            self.length = labels + room + max(self._along(self.shapes[branch]) for branch in level)
        self._across: dict[_Branch, float] = {}

    def _shape(self, branch: _Branch) -> Drawing:
        if branch.below and not branch.shown:
            return c.stack([branch.shape, c.text(f"see {branch.letter or 'W'}", c.ACCENT, bold=True)], 1)
        return branch.shape

    def _along(self, drawing: Drawing) -> float:
        return drawing.width if self.turned else drawing.height

    def _breadth(self, branch: _Branch) -> float:
        shape, edge = self.shapes[branch], branch.edge if branch is not self.top else Drawing(0, 0, "")
        badge = 6 if branch.node.badge else 0
        return max(shape.height + badge, 2 * edge.height) if self.turned else max(shape.width + badge, edge.width)

    def across(self) -> dict[_Branch, float]:
        if not self._across:
            graph = layout.skeleton(ordering="out", nodesep=layout.inches(_GAP), splines="false")
            names = {branch: f"n{i}" for i, branch in enumerate(self.shapes)}
            graph.body += [f"{name} [width={layout.inches(self._breadth(b))}]\n" for b, name in names.items()]
            graph.body += [f"{name} -> {names[child]}\n" for b, name in names.items() for child in b.shown]
            placed = {node["name"]: layout.point(node["pos"])[0] for node in layout.lay_out(graph)["objects"]}
            self._across = self._tidied({branch: placed[name] for branch, name in names.items()})
        return self._across

    def _tidied(self, across: dict[_Branch, float]) -> dict[_Branch, float]:
        """Moves each parent towards the middle of its children, as far as its neighbours allow."""
        for level in reversed(self.levels[:-1]):
            for i in [*range(len(level)), *reversed(range(len(level)))]:
                if shown := (branch := level[i]).shown:
                    wanted, half = (across[shown[0]] + across[shown[-1]]) / 2, self._breadth(branch) / 2 + _GAP
                    for left in level[max(i - 1, 0) : i]:
                        wanted = max(wanted, across[left] + self._breadth(left) / 2 + half)
                    for right in level[i + 1 : i + 2]:
                        wanted = min(wanted, across[right] - self._breadth(right) / 2 - half)
                    across[branch] = wanted
        edge = min(middle - self._breadth(branch) / 2 for branch, middle in across.items())
        return {branch: middle - edge for branch, middle in across.items()}

    def size(self) -> c.Point:
        breadth = max(middle + self._breadth(branch) / 2 for branch, middle in self.across().items())
        return (self.length, breadth) if self.turned else (breadth, self.length)

    def overflow(self) -> float:
        width, height = self.size()
        return max(width / c.MAX_WIDTH, (height + _TITLE) / c.MAX_HEIGHT)

    def fits(self) -> bool:
        """Asks Graphviz only if the levels alone do not rule it out."""
        packed = max(sum(self._breadth(branch) + _GAP for branch in level) - _GAP for level in self.levels)
        width, height = (self.length, packed) if self.turned else (packed, self.length)
        return width <= c.MAX_WIDTH and height <= c.MAX_HEIGHT and self.overflow() <= 1

    def draw(self) -> Drawing:
        across, body = self.across(), []
        parents = {child: branch for branch in self.shapes for child in branch.shown}
        for i, level in enumerate(self.levels):
            for branch in level:
                room, start = self.shapes[branch], self.starts[i][1]
                corner = (
                    (start, across[branch] - room.height / 2)
                    if self.turned
                    else (across[branch] - room.width / 2, start)
                )
                drawn = room.at(*corner) if room.body else ""
                for look in branch.looks:
                    edge = self._edge(parents[branch], branch, look, i) if i else ""
                    shape = look.shape.at(corner[0] + (room.width - look.shape.width) / 2, corner[1])
                    drawn += f"<g{look.when}>{edge}{shape}</g>" if look.when else edge + shape
                body.append(f'<g data-node="{escape(branch.node.key)}">{drawn}</g>' if branch.node.key else drawn)
        return Drawing(*self.size(), "".join(reversed(body)))

    def _edge(self, parent: _Branch, child: _Branch, look: _Look, level: int) -> str:
        a, b, label = self._across[parent], self._across[child], look.edge
        leaves, end = self.starts[level - 1][1] + self._along(self.shapes[parent]), self.starts[level][1]
        if self.turned:
            bend = self.starts[level][0]
            path = f"M{leaves:.1f},{a:.1f}H{bend - 10:.1f}V{b:.1f}H{end:.1f}"
            words = label.at(bend - 3, b - label.height - 0.5)
            middle = (end - 5, b)
        else:
            above = end - label.height - 2 if label.body else end
            path = f"M{c.coordinates([(a, leaves + 1), (b, above)])}"
            words = label.at(b - label.width / 2, above + 0.5)
            middle = (a + 0.7 * (b - a), leaves + 0.7 * (above - leaves))
        if look.node.crossed:
            words += _cross(*middle)
        if look.node.stressed:
            return c.line(path, c.ACCENT, 2.4) + words
        return c.line(path, c.RULE if look.node.faded else c.MUTED, dashed=look.node.faded) + words
