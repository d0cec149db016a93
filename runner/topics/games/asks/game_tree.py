"""The game tree, by minimax or alpha-beta."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Strong, Table, Text
from renderers.maths import equation, maths
from renderers.pictures import Tree
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, Diagram, Form, Holds
from runner.exercise.prose import counted, para, result, say, series, with_decimal
from runner.exercise.question import child_key
from runner.reading.errors import SpecError
from runner.reading.model import Count, OneOf
from runner.topics.games.algorithms.trees import AlphaBeta, GameNode, minimax
from runner.topics.games.algorithms.values import Turn, backed_up, deep_recursion, tree_size
from runner.topics.games.figures import legend, unvalued
from runner.topics.games.positions import ValuingQuestion, combined
from runner.topics.games.problem import Playable, horizon, mover
from runner.topics.games.working import pruning
from runner.topics.games.working.valued_trees import ValuedTree, first_best

MOST_ROWS = 80


class GameTree(ValuingQuestion):
    """The game tree with every node's value.

    Answer: `value`; `move` (the first best one tried; null where no player moves); `levels`; `nodes` (each visited
    node by key: `type` and `value`). `alphabeta` adds each node's `bound` (`exact`, `upper` or `lower`) and `pruned`
    (the keys of the children skipped, in that order).
    """

    headlines = ("value", "move")
    algorithm: Annotated[str, OneOf("minimax", "expectiminimax", "alphabeta")] = Field(
        "minimax", description="`minimax` averages at chance nodes, so `expectiminimax` is the same."
    )
    prune: Annotated[str, OneOf("on_equal", "strict")] = Field(
        "on_equal", description="Whether `alphabeta` cuts when α ≥ β, or only when α > β."
    )
    order: Annotated[str, OneOf("left", "right")] = Field("left", description="The side that `alphabeta` starts from.")
    steps: Count = Field(60, description="How many steps of `alphabeta` to show. Its cuts are listed besides.")

    def check(self, problem: Playable) -> None:
        super().check(problem)
        for key, default in (("prune", "on_equal"), ("order", "left")):
            if self.algorithm != "alphabeta" and getattr(self, key) != default:
                raise SpecError(self.key_place(key), f"'{key}' has no effect on minimax; add 'algorithm: alphabeta'")

    def wording(self, problem: Playable) -> Text:
        if self.algorithm == "alphabeta":
            return say("Run alpha-beta{}, looking {}. Show α, β and every cut.", self.whence(), horizon(self.depth))
        return say(
            "Draw the game tree{}, looking {}, and give the value of every node.", self.whence(), horizon(self.depth)
        )

    def givens(self, problem: Playable) -> list[Block]:
        if self.algorithm != "alphabeta":
            return super().givens(problem)
        conventions = para(
            "{} children are tried from the {}; the rest are cut as soon as {}; and a node returns the best value "
            "that it has seen, even outside the window from α to β.",
            *(Strong("Conventions:"), self.order, maths("α > β" if self.prune == "strict" else "α ≥ β")),
        )
        return [*super().givens(problem), conventions]

    def form(self, problem: Playable) -> Form:
        value = Cell(("value",), Holds.NUMBER, say("Value of the root"))
        root, whole = unvalued(problem, ("", self.position(problem), 1), self.depth, most=80)
        if not whole or not root.children:
            return Form([value], {"value": 1})
        tree = Tree(root, legend(problem, root), may_turn=False)
        diagram = Diagram(tree, {}, "Fill in the values.", "A game tree with empty inner nodes.", working=True)
        return Form([diagram, value], {"value": 1})

    def algorithms(self, problem: Playable) -> list[Any]:
        return [*([AlphaBeta] if self.algorithm == "alphabeta" else [minimax, backed_up]), type(problem).value]

    def answer(self, problem: Playable, context: Context) -> Answer:
        start, budget, search = ("", self.position(problem), 1), context.budget, None
        with deep_recursion():
            if self.algorithm == "alphabeta":
                search = AlphaBeta(problem, budget, self.prune == "strict", self.order == "right", self.steps)
                root = search.search(start, self.depth)
            else:  # counting first refuses a huge or endless tree long before building it would
                tree_size(problem, start[1], self.depth, budget.afresh(), most=budget.limit // budget.bulk)
                root = minimax(problem, start, self.depth, budget)
        keys, levels = {}, list[int]()
        for node, key, level in _walk(root):
            budget.spend(level // 20)  # a node's key grows with its depth
            keys[node] = key
            levels += [0] * (level == len(levels))
            levels[level] += 1
        best = first_best(root)
        data: dict[str, Any] = {"value": root.value, "move": best and best.move, "levels": levels}
        if search:
            data["pruned"] = [child_key(keys[cut.node], move) for cut in search.cuts for move, _, _ in cut.node.skipped]
        data["nodes"] = {
            key: {"type": node.turn.value, "value": node.value} | ({"bound": node.bound} if search else {})
            for node, key in keys.items()
        }
        return Answer(data, lambda: self._write_up(problem, root, search))

    def _write_up(self, game: Playable, root: GameNode, search: AlphaBeta | None) -> list[Block]:
        tree = ValuedTree(game, root, from_right=self.order == "right")
        blocks = pruning.write_up(tree, search) if search and root.children else [tree.figure(), *_backed_up(tree)]
        move: Text = ""
        if best := first_best(root):
            ties = [child.move for child in root.children if child.value == root.value and child.bound == "exact"]
            move = say(" The best move for {} is {}.", mover(game, root.turn), Strong(best.move))
            if len(ties) > 1:
                move = say(" The moves {} tie as the best for {}.", series(map(Strong, ties)), mover(game, root.turn))
            elif any(child.value == root.value and child is not best for child in root.children):
                move = say(" A best move for {} is {}.", mover(game, root.turn), Strong(best.move))
        cuts = pruning.summary(tree, search) if search and root.children else ""
        value = with_decimal(root.value)
        return [*self.untold(game), *blocks, result("The value of the root is {}.{}{}", value, move, cuts)]


def _walk(root: GameNode) -> Iterator[tuple[GameNode, str, int]]:
    """Each node with its key and level, depth first."""
    stack = [(root, "/", 0)]
    while stack:
        yield (entry := stack.pop())
        node, key, level = entry
        stack += [(child, child_key(key, child.move), level + 1) for child in reversed(node.children)]


def _backed_up(tree: ValuedTree) -> list[Block]:
    inner = [(level, node) for level, nodes in enumerate(tree.levels) for node in nodes if node.children]
    rows: list[list[Text]] = [
        [
            str(level),
            tree.name(node),
            tree.role(node),
            equation(combined(node.turn, [(c.p, c.value) for c in node.children]), node.value),
        ]
        for level, node in sorted(inner[:MOST_ROWS], key=lambda pair: -pair[0])
    ]
    if not rows:
        return []
    rules = {
        Turn.MAX: "MAX takes the largest",
        Turn.MIN: "MIN takes the smallest",
        Turn.CHANCE: "chance weights each by its probability",
    }
    used = series(text for turn, text in rules.items() if any(node.turn is turn for _, node in inner))
    part = (
        ""
        if len(rows) == len(inner)
        else f" Only the top {len(rows)} of {counted(len(inner), 'inner node')} are listed."
    )
    caption = say("Values backed up from the bottom, layer by layer. Of its children's values, {}.{}", used, part)
    return [Table(["Layer", "Node", "Type", "Value"], rows, caption, "rlll")]
