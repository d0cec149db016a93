"""The tree of a Monte Carlo search that is under way."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import Field

from runner.exercise.kind import Kind
from runner.exercise.shortening import MOST_TREE_NODES
from runner.reading.errors import SpecError
from runner.reading.model import Amount, Between, Model, Name, RawNode
from runner.reading.nodes import Node
from runner.topics.games.algorithms.monte_carlo import Line, Tally
from runner.topics.games.problem.playouts import Playouts


class TallyKeys(Model):
    """A node of the `tree` of `playouts`."""

    wins: Amount = Field(description="The playouts through it that were won by the player who moved to it.")
    visits: Annotated[int, Between(0, 10**12)] = Field(description="All the playouts through it.")
    children: dict[Name, RawNode] = Field({}, description="By move, the nodes below it.")


class PlayoutsKeys(Kind):
    """A search tree with each node's wins and visits. Its one question is `select`."""

    parts = (TallyKeys,)

    tree: RawNode = Field(description="The root, with the keys below.")

    def build(self) -> Playouts:
        tallies = dict(islice(_nodes(self.tree, ()), MOST_TREE_NODES + 1))
        if len(tallies) > MOST_TREE_NODES:
            raise SpecError(self.key_place("tree"), f"the tree is past the limit of {MOST_TREE_NODES} nodes")
        if len(tallies) == 1:
            raise SpecError(self.key_place("tree"), "the root has no 'children' to choose among; add them")
        return Playouts(tallies)


def _nodes(source: Node, moves: Line) -> Iterator[tuple[Line, Tally]]:
    keys = TallyKeys.read(source)
    if keys.wins > keys.visits:
        raise SpecError(keys.place("wins"), "this node has more wins than visits; change one")
    yield moves, Tally(keys.wins, keys.visits)
    below = 0
    for move, child in keys.children.items():
        for line, tally in _nodes(child, (*moves, move)):
            below += tally.visits * (len(line) == len(moves) + 1)
            yield line, tally
    if below > keys.visits:
        message = (
            f"its children have {below:,} visits in all, and each of those is a visit to this node too; change one"
        )
        raise SpecError(keys.place("visits"), message)
