"""A list such as `[[A, B, 4], ...]`, with an amount for every two towns."""

from collections.abc import Sequence
from itertools import combinations

from runner.basics.numbers import Number
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number


def road_parts(item: Node, noun: str) -> list[Scalar]:
    parts = [part for part in item if isinstance(part, Scalar) and part.strip()] if isinstance(item, Items) else []
    if not len(parts) == len(item) == 3:
        raise SpecError(item.place, f"each item is two towns and the {noun} between them, as in [A, B, 4]")
    return parts


def positive(text: Node, noun: str) -> Number:
    if isinstance(text, Scalar) and (value := text.read(number)) > 0:
        return value
    raise SpecError(text.place, f"the {noun} must be a number above 0")


def road_amounts(items: Items, towns: Sequence[str], noun: str) -> dict[tuple[int, int], Number]:
    """By the towns' numbers, as they were typed. A pair may be given both ways round, with the same amount."""
    numbers = {town: i for i, town in enumerate(towns)}
    amounts: dict[tuple[int, int], Number] = {}
    with Faults() as faults:
        for item in items:
            with faults.catch():
                *ends, text = road_parts(item, noun)
                for end in ends:
                    if end not in numbers:
                        raise SpecError(end.place, f"{quoted(end)} is no town; {suggest(end, towns)}")
                a, b = (numbers[end] for end in ends)
                if a == b:
                    raise SpecError(item.place, f"this leads from {quoted(ends[0])} to itself; remove it")
                amount = positive(text, noun)
                if amounts.setdefault((b, a) if (b, a) in amounts else (a, b), amount) != amount:
                    pair = " and ".join(map(quoted, ends))
                    raise SpecError(item.place, f"the {noun} between {pair} is given twice; keep one, for both ways")
    for a, b in combinations(numbers.values(), 2):
        if (a, b) not in amounts and (b, a) not in amounts:
            pair = f"{quoted(towns[a])} and {quoted(towns[b])}"
            raise SpecError(items.place, f"the {noun} between {pair} is missing; give it for every two towns")
    return amounts
