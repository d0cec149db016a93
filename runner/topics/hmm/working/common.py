"""What the write-ups of a run through time share."""

from collections.abc import Callable, Sequence
from itertools import groupby

from renderers.document import Block, Figure, Paragraph, Result, Span, Step, Steps, Table, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from renderers.pictures import Picture
from renderers.pictures.plot import Axis, Plot, Series
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, lead, line, para, say, sentences
from runner.exercise.shortening import MOST_ITEMS, first_few, shortened
from runner.topics.hmm.problem import Markov

MOST_STATES = 8
"""The most states whose working is shown."""
_MOST_ROWS = 24
_MOST_CURVES = 5
_MOST_PLOTTED = 50
_MOST_SKETCHED = 2


def worked_times(problem: Markov, times: int) -> range:
    """The times whose arithmetic is shown."""
    rows = min(len(problem.states), MOST_STATES)
    return range(1, (times if times * rows <= _MOST_ROWS else max(_MOST_ROWS // 2 // rows, 2)) + 1)


def left_out(problem: Markov, worked: int, times: int) -> list[Block]:
    blocks: list[Block] = []
    if len(problem.states) > MOST_STATES:
        blocks.append(para("Only the first {count} states are shown.", count=MOST_STATES))
    if worked < times:
        blocks.append(para("The steps after time {time} go the same way, and are left out.", time=worked))
    return blocks


def seen_at(problem: Markov, time: int) -> str | None:
    return problem.observations[time - 1] if time <= len(problem.observations) else None


def stepper(
    problem: Markov,
    times: Sequence[int],
    head: Sequence[Text],
    rows_at: Callable[[int], list[list[Text]]],
    figure: Figure | None = None,
    frame: Callable[[int], Picture | None] = lambda time: None,
) -> Steps:
    """A table for each time on a screen, and one for them all on paper. Each has a row for each state."""
    steps = []
    printed: list[Sequence[Text | Span]] = []
    for time in times:
        seen = seen_at(problem, time)
        rows = [[state, *row] for state, row in zip(problem.states[:MOST_STATES], rows_at(time), strict=False)]
        opening = (
            lead("Time {time}: {seen} is observed.", time=time, seen=seen) if seen else lead("Time {time}.", time=time)
        )
        steps.append(Step([opening, Table([words("State"), *head], rows)], frame=frame(time)))
        when = f"{time}: {seen}" if seen else str(time)
        printed.append([Span(when, rows=len(rows)), *rows[0]])
        printed += rows[1:]
    return Steps(figure, steps, [Table([maths("t"), words("State"), *head], printed)], concludes=True)


def sketch(problem: Markov, time: int, rows: Sequence[Sequence[Text]]) -> list[Block]:
    """One time's arithmetic for the first states, to fit a writing space."""
    return [
        para(
            "Time {time}, {state}: {working}",
            time=time,
            state=state,
            working=joined((step for step in row if step != "–"), "; "),
        )
        for state, row in zip(problem.states[:_MOST_SKETCHED], rows, strict=False)
    ]


def plot(problem: Markov, beliefs: Sequence[Sequence[Number]], times: int) -> Plot:
    """The beliefs so far, on axes that have room for all the times."""
    times = min(times, _MOST_PLOTTED)
    curves = [
        Series(
            [(time, float(belief[i])) for time, belief in enumerate(beliefs[:times], 1)],
            state,
            look=i,
            shape="marked line" if times <= 30 else "line",
        )
        for i, state in enumerate(problem.states[:_MOST_CURVES])
    ]
    return Plot(Axis(words("Time"), (1, times), whole=True), Axis(words("Belief"), (0, 1)), curves, size=(260, 85))


def plotted(problem: Markov, beliefs: Sequence[Sequence[Number]], caption: Text) -> Figure | None:
    if len(beliefs) < 2 or len(problem.states) > _MOST_CURVES:
        return None
    alt = line("A plot of the belief in each state, at times 1 to {last}.", last=min(len(beliefs), _MOST_PLOTTED))
    if len(beliefs) > _MOST_PLOTTED:
        caption = sentences(caption, say("Only the first {count} times are shown.", count=_MOST_PLOTTED))
    return Figure(plot(problem, beliefs, len(beliefs)), caption, alt)


def belief_table(problem: Markov, beliefs: Sequence[Sequence[Number]], numerals: Numerals) -> Block:
    if len(problem.states) > MOST_STATES:
        last: list[list[Text]] = [
            [state, numerals.marked(share)] for state, share in problem.by_state(beliefs[-1]).items()
        ]
        return Table([words("State"), say("Belief at time {time}", time=len(beliefs))], shortened(last))
    times = range(1, len(beliefs) + 1)
    shown: Sequence[int | None] = times if len(times) <= 16 else [*times[:8], None, *times[-4:]]
    head: list[Text] = [maths("t"), *problem.states]
    rows: list[list[Text]] = [
        [str(time), *map(numerals.marked, beliefs[time - 1])] if time else ["…"] * len(head) for time in shown
    ]
    return Table(head, rows, align="r" + "c" * len(problem.states))


def observations_name(problem: Markov) -> Math:
    count = len(problem.observations)
    return maths("e_1") if count == 1 else maths("e_{1:{}}", count)


def impossible(problem: Markov, time: int, consequence: str) -> Result:
    """The result where the observation at this time cannot occur. `consequence` is a template."""
    template = "The observations are impossible: no state that can be reached at time {time} can give {seen}."
    cause = say(template, time=time, seen=problem.observations[time - 1])
    return Result([Paragraph(sentences(cause, say(consequence)))])


def route(states: Sequence[str]) -> Text:
    """A path of states. A long one groups its repeats, as in `dry × 5 → wet`, and a very long one is cut."""
    if len(states) <= MOST_ITEMS:
        return joined(states, " → ")
    runs = [(state, len(list(run))) for state, run in groupby(states)]
    return joined(first_few(runs, lambda run: f"{run[0]} × {run[1]}" if run[1] > 1 else run[0], MOST_ITEMS), " → ")
