"""A function of whole numbers, each in a range."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, product
from math import prod
from typing import Any

from renderers.document import Text
from renderers.maths import Math, chain, maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule, by_sign, largest, pick, smallest, summed
from runner.exercise.form import Cell, CellType
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, say, series
from runner.expressions import formulas
from runner.expressions.expression import Expression, Scope, identifier
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.topics.optimisation.algorithms.local_search import State
from runner.topics.optimisation.problem import Genetic, Parts, whole_number

_MOST_TABULATED = 300
_MOST_FOLLOWED = 6
_OPERATORS: dict[type, Callable[[Rule, Rule], Rule]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_FUNCTIONS: dict[str, Callable[..., Rule]] = {"abs": abs, "min": smallest, "max": largest}


class Function(Genetic):
    digits = "01"

    def __init__(self, ranges: Mapping[str, range], source: Scalar, sign: int) -> None:
        self.names = list(ranges)
        self.ranges = list(ranges.values())
        self.sign = sign
        self.width = len(ranges)
        self.letter = next((letter for letter in "fgh" if letter not in ranges), "F")
        self.bits = [(len(values) - 1).bit_length() for values in self.ranges]
        self.genes = sum(self.bits)
        self.expression = Expression(source, Scope(self.names, self._described, numbers=self.names), "number")

    def _described(self, state: State) -> str:
        return ", ".join(f"{name} = {value}" for name, value in zip(self.names, state, strict=True))

    def value(self, state: State) -> Number:
        value: Number = self.expression.evaluate(state) + 0
        return value

    def neighbours(self, state: State) -> Iterator[State]:
        for i, values in enumerate(self.ranges):
            yield from ((*state[:i], new, *state[i + 1 :]) for new in (state[i] - 1, state[i] + 1) if new in values)

    @cached_property
    def table(self) -> dict[State, Number]:
        """The value of each state that has one. It is empty if there are many states."""
        table = {}
        if prod(map(len, self.ranges)) <= _MOST_TABULATED:
            for state in product(*self.ranges):
                with suppress(SpecError):
                    table[state] = self.value(state)
        return table

    def givens(self) -> list[Text]:
        name = maths("{}({})", formulas.variable(self.letter), chain(",", map(formulas.variable, self.names)))
        ranges = [
            maths("{} ≤ {} ≤ {}", values[0], formulas.variable(name), values[-1])
            for name, values in zip(self.names, self.ranges, strict=True)
        ]
        template = "The aim is to maximise {function}, over the whole numbers with {ranges}."
        if self.sign < 0:
            template = "The aim is to minimise {function}, over the whole numbers with {ranges}."
        function = maths("{} = {}", name, formulas.formula(self.expression))
        return [say(template, function=function, ranges=series(ranges))]

    def neighbourhood(self) -> Text:
        if self.width == 1:
            return say("A neighbour is 1 lower or 1 higher, within the range. Of equal neighbours, take the lower.")
        return say(
            "A neighbour has one variable down or up by 1, within its range. "
            "Of equal neighbours, take the one that changes the earlier variable, and then down before up."
        )

    def read(self, node: Node) -> State:
        if isinstance(node, Pairs):
            for name in node:
                if name not in self.names:
                    raise SpecError(name.place, f"{quoted(name)} is no variable; {suggest(name, self.names)}")
            by_name = {str(name): value for name, value in node.items()}
            parts = [by_name[name] for name in self.names if name in by_name]
        else:
            parts = list(node) if isinstance(node, Items) else [node]
        if len(parts) != self.width:
            example = ", ".join(f"{name}: {values[0]}" for name, values in zip(self.names, self.ranges, strict=True))
            raise SpecError(node.place, f"a state has a value for each variable, as in {{{example}}}")
        return tuple(map(whole_number, parts, self.ranges, map(quoted, self.names)))

    def stored(self, state: State) -> Any:
        return dict(zip(self.names, state, strict=True))

    def shown(self, state: State) -> str:
        return super().shown(state) if self.width > 1 else super().shown(state).strip("()")

    def heading(self) -> Text:
        return maths("({})" if self.width > 1 else "{}", chain(",", map(formulas.variable, self.names)))

    def worked(self, state: State, numerals: Numerals) -> Math:
        return numerals.equals(formulas.worked(self.expression, state), [], self.value(state))

    def cell(self, path: Path, label: Text, rule: Rule | None = None) -> Cell:
        return Cell(path, CellType.NUMBERS, label, {name: name for name in self.names}, rule=rule)

    def value_rule(self, parts: Parts) -> Rule | None:
        """The formula if it is plain arithmetic, which feedback can show; otherwise a table of its values."""
        named = {identifier(name): summed([part]) for name, part in zip(self.names, parts, strict=True)}
        try:
            return self._arithmetic(self.expression.tree, named)
        except ValueError:
            return self._looked_up(parts, ()) if self.table else None

    def _arithmetic(self, node: ast.expr, named: Mapping[str, Rule]) -> Rule:
        match node:
            case ast.Name(name) if name in named:
                return named[name]
            case ast.Constant() if not isinstance(value := self.expression.compile(node)(()), str):
                return summed([value + 0])
            case ast.UnaryOp(ast.USub(), operand):
                return -self._arithmetic(operand, named)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](self._arithmetic(left, named), self._arithmetic(right, named))
            case ast.Call(ast.Name(name), arguments) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*(self._arithmetic(each, named) for each in arguments))
        raise ValueError(node)

    def _looked_up(self, parts: Parts, known: State) -> Rule:
        states = [(*known, value) for value in self.ranges[len(known)]]
        cases: dict[str, Operand]
        if len(known) + 1 < self.width:
            cases = {str(state[-1]): self._looked_up(parts, state) for state in states}
        else:
            cases = {str(state[-1]): self.table[state] for state in states if state in self.table}
        return pick(summed([parts[len(known)]]), cases)

    def neighbour_rules(self, parts: Parts) -> list[tuple[Operand, Parts]] | None:
        if self.width > _MOST_FOLLOWED:
            return None
        return [
            (by_sign((end - parts[i]) * step, 0, 0, 1), [*parts[:i], parts[i] + step, *parts[i + 1 :]])
            for i, values in enumerate(self.ranges)
            for step, end in ((-1, values[0]), (1, values[-1]))
        ]

    def _spans(self) -> list[tuple[int, slice]]:
        """Each variable's lowest value, and where its bits stand in a chromosome."""
        ends = zip(self.ranges, self.bits, accumulate(self.bits), strict=True)
        return [(values[0], slice(end - bits, end)) for values, bits, end in ends]

    def decoded(self, chromosome: str) -> State:
        return tuple(lowest + int(chromosome[span], 2) for lowest, span in self._spans())

    def is_outside(self, chromosome: str) -> bool:
        return any(value not in values for value, values in zip(self.decoded(chromosome), self.ranges, strict=True))

    def fitness(self, chromosome: str) -> Number:
        try:
            return super().fitness(chromosome)
        except SpecError:
            if not self.is_outside(chromosome):
                raise
            state = self._described(self.decoded(chromosome))
            message = f"the chromosome {chromosome} stands for {state}, outside the range, where this has no value"
            advice = "give each variable 2, 4, 8, ... values"
            raise SpecError(self.expression.source.place, f"{message}; {advice}") from None

    def decoded_rule(self, genes: Parts) -> Parts:
        return [
            summed([lowest, *(bit * 2**place for place, bit in enumerate(reversed(genes[span])))])
            for lowest, span in self._spans()
        ]

    def coding(self) -> list[Text]:
        fields = [
            say("{bits} for {variable}", bits=counted(bits, "bit"), variable=formulas.variable(name))
            for name, bits in zip(self.names, self.bits, strict=True)
        ]
        template = (
            "A chromosome has {fields}, with the highest bit first. "
            "The bits give how far a variable is above its lowest value."
        )
        told: list[Text] = [say(template, fields=series(fields))]
        if self.is_outside("1" * self.genes):
            told.append(say("If the bits give a value past the end of the range, use it as it is for the fitness."))
        fitness = maths("{}" if self.sign > 0 else "−{}", formulas.variable(self.letter))
        return [*told, say("Fitness is {fitness}.", fitness=fitness)]

    def worked_fitness(self, chromosome: str, numerals: Numerals) -> Math:
        state = self.decoded(chromosome)
        working = maths("{}" if self.sign > 0 else "−({})", formulas.worked(self.expression, state))
        return numerals.equals(working, [], self.fitness(chromosome))
