"""The blanks of a game tree, with the rules by which they follow from one another."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from renderers.document import Text, plain
from runner.exercise.follow_through import Path, Rule, entry, first_best, item, largest, listed, pick, smallest, summed
from runner.exercise.form import Cell, CellType, Diagram, Grid
from runner.exercise.prose import line, say, sentences
from runner.topics.games.algorithms.values import Mover, Seat, Turn
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.figures import outline, picture
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import ValueFormat

MOST_IN_A_FORM = 80
MOST_TICKS = 8
_MOST_WINDOWS_ACROSS = 10
_MOST_ROOMY_LEAVES = 12
"""Given leaves are all of one size, so that the blanks above them lie alike in every variant."""


def diagram(game: GameProblem, levels: list[list[PlacedNode]], prunes: bool, whole_game: bool) -> Diagram:
    """The leaves of a tree that the spec types out are given. Elsewhere they are part of the work."""
    drawn = outline(levels, ValueFormat(game.numerals))
    blanks = {}
    for placed, node in drawn.items():
        if placed.is_leaf and placed.parent and game.drawn_as_given:
            node.value = game.given_value(placed.state)
            node.room_for = "−99" if len(levels[-1]) <= _MOST_ROOMY_LEAVES else "99"
        else:
            label = say("Node {name}", name=placed.title)
            cell = Cell(("nodes", placed.key), game.value_type, label, rule=backing_rule(placed), within="value")
            blanks[placed.key] = replace(cell, called=plain(placed.title))
    caption = say("Write each node's value in it.")
    if prunes:
        caption = say("Write in each node the value that it returns, and cross out the branches that are cut.")
    return Diagram(
        picture(game, drawn),
        blanks,
        sentences(caption, game.notation()),
        line("A game tree with blanks in its nodes."),
        crossed=("pruned",) if prunes else (),
        working=game.drawn_as_given,
        restates=game.drawn_as_given and whole_game and not game.shows_evaluations,
    )


def windows(levels: list[list[PlacedNode]]) -> list[Grid]:
    """Tables for working, with a place for the α and the β of each node at which a player moves."""
    titles = [
        placed.title for level in levels for placed in level if not placed.is_leaf and placed.turn is not Turn.CHANCE
    ]
    across = _MOST_WINDOWS_ACROSS if all(len(title) <= 4 for title in titles) else _MOST_WINDOWS_ACROSS // 2
    caption = say("Note each node's α and β here, as they change.")
    grids: list[Grid] = []
    for start in range(0, len(titles), across):
        own = titles[start : start + across]
        rows = [[letter, *[""] * len(own)] for letter in "αβ"]
        grids.append(Grid([say("Node"), *own], rows, "" if grids else caption, working=True))
    return grids


def backing_rule(placed: PlacedNode) -> Rule | None:
    if placed.is_leaf or placed.game.players:
        return None
    if placed.turn is Turn.CHANCE:
        return summed(child.p * entry("nodes", child.key) for child in placed.children)
    return (largest if placed.turn is Turn.MAX else smallest)(*(entry("nodes", child.key) for child in placed.children))


def merits(turn: Mover, values: Mapping[str, Rule]) -> dict[str, Rule]:
    """Each move's value as the mover sees it, so that the best is the largest."""
    if isinstance(turn, Seat):
        return {move: item(payoffs, turn.number + 1) for move, payoffs in values.items()}
    return {move: value if turn is Turn.MAX else -value for move, value in values.items()}


def payoff_rules(levels: list[list[PlacedNode]]) -> Iterator[tuple[Path, Rule]]:
    """With several players, a node has the payoffs of its mover's first best child, or the means of its outcomes'."""
    yield ("value",), entry("nodes", "/")
    for placed in (each for level in levels for each in level if not each.is_leaf):
        payoffs = {child.move: entry("nodes", child.key) for child in placed.children}
        if placed.turn is Turn.CHANCE:
            seats = range(1, len(placed.game.players) + 1)
            rule = listed(summed(each.p * item(payoffs[each.move], i) for each in placed.children) for i in seats)
        else:
            rule = pick(move_rule(placed, from_right=False), payoffs)
        yield ("nodes", placed.key), rule


def move_rule(root: PlacedNode, from_right: bool) -> Rule:
    children = root.children[::-1] if from_right else root.children
    return first_best(merits(root.turn, {child.move: entry("nodes", child.key) for child in children}))


def cut_cell(path: tuple[str | int, ...], label: Text, levels: list[list[PlacedNode]]) -> Cell:
    names: dict[str, Text] = {placed.key: placed.title for level in levels[1:] for placed in level}
    return Cell(path, CellType.SET, label, names, root=levels[0][0].title)


def naming_cuts(game: GameProblem) -> Text:
    if game.drawn_as_given:
        return say("A branch that is cut is named by its top node.")
    return say("A branch that is cut is named by the moves that lead to it, each after a slash.")
