"""The number of a network's parameters."""

from itertools import pairwise
from math import prod

from renderers.document import Block, Table, Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.budget import Budget
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import entry
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import lead, result, say
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.exercise.shortening import rows_for
from runner.topics.networks.algorithms.network import BIAS
from runner.topics.networks.problem import Shape, Wired


@frozen
class Group:
    """Units with the same number of sources: a layer, or one unit."""

    name: str
    units: int
    sources: int
    biases: int


def groups_of(problem: Shape | Wired) -> list[Group]:
    if isinstance(problem, Shape):
        pairs = enumerate(pairwise(problem.layers), 1)
        return [Group(str(i), size, before, size * problem.bias) for i, (before, size) in pairs]
    network = problem.network
    return [Group(unit, 1, len(network.sources(unit)), int(BIAS in row)) for unit, row in network.weights.items()]


class CountParameters(Question[Shape | Wired]):
    """How many numbers training can change. Answer: `parameters`, which is `weights` plus `biases`."""

    subject = "Number of parameters"
    headlines = ("parameters",)
    easily_confused = ("weights", "biases", "parameters")
    prompt_suffices = True
    computed_by = (groups_of,)
    differences = old_to_new(parameters="the number of parameters")

    def wording(self, problem: Shape | Wired) -> Text:
        return say("How many parameters does the network have?")

    def conventions(self, problem: Shape | Wired) -> list[Text]:
        return [say("Each weight and each bias is a parameter, even if it is 0.")]

    def form(self, problem: Shape | Wired) -> Form:
        cells = [
            Cell(("weights",), CellType.NUMBER, say("Weights, without biases")),
            Cell(("biases",), CellType.NUMBER, say("Biases")),
            Cell(("parameters",), CellType.NUMBER, say("Parameters"), rule=entry("weights") + entry("biases")),
        ]
        has_biases = (
            problem.bias if isinstance(problem, Shape) else any(BIAS in row for row in problem.network.weights.values())
        )
        return Form(cells, {"weights": 1, "biases": 1, "parameters": 2} if has_biases else {"parameters": 1}, lines=2)

    def mistaken_answers(self, problem: Shape | Wired, answer: Answer, budget: Budget) -> Mistakes:
        groups = groups_of(problem)
        weights = answer.data["weights"]
        biases = {"It counts one bias in all.": 1}
        if isinstance(problem, Shape):
            biases["It counts one bias for each layer after the inputs."] = len(groups)
            biases["It gives a bias to every unit and every input."] = sum(problem.layers)
            yield {"weights": prod(problem.layers)}, say("It multiplies the sizes of all the layers.")
        for mistake, count in biases.items():
            yield {"biases": count, "parameters": weights + count}, say(mistake)
        last = groups[-1].units * groups[-1].sources
        without = {"weights": weights - last, "parameters": answer.data["parameters"] - last}
        yield without, say("It leaves out the weights of the last layer or unit.")

    def answer(self, problem: Shape | Wired, context: Context) -> Answer:
        groups = groups_of(problem)
        weights, biases = sum(group.units * group.sources for group in groups), sum(group.biases for group in groups)
        data = {"parameters": weights + biases, "weights": weights, "biases": biases}
        return Answer(data, lambda: _write_up(groups, isinstance(problem, Shape), weights, biases))


def _write_up(groups: list[Group], in_layers: bool, weights: int, biases: int) -> list[Block]:
    def row(group: Group) -> list[Text]:
        product = maths("{} · {} = {}", group.sources, group.units, group.sources * group.units)
        return [group.name, product if in_layers else str(group.sources), str(group.biases)]

    if in_layers:
        opening = lead("Each unit of a layer has one weight for each value of the layer before.")
    else:
        opening = lead("Each unit has one weight for each of its sources.")
    head = [say("Layer after the inputs") if in_layers else say("Unit"), say("Weights"), say("Biases")]
    rows = [*rows_for(groups, row), [say("In all"), str(weights), str(biases)]]
    whole = maths("{} + {} = {}", weights, biases, weights + biases)
    return [opening, Table(head, rows, align="lrr"), result("The number of parameters is {sum}.", sum=whole)]
