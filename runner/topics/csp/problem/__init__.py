"""What the asks need of a constraint problem."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from renderers.document import Block, Figure, Text
from runner.exercise.kind import Misreadings, Problem
from runner.exercise.prose import agree, line, say, sentences, series
from runner.expressions.operations import MAX_ITEMS
from runner.topics.csp.algorithms.network import Assignment, Domain, Network
from runner.topics.csp.parsing.constraints import Family
from runner.topics.csp.parsing.domains import MOST_VARIABLES
from runner.topics.csp.problem import graphs, listing
from runner.topics.csp.problem.boards import Layout, Squares
from runner.topics.csp.problem.notation import Notation

_FEW = 8


@dataclass(frozen=True, eq=False)
class Csp(Problem):
    network: Network
    notation: Notation
    families: Sequence[Family]
    given: Assignment
    """What counts as assigned in every question."""
    find_board: Callable[[], Layout | None]

    @cached_property
    def board(self) -> Layout | None:
        return self.find_board()

    @cached_property
    def clues(self) -> Assignment:
        """What a board shows from the start: given values, domains of one value, and constraints such as `A == 3`."""
        clues = {variable: domain[0] for variable, domain in enumerate(self.network.domains) if len(domain) == 1}
        for instance in (instance for family in self.families for instance in family.instances):
            match instance.expression and instance.expression.tree:
                case ast.Compare(ast.Name(), [ast.Eq()], [ast.Constant(value)]):
                    clues[instance.variables[0]] = value
        return {x: value for x, value in clues.items() if value in self.network.domains[x]} | self.given

    def givens(self) -> list[Text]:
        givens = [self._variables(), *self._domains()]
        if self.given and not isinstance(self.board, Squares):
            givens.append(say("It is given that {values}.", values=self.notation.assignment(self.given)))
        return givens

    def misreadings(self) -> Misreadings:
        domains, constraints = self.network.domains, self.network.constraints
        for lost in constraints[:_FEW]:
            network = Network(domains, (each for each in constraints if each is not lost))
            yield replace(self, network=network), say("It overlooks {what}.", what=self.notation.constraint(lost))
        for x, domain in enumerate(domains[:_FEW]):
            for lost in dict.fromkeys((domain[0], domain[-1]) if domain[1:] and x not in self.given else ()):
                rest = tuple(value for value in domain if value != lost)
                network = Network([*domains[:x], rest, *domains[x + 1 :]], constraints)
                yield replace(self, network=network), say("It never tries {what}.", what=self.notation.setting(x, lost))

    def _variables(self) -> Text:
        variables = self.network.variables
        if isinstance(self.board, Squares) and [*chain(*self.board.rows)] == [*variables]:
            template = "The variables are the squares of the board, row by row from {first} to {last}."
            return say(template, first=self.notation.variable(0), last=self.notation.variable(variables[-1]))
        names = self.notation.variables(variables, most=MOST_VARIABLES)
        return say(agree(len(variables), "The variable is {names}.", "The variables are {names}."), names=names)

    def _domains(self) -> list[Text]:
        """Of many variables, those with the same domain are told of together."""
        notation = self.notation
        domains = self.network.domains
        sharing: dict[Domain, list[int]] = {}
        for variable, domain in enumerate(domains):
            sharing.setdefault(domain, []).append(variable)
        if len(sharing) == 1:
            template = agree(len(domains), "Its domain is {domain}.", "Each has the domain {domain}.")
            return [say(template, domain=notation.domain(domains[0], MAX_ITEMS))]
        if len(domains) <= _FEW:
            members = (notation.member(*pair, most=MAX_ITEMS) for pair in enumerate(domains))
            return [say("Their domains are {domains}.", domains=series(members))]
        return [
            say(
                agree(len(variables), "{names} has the domain {domain}.", "{names} have the domain {domain}."),
                names=notation.variables(variables, most=MOST_VARIABLES),
                domain=notation.domain(domain, MAX_ITEMS),
            )
            for domain, variables in sharing.items()
        ]

    def exhibits(self) -> list[Block]:
        lines = listing.lines(self.families, self.notation, self.board)
        blocks = listing.blocks(lines, self.board)
        if self.board:
            return [*blocks, self._position(self.board)]
        return [*blocks, *graphs.figures(self.network, self.notation, lines)]

    def _position(self, board: Layout) -> Figure:
        """The board before any work."""
        picture = board.picture(self.clues, self.network.domains)
        values = ", ".join(self.notation.label(*pair) for pair in self.clues.items())
        alt = line("A board on which {values}.", values=values) if values else line("A board with no values yet.")
        if isinstance(board, Squares):
            shaded = say("Given values are shaded.") if values else ""
            return Figure(picture, sentences(say("The board, with the variable of each square."), shaded), alt)
        if board.in_columns:
            return Figure(picture, say("Each variable is a column, and its value is a row."), alt)
        return Figure(picture, say("Each variable is a row, and its value is a column."), alt)
