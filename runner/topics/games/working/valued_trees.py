"""A searched game tree as a figure, and the names of its nodes."""

from renderers.document import Code, Figure, Text
from runner.exercise.prose import counted, line, say, sentences
from runner.exercise.shortening import MOST_TREE_NODES
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.problem.figures import outline, picture
from runner.topics.games.problem.tree_nodes import PlacedNode, letters, top_levels
from runner.topics.games.problem.value_format import SIGNS, ValueFormat

_MOST_WITH_STATES = 100
"""Nodes that show a state take more room than bare ones."""
_LONGEST_PATH = 10


class ValuedTree:
    def __init__(self, root: PlacedNode, value_format: ValueFormat, size: int, order: str = "left") -> None:
        """`size` is the number of nodes that the search visited."""
        self.game = game = root.game
        self.root = root
        self.value_format = value_format
        self.size = size
        self.order = order
        most = MOST_TREE_NODES if game.drawn_as_given else _MOST_WITH_STATES
        shows_all = game.drawn_as_given and top_levels(root, most)[1]
        self.levels, _ = top_levels(root, most, only_visited=not shows_all)
        self.drawn = outline(self.levels, value_format, in_key=True)
        names = letters(game.sides)
        for placed, node in self.drawn.items():
            if not placed.searched:
                self._skip(placed)
                continue
            node.value = SIGNS[placed.node.bound] + value_format.text(placed.node.value)
            if len(node.children) > 1 and not game.drawn_as_given:
                node.name = next(names)
            if order == "right":
                node.children.reverse()
        self._stress_best_line()

    def _skip(self, placed: PlacedNode) -> None:
        node = self.drawn[placed]
        node.faded = True
        node.dashed = False
        node.crossed = bool(placed.parent and placed.parent.searched)
        node.value = self.game.given_value(placed.state) if placed.is_leaf else ""

    def _stress_best_line(self) -> None:
        """The line follows the best move of each player, and every outcome of chance."""
        placed_nodes = [self.root] if self.root.children else []
        for placed in placed_nodes:
            self.drawn[placed].stressed = True
            best = placed.node.best_move()
            placed_nodes += [child for child in placed.visited if best in (None, child.move) and child in self.drawn]

    def name(self, placed: PlacedNode) -> Text:
        """Its name in the figure, or else the moves that lead to it from a node that has one."""
        moves: list[str] = []
        while not (own := self._own_name(placed)) and placed.parent:
            moves.append(placed.move)
            placed = placed.parent
        steps = [own or line("the root"), *reversed(moves)]
        if len(steps) > _LONGEST_PATH:
            steps[3:-5] = ["…"]
        return Code(" → ".join(steps)) if moves else steps[0]

    def _own_name(self, placed: PlacedNode) -> str:
        return self.game.node_name(placed.state) or (self.drawn[placed].name if placed in self.drawn else "")

    def role(self, placed: PlacedNode) -> str:
        return placed.turn.name if placed.turn in (Turn.MAX, Turn.MIN) else self.game.mover(placed.turn)

    def figure(self, *remarks: Text) -> Figure:
        told = [say("The game tree, with each node's value inside it."), self.game.notation(), *remarks]
        if self.order == "best":
            told.append(say("Children stand in the order in which they are tried."))
        if left_out := self.size - sum(placed.searched is not None for placed in self.drawn):
            more = counted(left_out, "more node")
            told.append(say("The tree is too large to draw whole: the mark … stands for {left_out}.", left_out=more))
        alt = line(
            "A game tree of {size} whose root has the value {value}.",
            size=counted(self.size, "node"),
            value=self.value_format.text(self.root.node.value),
        )
        return Figure(picture(self.game, self.drawn), sentences(*told), alt)
