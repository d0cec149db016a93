"""The search tree, level by level."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Text
from renderers.document.phrases import words
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import say
from runner.exercise.question import child_key
from runner.reading.model import Count, OneOf
from runner.topics.search.algorithms.nodes import Node
from runner.topics.search.algorithms.search import search_tree
from runner.topics.search.asks._aliases import NamingStates, with_aliases
from runner.topics.search.forms import replays
from runner.topics.search.problem import Searchable
from runner.topics.search.working import levels, paths
from runner.topics.search.working.notation import Notation

MOST_LEVELS_ASKED = 10
MOST_LINES = 26


class SearchTree(NamingStates):
    """The search tree down to a level. A goal is not expanded.

    Answer: `levels` (how many nodes each level has) and `nodes` (by key: `state`, `g`, `h`, `f`, `goal`).
    """

    subject = "Search tree"
    headlines = ("levels",)
    advice = "lower 'depth'"
    computed_by = (search_tree,)

    depth: Count = Field(description="The last level; the start is level 0.")
    duplicates: Annotated[str, OneOf("keep", "path")] = Field(
        "keep",
        description="`keep` draws a state each time it is reached; `path` leaves out one already on the node's path.",
    )

    def wording(self, problem: Searchable) -> Text:
        return say("Draw the search tree down to level {depth}, with the path cost of every node.", depth=self.depth)

    def specifics(self, problem: Searchable) -> list[Text]:
        return [say("The tree goes down to level {depth}.", depth=self.depth)]

    def conventions(self, problem: Searchable) -> list[Text]:
        return [
            say("The start is level 0, and a goal is not expanded."),
            say("A state appears again each time it is reached.")
            if self.duplicates == "keep"
            else say("A state that is already on a node's own path is left out."),
        ]

    def _levels_asked(self) -> range:
        return range(min(self.depth, MOST_LEVELS_ASKED) + 1)

    def form(self, problem: Searchable) -> Form:
        """The tree's shape is part of the answer, so the form has room to draw, and blanks only for whole levels."""
        asked = self._levels_asked()
        counts = [Cell(("levels", n + 1), CellType.NUMBER, say("Nodes at level {level}", level=n)) for n in asked]
        costs = [
            Cell(("costs", n + 1), CellType.NUMBERS, say("Path costs at level {level}, from the left", level=n))
            for n in asked[1:]
        ]
        table = Grid([words("Level"), *map(str, asked)], [[words("Number of nodes"), *counts]])
        return Form([table, *costs], {"levels": 1}, lines=min(5 + 4 * self.depth, MOST_LINES))

    def answer(self, problem: Searchable, context: Context) -> Answer:
        tree = search_tree(problem, self.depth, self.duplicates == "keep", context.budget)
        keys: dict[Node, str] = {}
        for level in tree:
            for node in level:
                keys[node] = child_key(keys[node.parent], node.action) if node.parent else "/"
        nodes = {key: paths.node_data(problem, n) | {"goal": problem.is_goal(n.state)} for n, key in keys.items()}
        notation = Notation(problem, context.numerals)
        answer = Answer(
            {"levels": list(map(len, tree)), "nodes": nodes},
            lambda: levels.write_up(notation, tree),
            entries=lambda: self._entries(tree),
            replay=lambda: replays.of_tree(tree[: MOST_LEVELS_ASKED + 1]),
            sketch=lambda: [levels.figure(notation, levels.drawable(tree))],
        )
        return with_aliases(answer, problem)

    def _entries(self, tree: list[list[Node]]) -> dict[Path, Any]:
        entries: dict[Path, Any] = {}
        for n in self._levels_asked():
            level = tree[n] if n < len(tree) else []
            entries["levels", n + 1] = len(level)
            entries["costs", n + 1] = [node.g for node in level]
        return entries
