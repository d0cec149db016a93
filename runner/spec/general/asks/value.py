"""A question whose answer is a number or a formula that the spec itself gives."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import chain, maths
from runner.algebra import comparing, notation
from runner.algebra.reading import Algebraic, read_formula
from runner.algebra.tokens import FUNCTIONS, NoFormula
from runner.algebra.values import recognised, value_at
from runner.basics.budget import Budget
from runner.basics.numbers import Number, magnitude
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.kind import Problem
from runner.exercise.notation_slips import notation_slips
from runner.exercise.numerals import FRACTIONS
from runner.exercise.prose import result, say, series
from runner.exercise.question import Mistakes, Question
from runner.reading.errors import LimitError, SpecError, quoted, suggest
from runner.reading.model import Flag, Name, Several, Source, refuse_repeats
from runner.reading.nodes import Scalar
from runner.spec.texts import inline

_MOST_SYMBOLS = 10
_LINES = 2
_MOST_WORKED_OUT = 10**9


class ValueQuestion(Question[Problem]):
    """A number, or a formula such as the size of a state space. Answer: `value`, which for a formula is its text."""

    subject = "A number or a formula"
    outside_fingerprint = ("value", "real", "where")
    headlines = ("value",)

    prompt: Source = Field(description="The question, in Markdown.")
    value: Source = Field(description="The answer, as a [formula](formulas.md). It may name the spec's draws.")
    symbols: Several[Name] = Field(
        [], max_length=_MOST_SYMBOLS, description="The formula's variables. Each stands for a whole number from 1."
    )
    real: Several[Name] = Field([], description="Those symbols that may be fractions, 0 or negative too.")
    where: Source | None = Field(None, description="A condition on the symbols that an answer may assume: `K <= N`.")
    worked_out: Flag = Field(False, description="Whether a number must be worked out, so that `3^9` will not do.")

    def check(self, problem: Problem) -> None:
        refuse_repeats(self, "symbols", self.symbols)
        for i, name in enumerate(self.symbols):
            if not re.fullmatch(r"[^\W\d_]\w*", name) or name.lower() in FUNCTIONS:
                message = f"{quoted(name)} cannot be a symbol; use a letter or a word that is no function, such as N"
                raise SpecError(self.place("symbols", i), message)
        for i, name in enumerate(self.real):
            if name not in self.symbols:
                raise SpecError(self.place("real", i), f"{quoted(name)} is no symbol; {suggest(name, self.symbols)}")
        if self.where and not self.symbols:
            raise SpecError(self.key_place("where"), "'where' is a condition on the 'symbols', and there are none")
        if self.symbols:
            self._check_formula()
        else:
            _ = self._number

    def _check_formula(self) -> None:
        if self.worked_out:
            raise SpecError(self.key_place("worked_out"), "'worked_out' is for a number; remove it, or the 'symbols'")
        if self.where and len(self._points) < comparing.FEWEST_POINTS:
            raise SpecError(self.where.place, "too few values of the symbols meet this; list any fraction under 'real'")
        if len([*comparing.values_of(self._formula, self._points)]) < comparing.FEWEST_POINTS:
            message = "this formula is huge, or has no value, for nearly all values of its symbols"
            raise LimitError(self.value.place, f"{message}, so no answer could be compared with it")

    @property
    def _text(self) -> str:
        return " ".join(self.value.split())

    @cached_property
    def _formula(self) -> Algebraic:
        try:
            return read_formula(self._text, self.symbols)
        except NoFormula as reason:
            raise SpecError(self.value.place, f"cannot read the formula {quoted(self._text)}: {reason}") from None

    @property
    def _is_expression(self) -> bool:
        """Whether it has more of the language of expressions than a formula does, such as a list or a condition."""
        return not self.symbols and bool(re.search(r"\b(sum|len|if|for|range|sorted)\b|\[.*,.*\]", self._text))

    @cached_property
    def _number(self) -> Number:
        if self._is_expression:
            number: Number = _expression(self.value, [], "number")(()) + 0  # a truth counts as 0 or 1
            return number
        try:
            value = value_at(self._formula, {})
        except (ValueError, OverflowError) as reason:
            error = LimitError if isinstance(reason, OverflowError) else SpecError
            raise error(self.value.place, f"cannot work out {quoted(self._text)}: {reason}") from None
        return recognised(value)

    @cached_property
    def _points(self) -> list[comparing.Values]:
        holds = _expression(self.where, self.symbols, "truth") if self.where else None
        return comparing.points_for(self.symbols, self.real, lambda point: not holds or holds((*point.values(),)))

    @property
    def _stays_a_formula(self) -> bool:
        """Whether its options are printed like 9^81, as nobody could tell them apart by their digits."""
        if not self.options or self.symbols or self.worked_out or self._is_expression:
            return False
        return bool(self._formula.parts) and magnitude(self._number) >= _MOST_WORKED_OUT

    def wording(self, problem: Problem) -> Text:
        return inline(self.markdown(self.prompt))

    def specifics(self, problem: Problem) -> list[Text]:
        if self.symbols:
            return [say("Give an exact formula in {symbols}.", symbols=series(map(notation.symbol, self.symbols)))]
        return [say("Work it out to one number.")] if self.worked_out else []

    def form(self, problem: Problem) -> Form:
        names: dict[str, Text] = {name: notation.symbol(name) for name in self.symbols}
        holds = CellType.FORMULA if names else CellType.NUMBER if self.worked_out else CellType.ARITHMETIC
        cell = Cell(("value",), holds, say("Answer"), names, points=self._points if names else ())
        if self._stays_a_formula:
            cell = replace(cell, type=CellType.FORMULA, points=[{}] * comparing.FEWEST_POINTS)
        return Form([cell], {"value": 1}, _LINES)

    def mistaken_answers(self, problem: Problem, answer: Answer, budget: Budget) -> Mistakes:
        if self.symbols or self._is_expression or self._stays_a_formula:
            return
        for text, mistake in (each for kind in notation_slips(self._text, "formula", []) for each in kind):
            if self._formula.parts and self._text not in text:  # to double the whole, say, is a slip of any number
                with suppress(ValueError, OverflowError):
                    formula = read_formula(text, [])
                    told = say("It is {formula}. {mistake}", formula=notation.printed(formula), mistake=mistake)
                    yield {"value": recognised(value_at(formula, {}))}, told

    def answer(self, problem: Problem, context: Context) -> Answer:
        def write_up() -> list[Block]:
            if self.symbols:
                return [result("{value}, or any formula that equals it.", value=notation.printed(self._formula))]
            number = self._number
            is_worked = not self._is_expression and self._formula.parts
            working = notation.printed(self._formula) if is_worked else None
            shown = context.numerals.equation(working, value=number) if working else context.numerals.marked(number)
            return [result("{value}", value=shown)]

        entries: dict[Path, str] = {("value",): self._text} if self._stays_a_formula else {}
        return Answer({"value": self._text if self.symbols else self._number}, write_up, lambda: entries)

    def diagnosis(self, problem: Problem, answer: Answer, path: Path, value: Any) -> Text:
        with suppress(ValueError):
            given = read_formula(value, self.symbols) if self.symbols and value else None
            if given and (found := comparing.disagreement(given, self._formula, self._points)):
                point = chain(",", [maths("{} = {}", notation.symbol(name), at) for name, at in found.point.items()])
                numbers = {"yours": FRACTIONS.marked(found.given), "right": FRACTIONS.marked(found.right)}
                return say("For {point}, yours gives {yours}, but the right one {right}.", point=point, **numbers)
        return ""


def _expression(source: Scalar, names: list[str], want: Any) -> Any:
    from runner.expressions.expression import Expression, Scope

    def describe(values: tuple[Number, ...]) -> str:
        return ", ".join(f"{name} = {value}" for name, value in zip(names, values, strict=True)) or "its numbers"

    return Expression(source, Scope(names, describe, numbers=names), want).evaluate
