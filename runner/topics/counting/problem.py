"""What `code` and `experiment` share: named events over a sample space."""

import ast
from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from pydantic import Field

from renderers.document import Block, Table, Text
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.kind import Kind, Problem
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.model import Line, Model, Name, ShortForm, Source
from runner.reading.nodes import Node
from runner.reading.numbers import number_or_word
from runner.rules.expressions import Expression, Scope, identifier
from runner.rules.formulas import formula, variable
from runner.rules.operations import Value
from runner.topics.counting.algorithms import outcomes as counting
from runner.topics.counting.algorithms.cases import Atom, Logic
from runner.topics.counting.algorithms.outcomes import Draw, Outcome, Tally

MAX_VARIABLES, MAX_VALUES, MAX_EVENTS = 60, 10_000, 100


class EventKeys(Model):
    """An event. `Y: peg3 == yellow` is short for `Y: {when: peg3 == yellow}`."""

    when: Source = Field(description="An expression that is true when the event happens.")
    text: Line | None = Field(None, description="The event in words.")

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {"when": node} if isinstance(node, str) else node


class EventsKind(Kind):
    events: dict[Name, ShortForm[EventKeys]] = Field(
        min_length=1, max_length=MAX_EVENTS, description="The events, by name."
    )


def stock_value(node: Node) -> Value:
    """A colour or a drawn value: a number if it reads as one, and otherwise a word."""
    try:
        if not isinstance(node, str) or not node.strip():
            raise ValueError(
                "a value is a number or a word; number cards from 0 to 51, with rank card % 13 and suit card // 13"
            )
        return number_or_word(node)
    except ValueError as error:
        raise SpecError(node.place, str(error)) from None


class Events(Problem):
    """A sample space with named events."""

    noun = "outcome"

    def __init__(self, keys: EventsKind, draws: Sequence[Draw], scope: Scope) -> None:
        self.draws, self.scope = draws, scope
        self.texts = {name: event.text for name, event in keys.events.items()}
        self.events: dict[str, Expression] = {}
        self._tally: Tally | None = None
        with Faults() as faults:
            for name, event in keys.events.items():
                if name in ("and", "or", "not") or set(name) & set("|,()"):
                    faults.add(
                        keys.key_place("events", name),
                        f"{quoted(name)} cannot name an event; avoid and, or, not, brackets, | and commas",
                    )
                with faults.catch():
                    self.events[name] = Expression(event.when, scope, "truth")

    @abstractmethod
    def reasoning(self) -> Text:
        """Why the sample space has the size that it has, as a sentence."""

    def subject(self, variable: int) -> str:
        return self.scope.variables[variable]

    def tally(self, budget: Budget) -> Tally:
        if (size := counting.size(self)) > budget.limit:
            count = f"{size:,}" if size < 10**18 else "more than 10¹⁸"
            raise OutOfWork(
                f"has {count} outcomes, past the limit of {budget.limit:,}; make the problem smaller, "
                f"or raise 'limits: {{nodes: N}}'"
            )
        if self._tally is None:
            self._tally = counting.tally(self, [event.evaluate for event in self.events.values()], budget)
        return self._tally

    def logic(self, name: str) -> Logic | Atom:
        """An event as and, or and not over comparisons."""
        return self._logic(self.events[name], self.events[name].tree)

    def _logic(self, event: Expression, node: ast.expr) -> Logic | Atom:
        if isinstance(node, ast.BoolOp):
            return Logic(
                "and" if isinstance(node.op, ast.And) else "or", [self._logic(event, part) for part in node.values]
            )
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return Logic("not", [self._logic(event, node.operand)])
        indices = {identifier(name): i for i, name in enumerate(self.scope.variables)}
        named, whole, patterns = set(), 0, list[ast.expr]()
        for part in ast.walk(node):
            match part:
                case ast.Name(id=name) if name in indices:
                    named.add(indices[name])
                case ast.Name(id=name) if name == self.scope.everything:
                    whole += 1
                case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=int(i))) if (
                    name == self.scope.everything and i < len(indices)
                ):
                    named, whole = named | {i}, whole - 1
                case ast.Compare(left=item, ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]) if (
                    name == self.scope.everything
                ):
                    patterns, whole = [*patterns, item], whole - 1
                case ast.Call(func=ast.Name(id=name), args=arguments) if name in self.scope.methods:
                    patterns += arguments
        test = _tolerant(event.compile(node, "truth"))
        if not whole and not patterns:
            return Atom(test, sorted(named))
        return Atom(test, range(len(indices)), None if whole or named else self._constants(event, patterns))

    def _constants(self, event: Expression, nodes: list[ast.expr]) -> frozenset[Hashable] | None:
        words = set(map(identifier, self.scope.words))
        if all(isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id in words) for node in nodes):
            return frozenset(event.compile(node)(()) for node in nodes)
        return None

    def meaning(self, name: str) -> Text:
        return self.texts[name] or [formula(self.events[name]), "."]

    def exhibits(self) -> list[Block]:
        return [
            Table(["Event", "Meaning"], [[variable(name), self.meaning(name)] for name in self.events], "The events.")
        ]


def _tolerant(test: Callable[[Outcome], bool]) -> Callable[[Outcome], bool]:
    """The whole event was evaluated on every real outcome, so a part fails only where its value does not matter."""

    def tolerant(outcome: Outcome) -> bool:
        try:
            return test(outcome)
        except SpecError as error:
            if error.status != SpecError.status:
                raise
            return False

    return tolerant
