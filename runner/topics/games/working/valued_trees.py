"""A searched game tree as a figure, and the names of its nodes."""

from renderers.document import Code, Figure, Text
from runner.exercise.prose import counted, line, say, sentences
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.figures import MOST_DRAWN, outline, picture
from runner.topics.games.problem import Branching
from runner.topics.games.scribe import SIGNS, Scribe
from runner.topics.games.spots import Spot, letters, top_levels

_MOST_WITH_STATES = 100
"""Nodes that show a state take more room than bare ones."""
_LONGEST_PATH = 10


class ValuedTree:
    def __init__(self, game: Branching, root: Spot, scribe: Scribe, size: int, order: str = "left") -> None:
        """`size` is the number of nodes that the search visited."""
        self.game = game
        self.root = root
        self.scribe = scribe
        self.size = size
        self.order = order
        most = MOST_DRAWN if game.drawn_as_given else _MOST_WITH_STATES
        shows_all = game.drawn_as_given and top_levels(root, most)[1]
        self.levels, _ = top_levels(root, most, only_visited=not shows_all)
        self.drawn = outline(self.levels, scribe, in_key=True)
        names = letters(game.sides)
        for spot, node in self.drawn.items():
            if not spot.searched:
                self._skip(spot)
                continue
            node.value = SIGNS[spot.node.bound] + scribe.text(spot.node.value)
            if len(node.children) > 1 and not game.drawn_as_given:
                node.name = next(names)
            if order == "right":
                node.children.reverse()
        self._stress_best_line()

    def _skip(self, spot: Spot) -> None:
        node = self.drawn[spot]
        node.faded = True
        node.dashed = False
        node.crossed = bool(spot.parent and spot.parent.searched)
        node.value = self.game.given_value(spot.state) if spot.is_leaf else ""

    def _stress_best_line(self) -> None:
        """The best move of each player, and every outcome of chance."""
        spots = [self.root] if self.root.children else []
        for spot in spots:
            self.drawn[spot].stressed = True
            best = spot.node.best_move()
            spots += [child for child in spot.visited if best in (None, child.move) and child in self.drawn]

    def name(self, spot: Spot) -> Text:
        """Its name in the figure, or else the moves that lead to it from a node that has one."""
        moves: list[str] = []
        while not (own := self._own_name(spot)) and spot.parent:
            moves.append(spot.move)
            spot = spot.parent
        steps = [own or line("the root"), *reversed(moves)]
        if len(steps) > _LONGEST_PATH:
            steps[3:-5] = ["…"]
        return Code(" → ".join(steps)) if moves else steps[0]

    def _own_name(self, spot: Spot) -> str:
        return self.game.nickname(spot.state) or (self.drawn[spot].name if spot in self.drawn else "")

    def role(self, spot: Spot) -> str:
        return spot.turn.name if spot.turn in (Turn.MAX, Turn.MIN) else self.game.mover(spot.turn)

    def figure(self, *remarks: Text) -> Figure:
        told = [say("The game tree, with each node's value inside it."), self.game.notation(), *remarks]
        if self.order == "best":
            told.append(say("Children stand in the order in which they are tried."))
        if left_out := self.size - sum(spot.searched is not None for spot in self.drawn):
            more = counted(left_out, "more node")
            told.append(say("The tree is too large to draw whole: the mark … stands for {left_out}.", left_out=more))
        alt = line(
            "A game tree of {size} whose root has the value {value}.",
            size=counted(self.size, "node"),
            value=self.scribe.text(self.root.node.value),
        )
        return Figure(picture(self.game, self.drawn), sentences(*told), alt)
