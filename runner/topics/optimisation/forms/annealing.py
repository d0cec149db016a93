"""The blanks of simulated annealing: a row for each proposal."""

from collections.abc import Sequence

from renderers.document import Span, Text
from renderers.document.phrases import words
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Rule, by_sign, entry, exp, pick, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.prose import say
from runner.topics.optimisation.algorithms.local_search import State
from runner.topics.optimisation.forms.states import known, value_heading
from runner.topics.optimisation.problem import Landscape

_MOST_ROWS = 30


def anneal_form(
    problem: Landscape, states: Sequence[State], temperatures: Sequence[Number], numbers: Sequence[Number]
) -> Form:
    """`states` has the start, and then the proposals."""
    label = say("Annealing ends at")
    if len(temperatures) > _MOST_ROWS:
        return Form([problem.cell(("state",), label)], {"state": 1}, lines=12)
    start = Cell(("start_value",), CellType.NUMBER, say("Value at the start"))
    current, state = entry("start_value"), known(problem, states[0])
    used: list[Rule] = []  # for each proposal so far, 1 if it took a random number
    rows: list[list[Text | Span | Cell]] = []
    for t, (proposal, temperature) in enumerate(zip(states[1:], temperatures, strict=True), 1):
        value, change, p, accepted = (entry("steps", t, key) for key in ("value", "change", "p", "accepted"))
        gain = change if problem.sign > 0 else -change
        draws: dict[str, Operand] = {str(i): by_sign(p - u, 0, 0, 1) if u else 1 for i, u in enumerate(numbers[:t])}
        is_worse = by_sign(gain, 1, 0, 0)
        decision = pick(is_worse, {"0": 1, "1": pick(summed(used), draws)})
        chance = exp(smallest(gain, 0) / temperature)
        cells = [
            Cell(("steps", t, "value"), CellType.NUMBER, say("Value of proposal {step}", step=t)),
            Cell(("steps", t, "change"), CellType.NUMBER, say("Change at step {step}", step=t), rule=value - current),
            Cell(("steps", t, "p"), CellType.NUMBER, say("Probability at step {step}", step=t), rule=chance),
            Cell(("steps", t, "accepted"), CellType.TRUTH, say("Proposal {step} accepted", step=t), rule=decision),
        ]
        rows.append([str(t), problem.shown(proposal), *cells])
        used.append(is_worse)
        current = pick(accepted, {"True": value, "False": current})
        state = pick(accepted, {"True": known(problem, proposal), "False": state})
    head: list[Text] = [maths("t"), words("Proposal"), value_heading(problem), maths("Δ"), maths("p"), say("Accepted?")]
    pieces: list[Piece] = [start, Grid(head, rows, say("The proposals.")), problem.cell(("state",), label, state)]
    return Form(pieces, {"start_value": 1, "steps": 8, "state": 1}, lines=3)
