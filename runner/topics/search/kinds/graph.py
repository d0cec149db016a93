"""A graph given by its edges."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers import pictures
from renderers.document import Block, Figure, Strong, Table, Text
from renderers.document.phrases import words
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.exercise.kind import Kind, Misreadings
from runner.exercise.prose import agree, counted, joined, line, para, say, series
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.reading.ambiguity import MOST_REPORTED
from runner.reading.errors import Faults, Place, SpecError, nearest, quoted, suggest
from runner.reading.model import ANY_SCALAR, Flag, Name, RawItems, Several, scalar
from runner.reading.numbers import number
from runner.topics.search.parsing.edge_slips import report_slips
from runner.topics.search.parsing.edges import Edge, first_mentions, read_edges
from runner.topics.search.problem import Searchable, as_typed

MOST_NODES_DRAWN = 40
MOST_EDGES_DRAWN = 80
_ADD_ONE = "add one, or \"?\" for the node that 'heuristic_range' asks about"

_EDGES = {"type": "array", "items": {"type": "array", "items": ANY_SCALAR, "minItems": 2, "maxItems": 3}}
Estimate = Annotated[
    Number | None,
    scalar(lambda text: None if text == "?" else number(text), "a number"),
    WithJsonSchema({"type": ["number", "string"]}),
]


class GraphKeys(Kind):
    """Named nodes joined by edges with costs. An action is named after the node that it leads to."""

    edges: Annotated[RawItems, WithJsonSchema(_EDGES)] = Field(
        description="Each edge as `[from, to, cost]`, with cost 1 if left out. Successors come in this order."
    )
    directed: Flag = Field(False, description="Whether an edge leads one way only.")
    start: Name = Field(description="The node to start from.")
    goal: Several[Name] = Field(min_length=1, description="The goal node, or a list of them.")
    heuristic: dict[Name, Estimate] | None = Field(
        None,
        description="h for every node, as in `{S: 4, A: 1}`. A goal left out has 0. Without this key, h is 0. "
        'The node that `heuristic_range` asks about may have `"?"`.',
    )

    def build(self) -> "Graph":
        edges = read_edges(self.edges, self.directed)
        graph = Graph(self, edges)
        named = dict.fromkeys([self.start, *self.goal, *(self.heuristic or ())])
        strays = [name for name in named if name not in graph.out]
        unvalued = [] if self.heuristic is None else [n for n in graph.out if n not in self.heuristic]
        unvalued = [name for name in unvalued if name not in graph.goals]
        if strays or unvalued:
            self._refuse(graph, strays[:MOST_REPORTED], unvalued[:MOST_REPORTED])
        report_slips(self.edges, edges, named, graph.unreached())
        return graph

    def _refuse(self, graph: "Graph", strays: list[str], unvalued: list[str]) -> None:
        """Of two close spellings, the one in the edges is taken to be the slip, unless several edges use it."""
        uses = Counter(name for edge in graph.edges for name in (edge.tail, edge.head))
        mentions = first_mentions(self.edges)
        valued = [*(self.heuristic or ()), *self.goal]
        with Faults() as faults:
            missing = []
            for name in unvalued:
                meant = nearest(name, valued)
                if meant and uses[name] == 1:
                    message = f"the heuristic has no value for {quoted(name)}; did you mean {quoted(meant)}?"
                    faults.add(mentions[name].place, message)
                    strays = [stray for stray in strays if stray != meant]
                elif uses[name] == 1 and name != self.start:
                    message = (
                        f"{quoted(name)} is in no other edge and has no value in 'heuristic'; correct it, or add one"
                    )
                    faults.add(mentions[name].place, message)
                elif meant not in strays:
                    missing.append(name)
            if missing:
                listed = ", ".join(missing)
                faults.add(self.key_place("heuristic"), f"the heuristic has no value for {listed}; {_ADD_ONE}")
            for name in strays:
                faults.add(self._naming(name), f"no edge has a node called {quoted(name)}; {suggest(name, graph.out)}")

    def _naming(self, name: str) -> Place:
        if name == self.start:
            return self.place("start")
        return self.place("goal", self.goal.index(name)) if name in self.goal else self.key_place("heuristic", name)


class Graph(Searchable):
    tabulated = True
    named = True

    def __init__(self, keys: GraphKeys, edges: list[Edge]) -> None:
        self.keys = keys
        self.edges = edges
        self.start = keys.start
        self.goals = dict.fromkeys(keys.goal)
        self.estimates = keys.heuristic or {}
        self.informed = bool(self.estimates)
        self.out: dict[str, list[tuple[str, str, Number]]] = {}
        for tail, head, cost in edges:
            self.out.setdefault(tail, []).append((head, head, cost))
            back = self.out.setdefault(head, [])
            if not keys.directed and head != tail:
                back.append((tail, tail, cost))

    def misreadings(self) -> Misreadings:
        if self.keys.directed:
            yield Graph(self.keys.model_copy(update={"directed": False}), self.edges), say("It ignores the arrows.")
        for lost in self.edges:
            rest = Graph(self.keys, [edge for edge in self.edges if edge is not lost])
            if rest.out.keys() == self.out.keys():
                yield rest, say("It overlooks the edge from {tail} to {head}.", tail=lost[0], head=lost[1])

    def successors(self, state: str) -> list[tuple[str, str, Number]]:
        return self.out[state]

    def is_goal(self, state: str) -> bool:
        return state in self.goals

    def h(self, state: str) -> Number:
        if (estimate := self.estimates.get(state, 0)) is None:
            message = f"h of {quoted(state)} is needed here; only 'heuristic_range' on that node can do without it"
            raise SpecError(self.keys.place("heuristic", state), message)
        return estimate

    def name(self, state: str) -> str:
        return state

    def known_states(self) -> list[str]:
        return list(self.out)

    def known_actions(self) -> list[str]:
        return list(self.out)

    def unreached(self) -> dict[str, Place]:
        reached = {self.start}
        waiting = [self.start]
        while waiting:
            new = [head for head, _, _ in self.out[waiting.pop()] if head not in reached]
            reached.update(new)
            waiting += new
        return {name: node.place for name, node in first_mentions(self.keys.edges).items() if name not in reached}

    def story(self) -> list[Text]:
        nodes = counted(len(self.out), "node")
        return [say("A graph has {nodes} and {edges}.", nodes=nodes, edges=counted(len(self.edges), "edge"))]

    def givens(self) -> list[Text]:
        return [
            say("A path must lead from {start} to {goal}.", start=self.start, goal=series(self.goals, "or")),
            say("An edge can be followed only in its own direction, at the cost shown.")
            if self.keys.directed
            else say("An edge can be followed in either direction, at the cost shown."),
        ]

    def exhibits(self) -> list[Block]:
        written = as_typed(self.keys)
        if drawn := self._drawing(()):
            caption = (
                "The graph, with its costs and heuristic values." if self.informed else "The graph, with its costs."
            )
            link = "→" if self.keys.directed else "–"
            edges = "; ".join(f"{tail}{link}{head}, {written(cost)}" for tail, head, cost in self.edges)
            alt = line("A graph with these edges and costs: {edges}.", edges=edges)
            if self.informed:
                values = "; ".join(f"{name}, {h}" for name, h in self._written_estimates().items())
                alt += " " + line("The values of h: {values}.", values=values)
            return [Figure(drawn, say(caption), alt), self._order()]
        rows = shortened([[tail, head, written(cost)] for tail, head, cost in self.edges], MOST_NEEDED)
        head = [words("From"), words("To"), words("Cost")]
        blocks: list[Block] = [Table(head, rows, say("The edges, in the order of successors."), "llr")]
        if self.informed:
            rows = shortened([[name, value] for name, value in self._written_estimates().items()], MOST_NEEDED)
            blocks.append(Table([words("Node"), "h"], rows, say("The heuristic."), "lr"))
        return blocks

    def _order(self) -> Block:
        if all(out == sorted(out) for out in self.out.values()):
            return para("Successors come in alphabetical order.")
        choices = {name: [head for head, _, _ in out] for name, out in self.out.items() if len(out) > 1}
        order = joined([[Strong(name), ": ", joined(heads)] for name, heads in choices.items()], "; ")
        return para("Successors come in this order. {order}.", order=order)

    def _written_estimates(self) -> dict[str, str]:
        written = as_typed(self.keys)
        return {name: "?" if (h := self.estimates.get(name, 0)) is None else written(h) for name in self.out}

    def route(self, path: Sequence[str]) -> Figure | None:
        if not (drawn := self._drawing(path)):
            return None
        alt = line("The graph with the path {path}.", path=joined(path))
        return Figure(drawn, say("The path found, in heavy lines."), alt)

    def _drawing(self, path: Sequence[str]) -> pictures.Graph | None:
        if len(self.out) > MOST_NODES_DRAWN or len(self.edges) > MOST_EDGES_DRAWN:
            return None
        index = {name: i for i, name in enumerate(dict.fromkeys([self.start, *self.out]))}
        walked = set(pairwise(path)) | (set() if self.keys.directed else set(pairwise(path[::-1])))
        estimates = self._written_estimates()
        nodes = [
            TreeNode(
                [name, f"h = {estimates[name]}"] if self.informed else [name],
                "goal" if name in self.goals else "box",
                badge=words("start") if name == self.start else "",
                stressed=name in path,
            )
            for name in index
        ]
        written = as_typed(self.keys)
        edges = [pictures.Edge(index[a], index[b], written(cost), (a, b) in walked) for a, b, cost in self.edges]
        legend = [(TreeNode([""], "goal"), words(agree(len(self.goals), "the goal", "a goal")))]
        return pictures.Graph(nodes, edges, self.keys.directed, legend)
