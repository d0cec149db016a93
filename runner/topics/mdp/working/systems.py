"""A policy's linear equations, and their solution."""

from collections.abc import Mapping

from renderers.document import Block, Figure, Paragraph, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, maths
from runner.exercise.prose import counted, lead, para, say, series
from runner.exercise.shortening import shortened
from runner.topics.mdp.algorithms.evaluation import Evaluation, substitution
from runner.topics.mdp.algorithms.process import Linear, Mixed, Values
from runner.topics.mdp.forms.blanks import LINES_FOR_EQUATIONS
from runner.topics.mdp.working import results, showing
from runner.topics.mdp.working.backup_format import BackupFormat, bellman, choice_name

_MOST_BY_HAND = 6


def of_evaluation(backup_format: BackupFormat, evaluation: Evaluation) -> list[Block]:
    symbol = maths("V^π")
    formula = "V^π(s) = Σ_{s′} T(s, π(s), s′) · (R(s, π(s), s′) + γ · V^π(s′))"
    if any(isinstance(choice, Mixed) for choice in evaluation.policy.values()):
        formula = "V^π(s) = Σ_a π(a | s) · Σ_{s′} T(s, a, s′) · (R(s, a, s′) + γ · V^π(s′))"
    blocks = [
        *bellman(
            say("Under a fixed policy there is no maximum to take, so each state has a linear equation."),
            maths(formula),
        ),
        *solved(backup_format, evaluation, symbol),
    ]
    if world := backup_format.problem.map_within(*showing.WITH_VALUES):
        picture = world.picture([showing.value_panel(backup_format, world, evaluation.values)])
        blocks.append(
            Figure(picture, say("The policy's values."), showing.alt_text(backup_format.numerals, evaluation.values))
        )
    return [*blocks, results.outcome(backup_format, say("Under this policy:"), [(symbol, evaluation.values)])]


def solved(backup_format: BackupFormat, evaluation: Evaluation, symbol: Math) -> list[Block]:
    """The equations and, if they are few, the steps that solve them. A policy's are shown only once."""
    if label := backup_format.context.shown_earlier((backup_format.problem, *evaluation.policy.items())):
        values = results.listed(backup_format, (symbol, evaluation.values))
        return [para("This policy's equations are solved in question {label}: {values}.", label=label, values=values)]
    blocks: list[Block] = []
    if evaluation.idle:
        template = "From {states}, the policy goes on for ever with no rewards, which is worth 0."
        blocks.append(para(template, states=series(evaluation.idle, most=12)))
    if not evaluation.equations:
        return blocks
    rows = _equations(backup_format, evaluation, symbol)
    blocks.append(Table([say("Action"), say("Equation")], shortened(rows)))
    if sum(bool(right.weights) for right in evaluation.equations.values()) > _MOST_BY_HAND:
        count = counted(len(rows), "linear equation")
        return [*blocks, para("Solving these {equations} together gives the values.", equations=count)]
    return blocks + _by_substitution(backup_format, evaluation, symbol)


def sketch(backup_format: BackupFormat, evaluation: Evaluation, symbol: Math) -> list[Block]:
    return [
        Paragraph(equation) for _, equation in _equations(backup_format, evaluation, symbol)[: LINES_FOR_EQUATIONS // 2]
    ]


def _equations(backup_format: BackupFormat, evaluation: Evaluation, symbol: Math) -> list[list[Text]]:
    def value(state: str) -> Math:
        return backup_format.problem.of(symbol, state) if state in evaluation.equations else maths("0")

    return [
        [choice_name(choice), maths("{} = {}", value(state), backup_format.of_choice(state, choice, value))]
        for state, choice in evaluation.policy.items()
        if state in evaluation.equations
    ]


def _by_substitution(backup_format: BackupFormat, evaluation: Evaluation, symbol: Math) -> list[Block]:
    algebra = _Algebra(backup_format, symbol, evaluation.values)
    exits = backup_format.problem.world.exits if backup_format.problem.world else {}
    forwards: list[list[Text]] = []
    backwards: list[list[Text]] = []
    done: dict[str, Linear] = {}
    for state, (equation, alone) in substitution(evaluation.equations).items():
        own = evaluation.equations[state]
        step = algebra.chained(state, own, {to: done[to] for to in own.weights if to in done}, equation)
        if state in equation.weights:
            forwards.append([say("{equation}, so {solved}", equation=step, solved=algebra.chained(state, alone, {}))])
        elif state not in exits:
            forwards.append([step])
        if alone.weights:
            backwards.insert(0, [algebra.evaluated(state, alone)])
        done[state] = alone
    stages = [
        (lead("Multiply out, and put each result into the equations after it:"), forwards),
        (lead("Then work backwards:"), backwards),
    ]
    return [block for opening, rows in stages if rows for block in (opening, Table([], rows, style="bare"))]


@frozen
class _Algebra:
    backup_format: BackupFormat
    symbol: Math
    values: Values

    def chained(self, state: str, right: Linear, put_in: Mapping[str, Linear], tidied: Linear | None = None) -> Math:
        """`V(a) = 2 + 0.5·(4 + 0.5·V(a)) = 4 + 0.25·V(a)`."""
        numbers = [number for each in (right, *put_in.values()) for number in (each.constant, *each.weights.values())]
        related = self.backup_format.numerals.related
        formula = related(self._unknown(state), self._sum(right, put_in), numbers)
        if not put_in or not tidied or self._sum(tidied, {}) == self._sum(right, put_in):
            return formula
        return related(formula, self._sum(tidied, {}), [*numbers, tidied.constant, *tidied.weights.values()])

    def evaluated(self, state: str, right: Linear) -> Math:
        known = {to: Linear(self.values[to], {}) for to in right.weights}
        return self.chained(state, right, known, Linear(self.values[state], {}))

    def _unknown(self, state: str) -> Math:
        return self.backup_format.problem.of(self.symbol, state)

    def _sum(self, right: Linear, put_in: Mapping[str, Linear]) -> Math:
        number = self.backup_format.numerals.of
        terms = [number(right.constant)] if right.constant or not right.weights else []
        for state, weight in right.weights.items():
            factor = self._sum(put_in[state], {}) if state in put_in else self._unknown(state)
            if state in put_in and put_in[state].weights:
                factor = maths("({})", factor)
            terms.append(factor if weight == 1 else maths("{} · {}", number(weight), factor))
        return chain("+", terms)
