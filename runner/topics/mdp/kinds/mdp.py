"""A decision process given state by state."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers.document import Block, Figure, Table, Text
from renderers.maths import maths
from renderers.pictures import Edge, Graph, TreeNode
from runner.exercise.chances import Chances, chance
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say, series
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.reading.ambiguity import MOST_REPORTED
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.model import ANY_SCALAR, RawPairs
from runner.reading.nodes import Items, Node, Pairs, Scalar, is_null
from runner.reading.table_names import check_spellings
from runner.topics.mdp.algorithms.process import Process, Transition
from runner.topics.mdp.parsing.values import Proportion, name_in, number_in, parts_of
from runner.topics.mdp.problem import Decisions, discount_fact

_MOST_STATES_DRAWN = 10
_MOST_OUTCOMES_DRAWN = 24

_OUTCOMES = {"type": "array", "items": {"type": "array", "items": ANY_SCALAR, "minItems": 2, "maxItems": 3}}
_STATES = {"type": "object", "additionalProperties": {"type": ["object", "null"], "additionalProperties": _OUTCOMES}}


class MdpKeys(Kind):
    """States, their actions, and the outcomes of each action."""

    discount: Proportion = Field(description="γ, from 0 to 1.")
    states: Annotated[RawPairs, WithJsonSchema(_STATES)] = Field(
        description="By state and action, a list of outcomes `[next state, probability, reward]`. A reward left out"
        " is 0. A state with no actions, `{}`, is terminal."
    )

    def build(self) -> "Listed":
        chances = Chances()
        states = {}
        with Faults() as faults:
            for state, actions in self.states.items():
                with faults.catch():
                    states[name_in(state)] = self._actions(state, actions, chances)
        self._refuse_unknown_states()
        check_spellings("actions", [[*actions] for actions in self.states.values() if isinstance(actions, Pairs)])
        if not any(states.values()):
            raise SpecError(self.place("states"), "no state has an action; give one, as in 'go: [[end, 1, 5]]'")
        return Listed(Process(states, self.discount), Numerals.typed_in(self.node()), None, chances)

    def _actions(self, state: str, node: Node, chances: Chances) -> dict[str, list[Transition]]:
        if is_null(node) or node == []:
            return {}
        if not isinstance(node, Pairs):
            raise SpecError(
                node.place, f"{quoted(state)} needs a mapping from actions to outcomes, or {{}} if terminal"
            )
        actions = {}
        with Faults() as faults:
            for action, items in node.items():
                with faults.catch():
                    actions[name_in(action)] = _outcomes(items, f"T({state}, {action}, ·)", chances)
        return actions

    def _refuse_unknown_states(self) -> None:
        actions = [items for node in self.states.values() if isinstance(node, Pairs) for items in node.values()]
        targets = [item[0] for items in actions for item in items if isinstance(item, Items)]
        unknown = [name for name in targets if isinstance(name, Scalar) and name not in self.states]
        with Faults() as faults:
            for name in unknown[:MOST_REPORTED]:
                advice = (
                    f"add it as {quoted(f'{name}: {{}}')} if it is terminal; otherwise {suggest(name, self.states)}"
                )
                faults.add(name.place, f"there is no state called {quoted(name)}; {advice}")


def _outcomes(node: Node, name: str, chances: Chances) -> list[Transition]:
    if not isinstance(node, Items) or not node or isinstance(node[0], Scalar):
        raise SpecError(node.place, "an action needs a list of outcomes, each in its own brackets: [[next, 1, 5]]")
    shape = "an outcome is [next state, probability] or [next state, probability, reward], with points in decimals"
    rows = [parts_of(item, (2, 3), shape) for item in node]
    typed = [number_in(row[1], "an outcome's probability", chance) for row in rows]
    rewards = [number_in(row[2], "an outcome's reward") if len(row) == 3 else 0 for row in rows]
    outcomes = map(Transition, (str(row[0]) for row in rows), chances.row(typed, node.place, name), rewards)
    return [outcome for outcome in outcomes if outcome.p]


@dataclass(frozen=True, eq=False)
class Listed(Decisions):
    chances: Chances

    def story(self) -> list[Text]:
        return [say("A Markov decision process has these states: {states}.", states=series(self.process.states))]

    def givens(self) -> list[Text]:
        terminal = series((state for state, actions in self.process.states.items() if not actions), "or", MOST_NEEDED)
        ending = [say("An episode ends when it reaches {terminal}.", terminal=terminal)] if terminal else []
        return [*ending, discount_fact(self.process.discount, self.numerals)]

    def conventions(self) -> list[Text]:
        paid = say("A reward is paid on the transition that earns it, and the first is not discounted.")
        ending = [] if all(self.process.states.values()) else [say("A terminal state is always worth 0.")]
        return [paid, *ending]

    def exhibits(self) -> list[Block]:
        states = self.process.states
        outcomes = sum(len(each) for actions in states.values() for each in actions.values())
        drawn = len(states) <= _MOST_STATES_DRAWN and outcomes <= _MOST_OUTCOMES_DRAWN
        return [self._figure() if drawn else self._table(), *self.chances.remarks()]

    def _table(self) -> Table:
        rows: list[list[Text]] = [
            [state, action, str(to), self.numerals.exact(p), self.numerals.exact(reward)]
            for state, actions in self.process.states.items()
            for action, outcomes in actions.items()
            for to, p, reward in outcomes
        ]
        head: list[Text] = [maths(name) for name in ("s", "a", "s′", "T(s, a, s′)", "R(s, a, s′)")]
        return Table(head, shortened(rows, MOST_NEEDED), say("The transitions and their rewards."), "lllrr")

    def _figure(self) -> Figure:
        states = self.process.states
        index = {state: i for i, state in enumerate(states)}
        nodes = [TreeNode([state], "box" if actions else "goal") for state, actions in states.items()]
        edges = []
        told = []
        for state, actions in states.items():
            for action, outcomes in actions.items():
                edges.append(Edge(index[state], len(nodes), dashed=True))
                for to, p, reward in outcomes:
                    label = f"{self.numerals.exact_text(p)}, {'+' * (reward > 0)}{self.numerals.exact_text(reward)}"
                    edges.append(Edge(len(nodes), index[str(to)], label))
                    told.append(f"{state}, {action} → {to}: {label}")
                nodes.append(TreeNode([action], "dot"))
        legend = [(TreeNode([""]), line("a state")), (TreeNode([""], "dot"), line("an action"))]
        if not all(states.values()):
            legend.append((TreeNode([""], "goal"), line("a terminal state")))
        caption = say("The process. Each arrow from an action gives an outcome's probability, and then its reward.")
        return Figure(Graph(nodes, edges, True, legend, round=True), caption, "; ".join(told) + ".")
