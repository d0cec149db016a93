"""The cheapest path, with no trace."""

from typing import Any

from renderers.document import Block, Paragraph, Result, Strong, Text
from renderers.document.phrases import words
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import Answer, AnyRoute, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Form
from runner.exercise.prose import instruct, para, result, say
from runner.exercise.question import Mistakes
from runner.reading.errors import LimitError
from runner.topics.search.algorithms.cheapest import cheapest_moves, cheapest_path
from runner.topics.search.algorithms.nodes import Node, State
from runner.topics.search.asks._aliases import NamingStates, with_aliases
from runner.topics.search.forms import common, replays
from runner.topics.search.forms.other_routes import mistaken_routes
from runner.topics.search.parsing.state_names import other_name
from runner.topics.search.problem import Searchable
from runner.topics.search.working import paths
from runner.topics.search.working.notation import Notation


class BestPath(NamingStates):
    """A cheapest path, found by the fastest exact means and without the spec's heuristic.

    Answer: `found`, `cost`, `path` (states) and `actions`; the last three are null if there is no path.
    """

    subject = "Cheapest path"
    headlines = ("found", "cost", "actions")
    prompt_suffices = True
    computed_by = (cheapest_path,)

    def wording(self, problem: Searchable) -> Text:
        if not common.asks_for_path(self.marks):
            return say("Is there a path to the goal? Say why.")
        return say("Find a cheapest path to the goal, and give its cost.")

    def conventions(self, problem: Searchable) -> list[Text]:
        if not common.asks_for_path(self.marks):
            return []
        return [
            say("The path must be a cheapest one; if there are several, any of them will do."),
            instruct("Write “none” for an empty list, or if there is no path."),
        ]

    def form(self, problem: Searchable) -> Form:
        return Form(common.path_cells(problem), {common.route_key(problem): 1, "cost": 1}, lines=6)

    def mistaken_answers(self, problem: Searchable, answer: Answer, budget: Budget) -> Mistakes:
        return mistaken_routes(problem, answer.data, budget)

    def answer(self, problem: Searchable, context: Context) -> Answer:
        goal = cheapest_path(problem, problem.start, problem.guide(context.budget), context.budget)
        notation = Notation(problem, context.numerals)
        answer = Answer(
            paths.path_data(problem, goal),
            lambda: _write_up(notation, goal, context),
            entries=lambda: paths.path_entries(notation, goal),
            leeway=lambda: self._other_paths(problem, goal, context.budget.afresh()) if goal else {},
            replay=lambda: replays.of_path(problem, goal, context.budget.afresh()),
            quantities=lambda: {("cost",): common.true_cost(problem.start)},
            sketch=lambda: _sketch(notation, goal),
        )
        return with_aliases(answer, problem)

    def _other_paths(self, problem: Searchable, goal: Node, budget: Budget) -> dict[Path, Any]:
        if self.marks is not None and not self.marks.keys() & {"path", "actions"}:
            return {}
        try:
            moves = cheapest_moves(problem, goal.g, problem.guide(budget), budget)
        except OutOfWork:
            message = f"marking needs every cheapest path, and finding them reached the limit of {budget.limit:,} nodes"
            advice = "raise 'limits: {nodes: N}', or ask for the cost alone with 'marks: {cost: 1}'"
            raise LimitError(self.place(), f"{message}; {advice}") from None
        names = other_name(problem), problem.name
        number = {state: i for i, state in enumerate(moves)}
        ends = [number[state] for state in moves if problem.is_goal(state)]
        by_action = [{action: number[child] for action, child in out} for out in moves.values()]

        def spellings(states: list[State]) -> dict[str, int]:
            return {name(state): number[state] + 1 for state in states for name in names}

        by_state = [spellings([problem.start]), *(spellings([child for _, child in out]) for out in moves.values())]
        return {("actions",): AnyRoute(by_action, ends), ("path",): AnyRoute(by_state, [end + 1 for end in ends])}


def _sketch(notation: Notation, goal: Node | None) -> list[Block]:
    if not goal:
        return notation.problem.impossibility()
    return [Paragraph(notation.path_cost(goal))]


def _write_up(notation: Notation, goal: Node | None, context: Context) -> list[Block]:
    if not goal:
        why = notation.problem.impossibility() or [para("No state that can be reached from the start is a goal.")]
        return [*why, result("There is {nothing} to the goal.", nothing=Strong(words("no path")))]
    if not goal.parent:
        return [Result([Paragraph(paths.already_there())])]
    method = para(
        "Paths are extended in order of their cost so far plus a lower bound on the cost still to come, "
        "so none is cheaper than the first that reaches a goal."
    )
    found = result("A cheapest path is {path}, with cost {cost}.", **paths.path_facts(notation, goal))
    return [method, *paths.path_working(notation, goal, context), found]
