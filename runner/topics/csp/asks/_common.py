"""What the asks share: values that are assigned beforehand, and the conventions of inference."""

from typing import Annotated

from pydantic import Field

from renderers.document import Block, Text
from runner.exercise.prose import para, say
from runner.exercise.question import Question
from runner.reading.errors import SpecError, quoted, warn
from runner.reading.model import OneOf, RawPairs
from runner.topics.csp.algorithms.network import Assignment
from runner.topics.csp.parsing.domains import read_assignment
from runner.topics.csp.problem import Csp

_CHECKING_FORWARD = {
    "forward": "Forward checking goes through all the unassigned neighbours of a variable that is assigned, and no "
    "further: a variable with one value left is not yet assigned.",
    "singleton": "Forward checking goes through all the unassigned neighbours of a variable that is assigned. Whenever "
    "a domain is reduced to one value, forward checking is done from that variable too, by its "
    "constraints on two variables, but it is not yet assigned.",
}


class CspQuestion(Question[Csp]):
    assign: RawPairs | None = Field(None, description="Values that count as assigned before it starts.")

    def own_assignment(self, problem: Csp) -> Assignment:
        return read_assignment(self.assign, problem.notation.names, problem.network.domains)

    def given(self, problem: Csp) -> Assignment:
        return problem.given | self.own_assignment(problem)

    def unassigned(self, problem: Csp) -> list[int]:
        given = self.given(problem)
        return [variable for variable in problem.network.variables if variable not in given]

    def check(self, problem: Csp) -> None:
        for variable, value in self.own_assignment(problem).items():
            if problem.given.get(variable, value) != value:
                name = problem.notation.names[variable]
                message = f"the problem gives {quoted(name)} another value; to replace its 'assign', use 'with'"
                raise SpecError(self.place("assign", name), message)

    def givens(self, problem: Csp) -> list[Block]:
        if own := self.own_assignment(problem):
            return [para("Start from the assignment {values}.", values=problem.notation.assignment(own))]
        return []


class Inferring(CspQuestion):
    requeue: Annotated[str, OneOf("others", "all")] = Field(
        "others",
        description="When AC-3 revises X → Y and X loses values, whether Y → X may join the queue (`all`) or not.",
    )

    def check_requeue(self, inference: str) -> None:
        if inference != "ac3" and "requeue" in self.model_fields_set:
            warn(self.key_place("requeue"), "only AC-3 has a queue, so 'requeue' changes nothing here")

    def shared_conventions(self, problem: Csp, inference: str) -> list[Text]:
        network = problem.network
        conventions: list[Text] = [say("Variables and values are in the order listed, which also settles ties.")]
        if any(len(each.variables) == 1 for each in network.constraints):
            conventions.append(say("Constraints on a single variable are applied to its domain first."))
        if inference in _CHECKING_FORWARD:
            conventions.append(say(_CHECKING_FORWARD[inference]))
        if network.wide and inference == "none":
            conventions.append(say("A constraint is checked when all its variables are assigned."))
        elif network.wide:
            template = "A constraint on three or more variables removes values only when all but one are assigned."
            conventions.append(say(template))
        return conventions
