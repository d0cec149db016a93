"""Where a graph's nodes go and how its edges run: in ranks, or spread out like a map.

Graphviz is given sizes and no text, so the system's fonts play no part.
"""

import json
from cmath import phase, rect
from itertools import combinations, pairwise
from math import hypot
from typing import Any, NamedTuple

import graphviz

from renderers.errors import RenderError
from renderers.figures.graphs.labels import LabelBox, Size
from renderers.frozen import frozen

_PIECES = 8
"""A curve is taken as this many straight pieces, when asking what it touches."""


class NodeOutline(NamedTuple):
    size: Size
    is_round: bool
    badge: LabelBox | None
    """Its centre is counted from the node's."""
    label: Size | None
    """The words beside a node that is only a dot."""


class EdgeOutline(NamedTuple):
    tail: int
    head: int
    label: Size | None


class GraphOutline(NamedTuple):
    """All that a layout may depend on. It has sizes and no text, so variants of a graph mostly have the same one."""

    nodes: tuple[NodeOutline, ...]
    edges: tuple[EdgeOutline, ...]
    directed: bool
    layout: str


@frozen
class Route:
    """An edge's course. Points are complex numbers, x + yj, with y downwards."""

    controls: list[complex]
    """The first point, and three more for each cubic curve."""
    tip: complex | None
    """Where the arrow ends."""

    def points(self) -> list[complex]:
        along = [self.controls[0]]
        for i in range(0, len(self.controls) - 1, 3):
            a, b, c, d = self.controls[i : i + 4]
            for t in (piece / _PIECES for piece in range(1, _PIECES + 1)):
                along.append((1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d)
        return along if self.tip is None else [*along, self.tip]


@frozen
class GraphLayout:
    """The centre of each node, and the route of each edge."""

    centres: list[complex]
    routes: list[Route]

    def crossings(self) -> int:
        courses = [list(pairwise(points[:-1:4] + points[-1:])) for points in map(Route.points, self.routes)]
        return sum(any(_cross(*a, *b) for a in one for b in other) for one, other in combinations(courses, 2))


def _cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    def side(start: complex, end: complex, point: complex) -> float:
        return ((point - start) * (end - start).conjugate()).imag

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def ranked_layout(graph: GraphOutline, direction: str, spread: float) -> GraphLayout:
    """A layout in ranks, each further from the start."""
    gap = 0.16 if any(edge.label for edge in graph.edges) and not graph.directed else 0.36
    plan = _nodes(graph, rankdir=direction, nodesep=f"{0.25 * spread:.2f}", ranksep=f"{gap * spread:.2f}")
    for i, ((tail, head), edge) in enumerate(zip(_outwards(graph), graph.edges, strict=True)):
        plan.edge(f"n{tail}", f"n{head}", edge.label and _room_for(edge.label), id=str(i))
    return _read(_laid_out(plan))


def _room_for(label: Size) -> str:
    room = f'fixedsize="true" width="{label.width + 7:.0f}" height="{label.height + 1:.0f}" border="0"'
    return f"<<table {room}><tr><td></td></tr></table>>"


def spring_layout(graph: GraphOutline, seed: int, spread: float) -> GraphLayout:
    """Each edge is a spring, long enough for its label. The whole is then turned to lie across the page."""
    springs = _nodes(graph, layout="neato", start=str(seed), overlap="scale", sep="+8", pack="20")
    for edge in graph.edges:
        ends = sum(sum(graph.nodes[end].size) for end in (edge.tail, edge.head)) / 4
        length = (ends + 26 + 8 * graph.directed + (edge.label.width if edge.label else 0) * 0.7) * spread
        springs.edge(f"n{edge.tail}", f"n{edge.head}", len=_inches(length))
    centres = _turned_level(_centres(_laid_out(springs)))

    pinned = _nodes(graph, layout="neato", inputscale="72", overlap="scale", splines="true", nodesep="0.3")
    pinned.graph_attr.update(sep="+6", esep="+4")
    for i, centre in enumerate(centres):
        pinned.node(f"n{i}", pos=f"{centre.real:.1f},{-centre.imag:.1f}!")
    for i, edge in enumerate(graph.edges):
        pinned.edge(f"n{edge.tail}", f"n{edge.head}", id=str(i))
    plan = _read(_laid_out(pinned))
    return GraphLayout(plan.centres, [_bowed(graph, plan, i) for i in range(len(graph.edges))])


def _bowed(graph: GraphOutline, plan: GraphLayout, number: int) -> Route:
    """Edges that join the same two nodes bow apart."""
    tail, head, _ = graph.edges[number]
    bundle = [i for i, edge in enumerate(graph.edges) if {edge.tail, edge.head} == {tail, head}]
    if tail == head or len(bundle) == 1:
        return plan.routes[number]
    chord = plan.centres[max(tail, head)] - plan.centres[min(tail, head)]
    bow = (bundle.index(number) - (len(bundle) - 1) / 2) * min(abs(chord) * 0.55, 50)
    apex = (plan.centres[tail] + plan.centres[head]) / 2 + bow * 1j * chord / abs(chord)

    def rim(node: int, beyond: float = 0) -> complex:
        way = rect(1, phase(apex - plan.centres[node]))
        across = abs(way.real) * 2 / graph.nodes[node].size.width
        down = abs(way.imag) * 2 / graph.nodes[node].size.height
        reach = 1 / (hypot(across, down) if graph.nodes[node].is_round else max(across, down))
        return plan.centres[node] + way * (reach + beyond)

    start = rim(tail)
    end = rim(head, 7 if graph.directed else 0)
    return Route([start, (start + apex) / 2, (end + apex) / 2, end], rim(head) if graph.directed else None)


def _turned_level(points: list[complex]) -> list[complex]:
    """Turned so that the longest axis is level, with the first point on the left."""
    middle = sum(points) / len(points)
    turn = rect(1, -phase(sum((point - middle) ** 2 for point in points)) / 2)
    turned = [(point - middle) * turn for point in points]
    return turned if turned[0].real <= 0 else [-point for point in turned]


def _nodes(graph: GraphOutline, **attributes: str) -> Any:
    plan = graphviz.Digraph(graph_attr=attributes, node_attr={"shape": "box", "fixedsize": "true", "label": ""})
    plan.edge_attr.update(arrowsize="0.7", dir="forward" if graph.directed else "none")
    for i, node in enumerate(graph.nodes):
        width, height = map(_inches, node.size)
        plan.node(f"n{i}", width=width, height=height, shape="ellipse" if node.is_round else "box")
    return plan


def _outwards(graph: GraphOutline) -> list[tuple[int, int]]:
    """Each edge's ends. An undirected edge is turned to lead away from the start, so that ranks follow distance."""
    if graph.directed:
        return [(edge.tail, edge.head) for edge in graph.edges]
    order = [0]
    for node in order:
        for edge in graph.edges:
            if node in (edge.tail, edge.head):
                order += [end for end in dict.fromkeys((edge.tail, edge.head)) if end not in order]
    rank = {node: i for i, node in enumerate(dict.fromkeys([*order, *range(len(graph.nodes))]))}
    return [(e.tail, e.head) if rank[e.tail] <= rank[e.head] else (e.head, e.tail) for e in graph.edges]


def _point(text: str) -> complex:
    x, y = text.split(",")[-2:]
    return complex(float(x), -float(y))


def _centres(placed: Any) -> list[complex]:
    spots = {spot["name"]: _point(spot["pos"]) for spot in placed["objects"]}
    return [spots[f"n{i}"] for i in range(len(spots))]


def _read(placed: Any) -> GraphLayout:
    routes = []
    for edge in sorted(placed.get("edges", []), key=lambda edge: int(edge["id"])):
        pieces = edge["pos"].split()
        tip = _point(pieces.pop(0)) if pieces[0].startswith("e") else None
        routes.append(Route([_point(piece) for piece in pieces], tip))
    return GraphLayout(_centres(placed), routes)


def _inches(points: float) -> str:
    return f"{points / 72:.3f}"


def _laid_out(graph: Any) -> Any:
    """The graph with positions, in Graphviz's JSON."""
    try:
        import pygraphviz
    except ImportError as error:
        raise RenderError(
            f"cannot load Graphviz ({error}); on Debian or Ubuntu, run: "
            "apt-get install libglib2.0-0 libx11-6 libxext6 libxrender1 libexpat1"
        ) from None
    return json.loads(pygraphviz.AGraph(string=graph.source).draw(format="json0", prog="dot"))
