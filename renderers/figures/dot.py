"""A tree or graph as a DOT file with its labels, for users to restyle with Graphviz's own tools."""

from collections.abc import Iterable
from typing import Any

import graphviz

from renderers.pictures import Board, Graph, Picture, Piles, Tree, TreeNode

_SHAPES = {"max": "triangle", "min": "invtriangle", "chance": "ellipse"}


def source(picture: Picture) -> str | None:
    if isinstance(picture, Tree):
        graph = graphviz.Digraph(graph_attr={"ordering": "out"})
        nodes = list(picture.root.walk())
        index = {id(node): i for i, node in enumerate(nodes)}
        edges = [(i, index[id(to)], to.edge, to.stressed) for i, node in enumerate(nodes) for to in node.children]
    elif isinstance(picture, Graph):
        graph = (graphviz.Digraph if picture.directed else graphviz.Graph)(graph_attr={"rankdir": "LR"})
        nodes = list(picture.nodes)
        edges = [(e.tail, e.head, e.label, e.stressed) for e in picture.edges]
    else:
        return None
    for i, node in enumerate(nodes):
        graph.node(f"n{i}", _label([node.badge, node.name, node.value, *_state(node), *node.lines]), **_style(node))
    for tail, head, label, stressed in edges:
        graph.edge(f"n{tail}", f"n{head}", _label(label.split("\n")), **({"penwidth": "2.5"} if stressed else {}))
    return str(graph.source)


def _label(lines: Iterable[str]) -> Any:
    return graphviz.nohtml("\\n".join(graphviz.escape(line).replace("&", "&amp;") for line in lines if line))


def _state(node: TreeNode) -> list[str]:
    if isinstance(node.picture, Board):
        return [" ".join(cell.text or "." for cell in row) for row in node.picture.cells]
    return [" ".join(map(str, node.picture.sizes))] if isinstance(node.picture, Piles) else []


def _style(node: TreeNode) -> dict[str, str]:
    options = [
        (True, {"shape": _SHAPES.get(node.symbol, "box")}),
        (node.symbol == "goal", {"peripheries": "2"}),
        (node.dashed, {"style": "dashed"}),
        (node.stressed, {"penwidth": "2.5"}),
        (node.faded, {"color": "gray60", "fontcolor": "gray45"}),
    ]
    return {key: value for applies, style in options if applies for key, value in style.items()}
