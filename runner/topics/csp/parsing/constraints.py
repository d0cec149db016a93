"""Reading constraints. One with `for` is a family, whose text is filled in for each instance."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from pydantic import Field

from runner.expressions.applicable_rules import ApplicableRules
from runner.expressions.expression import Expression, Scope, identifier
from runner.expressions.operations import show
from runner.expressions.states import Bound, RuleKeys, StateRule, check_name
from runner.expressions.terms import TextTemplate
from runner.reading.ambiguity import ambiguous, collected_ambiguities, report_again
from runner.reading.errors import Place, SpecError, quoted
from runner.reading.model import Model, Name, RawNode, Source
from runner.reading.nodes import Pairs, Scalar
from runner.topics.csp.algorithms.network import Constraint, Domain, difference
from runner.topics.csp.parsing.domains import position_of, words_in
from runner.topics.csp.parsing.linear_constraints import sums_in

MOST_EXPRESSIONS = 5_000
MOST_CHARACTERS = 300_000
MOST_PAIRS = 100_000


class ConstraintKeys(Model):
    """A constraint is an expression, or a mapping with `holds` or `different`."""

    holds: Source | None = Field(
        None, description="An expression over the variables and the words in their domains, which must be true."
    )
    different: list[Source] | None = Field(None, min_length=2, description="Variables of which each pair differs.")
    each: dict[Name, RawNode] = Field(
        {},
        alias="for",
        description="Makes one constraint for each value of a name, from a list or an expression. A later name sees "
        "the earlier. `{name}` puts the value into the text, as in `Q{i}`.",
    )
    condition: Source | None = Field(None, alias="if", description="Which values of the `for` names count.")

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {"holds": node} if isinstance(node, Scalar) else node


@dataclass(frozen=True)
class Instance:
    """One expression, or one group of variables that differ."""

    constraints: Sequence[Constraint]
    variables: Sequence[int]
    expression: Expression | None = None


@dataclass(frozen=True)
class Family:
    """One item of `constraints`."""

    keys: ConstraintKeys
    rule: StateRule | None
    instances: Sequence[Instance]


class Filled(Scalar):
    """A text with values in place of its slots, which still points into the file."""

    source: Scalar
    offsets: list[int]

    @classmethod
    def of(cls, source: Scalar, template: TextTemplate, bound: Bound) -> "Filled":
        text = template.pieces[0]
        offsets = list(range(len(text)))
        position = len(text)
        for slot, piece in zip(template.slots, template.pieces[1:], strict=True):
            value = slot.evaluate((), bound)
            typed = show(value) if isinstance(value, str | tuple) or show(value).isalnum() else f"({value})"
            text += typed + piece
            offsets += [position] * len(typed)
            position += len(slot.source) + 2
            offsets += range(position, position + len(piece))
            position += len(piece)
        filled = cls(text)
        filled.source = source
        filled.offsets = offsets
        return filled

    @property
    def place(self) -> Place:
        return self.source.place

    def inside(self, offset: int) -> Place:
        return self.source.inside(self.offsets[min(offset, len(self.offsets) - 1)])


class Reader:
    """Reads the constraints of one problem. Two that say the same pair differs become one."""

    def __init__(self, variables: Mapping[str, Domain]) -> None:
        self.names = list(variables)
        self.positions = {identifier(name): i for i, name in enumerate(variables)}
        types = {name: set(map(type, domain)) for name, domain in variables.items()}
        self.whole = {identifier(name): i for i, name in enumerate(variables) if types[name] == {int}}
        numbers = {name for name in variables if not types[name] & {str, tuple}}
        self.beyond_truths = {identifier(name) for name in numbers if not set(variables[name]) <= {0, 1}}
        self.scope = Scope(
            self.names,
            lambda _: "the start",
            numbers=numbers,
            words=words_in(list(variables.values())),
            worded={name for name in variables if types[name] == {str}},
            composite={name for name in variables if types[name] == {tuple}},
        )
        self._differences: dict[frozenset[int], Constraint] = {}
        self._expressions = 0
        self._characters = 0
        self._pairs = 0

    def is_full(self) -> bool:
        return self._expressions > MOST_EXPRESSIONS or self._characters > MOST_CHARACTERS or self._pairs > MOST_PAIRS

    def family(self, keys: ConstraintKeys) -> Family:
        if (keys.holds is None) == (keys.different is None):
            raise SpecError(keys.place(), "a constraint needs either 'holds' or 'different'")
        if keys.condition and not keys.each:
            raise SpecError(keys.key_place("if"), "'if' goes with 'for'; for 'if A then B', write 'not (A) or B'")
        sources = [keys.holds] if keys.holds else keys.different or []
        if not keys.each:
            self._count(keys, 1)
            return Family(keys, None, [self._instance(keys, sources, {})])
        rule = self._rule(keys)
        templates = [TextTemplate(source, rule.scope) for source in sources]
        bounds = [bound for _, _, bound in ApplicableRules([rule]).possible(())]
        if not bounds:
            message = "'for' gives no values, so this constrains nothing"
            advice = "note that range(a, b) stops before b, and check any 'if'; or remove the constraint"
            ambiguous(keys.key_place("for"), str(sources[0]), f"{message}; {advice}")
        self._count(keys, len(bounds))
        instances = []
        with collected_ambiguities() as ambiguities:
            for bound in bounds:
                texts = [Filled.of(*pair, bound) for pair in zip(sources, templates, strict=True)]
                instances.append(self._instance(keys, texts, dict(zip(keys.each, bound, strict=True))))
        report_again(list(ambiguities)[:1])
        return Family(keys, rule, instances)

    def _rule(self, keys: ConstraintKeys) -> StateRule:
        for name in keys.each:
            check_name(name, keys.key_place("for", name), self.names)
        node = keys.node()
        assert isinstance(node, Pairs)
        loops = RuleKeys.read(node.like({key: value for key, value in node.items() if key in ("for", "if")}))
        scope = Scope((), self.scope.describe, words=dict.fromkeys([*self.scope.words, *self.names]))
        return StateRule(Scalar.unplaced(""), loops, scope)

    def _count(self, keys: ConstraintKeys, instances: int) -> None:
        if keys.holds:
            self._expressions += instances
            self._characters += instances * len(keys.holds)
        elif keys.different:
            self._pairs += instances * len(keys.different) * (len(keys.different) - 1) // 2
        if self.is_full():
            limits = f"{MOST_EXPRESSIONS:,} expressions of {MOST_CHARACTERS:,} characters in all"
            message = f"the constraints are past their limit of {limits}, and {MOST_PAIRS:,} pairs that differ"
            raise SpecError(keys.place(), message)

    def _instance(self, keys: ConstraintKeys, texts: Sequence[Scalar], constants: dict[str, Any]) -> Instance:
        if keys.holds:
            return self._condition(texts[0], constants, keys.holds)
        variables: list[int] = []
        for name in texts:
            if (variable := position_of(name, self.names)) in variables:
                raise SpecError(name.place, f"{quoted(name)} is in 'different' twice, but cannot differ from itself")
            variables.append(variable)
        return Instance([self._difference(*pair) for pair in combinations(variables, 2)], variables)

    def _difference(self, first: int, second: int) -> Constraint:
        return self._differences.setdefault(frozenset((first, second)), difference(first, second))

    def _condition(self, text: Scalar, constants: dict[str, Any], typed: Scalar) -> Instance:
        def describe(values: Mapping[int, Any]) -> str:
            return ", ".join(f"{self.names[x]} = {show(values[x])}" for x in variables if x in values)

        expression = Expression(text, replace(self.scope, describe=describe, constants=constants), "truth", str(typed))
        variables = self._variables_in(expression)
        match expression.tree:
            case ast.Compare(ast.Name(left), [ast.NotEq()], [ast.Name(right)]) if len(variables) == 2:
                constraint = self._difference(self.positions[left], self.positions[right])
                return Instance([constraint], variables, expression)
            case ast.BinOp(op=ast.Mod()):
                message = f"{quoted(text)} holds where there is a remainder; compare it, with '== 0' or '!= 0'"
                ambiguous(text.inside(0), str(typed), message)
            case ast.Name(name) if name in self.beyond_truths:
                message = f"{quoted(name)} alone counts as true whenever it is not 0; compare it, as in '{name} != 0'"
                ambiguous(text.inside(0), str(typed), f"{message}, or for several variables write 'different: [A, B]'")
        constraint = Constraint(variables, expression.evaluate, sums=sums_in(expression, self.whole))
        return Instance([constraint], variables, expression)

    def _variables_in(self, expression: Expression) -> tuple[int, ...]:
        nodes = list(ast.walk(expression.tree))
        functions = {node.func for node in nodes if isinstance(node, ast.Call)}
        found = set()
        for node in nodes:
            if not isinstance(node, ast.Name) or node in functions:
                continue
            value = expression.scope.constants.get(node.id)
            if value in self.positions and value not in self.scope.words:
                raise expression.error(node, f"{quoted(node.id)} is the name of a variable; write {{{node.id}}}")
            if node.id in self.positions:
                if node.id in self.scope.words or node.id in expression.loop_names():
                    other = "a value" if node.id in self.scope.words else "a loop's item"
                    raise expression.error(node, f"{quoted(node.id)} names both a variable and {other}; rename one")
                found.add(self.positions[node.id])
        if not found:
            raise expression.error(expression.tree, "this constraint mentions no variable")
        return tuple(sorted(found))
