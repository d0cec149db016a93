"""The selection step of Monte Carlo tree search."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Step, Steps, Text
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Path, Rule, constant, entry, first_best, live, log, pick, sqrt
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import joined, lead, result, say
from runner.exercise.question import Question, old_to_new
from runner.reading.model import Amount
from runner.topics.games.algorithms.monte_carlo import Comparison, Line, compare, ucb1
from runner.topics.games.problem.playouts import Playouts, key_of
from runner.topics.games.working.ucb import C_MEANING, Ucb

_MOST_ACROSS = 5
_UNVISITED = ("unvisited",)
"""Where a rule finds ∞, the score of a child with no visits."""


class Select(Question[Playouts]):
    """For `playouts`: from the root, goes to the child with the highest UCB1 score until it reaches a leaf.

    Answer: `path`, the moves; `scores`, by node, of the children that were looked at; `levels`, the same scores as a
    list for each step. A child with no visits scores `inf`.
    """

    subject = "Selection by UCB1 (MCTS)"
    kinds = ("playouts",)
    headlines = ("path",)
    computed_by = (ucb1, compare)
    differences = old_to_new(path="the selected path", scores="the score of {name}")

    c: Amount | None = Field(None, description=C_MEANING)

    def wording(self, problem: Playouts) -> Text:
        return [say("Which path from the root to a leaf does UCB1 select?"), " ", Ucb(self.c).setting()]

    def specifics(self, problem: Playouts) -> list[Text]:
        return [Ucb(self.c).setting()]

    def conventions(self, problem: Playouts) -> list[Text]:
        unvisited = not all(tally.visits for tally in problem.tallies.values())
        return [Ucb(self.c).convention(), *[say("A child with no visits scores ∞.")] * unvisited]

    def form(self, problem: Playouts) -> Form:
        """Below the root, a blank is for the first child, the second, ... of whichever node the student has reached."""
        depth = max(map(len, problem.tallies))
        grids = [self._grid(problem, step) for step in range(1, depth + 1)]
        return Form(grids, {"scores": 2, "path": 1} | ({"levels": 2, "path": 2} if depth > 1 else {}), lines=3)

    def _grid(self, problem: Playouts, step: int) -> Grid:
        parents = {at: children for at, children in problem.children.items() if len(at) == step - 1 and children}
        if step == 1:
            heads: dict[Path, Text] = {("scores", key_of((move,))): move for move in parents[()]}
        else:
            places = range(1, max(map(len, parents.values())) + 1)
            heads = {("levels", step, place): say("Child {number}", number=place) for place in places}
        paths = list(heads)

        def score(at: Line, place: int) -> Operand | None:
            tallies = list(parents.get(at, {}).values())
            if place >= len(tallies):
                return None
            wins, visits = tallies[place]
            bonus = sqrt(log(problem.tallies[at].visits) / visits) * (sqrt(2) if self.c is None else self.c)
            return constant(wins) / visits + bonus if visits else entry(*_UNVISITED)

        def choice(at: Line) -> Rule | None:
            return (
                first_best({move: entry(*path) for move, path in zip(parents[at], paths, strict=False)})
                if at in parents
                else None
            )

        cells: list[Cell] = []
        for place, (path, head) in enumerate(heads.items()):
            label = say("Score at step {step}: {child}", step=step, child=head)
            rule = _where_reached(problem, step - 1, partial(score, place=place)) if step > 1 else None
            cells.append(Cell(path, CellType.NUMBER, label, rule=live(rule or 0)))
        names = {move: move for children in parents.values() for move in children}
        label, rule = say("Move at step {step}", step=step), _where_reached(problem, step - 1, choice)
        cells.append(Cell(("path", step), CellType.NAME, label, names, rule=live(rule or 0), size="short"))
        caption = say("Step 1: the scores of the root's children.")
        if step > 1:
            template = "Step {step}: the scores of the children of the node reached, from the left, if it has any."
            caption = say(template, step=step)
        titles = [*heads.values(), say("Move chosen")]
        if len(heads) > _MOST_ACROSS:
            return Grid([], [[title, cell] for title, cell in zip(titles, cells, strict=True)], caption)
        return Grid(titles, [cells], caption)

    def answer(self, problem: Playouts, context: Context) -> Answer:
        ucb = Ucb(self.c)
        comparisons: list[Comparison] = []
        at: Line = ()
        while children := problem.children[at]:
            comparisons.append(compare(at, problem.tallies[at].visits, children, ucb.c_squared, context.budget))
            at = (*at, comparisons[-1].move)
        scores = {key_of((*each.at, move)): score for each in comparisons for move, score in each.scores.items()}
        levels = [list(each.scores.values()) for each in comparisons]

        def stored(score: Any) -> Any:
            return "inf" if score == inf else score

        def entries() -> dict[Path, Any]:
            by_place: dict[Path, Any] = {
                ("levels", k, i): score for k, level in enumerate(levels, 1) for i, score in enumerate(level, 1)
            }
            return {_UNVISITED: inf, **by_place, **{("scores", key): score for key, score in scores.items()}}

        def step(each: Comparison) -> list[Block]:
            template = "After {path}, {visits}." if each.at else "At the root, {visits}."
            opening = lead(template, path=joined(each.at, " → "), visits=maths("N = {}", each.visits))
            return [opening, ucb.table(each, context.numerals)]

        def write_up() -> list[Block]:
            caption = say("The selected path, in bold.")
            steps = [
                Step(step(each), frame=problem.figure(caption, (*each.at, each.move)).picture) for each in comparisons
            ]
            printed = [block for each in steps for block in each.blocks]
            ending = result("UCB1 selects {path}.", path=joined(at, " → "))
            return [Steps(problem.figure(caption, at), steps, printed, concludes=True), ending]

        def sketch() -> list[Block]:
            first = comparisons[0]
            return [Paragraph([first.move, ": ", ucb.arithmetic(first, first.move, context.numerals)])]

        data = {
            "path": list(at),
            "scores": {key: stored(score) for key, score in scores.items()},
            "levels": [[*map(stored, level)] for level in levels],
        }
        return Answer(data, write_up, entries=entries, sketch=sketch)


def _where_reached(
    problem: Playouts, steps: int, rule: Callable[[Line], Operand | None], at: Line = ()
) -> Operand | None:
    """The `rule` of the node that the student's first moves reach, if it has one."""
    if len(at) == steps:
        return rule(at)
    cases = {move: _where_reached(problem, steps, rule, (*at, move)) for move in problem.children[at]}
    known = {move: case for move, case in cases.items() if case is not None}
    return pick(entry("path", len(at) + 1), known) if known else None
