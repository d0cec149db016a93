"""Graphviz as a layout engine. It is given sizes and no text, so the system's fonts play no part."""

import json
from typing import Any

import graphviz

from renderers.errors import RenderError


def empty_graph(**attributes: str) -> Any:
    return graphviz.Digraph(graph_attr=attributes, node_attr={"shape": "box", "fixedsize": "true", "label": ""})


def inches(points: float) -> str:
    return f"{points / 72:.3f}"


def lay_out(graph: Any) -> Any:
    """The graph with positions, in Graphviz's JSON."""
    try:
        import pygraphviz
    except ImportError as error:
        raise RenderError(
            f"cannot load Graphviz ({error}); on Debian or Ubuntu, run: "
            "apt-get install libglib2.0-0 libx11-6 libxext6 libxrender1 libexpat1"
        ) from None
    return json.loads(pygraphviz.AGraph(string=graph.source).draw(format="json0", prog="dot"))


def point(text: str) -> tuple[float, float]:
    x, y = text.split(",")[-2:]
    return float(x), float(y)
