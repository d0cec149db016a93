"""The picture of a net with some of its parts marked."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from renderers.pictures import Edge, Graph, TreeNode
from runner.topics.bayes.algorithms.factors import Assignment, Variable
from runner.topics.bayes.problem import Net, layout_of

MOST_MARKED = 15
"""A larger net is drawn once only."""


def marked_picture(
    net: Net,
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
    return Graph(nodes, edges, directed=True, layout=layout_of(net), round=True)
