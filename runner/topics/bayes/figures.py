"""The picture of a net, plain or with some of its parts marked."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from renderers.phrases import words
from renderers.pictures import Edge, Graph, TreeNode
from runner.topics.bayes.algorithms.factors import Assignment, Variable

if TYPE_CHECKING:
    from runner.topics.bayes.problem import Net

_DEEPEST_UPRIGHT = 4
MOST_DRAWN = 20
MOST_MARKED = 15
"""A larger net is drawn once only."""


def _layout(net: "Net") -> Literal["down", "across"]:
    depths: dict[Variable, int] = {}
    for variable in net.ancestral:
        depths[variable] = 1 + max((depths[parent] for parent in net.parents[variable]), default=0)
    return "down" if max(depths.values()) <= _DEEPEST_UPRIGHT else "across"


def net_picture(net: "Net") -> Graph:
    """With what each variable is about, and any decision."""
    nodes = [TreeNode([each.name, net.about[each]] if each in net.about else [each.name]) for each in net.parents]
    edges = [Edge(parent.position, child.position) for child, above in net.parents.items() for parent in above]
    legend = []
    if net.utility:
        edges += [Edge(cause.position, len(nodes) + 1) for cause in net.utility.causes]
        edges.append(Edge(len(nodes), len(nodes) + 1))
        nodes += [TreeNode([], "terminal", net.utility.decision.name), TreeNode([], "diamond", "U")]
        legend = [
            (TreeNode([]), words("chance")),
            (TreeNode([], "terminal"), words("decision")),
            (TreeNode([], "diamond"), words("utility")),
        ]
    return Graph(nodes, edges, directed=True, legend=legend, layout=_layout(net), round=True)


def marked_picture(
    net: "Net",
    shaded: Collection[Variable] = (),
    stressed: Collection[Variable] = (),
    ringed: Collection[Variable] = (),
    dashed: Collection[Variable] = (),
    badges: Assignment | None = None,
    path: Sequence[Variable] = (),
    values: Assignment | None = None,
) -> Graph:
    nodes = [
        TreeNode(
            [each.name] if values is None else [each.name, values.get(each, "–")],
            symbol="goal" if each in ringed else "box",
            faded=each in shaded,
            stressed=each in stressed,
            dashed=each in dashed,
            badge=badges.get(each, "") if badges else "",
        )
        for each in net.parents
    ]
    along = [set(pair) for pair in pairwise(path)]
    edges = [
        Edge(parent.position, child.position, stressed={parent, child} in along)
        for child, above in net.parents.items()
        for parent in above
    ]
    return Graph(nodes, edges, directed=True, layout=_layout(net), round=True)
