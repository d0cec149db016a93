"""The worked answer of a climb."""

from collections.abc import Sequence

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, lead, line, para, say, sentences
from runner.exercise.shortening import MOST_EXAMPLES, MOST_ROWS, rows_for
from runner.topics.optimisation.algorithms.local_search import Look, State
from runner.topics.optimisation.forms.states import value_heading
from runner.topics.optimisation.problem import Landscape
from runner.topics.optimisation.problem.function import Function
from runner.topics.optimisation.problem.queens import Queens
from runner.topics.optimisation.working.figures import function_figure, queens_board


def write_up(problem: Landscape, path: Sequence[Look], numerals: Numerals) -> list[Block]:
    steps = [_step(problem, number, look, numerals) for number, look in enumerate(path[:MOST_EXAMPLES])]
    blocks: list[Block] = [Steps(None, steps)]
    if len(path) > len(steps):
        rows = rows_for(
            list(enumerate(path))[len(steps) :],
            lambda row: [str(row[0]), problem.shown(row[1].state), problem.worked(row[1].state, numerals)],
        )
        blocks += [
            lead("The climb goes on in the same way."),
            Table([say("Step"), problem.heading(), value_heading(problem)], rows),
        ]
    if isinstance(problem, Function) and (figure := function_figure(problem, path, numerals)):
        blocks.append(figure)
    last = path[-1]
    ending = say(
        "The climb stops after {steps}, at {state}, whose value is {value}.",
        steps=counted(len(path) - 1, "step"),
        state=problem.shown(last.state),
        value=numerals.marked(last.value),
    )
    count = say("The start has {count}.", count=counted(len(path[0].best), "best neighbour"))
    return [*blocks, Result([Paragraph(sentences(ending, _verdict(problem, last, numerals), count))])]


def _step(problem: Landscape, number: int, look: Look, numerals: Numerals) -> Step:
    here = lead(
        "{step} At {state} the value is {value}.",
        step=Strong(say("Step {number}.", number=number)),
        state=problem.shown(look.state),
        value=problem.worked(look.state, numerals),
    )
    best = look.neighbours[look.best[0]]
    template = "The best neighbour has {value}, which is better, so move to {state}."
    if problem.sign * (best - look.value) <= 0:
        template = "The best value among the neighbours is {value}, which is no better, so stop."
    elif len(look.best) > 1:
        template = "{count} neighbours tie at {value}, which is better, so move to the first, {state}."
    choice = para(template, count=len(look.best), value=numerals.marked(best), state=problem.shown(look.best[0]))
    return Step([here, _neighbours(problem, look, numerals), choice])


def _neighbours(problem: Landscape, look: Look, numerals: Numerals) -> Block:
    if isinstance(problem, Queens):
        state = problem.shown(look.state)
        caption = say("The state {state}. A number is the value with that column's queen moved there.", state=state)
        return Figure(queens_board(problem, look), caption, line("Queens in the rows {state}.", state=state))

    def row(state: State) -> list[Text]:
        name = problem.shown(state)
        return [Strong(name) if state in look.best else name, problem.worked(state, numerals)]

    return Table([say("Neighbour"), value_heading(problem)], rows_for(list(look.neighbours), row, MOST_ROWS))


def _verdict(problem: Landscape, last: Look, numerals: Numerals) -> Text:
    """Whether the optimum is global, where that is known."""
    if isinstance(problem, Queens):
        return say("Some queens still attack, so it is no solution.") if last.value else say("No two queens attack.")
    if not isinstance(problem, Function) or not problem.table:
        return ""
    state, value = max(problem.table.items(), key=lambda each: problem.sign * each[1])
    if value == last.value:
        return say("No state is better.")
    template = "This optimum is only local: {state} has {value}."
    return say(template, state=problem.shown(state), value=numerals.marked(value))
