"""A searched game tree as a figure, and the names of its nodes."""

from renderers.document import Code, Figure, Text
from renderers.pictures import Tree, TreeNode
from runner.exercise.prose import counted, signed
from runner.topics.games.algorithms.trees import GameNode
from runner.topics.games.algorithms.values import Option, Turn, below
from runner.topics.games.figures import MOST_DRAWN, drawn, legend, unvalued
from runner.topics.games.problem import Playable

SIGNS = {"exact": "", "upper": "≤", "lower": "≥"}
_MOST_SKIPPED = 40


def first_best(node: GameNode) -> GameNode | None:
    if node.turn is Turn.CHANCE:
        return None
    return next((child for child in node.children if child.value == node.value), None)


class ValuedTree:
    def __init__(self, game: Playable, root: GameNode, from_right: bool = False) -> None:
        self.game, self.root, self.levels = game, root, [[root]]
        while level := [child for node in self.levels[-1] for child in node.children]:
            self.levels.append(level)
        self.parents = {child: node for level in self.levels for node in level for child in node.children}
        self.drawn = {root: self._draw(root, after_chance=False)}
        self._grow(from_right)
        line = [root] if root.children else []
        for node in line:  # the best move of each player, and every outcome of chance
            self.drawn[node].stressed = True
            best = first_best(node)
            line += [child for child in ([best] if best else node.children) if child in self.drawn]

    def name(self, node: GameNode, *further: Option) -> Text:
        """A node's own name, or the moves that lead to it from a named one. With an option, it names that child."""
        if further and (own := self.game.nickname(further[0][1])):
            return Code(own)
        moves = [option[0] for option in further]
        while node in self.parents and not self.game.nickname(node.state):
            moves.append(node.move)
            node = self.parents[node]
        steps = [*filter(None, [self.game.nickname(node.state)]), *reversed(moves)]
        if len(steps) > 10:
            steps[3:-5] = ["…"]
        return Code(" → ".join(steps)) if steps else "the root"

    @staticmethod
    def role(node: GameNode) -> str:
        return "chance" if node.turn is Turn.CHANCE else node.turn.name

    def figure(self, remark: str = "") -> Figure:
        root, size = self.drawn[self.root], len(self.parents) + 1
        caption = "The game tree. Inside each node is its value"
        if any(node.picture or self.game.label(each.state) for each, node in self.drawn.items()):
            caption += f", and under it {self.game.notation()}"
        if left := size - len(self.drawn):
            remark += (
                f" The tree is too large to draw whole: the mark … stands for {counted(left, 'more node')} in all."
            )
        alt = f"A game tree of {counted(size, 'node')} whose root has the value {signed(self.root.value)}."
        return Figure(Tree(root, legend(self.game, root), may_turn=False), f"{caption}.{remark}", alt)

    def _draw(self, node: GameNode, after_chance: bool) -> TreeNode:
        shape = drawn(self.game, (node.move, node.state, node.p), node.depth, after_chance)
        shape.value = SIGNS[node.bound] + signed(node.value)
        return shape

    def _grow(self, from_right: bool) -> None:
        """Draws as many whole levels as fit, then what was skipped."""
        count, open_nodes = 1, []
        for level in self.levels:
            count += sum(len(node.children) + len(node.skipped) for node in level)
            if count > MOST_DRAWN:
                for node in level:
                    self.drawn[node].lines = [*self.drawn[node].lines, *["…"] * bool(node.children)]
                break
            open_nodes += level
            self.drawn |= {
                child: self._draw(child, node.turn is Turn.CHANCE) for node in level for child in node.children
            }
        room = max(MOST_DRAWN - count, 0) // max(sum(len(node.skipped) for node in open_nodes), 1)
        for node in open_nodes:
            children = [self.drawn[child] for child in node.children]
            for option in node.skipped:
                children.append(unvalued(self.game, option, below(node.turn, node.depth), min(room, _MOST_SKIPPED))[0])
                for shape in children[-1].walk():
                    shape.faded, shape.dashed = True, False
            self.drawn[node].children = children[::-1] if from_right else children
