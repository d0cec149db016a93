"""Alpha-beta as rules: what each node returns, and which branches are cut, by a student's own values."""

from collections.abc import Iterator, Sequence

from runner.exercise.follow_through import Operand, Path, Rule, by_sign, entry, largest, pick, smallest, those
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels

_MOST_NODES = 48


def pruning_rules(root: PlacedNode, strict: bool, from_right: bool) -> Iterator[tuple[Path, Rule]]:
    """For a tree whose leaves are given, with no chance nodes."""
    levels, whole = top_levels(root, _MOST_NODES)
    if not whole or root.is_leaf or any(placed.turn is Turn.CHANCE for level in levels for placed in level):
        return
    cuts: dict[PlacedNode, Operand] = {}

    def value(placed: PlacedNode) -> Operand:
        return placed.game.value(placed.state) if placed.is_leaf else entry("nodes", placed.key)

    def visit(
        placed: PlacedNode, lows: list[Operand], highs: list[Operand], tests_above: list[Rule]
    ) -> Iterator[tuple[Path, Rule]]:
        """α is the largest of `lows`, and β the smallest of `highs`. A test is 1 where the search stops."""
        children = placed.children[::-1] if from_right and not placed.searched else placed.children
        maximises = placed.turn is Turn.MAX
        tests: list[Rule] = []
        for child in children:
            if tests:
                cuts[child] = _unless(tests_above, 0, _unless(tests, 1, 0))
            if not child.is_leaf:
                yield from visit(child, lows, highs, [*tests_above, *tests])
            lows, highs = ([*lows, value(child)], highs) if maximises else (lows, [*highs, value(child)])
            if lows and highs:
                tests.append(by_sign(largest(*lows) - smallest(*highs), 0, int(not strict), 1))
        back_up = largest if maximises else smallest
        seen = [*map(value, children)]
        returned = back_up(*seen)
        for count, test in reversed(list(enumerate(tests[:-1], 1))):
            returned = pick(test, {"1": back_up(*seen[:count]), "0": returned})
        yield ("nodes", placed.key), returned

    yield from visit(root, [], [], [])
    if cuts:
        yield ("pruned",), those({placed.key: is_cut for placed, is_cut in cuts.items()})


def _unless(tests: Sequence[Rule], stopped: Operand, otherwise: Operand) -> Operand:
    """The tests are tried in turn, so that none reads a node that an earlier one has cut."""
    for test in reversed(tests):
        otherwise = pick(test, {"1": stopped, "0": otherwise})
    return otherwise
