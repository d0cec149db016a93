"""The working of temporal-difference learning, Q-learning and SARSA."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from renderers.document import Block, Paragraph, Result, Span, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, displayed, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, lead, para, say, series
from runner.exercise.shortening import MOST_ROWS, shortened
from runner.topics.mdp.algorithms.learning import Key, Update
from runner.topics.mdp.problem import Experience

LINES = 4

_MOST_EPISODES = 7
_MOST_IN_A_MAXIMUM = 6


def symbol(key: Key) -> Math:
    return maths("V({})" if len(key) == 1 else "Q({}, {})", *key)


@frozen
class Updates:
    problem: Experience
    rule: Math
    initial: Mapping[Key, Number]
    trace: Sequence[Update]
    shows_rates: bool
    """Whether the rate changes from step to step."""
    numerals: Numerals

    def write_up(self) -> list[Block]:
        ends = list(accumulate(map(len, self.problem.episodes), initial=0))
        spans = [range(start, min(end, MOST_ROWS)) for start, end in pairwise(ends) if start < MOST_ROWS]
        steps = [
            Step([self._table([span], number), *([self._after([number], ends)] if span.stop == ends[number] else [])])
            for number, span in enumerate(spans, 1)
        ]
        blocks: list[Block] = [
            lead("Each step moves one entry towards a sample, which is the last bracket here:"),
            Paragraph(displayed(self.rule)),
            Steps(None, steps, [self._table(spans, 1)]),
        ]
        if len(self.trace) > MOST_ROWS:
            blocks.append(para("It goes on in this way, for {count} steps in all.", count=len(self.trace)))
        if (episodes := len(self.problem.episodes)) > 1:
            blocks.append(self._after([*range(1, min(episodes, _MOST_EPISODES)), episodes], ends))
        return [*blocks, self._result()]

    def sketch(self) -> list[Block]:
        return [Paragraph(self._blend(i)) for i in range(len(self.trace))[-LINES // 2 :]]

    def _sample(self, update: Update) -> Math:
        numerals = self.numerals
        ahead = numerals.of(max(update.ahead, default=0))
        if 1 < len(update.ahead) <= _MOST_IN_A_MAXIMUM:
            ahead = maths("max({})", chain(",", map(numerals.of, update.ahead)))
        if self.problem.discount != 1:
            ahead = maths("{} · {}", numerals.exact(self.problem.discount), ahead)
        working = maths("{} + {}", numerals.exact(update.step.reward), ahead)
        return numerals.equation(working, value=update.sample, shows=update.ahead)

    def _blend(self, index: int) -> Math:
        numerals = self.numerals
        update = self.trace[index]
        kept = maths("{} · {}", numerals.exact(1 - update.rate), numerals.of(update.old))
        learned = maths("{} · {}", numerals.exact(update.rate), numerals.of(update.sample))
        working = maths("{} ← {} + {}", symbol(update.key), kept, learned)
        return numerals.equation(working, value=update.new, shows=[update.old, update.sample])

    def _table(self, spans: Sequence[range], first: int) -> Table:
        rows: list[list[Text | Span]] = []
        for number, span in enumerate(spans, first):
            rows.append([Span(Strong(say("Episode {number}", number=number)), 3 + self.shows_rates)])
            for i in span:
                update = self.trace[i]
                rate = [maths("{}", update.rate)] * self.shows_rates
                rows.append([self.problem.spelled(update.step), self._sample(update), *rate, self._blend(i)])
        return Table([say("Step"), say("Sample"), *[maths("α")] * self.shows_rates, say("Update")], rows)

    def _entries(self, steps: int) -> dict[Key, Number]:
        """The whole table after so many steps."""
        start = dict.fromkeys([*self.initial, *(update.key for update in self.trace)], 0) | dict(self.initial)
        return start | {update.key: update.new for update in self.trace[:steps]}

    def _after(self, episodes: Sequence[int], ends: Sequence[int]) -> Table:
        tables = [self._entries(ends[number]) for number in episodes]
        rows: list[list[Text]] = [
            [symbol(key), *(self.numerals.marked(each[key]) for each in tables)] for key in tables[0]
        ]
        head: list[Text] = [say("After episode"), *map(str, episodes)]
        return Table(head, shortened(rows), align="l" + "r" * len(episodes))

    def _result(self) -> Result:
        final = [
            self.numerals.equation(symbol(key), value=value) for key, value in self._entries(len(self.trace)).items()
        ]
        blocks = [para("In the end, {entries}.", entries=series(final, most=MOST_ROWS))]
        if len(self.trace) <= MOST_ROWS:
            news = joined(self.numerals.marked(update.new) for update in self.trace)
            blocks.insert(0, para("The updates give, in order: {updates}.", updates=news))
        return Result(blocks)
