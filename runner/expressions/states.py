"""What `puzzle` and `game` share: state variables, and rules that are compiled once."""

import keyword
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import Field

from renderers.document import Block, Code, Text
from renderers.maths import maths
from runner.basics.budget import charge_steps
from runner.exercise.kind import Kind
from runner.exercise.prose import para, say, series
from runner.expressions.expression import Expression, Scope, identifier
from runner.expressions.formulas import constant, variable
from runner.expressions.operations import MAX_ITEMS, Operations, TooLarge, Value, show, size
from runner.expressions.scope import TRUTHS
from runner.expressions.terms import Term, TextTemplate
from runner.reading.ambiguity import collected_ambiguities, report_again
from runner.reading.errors import Faults, LimitError, Place, SpecError, quoted, read_each, suggest
from runner.reading.model import Model, Name, RawNode, Several, Source
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import mistyped, number_or_word

State = tuple[Value, ...]
"""The variables' values, in the order declared."""
Bound = tuple[Value, ...]
"""The values of a rule's `for` names."""
R = TypeVar("R", bound="StateRule")

MOST_REMEMBERED = 100
"""How many lists of instances a rule caches. An outcome has one list for each instance of its move."""
_STEPS_TO_NAME = 50
"""The steps that it takes to make and name an instance of a rule."""


class RuleKeys(Model):
    each: dict[Name, RawNode] = Field(
        {},
        alias="for",
        description="Makes one of these for each value of a name, from a list or an expression. A later name sees "
        "the earlier. Put `{name}` in the title to tell them apart.",
    )
    condition: Source | None = Field(None, alias="if", description="When it is possible. The default is always.")
    then: dict[Name, RawNode] = Field(
        {}, description="An expression for each variable that changes. All change at once, from the old values."
    )


class RulesKind(Kind):
    state: dict[Name, RawNode] = Field(
        min_length=1,
        description="Each variable with its first value: a number, true or false, a word, or a list of them.",
    )
    constants: dict[Name, RawNode] = Field(
        {}, description="Named values that expressions may use. They never change, and are no part of a state."
    )
    words: Several[Name] = Field([], description="Words that expressions may use, besides those in `state`.")
    show: Source | None = Field(
        None,
        description='How figures and play label a state: text with expressions in braces, such as `"{a} L, {b} L"`.',
    )


class Variables:
    """A problem's state variables, and the scope of its expressions."""

    def __init__(self, keys: RulesKind, built_in: dict[str, Value], words: Sequence[str] = ()) -> None:
        self.words = dict.fromkeys([*words, *keys.words])
        self.declared = list(keys.state)
        self.names = [*keys.state, *built_in]
        values: dict[str, Value] = {}
        with Faults() as faults:
            for key in ("state", "constants"):
                for name, node in getattr(keys, key).items():
                    with faults.catch():
                        value = self._first_value(node)
                        check_name(name, keys.key_place(key, name), [*built_in, *self.words, *values])
                        values[name] = value
        self.start: State = (*map(values.pop, keys.state), *built_in.values())
        firsts = dict(zip(self.names, self.start, strict=True))
        self.scope = Scope(self.names, lambda state: f"the state {self.name(state)}", (), self.words, constants=values)
        self._show = TextTemplate(keys.show, self.scope) if keys.show else None
        self.scope = replace(
            self.scope,
            numbers={name for name, value in firsts.items() if not isinstance(value, str | tuple)},
            worded={name for name, value in firsts.items() if isinstance(value, str)},
        )
        if self._show:
            self._show.fill(self.start)

    def _first_value(self, node: Node) -> Value:
        try:
            if isinstance(node, Items):
                return Operations().list(map(self._first_value, node))
            if not isinstance(node, Scalar) or not node:
                raise ValueError("this must be a number, true or false, a word, or a list of them")
            if node.lower() in TRUTHS:
                return TRUTHS[node.lower()]
            if node not in self.words and (advice := mistyped(node)):
                raise ValueError(f"{quoted(node)} is not read as a number; {advice}, or list it under 'words'")
            if isinstance(value := number_or_word(str(node)), str):
                if not value.isidentifier() and value not in self.words:
                    raise ValueError(f"{quoted(value)} is not a number; if it is a word, list it under 'words'")
                self.words[value] = None
            return value
        except (ValueError, TooLarge) as error:
            raise SpecError(node.place, str(error)) from None

    def rules(self, keys: RulesKind, key: str, make: Callable[[Scalar, Any, Scope], R]) -> list[R]:
        """Compiles those under a key. A variable that starts as a number gets the fast operators, if it stays one."""
        while True:
            with collected_ambiguities() as checks:  # they hold only if the guess about the variables does
                built = compile_each(keys, key, make, self.scope)
            rules: list[StateRule] = [*built, *(outcome for rule in built for outcome in rule.outcomes)]
            changes = [change for rule in rules for change in rule.changes.items()]
            numbers = set(self.scope.numbers) - {name for name, term in changes if not term.numeric}
            worded = set(self.scope.worded) - {name for name, term in changes if not term.worded}
            if (numbers, worded) == (self.scope.numbers, self.scope.worded):
                report_again(checks)
                return built
            self.scope = replace(self.scope, numbers=numbers, worded=worded)

    @property
    def scalars(self) -> set[str]:
        """The variables that never hold a list."""
        return {*self.scope.numbers, *self.scope.worded}

    def name(self, state: State) -> str:
        return " ".join(f"{name}={show(value)}" for name, value in zip(self.names, state, strict=True))

    def label(self, state: State) -> list[str]:
        if self._show:
            return self._show.fill(state).strip().split("\n")
        return [f"{name}={show(value)}" for name, value in zip(self.declared, state, strict=False)]

    def bulk(self, rules: Iterable["StateRule"]) -> int:
        return 1 + size(self.start) // 40 + sum(len(rule.instances(self.start)) for rule in rules) // 100

    def facts(self) -> list[Text]:
        def equations(values: Iterable[tuple[str, Value]]) -> Text:
            return series(maths("{} = {}", variable(name), constant(value)) for name, value in values)

        constants = self.scope.constants
        firsts = zip(self.declared, self.start, strict=False)
        facts: list[Text] = [
            say("A state is given by {variables}.", variables=series(map(variable, self.declared))),
            say("At the start, {values}.", values=equations(firsts)),
        ]
        if constants:
            facts.append(say("Throughout, {values}.", values=equations(constants.items())))
        lists = any(isinstance(value, tuple) for value in (*self.start, *constants.values()))
        return facts + [say("The items of a list are numbered from 0.")] * lists

    def shorthand(self) -> list[Block]:
        """A sentence that explains the labels of `show` by the start state's, if the spec has that key."""
        if not self._show or not (label := " ".join(self.label(self.start))):
            return []
        return [para("A figure labels a state briefly: the start is {label}.", label=Code(label))]


def check_name(name: str, place: Place, taken: Sequence[str]) -> None:
    if not name.isidentifier() or keyword.iskeyword(name) or name in TRUTHS:
        advice = "use letters, digits and _, and no word such as 'if' or 'from'"
        raise SpecError(place, f"{quoted(name)} cannot be used in an expression; {advice}")
    if identifier(name) in map(identifier, taken):
        raise SpecError(place, f"{quoted(name)} already names something else; rename it")


class StateRule:
    """An action, a move or a chance outcome. Its `for` makes several instances of it."""

    outcomes: Sequence["StateRule"] = ()
    """The rules among which chance chooses after it, if any."""

    def __init__(self, title: Scalar, keys: RuleKeys, scope: Scope) -> None:
        self.title = title
        self.loops: dict[str, Term] = {}
        for name, node in keys.each.items():
            check_name(name, keys.key_place("for", name), [*scope.variables, *scope.constants, *scope.parameters])
            self.loops[name] = loop = Term(node, scope)
            numbers = {*scope.numbers, *[name] * loop.of_numbers}
            scope = replace(scope, parameters=[*scope.parameters, name], numbers=numbers)
        self.scope = scope
        self.changes: dict[str, Term] = {}
        with Faults() as faults:
            with faults.catch():
                self.name = TextTemplate(title, scope)
            with faults.catch():
                self.condition = Expression(keys.condition, scope, "truth") if keys.condition else None
            for name, node in keys.then.items():
                if name not in scope.variables:
                    message = f"{quoted(name)} is not declared under 'state'; {suggest(name, scope.variables)}"
                    faults.add(keys.key_place("then", name), message)
                with faults.catch():
                    self.changes[name] = Term(node, scope)
        self.test = self.condition.evaluate if self.condition else None
        self.assignments = [(scope.variables.index(name), term.evaluate) for name, term in self.changes.items()]
        used = {name for loop in self.loops.values() for name in loop.names}
        used |= {name for slot in self.name.slots for name in slot.names()}
        self.fixed = not used & set(scope.variables)
        """Whether its instances are the same in every state."""
        self._instances: dict[Bound, list[tuple[str, Bound]]] = {}

    def instances(self, state: State, outer: Bound = ()) -> list[tuple[str, Bound]]:
        """The name and `for` values of each instance, whether or not its condition holds."""
        if outer in self._instances:
            return self._instances[outer]
        bounds = [outer]
        for loop in self.loops.values():
            longer: list[Bound] = []
            for bound in bounds:
                if not isinstance(values := loop.evaluate(state, bound), tuple):
                    message = f"'for' needs a list, but this is {show(values)} at {self.scope.describe(state)}"
                    raise SpecError(loop.node.place, message)
                longer += [(*bound, value) for value in values]
                if len(longer) > MAX_ITEMS:
                    raise LimitError(loop.node.place, f"'for' is past its limit of {MAX_ITEMS:,} combinations")
            bounds = longer
        found = [(self.name.fill(state, bound), bound) for bound in bounds]
        charge_steps(_STEPS_TO_NAME * len(found))
        if self.fixed and len(self._instances) < MOST_REMEMBERED:
            self._instances[outer] = found
        return found

    def apply(self, state: State, bound: Bound, base: State | None = None) -> State:
        """The state after the rule. Variables that it does not set are taken from `base`, if that is given."""
        values = [*(base or state)]
        for index, evaluate in self.assignments:
            values[index] = evaluate(state, bound)
        return tuple(values)


def compile_each(keys: Model, key: str, make: Callable[[Scalar, Any, Scope], R], scope: Scope) -> list[R]:
    """Compiles each rule under a key, and reports all their mistakes together."""
    titles: Any = keys.node(key)  # as they were typed, with their places
    return read_each(zip(titles, getattr(keys, key).values(), strict=False), lambda pair: make(*pair, scope))
