"""Tables of blanks with a column for each state, and the rules by which one time follows from another."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from renderers.document import Span, Text
from renderers.document.phrases import words
from renderers.maths import maths
from runner.exercise.follow_through import Operand, Path, Rule, entry, live, multiplied, remainder, summed
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.prose import say
from runner.topics.hmm.problem import Markov

MOST_TIMES = 20
"""The most times that a form asks about, and for which an answer stores its intermediate numbers."""
_MOST_CELLS = 80
_MOST_COLUMNS = 6
_MOST_RULED_STATES = 12


class BlankRow(NamedTuple):
    """A row of blanks: one of the answer's keys at one time."""

    key: str
    time: int
    title: Text
    rules: Callable[[], Sequence[Operand]]


def times_asked(problem: Markov, times: int, rows: int | None) -> range:
    most = rows or max(1, _MOST_CELLS // len(problem.states))
    return range(1, min(times, most, MOST_TIMES) + 1)


def filtered_quantities(problem: Markov, key: str) -> dict[Path, Hashable]:
    """Names the filtered beliefs, which an answer has under this key."""
    times = range(1, MOST_TIMES + 1)
    return {(key, time, state): ("filtered", time, state) for time in times for state in problem.states}


def remainders(problem: Markov, *keys: str) -> Iterator[tuple[Path, Rule]]:
    """Each row of beliefs under these keys adds up to 1."""
    for key in keys:
        for time in range(1, MOST_TIMES + 1):
            yield from remainder((key, time, state) for state in problem.states)


def entries(problem: Markov, key: str, time: int) -> list[Operand]:
    """A student's row under this key."""
    return [entry(key, time, state) for state in problem.states]


def predicted(problem: Markov, key: str, time: int) -> Sequence[Operand]:
    """The belief at this time, before its observation, from the one that is under `key` at the time before."""
    if time == problem.initial_at:
        return problem.initial
    before = entries(problem, key, time - 1) if time > 1 else problem.initial
    return [
        summed(multiplied(p, chance) for p, chance in zip(before, column, strict=True) if chance)
        for column in zip(*problem.transition, strict=True)
    ]


def product(one: Sequence[Operand], other: Sequence[Operand]) -> list[Operand]:
    return [multiplied(left, right) for left, right in zip(one, other, strict=True)]


def normalised(weights: Sequence[Operand]) -> list[Operand]:
    total = summed(weights)
    return [weight / total for weight in weights]


def grids(problem: Markov, lines: Sequence[BlankRow]) -> list[Grid]:
    """The rows as a table, or as several if there are too many states for one."""
    states = problem.states
    cells = []
    for key, time, title, rules in lines:
        operands = rules() if len(states) <= _MOST_RULED_STATES else [0] * len(states)
        labels = [say("{what} at time {time}: {state}", what=title, time=time, state=state) for state in states]
        cells.append(
            [
                Cell((key, time, state), CellType.NUMBER, label, rule=live(rule))
                for state, label, rule in zip(states, labels, operands, strict=True)
            ]
        )

    def opening(i: int) -> list[Text | Span]:
        time = lines[i].time
        if i and lines[i - 1].time == time:
            return [lines[i].title]
        when = [str(time), *problem.observations[time - 1 : time], "–"][: 1 + bool(problem.observations)]
        height = sum(other.time == time for other in lines)
        return [*(Span(text, rows=height) for text in when), lines[i].title]

    head: list[Text] = [maths("t"), *([words("Observed")] if problem.observations else []), ""]
    tables = []
    for first in range(0, len(states), _MOST_COLUMNS):
        columns = slice(first, first + _MOST_COLUMNS)
        rows: list[list[Text | Span | Cell]] = [[*opening(i), *row[columns]] for i, row in enumerate(cells)]
        tables.append(Grid([*head, *states[columns]], rows))
    return tables
