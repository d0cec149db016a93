"""Boosting decision stumps with AdaBoost."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, Any, ClassVar

from pydantic import Field

from renderers.document import Block, Paragraph, Text
from renderers.maths import maths
from runner.exercise.answer import VOID, Answer, Context, RoughWork
from runner.exercise.follow_through import Operand, Path, Rule, by_sign, entry, exp, first_best, log, pick, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import counted, line, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, MOST_NEEDED
from runner.exercise.step_table import Column, Row, StepTable
from runner.reading.errors import SpecError, read_each
from runner.reading.model import Between, Several, Source, refuse_repeats
from runner.topics.learning.algorithms.boosting import Stump, adaboost, vote, weighted_errors
from runner.topics.learning.asks._common import LearningQuestion, PositiveClass
from runner.topics.learning.parsing.stumps import every_stump, read_stump
from runner.topics.learning.problem import Data
from runner.topics.learning.working.boosting import Boosting, stump_text

_MOST_ROUNDS = 8
_MOST_ROWS = 16
_MOST_ERRORS = 12
"""Past these, the form leaves out the later rounds, the whole table, or the stumps' errors."""


class Boost(LearningQuestion[Data]):
    """AdaBoost with decision stumps.

    Answer: `rounds`, each with `stump`, its `error` and `alpha`, the rows' next `weights` and, for up to 40 stumps,
    the `errors` of them all; and `correct`, how many rows the vote classifies rightly.
    """

    subject = "AdaBoost"
    headlines = ("correct", "rounds")
    advice = "make 'rounds' smaller, or list the 'stumps'"
    prompt_suffices = True
    computed_by = (weighted_errors, adaboost, vote)
    differences: ClassVar = {"correct": "the rows that the vote gets right number {new}, not {old}"}

    positive: PositiveClass
    rounds: Annotated[int, Between(1)] = Field(description="The most rounds.")
    stumps: Annotated[Several[Source], Field(min_length=1, max_length=MOST_NEEDED)] | None = Field(
        None,
        description="Tests such as `x < 6` or `Sky = sun`, each of which says +1 where it holds, in the order that "
        "settles ties. Without it, every test that divides the rows.",
    )

    def check(self, problem: Data) -> None:
        self.require_both_labels(problem, self.positive)
        stumps = self._stumps(problem, MOST_NEEDED)
        if self.stumps:
            refuse_repeats(self, "stumps", [*map(str, stumps)])
        elif not stumps:
            raise SpecError(self.place("ask"), "the rows are all alike, so no stump divides them; add a column")
        problem.rest_on({stump.column.name: None for stump in stumps} if self.stumps else problem.attributes)

    def _stumps(self, problem: Data, most: int | None = None) -> list[Stump]:
        if not self.stumps:
            return list(islice(every_stump(problem.features), most))
        return read_each(self.stumps, lambda text: read_stump(text, problem.features))

    def wording(self, problem: Data) -> Text:
        return say("Boost decision stumps with AdaBoost, and classify the rows by their vote.")

    def givens(self, problem: Data) -> list[Block]:
        run = say(
            "A row's label is +1 for {positive} and −1 otherwise. Run AdaBoost for {rounds}, from equal weights that "
            "add up to 1.",
            positive=problem.class_meant(self.positive),
            rounds=counted(self.rounds, "round"),
        )
        stumps = self._stumps(problem, MOST_ITEMS + 1)
        if self.stumps or len(stumps) <= MOST_ITEMS:
            listed = say(
                "The stumps, in order, are {stumps}.", stumps=series(map(stump_text, stumps), most=MOST_NEEDED)
            )
        else:
            listed = say(
                "The stumps go column by column: < and then > at each midpoint of neighbouring numbers, from the "
                "lowest, or = and then ≠ for each category, in the order of the table."
            )
        return [Paragraph(sentences(run, listed))]

    def conventions(self, problem: Data) -> list[Text]:
        alpha = maths("α = {} ln((1 − ε) / ε)", Fraction(1, 2))
        return [
            say("A stump says +1 where its test holds, and −1 elsewhere."),
            say(
                "A round takes the first stump of least error {error}, and gives it {alpha}.",
                error=maths("ε"),
                alpha=alpha,
            ),
            say(
                "Boosting stops before an error of 1/2 or more, and after one of 0, with {alpha} and no new weights.",
                alpha=maths("α = ∞"),
            ),
            say("A vote of exactly 0 predicts −1."),
        ]

    def form(self, problem: Data) -> Form:
        stumps = self._stumps(problem, MOST_NEEDED + 1)
        label = say("How many rows does the vote classify correctly?")
        if problem.size > _MOST_ROWS or len(stumps) > MOST_NEEDED:
            return Form([Cell(("correct",), CellType.NUMBER, label, most=problem.size)], {"correct": 1}, lines=8)
        count = min(self.rounds, self.rows or _MOST_ROUNDS, _MOST_ROUNDS)
        labels = problem.labels(self.positive)
        rule = _correct(stumps, labels, count) if count == self.rounds else None
        correct = Cell(("correct",), CellType.NUMBER, label, rule=rule, most=problem.size)
        return Form([_rounds(stumps, labels, count), correct], {"rounds": 5, "correct": 1}, lines=3)

    def answer(self, problem: Data, context: Context) -> Answer:
        context.budget.spend(0 if self.stumps else 3 * sum(len(column.values) for column in problem.features))
        stumps, labels = self._stumps(problem), problem.labels(self.positive)
        rounds = adaboost(stumps, labels, self.rounds, MOST_ITEMS, context.budget)
        votes = [vote(rounds, [each.stump.says(row) for each in rounds]) for row in range(problem.size)]
        data = {
            "rounds": [
                ({"errors": each.errors} if each.errors else {})
                | {
                    "stump": str(each.stump),
                    "error": each.error,
                    "alpha": each.alpha if each.wrong else "inf",
                    "weights": each.weights,
                }
                for each in rounds
            ],
            "correct": sum((total > 0) == (label > 0) for total, label in zip(votes, labels, strict=True)),
        }

        # A stump with no mistake has an infinite α. It needs no new weights, and to copy the old ones is no mistake.
        is_perfect = bool(rounds) and not rounds[0].wrong
        alpha: Path = ("rounds", 1, "alpha")
        unneeded: list[Path] = [("rounds", 1, "weights", row + 1) for row in range(problem.size) if is_perfect]

        positive = problem.class_meant(self.positive)
        working = Boosting(problem, labels, positive, stumps, rounds, self.rounds, votes, context.numerals)
        return Answer(
            data,
            working.write_up,
            lambda: dict.fromkeys(unneeded, VOID) | {alpha: rounds[0].alpha} if is_perfect else {},
            leeway=lambda: dict.fromkeys(unneeded, RoughWork(alpha)),
            steps=len(rounds),
            derivations=lambda _: _weights_by_alpha(stumps, labels, min(self.rounds, _MOST_ROUNDS)),
        )


def _weights_by_alpha(stumps: Sequence[Stump], labels: Sequence[int], count: int) -> Iterator[tuple[Path, Rule]]:
    """The other way to the new weights: multiply by exp(α) or exp(−α), and scale the total to 1."""
    if len(labels) > _MOST_ROWS or len(stumps) > MOST_NEEDED:
        return
    weights: list[Operand] = [Fraction(1, len(labels))] * len(labels)
    for number in range(1, count + 1):
        stump, factor = entry("rounds", number, "stump"), exp(2 * entry("rounds", number, "alpha"))
        scaled = [
            weight * pick(stump, {str(each): 1 if each.says(row) == label else factor for each in stumps})
            for row, (weight, label) in enumerate(zip(weights, labels, strict=True))
        ]
        paths = [("rounds", number, "weights", row + 1) for row in range(len(labels))]
        yield from ((path, each / summed(scaled)) for path, each in zip(paths, scaled, strict=True))
        weights = [entry(*path) for path in paths]


def _rounds(stumps: Sequence[Stump], labels: Sequence[int], count: int) -> Grid:
    wrong = {str(stump): [stump.says(row) != label for row, label in enumerate(labels)] for stump in stumps}
    has_errors = len(stumps) <= _MOST_ERRORS

    def step(row: Row) -> None:
        weights = row.before("weights")
        sums = [summed(w for w, is_wrong in zip(weights, each, strict=True) if is_wrong) for each in wrong.values()]
        errors = dict(zip(wrong, row.put("errors", sums) if has_errors else sums, strict=True))
        stump = row.put("stump", first_best({name: -error for name, error in errors.items()}))
        error = row.put("error", pick(stump, errors))
        row.put("alpha", log((1 - error) / error) / 2)
        shares = [
            pick(stump, {name: error if each[i] else 1 - error for name, each in wrong.items()})
            for i in range(len(labels))
        ]
        row.put("weights", [w / (2 * share) for w, share in zip(weights, shares, strict=True)])

    def column(heading: Text, **keys: Any) -> Column:
        return Column(heading, label=lambda number: line("{what} in round {round}", what=heading, round=number), **keys)

    columns = {
        "errors": [column(say("Error of {stump}", stump=stump_text(stump))) for stump in stumps if has_errors],
        "stump": column(say("Stump taken"), type=CellType.NAME, names={str(each): stump_text(each) for each in stumps}),
        "error": column(say("Its error {error}", error=maths("ε"))),
        "alpha": column(maths("α")),
        "weights": [column(say("New weight of row {row}", row=row + 1), updates=True) for row in range(len(labels))],
    }
    start = {"weights": [Fraction(1, len(labels))] * len(labels)}
    return StepTable("rounds", columns, start, step, say("Round")).grid(count, say("Stop when boosting does."))


def _correct(stumps: Sequence[Stump], labels: Sequence[int], count: int) -> Rule:
    def total(row: int) -> Rule:
        said = {str(stump): stump.says(row) for stump in stumps}
        return summed(
            entry("rounds", i, "alpha") * pick(entry("rounds", i, "stump"), said) for i in range(1, count + 1)
        )

    return summed(by_sign(total(row), int(t < 0), int(t < 0), int(t > 0)) for row, t in enumerate(labels))
