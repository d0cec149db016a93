"""Rules in words, as the rows of a table."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from renderers.document import Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, chain, maths
from runner.exercise.prose import joined, say, series
from runner.expressions import formulas
from runner.expressions.expression import Expression
from runner.expressions.formulas import phrase, variable
from runner.expressions.states import Bound, State, StateRule
from runner.expressions.terms import Term
from runner.reading.errors import SpecError

MOST_SPELLED_OUT = 8
_MOST_TRIED = 100


@frozen
class RuleRow:
    """One instance of a rule, with the values of its `for` names filled in; or, with no `bound`, all of them."""

    rule: StateRule
    start: State
    name: str = ""
    bound: Bound | None = None

    def formula(self, expression: Expression, node: ast.expr | None = None) -> Math:
        return formulas.instance(expression, node or expression.tree, self._settled)

    def _settled(self, expression: Expression, node: ast.expr) -> object:
        """The node's value if the `for` names alone decide it, and otherwise None."""
        scope = expression.scope
        names = expression.names(node)
        loops = any(isinstance(part, ast.comprehension) for part in ast.walk(node))
        if self.bound is None or loops or names & expression.loop_names() or names & set(scope.variables):
            return None
        with suppress(SpecError):  # a part that the whole never evaluates
            return expression.compile(node)(self.start, self.bound) if names & set(scope.parameters) else None
        return None

    def _conditions(self) -> list[tuple[ast.expr, object]]:
        """The parts of the condition that `and` joins, each with its value if that is settled."""
        if not (condition := self.rule.condition):
            return []
        tree = condition.tree
        parts = tree.values if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And) else [tree]
        return [(part, self._settled(condition, part)) for part in parts]

    def can_happen(self) -> bool:
        return all(value is None or value for _, value in self._conditions())

    def heading(self) -> Text:
        if self.bound is not None:
            return self.name
        title = self.rule.name
        slots = [self.formula(slot) for slot in title.slots]
        loops = [phrase(variable(name), "in", self._term(loop)) for name, loop in self.rule.loops.items()]
        named: list[Text] = [[piece, slot] for piece, slot in zip(title.pieces, slots, strict=False)]
        named.append(title.pieces[-1])
        return say("{rule}, for each {values}", rule=named, values=series(loops)) if loops else named

    def when(self) -> Text:
        """The rule's condition in words, or nothing if it always holds."""
        left = [part for part, value in self._conditions() if value is None]
        if not left or not self.rule.condition:
            return ""
        return self.formula(self.rule.condition, left[0] if len(left) == 1 else ast.BoolOp(ast.And(), left))

    def effect(self) -> Text:
        changes = [change for name, term in self.rule.changes.items() for change in self._changes(name, term)]
        return joined(changes, "; ") or say("nothing changes")

    def _changes(self, name: str, term: Term) -> Iterator[Math]:
        """`row: put(row, i, 0)` is told as a change to one item."""
        puts: list[list[ast.expr]] = []
        node = term.expression and term.expression.tree
        while isinstance(node, ast.Call) and ast.unparse(node.func) == "put":
            node, *index_and_value = node.args
            puts.insert(0, index_and_value)
        if not (term.expression and puts and isinstance(node, ast.Name) and node.id == name):
            yield phrase(variable(name), words("becomes"), self._term(term))
            return
        for index, value in puts:
            item = maths("{}[{}]", variable(name), self.formula(term.expression, index))
            yield phrase(item, words("becomes"), self.formula(term.expression, value))

    def _term(self, term: Term) -> Math:
        if term.expression:
            return self.formula(term.expression)
        if isinstance(term.node, str):
            return maths("{}", str(term.node))
        return maths("[{}]", chain(",", map(self._term, term.parts)))


def rows(rule: StateRule, start: State, outer: Bound | None = ()) -> list[RuleRow]:
    """A row for each instance, if they are few and the same in every state, and otherwise one for all."""
    if outer is not None and rule.fixed and len(instances := rule.instances(start, outer)) <= _MOST_TRIED:
        each = [row for name, bound in instances if (row := RuleRow(rule, start, name, bound)).can_happen()]
        if 0 < len(each) <= MOST_SPELLED_OUT:
            return each
    return [RuleRow(rule, start)]
