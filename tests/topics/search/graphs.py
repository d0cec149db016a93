"""Seeded graphs to search."""

import random
from fractions import Fraction

import networkx as nx


def random_graph(seed, admissible=True):
    """A spec's problem, and the same graph in networkx. Its heuristic is seldom consistent."""
    dice = random.Random(seed)
    graph = nx.DiGraph() if seed % 2 else nx.Graph()
    names, edges = list("SABCDEFG"), []
    for a, b in [("S", "A"), ("F", "G"), *(dice.sample(names, 2) for _ in range(11))]:
        if not graph.has_edge(a, b):
            edges.append([a, b, dice.choice([1, 1, 2, 3, 5, Fraction(1, 2)])])
            graph.add_edge(a, b, weight=edges[-1][2])
    true = nx.shortest_path_length(graph, target="G", weight="weight")
    h = {n: Fraction(dice.randint(0, 4 if admissible else 6), 4) * true.get(n, 9) for n in graph}
    problem = {"kind": "graph", "edges": edges, "directed": graph.is_directed(), "start": "S", "goal": "G"}
    return problem | {"heuristic": h}, graph, true
