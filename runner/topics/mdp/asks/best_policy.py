"""The optimal values and policy."""

from typing import TYPE_CHECKING

from renderers.document import Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import say, sentences
from runner.topics.mdp.algorithms.evaluation import evaluate, improved, policy_iteration
from runner.topics.mdp.algorithms.optimum import optimal_values
from runner.topics.mdp.algorithms.rounds import greedy, q_values
from runner.topics.mdp.asks import _planning
from runner.topics.mdp.asks._planning import Planning
from runner.topics.mdp.forms.blanks import LINES_FOR_EQUATIONS, Blanks, form_of
from runner.topics.mdp.problem import Decisions

if TYPE_CHECKING:
    from runner.topics.mdp.working.optimal import Optimum


class BestPolicy(Planning):
    """The exact optimum. Answer: `values`, `q` (by state and action) and `policy` (by state, all the best actions)."""

    subject = "Optimal policy"
    headlines = ("policy", "values")
    computed_by = (optimal_values, policy_iteration, improved, evaluate, q_values, greedy)

    def default_marks(self, problem: Decisions) -> dict[str, Number]:
        return {"values": 2, "policy": 1} if problem.choosing else {"values": 1}

    def wording(self, problem: Decisions) -> Text:
        wishes = {
            "values": say("Find the optimal value of each state."),
            "q": say("Give the optimal Q-value of each action."),
            "policy": say("Give the best action for each state that has a choice."),
        }
        return sentences(*(wish for key, wish in wishes.items() if key in self.asked(problem)))

    def specifics(self, problem: Decisions) -> list[Text]:
        return [say("The values and actions are those of an optimal policy.")]

    def conventions(self, problem: Decisions) -> list[Text]:
        return [*problem.conventions(), *_planning.endless_convention(problem), *self.tie_convention(problem)]

    def form(self, problem: Decisions) -> Form:
        blanks = Blanks(problem)
        grids = [*blanks.exact_values(maths("V^*"), problem.process), *blanks.choices(("values",), self.asked(problem))]
        return form_of(grids, self.default_marks(problem), lines=LINES_FOR_EQUATIONS)

    def answer(self, problem: Decisions, context: Context) -> Answer:
        with _planning.refusing_no_value(self.place("ask"), "at its best", "lower the discount, or change the rewards"):
            values = optimal_values(problem.process, context.budget)
        q = q_values(problem.process, values, context.budget)
        policy = greedy(q)

        def working() -> "Optimum":
            from runner.topics.mdp.working.backup_format import BackupFormat
            from runner.topics.mdp.working.optimal import Optimum

            return Optimum(BackupFormat(problem, context), values, q, policy)

        return Answer(
            {"values": values, "q": q, "policy": policy},
            lambda: working().write_up(self.asked(problem)),
            leeway=lambda: _planning.policy_leeway(problem, values, q, context.budget),
            sketch=lambda: working().sketch(),
            quantities=lambda: (
                _planning.named_values(problem, ("values",), "best") | _planning.named_choices(problem, "best")
            ),
        )
