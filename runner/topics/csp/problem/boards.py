"""Problems that are best seen on a board, and how to recognise the usual ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import isqrt

from renderers.pictures import Board, BoardCell, Square
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Items, Node, Scalar
from runner.topics.csp.algorithms.network import Assignment, Domain, Network
from runner.topics.csp.parsing.domains import position_of
from runner.topics.csp.problem.notation import Notation

LARGEST = 20
_MOST_CANDIDATES = 4
_ADVICE = "'board' is columns, rows, none, or a list of rows of variables such as [[A, B], [C, D]]"


@dataclass(frozen=True)
class Lanes:
    """Each variable is a column or a row, with a piece at its value."""

    notation: Notation
    values: Domain
    in_columns: bool = True
    piece: str = "•"

    def picture(self, assignment: Assignment, domains: Sequence[Domain], headed: bool = True) -> Board:
        def cell(variable: int, value: object) -> BoardCell:
            if variable in assignment and assignment[variable] == value:
                return BoardCell(self.piece, "token")
            return BoardCell(look="plain" if variable in assignment or value in domains[variable] else "wall")

        lanes = [[cell(variable, value) for value in self.values] for variable in range(len(domains))]
        names = self.notation.names if headed else ()
        values = [*map(self.notation.text, self.values)] if headed else ()
        if self.in_columns:
            return Board(list(zip(*lanes, strict=True)), columns=names, rows=values)
        return Board(lanes, columns=values, rows=names)

    def solved(self, solution: Assignment, given: Assignment, headed: bool = True) -> Board:
        return self.picture(solution, [()] * len(solution), headed)


@dataclass(frozen=True)
class Squares:
    """Each variable is a square, which holds its value."""

    notation: Notation
    rows: Sequence[Sequence[int | None]]
    latin: bool = False
    """Whether the squares of each row differ, and those of each column."""
    box: tuple[int, int] | None = None
    """The height and width of the boxes whose squares differ too."""

    def picture(self, assignment: Assignment, domains: Sequence[Domain]) -> Board:
        """A square without a value shows its name."""
        values = {variable: self.notation.text(value) for variable, value in assignment.items()}
        return self.showing([values.get(x, name) for x, name in enumerate(self.notation.names)], assignment)

    def solved(self, solution: Assignment, given: Assignment, headed: bool = True) -> Board:
        return self.showing([self.notation.text(solution[variable]) for variable in range(len(solution))], given)

    def candidates(self, assignment: Assignment, domains: Sequence[Domain]) -> Board | None:
        """The domains, if they are short enough for the squares."""
        texts = [[*map(self.notation.text, domain)] for domain in domains]
        if any(len(each) > _MOST_CANDIDATES or (len(each) > 1 and max(map(len, each)) > 1) for each in texts):
            return None
        return self.showing([" ".join(each) for each in texts], assignment)

    def showing(self, texts: Sequence[str], given: Assignment) -> Board:
        def cell(variable: int | None) -> BoardCell:
            if variable is None:
                return BoardCell(look="wall")
            return BoardCell(texts[variable], "stressed" if variable in given else "plain")

        return Board([[*map(cell, row)] for row in self.rows], walls=self._walls())

    def _walls(self) -> list[tuple[Square, Square]]:
        if not self.box:
            return []
        height, width = self.box
        side = len(self.rows)
        across = [((row - 1, i), (row, i)) for row in range(height, side, height) for i in range(side)]
        return across + [((i, column - 1), (i, column)) for column in range(width, side, width) for i in range(side)]

    def implies(self, variables: Sequence[int]) -> bool:
        """Whether the rules of the square already make these differ."""
        return self.latin and any(set(variables) <= unit for unit in _units(self.rows, self.box))


Layout = Lanes | Squares


def read_board(node: Node, network: Network, notation: Notation) -> Layout | None:
    if isinstance(node, Items):
        return _squares(_read_rows(node, notation.names), network, notation)
    if not isinstance(node, Scalar) or node.lower() not in ("columns", "rows", "none"):
        raise SpecError(node.place, _ADVICE)
    if node.lower() == "none":
        return None
    values = _all_values(network)
    if max(len(values), len(network.domains)) > LARGEST:
        raise SpecError(node.place, f"the board is past its limit of {LARGEST} squares a side")
    return Lanes(notation, values, node.lower() == "columns", "Q" if _are_queens(network) else "•")


def _read_rows(node: Items, names: Sequence[str]) -> list[list[int | None]]:
    rows: list[list[int | None]] = []
    placed = set()
    for row in node:
        if not isinstance(row, Items) or not row:
            raise SpecError(row.place, _ADVICE)
        if rows and len(row) != len(rows[0]):
            raise SpecError(row.place, f"this row has {len(row)} squares, but the first has {len(rows[0])}")
        if max(len(row), len(node)) > LARGEST:
            raise SpecError(node.place, f"the board is past its limit of {LARGEST} squares a side")
        rows.append([])
        for name in row:
            if not isinstance(name, Scalar):
                raise SpecError(name.place, _ADVICE)
            if name != "." and name in placed:
                raise SpecError(name.place, f"{quoted(name)} is on the board twice; remove one")
            placed.add(str(name))
            rows[-1].append(None if name == "." else position_of(name, names))
    if missing := [name for name in names if name not in placed]:
        raise SpecError(node.place, f"the board has no square for {quoted(missing[0])}; give each variable one")
    return rows


def recognised(network: Network, notation: Notation) -> Layout | None:
    """By what the constraints mean, however they are written. A square's variables must come row by row."""
    side = isqrt(len(network.domains))
    if side**2 == len(network.domains) and 3 <= side <= LARGEST and len(_all_values(network)) == side:
        squares = _squares([range(start, start + side) for start in range(0, side**2, side)], network, notation)
        return squares if squares.latin else None
    return Lanes(notation, _all_values(network), piece="Q") if _are_queens(network) else None


def _all_values(network: Network) -> Domain:
    values = tuple(dict.fromkeys(value for domain in network.domains for value in domain))
    return tuple(sorted(values)) if all(type(value) is int for value in values) else values


def _are_queens(network: Network) -> bool:
    values = _all_values(network)
    if not 4 <= len(values) == len(network.domains) <= LARGEST or any(type(value) is not int for value in values):
        return False
    free = sum(len(domain) == len(values) for domain in network.domains)
    if values[-1] - values[0] != len(values) - 1 or 2 * free < len(values):
        return False
    try:
        return all(
            all(each.holds({x: a, y: b}) for each in network.between[x].get(y, ())) == (abs(a - b) not in (0, y - x))
            for x, y in combinations(network.variables, 2)
            for a, b in product(network.domains[x], network.domains[y])
        )
    except SpecError:
        return False


def _units(rows: Sequence[Sequence[int | None]], box: tuple[int, int] | None) -> list[set[int | None]]:
    units = [set(line) for line in (*rows, *zip(*rows, strict=True))]
    if box:
        height, width = box
        corners = product(range(0, len(rows), height), range(0, len(rows), width))
        units += [{each for row in rows[i : i + height] for each in row[j : j + width]} for i, j in corners]
    return units


def _squares(rows: Sequence[Sequence[int | None]], network: Network, notation: Notation) -> Squares:
    differing = {frozenset(each.variables) for each in network.constraints if each.differs}

    def all_differ(box: tuple[int, int] | None) -> bool:
        return all(frozenset(pair) in differing for unit in _units(rows, box) for pair in combinations(unit, 2))

    side = len(rows)
    if len(rows[0]) != side or not all_differ(None):
        return Squares(notation, rows)
    boxes = [(height, side // height) for height in range(2, side) if side % height == 0]
    return Squares(notation, rows, latin=True, box=next(filter(all_differ, boxes), None))
