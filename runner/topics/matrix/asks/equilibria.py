"""The Nash equilibria of a matrix game."""

from fractions import Fraction
from math import inf
from typing import Any

from renderers.document import Text
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import instruct, say, sentences
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.topics.matrix.algorithms.dominance import SIDES, strike_out
from runner.topics.matrix.algorithms.equilibria import candidates, equilibria, payoff_in, pure_replies, ranges, support
from runner.topics.matrix.forms.equilibria import SIDE_KEYS, form, further_rules
from runner.topics.matrix.problem import MatrixGame
from runner.topics.matrix.working.equilibria import EquilibriaWorking

_MOST_LISTED = 7


class Equilibria(Question[MatrixGame]):
    """All the Nash equilibria.

    Answer: `pure`, each `[row, column]`; `mixed`, each with `row` and `column` (probabilities by move) and `payoffs`;
    `mixed_count`, which is `inf` if there are infinitely many, and `mixed` then has the ends of their ranges;
    `replies`, the best of the `row` and the `column` player to each move. If the game is zero-sum: `worst`, the lowest
    entry of each `row` and the highest of each `column`; `maximin`; `minimax`; and the `value`, to the row player.
    """

    subject = "Nash equilibria"
    advice = "give the players fewer moves"
    headlines = ("pure", "mixed", "value")
    often_none = ("pure",)
    easily_confused = ("worst", "maximin", "minimax", "value")
    prompt_suffices = True
    computed_by = (strike_out, candidates, equilibria, ranges)
    differences = old_to_new(
        pure="the pure equilibria", mixed_count="the number of mixed equilibria", value="the value of the game"
    )

    @property
    def _listed(self) -> int:
        return min(self.rows or 1, _MOST_LISTED)

    def wording(self, problem: MatrixGame) -> Text:
        values = say("Give the maximin, the minimax and the value of the game.") if problem.is_zero_sum else ""
        return sentences(say("Find the Nash equilibria, pure and mixed."), values)

    def conventions(self, problem: MatrixGame) -> list[Text]:
        told: list[Text] = [say("An equilibrium is mixed if a player uses more than one move in it.")]
        if _may_have_several(problem):
            told += [
                instruct(
                    "Give as many mixed equilibria as the table has room for: first those that use more moves, and "
                    "then by the first probability in which they differ, from high to low."
                ),
                instruct(
                    "If there are infinitely many, their number is ∞, and the table takes only those at the ends of "
                    "their ranges."
                ),
            ]
        if problem.is_zero_sum:
            template = "The maximin and the minimax are over single moves. They and the value are payoffs of {player}."
            told.append(say(template, player=problem.players[0]))
        return told

    def form(self, problem: MatrixGame) -> Form:
        return form(problem, self._listed)

    def mistaken_answers(self, problem: MatrixGame, answer: Answer, budget: Budget) -> Mistakes:
        pure, mixed = len(answer.data["pure"]), answer.data["mixed_count"]
        yield {"mixed_count": pure}, say("It counts the pure equilibria.")
        if mixed != "inf":
            yield {"mixed_count": pure + mixed}, say("It counts the pure equilibria too.")
            yield {"mixed_count": 2 * mixed}, say("It counts each player's mix as an equilibrium.")
        rows = problem.payoffs[0]
        columns = [*zip(*rows, strict=True)]
        yield {"maximin": max(map(min, columns))}, say("It takes the lowest of each column, not of each row.")
        yield {"minimax": min(map(max, rows))}, say("It takes the highest of each row, not of each column.")
        yield {"value": Fraction(sum(map(sum, rows)), len(rows) * len(columns))}, say("It is the mean of the payoffs.")
        for move, row in zip(problem.moves[0], rows, strict=True):
            yield {"value": Fraction(sum(row), len(row))}, say("It is the mean of the row {move}.", move=move)

    def answer(self, problem: MatrixGame, context: Context) -> Answer:
        payoffs = problem.payoffs
        removals, left = strike_out(payoffs, context.budget)
        found = equilibria(payoffs, left, context.budget)
        spans = ranges(found, context.budget)
        pure = [(support(each.row)[0], support(each.column)[0]) for each in found if each.moves_used == 2]
        mixed = [each for each in found if each.moves_used > 2]

        def by_move(side: int, values: Any) -> dict[str, Any]:
            return dict(zip(problem.moves[side], values, strict=True))

        data: dict[str, Any] = {
            "pure": [[problem.moves[0][row], problem.moves[1][column]] for row, column in pure],
            "mixed": [
                {key: by_move(side, each[side]) for side, key in enumerate(SIDE_KEYS)}
                | {"payoffs": [payoff_in(payoffs, side, each) for side in SIDES]}
                for each in mixed
            ],
            "mixed_count": "inf" if spans else len(mixed),
            "replies": {
                key: by_move(1 - side, [problem.named(side, best) for best in pure_replies(payoffs, side)])
                for side, key in enumerate(SIDE_KEYS)
            },
        }
        if problem.is_zero_sum:
            lowest, highest = [*map(min, payoffs[0])], [-min(column) for column in payoffs[1]]
            data["worst"] = {"row": by_move(0, lowest), "column": by_move(1, highest)}
            data |= {"maximin": max(lowest), "minimax": min(highest), "value": payoff_in(payoffs, 0, found[0])}
        working = EquilibriaWorking(problem, removals, left, pure, mixed, spans, context.numerals)
        return Answer(
            data,
            working.blocks,
            entries=lambda: {
                ("pure",): sorted(problem.pair(*each) for each in pure),
                ("mixed_count",): inf if spans else len(mixed),
            },
            derivations=lambda earlier: further_rules(problem, mixed[: self._listed]),
            sketch=working.sketch,
        )


def _may_have_several(game: MatrixGame) -> bool:
    """A game of two moves each has at most one mixed equilibrium, unless a player's payoffs tie against some move."""
    if any(len(moves) != 2 for moves in game.moves):
        return True
    return any(first == second for own in game.payoffs for first, second in zip(*own, strict=True))
