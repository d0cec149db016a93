"""A search tree with wins and visits, as a problem and as a figure."""

from collections.abc import Callable, Mapping
from functools import cached_property, reduce

from renderers.document import Block, Figure, Text
from renderers.frozen import frozen
from renderers.pictures import Tree, TreeNode
from runner.exercise.kind import Problem
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import line, say
from runner.exercise.question import child_key
from runner.topics.games.algorithms.monte_carlo import Line, Tally


def key_of(moves: Line) -> str:
    return reduce(child_key, moves, "/")


def tally_text(tally: Tally) -> str:
    return f"{DECIMALS.exact_text(tally.wins)}/{tally.visits}"


def tally_tree(tallies: Mapping[Line, Tally], edge: Callable[[Line], str], stressed: Line | None = None) -> Tree:
    """A box for each node, whose parent comes before it in `tallies`. The path down to `stressed` stands out."""
    nodes: dict[Line, TreeNode] = {}
    for moves, tally in tallies.items():
        is_stressed = stressed is not None and stressed[: len(moves)] == moves
        nodes[moves] = TreeNode([tally_text(tally)], key=key_of(moves), stressed=is_stressed)
        if moves:
            nodes[moves].edge = edge(moves)
            nodes[moves[:-1]].children.append(nodes[moves])
    return Tree(nodes[()], may_turn=False)


@frozen
class Playouts(Problem):
    tallies: Mapping[Line, Tally]
    """Each node comes before its children."""

    @cached_property
    def children(self) -> dict[Line, dict[str, Tally]]:
        found: dict[Line, dict[str, Tally]] = {moves: {} for moves in self.tallies}
        for moves, tally in self.tallies.items():
            if moves:
                found[moves[:-1]][moves[-1]] = tally
        return found

    def story(self) -> list[Text]:
        return [say("A Monte Carlo tree search has built this tree.")]

    def givens(self) -> list[Text]:
        return [say("A node shows its wins and then its visits. The wins are those of the player who moved to it.")]

    def exhibits(self) -> list[Block]:
        return [self.figure(say("The search tree, with wins/visits in each node."))]

    def figure(self, caption: Text, stressed: Line | None = None) -> Figure:
        nodes = "; ".join(f"{key_of(moves)} {tally_text(tally)}" for moves, tally in self.tallies.items())
        alt = line("A tree with these wins and visits: {nodes}.", nodes=nodes)
        return Figure(tally_tree(self.tallies, lambda moves: moves[-1], stressed), caption, alt)
