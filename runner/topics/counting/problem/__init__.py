"""What `code` and `experiment` share: named events over a sample space."""

import ast
from abc import abstractmethod
from collections.abc import Sequence
from itertools import chain
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Table, Text
from runner.basics.budget import Budget, OutOfWork
from runner.exercise.kind import Kind, Problem
from runner.exercise.prose import say, sentences
from runner.expressions.expression import Expression, Scope
from runner.expressions.formulas import formula, variable
from runner.reading.errors import Faults, quoted
from runner.reading.model import Line, Model, Name, ShortForm, Source
from runner.topics.counting.algorithms.outcomes import Draw, size, tally
from runner.topics.counting.parsing.event_checks import review
from runner.topics.counting.parsing.values import Item, parts_of
from runner.topics.counting.problem.odds import Odds

MAX_VARIABLES = 60
MAX_VALUES = 10_000
MAX_EVENTS = 100


class EventKeys(Model):
    """An event. `Y: peg3 == yellow` is short for `Y: {when: peg3 == yellow}`."""

    outside_fingerprint = ("text",)

    when: Source = Field(description="An expression that is true when the event happens.")
    text: Line | None = Field(None, description="The event in words, printed beside its expression.")

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {"when": node} if isinstance(node, str) else node


class EventsKind(Kind):
    events: dict[Name, ShortForm[EventKeys]] = Field(
        min_length=1, max_length=MAX_EVENTS, description="The events, by name."
    )


class Events(Problem):
    """A sample space with named events."""

    noun = "outcome"

    def __init__(self, keys: EventsKind, draws: Sequence[Draw], scope: Scope) -> None:
        self.draws = draws
        self.scope = scope
        self.texts = {name: event.text for name, event in keys.events.items()}
        self.events: dict[str, Expression] = {}
        self._odds: Odds | None = None
        parts = parts_of(draws)
        whole = (value for draw in draws for value in draw.pool if not isinstance(value, Item))
        values = dict.fromkeys(chain(whole, *parts.values(), scope.words))
        with Faults() as faults:
            for name, event in keys.events.items():
                if name in ("and", "or", "not") or set(name) & set("|,()"):
                    message = f"{quoted(name)} cannot name an event; avoid and, or, not, brackets, | and commas"
                    faults.add(keys.key_place("events", name), message)
                with faults.catch():
                    self.events[name] = Expression(event.when, scope, "truth")
                    review(self.events[name], parts, values)

    @abstractmethod
    def reasoning(self) -> Text:
        """Why the sample space has the size that it has."""

    @abstractmethod
    def notation(self) -> dict[str, Text]:
        """What each of its functions means, as a sentence."""

    def subject(self, index: int) -> Text:
        """What a sentence calls a variable."""
        return variable(self.scope.variables[index])

    def odds(self, budget: Budget) -> Odds:
        """The outcomes are gone through once, for all the questions."""
        if (outcomes := size(self.draws)) > budget.limit:
            count = f"{outcomes:,}" if outcomes < 10**18 else "more than 10¹⁸"
            raise OutOfWork(
                f"has {count} outcomes, past the limit of {budget.limit:,}; make the problem smaller, "
                f"or raise 'limits: {{nodes: N}}'"
            )
        if self._odds is None:
            tests = [event.evaluate for event in self.events.values()]
            self._odds = Odds(list(self.events), tally(self.draws, tests, budget))
        return self._odds

    def meaning(self, name: str) -> Text:
        return self.texts[name] or [formula(self.events[name]), "."]

    def explained(self) -> list[Text]:
        """The notation that the events use."""
        shown = {name for event in self.events.values() for name in event.calls()}
        meanings = [meaning for name, meaning in self.notation().items() if name in shown]
        indexed = any(isinstance(node, ast.Subscript) for each in self.events.values() for node in ast.walk(each.tree))
        return meanings + [say("The items of a list are numbered from 0.")] * indexed

    def exhibits(self) -> list[Block]:
        """An event with words of its own shows its expression too, since the answers rest on that."""
        head = [say("Event"), say("Meaning")]
        rows = [[variable(name), self.meaning(name)] for name in self.events]
        if any(self.texts.values()):
            head.append(say("In symbols"))
            rows = [[variable(name), self.texts[name] or "", formula(event)] for name, event in self.events.items()]
        table = Table(head, rows, say("The events."))
        return [table, Paragraph(sentences(*notation))] if (notation := self.explained()) else [table]
