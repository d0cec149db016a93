"""How large a state space or a game tree is."""

from typing import Any

from renderers.document import Block, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import agree, counted, para, result, say
from runner.topics.games.algorithms.values import positions, tree_size
from runner.topics.games.positions import DeepQuestion
from runner.topics.games.problem import Playable, horizon


class CountPositions(DeepQuestion):
    """The size of a search problem or a game. Goals are expanded too, and whose turn it is belongs to a game's state.

    Answer: `states`; for a game also `nodes` (of the whole tree) and `games` (its leaves).
    """

    advice = "make the problem smaller or, in a game, set a 'depth'"

    def wording(self, problem: Playable) -> Text:
        return say(
            "Looking {}{}, how many positions are there, and how large is the game tree?",
            horizon(self.depth),
            self.whence(),
        )

    def algorithms(self, problem: Playable) -> list[Any]:
        return [positions, tree_size]

    def answer(self, problem: Playable, context: Context) -> Answer:
        state = self.position(problem)
        nodes, leaves = tree_size(problem, state, self.depth, context.budget)
        states = positions(problem, state, self.depth, context.budget.afresh())
        ends = (
            counted(leaves, "different game")
            if self.depth is None
            else counted(leaves, "line of play", "lines of play")
        )
        blocks: list[Block] = [
            para(
                "A position, which includes whose turn it is, is counted once however it is reached. "
                "The tree has a "
                "node for each way of reaching it, "
                "so a node's subtree has 1 node more than its children's together."
            ),
            result(
                "There {} {}. The tree has {}, and its leaves stand for {}.",
                *(
                    agree(states, "is", "are"),
                    Strong(counted(states, "position")),
                    Strong(counted(nodes, "node")),
                    Strong(ends),
                ),
            ),
        ]
        return Answer({"states": states, "nodes": nodes, "games": leaves}, lambda: blocks)
