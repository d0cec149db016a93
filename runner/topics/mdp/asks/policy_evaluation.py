"""The values of a given policy."""

from typing import Any

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, say
from runner.reading.errors import SpecError
from runner.topics.mdp.algorithms.evaluation import evaluate
from runner.topics.mdp.algorithms.process import Process
from runner.topics.mdp.algorithms.rounds import value_iteration
from runner.topics.mdp.asks import _planning
from runner.topics.mdp.asks._planning import Iterations, Planning, Updates
from runner.topics.mdp.forms.blanks import LINES_FOR_EQUATIONS, Blanks, form_of
from runner.topics.mdp.parsing.values import ByState, ByStateAndAction, read_initial, read_policy
from runner.topics.mdp.problem import Decisions
from runner.topics.mdp.working import rounds, systems
from runner.topics.mdp.working.backup_format import BackupFormat


class PolicyEvaluation(Planning):
    """What each state is worth under a policy. Answer: `values`, and with `iterations` also `rounds`."""

    subject = "Policy evaluation"
    headlines = ("values",)

    policy: ByStateAndAction = Field(
        description="For each state that has a choice: an action, `uniform`, or actions with probabilities, as in "
        "`{E: 0.7, N: 0.3}`. Or one action for all, or `uniform`."
    )
    iterations: Iterations | None = Field(None, description="How many sweeps. Without it, the values are exact.")
    initial: ByState | None = Field(None, description="With `iterations`: V₀, by state or for all. The default is 0.")
    updates: Updates = Field("synchronous", description="With `iterations`: as for `value_iteration`.")

    def check(self, problem: Decisions) -> None:
        read_policy(self.policy, problem, may_mix=True)
        read_initial(self.initial, problem)
        for key in ("initial", "updates"):
            if self.iterations is None and key in self.model_fields_set:
                raise SpecError(self.key_place(key), f"exact values need no '{key}'; remove it, or add 'iterations'")

    def default_marks(self, problem: Decisions) -> dict[str, Number]:
        return {"rounds" if _planning.by_hand(problem, self.iterations or 0) else "values": 1}

    def wording(self, problem: Decisions) -> Text:
        if self.iterations is None:
            return say("Find the value of each state under the policy {policy}.", policy=maths("π"))
        if "rounds" in self.asked(problem) and self.iterations > 1:
            template = "Evaluate the policy {policy} by {rounds} of updates, and give the values after each."
        else:
            template = "Evaluate the policy {policy} by {rounds} of updates, and give the final values."
        return say(template, policy=maths("π"), rounds=counted(self.iterations, "round"))

    def specifics(self, problem: Decisions) -> list[Text]:
        if self.iterations is None:
            return [say("Evaluate {policy} exactly.", policy=maths("π"))]
        return [say("Evaluate {policy} by {rounds}.", policy=maths("π"), rounds=counted(self.iterations, "round"))]

    def givens(self, problem: Decisions) -> list[Block]:
        start = [] if self.iterations is None else [_planning.start_given(problem, self.initial)]
        policy = read_policy(self.policy, problem, may_mix=True)
        return [*_planning.policy_given(problem, policy, maths("π"), Numerals.typed_in(self.policy)), *start]

    def conventions(self, problem: Decisions) -> list[Text]:
        if self.iterations is None:
            return [*problem.conventions(), *_planning.endless_convention(problem)]
        return [*problem.conventions(), _planning.update_convention(problem, self.updates)]

    def form(self, problem: Decisions) -> Form:
        process = problem.process.following(read_policy(self.policy, problem, may_mix=True))
        if self.iterations is None:
            grids = Blanks(problem).exact_values(maths("V^π"), process)
            return form_of(grids, self.default_marks(problem), lines=LINES_FOR_EQUATIONS)
        initial = read_initial(self.initial, problem)
        grids, _ = _planning.round_blanks(self, problem, process, initial, self.iterations, self.updates == "in_place")
        return form_of(grids, self.default_marks(problem), lines=rounds.LINES)

    def algorithms(self, problem: Decisions) -> list[Any]:
        return [evaluate] if self.iterations is None else [value_iteration, Process.backup]

    def answer(self, problem: Decisions, context: Context) -> Answer:
        policy = read_policy(self.policy, problem, may_mix=True)
        backup_format = BackupFormat(problem, context)
        if self.iterations is None:
            advice = "choose a policy that ends, lower the discount, or add 'iterations'"
            with _planning.refusing_no_value(self.place("policy"), "under this policy", advice):
                evaluation = evaluate(problem.process, policy, context.budget)
            return Answer(
                {"values": evaluation.values},
                lambda: systems.of_evaluation(backup_format, evaluation),
                sketch=lambda: systems.sketch(backup_format, evaluation, maths("V^π")),
                quantities=lambda: _planning.named_values(problem, ("values",), _planning.policy_name(policy)),
            )
        process = problem.process.following(policy)
        in_place = self.updates == "in_place"
        trace = value_iteration(process, read_initial(self.initial, problem), self.iterations, in_place, context.budget)
        working = rounds.Rounds(backup_format, process, trace, in_place)
        return Answer(
            {"rounds": trace[1:], "values": trace[-1]},
            lambda: working.of_evaluation(self.asked(problem)),
            sketch=working.sketch,
            steps=self.iterations,
            quantities=lambda: _planning.named_rounds(problem, len(trace) - 1, policy),
        )
