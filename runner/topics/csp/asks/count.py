"""The number of solutions."""

from collections.abc import Mapping
from typing import ClassVar

from renderers.document import Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import say
from runner.topics.csp.algorithms.counting import Counting
from runner.topics.csp.asks._common import CspQuestion
from runner.topics.csp.problem import Csp
from runner.topics.csp.working.tallies import Tallying


class CountSolutions(CspQuestion):
    """How many solutions there are, counted by cases. The key lists them if they are few. Answer: `solutions`."""

    subject = "Number of solutions"
    headlines = ("solutions",)
    differences: ClassVar[Mapping[str, str]] = {"solutions": "the number of solutions is {new}, not {old}"}
    advice = "assign some variables, or split a wide constraint into narrower ones"
    prompt_suffices = True
    computed_by = (Counting,)

    def wording(self, problem: Csp) -> Text:
        if self.own_assignment(problem):
            return say("In how many ways can the assignment below be completed to a solution?")
        return say("How many solutions are there?")

    def form(self, problem: Csp) -> Form:
        return Form([Cell(("solutions",), CellType.NUMBER, say("Solutions"))], {"solutions": 1}, lines=6)

    def answer(self, problem: Csp, context: Context) -> Answer:
        counting = Counting(problem.network, self.given(problem), context.budget)
        tallying = Tallying(problem, counting)
        return Answer({"solutions": counting.total}, lambda: tallying.write_up(context), sketch=tallying.sketch)
