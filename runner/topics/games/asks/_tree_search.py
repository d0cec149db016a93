"""What `game_tree` and `ranges` share: the keys that say how a tree is searched."""

from typing import Annotated

from pydantic import Field

from renderers.document import Text
from renderers.maths import maths
from runner.basics.budget import Budget
from runner.exercise.prose import say
from runner.exercise.question import child_key
from runner.reading.errors import SpecError
from runner.reading.model import Count, Exact, OneOf
from runner.topics.games.algorithms.alpha_beta import Bounds, Order, best_first
from runner.topics.games.algorithms.trees import GameNode
from runner.topics.games.algorithms.values import Game, Valuer, leaf_range
from runner.topics.games.asks._positions import ValuingQuestion
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working.pruning import Reasons


class SearchingQuestion(ValuingQuestion):
    algorithm: Annotated[str, OneOf("minimax", "expectiminimax", "alphabeta")] = Field(
        "minimax", description="`minimax` averages at chance nodes, so `expectiminimax` is the same."
    )
    prune: Annotated[str, OneOf("on_equal", "strict")] = Field(
        "on_equal", description="Whether `alphabeta` cuts when α ≥ β, or only when α > β."
    )
    order: Annotated[str, OneOf("left", "right", "best")] = Field(
        "left", description="The side that `alphabeta` starts from, or `best` to try each node's best move first."
    )
    bounds: list[Exact] | None = Field(
        None,
        description="`[low, high]`, which every leaf is known to lie in. `alphabeta` then cuts at chance nodes too.",
    )
    chance: Annotated[str, OneOf("afresh", "narrow")] = Field(
        "afresh",
        description="With no `bounds`: whether α and β start afresh below a chance node, or are narrowed for its last "
        "outcome, where a cut needs no bounds.",
    )
    steps: Count = Field(60, description="How many steps of `alphabeta` to show. Its cuts are listed besides.")

    @property
    def prunes(self) -> bool:
        return self.algorithm == "alphabeta"

    @property
    def narrows(self) -> bool:
        return self.chance == "narrow"

    def reasons(self, value_format: ValueFormat) -> Reasons:
        return Reasons(value_format, self.prune == "strict", self.leaf_bounds, self.narrows)

    @property
    def leaf_bounds(self) -> Bounds | None:
        return (self.bounds[0], self.bounds[1]) if self.bounds else None

    def check(self, problem: GameProblem) -> None:
        super().check(problem)
        for key, default in (("prune", "on_equal"), ("order", "left"), ("bounds", None), ("chance", "afresh")):
            if not self.prunes and getattr(self, key) != default:
                raise SpecError(self.key_place(key), f"'{key}' has no effect on minimax; add 'algorithm: alphabeta'")
        if self.bounds is not None and (len(self.bounds) != 2 or self.bounds[0] >= self.bounds[1]):
            raise SpecError(self.place("bounds"), "'bounds' is two numbers with the lower first, such as [-2, 2]")
        if self.bounds and self.narrows:
            raise SpecError(self.key_place("chance"), "'bounds' narrows α and β for every outcome; remove 'chance'")
        if self.prunes and problem.players:
            message = "alpha-beta needs one value that MAX raises and MIN lowers, but here each player has its own"
            raise SpecError(self.place("algorithm"), f"{message}; use minimax")

    def check_bounds(self, game: Game, problem: GameProblem, budget: Budget) -> None:
        """Holds every leaf to `bounds`, since one that is cut would otherwise change the value unseen."""
        if self.leaf_bounds:
            for value in leaf_range(game, self.position(problem), self.depth, budget):
                if not self.leaf_bounds[0] <= value <= self.leaf_bounds[1]:
                    raise SpecError(self.place("bounds"), f"a leaf is worth {value}, outside 'bounds'; widen them")

    def ordering(self, game: Game, valuer: Valuer) -> Order:
        if self.order == "best":
            return best_first(game, valuer)
        if self.order == "right":
            return lambda state, depth: game.options(state)[::-1]
        return lambda state, depth: game.options(state)

    def specifics(self, problem: GameProblem) -> list[Text]:
        return [say("Use alpha-beta pruning.")] * self.prunes + super().specifics(problem)

    def conventions(self, problem: GameProblem) -> list[Text]:
        return [*super().conventions(problem), *(self._pruning(problem) if self.prunes else [])]

    def _pruning(self, game: GameProblem) -> list[Text]:
        order = {
            "left": "Alpha-beta tries children from the left.",
            "right": "Alpha-beta tries children from the right.",
            "best": "Each player tries its best move first, then the next best; equal moves go from the left.",
        }
        told = [
            game.move_order(),
            say(order[self.order]),
            say(
                "A node's remaining children are cut as soon as {test}.",
                test=maths("α > β" if self.prune == "strict" else "α ≥ β"),
            ),
            say("A node returns the best value that it has seen, even one outside the range from α to β."),
        ]
        if self.leaf_bounds:
            low, high = map(ValueFormat(game.numerals).of, self.leaf_bounds)
            told.append(
                say("Every leaf is known to lie from {low} to {high}, where α and β start.", low=low, high=high)
            )
        if game.has_chance and self.leaf_bounds:
            told.append(
                say(
                    "A chance node is cut in the same way, by the lowest and highest average still possible, "
                    "and it narrows α and β for each outcome accordingly (Star1)."
                )
            )
        elif game.has_chance and self.narrows:
            told.append(
                say(
                    "A chance node needs all its outcomes. α and β start afresh for each but the last, for which they "
                    "are the values that would bring the average to the chance node's own α and β."
                )
            )
        elif game.has_chance:
            told.append(say("A chance node needs all its outcomes, and α and β start afresh below it."))
        return list(filter(None, told))


def pruned_keys(root: GameNode) -> list[str]:
    """The keys of the children that were skipped, in that order."""
    pruned: list[str] = []

    def collect(node: GameNode, key: str) -> None:
        for (move, _, _), child in zip(node.options, node.children, strict=False):
            if child.children:
                collect(child, child_key(key, move))
        pruned.extend(child_key(key, move) for move, _, _ in node.skipped)

    collect(root, "/")
    return pruned
