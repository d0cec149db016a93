"""What the forms share: a blank for each variable, and short spellings of values."""

from collections.abc import Callable, Mapping, Sequence

from renderers.document import Text
from renderers.document.phrases import words
from runner.exercise.form import Cell, Grid, Piece
from runner.expressions.operations import show
from runner.topics.csp.algorithms.network import Assignment, Domain
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.boards import Squares
from runner.topics.csp.problem.notation import side_by_side

MOST_VARIABLES = 100
"""Past this, a form has no blank for each variable."""
MOST_NAMES = 1000
_MOST_COLUMNS = 8
_MOST_VALUES = 10
_WIDEST = 70
"""The characters that domains may take in a row before words are shortened."""


def value_names(problem: Csp, variable: int, short: Mapping[object, str] = {}) -> dict[str, Text]:
    domain = problem.network.domains[variable][:MOST_NAMES]
    return {show(value): short.get(value) or problem.notation.text(value) for value in domain}


def spelled(domain: Domain) -> list[str]:
    return [*map(show, domain)]


def has_columns(problem: Csp, variables: Sequence[int]) -> bool:
    """Whether a table has room for a column for each of these domains."""
    small = all(len(problem.network.domains[variable]) <= _MOST_VALUES for variable in variables)
    return 0 < len(variables) <= _MOST_COLUMNS and small


def initials(problem: Csp, variables: Sequence[int]) -> dict[object, str]:
    """The first letters of the words, where a row of domains needs the room and no two are the same."""
    values = [value for variable in variables for value in problem.network.domains[variable]]
    if sum(len(show(value)) + 2 for value in values) <= _WIDEST or not all(isinstance(each, str) for each in values):
        return {}
    short: dict[object, str] = {value: value[0] for value in values}
    distinct = len({letter.lower() for letter in short.values()}) == len(short)
    return short if distinct and any(len(value) > 1 for value in values) else {}


def by_variable(
    problem: Csp, given: Assignment, cell: Callable[[int], Cell], title: str, caption: Text, tabled: bool
) -> list[Piece]:
    """A blank for each unassigned variable: in its square of the board, beside its name, or on a line of its own."""
    variables = [variable for variable in problem.network.variables if variable not in given]
    if not 0 < len(variables) <= MOST_VARIABLES:
        return []
    if not tabled and len(variables) <= _MOST_COLUMNS:
        return [*map(cell, variables)]
    if isinstance(problem.board, Squares) and len(problem.board.rows[0]) <= _MOST_VALUES:
        entries: dict[int | None, Text | Cell] = {None: ""}
        entries |= {variable: problem.notation.text(value) for variable, value in given.items()}
        entries |= {variable: cell(variable) for variable in variables}
        return [Grid([], [[entries[variable] for variable in row] for row in problem.board.rows], caption)]
    cells = [*map(cell, variables)]
    if len(cells) <= _MOST_COLUMNS and all(each.size == "short" for each in cells):
        return [Grid([*map(problem.notation.variable, variables)], [cells], caption)]
    across = 1 if len(cells) < 4 else 4 if cells[0].size == "short" else 2
    pairs: list[list[Text | Cell]] = [
        [problem.notation.variable(variable), each] for variable, each in zip(variables, cells, strict=True)
    ]
    return [folded([words("Variable"), words(title)], pairs, across, caption)]


def folded(head: Sequence[Text], rows: Sequence[Sequence[Text | Cell]], across: int, caption: Text) -> Grid:
    joined = side_by_side(rows, across)
    return Grid([*head] * (len(joined[0]) // len(head)), joined, caption)
