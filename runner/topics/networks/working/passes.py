"""The working of one step, as stages that a reader steps through beside the picture."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from operator import methodcaller

from renderers.document import Block, Figure, Paragraph, Step, Steps, Strong, Text
from renderers.maths import Math, equation, maths, ratio
from renderers.pictures.network import Note, Wiring
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.prose import bullets, derivation, joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_TERMS
from runner.topics.networks.algorithms.network import BIAS, Network
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.algorithms.passes import Trace
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.drawing import fits_a_figure, picture
from runner.topics.networks.problem.notation import input_symbol, objective_symbol, partial, symbol, weight_symbol
from runner.topics.networks.working.formulas import InNumbers, InSymbols, chain_rule

_MOST_UNITS_WORKED = 12
Formula = Callable[[InSymbols], Math]


class StepWriter:
    """Call its methods in the order of the working, and then take `blocks`."""

    def __init__(self, problem: Wired, needed: Network, trace: Trace, context: Context) -> None:
        """`needed` is the part of the network that the question depends on."""
        self._problem = problem
        self._needed = needed
        self._trace = replace(trace, deltas={unit: trace.deltas[unit] for unit in needed.units if trace.deltas})
        self._context = context
        self._numerals = context.numerals.worked
        self._units = needed.units[-_MOST_UNITS_WORKED:]
        self._stages: list[list[Block]] = []
        self._notes: dict[str | tuple[str, str], list[Note]] = defaultdict(list)
        for name, value in trace.given.items():
            self._notes[name].append(Note(context.numerals.exact_text(value), step=-1))
        self._legend = [(Note("z, o"), line("weighted sum and output"))]

    def forward(self) -> None:
        """A pass that an earlier question has worked through is only referred to."""
        trace, label = self._trace, self._context.label
        same = (*trace.given.items(), *((u, *trace.network.weights[u].items()) for u in trace.sums))
        worked = self._context.worked
        firsts = {worked.setdefault(("forward", same, unit, trace.outputs[unit]), label) for unit in self._units}
        earlier = None if label in firsts or len(firsts) > 1 else firsts.pop()
        for unit in self._units:
            self._note(unit, "z", trace.sums[unit])
            self._note(unit, "o", trace.outputs[unit])
            if earlier is None:
                self._stage(say("Forward through {unit}.", unit=unit), self._through(unit))
        if earlier is not None:
            values = [self._numerals.equation(symbol("outputs", u), value=trace.outputs[u]) for u in self._units]
            found = say("It is that of question {label}: {values}.", label=earlier, values=series(values))
            self._stages.append([Paragraph(sentences(Strong(say("The forward pass.")), found))])

    def loss(self, objective: Objective) -> None:
        lines = [self._probability(unit) for unit in self._trace.probabilities if unit in self._units]
        lines.append(self._line([maths("L")], lambda f: f.loss(objective), self._trace.loss))
        self._stage(say("The loss."), bullets(lines))

    def backward(self, objective: Objective) -> None:
        top = objective_symbol(objective)
        name = "L" if objective.sort != "output" else f"o({next(iter(objective.target))})"
        self._legend += [
            (Note("δ", backward=True), f"∂{name}/∂z"),
            (Note(line("under a weight"), backward=True), f"∂{name}/∂w"),
        ]
        for unit in reversed(self._units):
            self._note(unit, "δ", self._trace.deltas[unit], backward=True)
            lines = []
            for source, gradient in list(self._trace.gradients[unit].items())[:MOST_TERMS]:
                weight = weight_symbol(unit, source)
                sides = [partial(top, weight), chain_rule(objective, symbol("sums", unit), weight)]
                lines.append(self._line(sides, methodcaller("gradient", unit, source), gradient))
                if source != BIAS:
                    self._notes[unit, source].append(Note(self._numerals.text(gradient), True, len(self._stages)))
            self._stage(say("Back through {unit}.", unit=unit), *self._delta(unit, objective), bullets(lines))

    def by_inputs(self, objective: Objective) -> None:
        top = objective_symbol(objective)
        lines = [
            self._line([partial(top, input_symbol(name))], methodcaller("by_input", name), value)
            for name, value in list(self._trace.inputs.items())[:MOST_TERMS]
        ]
        self._stage(say("Back to the inputs."), bullets(lines))

    def update(self, rate: Number) -> None:
        lines = [
            self._line([], methodcaller("update", unit, source, rate), value, weight_symbol(unit, source))
            for unit in reversed(self._units)
            for source, value in list(self._trace.weights[unit].items())[:MOST_TERMS]
        ]
        self._stage(say("The update."), bullets(lines))

    def blocks(self, caption: Text) -> list[Block]:
        network = self._trace.network
        if not fits_a_figure(network):
            is_cut = self._units != self._needed.units or max(map(len, network.weights.values())) > MOST_TERMS
            template = "The working is shown for at most {units} units, the last ones, and {weights} weights of each."
            cut = [para(template, units=_MOST_UNITS_WORKED, weights=MOST_TERMS)] if is_cut else []
            return [*cut, Steps(None, [*map(Step, self._stages)])]
        whole = self._picture()
        figure = Figure(whole, caption, line("The network, with the numbers of the working written on it."))
        return [Steps(figure, [Step(blocks, frame=replace(whole, step=i)) for i, blocks in enumerate(self._stages)])]

    def as_row(self) -> Step:
        """The whole forward pass in brief, as one row of a truth table."""
        trace = self._trace
        lines = []
        for unit in self._units:
            self._note(unit, "z", trace.sums[unit])
            self._note(unit, "o", trace.outputs[unit])
            sign, numbers = self._numbers(methodcaller("weighted_sum", unit), trace.sums[unit])
            z = maths("{}" + sign + "{}", symbol("sums", unit), numbers)
            o = self._numerals.equation(symbol("outputs", unit), value=trace.outputs[unit])
            lines.append(say("{sum}, so {output}", sum=z, output=o))
        given = joined(maths("{} = {}", input_symbol(name), value) for name, value in trace.given.items())
        frame = self._picture() if fits_a_figure(trace.network) else None
        return Step([Paragraph(Strong(say("For {inputs}.", inputs=given)), lead=True), bullets(lines)], frame=frame)

    def _picture(self) -> Wiring:
        is_first = self._trace.number == 1
        numerals = self._problem.numerals if is_first else self._numerals
        return replace(picture(self._trace.network, numerals, self._notes, rounds=not is_first), legend=self._legend)

    def _through(self, unit: str) -> Block:
        z = self._line([symbol("sums", unit)], lambda f: f.weighted_sum(unit), self._trace.sums[unit])
        return bullets([z, self._line([symbol("outputs", unit)], lambda f: f.output(unit), self._trace.outputs[unit])])

    def _probability(self, unit: str) -> Math:
        value = self._trace.probabilities[unit]
        self._note(unit, "p", value)
        self._legend[0] = (Note("z, o, p"), line("weighted sum, output and softmax"))
        return self._line([symbol("probabilities", unit)], lambda f: f.probability(unit), value)

    def _delta(self, unit: str, objective: Objective) -> list[Block]:
        """The chain rule, then its factors in symbols, and then in numbers, each on a line of its own."""
        z, o = symbol("sums", unit), symbol("outputs", unit)
        is_start = objective.sort == "output" and unit in objective.target
        sides: list[Math | tuple[str, Math]] = [partial(o, z) if is_start else chain_rule(objective, o, z)]
        symbols = InSymbols(self._trace).delta(unit, objective)
        if objective.cancels_slope(self._needed, unit):
            t = symbol("target", unit)
            spread = maths("{} · (1 − {})", o, o)
            symbols = maths("{} · {} = {}", ratio(maths("{} − {}", o, t), spread), spread, symbols)
        numbers = self._numbers(lambda f: f.delta(unit, objective), self._trace.deltas[unit])
        sides += [symbols] if symbols == numbers[1] else [symbols, numbers]
        return [derivation(symbol("deltas", unit), *sides)]

    def _numbers(self, formula: Formula, value: Number) -> tuple[str, Math]:
        """The formula in numbers with its result, and the sign that goes before them."""
        writer = InNumbers(self._trace, self._numerals)
        working, result = formula(writer), self._numerals.of(value)
        sign = "≈" if (writer.is_rounded and value) or self._numerals.rounds(value) else "="
        if working == result:
            return sign, result
        return "≈" if writer.is_rounded else "=", maths("{}" + sign + "{}", working, result)

    def _line(self, sides: list[Math], formula: Formula, value: Number, assigns: Math | None = None) -> Math:
        """`sides = symbols = numbers = value`, after `assigns ←` for an update."""
        sign, numbers = self._numbers(formula, value)
        whole = maths("{}" + sign + "{}", equation(*sides, formula(InSymbols(self._trace))), numbers)
        return maths("{} ← {}", assigns, whole) if assigns else whole

    def _note(self, unit: str, letter: str, value: Number, backward: bool = False) -> None:
        """Writes a number on the picture, from the next stage on."""
        text = f"{letter} {self._numerals.relation(value)} {self._numerals.text(value)}"
        self._notes[unit].append(Note(text, backward, len(self._stages)))

    def _stage(self, title: Text, *blocks: Block) -> None:
        self._stages.append([Paragraph(Strong(title), lead=True), *blocks])


def left_aside(whole: Network, needed: Network, objective: Objective) -> list[Block]:
    """Why some units have no working."""
    others = [unit for unit in whole.units if unit not in needed.weights]
    template = "Since {result} does not depend on {units}, the gradients there are 0."
    return [para(template, result=objective_symbol(objective), units=series(others, "or"))] if others else []
