"""Where a graph's labels are put."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from renderers.figures import graphs
from renderers.figures.graphs.labels import dotted
from renderers.pictures import Edge, Graph, TreeNode


def random_graph(seed, layout):
    """With loops, and with parallel and opposite edges."""
    dice = random.Random(seed)
    nodes = [TreeNode([f"Town {i}"]) for i in range(8)]
    edges = [Edge(dice.randrange(8), dice.randrange(8), str(dice.randrange(200))) for _ in range(13)]
    return Graph(nodes, edges, directed=seed % 2 == 0, layout=layout, round=seed % 3 == 0)


@pytest.mark.parametrize("layout", ["clearest", "down", "across", "spring"])
@pytest.mark.parametrize("seed", range(5))
def test_a_label_is_nearest_its_own_edge_and_touches_nothing_else(seed, layout):
    graph = graphs.with_loops_merged(random_graph(seed, layout))
    placed = graphs.arrange(graph)
    courses = [dotted(route.points()) for route in placed.plan.routes]
    assert sum(len(graph.edges[i].label.split()) for i in placed.edge_labels) == 13
    for edge, box in placed.edge_labels.items():
        distances = [min(map(box.distance, course)) for course in courses]
        own = distances.pop(edge)
        assert own < min(distances) and min(distances) > 1
    assert not any(a.touches(b) for a, b in combinations([*placed.edge_labels.values(), *placed.nodes], 2))


def test_no_label_covers_an_arrowhead():
    """Three states and four actions, where the arrow back to the second state has no room beside it."""
    nodes = [TreeNode([name]) for name in ("cool", "warm")] + [TreeNode(["overheated"], "goal")]
    nodes += [TreeNode([name], "dot") for name in ("slow", "fast", "slow", "fast")]
    outcomes = {3: [(0, "1, +1")], 4: [(0, "0.5, +2"), (1, "0.5, +2")], 5: [(0, "0.5, +1"), (1, "0.5, +1")]}
    outcomes[6] = [(2, "1, −10")]
    edges = []
    for action, ends in outcomes.items():
        edges += [Edge((action - 3) // 2, action, dashed=True), *(Edge(action, *end) for end in ends)]
    placed = graphs.arrange(Graph(nodes, edges, directed=True, round=True))
    bases = [route.controls[-1] for route in placed.plan.routes]
    middles = [(base + route.tip) / 2 for base, route in zip(bases, placed.plan.routes, strict=True)]
    assert min(box.distance(point) for box in placed.edge_labels.values() for point in middles) > 3


def test_the_layout_that_is_asked_for():
    nodes = [TreeNode(["A"]), TreeNode(["go"], "dot"), TreeNode(["B"], "goal")]
    down, across = (
        graphs.draw_graph(Graph(nodes, [Edge(0, 1), Edge(1, 2)], True, layout=way)) for way in ("down", "across")
    )
    assert down.height > 2 * down.width and across.width > 2 * across.height


def test_graphs_share_a_layout_only_if_they_differ_in_nothing_but_text_of_one_size():
    def graph(cost="1", last=TreeNode(["B"]), **options):  # noqa: B008
        return replace(Graph([TreeNode(["A"]), last], [Edge(0, 1, cost)], True, layout="across"), **options)

    first = graphs.arrange(graph())
    assert graphs.arrange(graph("2")) is first
    assert ">2<" in graphs.draw_graph(graph("2")).body
    others = [graph("100"), graph(""), graph(last=TreeNode(["B"], badge="start")), graph(last=TreeNode(["B"], "dot"))]
    others += [graph(directed=False), graph(layout="down"), graph(round=True)]
    assert all(graphs.arrange(other) != first for other in others)
