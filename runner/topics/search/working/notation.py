"""How a write-up writes states, nodes, and numbers that have square roots in them."""

from collections.abc import Sequence

from renderers.document import Code, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, equation, maths, root
from renderers.pictures import TreeNode
from runner.basics.numbers import Number, magnitude
from runner.basics.surds import Surd
from runner.exercise.numerals import Numerals
from runner.exercise.shortening import listing, total
from runner.topics.search.algorithms.nodes import Node, State
from runner.topics.search.problem import Searchable


@frozen
class Notation:
    problem: Searchable
    numerals: Numerals

    def state(self, state: State) -> Text:
        name = self.problem.short_name(state)
        return name if self.problem.named else Code(name.replace(" ", "\xa0") if len(name) < 30 else name)

    def states(self, states: Sequence[State], separator: str = ", ") -> Text:
        return listing(states, self.state, separator=separator)

    def exact(self, value: Number) -> Math:
        """A term of a sum. A square root is kept as one."""
        if not isinstance(value, Surd):
            return self.numerals.of(value)
        written = maths("")
        for radicand, coefficient in sorted(value.terms.items()):
            term = self.numerals.of(magnitude(coefficient))
            if radicand > 1:
                term = root(radicand) if magnitude(coefficient) == 1 else maths("{}{}", term, root(radicand))
            sign = "{} − {}" if coefficient < 0 else "{} + {}" if written.tokens else "{}{}"
            written = maths(sign, written, term)
        return written

    def number(self, value: Number) -> Math:
        return self.equation(self.exact(value), value=value) if isinstance(value, Surd) else self.numerals.marked(value)

    def equation(self, *sides: Math, value: Number) -> Math:
        """The sides, and then the value that they come to."""
        if isinstance(value, Surd):
            return maths("{} ≈ {}", equation(*sides, self.exact(value)), self.numerals.of(value))
        return self.numerals.equation(*sides, value=value)

    def sum(self, *terms: Number) -> Math:
        rational = (term for term in terms if not isinstance(term, Surd))
        return self.numerals.equation(total([*map(self.exact, terms)]), value=sum(terms), shows=rational)

    def path_cost(self, goal: Node) -> Math:
        return self.sum(*(node.step_cost for node in goal.path()[1:]))

    def named(self, letter: str, value: Number) -> Math:
        """Such as `f = 7`."""
        return self.numerals.equation(maths(letter), value=value)

    def h(self, state: State) -> Math:
        """A state's h, with its arithmetic."""
        sides = self.problem.h_working(state)
        return self.equation(*sides, value=self.problem.h(state)) if sides else self.number(self.problem.h(state))

    def at_most(self, left: Number, *right: Number) -> Math:
        """`3 ≤ 1 + 4 = 5`, or the same with > where it does not hold."""
        bound = self.sum(*right) if len(right) > 1 else self.exact(right[0])
        return chain("≤" if left <= sum(right) else ">", [self.exact(left), bound])

    def drawn(self, node: Node, letters: str) -> TreeNode:
        """A node of a figure, with those of g, h and f that `letters` names."""
        picture = self.problem.picture(node.state)
        values = [(letter, getattr(node, letter)) for letter in letters]
        numbers = [f"{letter}{self.numerals.relation(value)}{self.numerals.text(value)}" for letter, value in values]
        rows = [" ".join(numbers)] if len("".join(numbers)) < 18 else numbers
        edge = ""
        if node.parent:
            cost = self.numerals.text(node.step_cost)
            edge = cost if node.action == self.problem.name(node.state) else f"{node.action}, {cost}"
        lines = rows if picture else [*self.problem.label(node.state), *rows]
        return TreeNode(lines, "goal" if self.problem.is_goal(node.state) else "box", edge=edge, picture=picture)
