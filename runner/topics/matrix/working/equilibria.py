"""The write-up of `equilibria`: best replies, then the equations of each mixed equilibrium, then any ranges."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Result, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, maths, scripted
from renderers.pictures.plot import Axis, Plot, Rings, Series
from runner.basics.numbers import Number, magnitude
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, counted, joined, lead, line, para, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES, shortened
from runner.topics.matrix.algorithms.dominance import SIDES, Moves, Removal
from runner.topics.matrix.algorithms.equilibria import (
    Equilibrium,
    Mix,
    best_replies,
    expected,
    payoff_in,
    pure_replies,
    support,
)
from runner.topics.matrix.problem import MatrixGame
from runner.topics.matrix.working.removals import reason

_MOST_LINES = 5
_LARGEST_PLOTTED = 10**300
_LETTERS = "pq"


@frozen
class EquilibriaWorking:
    game: MatrixGame
    removals: Sequence[Removal]
    left: Moves
    pure: Sequence[tuple[int, int]]
    mixed: Sequence[Equilibrium]
    ranges: Sequence[tuple[list[Mix], list[Mix]]]
    numerals: Numerals

    def blocks(self) -> list[Block]:
        blocks = [*self._replies(), *self._maximin_and_minimax(), *self._struck_out()]
        for number, found in enumerate(self.mixed[:MOST_EXAMPLES], 1):
            rows, columns = (series(self.game.named(side, support(found[side]))) for side in SIDES)
            opening = say("Try {rows} against {columns}.", rows=rows, columns=columns)
            title = Strong(say("Mixed equilibrium {number}.", number=number)) if self.mixed[1:] else ""
            blocks.append(Paragraph(sentences(title, opening), lead=True))
            blocks.append(bullets(sentences(*self._indifference(found, side)) for side in SIDES))
        if len(self.mixed) > MOST_EXAMPLES:
            blocks.append(para("The others are found in the same way."))
        return [*blocks, *self._ranges(), *self._plot(), *self._no_others(), Result(self._outcome())]

    def sketch(self) -> list[Block]:
        return [Paragraph(self._indifference(found, side)[0]) for found in self.mixed[:1] for side in SIDES]

    def _replies(self) -> list[Block]:
        replies = [pure_replies(self.game.payoffs, side) for side in SIDES]
        caption = say("The payoffs of both players. A star marks a best reply to the other's move.")
        table = self.game.table(caption, is_marked=lambda side, own, other: own in replies[side][other])
        if not self.pure:
            return [table, para("No entry has two stars, so no pair of single moves is an equilibrium.")]
        return [table, para("A pure equilibrium is an entry with two stars: {pairs}.", pairs=self._pairs())]

    def _pairs(self) -> Text:
        return series(self.game.pair(*each) for each in self.pure)

    def _maximin_and_minimax(self) -> list[Block]:
        if not self.game.is_zero_sum:
            return []
        rows, columns = self.game.payoffs
        lowest, highest = [*map(min, rows)], [-min(column) for column in columns]
        exact = self.game.numerals.exact
        return [
            para(
                "From the lowest entry of each row, the maximin is {maximin}. "
                "From the highest of each column, the minimax is {minimax}.",
                maximin=maths("max({}) = {}", chain(",", map(exact, lowest)), exact(max(lowest))),
                minimax=maths("min({}) = {}", chain(",", map(exact, highest)), exact(min(highest))),
            )
        ]

    def _struck_out(self) -> list[Block]:
        if not self.removals:
            return []
        reasons = bullets([reason(self.game, each) for each in self.removals], start=1)
        return [lead("No equilibrium uses a move that is strictly dominated, so these are struck out."), reasons]

    def _indifference(self, found: Equilibrium, side: int) -> list[Text]:
        """How a side's mix follows from the other's payoffs, and that the other has no better move."""
        game, mix, other = self.game, found[side], 1 - side
        used, tied = support(mix), best_replies(game.payoffs, other, mix)
        names = {"player": game.players[side], "other": game.players[other]}
        gets = payoff_in(game.payoffs, other, found)
        if len(used) == 1:
            template = "Against {move}, {other} gets {payoff} from each of {tied}, and no more from any other move."
            move, replies = game.moves[side][used[0]], series(game.named(other, tied))
            return [say(template, move=move, tied=replies, payoff=self.numerals.marked(gets), **names)]
        unknowns = self._unknowns(side, used)
        sides = [
            chain("+", [maths("{} · {}", self._factor(own[move]), chance) for move, chance in unknowns.items()])
            for own in (game.payoffs[other][reply] for reply in tied)
        ]
        if len(used) == 2:
            listed = series(self._two(side))
            solution = [self.numerals.equation(unknowns[used[0]], value=mix[used[0]])]
        else:
            listed = say("{unknowns}, which add up to 1", unknowns=series(unknowns.values()))
            solution = [self.numerals.equation(unknowns[move], value=mix[move]) for move in used]
        told = say(
            "Let {player} play {moves} with probabilities {unknowns}. For {other} to get the same from {tied}, "
            "{equations}, so {solution}.",
            moves=series(game.named(side, used)),
            unknowns=listed,
            tied=series(game.named(other, tied)),
            equations=joined(sides, " = "),
            solution=series(solution),
            **names,
        )
        worse = [
            say("{payoff} from {move}", payoff=self._pays(other, move, mix), move=game.moves[other][move])
            for move in self.left[other]
            if move not in tied
        ]
        checks = [say("Then {other} gets {payoff}.", payoff=self._pays(other, tied[0], mix), **names)]
        if worse:
            checks.append(say("That is more than {others}.", others=series(worse)))
        return [told, *checks]

    def _two(self, side: int) -> list[Math]:
        return [maths(_LETTERS[side]), maths("1 − {}", maths(_LETTERS[side]))]

    def _unknowns(self, side: int, used: Sequence[int]) -> dict[int, Math]:
        """p and (1 − p) for two moves, and otherwise a p for each."""
        letter, rest = self._two(side)
        if len(used) == 2:
            return {used[0]: letter, used[1]: maths("({})", rest)}
        return {move: scripted(letter, below=self.game.moves[side][move]) for move in used}

    def _factor(self, payoff: Number) -> Math:
        return maths("({})" if payoff < 0 else "{}", self.game.numerals.exact(payoff))

    def _pays(self, side: int, move: int, against: Mix) -> Math:
        own = self.game.payoffs[side][move]
        terms = [maths("{} · {}", self._factor(own[i]), self.numerals.of(against[i])) for i in support(against)]
        return self.numerals.equals(chain("+", terms), against, expected(own, against))

    def _mix(self, side: int, mix: Mix) -> Text:
        """`U`, or `(U: 2/5, D: 3/5)`."""
        names = self.game.moves[side]
        if len(used := support(mix)) == 1:
            return names[used[0]]
        return ["(", joined([names[move], ": ", self.numerals.marked(mix[move])] for move in used), ")"]

    def _ranges(self) -> list[Block]:
        if not self.ranges:
            return []

        def played(side: int, ends: Sequence[Mix]) -> Text:
            listed = series((self._mix(side, end) for end in ends), most=MOST_EXAMPLES)
            return say("any mix of {ends}", ends=listed) if ends[1:] else listed

        rows = [[played(side, span[side]) for side in SIDES] for span in self.ranges]
        opening = "Payoffs tie in such a way that whole ranges are equilibria. In each line, any choices go together."
        return [lead(opening), Table(self.game.players, shortened(rows))]

    def _plot(self) -> list[Block]:
        """Where a player has two moves left, what each reply pays as the mix of the two changes."""
        game = self.game
        sides = (side for side in SIDES if len(self.left[side]) == 2 <= len(self.left[1 - side]) <= _MOST_LINES)
        if (side := next(sides, None)) is None or not self.mixed:
            return []
        first, second = self.left[side]
        theirs, other = game.payoffs[1 - side], game.players[1 - side]
        if any(magnitude(payoff) > _LARGEST_PLOTTED for own in theirs for payoff in own):
            return []
        lines = [
            Series([(0, float(theirs[move][second])), (1, float(theirs[move][first]))], name, look, "line")
            for look, (move, name) in enumerate((move, game.moves[1 - side][move]) for move in self.left[1 - side])
        ]
        points = [(float(each[side][first]), float(payoff_in(game.payoffs, 1 - side, each))) for each in self.mixed]
        across = line("Probability that {player} plays {move}", player=game.players[side], move=game.moves[side][first])
        up = line("Expected payoff")
        rings = [Rings(points, line("mixed equilibrium"))]
        caption = say("What each move pays {player}. The highest line is the best reply.", player=other)
        alt = line("A straight line for each move of {player}, and a ring at each mixed equilibrium.", player=other)
        return [Figure(Plot(Axis(across, (0, 1)), Axis(up), lines, rings=rings, size=(230, 110)), caption, alt)]

    def _no_others(self) -> list[Block]:
        if len(self.left[0]) == len(self.left[1]) == 1:
            return [para("Each player has one move left, so nobody mixes.")]
        if max(map(len, self.left)) == 2 and self.mixed:
            return []
        return [
            para(
                "For every other choice of the moves to mix, either no probabilities make the moves that are used "
                "pay the same, or a move that is not used pays more."
            )
        ]

    def _outcome(self) -> list[Block]:
        game = self.game
        pure = say("Pure equilibria: {pairs}.", pairs=self._pairs()) if self.pure else say("No equilibrium is pure.")
        if self.ranges:
            ends = say("These are at the ends of their ranges:") if self.mixed else ""
            mixed: Text = sentences(say("Infinitely many are mixed."), ends)
        else:
            count = counted(len(self.mixed), "mixed equilibrium", "mixed equilibria")
            mixed = say("The game has {count}.", count=count) if self.mixed else say("No equilibrium is mixed.")
        blocks: list[Block] = [Paragraph(sentences(pure, mixed))]
        template = "{first} plays {row} and {second} plays {column}, for payoffs of {payoffs}."
        for found in self.mixed[:MOST_EXAMPLES]:
            row, column = (self._mix(side, found[side]) for side in SIDES)
            payoffs = series(self.numerals.marked(payoff_in(game.payoffs, side, found)) for side in SIDES)
            first, second = game.players
            blocks.append(para(template, first=first, row=row, second=second, column=column, payoffs=payoffs))
        if game.is_zero_sum:
            value = payoff_in(game.payoffs, 0, self.mixed[0]) if self.mixed else max(map(min, game.payoffs[0]))
            blocks.append(para("The value of the game is {value}.", value=self.numerals.marked(value)))
        return blocks
