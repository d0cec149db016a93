"""UCB1 in words and in arithmetic."""

from renderers.document import Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, maths, ratio, root
from runner.basics.numbers import Number
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import say
from runner.exercise.shortening import shortened
from runner.topics.games.algorithms.monte_carlo import Comparison

C_MEANING = "The weight of exploration in UCB1. The default is √2."


@frozen
class Ucb:
    c: Number | None
    """None is √2."""

    @property
    def c_squared(self) -> Number:
        return 2 if self.c is None else self.c * self.c

    @property
    def written(self) -> Math:
        return root(2) if self.c is None else DECIMALS.exact(self.c)

    def convention(self) -> Text:
        formula = maths("{} + c {}", ratio(maths("w"), maths("n")), root(ratio(maths("ln N"), maths("n"))))
        return say(
            "The UCB1 score of a child with {wins} wins in {visits} visits is {formula}, where its parent has {parent} "
            "visits. Of children that tie, take the first.",
            wins=maths("w"),
            visits=maths("n"),
            parent=maths("N"),
            formula=formula,
        )

    def setting(self) -> Text:
        return say("Use {constant}.", constant=maths("c = {}", self.written))

    def arithmetic(self, comparison: Comparison, move: str, numerals: Numerals) -> Math:
        (wins, visits), score = comparison.children[move], comparison.scores[move]
        if isinstance(score, float):
            return maths("∞")
        bonus = root(ratio(maths("ln {}", comparison.visits), visits))
        working = maths("{} + {} · {}", ratio(DECIMALS.exact(wins), visits), self.written, bonus)
        return numerals.equation(working, value=score)

    def table(self, comparison: Comparison, numerals: Numerals) -> Table:
        rows: list[list[Text]] = [
            [move, self.arithmetic(comparison, move, numerals), say("highest") if move == comparison.move else ""]
            for move in comparison.scores
        ]
        return Table([say("Move"), say("UCB1 score"), ""], shortened(rows))
