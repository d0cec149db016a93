"""Alpha-beta as rules: what each node returns, and which branches are cut, by a student's own values and cuts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from runner.exercise.follow_through import (
    EMPTY,
    Operand,
    Path,
    Rule,
    by_sign,
    constant,
    entry,
    has,
    largest,
    pick,
    smallest,
    summed,
    those,
)
from runner.topics.games.algorithms.alpha_beta import Bounds
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.problem.tree_nodes import PlacedNode

Window = tuple[list[Operand], list[Operand]]
"""α is the largest of the first list, and β the smallest of the second. An empty list sets no bound."""
Stop = tuple[Rule | None, Rule]
"""A test that is 1 where a node's search stops, or None if it cannot yet, and what the node then returns."""


@dataclass
class PruningRules:
    """Cuts follow from values, and values from cuts. A first slip follows from neither, as all before it is right."""

    strict: bool
    from_right: bool
    bounds: Bounds | None
    narrows: bool
    _cuts: dict[str, Operand] = field(default_factory=dict)

    def of(self, root: PlacedNode) -> Iterator[tuple[Path, Rule]]:
        yield from self._visit(root, ([self.bounds[0]], [self.bounds[1]]) if self.bounds else ([], []), [])
        yield ("pruned",), those(self._cuts)

    def _visit(self, placed: PlacedNode, window: Window, tests_above: list[Rule]) -> Iterator[tuple[Path, Rule]]:
        path = ("nodes", placed.key)
        if placed.is_leaf:  # it may have a blank, which the key leaves empty if it is cut
            value = placed.game.value(placed.state)
            yield path, pick(_is_cut(placed), {"0": value})
            yield path, _unless(tests_above, EMPTY, constant(value))
            return
        children = placed.children[::-1] if self.from_right and not placed.searched else placed.children
        stops: list[tuple[Rule, Rule]] = []
        for i, child in enumerate(children):
            if tests := [test for test, _ in stops]:
                self._cuts[child.key] = _unless(tests_above, 0, _unless(tests, 1, constant(0)))
            step = self._outcome if placed.turn is Turn.CHANCE else self._move
            own_window, own_stops = step(placed, children[: i + 1], window)
            yield from self._visit(child, own_window, [*tests_above, *tests])
            is_last_seen = (_is_cut(children[i + 1]) if children[i + 1 :] else 1) - _is_cut(child)
            yield from ((path, pick(is_last_seen, {"1": result})) for _, result in own_stops)
            stops += [(test, result) for test, result in own_stops if test and children[i + 1 :]]
        returned = own_stops[0][1]
        for test, result in reversed(stops):
            returned = pick(test, {"1": result, "0": returned})
        yield path, _unless(tests_above, EMPTY, returned)

    def _move(self, placed: PlacedNode, seen: list[PlacedNode], window: Window) -> tuple[Window, list[Stop]]:
        """The window of the last child of those `seen`, and how the search may stop after it."""
        (lows, highs), values = window, [*map(self._value, seen)]
        if placed.turn is Turn.MAX:
            return ([*lows, *values[:-1]], highs), [(self._closed([*lows, *values], highs), largest(*values))]
        return (lows, [*highs, *values[:-1]]), [(self._closed(lows, [*highs, *values]), smallest(*values))]

    def _outcome(self, placed: PlacedNode, seen: list[PlacedNode], window: Window) -> tuple[Window, list[Stop]]:
        """As `_move`, for a chance node."""
        terms = [child.p * self._value(child) for child in seen]
        p, unseen = seen[-1].p, 1 - sum(child.p for child in seen)
        low, high = self.bounds or (0, 0)
        lows: list[Operand] = [low] if self.bounds else []
        highs: list[Operand] = [high] if self.bounds else []
        if p and (self.bounds or (self.narrows and not unseen)):
            lows += [(end - summed(terms[:-1]) - unseen * high) / p for end in window[0]]
            highs += [(end - summed(terms[:-1]) - unseen * low) / p for end in window[1]]
        at_most, at_least = summed([*terms, unseen * high]), summed([*terms, unseen * low])
        if not self.bounds:
            return (lows, highs), [(None, at_most)]
        stops = [(self._closed(window[0], [at_most]), at_most), (self._closed([at_least], window[1]), at_least)]
        return (lows, highs), stops

    def _value(self, placed: PlacedNode) -> Operand:
        is_given = placed.is_leaf and placed.game.drawn_as_given
        return placed.game.value(placed.state) if is_given else entry("nodes", placed.key)

    def _closed(self, lows: list[Operand], highs: list[Operand]) -> Rule | None:
        return by_sign(largest(*lows) - smallest(*highs), 0, int(not self.strict), 1) if lows and highs else None


def _is_cut(placed: PlacedNode) -> Rule:
    """1 if the student names the branch, or all of its leaves, among the cuts."""
    cuts = entry("pruned")
    return largest(has(cuts, placed.key), smallest(*(has(cuts, leaf.key) for leaf in placed.leaves())))


def _unless(tests: Sequence[Rule], stopped: Operand, otherwise: Rule) -> Rule:
    """The tests are tried in turn, so that none reads a node that an earlier one has cut."""
    for test in reversed(tests):
        otherwise = pick(test, {"1": stopped, "0": otherwise})
    return otherwise
