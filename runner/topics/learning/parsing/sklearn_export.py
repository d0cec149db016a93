"""Reads the text that scikit-learn's `export_text` prints for a classifier."""

import re
from fractions import Fraction

from renderers.frozen import frozen
from runner.basics.numbers import magnitude
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Place, SpecError
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.topics.learning.algorithms.decisions import MISSING, OPPOSITES, Condition, Leaf, Node, Split

MAX_DEPTH = 200

_MORE_PLACES = "export again with more places, as in export_text(model, decimals=8)"
_SINGLE_PRECISION = Fraction(1, 2**24)
"""scikit-learn rounds a case's values by up to this fraction of their size before it compares them."""
_SINGLE_PRECISION_ADVICE = "scikit-learn keeps only about 7 digits of a value, so move the value away from it"
_FULL_PLACES = 8
_ROW = re.compile(r"((?:\|[ \xa0]*)+)-+ *(.*)")
_LEAF = re.compile(r"(?:weights: *\[[^\]]*\] *)?class: *(.+)")
_TEST = re.compile(r"(.*\S)\s+(<=|>)\s+(\S+)")


@frozen
class _Row:
    depth: int
    text: str
    source: Scalar
    offset: int

    def error(self, message: str) -> SpecError:
        return SpecError(self.source.inside(self.offset), message)


def read_export(source: Scalar, places: dict[Split, Place]) -> Node:
    """`places` is told where each split stands."""
    rows = []
    for line in re.finditer(r"\S.*", source):
        match = _ROW.fullmatch(line[0].rstrip())
        start, depth, text = (match.start(2), match[1].count("|"), match[2]) if match else (0, 0, "")
        row = _Row(depth, text, source, line.start() + start)
        if not match or "|---" in row.text:
            raise row.error(
                "this is not a line of export_text; write 'sklearn: |' and paste the export on the lines below it"
            )
        if row.text.startswith("truncated branch"):
            raise row.error(
                "the export was cut short here; export again with a larger max_depth, "
                "as in export_text(model, max_depth=100)"
            )
        if row.depth > MAX_DEPTH:
            raise row.error(f"the tree is deeper than the limit of {MAX_DEPTH} levels")
        rows.append(row)
    waiting = rows[::-1]

    def take(depth: int) -> _Row:
        if not waiting:
            raise rows[-1].error("the export ends too early; paste the whole of it")
        if waiting[-1].depth != depth:
            raise waiting[-1].error("a line is missing before this one, or this one is indented wrongly")
        return waiting.pop()

    def node(depth: int, path: tuple[Condition, ...]) -> Node:
        first = take(depth)
        has_branches = bool(waiting) and waiting[-1].depth > depth
        if (leaf := _LEAF.fullmatch(first.text)) and not (has_branches and _TEST.fullmatch(first.text)):
            return Leaf(leaf[1])
        yes = _condition(first)
        if any((earlier.attribute, earlier.value) == (yes.attribute, yes.value) for earlier in path):
            message = f"{yes.typed} is already a threshold on this path, so rounding has made two alike; {_MORE_PLACES}"
            ambiguous(source.inside(first.offset), yes.typed, message)
        left = node(depth + 1, (*path, yes))
        second = take(depth)
        no = _condition(second)
        if (no.attribute, no.operator, no.value) != (yes.attribute, OPPOSITES[yes.operator], yes.value):
            raise second.error(f"this line should be the opposite of '{first.text}'")
        split = Split(yes.attribute, [(yes, left), (no, node(depth + 1, (*path, no)))])
        places[split] = source.place
        return split

    root = node(1, ())
    if waiting:
        raise waiting[-1].error("the tree is already complete before this line; remove it")
    return root


def report_rounding(source: Scalar | None, test: Condition, value: str) -> None:
    """At the line of the export that has this test."""
    assert source is not None
    found = re.search(rf"(?m)- *{re.escape(test.attribute)}\s+(?:<=|>)\s+({re.escape(test.typed)})\s*$", source)
    message = f"the threshold {test.typed} is rounded, and {value} is so near that it may take the wrong branch"
    advice = _MORE_PLACES if _places(test.typed) < _FULL_PLACES else _SINGLE_PRECISION_ADVICE
    ambiguous(source.inside(found.start(1) if found else 0), test.typed, f"{message}; {advice}")


def _places(typed: str) -> int:
    return len(typed.partition(".")[2])


def _condition(row: _Row) -> Condition:
    """A threshold such as `2.50000000` is exact in single precision, so a value of 2.5 surely meets it."""
    if row.text.startswith("value:"):
        raise row.error("this is a regression tree, which predicts numbers; export a classifier")
    if not (match := _TEST.fullmatch(row.text)):
        raise row.error("a test such as 'Area <= 81000', or 'class: NAME', is needed here")
    name, sign, typed = match.groups()
    if typed == "inf":  # how a tree that was fitted with gaps sets those rows apart
        return Condition(name, "is not" if sign == "<=" else "is", MISSING, MISSING)
    try:
        value = number(typed)
    except ValueError as error:
        raise row.error(str(error)) from None
    margin = Fraction(1, 2 * 10 ** _places(typed)) + magnitude(value) * _SINGLE_PRECISION
    is_exact = _places(typed) >= _FULL_PLACES and magnitude(value) < 2**16 and value.denominator in (1, 2, 4, 8)
    return Condition(name, sign, value, typed, (value if is_exact and value else value - margin, value + margin))
