"""How much of a game tree a search looks at: counts that `marks` may ask for."""

from collections.abc import Collection, Mapping
from typing import Any

from renderers.document import Strong, Text
from runner.basics.budget import Budget
from runner.exercise.follow_through import Operand, Rule, entry, has, largest, smallest, summed
from runner.exercise.form import Cell, CellType
from runner.exercise.prose import say
from runner.exercise.question import Mistakes
from runner.topics.games.algorithms.values import tree_sizes
from runner.topics.games.problem.tree_nodes import PlacedNode

_LABELS = {
    "visited": "Nodes visited, with the root and the leaves",
    "evaluated": "Leaves evaluated",
    "leaves_cut": "Leaves that are never evaluated",
}


def offered(prunes: bool) -> dict[str, str]:
    return {key: label for key, label in _LABELS.items() if prunes or key != "leaves_cut"}


def cells(levels: list[list[PlacedNode]], prunes: bool) -> list[Cell]:
    """Given the levels of the whole tree, each count follows from the branches that the student cut."""
    rules: dict[str, Rule] = {}
    if prunes and levels[1:]:
        below_root = [placed for level in levels[1:] for placed in level]
        is_cut: dict[PlacedNode | None, Operand] = {}
        for placed in below_root:
            own = has(entry("pruned"), placed.key)
            is_cut[placed] = largest(own, is_cut[placed.parent]) if placed.parent in is_cut else own
        leaves = [is_cut[leaf] for leaf in levels[0][0].leaves()]
        # A cut may be named by its leaves, so a node is unvisited if all of its leaves are cut.
        unvisited = summed(smallest(*(is_cut[leaf] for leaf in placed.leaves())) for placed in below_root)
        rules = {"evaluated": len(leaves) - summed(leaves), "leaves_cut": summed(leaves)}
        rules["visited"] = 1 + len(below_root) - unvisited
    return [Cell((key,), CellType.NUMBER, say(label), rule=rules.get(key)) for key, label in offered(prunes).items()]


def of_search(root: PlacedNode, keys: Collection[str], budget: Budget) -> dict[str, int]:
    """Only those that are wanted, since to count what was cut takes a search of the whole tree."""
    if not keys:
        return {}
    visited = [root.node]
    for node in visited:
        visited += node.children
    found = {"visited": len(visited), "evaluated": sum(not node.children for node in visited)}
    if "leaves_cut" in keys:
        found["leaves_cut"] = tree_sizes(root.game, budget)(root.state, root.depth)[1] - found["evaluated"]
    return {key: found[key] for key in keys}


def mistaken(answer: Mapping[str, Any], nodes: int, leaves: int) -> Mistakes:
    """Wrong options for `game_tree`. `nodes` and `leaves` count those of the whole tree."""
    visited, cuts = len(answer["nodes"]), len(answer.get("pruned", ()))
    inner = {key.rpartition("/")[0] or "/" for key in answer["nodes"] if key != "/"}
    evaluated = visited - len(inner)
    for key in answer["nodes"]:
        if key not in inner:
            yield {"value": answer["nodes"][key]["value"]}, say("It is the value of one leaf, not of the root.")
    yield {"visited": nodes, "evaluated": leaves, "leaves_cut": 0}, say("It cuts nothing.")
    yield {"visited": visited - 1}, say("It leaves out the root.")
    yield {"visited": visited - evaluated}, say("It leaves out the leaves.")
    yield {"visited": evaluated, "leaves_cut": evaluated}, say("It counts the leaves that are evaluated.")
    yield {"evaluated": visited, "leaves_cut": nodes - visited}, say("It counts the inner nodes too.")
    yield {"evaluated": visited - evaluated}, say("It counts the inner nodes, not the leaves.")
    if cuts:
        yield {"evaluated": leaves - evaluated}, say("It counts the leaves that are cut.")
        by_branch = {"visited": nodes - cuts, "evaluated": leaves - cuts, "leaves_cut": cuts}
        yield by_branch, say("It counts each branch that is cut as one leaf.")


def told(found: Mapping[str, int]) -> list[Text]:
    return [say("{what}: {count}.", what=say(_LABELS[key]), count=Strong(f"{n:,}")) for key, n in found.items()]
