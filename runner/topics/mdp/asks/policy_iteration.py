"""Evaluating and improving a policy until it is stable."""

from collections.abc import Hashable, Mapping
from math import prod
from typing import ClassVar

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule
from runner.exercise.form import CellType, Form
from runner.exercise.prose import instruct, joined, line, say, series
from runner.reading.errors import quoted, warn
from runner.topics.mdp.algorithms.evaluation import Evaluation, evaluate, improved, policy_iteration
from runner.topics.mdp.algorithms.optimum import better_never_to_end
from runner.topics.mdp.algorithms.process import UNIFORM, Policy
from runner.topics.mdp.asks import _planning
from runner.topics.mdp.asks._planning import Planning
from runner.topics.mdp.forms import bellman_rules
from runner.topics.mdp.forms.blanks import LINES_FOR_EQUATIONS, Blanks, Layer, form_of
from runner.topics.mdp.parsing.values import ByState, read_policy
from runner.topics.mdp.problem import Decisions
from runner.topics.mdp.problem.world import MOVES
from runner.topics.mdp.working import improving, systems
from runner.topics.mdp.working.backup_format import BackupFormat

_FEWEST_ROWS = 4
_MOST_ROWS = 8
_MOST_CELLS = 480


class PolicyIteration(Planning):
    """Exact evaluation and greedy improvement, in turn. Answer: `policies` (each by state, from the given one to the
    stable one), `evaluations` (the values of each) and `values` (the last)."""

    subject = "Policy iteration"
    headlines = ("policies", "values")
    computed_by = (policy_iteration, improved, evaluate)
    differences: ClassVar[Mapping[str, str]] = {**Planning.differences, "policies": "the policies met {old} → {new}"}

    policy: ByState | None = Field(None, description="The policy to start from. Without it, each state's first action.")

    def check(self, problem: Decisions) -> None:
        self._first(problem)

    def _first(self, problem: Decisions) -> Policy:
        if self.policy is None:
            return {state: next(iter(problem.process.states[state])) for state in problem.process.active}
        return read_policy(self.policy, problem)

    def default_marks(self, problem: Decisions) -> dict[str, Number]:
        return {"policies": 1, "evaluations": 2}

    def wording(self, problem: Decisions) -> Text:
        if "evaluations" in self.asked(problem):
            template = (
                "Carry out policy iteration from {policy}. Give each policy and its values, up to the stable one."
            )
        elif "values" not in self.asked(problem):
            template = "Carry out policy iteration from {policy}. Give each policy, up to the stable one."
        elif "policies" in self.asked(problem):
            template = "Carry out policy iteration from {policy}. Give each policy, and the values of the stable one."
        else:
            template = "Carry out policy iteration from {policy}, and give the values of the stable policy."
        return say(template, policy=maths("π_1"))

    def specifics(self, problem: Decisions) -> list[Text]:
        return [say("Use policy iteration, from {policy} up to the stable policy.", policy=maths("π_1"))]

    def givens(self, problem: Decisions) -> list[Block]:
        return _planning.policy_given(problem, self._first(problem), maths("π_1"))

    def conventions(self, problem: Decisions) -> list[Text]:
        return [
            *problem.conventions(),
            *_planning.endless_convention(problem),
            say("Each policy is evaluated exactly."),
            instruct("Write the stable policy only once; blanks may be left over."),
            say("A state keeps its action while that ties for best."),
            *_tie_order(problem),
        ]

    def form(self, problem: Decisions) -> Form:
        blanks = Blanks(problem)
        first = self._first(problem)
        count = min(self.rows or _usual_rows(problem, first), max(1, _MOST_CELLS // len(blanks.states)))
        choices = [_policy_layer(blanks, first, k) for k in range(1, count + 1)]
        values = [_value_layer(blanks, first, k) for k in range(1, count + 1)]
        if "policies" in self.asked(problem) and "evaluations" in self.asked(problem):
            grids = blanks.grids([layer for pair in zip(choices, values, strict=True) for layer in pair])
        else:
            grids = [*blanks.grids(choices), *blanks.grids(values)]
        return form_of(
            [*grids, *blanks.grids([_stable_layer(blanks)])], self.default_marks(problem), lines=LINES_FOR_EQUATIONS
        )

    def answer(self, problem: Decisions, context: Context) -> Answer:
        trace = self._run(problem, context)
        values = trace[-1].values
        stuck = better_never_to_end(problem.process, values, context.budget) if problem.process.discount == 1 else None
        if stuck:
            message = f"the stable policy is not optimal: with discount 1, {quoted(stuck)} does better never to end"
            warn(self.place("ask"), message)
        backup_format = BackupFormat(problem, context)
        data = {
            "policies": [each.policy for each in trace],
            "evaluations": [each.values for each in trace],
            "values": values,
        }

        def quantities() -> dict[Path, Hashable]:
            names = _planning.named_values(problem, ("values",), "best")
            for k, each in enumerate(trace[:_MOST_ROWS], 1):
                names |= _planning.named_values(problem, ("evaluations", k), _planning.policy_name(each.policy))
            return names

        return Answer(
            data,
            lambda: improving.of_policy_iteration(backup_format, trace, stuck),
            sketch=lambda: systems.sketch(backup_format, trace[0], improving.value_symbol(1)),
            steps=len(trace),
            quantities=quantities,
        )

    def _run(self, problem: Decisions, context: Context) -> list[Evaluation]:
        run = policy_iteration(problem.process, self._first(problem), context.budget)
        advice = "give a 'policy' that ends, or lower the discount"
        with _planning.refusing_no_value(self.place("policy"), "under the first policy", advice):
            first = next(run)
        with _planning.refusing_no_value(self.place("ask"), "under an improved policy", "lower the discount"):
            return [first, *run]


def _usual_rows(problem: Decisions, first: Policy) -> int:
    """Room for an improvement to spread one state at a time, but for no more policies than there are."""
    policies = prod(len(problem.process.states[state]) for state in problem.choosing[:_MOST_ROWS])
    spreading = max(_FEWEST_ROWS, len(problem.choosing) + 1)
    return min(spreading, _MOST_ROWS, policies + (UNIFORM in first.values()))


def _tie_order(problem: Decisions) -> list[Text]:
    template = "Any other tie goes to the first of {actions}."
    if problem.world:
        return [say(template, actions=series(MOVES))]
    orders = list(dict.fromkeys(tuple(problem.process.states[state]) for state in problem.choosing))
    if len(orders) < 2:
        return [say(template, actions=series(order)) for order in orders]
    each = [
        say("{actions} in {state}", actions=", ".join(problem.process.states[s]), state=s) for s in problem.choosing
    ]
    return [say("Any other tie goes to the first action in this order: {orders}.", orders=joined(each[:40], "; "))]


def _policy_layer(blanks: Blanks, first: Policy, k: int) -> Layer:
    process = blanks.problem.process

    def printed(state: str) -> Text:
        if len(process.states[state]) < 2:
            return blanks.forced(state)
        return first[state] if first[state] in process.states[state] else line(UNIFORM)

    def rule(state: str) -> Rule | None:
        given = first[state] if k == 2 else None
        return bellman_rules.improvement(process, state, ("policies", k - 1), ("evaluations", k - 1), given)

    if k == 1:
        return Layer(maths("π_1"), printed)
    return blanks.actions(maths("π_{}", k), ("policies", k), CellType.NAME, rule)


def _value_layer(blanks: Blanks, first: Policy, k: int) -> Layer:
    process = blanks.problem.process.following(first) if k == 1 else blanks.problem.process

    def rule(state: str) -> Rule | None:
        if len(process.states[state]) == 1:
            return bellman_rules.fixed_point(process, state, ("evaluations", k))
        return bellman_rules.chosen_value(process, state, ("policies", k), ("evaluations", k))

    return blanks.values(improving.value_symbol(k), ("evaluations", k), rule)


def _stable_layer(blanks: Blanks) -> Layer:
    """With discount 1 a stable policy may not be optimal, and then its values do not follow from the Bellman rule."""
    process = blanks.problem.process

    def rule(state: str) -> Rule | None:
        return bellman_rules.fixed_point(process, state, ("values",)) if process.discount < 1 else None

    return blanks.values(maths("V"), ("values",), rule)
