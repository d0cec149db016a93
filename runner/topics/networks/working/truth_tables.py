"""The working of a truth table: a forward pass for each row."""

from collections.abc import Sequence

from renderers.document import Block, Result, Steps, Table, Text
from renderers.document.phrases import words
from runner.exercise.answer import Context
from runner.exercise.prose import lead, para, say
from runner.exercise.shortening import rows_for
from runner.topics.networks.algorithms.passes import Trace
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import input_symbol, symbol
from runner.topics.networks.working.passes import StepWriter

_MOST_ROWS_WORKED = 16
_MOST_ROWS_SHOWN = 64
_MOST_UNITS_SHOWN = 6


def truth_table_working(problem: Wired, traces: Sequence[Trace], context: Context) -> list[Block]:
    network, numerals = traces[0].network, context.numerals.worked
    units = network.units[-_MOST_UNITS_SHOWN:]

    def row(trace: Trace) -> list[Text]:
        return [*map(str, trace.given.values()), *(numerals.marked(trace.outputs[unit]) for unit in units)]

    steps = [StepWriter(problem, network, trace, context).as_row() for trace in traces[:_MOST_ROWS_WORKED]]
    later = [para("The later rows go the same way.")] if len(traces) > _MOST_ROWS_WORKED else []
    head = [*map(input_symbol, network.inputs), *(symbol("outputs", unit) for unit in units)]
    table = Table(head, rows_for(traces, row, _MOST_ROWS_SHOWN), align="c" * len(head))
    if gate := _gate(traces, units[-1]):
        opening = lead("The unit {unit} computes the {gate} of the inputs.", unit=units[-1], gate=gate)
    else:
        opening = lead("The unit {unit} has the outputs in the last column.", unit=units[-1])
    return [
        Steps(None, steps, frame_caption=say("The forward pass for these inputs.")),
        *later,
        Result([opening, table]),
    ]


def _gate(traces: Sequence[Trace], unit: str) -> str:
    """The usual name of the unit's function, if it has one."""
    size = len(traces[0].given)
    ones = [sum(trace.given.values()) for trace in traces]
    gates = {
        "AND": [n == size for n in ones],
        "OR": [n > 0 for n in ones],
        "NAND" if size > 1 else "NOT": [n < size for n in ones],
        "NOR": [n == 0 for n in ones],
        "XOR": [n % 2 == 1 for n in ones],
        "XNOR": [n % 2 == 0 for n in ones],
        words("majority"): [2 * n > size for n in ones],
    }
    outputs = [trace.outputs[unit] for trace in traces]
    return next((name for name, column in gates.items() if column == outputs and (size > 1 or name == "NOT")), "")
