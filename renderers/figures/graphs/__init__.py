"""A graph. Several layouts are tried, and the one that is easiest to read is drawn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import hypot

from renderers.figures import canvas as c
from renderers.figures import nodes
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.figures.graphs.labels import LabelBox, Labeller, Size
from renderers.figures.graphs.layout import (
    EdgeOutline,
    GraphLayout,
    GraphOutline,
    NodeOutline,
    Route,
    ranked_layout,
    spring_layout,
)
from renderers.frozen import frozen
from renderers.pictures import Edge, Graph, TreeNode

_DOT = 9
_ARROWHEAD = 8
_SPREADS = (1, 1.3, 1.7)
"""A graph is spread further only while some label has no clear place."""
_SEEDS = range(1, 7)


def draw(graph: Graph) -> DrawnFigure:
    legend = [(_sample(node, graph.round), meaning) for node, meaning in graph.legend]
    return DrawnFigure([with_legend(draw_graph(graph), legend)])


@frozen
class Arrangement:
    """A layout of a graph with its labels placed."""

    plan: GraphLayout
    nodes: list[LabelBox]
    edge_labels: dict[int, LabelBox]
    dot_labels: dict[int, LabelBox]
    unclear: int

    def bounds(self) -> tuple[complex, float, float]:
        """The top left corner, the width and the height."""
        points = [point for route in self.plan.routes for point in route.points()]
        for box in (*self.nodes, *self.edge_labels.values(), *self.dot_labels.values()):
            points += [box.centre + sign * complex(box.width, box.height) / 2 for sign in (-1, 1)]
        across = [point.real for point in points]
        down = [point.imag for point in points]
        return complex(min(across), min(down)), max(across) - min(across), max(down) - min(down)

    def flaws(self) -> float:
        """A penalty: 0 for clear labels, no crossing, little shrinking and half a page at most."""
        _, width, height = self.bounds()
        shrinking = max(width / c.PAGE_WIDTH, height / c.PAGE_HEIGHT)
        too_small = max(shrinking - 1.15, 0) * 4 + max(shrinking - 1.4, 0) * 30
        too_tall = max(height / max(shrinking, 1) / c.PAGE_HEIGHT - 0.5, 0) * 2
        return 5 * self.unclear + self.plan.crossings() + too_small + too_tall


def arrange(graph: Graph) -> Arrangement:
    """The clearest arrangement. It ignores emphasis, so a graph keeps its shape when a path is marked on it."""
    labels = [_label(replace(edge, stressed=False)) for edge in graph.edges]
    sizes = [_size(label) if label.body else None for label in labels]
    edges = tuple(EdgeOutline(edge.tail, edge.head, size) for edge, size in zip(graph.edges, sizes, strict=True))
    outlines = tuple(_node_outline(node, graph.round) for node in graph.nodes)
    return _clearest(GraphOutline(outlines, edges, graph.directed, graph.layout))


def _size(drawing: Drawing) -> Size:
    return Size(drawing.width, drawing.height)


def _node_outline(node: TreeNode, rounded: bool) -> NodeOutline:
    size = _size(_shape(node, rounded))
    return NodeOutline(
        size,
        is_round=rounded or node.symbol in ("dot", "chance"),
        badge=_badge_room(node, size) if node.badge else None,
        label=_size(_words(node)) if node.symbol == "dot" and node.lines else None,
    )


@lru_cache(maxsize=64)
def _clearest(graph: GraphOutline) -> Arrangement:
    tried: list[tuple[float, Arrangement]] = []
    for spread in _SPREADS:
        for plan in _plans(graph, spread):
            arrangement = _labelled(graph, plan)
            tried.append((arrangement.flaws(), arrangement))
            if not tried[-1][0]:
                return arrangement
        best = min(tried, key=lambda pair: pair[0])[1]
        if not best.unclear:
            break
    return best


def _plans(graph: GraphOutline, spread: float) -> Iterator[GraphLayout]:
    if graph.layout in ("across", "clearest"):
        yield ranked_layout(graph, "LR", spread)
    if graph.layout in ("spring", "clearest"):
        yield min((spring_layout(graph, seed, spread) for seed in _SEEDS), key=GraphLayout.crossings)
    if graph.layout in ("down", "clearest"):
        yield ranked_layout(graph, "TB", spread)


def _labelled(graph: GraphOutline, plan: GraphLayout) -> Arrangement:
    placed = list(zip(plan.centres, graph.nodes, strict=True))
    boxes = [LabelBox(centre, *node.size) for centre, node in placed]
    badges = [replace(node.badge, centre=centre + node.badge.centre) for centre, node in placed if node.badge]
    heads = [LabelBox((r.controls[-1] + r.tip) / 2, _ARROWHEAD, _ARROWHEAD) for r in plan.routes if r.tip is not None]
    labeller = Labeller([*boxes, *badges, *heads], [route.points() for route in plan.routes])
    dot_labels = {i: labeller.by_node(boxes[i], node.label) for i, node in enumerate(graph.nodes) if node.label}
    shortest_first = sorted(range(len(graph.edges)), key=lambda i: len(labeller.courses[i]))
    edge_labels = {i: labeller.by_edge(i, label) for i in shortest_first if (label := graph.edges[i].label)}
    return Arrangement(plan, [*boxes, *badges], edge_labels, dot_labels, labeller.unclear)


def _badge_room(node: TreeNode, size: Size) -> LabelBox:
    badge = nodes.badge(node)
    offset = complex(*nodes.badge_corner(node)) + complex(badge.width - size.width, badge.height - size.height) / 2
    return LabelBox(offset, badge.width, badge.height)


def with_loops_merged(graph: Graph) -> Graph:
    """Loops on one node would lie inside each other, so they become one loop with all their labels."""
    edges: dict[object, Edge] = {}
    for i, edge in enumerate(graph.edges):
        key = ("loop", edge.tail) if edge.tail == edge.head else i
        if first := edges.get(key):
            label = f"{first.label}\n{edge.label}".strip()
            edge = replace(first, label=label, stressed=first.stressed or edge.stressed)
        edges[key] = edge
    return replace(graph, edges=list(edges.values()))


def draw_graph(graph: Graph) -> Drawing:
    graph = with_loops_merged(graph)
    placed = arrange(graph)
    body = "".join(map(_edge, graph.edges, placed.plan.routes))
    for node, centre in zip(graph.nodes, placed.plan.centres, strict=True):
        body += _centred(_shape(node, graph.round), centre)
    for i, box in placed.edge_labels.items():
        backing = Drawing(box.width, box.height, c.rect(0, 0, box.width, box.height, c.PAPER, "none"))
        body += _centred(backing, box.centre) + _centred(_label(graph.edges[i]), box.centre)
    for i, box in placed.dot_labels.items():
        body += _centred(_words(graph.nodes[i]), box.centre)
    corner, width, height = placed.bounds()
    return Drawing(width, height, Drawing(width, height, body).at(-corner.real, -corner.imag))


def _centred(drawing: Drawing, centre: complex) -> str:
    return drawing.at(centre.real - drawing.width / 2, centre.imag - drawing.height / 2)


def _edge(edge: Edge, route: Route) -> str:
    colour = c.ACCENT if edge.stressed else c.RULE if edge.faded else c.MUTED
    first, *curve = [(point.real, point.imag) for point in route.controls]
    path = f"M{c.coordinates([first])}C{c.coordinates(curve)}"
    drawn = c.line(path, colour, 2.8 if edge.stressed else 1, edge.dashed)
    if route.tip is not None:
        drawn += c.arrowhead(curve[-1], (route.tip.real, route.tip.imag), colour, 10 if edge.stressed else 8.5)
    return drawn


def _label(edge: Edge) -> Drawing:
    colour = c.ACCENT if edge.stressed else c.MUTED if edge.faded else c.INK
    return c.stack([c.text(line, colour, edge.stressed) for line in edge.label.splitlines()])


def _words(node: TreeNode) -> Drawing:
    return c.stack(nodes.wrapped(node.lines, c.MUTED if node.faded else c.INK))


def _shape(node: TreeNode, rounded: bool) -> Drawing:
    if node.symbol == "dot":
        colour = c.ACCENT if node.stressed else c.RULE if node.faded else c.INK
        return Drawing(_DOT, _DOT, c.circle(_DOT / 2, _DOT / 2, _DOT / 2, colour))
    if not rounded or node.symbol not in ("box", "goal"):
        return nodes.draw(node)
    words = _words(node)
    ring = 6 if node.symbol == "goal" else 0
    width = max(hypot(words.width, words.height) + 7, 28)
    height = width if words.width < 1.8 * words.height else max(words.height * 1.4 + 5, 28)
    if height != width:
        width = max(words.width * (1.1 if words.height <= c.LINE else 1.25) + 13, height)
    shape = _ellipse(node, width + ring, height + ring)
    body = shape.body + _centred(words, complex(shape.width, shape.height) / 2)
    return replace(shape, body=body + nodes.badge(node).at(*nodes.badge_corner(node)) if node.badge else body)


def _sample(node: TreeNode, rounded: bool) -> Drawing:
    if node.symbol == "dot":
        return _shape(node, rounded)
    return _ellipse(node, 18, 18) if rounded and node.symbol in ("box", "goal") else nodes.sample(node)


def _ellipse(node: TreeNode, width: float, height: float) -> Drawing:
    def outline(inset: float, paint: str) -> str:
        radii = f'rx="{width / 2 - inset:.1f}" ry="{height / 2 - inset:.1f}"'
        return f'<ellipse cx="{width / 2:.1f}" cy="{height / 2:.1f}" {radii} {paint}/>'

    stroke = c.ACCENT if node.stressed else c.MUTED if node.faded else c.INK
    fill = c.SHADE if node.faded else c.TINT if node.stressed else c.PAPER
    body = outline(0, c.paint(fill, stroke, 2 if node.stressed else 1, node.dashed))
    return Drawing(width, height, body + outline(3, c.paint("none", stroke)) if node.symbol == "goal" else body)
