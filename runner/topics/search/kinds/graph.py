"""A graph given by its edges."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers import pictures
from renderers.document import Block, Figure, Table, Text
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.prose import agree, cost, counted, para, say, series, shortened
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import ANY_SCALAR, Exact, Flag, Name, RawItems, Several
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number
from runner.topics.search.problem import Searchable

MOST_NODES_DRAWN, MOST_EDGES_DRAWN = 40, 80

Edge = tuple[str, str, Number]
_EDGES = {"type": "array", "items": {"type": "array", "items": ANY_SCALAR, "minItems": 2, "maxItems": 3}}


class GraphKeys(Kind):
    """Named nodes joined by edges with costs. An action is named after the node that it leads to."""

    edges: Annotated[RawItems, WithJsonSchema(_EDGES)] = Field(
        description="Each edge as `[from, to, cost]`, with cost 1 if left out. Successors come in this order."
    )
    directed: Flag = Field(False, description="Whether an edge leads one way only.")
    start: Name = Field(description="The node to start from.")
    goal: Several[Name] = Field(min_length=1, description="The goal node, or a list of them.")
    heuristic: dict[Name, Exact] | None = Field(
        None, description="h for every node, as in `{S: 4, A: 1}`. A goal left out has 0. Without this key, h is 0."
    )

    def build(self) -> "Graph":
        with Faults() as faults:
            edges = self._edges(faults)
        graph = Graph(self, edges)
        named: list[tuple[str, Node]] = [(self.start, self.node("start"))]
        named += [(goal, self.node("goal", i)) for i, goal in enumerate(self.goal)]
        strays = [(name, node.place) for name, node in named if name not in graph.out]
        strays += [(name, self.key_place("heuristic", name)) for name in self.heuristic or () if name not in graph.out]
        with Faults() as faults:
            for name, place in strays[:20]:
                faults.add(place, f"no edge has a node called {quoted(name)}; {suggest(name, graph.out)}")
            if self.heuristic is not None and not strays:
                missing = [name for name in graph.out if name not in self.heuristic and name not in graph.goals]
                if missing:
                    names = ", ".join(missing[:10]) + ", ..." * (len(missing) > 10)
                    faults.add(self.key_place("heuristic"), f"the heuristic has no value for {names}; add one")
        return graph

    def _edges(self, faults: Faults) -> list[Edge]:
        edges: dict[tuple[str, str], Edge] = {}
        for item in self.edges:
            try:
                tail, head, _ = edge = _edge(item)
            except SpecError as error:
                faults.add(*error.faults[0])
                continue
            if (tail, head) in edges or (not self.directed and (head, tail) in edges):
                advice = "" if (tail, head) in edges else ", or set 'directed: true'"
                faults.add(
                    item.place, f"the edge from {quoted(tail)} to {quoted(head)} is given twice; remove one{advice}"
                )
            edges[tail, head] = edge
        return list(edges.values())


def _edge(item: Node) -> Edge:
    parts = [part for part in item if isinstance(part, Scalar) and part] if isinstance(item, Items) else []
    if len(parts) not in (2, 3) or len(parts) != len(item) or "\n" in parts[0] + parts[1]:
        raise SpecError(item.place, "an edge is [from, to] or [from, to, cost], with a point in a decimal cost")
    try:
        price = number(parts[2]) if len(parts) == 3 else 1
    except ValueError as error:
        raise SpecError(parts[2].place, f"an edge's cost: {error}") from None
    if price < 0:
        raise SpecError(parts[2].place, "an edge's cost cannot be negative; make it 0 or more")
    return str(parts[0]), str(parts[1]), price


class Graph(Searchable):
    def __init__(self, keys: GraphKeys, edges: list[Edge]) -> None:
        self.start, self.goals, self.directed = keys.start, dict.fromkeys(keys.goal), keys.directed
        self.edges, self.estimates = edges, keys.heuristic or {}
        self.out: dict[str, list[tuple[str, str, Number]]] = {}
        for tail, head, price in edges:
            self.out.setdefault(tail, []).append((head, head, price))
            back = self.out.setdefault(head, [])
            if not self.directed and head != tail:
                back.append((tail, tail, price))

    def successors(self, state: str) -> list[tuple[str, str, Number]]:
        return self.out[state]

    def is_goal(self, state: str) -> bool:
        return state in self.goals

    def h(self, state: str) -> Number:
        return self.estimates.get(state, 0)

    def name(self, state: str) -> str:
        return state

    def facts(self) -> list[Text]:
        size = counted(len(self.out), "node"), counted(len(self.edges), "edge")
        way = "only in the direction of its arrow" if self.directed else "in either direction"
        return [
            say("Find a path from {} to {}.", self.start, series(self.goals, "or")),
            say("The graph has {} and {}.", *size),
            say("An edge can be followed {}, at the cost written on it.", way),
        ]

    def exhibits(self) -> list[Block]:
        if drawn := self._drawing(()):
            what = "its costs and heuristic values" if self.estimates else "its costs"
            edges = "; ".join(f"{tail} to {head}, {cost(price)}" for tail, head, price in self.edges)
            order = [[name, ", ".join(head for head, _, _ in out)] for name, out in self.out.items() if len(out) > 1]
            listed = "; ".join(f"{name}: {heads}" for name, heads in order)
            alphabetical = all(out == sorted(out) for out in self.out.values())
            return [
                Figure(drawn, f"The graph, with {what}.", f"A graph with these edges and costs: {edges}."),
                para("Successors come in {}.", "alphabetical order" if alphabetical else f"this order. {listed}"),
            ]
        rows = shortened([[tail, head, cost(price)] for tail, head, price in self.edges], 100)
        blocks: list[Block] = [Table(["From", "To", "Cost"], rows, "The edges; the graph is too large to draw.", "llr")]
        if self.estimates:
            rows = shortened([[name, cost(self.h(name))] for name in self.out], 100)
            blocks.append(Table(["Node", "h"], rows, "The heuristic.", "lr"))
        return blocks

    def route(self, path: Sequence[str]) -> Figure | None:
        if not (drawn := self._drawing(path)):
            return None
        return Figure(drawn, "The path found, in heavy lines.", f"The graph with the path {', '.join(path)}.")

    def _drawing(self, path: Sequence[str]) -> pictures.Graph | None:
        if len(self.out) > MOST_NODES_DRAWN or len(self.edges) > MOST_EDGES_DRAWN:
            return None
        index = {name: i for i, name in enumerate(dict.fromkeys([self.start, *self.out]))}
        walked = set(pairwise(path)) | (set() if self.directed else set(pairwise(path[::-1])))
        nodes = [
            TreeNode(
                [name, f"h = {cost(self.h(name))}"] if self.estimates else [name],
                "goal" if name in self.goals else "box",
                badge="start" if name == self.start else "",
                stressed=name in path,
            )
            for name in index
        ]
        edges = [pictures.Edge(index[a], index[b], cost(price), (a, b) in walked) for a, b, price in self.edges]
        legend = [(TreeNode([""], "goal"), agree(len(self.goals), "the goal", "a goal"))]
        return pictures.Graph(nodes, edges, self.directed, legend)
