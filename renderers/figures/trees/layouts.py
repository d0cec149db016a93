"""Ways to lay out a tree: upright, tightly, with its last level in columns, or from left to right."""

from functools import cached_property, partial
from itertools import zip_longest

from renderers.document.phrases import phrase
from renderers.figures import canvas
from renderers.figures.canvas import Drawing, Point
from renderers.figures.trees.branches import Branch, NodeAtStep, levels, room_for, shown_with

_TITLE = 18
_STUB = 14
"""The line from a column's spine to one of its nodes."""
_ROW_GAP = 4

Outline = list[tuple[float, float]]
"""How far a subtree reaches to either side of its top node, on each of its levels."""
Gaps = tuple[float, float]
"""The gap between siblings, and the gap between cousins."""


def _packed(outlines: list[Outline], gaps: Gaps) -> list[float]:
    """Where subtrees stand when each is pushed up against those before it."""
    places: list[float] = []
    reached: list[float] = []
    for outline in outlines:
        facing = enumerate(zip(reached, outline, strict=False))
        places.append(max((edge - left + gaps[level > 0] for level, (edge, (left, _)) in facing), default=0))
        reached[: len(outline)] = [places[-1] + right for _, right in outline]
    return places


def _spread(outlines: list[Outline], gaps: Gaps) -> list[float]:
    """Siblings' places around their parent's. Packing from both ends keeps a small one from leaning to either."""
    forwards = _packed(outlines, gaps)
    backwards = _packed([[(-right, -left) for left, right in outline] for outline in reversed(outlines)], gaps)
    places = [(forth - back) / 2 for forth, back in zip(forwards, reversed(backwards), strict=True)]
    return [place - (places[0] + places[-1]) / 2 for place in places]


class Upright:
    """Each level is a row, and each parent is centred over its children (Reingold and Tilford, 1981)."""

    gaps: Gaps = (6, 14)

    def __init__(self, top: Branch) -> None:
        self.top = top
        self.levels = levels(top)

    def room(self, branch: Branch) -> Drawing:
        """The node's room, with a pointer under it if the tree goes on in another part."""
        if branch.below and not branch.shown:
            pointer = canvas.text(phrase("part {number}", number=branch.part or "00"), canvas.ACCENT, bold=True)
            return canvas.stack([branch.shape, pointer], 1)
        return branch.shape

    def along(self, drawing: Drawing) -> float:
        return drawing.height

    def breadth(self, branch: Branch) -> float:
        label = 0 if branch is self.top else branch.edge.width
        return max(self.room(branch).width + 6 * bool(branch.node.badge or len(branch.node.lines) > 1), label)

    def edge_room(self, parents: list[Branch]) -> float:
        """The room that edges take to spread out. Shallow ones would run together."""
        spans = [self.across[each.shown[-1]] - self.across[each.shown[0]] for each in parents if each.shown]
        crossed = any(look.node.crossed for each in parents for child in each.shown for look in child.looks)
        return min(max(13 + max(spans) / 9, 22 * crossed), 46)

    def label_room(self, level: list[Branch]) -> float:
        return max(self.along(branch.edge) for branch in level) + 2

    @cached_property
    def starts(self) -> list[float]:
        """Where each level's nodes start, and then where the last ends."""
        starts = [0.0]
        for level, following in zip_longest(self.levels, self.levels[1:]):
            between = self.edge_room(level) + self.label_room(following) if following else 0
            starts.append(starts[-1] + max(self.along(self.room(branch)) for branch in level) + between)
        return starts

    @cached_property
    def across(self) -> dict[Branch, float]:
        outlines: dict[Branch, Outline] = {}
        offsets: dict[Branch, float] = {}
        for level in reversed(self.levels):
            for branch in level:
                children = [] if level is self.levels[-1] else branch.shown
                below = [outlines.pop(child) for child in children]
                offsets.update(zip(children, _spread(below, self.gaps), strict=True))
                moved = [
                    [(left + offsets[child], right + offsets[child]) for left, right in outline]
                    for child, outline in zip(children, below, strict=True)
                ]
                rows = [list(filter(None, row)) for row in zip_longest(*moved)]
                half = self.breadth(branch) / 2
                outlines[branch] = [(-half, half), *((row[0][0], row[-1][1]) for row in rows)]
        across = {self.top: -min(left for left, _ in outlines[self.top])}
        for level in self.levels[:-1]:
            across |= {child: across[branch] + offsets[child] for branch in level for child in branch.shown}
        return across

    def size(self) -> Point:
        return max(middle + self.breadth(branch) / 2 for branch, middle in self.across.items()), self.starts[-1]

    def overflow(self) -> float:
        """More than 1 if its text would be too small on a page."""
        width, height = self.size()
        return max(width / canvas.MAX_WIDTH, (height + _TITLE) / canvas.MAX_HEIGHT)

    def corner(self, branch: Branch, level: int) -> Point:
        return self.across[branch] - self.room(branch).width / 2, self.starts[level]

    def draw(self) -> Drawing:
        parents = {child: branch for level in self.levels for branch in level for child in branch.shown}
        body = []
        for number, level in enumerate(self.levels):
            for branch in level:
                body.append(branch.drawn(partial(self._look, parents.get(branch), branch, number)))
                if (room := self.room(branch)).body:
                    body.append(shown_with(branch.below, room).at(*self.corner(branch, number)))
        return Drawing(*self.size(), "".join(reversed(body)))

    def _look(self, parent: Branch | None, branch: Branch, level: int, look: NodeAtStep) -> str:
        x, y = self.corner(branch, level)
        shape = look.shape.at(x + (self.room(branch).width - look.shape.width) / 2, y)
        return self.edge(parent, branch, level, look) + shape if parent else shape

    def edge(self, parent: Branch, child: Branch, level: int, look: NodeAtStep) -> str:
        start_x = self.across[parent]
        start_y = self.starts[level - 1] + parent.shape.height + 0.5
        end_x = self.across[child]
        end_y = self.starts[level] - (look.edge.height + 2 if look.edge.body else 0)
        cross = (start_x + 0.65 * (end_x - start_x), start_y + 0.65 * (end_y - start_y))
        stroke = look.stroke(f"M{canvas.coordinates([(start_x, start_y), (end_x, end_y)])}", cross)
        return stroke + (look.edge.at(end_x - look.edge.width / 2, end_y + 0.5) if look.edge.body else "")


class Tight(Upright):
    """An upright layout with narrower gaps, for a long row of small leaves."""

    gaps = (2, 6)

    @staticmethod
    def suits(top: Branch) -> bool:
        return not any(branch.node.picture or branch.node.edge for branch in levels(top)[-1])


class Turned(Upright):
    """A layout from left to right: each level is a column."""

    def along(self, drawing: Drawing) -> float:
        return drawing.width

    def breadth(self, branch: Branch) -> float:
        label = 0 if branch is self.top else 2 * branch.edge.height
        return max(self.room(branch).height + 6 * bool(branch.node.badge), label)

    def edge_room(self, parents: list[Branch]) -> float:
        return 18

    def label_room(self, level: list[Branch]) -> float:
        return super().label_room(level) + 7

    def size(self) -> Point:
        breadth, length = super().size()
        return length, breadth

    def corner(self, branch: Branch, level: int) -> Point:
        return self.starts[level], self.across[branch] - self.room(branch).height / 2

    def edge(self, parent: Branch, child: Branch, level: int, look: NodeAtStep) -> str:
        start = self.starts[level - 1] + parent.shape.width
        end = self.starts[level]
        bend = end - self.label_room(self.levels[level]) - 8
        y = self.across[child]
        stroke = look.stroke(f"M{start:.1f},{self.across[parent]:.1f}H{bend:.1f}V{y:.1f}H{end:.1f}", (end - 6, y))
        return stroke + look.edge.at(bend + 6, y - look.edge.height - 0.5)


class Hanging(Upright):
    """The last level hangs in a column under each parent, which takes far less width."""

    def __init__(self, top: Branch) -> None:
        super().__init__(top)
        self.levels.pop()
        self._columns = {branch: _column(branch.shown) for branch in self.levels[-1] if branch.shown}

    @staticmethod
    def suits(top: Branch) -> bool:
        shown = levels(top)
        return len(shown) > 2 and not any(branch.below for branch in shown[-1])

    def room(self, branch: Branch) -> Drawing:
        if not (column := self._columns.get(branch)):
            return super().room(branch)
        room = canvas.stack([branch.shape, column], 9)
        spine = (room.width - column.width) / 2
        path = f"M{room.width / 2:.1f},{branch.shape.height + 0.5:.1f}v4H{spine:.1f}v5"
        return Drawing(room.width, room.height, canvas.line(path, canvas.MUTED) + room.body)

    def breadth(self, branch: Branch) -> float:
        return super().breadth(branch) + 6 * (branch in self._columns)


def _column(leaves: list[Branch]) -> Drawing:
    """Leaves one under another, each on a stub from a spine at the left."""
    label_width = max(leaf.edge.width for leaf in leaves)
    indent = _STUB + (label_width + 6 if label_width else 0)
    rooms = [room_for(look.flat for look in leaf.looks) for leaf in leaves]

    def row(middle: float, look: NodeAtStep) -> str:
        path = f"M0,0V{middle:.1f}H{_STUB}" if look.node.stressed else f"M0,{middle:.1f}H{_STUB}"
        label = look.edge.at(_STUB + 3, middle - look.edge.height / 2)
        return look.stroke(path, (7, middle)) + label + look.flat.at(indent, middle - look.flat.height / 2)

    body = ""
    top = middle = 0.0
    for leaf, room in zip(leaves, rooms, strict=True):
        height = max(room.height, leaf.edge.height)
        middle = top + height / 2
        body += leaf.drawn(partial(row, middle))
        top += height + _ROW_GAP
    spine = canvas.line(f"M0,0V{middle:.1f}", canvas.MUTED)
    return Drawing(indent + max(room.width for room in rooms), top - _ROW_GAP, spine + body)
