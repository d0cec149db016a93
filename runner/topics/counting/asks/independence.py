"""Which events are independent."""

from collections.abc import Sequence
from itertools import combinations, islice
from math import prod
from typing import Any

from pydantic import Field

from renderers.document import Block, Result, Strong, Table, Text
from renderers.maths import chain, equation, maths
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import joined, lead, para, say, series, shortened
from runner.exercise.question import Question
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import Name, refuse_repeats
from runner.rules.events import both, chance_of
from runner.rules.formulas import variable
from runner.topics.counting.algorithms.outcomes import independent, tally
from runner.topics.counting.problem import Events
from runner.topics.counting.working.arguments import Argument, Odds

MOST_DERIVED, MOST_ROWS = 5, 60


class Independence(Question[Events]):
    """Whether events are independent in pairs, and all together.

    Answer: `pairs` (such as `"B, Y": false`, in the order given) and `mutual`.
    """

    events: list[Name] | None = Field(None, description="The events to test. The default is all.")

    def _names(self, problem: Events) -> list[str]:
        return list(problem.events) if self.events is None else self.events

    def check(self, problem: Events) -> None:
        with Faults() as faults:
            for i, name in enumerate(names := self._names(problem)):
                if name not in problem.events:
                    faults.add(
                        self.place("events", i), f"unknown event {quoted(name)}; {suggest(name, problem.events)}"
                    )
            refuse_repeats(self, "events", names)
        if len(names) < 2:
            raise SpecError(self.place("events"), "independence needs at least two events; add one")

    def wording(self, problem: Events) -> Text:
        names = [*map(variable, self._names(problem))]
        ask = (
            "Are {} independent?"
            if len(names) == 2
            else "Which pairs of {} are independent? Are they mutually independent?"
        )
        return say(ask + " Justify your answer from the definition.", series(names))

    def algorithms(self, problem: Events) -> list[Any]:
        return [tally, independent]

    def answer(self, problem: Events, context: Context) -> Answer:
        odds, names = Odds(problem, problem.tally(context.budget)), self._names(problem)
        index = {name: i for i, name in enumerate(problem.events)}
        pairs = {pair: independent(odds.tally, [index[name] for name in pair]) for pair in combinations(names, 2)}
        mutual = independent(odds.tally, [index[name] for name in names])
        data = {"pairs": {", ".join(pair): verdict for pair, verdict in pairs.items()}, "mutual": mutual}
        return Answer(data, lambda: _write_up(Argument(odds, context), names, pairs, mutual))


def _write_up(argument: Argument, names: list[str], pairs: dict[tuple[str, str], bool], mutual: bool) -> list[Block]:
    odds = argument.odds
    groups: list[Sequence[str]] = list(pairs)
    if all(pairs.values()):
        group: Sequence[str]
        larger = (each for size in range(3, len(names) + 1) for each in combinations(names, size))
        for group in islice(larger, 200):
            groups.append(group)
            if odds.of(both(*group)) != prod(map(odds.of, group)):
                break
    for event in [*names, *(both(*group) for group in groups if len(names) <= MOST_DERIVED)]:
        argument.derive(event)
    rows: list[list[Text]] = []
    for group in groups:
        joint, each = odds.of(both(*group)), [odds.of(name) for name in group]
        product = equation(chain("·", map(chance_of, group)), chain("·", each), prod(each))
        rows.append([equation(chance_of(both(*group)), joint), product, "yes" if joint == prod(each) else "no"])
    test = lead(
        "{} Two events are independent exactly when the probability of both is the product of their probabilities.{}",
        Strong("The test."),
        " Mutual independence needs the same of every group of them." * (len(names) > 2),
    )
    table = Table(["Joint probability", "Product of the probabilities", "Equal"], shortened(rows, MOST_ROWS))
    return [*argument.working(), test, table, Result(_verdicts(names, pairs, mutual))]


def _verdicts(names: list[str], pairs: dict[tuple[str, str], bool], mutual: bool) -> list[Block]:
    def listed(wanted: bool) -> Text:
        return joined([maths("({}, {})", *map(variable, pair)) for pair, verdict in pairs.items() if verdict == wanted])

    everyone = series(map(variable, names))
    if len(names) == 2:
        return [para("{} are {}.", everyone, Strong("independent" if mutual else "not independent"))]
    if all(pairs.values()):
        together: Text = (
            ["and they are ", Strong("mutually independent")]
            if mutual
            else ["but they are ", Strong("not mutually independent")]
        )
        return [para("{} of {} is independent, {}.", Strong("Every pair"), everyone, together)]
    if not any(pairs.values()):
        return [
            para("{} of {} is independent, so they are not mutually independent either.", Strong("No pair"), everyone)
        ]
    return [
        para("{} {}.", Strong("Independent:"), listed(True)),
        para("{} {}. So the events are not mutually independent.", Strong("Not independent:"), listed(False)),
    ]
