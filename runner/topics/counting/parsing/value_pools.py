"""Reading `from`: the values that a group of draws chooses among, each with its count or weight."""

from itertools import product
from math import prod

from runner.basics.numbers import Number
from runner.expressions.compiler import BUILT_INS
from runner.expressions.operations import Value
from runner.expressions.states import check_name
from runner.expressions.value_lists import is_range, listed_values, numbers_in
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number
from runner.topics.counting.parsing.values import Item, read_values
from runner.topics.counting.problem import MAX_VALUES

_SHAPE = f"'from' is a list or a mapping of values, from 1 up to the limit of {MAX_VALUES:,}"


def read_pool(node: Node, whole_counts: bool) -> dict[Value, Number]:
    if isinstance(node, Scalar) and is_range(node):
        return dict.fromkeys(read_values(numbers_in(node)), 1)
    if isinstance(node, Scalar) or not 0 < len(node) <= MAX_VALUES:
        raise SpecError(node.place, _SHAPE)
    weights: list[Number] | None = None
    if isinstance(node, Items):
        values = _listed_items(node) if isinstance(node[0], Pairs) else read_values(listed_values(node))
    elif any(isinstance(part, Items) for part in node.values()):
        values = _combinations(node)
    else:
        values = read_values(list(node))
        weights = [_weight(weight, whole_counts) for weight in node.values()]
        _review_weights(node, weights)
    if len(values) > MAX_VALUES:
        raise SpecError(node.place, _SHAPE)
    pool: dict[Value, Number] = {}
    for value, weight in zip(values, weights or [1] * len(values), strict=True):
        pool[value] = pool.get(value, 0) + weight
    return pool


def _review_weights(node: Pairs, weights: list[Number]) -> None:
    """Unequal weights that are all below 1 look like probabilities, and so should add up to 1."""
    for value in node:
        if is_range(value) and not value.style:
            message = f"{quoted(value)} is read as one word; give each number its count or, for a word, add quotes"
            ambiguous(value.place, str(value), message)
    if max(weights) < 1 and len(set(weights) - {0}) > 1 and (total := sum(weights)) != 1:
        message = f"these weights add up to {float(total):.10g}, so each would be divided by that"
        advice = "for probabilities, make them add up to 1; for proportions, write whole numbers"
        ambiguous(node.place, str(next(iter(node))), f"{message}; {advice}")


def _weight(node: Node, whole: bool) -> Number:
    if not isinstance(node, Scalar) or (weight := node.read(number)) < 0:
        raise SpecError(node.place, "a count or weight is a number, 0 or more")
    if whole and not isinstance(weight, int):
        raise SpecError(node.place, "without replacement a count must be a whole number")
    return weight


def _combinations(parts: Pairs) -> list[Value]:
    """From `{rank: [A, K], suit: [clubs, hearts]}`."""
    names = _part_names(parts)
    columns = []
    for name, listed in parts.items():
        if not isinstance(listed, Items) or not listed:
            raise SpecError(listed.place, f"like the other parts, {quoted(name)} needs a list of its values")
        columns.append(read_values(listed_values(listed)))
    if prod(map(len, columns)) > MAX_VALUES:
        raise SpecError(parts.place, _SHAPE)
    return [Item.of(dict(zip(names, row, strict=True))) for row in product(*columns)]


def _listed_items(items: Items) -> list[Value]:
    """From `[{colour: red, size: 1}, {colour: blue, size: 2}]`."""
    rows = [item for item in items if isinstance(item, Pairs)]
    names = _part_names(rows[0])
    for item in items:
        if not isinstance(item, Pairs) or not item or item.keys() != set(names):
            raise SpecError(item.place, f"every item needs the same parts as the first: {', '.join(names) or 'some'}")
    columns = [read_values([row[name] for row in rows]) for name in rows[0]]
    return [Item.of(dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)]


def _part_names(parts: Pairs) -> list[str]:
    for name in parts:
        check_name(name, name.place, ["count", *BUILT_INS])
    return list(map(str, parts))
