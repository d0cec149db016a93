"""Slips of typing that YAML reads without complaint, whatever the kind. Each is reported as ambiguous."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import quoted
from runner.reading.likeness import appearance, difference, same_by
from runner.reading.misspellings import LONGEST_NAME, near_misses
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import MAYBE_THOUSANDS, NUMBER, WRITE_PLAINLY, both_readings, one_number_in

_MOST_TYPED = 20_000
"""A spec with more lists and mappings was written by a program, and is not searched."""
_NUMBER = re.compile(NUMBER)

_PROSE = ("prompt", "note", "answer", "rubric", "options")
"""A question's keys that hold sentences, not names or numbers."""

Slips = Iterator[tuple[Scalar, str, str]]
"""Where each slip starts, its text, and what to say of it."""


def report_slips(problem: Node, questions: Iterable[Node]) -> None:
    """Reports the likely slips in a problem and its questions, which are searched together as they share names."""
    others = [
        value for each in questions if isinstance(each, Pairs) for key, value in each.items() if key not in _PROSE
    ]
    collections = list(islice(_collections([problem, Items(others)]), _MOST_TYPED + 1))
    if len(collections) > _MOST_TYPED:
        return
    lists = [node for node in collections if isinstance(node, Items)]
    values = [value for node in collections for value in _children(node) if isinstance(value, Scalar)]
    keys = [key for node in collections if isinstance(node, Pairs) for key in node]
    uses: Counter[str] = Counter(values)
    found = [_lookalikes(values + keys), _dotted_thousands(values), _curly_quotes(values + keys)]
    found += [_in_other_case(names) for node in _children(problem) for names in _names_of_one_sort(node)]
    found += [slips for items in lists if items.flow for slips in (_split_numbers(items), _run_together(items, uses))]
    for scalar, typed, message in islice(chain.from_iterable(found), MOST_REPORTED):
        ambiguous(scalar.place, typed, message)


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
    names = (text for text in dict.fromkeys(texts) if len(text) <= LONGEST_NAME and "\n" not in text and text.strip())
    for text, twin in same_by(appearance, names):
        message = f"{quoted(text)} looks like {quoted(twin)} on line {twin.place.line}, but is another name"
        yield text, text, f"{message}: {difference(text, twin)}; type them alike"


def _curly_quotes(texts: list[Scalar]) -> Slips:
    """Quotes that a word processor has curled, which YAML takes for part of the text."""
    for text in texts:
        if not text.style and text.startswith(tuple("“”„‘’‚«")):
            yield text, text, f'the curly quote is read as part of {quoted(text)}; use straight quotes ("), or none'


def _names_of_one_sort(node: Node) -> Iterable[list[Scalar]]:
    """The items of the lists under one key. In a list of rows, each column is a sort of its own."""
    sorts: dict[int | None, list[Scalar]] = {}
    lists = [items for items in _collections([node]) if isinstance(items, Items)]
    rows = {id(row) for items in lists for row in items}
    for items in lists:
        for column, item in enumerate(items):
            if isinstance(item, Scalar):
                sorts.setdefault(column if id(items) in rows else None, []).append(item)
    return sorts.values()


def _in_other_case(names: list[Scalar]) -> Slips:
    if len(set(names)) == len({name.casefold() for name in names}):
        return
    for name, twin in near_misses(Counter(names)):
        if name.casefold() == twin.casefold() and name.casefold() not in ("true", "false", "null"):
            message = f"{quoted(name)} and {quoted(twin)} on line {twin.place.line} differ only in letter case"
            yield name, name, f"{message}, so they are two names; spell them alike if they are one"


def _dotted_thousands(values: list[Scalar]) -> Slips:
    """`1.000` or `1.200`, unless another number shows that a point is a decimal point here."""
    decimals = [value for value in values if "." in value and _NUMBER.fullmatch(value)]
    if all(re.fullmatch(f"-?{MAYBE_THOUSANDS}", value) for value in decimals):
        all_round = all(value.endswith("0") for value in decimals)
        among_hundreds = any(re.fullmatch(r"-?[1-9]\d\d", value) for value in values)
        for value in decimals:
            if value.endswith(".000") or (all_round and (among_hundreds or value.endswith("00"))):
                yield value, value, both_readings(value)


def _split_numbers(items: Items) -> Slips:
    """Numbers that YAML splits at a comma, as in `[1,000, 20]` and `[S, A, 1,5]`."""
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
            yield first, typed, f"YAML splits {quoted(typed)} at its comma; {WRITE_PLAINLY}"


def _run_together(items: Items, uses: Counter[str]) -> Slips:
    """Items that lack a comma, as in `[A, G 2]`, where `G` is a name elsewhere and `G 2` is not."""
    plain = [item for item in items if isinstance(item, Scalar) and not item.style]
    spaced = [item for item in plain if " " in item and not (item.rows and re.fullmatch(r"\w+\([^()]*\)", item))]
    for item in spaced:
        pieces = item.split()
        numbers = [piece for piece in pieces if _NUMBER.fullmatch(piece)]
        if len(numbers) == len(pieces):
            suspect = len(spaced) < len(plain) or len(pieces) > 2
        else:
            known = all(piece in uses or piece in numbers for piece in pieces) and len(spaced) <= 2
            suspect = (known and uses[item] == 1) or len(pieces) == item.rows + 1
        if suspect:
            advice = "if a comma is left out add it, and otherwise add quotes"
            yield item, item, f"{quoted(item)} is read as one item; {advice}"
