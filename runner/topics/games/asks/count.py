"""How large a game is."""

from renderers.document import Block, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, para, result, say, sentences
from runner.exercise.shortening import total
from runner.topics.games.algorithms.values import below, is_leaf, positions, tree_sizes
from runner.topics.games.asks._positions import DeepQuestion
from runner.topics.games.problem import GameProblem


class CountPositions(DeepQuestion):
    """The size of a game. Whose turn it is belongs to a position.

    Answer: `states`, `nodes` (of the whole tree) and `games` (its leaves).
    """

    subject = "Size of the game"
    advice = "make the problem smaller, or set a 'depth'"
    headlines = ("states", "nodes", "games")
    computed_by = (positions, tree_sizes)

    def wording(self, problem: GameProblem) -> Text:
        return sentences(say("How many positions are there, and how large is the game tree?"), self.horizon(problem))

    def conventions(self, problem: GameProblem) -> list[Text]:
        return [
            say(
                "A position includes whose turn it is and counts once, however it is reached; "
                "the tree has a node for each way of reaching it."
            ),
            say(
                "The start is counted."
                if problem.symmetry
                else "The start is counted, and positions that mirror each other count as different."
            ),
        ]

    def form(self, problem: GameProblem) -> Form:
        cells = [
            Cell(("states",), CellType.NUMBER, say("Positions")),
            Cell(("nodes",), CellType.NUMBER, say("Nodes of the tree")),
            Cell(("games",), CellType.NUMBER, say("Leaves of the tree")),
        ]
        return Form(cells, {"states": 1, "nodes": 1, "games": 1}, lines=4)

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        state = self.position(problem)
        size = tree_sizes(problem, context.budget)
        nodes, leaves = size(state, self.depth)
        identity = problem.identity if problem.symmetry else None
        states = positions(problem, state, self.depth, context.budget.afresh(), identity)

        def sums() -> list[Block]:
            if is_leaf(turn := problem.turn(state), self.depth):
                return []
            sizes = [size(child, below(turn, self.depth)) for _, child, _ in problem.options(state)]
            return [
                para(
                    "A tree has one node more than its children's trees together, which gives {nodes}. "
                    "Its leaves are theirs: {leaves}.",
                    nodes=context.numerals.equation(total([1, *(each for each, _ in sizes)], 12), value=nodes),
                    leaves=context.numerals.equation(total([each for _, each in sizes], 12), value=leaves),
                )
            ]

        def write_up() -> list[Block]:
            ends = ("different game", "different games") if self.depth is None else ("line of play", "lines of play")
            summary = result(
                "The game has {states}. The tree has {nodes}, and its leaves stand for {games}.",
                states=Strong(counted(states, "position")),
                nodes=Strong(counted(nodes, "node")),
                games=Strong(counted(leaves, *ends)),
            )
            return [para("The positions are counted by listing all that can be reached, each once."), *sums(), summary]

        return Answer({"states": states, "nodes": nodes, "games": leaves}, write_up, sketch=sums)
