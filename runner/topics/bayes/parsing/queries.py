"""Events about variables, such as `W = sun, not B | J`, and their probabilities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from renderers.frozen import frozen
from renderers.maths import Math, chain, maths
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.expressions.events import MAX_LENGTH, Event, both, holds, parse
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError
from runner.reading.nodes import Scalar
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, assignments, in_order, size
from runner.topics.bayes.algorithms.inference import marginal
from runner.topics.bayes.problem import Beliefs, notation, value_of

_RELATION = re.compile(r"\s*(==?|!=|≠)\s*")
_BARE_VALUE = re.compile(r"[^\s,|()∩∧∪∨]*")


class Test(NamedTuple):
    variable: Variable
    value: str
    equal: bool

    def simplest(self, wanted: bool) -> "Test":
        """The test, or its opposite, with = wherever a single value passes."""
        others = [value for value in self.variable.values if value != self.value]
        if self.equal != wanted and len(others) == 1:
            return Test(self.variable, others[0], True)
        return Test(self.variable, self.value, self.equal == wanted)


@frozen
class Query:
    event: Event
    condition: Event | None
    tests: Mapping[str, Test]
    """What each plain event means."""

    @property
    def whole(self) -> Event:
        return self.event if self.condition is None else both(self.event, self.condition)

    def holds(self, event: Event, values: Assignment) -> bool:
        truths = {text: (values.get(test.variable) == test.value) == test.equal for text, test in self.tests.items()}
        return holds(event, truths)

    def mentioned(self, event: Event) -> tuple[Variable, ...]:
        if isinstance(event, str):
            return (self.tests[event].variable,)
        return in_order(variable for part in event.parts for variable in self.mentioned(part))

    def fixed(self, event: Event) -> dict[Variable, str]:
        """The values without which the event cannot happen."""
        tests = filter(None, map(self._test, _conjuncts(event)))
        return {test.variable: test.value for test in tests if test.equal}

    def _test(self, event: Event) -> Test | None:
        if isinstance(event, str):
            return self.tests[event].simplest(True)
        if event.operator == "not" and isinstance(inner := event.parts[0], str):
            return self.tests[inner].simplest(False)
        return None

    def written(self, event: Event, inner: bool = False) -> Math:
        if test := self._test(event):
            return maths("{} = {}" if test.equal else "{} ≠ {}", notation.name(test.variable), test.value)
        assert not isinstance(event, str)
        if event.operator == "not":
            return maths("¬({})", self.written(event.parts[0], inner=True))
        parts = [
            self.written(part) if self._test(part) or _is_negation(part) else maths("({})", self.written(part, True))
            for part in event.parts
        ]
        return chain("∨" if event.operator == "or" else "∧" if inner else ",", parts)

    def chance(self, event: Event) -> Math:
        return notation.chance([self.written(event)])

    def title(self) -> Math:
        condition = [] if self.condition is None else [self.written(self.condition)]
        return notation.chance([self.written(self.event)], condition)


def _is_negation(event: Event) -> bool:
    return not isinstance(event, str) and event.operator == "not"


def _conjuncts(event: Event) -> Sequence[Event]:
    return event.parts if not isinstance(event, str) and event.operator == "and" else [event]


def probability(tables: Sequence[Conditional], query: Query, event: Event, budget: Budget) -> Number:
    fixed = query.fixed(event)
    free = [variable for variable in query.mentioned(event) if variable not in fixed]
    chances = marginal(tables, free, fixed, budget).values()
    budget.spend(size(free) * len(query.tests))
    rows = zip(assignments(free), chances, strict=True)
    return sum(chance for values, chance in rows if query.holds(event, values | fixed))


def read(text: Scalar, problem: Beliefs) -> Query:
    refuse_curly_quotes(text, problem)
    tests = dict(_tests(text, problem)) if len(text) <= MAX_LENGTH else {}
    event, condition = parse(text, list(tests))
    return Query(event, condition, tests)


def refuse_curly_quotes(text: Scalar, problem: Beliefs) -> None:
    """Unless a variable or a value is spelled with that very character."""
    for quote in re.finditer("[“”„‘’«»]", text[:MAX_LENGTH]):
        if not any(quote[0] in name for each in problem.variables.values() for name in (each.name, *each.values)):
            advice = "put straight quotes round the whole item, none round a value, and write an apostrophe as '"
            raise SpecError(text.inside(quote.start()), f"{quote[0]} is a curly quote, which is not read; {advice}")


def _tests(text: Scalar, problem: Beliefs) -> Iterator[tuple[str, Test]]:
    """Each comparison in the text, as it is spelled there."""
    names = _longest_first([name for name in problem.variables if name in text])
    words = re.compile(rf"(?P<name>{names})|(?i:and|or|not)\b|^P\(|(?P<unknown>\w+)")
    end = 0
    while word := words.search(text, end):
        end = word.end()
        if word["unknown"]:
            _refuse_value(text.part(*word.span()), problem)
        if not (word["name"] or word["unknown"]):
            continue
        variable = problem.variables.get(word[0]) or problem.variable(text.part(*word.span()))
        if relation := _RELATION.match(text, end):
            known = re.compile(_longest_first(variable.values), re.IGNORECASE)
            typed = known.match(text, relation.end()) or _BARE_VALUE.match(text, relation.end())
            assert typed is not None
            end = typed.end()
            value = typed[0] if typed[0] in variable.values else value_of(variable, text.part(*typed.span()))
            yield text[word.start() : end], Test(variable, value, relation[1] not in ("!=", "≠"))
        elif truths := [value for value in variable.values if value.casefold() == "true"]:
            yield word[0], Test(variable, truths[0], True)
        else:
            example = f"{variable.name} = {variable.values[0]}"
            message = f"{variable.name} is not true or false, so say which value is meant, as in '{example}'"
            raise SpecError(text.inside(word.start()), message)


def _refuse_value(word: Scalar, problem: Beliefs) -> None:
    for variable in problem.variables.values():
        if word in variable.values:
            raise SpecError(word.place, f"'{word}' is a value; name its variable too, as in '{variable.name} = {word}'")


def _longest_first(names: Sequence[str]) -> str:
    return "|".join(rf"{re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)) or "(?!)"


def check_commas(texts: Sequence[Scalar], queries: Mapping[str, Query]) -> None:
    """In `[B | J, M]` and `[J, M | B]`, YAML takes the comma to end an item, though it may stand for `and`.

    Items that share a variable, as in `[B, B | J]`, would make no sense as one.
    """
    for text, following in pairwise(texts):
        if text.style or following.style or text.place.line != following.place.line:
            continue
        first, second = (queries[each].mentioned(queries[each].whole) for each in (text, following))
        if ("|" in text) != ("|" in following) and set(first).isdisjoint(second):
            whole = f"{text}, {following}"
            advice = f'for one probability write "{whole}" in quotes, and for two write "{text}", "{following}"'
            ambiguous(following.place, whole, f"the comma before this starts another item of the list; {advice}")
