"""Slips of typing that YAML reads without complaint, whatever the kind. Each gets a warning, and changes nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from runner.reading.appearance import appearance, difference
from runner.reading.errors import quoted, warn
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import NUMBER, WRITE_PLAINLY, one_number_in

_LONGEST_NAME = 60
_MOST_WARNINGS = 20
_MOST_TYPED = 20_000
"""A spec with more lists and mappings was written by a program, and is not searched."""
_NUMBER = re.compile(NUMBER)

Slips = Iterator[tuple[Scalar, str]]


def warn_of_slips(problem: Node, *others: Node) -> None:
    """The others, such as its questions, may use the problem's names."""
    collections = list(islice(_collections([problem, *others]), _MOST_TYPED + 1))
    if len(collections) > _MOST_TYPED:
        return
    lists = [node for node in collections if isinstance(node, Items)]
    values = [value for node in collections for value in _children(node) if isinstance(value, Scalar)]
    keys = [key for node in collections if isinstance(node, Pairs) for key in node]
    uses: Counter[str] = Counter(values)
    found = [_lookalikes(values + keys), _dotted_thousands(values)]
    found += [_in_other_case(node) for node in _children(problem)]
    found += [slips for items in lists if items.flow for slips in (_split_numbers(items), _run_together(items, uses))]
    for scalar, message in islice(chain.from_iterable(found), _MOST_WARNINGS):
        warn(scalar.place, message)


def _children(node: Node) -> list[Node]:
    return list(node.values()) if isinstance(node, Pairs) else node if isinstance(node, Items) else []


def _collections(roots: list[Node]) -> Iterator[Node]:
    """Every list and mapping in the order written, and only once however many aliases it has."""
    seen = set()
    waiting = roots[::-1]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Scalar) and id(node) not in seen:
            seen.add(id(node))
            yield node
            waiting += _children(node)[::-1]


def _lookalikes(texts: list[Scalar]) -> Slips:
    first: dict[str, Scalar] = {}
    for text in dict.fromkeys(texts):
        if len(text) > _LONGEST_NAME or "\n" in text or not text.strip():
            continue
        twin = first.setdefault(appearance(text), text)
        if twin is not text:
            message = f"{quoted(text)} looks like {quoted(twin)} on line {twin.place.line}, but is another name"
            yield text, f"{message}: {difference(text, twin)}"


def _in_other_case(node: Node) -> Slips:
    """Among the lists under one key. With letters of both cases about, `a` beside `A` is taken to be meant."""
    lists = (items for items in _collections([node]) if isinstance(items, Items))
    names = dict.fromkeys(item for items in lists for item in items if isinstance(item, Scalar))
    cases = Counter(name.isupper() for name in names if len(name) == 1 and name.isalpha())
    first: dict[str, Scalar] = {}
    for name in names:
        twin = first.setdefault(name.casefold(), name)
        systematic = len(name) == 1 and min(cases[True], cases[False]) > 1
        if twin is not name and not systematic and name.casefold() not in ("true", "false"):
            message = f"{quoted(name)} and {quoted(twin)} on line {twin.place.line} differ only in letter case"
            yield name, f"{message}, so they are two names; spell them alike if they are one"


def _dotted_thousands(values: list[Scalar]) -> Slips:
    """`1.000`, unless another number shows that a point is a decimal point here."""
    decimals = [value for value in values if "." in value and _NUMBER.fullmatch(value)]
    if all(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", value) for value in decimals):
        for value in decimals:
            if value.endswith(".000"):
                yield value, f"{quoted(value)} is read as {value[:-4]}; write thousands with no separator"


def _split_numbers(items: Items) -> Slips:
    """As in `[1,000, 20]` and `[S, A, 1,5]`."""
    runs: list[list[Node]] = []
    spaced = False
    for before, item in zip([None, *items], items, strict=False):
        if isinstance(before, Scalar) and before.touches(item):
            runs[-1].append(item)
        else:
            runs.append([item])
            spaced |= isinstance(before, Scalar) and before.mark.line == item.mark.line
    for first, *rest in runs:
        if rest and isinstance(first, Scalar) and (typed := one_number_in(",".join(map(str, [first, *rest])), spaced)):
            yield first, f"YAML splits {quoted(typed)} at its comma; {WRITE_PLAINLY}"


def _run_together(items: Items, uses: Counter[str]) -> Slips:
    """As in `[A, G 2]`, where `G` is a name elsewhere and `G 2` is not."""
    plain = [item for item in items if isinstance(item, Scalar) and not item.style]
    spaced = [item for item in plain if " " in item]
    for item in spaced:
        pieces = item.split()
        numbers = [piece for piece in pieces if _NUMBER.fullmatch(piece)]
        if len(numbers) == len(pieces):
            suspect = len(spaced) < len(plain) or len(pieces) > 2
        else:
            known = all(piece in uses or piece in numbers for piece in pieces) and len(spaced) <= 2
            suspect = (known and uses[item] == 1) or len(pieces) == item.rows + 1
        if suspect:
            yield item, run_together(item)


def run_together(item: str) -> str:
    return f"{quoted(item)} is read as one item; if a comma is left out add it, and otherwise add quotes"
