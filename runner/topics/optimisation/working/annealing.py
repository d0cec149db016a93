"""The worked answer of simulated annealing."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import maths, ratio
from renderers.pictures.plot import Axis, Plot, Series
from runner.basics.numbers import Number, magnitude
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import line, para, result, say, sentences, series
from runner.exercise.shortening import MOST_ROWS, rows_for
from runner.topics.optimisation.algorithms.local_search import State, Trial
from runner.topics.optimisation.forms.states import value_heading
from runner.topics.optimisation.problem import Landscape
from runner.topics.optimisation.working.figures import can_plot


def write_up(problem: Landscape, start: State, trials: Sequence[Trial], last: State, numerals: Numerals) -> list[Block]:
    def row(step: tuple[int, Trial]) -> list[Text]:
        t, trial = step
        worked = problem.worked(trial.proposal, numerals)
        return [str(t), problem.shown(trial.proposal), worked, *_decision(trial, numerals)]

    def told(t: int, trial: Trial) -> Step:
        _, state, value, change, p, verdict = row((t, trial))
        template = "{step} The proposal {state} has the value {value}, so {change} and {p}."
        change, p = [maths("Δ"), " = ", change], [maths("p"), " = ", p]
        title = Strong(say("Step {number}.", number=t))
        sentence = say(template, step=title, state=state, value=value, change=change, p=p)
        return Step([Paragraph(sentences(sentence, say("Accepted? {verdict}.", verdict=verdict)))])

    steps = list(enumerate(trials, 1))
    head: list[Text] = [maths("t"), words("Proposal"), value_heading(problem), maths("Δ"), maths("p"), say("Accepted?")]
    temperatures = [DECIMALS.worked.marked(trial.temperature) for trial in trials]
    table = Table(head, rows_for(steps, row))
    ending = "It accepts {accepted} of the {count} proposals, and ends at {state}, whose value is {value}."
    if len(trials) == 1:
        ending = "It rejects the proposal, and stays at {state}, whose value is {value}."
        if trials[0].accepted:
            ending = "It accepts the proposal, and ends at {state}, whose value is {value}."
    heat = "In turn, {symbol} is {temperatures}." if trials[1:] else "Here {symbol} is {temperatures}."
    return [
        para("At {state} the value is {value}.", state=problem.shown(start), value=problem.worked(start, numerals)),
        para(heat, symbol=maths("T"), temperatures=series(temperatures)),
        Steps(None, [told(*step) for step in steps], [table]) if len(steps) <= MOST_ROWS else table,
        *_figure(problem, problem.value(start), trials, numerals),
        result(
            ending,
            accepted=sum(trial.accepted for trial in trials),
            count=len(trials),
            state=problem.shown(last),
            value=numerals.marked(problem.value(last)),
        ),
    ]


def _decision(trial: Trial, numerals: Numerals) -> list[Text]:
    """The change, the probability and the verdict, each with its working."""
    before = trial.value - trial.change
    difference = maths("{} − ({})" if before < 0 else "{} − {}", numerals.of(trial.value), numerals.of(before))
    change = numerals.equals(difference, [trial.value, before], trial.change)
    if trial.number is None:
        return [change, "1", say("yes: no worse")]
    loss = magnitude(trial.change)
    exponent = ratio(numerals.of(loss), DECIMALS.worked.of(trial.temperature))
    p = numerals.equals(maths("exp(−{})", exponent), [], trial.p)
    template = "yes: {comparison}" if trial.accepted else "no: {comparison}"
    comparison = maths("{} < p" if trial.accepted else "{} ≥ p", DECIMALS.stated(trial.number))
    return [change, p, say(template, comparison=comparison)]


def _figure(problem: Landscape, first: Number, trials: Sequence[Trial], numerals: Numerals) -> list[Block]:
    if not can_plot([first, *(trial.value for trial in trials)]):
        return []
    values = [first]
    for trial in trials:
        values.append(trial.value if trial.accepted else values[-1])
    series = [Series([(t, float(value)) for t, value in enumerate(values)], words("current state"), 0, "marked line")]
    if refused := [(t, float(trial.value)) for t, trial in enumerate(trials, 1) if not trial.accepted]:
        series.append(Series(refused, words("rejected proposal"), 1))
    plot = Plot(Axis("t", whole=True), Axis(problem.letter), series, size=(300, 120))
    alt = line("The current value is {values}.", values=", ".join(map(numerals.text, values)))
    return [Figure(plot, say("The value after each step."), alt)]
