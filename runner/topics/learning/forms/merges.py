"""The blanks of agglomerative clustering, and how each merge follows from a student's own distances and clusters."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations, product

from renderers.document import Text
from runner.exercise.follow_through import (
    Operand,
    Path,
    Rule,
    entry,
    first_best,
    has,
    largest,
    pick,
    smallest,
    summed,
    those,
)
from runner.exercise.form import Cell, CellType, Grid, named
from runner.exercise.prose import line, say

MOST_ROWS = 8
"""A larger table's form has no blanks for the distances between its rows."""
_FAR = 10**30
_TINY = Fraction(1, 10**30)
"""Added to a distance, these rule a pair out, and settle a tie."""

Members = Mapping[int, Operand]
"""For each row that a cluster may have, 1 if it does and 0 if not."""


def distances(size: int) -> Grid:
    """The half of the table below its diagonal."""

    def cell(a: int, b: int) -> Cell | Text:
        label = line("Distance between rows {first} and {second}", first=b, second=a)
        return Cell(("distances", a, b), CellType.NUMBER, label) if b < a else "–"

    head = ["", *(say("Row {row}", row=row) for row in range(1, size))]
    rows = [[say("Row {row}", row=a), *(cell(a, b) for b in range(1, size))] for a in range(2, size + 1)]
    return Grid(head, rows, say("The distances between the rows."))


def merges(size: int, count: int, linkage: str) -> Grid:
    names = named(range(1, size + 1))
    rows: list[list[Text | Cell]] = [
        [
            str(i),
            Cell(("merges", i, "rows"), CellType.SET, line("Rows of merge {merge}", merge=i), names),
            Cell(
                ("merges", i, "distance"),
                CellType.NUMBER,
                line("Distance of merge {merge}", merge=i),
                rule=_height(size, i, linkage) if size <= MOST_ROWS else None,
            ),
        ]
        for i in range(1, count + 1)
    ]
    head = [say("Merge"), say("All the rows of the new cluster"), say("Distance between its two parts")]
    return Grid(head, rows, say("The merges, in order."))


def next_clusters(size: int, count: int, linkage: str) -> Iterator[tuple[Path, Rule]]:
    """Each merge's rows: those of the nearest two clusters, of all that no later merge has taken in."""
    rows = range(1, size + 1)
    clusters: list[Members] = [{row: 1} for row in rows]
    for merge in range(1, count + 1):
        taken = [
            summed(_both(own[row], later[row]) for later in clusters[max(i + 1, size) :] for row in own)
            for i, own in enumerate(clusters)
        ]
        first = [smallest(*(row + size * (1 - member) for row, member in own.items())) for own in clusters]
        closeness, joined = {}, {}
        for (i, a), (j, b) in combinations(enumerate(clusters), 2):
            pairs = [(_both(a[x], b[y]), _between(x, y)) for x, y in product(a, b) if x != y]
            order = size * smallest(first[i], first[j]) + largest(first[i], first[j])
            closeness[f"{i} {j}"] = -(_linked(pairs, linkage) + _FAR * (taken[i] + taken[j]) + _TINY * order)
            joined[f"{i} {j}"] = those({str(row): a.get(row, 0) + b.get(row, 0) for row in {*a, *b}})
        yield ("merges", merge, "rows"), pick(first_best(closeness), joined)
        clusters.append(_merged(size, merge))


def final_clusters(size: int, count: int) -> Iterator[tuple[Path, Rule]]:
    """The clusters that are left when `count` remain, in the order of their first rows."""
    rows = range(1, size + 1)
    merged = [_merged(size, merge) for merge in range(1, size - count + 1)]

    def together(a: int, b: int) -> Operand:
        return 1 if a == b else largest(0, *(each[a] * each[b] for each in merged))

    for cluster in range(1, count + 1):
        before = [entry("clusters", earlier) for earlier in range(1, cluster)]
        start = first_best({str(row): -summed(has(each, str(row)) for each in before) for row in rows})
        yield ("clusters", cluster), pick(start, {str(a): those({str(b): together(a, b) for b in rows}) for a in rows})


def _merged(size: int, merge: int) -> dict[int, Rule]:
    return {row: has(entry("merges", merge, "rows"), str(row)) for row in range(1, size + 1)}


def _both(first: Operand, second: Operand) -> Operand:
    return second if first == 1 else first * second


def _between(a: int, b: int) -> Rule:
    return entry("distances", max(a, b), min(a, b))


def _linked(pairs: list[tuple[Operand, Rule]], linkage: str) -> Rule:
    """The least, largest or mean of the distances whose factor is 1."""
    if linkage == "single":
        return smallest(*(distance + _FAR * (1 - counts) for counts, distance in pairs))
    if linkage == "complete":
        return largest(*(counts * distance for counts, distance in pairs))
    return summed(counts * distance for counts, distance in pairs) / largest(1, summed(counts for counts, _ in pairs))


def _height(size: int, merge: int, linkage: str) -> Rule:
    """From the distances between the rows that this merge is the first to bring together."""
    *earlier, own = (_merged(size, each) for each in range(1, merge + 1))
    pairs: list[tuple[Operand, Rule]] = [
        (own[a] * own[b] * (1 - largest(0, *(each[a] * each[b] for each in earlier))), _between(a, b))
        for a, b in combinations(own, 2)
    ]
    return _linked(pairs, linkage)
