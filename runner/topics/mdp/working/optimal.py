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
from runner.topics.mdp.blanks import LINES_FOR_EQUATIONS
from runner.topics.mdp.working import results, showing, systems
from runner.topics.mdp.working.pen import Pen, bellman


@frozen
class Optimum:
    pen: Pen
    values: Values
    q: QValues
    best: showing.Choices

    def write_up(self, asked: Collection[str]) -> list[Block]:
        pen = self.pen
        process = pen.problem.process
        symbol = maths("V^*")
        policy = attaining(process, self.best, self.values, pen.budget)
        caption = say("The optimal values, with an arrow for each best action.")
        opening = say("The optimal values and actions:")
        return [
            *bellman(
                say("The optimal values satisfy the Bellman equation."),
                maths("V^*(s) = max_a Σ_{s′} T(s, a, s′) · (R(s, a, s′) + γ · V^*(s′))"),
            ),
            lead("Policy iteration finds a best action for each state. With those, the equations are linear."),
            *systems.solved(pen, evaluate(process, policy, pen.budget), symbol),
            *showing.policy_figure(pen, self.values, self.best, caption),
            lead("As a check, look one step ahead. No action has a Q-value above its state's value."),
            *showing.lookahead(pen, self.values, self.q),
            *self._endless_ties(),
            results.outcome(pen, opening, [(symbol, self.values)], self.best, self.q if "q" in asked else None),
        ]

    def sketch(self) -> list[Block]:
        problem = self.pen.problem
        return [
            Paragraph(self.pen.maximum(problem.of(maths("V^*"), state), self.q[state].values()))
            for state in islice(problem.choosing, LINES_FOR_EQUATIONS // 2)
        ]

    def _endless_ties(self) -> list[Block]:
        process = self.pen.problem.process
        looping = staying(process, self.best, self.pen.budget) if process.discount == 1 else {}
        if not (states := [state for state in looping if self.values[state] and len(self.best[state]) > 1]):
            return []
        template = (
            "With no discount, putting off the end can tie with heading for it, as it does in {states}."
            " A policy gets these values only if it breaks such ties so as not to go round for ever."
        )
        return [para(template, states=series(states, most=6))]
