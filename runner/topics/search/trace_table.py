"""The table in which a student traces a search, and what the key writes in it."""

from typing import Any

from renderers.document import Text
from renderers.phrases import words
from runner.exercise.answer import AnyOf, Glossed
from runner.exercise.carrying import Path
from runner.exercise.form import Cell, Grid, Holds
from runner.exercise.prose import say, sentences
from runner.topics.search import blanks
from runner.topics.search.algorithms.frontiers import Downhill
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.methods import Conventions
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths
from runner.topics.search.working.outcomes import Outcome
from runner.topics.search.working.steps import Telling, closed_lists


def blank(problem: Searchable, rules: Conventions, count: int) -> Grid:
    names = blanks.state_names(problem)
    climbing = rules.method.frontier is Downhill
    bound = words("Bound" if rules.method.bounded == "f" else "Depth limit")
    rows: list[list[Text | Cell]] = []
    for step in range(1, count + 1):
        row: list[Text | Cell] = [str(step)]
        if rules.method.deepens:
            row.append(Cell(("bound", step), Holds.NUMBER, say("The round's bound at step {step}", step=step)))
        row.append(Cell(("trace", step, "taken"), Holds.NAME, say("Taken at step {step}", step=step), names))
        row.append(Cell(("trace", step, "open"), Holds.STEPS, say("OPEN after step {step}", step=step), names))
        if rules.has_closed:
            row.append(Cell(("closed", step), Holds.SET, say("CLOSED after step {step}", step=step), names))
        rows.append(row)
    head = [
        words("Step"),
        *([bound] if rules.method.deepens else []),
        words("Taken"),
        words("Child moved to" if climbing else "OPEN, with the next to be taken first"),
        *([words("CLOSED")] if rules.has_closed else []),
    ]
    caption = say("Fill in a row for each step, until the search or the table ends.")
    if rules.width:
        return Grid(head, rows, sentences(caption, say("Cut OPEN down when a level is done.")), working=True)
    return Grid(head, rows, caption, working=True)


def _state_lists(outcome: Outcome, count: int) -> dict[Path, list[State]]:
    lists: dict[Path, list[State]] = {("expanded",): outcome.trace.expanded}
    steps = outcome.trace.steps[:count]
    for number, (step, closed) in enumerate(zip(steps, closed_lists(steps), strict=True), 1):
        lists["trace", number, "open"] = [node.state for node in step.open]
        lists["closed", number] = closed
    return lists


def entries(outcome: Outcome, count: int) -> dict[Path, Any]:
    notation = outcome.notation
    name = notation.problem.name
    telling = Telling(notation, outcome.rules, outcome.goal)
    written = paths.path_entries(notation, outcome.goal)
    for path, states in _state_lists(outcome, count).items():
        written[path] = Glossed([*map(name, states)], notation.states(states))
    for number, step in enumerate(outcome.trace.steps[:count], 1):
        waiting = "trace", number, "open"
        written[waiting] = Glossed(written[waiting].value, telling.entries(step.open, lettered=False))
        written["trace", number, "taken"] = Glossed(name(step.taken.state), notation.state(step.taken.state))
        written["bound", number] = step.round.bound
    return written


def leeway(outcome: Outcome, count: int) -> dict[Path, Any]:
    problem = outcome.notation.problem
    lists = _state_lists(outcome, count)
    if outcome.goal:
        lists["path",] = [node.state for node in outcome.goal.path()]
    others = blanks.short_spellings(problem, lists)
    for number, step in enumerate(outcome.trace.steps[:count], 1):
        if (short := problem.short_name(step.taken.state)) != problem.name(step.taken.state):
            others["trace", number, "taken"] = AnyOf([short])
    return others
