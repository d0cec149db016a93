"""Any state space, from its rules."""

import textwrap
from collections.abc import Callable
from functools import cached_property

from pydantic import Field

from renderers.document import Block, Code, Table, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.prose import para, say
from runner.expressions import formulas, rule_tables
from runner.expressions.applicable_rules import ApplicableRules, refuse_same_names
from runner.expressions.compiled_successors import Children, compiled_successors
from runner.expressions.expression import Expression, Scope
from runner.expressions.operations import show
from runner.expressions.states import Bound, RuleKeys, RulesKind, State, StateRule, Variables
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Name, Source
from runner.reading.nodes import Scalar
from runner.topics.search.problem import Searchable

_LABEL_WIDTH = 16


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


class Action(StateRule):
    def __init__(self, title: Scalar, keys: ActionKeys, scope: Scope) -> None:
        super().__init__(title, keys, scope)
        self.cost = Expression(keys.cost, self.scope, "number") if keys.cost else None

    def price(self, name: str, state: State, bound: Bound) -> Number:
        assert self.cost
        price: Number = self.cost.evaluate(state, bound)
        if price < 0:
            message = (
                f"{quoted(name)} has a negative cost, {price}, at {self.scope.describe(state)}; a cost is 0 or more"
            )
            raise SpecError(self.cost.source.place, message)
        return price


class Puzzle(Searchable):
    def __init__(self, keys: PuzzleKeys) -> None:
        self.variables = variables = Variables(keys, {})
        self.start = variables.start
        self.informed = keys.heuristic is not None
        self._shown = keys.show
        with Faults() as faults:
            with faults.catch():
                self.actions = variables.rules(keys, "actions", Action)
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
        self.applicable = ApplicableRules(self.actions)
        self._names_differ = self.applicable.names_always_differ(self.start)
        self.h(self.start)

    @cached_property
    def successors(self) -> Children:
        costs: dict[StateRule, Expression] = {action: action.cost for action in self.actions if action.cost}
        return compiled_successors(
            self.variables,
            self.actions,
            self.rule_by_rule,
            names_differ=self._names_differ,
            costs=costs,
            allowed=self.allowed,
        )

    def rule_by_rule(self, state: State) -> list[tuple[str, State, Number]]:
        allowed = self.allowed
        found = []
        kept = []
        for instance in self.applicable.possible(state):
            action, name, bound = instance
            child = action.apply(state, bound)
            if not allowed or allowed.evaluate(child):
                found.append((name, child, action.price(name, state, bound) if action.cost else 1))
                kept.append(instance)
        if not self._names_differ:
            refuse_same_names(kept, state)
        return found

    @property
    def is_goal(self) -> Callable[..., bool]:
        return self.goal.evaluate

    def h(self, state: State) -> Number:
        return self.heuristic.evaluate(state) if self.heuristic else 0

    def name(self, state: State) -> str:
        return self.variables.name(state)

    def short_name(self, state: State) -> str:
        """The values alone, as in `(3, left)`. With one variable, its name is kept."""
        return f"({', '.join(map(show, state))})" if len(state) > 1 else self.name(state)

    def label(self, state: State) -> list[str]:
        if self._shown:
            return self.variables.label(state)
        return textwrap.wrap(self.short_name(state), _LABEL_WIDTH, break_long_words=False, break_on_hyphens=False)

    def known_actions(self) -> list[str]:
        return [name for action in self.actions if action.fixed for name, _ in action.instances(self.start)]

    def h_working(self, state: State) -> list[Math]:
        return [formulas.worked(self.heuristic, state)] if self.heuristic else []

    def givens(self) -> list[Text]:
        facts = [*self.variables.facts(), say("The goal is a state in which {test}.", test=formulas.formula(self.goal))]
        if self.allowed:
            facts.append(
                say("An action may only lead to a state in which {test}.", test=formulas.formula(self.allowed))
            )
        return facts

    def exhibits(self) -> list[Block]:
        rows = [
            [
                row.heading(),
                row.when() or words("always"),
                row.effect(),
                row.formula(action.cost) if action.cost else "1",
            ]
            for action in self.actions
            for row in rule_tables.rows(action, self.start)
        ]
        head = [words("Action"), words("Possible when"), words("Effect"), words("Cost")]
        caption = say("The actions, in the order tried. An action's changes are made at once, from the old values.")
        blocks: list[Block] = [Table(head, rows, caption, "lllr")]
        if self.heuristic:
            formula = maths("h = {}", formulas.formula(self.heuristic))
            blocks.append(para("The heuristic is {formula}.", formula=formula))
        start = self.short_name(self.start)
        if len(self.start) > 1:
            pattern = Code(f"({', '.join(self.variables.names)})")
            blocks.append(
                para("A state is written {pattern}: the start is {start}.", pattern=pattern, start=Code(start))
            )
        return blocks if self.label(self.start) == [start] else blocks + self.variables.shorthand()
