"""Dice, coins, cards and urns: values drawn with or without replacement."""

from collections.abc import Hashable
from typing import Annotated

from pydantic import Field, WithJsonSchema

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.prose import agree, cost, counted, joined, say, series
from runner.reading.errors import SpecError
from runner.reading.model import Flag, Model, Name, RawNode, Several
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number
from runner.rules.expressions import Scope
from runner.rules.formulas import variable
from runner.rules.operations import show
from runner.rules.states import check_name
from runner.topics.counting.algorithms.outcomes import Draw
from runner.topics.counting.problem import MAX_VALUES, MAX_VARIABLES, Events, EventsKind, stock_value


class DrawKeys(Model):
    """Values drawn in order from one stock."""

    names: Several[Name] = Field(min_length=1, description="A name for each value drawn.")
    stock: Annotated[RawNode, WithJsonSchema({"type": ["array", "object"]})] = Field(
        alias="from",
        description="A list of equally likely values, or a mapping from each value to its count or weight.",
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
        if not isinstance(self.stock, Items | Pairs) or not 0 < len(self.stock) <= MAX_VALUES:
            raise SpecError(
                self.stock.place, f"'from' is a list or a mapping of values, from 1 up to the limit of {MAX_VALUES:,}"
            )
        stock: dict[Hashable, Number] = {}
        for item in self.stock:
            weight = self._weight(self.stock[item]) if isinstance(self.stock, Pairs) and isinstance(item, Scalar) else 1
            value = stock_value(item)
            stock[value] = stock.get(value, 0) + weight
        replace = self.replace is not False
        if (total := sum(stock.values())) == 0 or (not replace and total < len(self.names)):
            raise SpecError(self.stock.place, f"{len(self.names)} cannot be drawn from {total}; add more to 'from'")
        return Draw(self.names, stock, replace)

    def _weight(self, node: Node) -> Number:
        try:
            if not isinstance(node, Scalar) or (weight := number(node)) < 0:
                raise ValueError("a count or weight is a number, 0 or more")
        except ValueError as error:
            raise SpecError(node.place, str(error)) from None
        if self.replace is False and not isinstance(weight, int):
            raise SpecError(node.place, "without replacement a count must be a whole number")
        return weight


class ExperimentKeys(EventsKind):
    """Independent groups of draws. Expressions see the names, each word in `from`, and `count(red)`."""

    draws: list[DrawKeys] = Field(min_length=1, description="The groups, which are independent of each other.")

    def build(self) -> "Experiment":
        draws = [keys.draw() for keys in self.draws]
        words = dict.fromkeys(value for draw in draws for value in draw.stock if isinstance(value, str))
        names: list[str] = []
        for keys in self.draws:
            for i, name in enumerate(keys.names):
                check_name(name, keys.place("names", i), [*names, *words])
                if len(names) == MAX_VARIABLES:
                    raise SpecError(
                        keys.place("names", i), f"the experiment is past the limit of {MAX_VARIABLES} names"
                    )
                names.append(name)
        scope = Scope(
            names,
            lambda values: (
                "the outcome " + " ".join(f"{name}={show(v)}" for name, v in zip(names, values, strict=False))
            ),
            numbers=[name for draw in draws if not any(isinstance(v, str) for v in draw.stock) for name in draw.names],
            words=words,
            worded=[name for draw in draws if all(isinstance(v, str) for v in draw.stock) for name in draw.names],
            methods={"count": tuple.count},
        )
        possible = [
            Draw(d.names, {value: weight for value, weight in d.stock.items() if weight}, d.replace) for d in draws
        ]
        return Experiment(self, possible, scope)


def _is_counted(draw: Draw) -> bool:
    return all(weight.denominator == 1 for weight in draw.stock.values())


def _stock(draw: Draw) -> list[str]:
    if set(draw.stock.values()) == {1}:
        return list(map(str, draw.stock))
    if _is_counted(draw) and all(isinstance(value, str) for value in draw.stock):
        return [f"{count} {value}" for value, count in draw.stock.items()]
    mark = "× " if _is_counted(draw) else "weight "
    return [f"{value} ({mark}{cost(weight)})" for value, weight in draw.stock.items()]


class Experiment(Events):
    def reasoning(self) -> Text:
        sentences: list[Text] = []
        for draw in self.draws:
            names, total = series(map(variable, draw.names)), sum(draw.stock.values())
            if not _is_counted(draw):
                sentences.append(say("The weights for {} add up to {}.", names, cost(total)))
            elif draw.replace or len(draw.names) == 1:
                each = agree(len(draw.names), "", "each of ")
                sentences.append(
                    say(
                        "There {} {} for {}{}.",
                        agree(int(total), "is", "are"),
                        counted(int(total), "choice"),
                        each,
                        names,
                    )
                )
            else:
                sentences.append(
                    say(
                        "There are {} choices for {}, and one fewer for each later draw.",
                        total,
                        variable(draw.names[0]),
                    )
                )
        if any(_is_counted(draw) and max(draw.stock.values()) > 1 for draw in self.draws):
            sentences.append("Items that look alike are counted as different, so that all choices are equally likely.")
        return joined(sentences, " ")

    def facts(self) -> list[Text]:
        facts: list[Text] = []
        for draw in self.draws:
            names, stock = series(map(variable, draw.names)), series(_stock(draw))
            if len(draw.names) == 1:
                facts.append(say("One item, called {}, is drawn at random from {}.", names, stock))
                continue
            how = f"at random, one after another and {'with' if draw.replace else 'without'} replacement"
            facts.append(say("From {}, {} items are drawn {}. Call them {}.", stock, len(draw.names), how, names))
        return facts + ["These groups of draws are independent."] * (len(self.draws) > 1)
