"""Some rounds of value iteration."""

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import counted, say, sentences
from runner.topics.mdp.algorithms.process import Process
from runner.topics.mdp.algorithms.rounds import greedy, q_rounds, q_values, value_iteration
from runner.topics.mdp.asks import _planning
from runner.topics.mdp.asks._planning import Iterations, Planning, Updates
from runner.topics.mdp.forms.blanks import Blanks, form_of
from runner.topics.mdp.parsing.values import ByState, read_initial
from runner.topics.mdp.problem import Decisions
from runner.topics.mdp.working import rounds
from runner.topics.mdp.working.backup_format import BackupFormat


class ValueIteration(Planning):
    """Rounds of Bellman backups. Answer: `rounds` (V₁, V₂, ..., each by state), `values` (the last), and from those
    `q` (by state and action) and `policy` (by state, all the best actions). If `marks` names it, also `q_rounds`:
    each round's Q-values, from the values before it."""

    subject = "Value iteration"
    advice = "ask for fewer iterations"
    headlines = ("policy", "values")
    computed_by = (value_iteration, Process.backup, q_values, greedy)

    iterations: Iterations = Field(description="How many rounds.")
    initial: ByState | None = Field(None, description="V₀: by state, or one number for all. Where left out, it is 0.")
    updates: Updates = Field(
        "synchronous", description="Whether a round reads only the round before, or uses each new value at once."
    )

    def check(self, problem: Decisions) -> None:
        read_initial(self.initial, problem)

    def default_marks(self, problem: Decisions) -> dict[str, Number]:
        marks: dict[str, Number] = {"rounds" if _planning.by_hand(problem, self.iterations) else "values": 3}
        return marks | ({"policy": 1} if problem.choosing else {})

    def wording(self, problem: Decisions) -> Text:
        count = counted(self.iterations, "round")
        if "rounds" in self.asked(problem) and self.iterations > 1:
            task = say("Carry out {rounds} of value iteration, and give the values after each.", rounds=count)
        elif self.asked(problem).keys() & {"rounds", "values"}:
            task = say("Find the values after {rounds} of value iteration.", rounds=count)
        else:
            task = say("Carry out {rounds} of value iteration.", rounds=count)
        each_q = say("Give the Q-values of each round.") if "q_rounds" in self.asked(problem) else ""
        wishes = {
            "q": say("Give the Q-values that follow from the final values."),
            "policy": say("For each state that has a choice, give the best action under the final values."),
        }
        return sentences(task, each_q, *(wish for key, wish in wishes.items() if key in self.asked(problem)))

    def specifics(self, problem: Decisions) -> list[Text]:
        return [say("Carry out {rounds} of value iteration.", rounds=counted(self.iterations, "round"))]

    def givens(self, problem: Decisions) -> list[Block]:
        return [_planning.start_given(problem, self.initial)]

    def conventions(self, problem: Decisions) -> list[Text]:
        updating = _planning.update_convention(problem, self.updates)
        return [*problem.conventions(), updating, *self._look_ahead_convention(problem), *self.tie_convention(problem)]

    def _look_ahead_convention(self, problem: Decisions) -> list[Text]:
        """Some courses take the policy from the actions that gave the last round's values, which is a step earlier."""
        templates = {
            "q_rounds": "A round's Q-values, {q}, come from the values before it. A state's largest is {values}.",
            "q": "A Q-value looks one step ahead to the final values, {values}.",
            "policy": "A best action is found by looking one step ahead to the final values, {values}.",
        }
        return [
            say(template, q=maths("Q_k"), values=maths("V_k") if key == "q_rounds" else maths("V_{}", self.iterations))
            for key, template in templates.items()
            if key in self.asked(problem)
        ]

    def form(self, problem: Decisions) -> Form:
        initial = read_initial(self.initial, problem)
        in_place = self.updates == "in_place"
        grids, last = _planning.round_blanks(self, problem, problem.process, initial, self.iterations, in_place)
        choices = Blanks(problem).choices(last, self.asked(problem))
        return form_of([*grids, *choices], self.default_marks(problem), lines=rounds.LINES)

    def answer(self, problem: Decisions, context: Context) -> Answer:
        process = problem.process
        in_place = self.updates == "in_place"
        trace = value_iteration(process, read_initial(self.initial, problem), self.iterations, in_place, context.budget)
        q = q_values(process, trace[-1], context.budget)
        each_q = q_rounds(process, trace, in_place, context.budget) if "q_rounds" in self.asked(problem) else []
        working = rounds.Rounds(BackupFormat(problem, context), process, trace, in_place, works_all=bool(each_q))
        return Answer(
            {"rounds": trace[1:], "values": trace[-1], "q": q, "policy": greedy(q)}
            | ({"q_rounds": each_q} if each_q else {}),
            lambda: working.of_value_iteration(q, each_q, self.asked(problem)),
            sketch=working.sketch,
            steps=self.iterations,
            leeway=lambda: _planning.policy_leeway(problem, trace[-1], q, context.budget),
            quantities=lambda: (
                _planning.named_rounds(problem, self.iterations)
                | _planning.named_choices(problem, "round", self.iterations)
            ),
        )
