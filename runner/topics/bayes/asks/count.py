"""The size of a net, beside that of the full table."""

from renderers.document import Block, Span, Text
from renderers.document.phrases import words
from renderers.maths import Math, chain, equation, maths, scripted
from runner.basics.budget import Budget
from runner.basics.grouping import grouped
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import entry, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import counted, lead, para, result, say, series
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.exercise.shortening import MOST_ROWS, total
from runner.topics.bayes.algorithms.factors import Variable, free_parameters, size
from runner.topics.bayes.problem import TRUTHS, Net, notation
from runner.topics.bayes.working.common import cut_table

_MOST_LISTED = 20


def _by_size(net: Net) -> dict[int, list[Variable]]:
    return grouped((len(variable.values), variable) for variable in net.parents)


class Count(Question[Net]):
    """How many numbers a net needs.

    Answer: `parameters`, how many probabilities can be chosen freely; `free`, the same for each variable's table;
    `joint`, the rows of the full table.
    """

    subject = "Number of parameters"
    kinds = ("bayes_net",)
    headlines = ("parameters", "joint")
    easily_confused = ("parameters", "joint")
    prompt_suffices = True
    computed_by = (free_parameters,)
    differences = old_to_new(
        parameters="free parameters", joint="rows of the joint table", free="free parameters of {name}"
    )

    def wording(self, problem: Net) -> Text:
        return say("How many free parameters does the net have, and how many rows has the full joint table?")

    def givens(self, problem: Net) -> list[Block]:
        if problem.tables or all(variable.values == TRUTHS for variable in problem.parents):
            return []
        groups = [
            say("{count} for {variables}", count=count, variables=series(map(notation.name, variables), most=None))
            for count, variables in _by_size(problem).items()
        ]
        return [para("The number of values is {sizes}.", sizes=series(groups))]

    def conventions(self, problem: Net) -> list[Text]:
        return [say("A probability that follows from the others in its row is not a free parameter.")]

    def form(self, problem: Net) -> Form:
        each = [
            Cell(("free", name), CellType.NUMBER, say("Free parameters of {variable}", variable=name))
            for name in list(problem.variables)[:_MOST_LISTED]
        ]
        rows: list[list[Text | Span | Cell]] = [[str(cell.path[1]), cell] for cell in each]
        rule = summed(entry("free", name) for name in problem.variables)
        pieces = [
            Cell(("parameters",), CellType.NUMBER, say("Free parameters"), rule=rule),
            Cell(("joint",), CellType.NUMBER, say("Rows of the joint table")),
        ]
        grid = Grid([words("Variable"), words("Free parameters")], rows)
        return Form([grid, *pieces], {"parameters": 2, "joint": 1}, lines=3)

    def mistaken_answers(self, problem: Net, answer: Answer, budget: Budget) -> Mistakes:
        entries = sum(size([variable, *parents]) for variable, parents in problem.parents.items())
        free = answer.data["joint"] - 1
        yield {"parameters": entries, "joint": entries}, say("It counts every entry of the variables' tables.")
        yield {"parameters": free, "joint": free}, say("It counts the free parameters of the joint table.")
        yield {"joint": sum(len(each.values) for each in problem.parents)}, say("It adds the numbers of values.")

    def answer(self, problem: Net, context: Context) -> Answer:
        free = free_parameters(problem.parents)
        parameters = sum(free.values())
        joint = size(problem.parents)

        def working(variable: Variable) -> Math:
            rows = [len(parent.values) for parent in problem.parents[variable]] or [1]
            return equation(chain("·", [*rows, maths("({} − 1)", len(variable.values))]), free[variable])

        def sums() -> list[Block]:
            powers = [
                scripted(count, above=len(each)) if each[1:] else count for count, each in _by_size(problem).items()
            ]
            adding = equation(total(list(free.values())), parameters)
            template = "In all, that is {sum}. The joint table has a row for each combination of values: {rows}."
            return [para(template, sum=adding, rows=equation(chain("·", powers), joint))]

        def write_up() -> list[Block]:
            head = [words("Variable"), words("Parents"), words("Free parameters")]
            rows = (
                [notation.name(variable), notation.listing(above) if above else words("none"), working(variable)]
                for variable, above in problem.parents.items()
            )
            return [
                lead(
                    "A table has a row for each combination of the parents' values. All but one entry of a row is free."
                ),
                cut_table(head, rows, len(free), MOST_ROWS),
                *sums(),
                result(
                    "The net has {parameters}. The full joint table has {rows}.",
                    parameters=counted(parameters, "free parameter"),
                    rows=counted(joint, "row"),
                ),
            ]

        data = {"parameters": parameters, "joint": joint, "free": {each.name: count for each, count in free.items()}}
        return Answer(data, write_up, sketch=sums)
