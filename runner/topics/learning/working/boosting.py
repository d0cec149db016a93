"""AdaBoost, worked: each round's errors, its stump and the new weights, and then the vote."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, product
from math import inf

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text, plain
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from renderers.pictures.plot import Boundary, Plot, Region
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, counted, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TERMS, listing, rows_for
from runner.topics.learning.algorithms.boosting import BoostingRound, Stump, vote
from runner.topics.learning.algorithms.decisions import TESTS
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits
from runner.topics.learning.working.arithmetic import combination, row_numbers
from runner.topics.learning.working.model_plots import over_one_column

_MOST_WORKED = 6
"""Of rounds that are each worked in full, and that each have a column in a table."""
_MOST_PLOTTED = 40
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠"}


def stump_text(stump: Stump) -> str:
    typed = stump.typed if isinstance(stump.value, str) else stump.typed.replace("-", "−")
    return "\xa0".join([stump.column.name, _SIGNS.get(stump.operator, stump.operator), typed])


@frozen
class Boosting:
    data: Data
    labels: Sequence[int]
    positive: str
    stumps: Sequence[Stump]
    rounds: Sequence[BoostingRound]
    most_rounds: int
    votes: Sequence[Number]
    numerals: Numerals

    def write_up(self) -> list[Block]:
        template = (
            "A stump's error {error} is the total weight of the rows that it gets wrong. Multiplying their weights by "
            "{up} and the others by {down}, and scaling the total to 1, divides theirs by {wrong} and the others by "
            "{right}."
        )
        formulas = {"error": "ε", "up": "exp(α)", "down": "exp(−α)", "wrong": "2 ε", "right": "2 (1 − ε)"}
        blocks: list[Block] = [para(template, **{name: maths(formula) for name, formula in formulas.items()})]
        worked = [self._worked(number) for number in range(min(len(self.rounds), _MOST_WORKED))]
        if worked and self.rounds[0].errors:
            blocks.append(self._errors())
        plot = self._plot(self.rounds)
        alt = line("The rows as points, and where the vote is positive.")
        figure = Figure(plot, say("The stumps' vote."), alt) if plot else None
        printed = [block for each in worked for block in each]
        if len(self.rounds) > _MOST_WORKED:
            blocks += [*printed, self._summary(), *filter(None, [figure])]
        elif worked:
            frames = [Step(each, frame=self._plot(self.rounds[:n])) for n, each in enumerate(worked, 1)]
            blocks.append(
                Steps(figure, frames, printed, concludes=True, frame_caption=say("The vote of the stumps so far."))
            )
        if len(self.rounds) < self.most_rounds and all(each.wrong for each in self.rounds):
            template = "In round {round} no stump has an error below 1/2, so boosting stops."
            blocks.append(para(template, round=len(self.rounds) + 1))
        if self.rounds and self.rounds[0].wrong:
            blocks += [self._weights(), self._votes()]
        return [*blocks, self._result()]

    def _before(self, number: int) -> Sequence[Number]:
        return self.rounds[number - 1].weights if number else [Fraction(1, self.data.size)] * self.data.size

    def _errors(self) -> Table:
        rounds = self.rounds[:_MOST_WORKED]

        def row(i: int) -> list[Text]:
            stump = self.stumps[i]
            wrong = row_numbers(row for row, label in enumerate(self.labels) if stump.says(row) != label)
            errors = [(self.numerals.marked(each.errors[i]), each.stump is stump) for each in rounds]
            mistakes = listing(wrong, str, MOST_TERMS) or say("none")
            return [stump_text(stump), mistakes, *(Strong(plain(error)) if taken else error for error, taken in errors)]

        head: list[Text] = [
            say("Stump"),
            say("Wrong rows"),
            *(say("Round {round}", round=i + 1) for i in range(len(rounds))),
        ]
        caption = say("Each stump's error in each round. That of the stump taken is bold.")
        return Table(head, [*map(row, range(len(self.stumps)))], caption, "ll" + "r" * len(rounds))

    def _worked(self, number: int) -> list[Block]:
        numerals, each, before = self.numerals.worked, self.rounds[number], self._before(number)
        opening = sentences(
            Strong(say("Round {round}.", round=number + 1)),
            say("The least error is that of {stump}.", stump=Strong(stump_text(each.stump))),
            _ties(each.ties),
        )
        if isinstance(each.alpha, float):
            template = "It makes no mistake, so {error} and {alpha}. Boosting stops, and this stump decides alone."
            return [Paragraph(sentences(opening, say(template, error=maths("ε = 0"), alpha=maths("α = ∞"))))]
        error = numerals.of(each.error)
        odds = maths("{} ln((1 − {}) ÷ {})", Fraction(1, 2), error, error)
        wrong = set(each.wrong)
        alike = grouped(((row not in wrong, weight), row) for row, weight in enumerate(before))
        lines: list[Text] = [
            say(
                "It is wrong in {rows}, so {error}.",
                rows=_rows(each.wrong),
                error=numerals.sum([before[row] for row in each.wrong], each.error, maths("ε")),
            ),
            numerals.equals(odds, [each.error], each.alpha, maths("α")),
        ]
        for (is_right, weight), rows in sorted(alike.items(), key=lambda item: item[0][0])[:MOST_TERMS]:
            divisor = maths("2 · (1 − {})" if is_right else "2 · {}", error)
            new = numerals.equals(
                maths("{} ÷ ({})", numerals.of(weight), divisor), [weight, each.error], each.weights[rows[0]]
            )
            lines.append(say("The new weight of {rows} is {weight}.", rows=_rows(rows), weight=new))
        return [Paragraph(opening, lead=True), bullets(lines)]

    def _summary(self) -> Table:
        def row(i: int) -> list[Text]:
            each = self.rounds[i]
            return [str(i + 1), stump_text(each.stump), *map(self.numerals.marked, [each.error, self._alphas()[i]])]

        head: list[Text] = [say("Round"), say("Stump"), maths("ε"), maths("α")]
        return Table(head, rows_for(range(len(self.rounds)), row), say("All the rounds."), "rlrr")

    def _alphas(self) -> list[Number]:
        return [each.alpha for each in self.rounds if not isinstance(each.alpha, float)]

    def _weights(self) -> Table:
        rounds = range(min(len(self.rounds), _MOST_WORKED) + 1)
        columns = [*map(self._before, rounds)]
        head = [say("Row"), say("At the start"), *(say("After round {round}", round=i) for i in rounds[1:])]
        rows = rows_for(range(self.data.size), lambda i: [str(i + 1), *(self.numerals.marked(c[i]) for c in columns)])
        return Table(head, rows, say("The rows' weights."), "r" * len(head))

    def _is_right(self, row: int) -> bool:
        return (self.votes[row] > 0) == (self.labels[row] > 0)

    def _votes(self) -> Table:
        numerals, alphas = self.numerals.worked, self._alphas()

        def row(i: int) -> list[Text]:
            total: Math = numerals.marked(self.votes[i])
            if len(self.rounds) <= _MOST_WORKED:
                terms = combination([each.stump.says(i) for each in self.rounds], [*map(numerals.of, alphas)], numerals)
                total = numerals.equals(terms, alphas, self.votes[i])
            label = "+1" if self.labels[i] > 0 else "−1"
            return [str(i + 1), total, label, say("right") if self._is_right(i) else Strong(say("wrong"))]

        caption = say(
            "The vote adds each round's {alpha} where its stump holds, and takes it away elsewhere.", alpha=maths("α")
        )
        return Table([say("Row"), say("Vote"), say("Label"), ""], rows_for(range(self.data.size), row), caption, "rlr")

    def _plot(self, rounds: Sequence[BoostingRound]) -> Plot | None:
        """Between the stumps' thresholds the vote is constant, so one point stands for each range or box."""
        stumps = [each.stump for each in rounds]
        if not 0 < len(rounds) <= _MOST_PLOTTED or any(stump.operator in ("=", "!=") for stump in stumps):
            return None

        def cuts(column: Column) -> list[Number]:
            return sorted({s.value for s in stumps if s.column is column and not isinstance(s.value, str)})

        def vote_at(*point: Number) -> Number:
            values = dict(zip(self.data.features, point, strict=True))
            return vote(rounds, [1 if TESTS[s.operator](values[s.column], s.value) else -1 for s in stumps])

        def ranges(column: Column) -> list[tuple[Number, Number]]:
            reach = [column.numbers[0], column.numbers[-1], *cuts(column)]
            room = Fraction(max(reach) - min(reach), 20) or 1
            return list(pairwise([min(reach) - room, *cuts(column), max(reach) + room]))

        if not fits(stump.value for stump in stumps if not isinstance(stump.value, str)):
            return None
        if plane := self.data.plane:
            sides = [
                zip(ranges(column), pairwise([-inf, *map(float, cuts(column)), inf]), strict=True)
                for column in self.data.features
            ]
            boxes = [
                (across, up)
                for (xs, across), (ys, up) in product(*sides)
                if vote_at(Fraction(sum(xs), 2), Fraction(sum(ys), 2)) > 0
            ]
            return replace(plane.plot(), regions=[Region(boxes, line("predicted {positive}", positive=self.positive))])
        if len(self.data.features) > 1:
            return None
        column = self.data.features[0]
        curve = [(x, vote_at(Fraction(sum(xs), 2))) for xs in ranges(column) for x in xs]
        plot = over_one_column(
            self.data, words("vote"), lambda row: float(vote_at(column.number(row))), curve, words("vote")
        )
        level = Boundary(0, 0, 1, dashed=True, shaded=line("predicted {positive}", positive=self.positive))
        return plot and replace(plot, boundaries=[level])

    def _result(self) -> Result:
        taken = [
            say(
                "{stump} with {alpha}",
                stump=Strong(stump_text(each.stump)),
                alpha=maths("α = ∞")
                if isinstance(each.alpha, float)
                else self.numerals.equation(maths("α"), value=each.alpha),
            )
            for each in self.rounds
        ]
        found = (
            say("Boosting takes {stumps}.", stumps=series(taken, most=MOST_TERMS))
            if taken
            else say("Boosting takes no stump, so every vote is 0.")
        )
        correct = Strong(str(sum(map(self._is_right, range(self.data.size)))))
        score = say("The vote is right in {correct} of {rows}.", correct=correct, rows=counted(self.data.size, "row"))
        return Result([Paragraph(sentences(found, score))])


def _rows(rows: Sequence[int]) -> Text:
    return say("rows {rows}" if len(rows) > 1 else "row {rows}", rows=series(row_numbers(rows), most=MOST_TERMS))


def _ties(later: Sequence[Stump]) -> Text:
    if len(later) > 4:
        return say("It is the first of {count} that tie.", count=len(later) + 1)
    return say("It ties with {others}, and comes first.", others=series(map(stump_text, later))) if later else ""
