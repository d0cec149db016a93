"""Dice, coins, cards and urns: values drawn with or without replacement."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import prod
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers.document import Text
from renderers.maths import maths
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import counted, joined, line, say, sentences, series
from runner.expressions.expression import Scope, identifier
from runner.expressions.formulas import variable
from runner.expressions.operations import Value, show
from runner.expressions.states import check_name
from runner.expressions.value_lists import report_near_values
from runner.reading.errors import SpecError
from runner.reading.model import Flag, Model, Name, RawNode, Several
from runner.reading.nodes import Items, Pairs, Scalar, descend, scalars
from runner.topics.counting.algorithms.outcomes import Draw, Outcome
from runner.topics.counting.parsing.dependence import parts_used
from runner.topics.counting.parsing.value_pools import read_pool
from runner.topics.counting.parsing.values import (
    Item,
    in_full,
    matches,
    named,
    part_of,
    parts_of,
    truths_as_typed,
    words_among,
)
from runner.topics.counting.problem import MAX_VARIABLES, Events, EventsKind


class DrawKeys(Model):
    """Values drawn in order from one stock."""

    names: Several[Name] = Field(min_length=1, description="A name for each value drawn.")
    pool: Annotated[RawNode, WithJsonSchema({"type": ["array", "object", "string"]})] = Field(
        alias="from",
        description="A list of equally likely values, such as `[heads, tails]` or `[1..6]`, or a mapping from each "
        "value to its count or weight. For values "
        "with parts, a list for each part, `{rank: [A, K], suit: [clubs, hearts]}`, gives every combination, and "
        "`[{rank: A, suit: clubs}, ...]` gives those listed.",
    )
    replace: Flag | None = Field(
        None, description="Whether a value is put back. It must be given if there are several names."
    )

    def draw(self) -> Draw:
        if self.replace is None and len(self.names) > 1:
            raise SpecError(
                self.place("names"),
                "with several names, add 'replace: true' (as with dice) or 'replace: false' (as with cards)",
            )
        put_back = self.replace is not False
        pool = read_pool(self.pool, whole_counts=not put_back)
        if (total := sum(pool.values())) == 0 or (not put_back and total < len(self.names)):
            raise SpecError(self.pool.place, f"{len(self.names)} cannot be drawn from {total}; add more to 'from'")
        return Draw(self.names, pool, put_back)

    def typed(self) -> list[list[Scalar]]:
        """The values as they were typed, without their counts. Values with parts give a list for each part."""
        pool = self.pool
        if isinstance(pool, Pairs):
            parts = [list(scalars(part)) for part in pool.values() if isinstance(part, Items)]
            return parts or [list(pool)]
        if isinstance(pool, Items) and isinstance(pool[0], Pairs):
            return [[text for item in pool for text in scalars(descend(item, name))] for name in pool[0]]
        return [list(scalars(pool))]


class ExperimentKeys(EventsKind):
    """Independent groups of draws.

    Expressions see the names, each word in `from`, and `count(red)`. Each part is a function, as in `suit(card)`, and
    `count(hearts)` counts the values with such a part.
    """

    draws: list[DrawKeys] = Field(min_length=1, description="The groups, which are independent of each other.")

    def build(self) -> "Experiment":
        draws = [keys.draw() for keys in self.draws]
        words = words_among(value for draw in draws for value in draw.pool)
        typed = [values for keys in self.draws for values in keys.typed()]
        report_near_values(typed)
        names = self._names(words)
        parts = parts_of(draws)

        def holding(*types: type) -> list[str]:
            alike = [draw for draw in draws if all(isinstance(value, types) for value in draw.pool)]
            return [name for draw in alike for name in draw.names]

        scope = Scope(
            names,
            partial(_describe, names),
            numbers=holding(int, Fraction),
            worded=holding(str),
            composite=holding(Item),
            words=words,
            constants=truths_as_typed(text for values in typed for text in values if text not in words),
            methods={"count": count if parts else tuple.count},
            parts={identifier(name): partial(part_of, name) for name in parts},
        )
        pools = [{value: weight for value, weight in draw.pool.items() if weight} for draw in draws]
        return Experiment(self, [replace(draw, pool=pool) for draw, pool in zip(draws, pools, strict=True)], scope)

    def _names(self, words: Collection[str]) -> list[str]:
        names: list[str] = []
        for keys in self.draws:
            for i, name in enumerate(keys.names):
                place = keys.place("names", i)
                check_name(name, place, [*names, *words])
                if len(names) == MAX_VARIABLES:
                    raise SpecError(place, f"the experiment is past the limit of {MAX_VARIABLES} names")
                names.append(name)
        return names


def count(outcome: Outcome, wanted: Value) -> int:
    """How many of the values are the wanted one, or have it as a part."""
    return sum(matches(value, wanted) for value in outcome)


def _describe(names: list[str], outcome: Outcome) -> str:
    return "the outcome " + " ".join(f"{name}={show(value)}" for name, value in zip(names, outcome, strict=False))


class Experiment(Events):
    """Parts that no event looks at are left out, so a hand of cards has few outcomes if only its suits matter."""

    def __init__(self, keys: ExperimentKeys, draws: Sequence[Draw], scope: Scope) -> None:
        super().__init__(keys, draws, scope)
        self.stated = draws
        self.parts = parts_of(draws)
        used = {name for event in self.events.values() for name in parts_used(event, self.parts)}
        self.draws = [_keeping(draw, used) for draw in draws]

    def reasoning(self) -> Text:
        found = list(map(_choices, self.stated))
        if any(_is_counted(draw) and max(draw.pool.values()) > 1 for draw in self.stated):
            found.append(say("Items that look alike are counted as different, so that all choices are equally likely."))
        return sentences(*found)

    def notation(self) -> dict[str, Text]:
        call = maths("count(v)")
        if self.parts:
            return {"count": say("{count} is how many of the items drawn have {v}.", count=call, v=maths("v"))}
        return {"count": say("{count} is how many of the items drawn are {v}.", count=call, v=maths("v"))}

    def givens(self) -> list[Text]:
        givens = [sentence for draw in self.stated for sentence in (_drawing(draw), *_order_of_parts(draw))]
        return givens + [say("These groups of draws are independent.")] * (len(self.stated) > 1)


def _keeping(draw: Draw, parts: Collection[str]) -> Draw:
    if not isinstance(next(iter(draw.pool)), Item):
        return draw
    pool: Counter[Item] = Counter()
    for item, number in draw.pool.items():
        pool[item.keeping(parts)] += int(number)
    return replace(draw, pool=dict(pool))


def _is_counted(draw: Draw) -> bool:
    return all(weight.denominator == 1 for weight in draw.pool.values())


def _choices(draw: Draw) -> Text:
    names = series(map(variable, draw.names))
    total = sum(draw.pool.values())
    if not _is_counted(draw):
        return say("The weights for {names} add up to {total}.", names=names, total=DECIMALS.exact_text(total))
    choices = counted(int(total), "choice")
    if len(draw.names) == 1:
        return say("{name} has {choices}.", name=names, choices=choices)
    if draw.replace:
        return say("Each of {names} has {choices}.", names=names, choices=choices)
    first = variable(draw.names[0])
    return say("There are {choices} for {name}, and one fewer for each later draw.", choices=choices, name=first)


def _drawing(draw: Draw) -> Text:
    names = series(map(variable, draw.names), most=MAX_VARIABLES)
    if len(draw.names) == 1:
        return say("One item, called {name}, is drawn at random from {stock}.", name=names, stock=_pool_in_words(draw))
    template = (
        "From {stock}, {number} items are drawn at random, one after another and with replacement. Call them {names}."
        if draw.replace
        else "From {stock}, {number} items are drawn at random, one after another and without replacement. "
        "Call them {names}."
    )
    return say(template, stock=_pool_in_words(draw), number=len(draw.names), names=names)


def _is_every_combination(draw: Draw) -> bool:
    sizes = list(map(len, parts_of([draw]).values()))
    return len(sizes) > 1 and len(draw.pool) == prod(sizes) and set(draw.pool.values()) == {1}


def _order_of_parts(draw: Draw) -> list[Text]:
    """Without it, nothing says which number of the item `2 3` is its width."""
    if not (parts := parts_of([draw])) or _is_every_combination(draw):
        return []
    return [say("Each item is listed by its {parts}.", parts=series(parts, most=None))]


def _pool_in_words(draw: Draw) -> Text:
    if _is_every_combination(draw):
        lists = [[name, " (", joined(in_full(values)), ")"] for name, values in parts_of([draw]).items()]
        return say("the {number} combinations of {parts}", number=len(draw.pool), parts=series(lists, most=None))
    if set(draw.pool.values()) == {1}:
        names = in_full(draw.pool)
        ends_in_digit = names[-1][-1].isdigit()  # without braces, "5 and 6, 2 items" would run together
        return ["{", joined(names), "}"] if ends_in_digit else series(names, most=None)
    if not _is_counted(draw):
        template = "{value} (weight {number})"
    else:
        template = "{number} {value}" if all(isinstance(value, str) for value in draw.pool) else "{value} (× {number})"
    listed = [
        line(template, value=named(value), number=DECIMALS.exact_text(weight)) for value, weight in draw.pool.items()
    ]
    return series(listed, most=None)
