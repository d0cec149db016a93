"""The table in which a student traces a search, and what the key writes in it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from renderers.document import Text
from renderers.document.phrases import words
from runner.exercise.answer import AnnotatedEntry, AnyOf
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Grid, ValuedNames
from runner.exercise.prose import say, sentences
from runner.topics.search.algorithms.frontiers import Downhill
from runner.topics.search.algorithms.nodes import Node, State
from runner.topics.search.forms import common
from runner.topics.search.parsing.state_names import other_name
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths
from runner.topics.search.working.methods import Conventions
from runner.topics.search.working.outcomes import SearchWriteUp
from runner.topics.search.working.steps import StepsWriteUp, closed_lists


def is_stacked(problem: Searchable, rules: Conventions) -> bool:
    """Two lists of long names cannot stand side by side, so each gets a line of its own."""
    return rules.has_closed and not rules.method.deepens and not problem.known_states()


def blank(problem: Searchable, rules: Conventions, count: int) -> Grid:
    names = common.state_names(problem)
    steps = {str(step): _cells(rules, step, names) for step in range(1, count + 1)}
    caption = [say("Fill in each step, until the search or the table ends. List OPEN with the next node first.")]
    if rules.method.frontier is Downhill:
        caption = [say("Fill in each step, until the search or the table ends. OPEN holds only the child moved to.")]
    if rules.width:
        caption.append(say("Cut OPEN down when a level is done."))
    rows: list[list[Text | Cell]] = []
    if is_stacked(problem, rules):
        for step, cells in steps.items():
            rows += [["" if i else step, title, replace(cell, size="long")] for i, (title, cell) in enumerate(cells)]
        return Grid([words("Step"), "", words("States")], rows, sentences(*caption), working=True)
    rows += [[step, *(cell for _, cell in cells)] for step, cells in steps.items()]
    return Grid([words("Step"), *(title for title, _ in steps["1"])], rows, sentences(*caption), working=True)


def marks(rules: Conventions) -> dict[str, int]:
    """The weight of each answer key that the table has a column for."""
    return {cell.key: 4 if cell.key == "trace" else 1 for _, cell in _cells(rules, 1, {})}


def _cells(rules: Conventions, step: int, names: dict[str, str]) -> list[tuple[str, Cell]]:
    """One step's blanks, each with its heading."""
    taken = Cell(("trace", step, "taken"), CellType.NAME, say("Taken at step {step}", step=step), names, within="state")
    waiting = Cell(("trace", step, "open"), CellType.STEPS, say("OPEN after step {step}", step=step), names)
    cells = [
        (words("Taken"), replace(taken, size="short") if names else taken),
        (words("OPEN"), replace(waiting, within="state", measure=rules.method.key)),
    ]
    if rules.method.deepens:
        bound = Cell(("bound", step), CellType.NUMBER, say("The round's bound at step {step}", step=step))
        cells.insert(0, (words("Bound" if rules.method.bounded == "f" else "Depth limit"), bound))
    if rules.has_closed:
        closed = Cell(("closed", step), CellType.SET, say("CLOSED after step {step}", step=step), names, size="medium")
        cells.append((words("CLOSED"), closed))
    return cells


def _state_lists(outcome: SearchWriteUp, count: int) -> dict[Path, list[State]]:
    lists: dict[Path, list[State]] = {("expanded",): outcome.trace.expanded}
    steps = outcome.trace.steps[:count]
    for number, (step, closed) in enumerate(zip(steps, closed_lists(steps), strict=True), 1):
        lists["trace", number, "open"] = [node.state for node in step.open]
        lists["closed", number] = closed
    return lists


def _with_values(names: list[str], nodes: Sequence[Node], rules: Conventions) -> list[str]:
    """OPEN with the number that orders it, if one does."""
    return ValuedNames(names, (getattr(node, key) for node in nodes)) if (key := rules.method.key) else names


def entries(outcome: SearchWriteUp, count: int) -> dict[Path, Any]:
    notation = outcome.notation
    name = notation.problem.name
    steps = StepsWriteUp(notation, outcome.rules, outcome.goal)
    written = paths.path_entries(notation, outcome.goal)
    for path, states in _state_lists(outcome, count).items():
        written[path] = AnnotatedEntry([*map(name, states)], notation.states(states))
    for number, step in enumerate(outcome.trace.steps[:count], 1):
        waiting = "trace", number, "open"
        written[waiting] = AnnotatedEntry(
            _with_values(written[waiting].value, step.open, outcome.rules), steps.entries(step.open, lettered=False)
        )
        written["trace", number, "taken"] = AnnotatedEntry(name(step.taken.state), notation.state(step.taken.state))
        written["bound", number] = step.round.bound
    return written


def leeway(outcome: SearchWriteUp, count: int) -> dict[Path, Any]:
    """States are just as right in their other names."""
    name, other = outcome.notation.problem.name, other_name(outcome.notation.problem)
    lists = _state_lists(outcome, count)
    if outcome.goal:
        lists["path",] = [node.state for node in outcome.goal.path()]
    others: dict[Path, Any] = {
        path: short for path, states in lists.items() if (short := [*map(other, states)]) != [*map(name, states)]
    }
    for number, step in enumerate(outcome.trace.steps[:count], 1):
        if (waiting := ("trace", number, "open")) in others:
            others[waiting] = _with_values(others[waiting], step.open, outcome.rules)
        if other(step.taken.state) != name(step.taken.state):
            others["trace", number, "taken"] = other(step.taken.state)
    return {path: AnyOf([value]) for path, value in others.items()}
