"""How large a state space is."""

from itertools import accumulate

from renderers.document import Block, Strong, Table, Text
from renderers.document.phrases import words
from renderers.maths import equation
from runner.basics.breadth_first import BreadthFirst
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import counted, para, result, say
from runner.exercise.question import Question
from runner.exercise.shortening import shortened, total
from runner.topics.search.algorithms.spaces import layers
from runner.topics.search.problem import Searchable


class CountStates(Question[Searchable]):
    """How many states can be reached. Goals are expanded too.

    Answer: `states`.
    """

    subject = "Size of the state space"
    headlines = ("states",)
    prompt_suffices = True
    computed_by = (BreadthFirst, layers)

    def wording(self, problem: Searchable) -> Text:
        return say("How many states can be reached from the start?")

    def conventions(self, problem: Searchable) -> list[Text]:
        return [say("The start counts as a state, and moves out of a goal count too.")]

    def form(self, problem: Searchable) -> Form:
        return Form([Cell(("states",), CellType.NUMBER, say("Number of states"))], {"states": 1}, lines=6)

    def answer(self, problem: Searchable, context: Context) -> Answer:
        sizes = [len(layer) for layer in layers(problem, context.budget)]
        return Answer({"states": sum(sizes)}, lambda: _write_up(sizes), sketch=lambda: _sketch(sizes))


def _sketch(sizes: list[int]) -> list[Block]:
    return [para("By the fewest moves that reach them: {sum}.", sum=equation(total(sizes), sum(sizes)))]


def _write_up(sizes: list[int]) -> list[Block]:
    totals = zip(sizes, accumulate(sizes), strict=True)
    rows = [[str(moves), f"{new:,}", f"{so_far:,}"] for moves, (new, so_far) in enumerate(totals)]
    caption = say("The states, by the fewest moves that reach them.")
    return [
        Table([words("Moves"), words("New states"), words("So far")], shortened(rows), caption, "rrr"),
        result("{states} can be reached, counting the start.", states=Strong(counted(sum(sizes), "state"))),
    ]
