"""A graph, laid out from left to right or from top to bottom, whichever suits the page."""

from typing import Any

from renderers.figures import canvas as c
from renderers.figures import layout, nodes
from renderers.figures.canvas import Drawing
from renderers.figures.plates import Plate, over_legend
from renderers.pictures import Edge, Graph


def plate(graph: Graph) -> Plate:
    return Plate([over_legend(draw(graph), [(nodes.sample(node), meaning) for node, meaning in graph.legend])])


def draw(graph: Graph) -> Drawing:
    shapes = [nodes.draw(node) for node in graph.nodes]
    across = _drawing(graph, shapes, "LR")
    if across.width <= c.PAGE_WIDTH * 1.15 and across.height <= c.PAGE_HEIGHT:
        return across
    return max(across, _drawing(graph, shapes, "TB"), key=lambda drawing: drawing.on_page[0] / drawing.size[0])


def _outwards(graph: Graph) -> list[tuple[int, int]]:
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


def _drawing(graph: Graph, shapes: list[Drawing], direction: str) -> Drawing:
    plan = layout.skeleton(rankdir=direction, nodesep="0.25", ranksep="0.3" if graph.directed else "0.16")
    plan.edge_attr.update(arrowsize="0.7", dir="forward" if graph.directed else "none")
    for i, shape in enumerate(shapes):
        plan.node(f"n{i}", width=layout.inches(shape.width), height=layout.inches(shape.height))
    for i, (tail, head) in enumerate(_outwards(graph)):
        room = f'fixedsize="true" width="{c.text_width(graph.edges[i].label) + 7:.0f}" height="13" border="0"'
        plan.edge(f"n{tail}", f"n{head}", f"<<table {room}><tr><td></td></tr></table>>", id=str(i))
    placed = layout.lay_out(plan)
    width, height = layout.point(placed["bb"])
    body = "".join(_edge(graph.edges[int(route["id"])], route, height) for route in placed.get("edges", []))
    for spot in placed["objects"]:
        shape, (x, y) = shapes[int(spot["name"][1:])], layout.point(spot["pos"])
        body += shape.at(x - shape.width / 2, height - y - shape.height / 2)
    return Drawing(width, height, body)


def _edge(edge: Edge, route: Any, height: float) -> str:
    def flipped(text: str) -> c.Point:
        x, y = layout.point(text)
        return x, height - y

    colour, pieces = c.ACCENT if edge.stressed else c.MUTED, route["pos"].split()
    first, *curve = [flipped(piece) for piece in pieces if not piece.startswith("e")]
    drawn = c.line(f"M{c.coordinates([first])}C{c.coordinates(curve)}", colour, 2.8 if edge.stressed else 1)
    if pieces[0].startswith("e"):
        drawn += c.arrowhead(curve[-1], flipped(pieces[0]), colour, 10 if edge.stressed else 8.5)
    return drawn + c.label(*flipped(route["lp"]), edge.label, c.ACCENT if edge.stressed else c.INK, edge.stressed)
