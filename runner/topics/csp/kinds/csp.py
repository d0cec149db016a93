"""A constraint satisfaction problem."""

from typing import Annotated

from pydantic import Field

from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.expressions.value_lists import report_near_values
from runner.reading.errors import Faults, warn
from runner.reading.model import RawNode, RawPairs, ShortForm
from runner.reading.nodes import Items, Pairs, is_null, scalars
from runner.topics.csp.algorithms.network import Network
from runner.topics.csp.parsing.constraints import ConstraintKeys, Reader
from runner.topics.csp.parsing.domains import read_assignment, read_variables, review_names
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.boards import read_board, recognised
from runner.topics.csp.problem.notation import Notation

Constraints = Annotated[list[ShortForm[ConstraintKeys]], Field(max_length=10_000)]


class CspKeys(Kind):
    """Variables with finite domains, and constraints on their values."""

    variables: RawNode = Field(
        description="Each variable with its domain, or a list of names that share `domain`. A domain is a list of "
        'numbers or words, a range such as `[1..4]`, or an expression such as `"range(1, 5)"`. '
        "Ties go by these orders."
    )
    domain: RawNode | None = Field(None, description="The domain of each variable that has none of its own.")
    constraints: Constraints = Field([], description="What a solution must satisfy.")
    assign: RawPairs | None = Field(
        None, description="Values that count as assigned in every question, such as the clues of a puzzle."
    )
    board: RawNode | None = Field(
        None,
        description="How to draw an assignment. With `columns` or `rows`, each variable is one of those, and has a "
        "piece at its value. A list of rows of variables, with `.` for a gap, gives each a square. `none` draws the "
        "constraint graph. By default, queens and Sudoku are recognised.",
    )

    def build(self) -> Csp:
        variables = read_variables(self.variables, self.domain)
        all_own = isinstance(self.variables, Pairs) and not any(map(is_null, self.variables.values()))
        if all_own and self.domain is not None:
            warn(self.key_place("domain"), "every variable has a domain of its own, so this one is not used")
        typed = [self.domain, *(self.variables.values() if isinstance(self.variables, Pairs) else ())]
        report_near_values(scalars(domain) for domain in typed if isinstance(domain, Items))
        names = list(variables)
        domains = list(variables.values())
        reader = Reader(variables)
        families = []
        with Faults() as faults:
            for keys in self.constraints:
                if not reader.is_full():
                    with faults.catch():
                        families.append(reader.family(keys))
            given = read_assignment(self.assign, names, domains)
        instances = [instance for family in families for instance in family.instances]
        network = Network(domains, (each for instance in instances for each in instance.constraints))
        if isinstance(self.variables, Items):
            review_names(self.variables, {variable for instance in instances for variable in instance.variables})
        notation = Notation(names, instances, Numerals.typed_in(self.node()))
        if self.board is None:
            return Csp(network, notation, families, given, lambda: recognised(network, notation))
        board = read_board(self.board, network, notation)
        return Csp(network, notation, families, given, lambda: board)
