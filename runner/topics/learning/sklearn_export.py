"""Reads the text that scikit-learn's `export_text` prints for a classifier."""

import re
from dataclasses import dataclass

from runner.reading.errors import Place, SpecError
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.topics.learning.algorithms.decisions import OPPOSITES, Condition, Leaf, Node, Split

MAX_DEPTH = 200

_ROW = re.compile(r"((?:\|[ \xa0]*)+)-+ *(.*)")
_LEAF = re.compile(r"(?:weights: *\[[^\]]*\] *)?class: *(.+)")
_TEST = re.compile(r"(.*\S)\s+(<=|>)\s+(\S+)")


@dataclass(frozen=True)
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
        row = (
            _Row(match[1].count("|"), match[2], source, line.start() + match.start(2))
            if match
            else _Row(0, "", source, line.start())
        )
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

    def node(depth: int) -> Node:
        if leaf := _LEAF.fullmatch((first := take(depth)).text):
            return Leaf(leaf[1])
        yes, left = _condition(first), node(depth + 1)
        no = _condition(second := take(depth))
        if (no.attribute, no.operator, no.value) != (yes.attribute, OPPOSITES[yes.operator], yes.value):
            raise second.error(f"this line should be the opposite of '{yes}'")
        split = Split(yes.attribute, [(yes, left), (no, node(depth + 1))])
        places[split] = source.place
        return split

    root = node(1)
    if waiting:
        raise waiting[-1].error("the tree is already complete before this line; remove it")
    return root


def _condition(row: _Row) -> Condition:
    if row.text.startswith("value:"):
        raise row.error("this is a regression tree, which predicts numbers; export a classifier")
    if not (match := _TEST.fullmatch(row.text)):
        raise row.error("a test such as 'Area <= 81000', or 'class: NAME', is needed here")
    try:
        return Condition(match[1], match[2], number(match[3]), match[3])
    except ValueError as error:
        raise row.error(str(error)) from None
