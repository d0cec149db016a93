"""The optimal values, with the proof that they are: a policy that gets them, and no action that does better."""

from collections.abc import Collection
from itertools import islice

from renderers.document import Block, Paragraph
from renderers.frozen import frozen
from renderers.maths import maths
from runner.exercise.prose import lead, para, say, series
from runner.topics.mdp.algorithms.evaluation import evaluate
from runner.topics.mdp.algorithms.loops import staying
from runner.topics.mdp.algorithms.optimum import attaining
from runner.topics.mdp.algorithms.process import Values
from runner.topics.mdp.algorithms.rounds import QValues
from runner.topics.mdp.forms.blanks import LINES_FOR_EQUATIONS
from runner.topics.mdp.working import results, showing, systems
from runner.topics.mdp.working.backup_format import BackupFormat, bellman


@frozen
class Optimum:
    backup_format: BackupFormat
    values: Values
    q: QValues
    best: showing.Choices

    def write_up(self, asked: Collection[str]) -> list[Block]:
        backup_format = self.backup_format
        process = backup_format.problem.process
        symbol = maths("V^*")
        policy = attaining(process, self.best, self.values, backup_format.budget)
        caption = say("The optimal values, with an arrow for each best action.")
        opening = say("The optimal values and actions:")
        return [
            *bellman(
                say("The optimal values satisfy the Bellman equation."),
                maths("V^*(s) = max_a Σ_{s′} T(s, a, s′) · (R(s, a, s′) + γ · V^*(s′))"),
            ),
            lead("Policy iteration finds a best action for each state. With those, the equations are linear."),
            *systems.solved(backup_format, evaluate(process, policy, backup_format.budget), symbol),
            *showing.policy_figure(backup_format, self.values, self.best, caption),
            lead("As a check, look one step ahead. No action has a Q-value above its state's value."),
            *showing.lookahead(backup_format, self.values, self.q),
            *self._endless_ties(),
            results.outcome(
                backup_format, opening, [(symbol, self.values)], self.best, self.q if "q" in asked else None
            ),
        ]

    def sketch(self) -> list[Block]:
        problem = self.backup_format.problem
        return [
            Paragraph(self.backup_format.maximum(problem.of(maths("V^*"), state), self.q[state].values()))
            for state in islice(problem.choosing, LINES_FOR_EQUATIONS // 2)
        ]

    def _endless_ties(self) -> list[Block]:
        process = self.backup_format.problem.process
        looping = staying(process, self.best, self.backup_format.budget) if process.discount == 1 else {}
        if not (states := [state for state in looping if self.values[state] and len(self.best[state]) > 1]):
            return []
        template = (
            "With no discount, putting off the end can tie with heading for it, as it does in {states}."
            " A policy gets these values only if it breaks such ties so as not to go round for ever."
        )
        return [para(template, states=series(states, most=6))]
