"""What the forms of the search questions share."""

from collections.abc import Collection, Hashable

from runner.exercise.form import Cell, CellType, named
from runner.exercise.prose import say
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.problem import Searchable

MOST_NAMES = 1000


def state_names(problem: Searchable) -> dict[str, str]:
    return {problem.name(state): problem.short_name(state) for state in problem.known_states()[:MOST_NAMES]}


def route_key(problem: Searchable) -> str:
    """The answer key by which a path is best told."""
    return "path" if problem.named else "actions"


def asks_for_path(marks: Collection[str] | None) -> bool:
    return marks is None or any(key in marks for key in ("path", "actions", "cost"))


def path_cells(problem: Searchable) -> list[Cell]:
    return [
        Cell(("found",), CellType.TRUTH, say("Is a path found?")),
        Cell(("path",), CellType.ROUTE, say("Path"), state_names(problem)),
        Cell(("actions",), CellType.ROUTE, say("Actions"), named(problem.known_actions()[:MOST_NAMES])),
        Cell(("cost",), CellType.NUMBER, say("Cost")),
    ]


def true_cost(state: State) -> Hashable:
    """Names the cost of a cheapest path from the state to a goal, which several asks have a blank for."""
    return "true cost", state
