"""Any state space, from its rules."""

from pydantic import Field

from renderers.document import Block, Table, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.prose import para, say
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Name, Source
from runner.reading.nodes import Scalar
from runner.rules import formulas, rule_tables
from runner.rules.expressions import Expression, Scope
from runner.rules.states import (
    Bound,
    Rule,
    RuleKeys,
    RulesKind,
    State,
    Variables,
    compile_each,
    possible,
    refuse_namesakes,
)
from runner.topics.search.problem import Searchable


class ActionKeys(RuleKeys):
    """An action of a `puzzle`."""

    cost: Source | None = Field(None, description="An expression for its cost, from the old values. The default is 1.")


class PuzzleKeys(RulesKind):
    """Any state space, from its rules. A state is named like `a=3 side=left`."""

    actions: dict[Name, ActionKeys] = Field(
        min_length=1, description="The actions by title, in the order of successors."
    )
    allowed: Source | None = Field(None, description="A state in which this is false is never generated.")
    goal: Source = Field(description="True in a goal state.")
    heuristic: Source | None = Field(None, description="An expression for h. Without it, h is 0.")

    def build(self) -> "Puzzle":
        return Puzzle(self)


class Action(Rule):
    def __init__(self, title: Scalar, keys: ActionKeys, scope: Scope) -> None:
        super().__init__(title, keys, scope)
        self.cost = Expression(keys.cost, self.scope, "number") if keys.cost else None

    def price(self, name: str, state: State, bound: Bound) -> Number:
        if not self.cost:
            return 1
        price: Number = self.cost.evaluate(state, bound)
        if price < 0:
            message = (
                f"{quoted(name)} has a negative cost, {price}, at {self.scope.describe(state)}; a cost is 0 or more"
            )
            raise SpecError(self.cost.source.place, message)
        return price


class Puzzle(Searchable):
    formal = True

    def __init__(self, keys: PuzzleKeys) -> None:
        self.variables = variables = Variables(keys, {})
        self.start, self.actions = variables.start, list[Action]()
        with Faults() as faults:
            with faults.catch():
                self.actions = variables.compiled(
                    lambda: compile_each(keys, "actions", lambda title, rule: Action(title, rule, variables.scope))
                )
            with faults.catch():
                self.allowed = Expression(keys.allowed, variables.scope, "truth") if keys.allowed else None
            with faults.catch():
                self.goal = Expression(keys.goal, variables.scope, "truth")
            with faults.catch():
                self.heuristic = Expression(keys.heuristic, variables.scope, "number") if keys.heuristic else None
        if self.allowed and not self.allowed.evaluate(self.start):
            raise SpecError(
                keys.place("allowed"), f"the start, {self.name(self.start)}, is not allowed; change one or the other"
            )
        self.bulk = variables.bulk(self.actions)
        names = [name for action in self.actions for name, _ in action.instances(self.start)]
        self._names_differ = all(action.fixed for action in self.actions) and len(set(names)) == len(names)
        self.h(self.start)

    def successors(self, state: State) -> list[tuple[str, State, Number]]:
        allowed, found, kept = self.allowed, [], []
        for instance in possible(self.actions, state):
            action, name, bound = instance
            child = action.apply(state, bound)
            if not allowed or allowed.evaluate(child):
                found.append((name, child, action.price(name, state, bound)))
                kept.append(instance)
        if not self._names_differ:
            refuse_namesakes(kept, state)
        return found

    def is_goal(self, state: State) -> bool:
        return self.goal.evaluate(state)  # type: ignore[no-any-return]

    def h(self, state: State) -> Number:
        return self.heuristic.evaluate(state) if self.heuristic else 0

    def name(self, state: State) -> str:
        return self.variables.name(state)

    def label(self, state: State) -> list[str]:
        return self.variables.label(state, per_line=3 if len(self.name(state)) < 22 else 2)

    def h_working(self, state: State) -> list[Math]:
        return [formulas.worked(self.heuristic, state)] if self.heuristic else []

    def facts(self) -> list[Text]:
        facts = [*self.variables.facts(), say("The goal is a state in which {}.", formulas.formula(self.goal))]
        if self.allowed:
            facts.append(say("An action may only lead to a state in which {}.", formulas.formula(self.allowed)))
        return facts

    def exhibits(self) -> list[Block]:
        rows = [
            [row.heading(), row.when() or "always", row.effect(), row.formula(action.cost) if action.cost else "1"]
            for action in self.actions
            for row in rule_tables.rows(action, self.start)
        ]
        caption = "The actions, in the order tried. An action's changes are made at once, from the old values."
        blocks: list[Block] = [Table(["Action", "Possible when", "Effect", "Cost"], rows, caption, "lllr")]
        if self.heuristic:
            blocks.append(para("The heuristic is {}.", maths("h = {}", formulas.formula(self.heuristic))))
        return blocks + self.variables.shorthand()
