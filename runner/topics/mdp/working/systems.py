"""A policy's linear equations, and their solution."""

from collections.abc import Callable

from renderers.document import Block, Figure, Paragraph, Table, Text
from renderers.maths import Math, chain, displayed, maths
from runner.basics.numbers import Number
from runner.exercise.prose import counted, lead, para, say, series, shortened
from runner.topics.mdp.algorithms.evaluation import Evaluation, substitution
from runner.topics.mdp.algorithms.process import Linear
from runner.topics.mdp.blanks import LINES_FOR_EQUATIONS
from runner.topics.mdp.working import showing
from runner.topics.mdp.working.pen import Pen

_MOST_EQUATIONS = 16
_MOST_BY_HAND = 6


def of_evaluation(pen: Pen, evaluation: Evaluation) -> list[Block]:
    symbol = maths("V^π")
    blocks = [
        lead("Under a fixed policy there is no maximum to take, so each state has a linear equation:"),
        Paragraph(displayed(maths("V^π(s) = Σ_{s′} T(s, π(s), s′) · (R(s, π(s), s′) + γ · V^π(s′))"))),
        *solved(pen, evaluation, symbol),
    ]
    if (world := showing.value_map(pen)) and not world.fits(8, 16):
        picture = world.picture([showing.value_panel(pen, world, evaluation.values)])
        blocks.append(Figure(picture, say("The policy's values."), showing.told(pen, evaluation.values)))
    return [*blocks, showing.outcome(pen, say("Under this policy:"), symbol, evaluation.values)]


def solved(pen: Pen, evaluation: Evaluation, symbol: Math) -> list[Block]:
    """The equations and, if they are few, the steps that solve them. A policy's are shown only once."""
    key = (pen.problem, *evaluation.policy.items())
    if (label := pen.context.worked.setdefault(key, pen.context.label)) != pen.context.label:
        return [para("This policy's equations are solved in question {label}.", label=label)]
    blocks: list[Block] = []
    if evaluation.idle:
        template = "From {states}, the policy goes on for ever with no rewards, which is worth 0."
        blocks.append(para(template, states=series(evaluation.idle, most=12)))
    if not evaluation.equations:
        return blocks
    rows = _equations(pen, evaluation, symbol)
    blocks.append(Table([say("Action"), say("Equation")], shortened(rows, _MOST_EQUATIONS)))
    if sum(bool(right.weights) for right in evaluation.equations.values()) > _MOST_BY_HAND:
        count = counted(len(rows), "linear equation")
        return [*blocks, para("Solving these {equations} together gives the values.", equations=count)]
    return blocks + _by_substitution(pen, evaluation, symbol)


def sketch(pen: Pen, evaluation: Evaluation, symbol: Math) -> list[Block]:
    return [Paragraph(equation) for _, equation in _equations(pen, evaluation, symbol)[: LINES_FOR_EQUATIONS // 2]]


def _equations(pen: Pen, evaluation: Evaluation, symbol: Math) -> list[list[Text]]:
    def value(state: str) -> Math:
        return pen.problem.of(symbol, state) if state in evaluation.equations else maths("0")

    rows: list[list[Text]] = []
    for state in evaluation.equations:
        action = evaluation.policy[state]
        right = pen.expectation(pen.problem.process.outcomes(state, action), value)
        rows.append([action, maths("{} = {}", value(state), right)])
    return rows


def _by_substitution(pen: Pen, evaluation: Evaluation, symbol: Math) -> list[Block]:
    numerals = pen.numerals

    def unknown(state: str) -> Math:
        return pen.problem.of(symbol, state)

    def stated(state: str, right: Linear) -> Math:
        relation = numerals.relation(right.constant, *right.weights.values())
        return maths(f"{{}} {relation} {{}}", unknown(state), _sum(pen, right, unknown))

    def put_in(state: str, right: Linear) -> Math:
        values = evaluation.values
        shown: list[Number] = [right.constant, *right.weights.values(), *(values[to] for to in right.weights)]
        numbers = _sum(pen, right, lambda to: numerals.of(values[to]))
        left = maths(f"{{}} {numerals.relation(*shown)} {{}}", unknown(state), numbers)
        return numerals.equation(left, value=values[state], rough=any(map(numerals.rounds, shown)))

    forwards: list[list[Text]] = []
    backwards: list[list[Text]] = []
    known: set[str] = set()
    for state, (equation, alone) in substitution(evaluation.equations).items():
        own = evaluation.equations[state]
        if state in equation.weights:
            forwards.append(
                [say("{equation}, so {solved}", equation=stated(state, equation), solved=stated(state, alone))]
            )
        elif own.weights and own.weights.keys() <= known:
            forwards.append([put_in(state, own)])
        elif own.weights or not pen.problem.world or state not in pen.problem.world.exits:
            forwards.append([stated(state, equation)])
        if alone.weights:
            backwards.insert(0, [put_in(state, alone)])
        else:
            known.add(state)
    blocks: list[Block] = []
    if forwards:
        blocks += [
            lead("Multiply out, and put each result into the equations after it:"),
            Table([], forwards, style="bare"),
        ]
    if backwards:
        blocks += [lead("Then work backwards:"), Table([], backwards, style="bare")]
    return blocks


def _sum(pen: Pen, right: Linear, value: Callable[[str], Math]) -> Math:
    terms = [pen.numerals.of(right.constant)] if right.constant or not right.weights else []
    for state, weight in right.weights.items():
        terms.append(value(state) if weight == 1 else maths("{} · {}", pen.numerals.of(weight), value(state)))
    return chain("+", terms)
