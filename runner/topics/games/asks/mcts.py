"""Monte Carlo tree search, iteration by iteration."""

from typing import Annotated

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, AnyOf, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Form
from runner.exercise.prose import counted, say, sentences
from runner.exercise.question import old_to_new
from runner.exercise.random_numbers import RandomNumber, numbers_given
from runner.exercise.shortening import MOST_TREE_NODES
from runner.reading.errors import SpecError
from runner.reading.model import Amount, Between, Exact
from runner.topics.games.algorithms.monte_carlo import OutOfNumbers, Tally, TreeSearch, ucb1
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.asks._positions import GameQuestion
from runner.topics.games.forms import monte_carlo as blanks
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.playouts import key_of
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels
from runner.topics.games.working.monte_carlo import MonteCarloWriteUp
from runner.topics.games.working.ucb import C_MEANING, Ucb

MOST_ITERATIONS = 1000
_MOST_ASKED = 12


class MonteCarlo(GameQuestion):
    """Monte Carlo tree search with UCB1, in a game for two.

    Answer: `iterations`, each with the node `selected`, the node `expanded` (null at the end of a game), the moves of
    the `path` to there and of the `playout`, and the `winner` (or `draw`); `nodes`, each with `wins` and `visits`,
    among them all the root's children; `move`, the first of the most visited.
    """

    subject = "Monte Carlo tree search (MCTS)"
    advice = "set fewer 'iterations'"
    headlines = ("move",)
    computed_by = (Tally, ucb1, TreeSearch)
    differences = old_to_new(move="the most visited move")

    iterations: Annotated[int, Between(1, MOST_ITERATIONS)] = Field(description="How many to run.")
    c: Amount | None = Field(None, description=C_MEANING)
    random: list[RandomNumber] = Field(
        [], max_length=100_000, description="Numbers from 0 up to 1: one for each move of a playout, and for chance."
    )
    draw: Exact = Field(0, description="The value of a drawn game. MAX wins above it, and MIN below.")

    def check(self, problem: GameProblem) -> None:
        self.refuse_unknown(problem)
        if len(problem.players) > 2:
            raise SpecError(
                self.place("ask"), f"this needs a game for two, and this one has {len(problem.players)} players"
            )
        if problem.players and "draw" in self.model_fields_set:
            raise SpecError(self.key_place("draw"), "with 'players', the higher payoff wins; remove 'draw'")
        if problem.turn(state := self.position(problem)) in (Turn.OVER, Turn.CHANCE):
            raise SpecError(self.place("ask"), "the search needs a position in which a player is to move; set 'after'")
        if not problem.players and "draw" not in self.model_fields_set:
            self._refuse_one_sided(problem, PlacedNode(problem, state, None))

    def _refuse_one_sided(self, game: GameProblem, root: PlacedNode) -> None:
        """Utilities from 1 to 10 are not meant to be all wins for MAX. Only a small game is looked through."""
        if not top_levels(root, MOST_TREE_NODES)[1] or any(game.winner(leaf.state) for leaf in root.leaves()):
            return
        values = [game.value(leaf.state) for leaf in root.leaves()]
        lowest, highest = min(values), max(values)
        if lowest < highest and not lowest < 0 < highest:
            cause = f"the values run from {lowest} to {highest} and a draw is worth 0"
            advice = "set 'draw' to the value of a draw, even if that is 0"
            raise SpecError(self.place("ask"), f"{cause}, so {game.sides[highest > 0]} can never win; {advice}")

    def wording(self, problem: GameProblem) -> Text:
        return sentences(*self.specifics(problem), say("Which move is then the most visited?"))

    def specifics(self, problem: GameProblem) -> list[Text]:
        count = counted(self.iterations, "iteration")
        return [say("Run {count} of Monte Carlo tree search.", count=count), Ucb(self.c).setting()]

    def givens(self, problem: GameProblem) -> list[Block]:
        return [*super().givens(problem), *([numbers_given(self.random)] if self.random else [])]

    def conventions(self, problem: GameProblem) -> list[Text]:
        first, second = problem.players or problem.sides
        winning = (
            "The player with the higher payoff wins."
            if problem.players
            else "{first} wins if a game's value is above {draw}, and {second} if it is below."
        )
        chance = "Wherever chance decides, the next number picks the outcome by the running total of the probabilities."
        told = [
            say(
                "The search tree starts as the root alone. An iteration goes down by the highest UCB1 score while a "
                "node has all its children in the tree. Unless the game is over there, it adds the first missing child."
            ),
            Ucb(self.c).convention(),
            problem.move_order(),
            say(
                "A playout goes from the new node to the end of the game. Each move, even a forced one, takes the next "
                "random number {number}, and of {count} moves it is the first whose position {position} has {test}.",
                number=maths("u"),
                count=maths("k"),
                position=maths("i"),
                test=maths("i/k > u"),
            ),
            say(chance) if problem.has_chance else "",
            say(winning, first=first, second=second, draw=problem.numerals.exact(self.draw)),
            say(
                "Each node from the root to the new one gains a visit. It gains a win if the player who made the last "
                "move before it won, and half a win for a draw."
            ),
        ]
        return [sentence for sentence in told if sentence]

    @property
    def _asked(self) -> int:
        return min(self.iterations, self.rows or _MOST_ASKED)

    def form(self, problem: GameProblem) -> Form:
        return blanks.form(problem, self.position(problem), self._asked)

    def _search(self, game: GameProblem, budget: Budget) -> TreeSearch:
        return TreeSearch(game, self.position(game), Ucb(self.c).c_squared, self.draw, self.random, budget)

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        search = self._search(problem, context.budget)
        iterations = []
        for number in range(1, self.iterations + 1):
            try:
                iterations.append(search.iterate())
            except OutOfNumbers:
                message = f"the random numbers run out in iteration {number}; give more in 'random'"
                raise SpecError(self.key_place("random") if self.random else self.place("ask"), message) from None
        tallies = search.root_tallies()
        most = [
            move for move, tally in tallies.items() if tally.visits == max(each.visits for each in tallies.values())
        ]
        nodes = search.tree | {(move,): tally for move, tally in tallies.items()}
        data = {
            "iterations": [
                {
                    "selected": key_of(each.line[: -1 if each.expands else None]),
                    "expanded": key_of(each.line) if each.expands else None,
                    **blanks.written(problem, each),
                }
                for each in iterations
            ],
            "nodes": {key_of(moves): tally._asdict() for moves, tally in nodes.items()},
            "move": most[0],
        }

        def leeway() -> dict[Path, AnyOf]:
            others: dict[Path, AnyOf] = {("move",): AnyOf(most[1:])}
            for number, each in enumerate(iterations[: self._asked], 1):
                for key, moves in blanks.with_first_node(problem, each).items():
                    others["iterations", number, key] = AnyOf([moves])
            return others

        def afresh() -> TreeSearch:
            return self._search(problem, context.budget.afresh())

        return Answer(
            data,
            lambda: MonteCarloWriteUp(problem, afresh(), iterations, Ucb(self.c), context.numerals).blocks(most),
            leeway=leeway,
            derivations=lambda earlier: blanks.after_slips(problem, afresh(), self.iterations, self._asked),
            steps=self.iterations,
        )
