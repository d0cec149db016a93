"""A tree or graph as a DOT file with its labels, for users to restyle with Graphviz's own tools."""

from collections.abc import Iterable

from renderers.pictures import Board, Graph, Picture, Piles, Tree, TreeNode

_SHAPES = {"max": "triangle", "min": "invtriangle", "chance": "ellipse"}
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "&": "&amp;"})


def source(picture: Picture) -> str | None:
    """It is written as text, since to import `graphviz` would take longer than to draw a tree."""
    if isinstance(picture, Tree):
        nodes = list(picture.root.walk())
        index = {id(node): i for i, node in enumerate(nodes)}
        edges = [(i, index[id(to)], to.edge, to.stressed) for i, node in enumerate(nodes) for to in node.children]
    elif isinstance(picture, Graph):
        nodes = list(picture.nodes)
        edges = [(e.tail, e.head, e.label, e.stressed) for e in picture.edges]
    else:
        return None
    kind, arrow = ("digraph", "->") if isinstance(picture, Tree) or picture.directed else ("graph", "--")
    lines = [f"{kind} {{", f"graph [{'ordering=out' if isinstance(picture, Tree) else 'rankdir=LR'}]"]
    for i, node in enumerate(nodes):
        lines.append(
            f"n{i} {_attributes([node.badge, node.name, node.value, *_state(node), *node.lines], _style(node))}"
        )
    for tail, head, label, stressed in edges:
        style = {"penwidth": "2.5"} if stressed else {}
        lines.append(f"n{tail} {arrow} n{head} {_attributes(label.splitlines(), style)}")
    return "\n\t".join(lines) + "\n}\n"


def _attributes(label: Iterable[str], style: dict[str, str]) -> str:
    text = "\\n".join(line.translate(_ESCAPES) for line in label if line)
    return f'[label="{text}"{"".join(f" {name}={value}" for name, value in sorted(style.items()))}]'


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
