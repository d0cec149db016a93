"""Simulated annealing, with the proposals and the random numbers given."""

import re
from collections.abc import Sequence
from itertools import chain

from pydantic import Field

from renderers.document import Block, Span, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from runner.algebra.notation import printed
from runner.algebra.reading import read_formula
from runner.algebra.values import recognised, value_at
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Path, Rule, by_sign, entry, exp, pick, smallest, summed
from runner.exercise.form import Cell, CellType, Form, Grid, Piece
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import counted, joined, para, say
from runner.exercise.question import MOST_LINES, Mistakes, Question, old_to_new
from runner.exercise.random_numbers import RandomNumber, numbers_given
from runner.expressions import formulas
from runner.expressions.expression import Expression, Scope
from runner.reading.errors import SpecError, quoted
from runner.reading.model import RawNode
from runner.reading.nodes import Items, Scalar
from runner.topics.optimisation.algorithms.local_search import State, anneal
from runner.topics.optimisation.forms import states
from runner.topics.optimisation.forms.states import known, value_heading
from runner.topics.optimisation.parsing.roads import positive
from runner.topics.optimisation.problem import Landscape
from runner.topics.optimisation.working import annealing

_MOST_ROWS = 30


class Anneal(Question[Landscape]):
    """Simulated annealing. A worse proposal is accepted if the next random number is less than exp(−|change| / T).

    Answer: `steps`, each with the proposal's `value`, its `change` from the current value, `p` and `accepted`;
    `start_value`; the last `state` and its `value`.
    """

    subject = "Simulated annealing"

    start: RawNode = Field(description="The first state.")
    proposals: list[RawNode] = Field(
        min_length=1, max_length=MOST_LINES, description="The states to try, in order. They need not be neighbours."
    )
    temperatures: RawNode = Field(
        description="One for each proposal, or an expression in `t`, which counts from 1. It may also be a formula "
        "with `ln`, `exp` or `sqrt`, such as `10 / ln(1 + t)`."
    )
    random: list[RandomNumber] = Field(
        [],
        max_length=MOST_LINES,
        description="One for each proposal that is worse. Give spare ones, so that their count is no hint.",
    )

    headlines = ("state", "value")
    prompt_suffices = True
    computed_by = (anneal,)
    differences = old_to_new(state="annealing ends at", value="the last value")

    def _states(self, problem: Landscape) -> list[State]:
        """The start, and then the proposals."""
        return [problem.read(node) for node in (self.start, *self.proposals)]

    def _schedule(self) -> tuple[Math, list[Number]]:
        """The expression in t as it is printed, and its value for each proposal."""
        text, times = self.temperatures, range(1, len(self.proposals) + 1)
        if not isinstance(text, Scalar):
            raise SpecError(text.place, "'temperatures' is a list, or an expression in t such as 10 / t")
        if not re.search("ln|log|exp|sqrt|√", text):
            schedule = Expression(text, Scope(["t"], lambda values: f"t = {values[0]}", numbers=["t"]), "number")
            return formulas.formula(schedule), [schedule.evaluate((t,)) + 0 for t in times]
        try:  # an expression is exact, so only a formula has these functions
            formula = read_formula(text, ["t"])
            return printed(formula), [recognised(value_at(formula, {"t": t})) for t in times]
        except (ValueError, OverflowError) as reason:
            raise SpecError(text.place, f"cannot work out {quoted(text)} for each t from 1: {reason}") from None

    def _temperatures(self) -> list[Number]:
        count, place = len(self.proposals), self.temperatures.place
        if isinstance(self.temperatures, Items):
            if len(self.temperatures) < count:
                raise SpecError(place, f"'temperatures' needs one for each proposal, {count} in all")
            return [positive(text, "temperature") for text in self.temperatures][:count]
        _, temperatures = self._schedule()
        for t, temperature in enumerate(temperatures, 1):
            if temperature <= 0:
                shown = DECIMALS.text(temperature)
                raise SpecError(place, f"the temperature at t = {t} is {shown}; it must stay above 0")
        return temperatures

    def check(self, problem: Landscape) -> None:
        self._states(problem)
        self._temperatures()

    def wording(self, problem: Landscape) -> Text:
        return say("Run simulated annealing. Which proposals are accepted, and at which state does it end?")

    def givens(self, problem: Landscape) -> list[Block]:
        start, *proposals = map(problem.shown, self._states(problem))
        if isinstance(self.temperatures, Items):
            temperatures = joined(map(DECIMALS.exact, self._temperatures()))
            template = "The temperatures {T} are {values}." if proposals[1:] else "The temperature {T} is {values}."
            heat = say(template, T=maths("T"), values=temperatures)
        else:
            formula = maths("T = {}", self._schedule()[0])
            heat = say("At step {t}, from 1, the temperature is {formula}.", t=maths("t"), formula=formula)
        template = "Start at {state}. The proposals are {proposals}. {temperatures}"
        if len(proposals) == 1:
            template = "Start at {state}. The proposal is {proposals}. {temperatures}"
        told: list[Block] = [para(template, state=start, proposals=joined(proposals), temperatures=heat)]
        return [*told, numbers_given(self.random)] if self.random else told

    def conventions(self, problem: Landscape) -> list[Text]:
        return [
            say("The change {change} is the proposal's value less the current state's.", change=maths("Δ")),
            say("A proposal that is no worse is accepted, with {p}, and uses no random number.", p=maths("p = 1")),
            say("A worse one is accepted if the next random number is less than {p}.", p=maths("p = exp(−‹Δ› / T)")),
        ]

    def form(self, problem: Landscape) -> Form:
        return _form(problem, self._states(problem), self._temperatures(), self.random)

    def mistaken_answers(self, problem: Landscape, answer: Answer, budget: Budget) -> Mistakes:
        start, *proposals = self._states(problem)
        for state in chain(proposals, problem.neighbours(start)):
            yield {"start_value": problem.value(state)}, say("It is the value of {state}.", state=problem.shown(state))

    def answer(self, problem: Landscape, context: Context) -> Answer:
        start, *proposals = self._states(problem)
        trials = anneal(problem, start, proposals, self._temperatures(), self.random, context.budget)
        if len(trials) < len(proposals):
            message = f"this proposal is worse, and 'random' has only {counted(len(self.random), 'number')}; add more"
            raise SpecError(self.place("proposals", len(trials)), message)
        last = next((trial.proposal for trial in reversed(trials) if trial.accepted), start)
        data = {
            "start_value": problem.value(start),
            "steps": [
                {"value": trial.value, "change": trial.change, "p": trial.p, "accepted": trial.accepted}
                for trial in trials
            ],
            "state": problem.stored(last),
            "value": problem.value(last),
        }
        written: dict[Path, State] = {("state",): last}
        return Answer(
            data,
            lambda: annealing.write_up(problem, start, trials, last, context.numerals),
            entries=lambda: states.entries(problem, written),
            leeway=lambda: states.leeway(problem, written),
            steps=len(trials),
        )


def _form(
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
