"""An alpha-beta run written up: step by step for a screen, and as one table for paper."""

from itertools import islice
from math import inf

from renderers.document import Block, Code, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, equation, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.prose import counted, joined, para, say, sentences, series
from runner.exercise.shortening import MOST_ROWS, total
from runner.topics.games.algorithms.alpha_beta import Bounds
from runner.topics.games.algorithms.values import Turn, Value
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import SIGNS, ValueFormat
from runner.topics.games.working.steps import NodeProgress, annotate, in_order, progress_of
from runner.topics.games.working.valued_trees import ValuedTree

MOST_STEPS = 400
_LONGEST_LIST = 300
"""In characters. Past this, a result counts the cuts and leaves their names to the table."""


@frozen
class Reasons:
    """The arithmetic behind the cuts and the windows of one run."""

    value_format: ValueFormat
    strict: bool
    bounds: Bounds | None
    narrows: bool
    """Whether the last outcome of a chance node gets α and β from the others."""

    @property
    def chance_has_window(self) -> bool:
        return self.narrows or self.bounds is not None

    def cut(self, placed: PlacedNode) -> Math:
        last = progress_of(placed)[-1]
        alpha, beta = map(self.value_format.of, (last.alpha, last.beta))
        if placed.turn is not Turn.CHANCE:
            return maths("α = {} > {} = β" if self.strict else "α = {} ≥ {} = β", alpha, beta)
        value = self.value_format.of(placed.node.value)
        if self.stops_low(placed):
            return maths("{} < {} = α" if self.strict else "{} ≤ {} = α", value, alpha)
        return maths("{} > {} = β" if self.strict else "{} ≥ {} = β", value, beta)

    def stops_low(self, placed: PlacedNode) -> bool:
        """Whether a chance node was cut because it cannot get above α."""
        assert self.bounds
        last = progress_of(placed)[-1]
        at_most = last.seen + last.unseen * self.bounds[1]
        return bool(at_most < last.alpha if self.strict else at_most <= last.alpha)

    def value(self, placed: PlacedNode) -> Math:
        children = [(child.p, child.node.value) for child in placed.visited]
        if placed.turn is Turn.CHANCE and self.bounds and placed.skipped:
            children.append((progress_of(placed)[-1].unseen, self.bounds[self.stops_low(placed)]))
        working = self.value_format.backed_up(placed.turn, children, placed.node.value)
        return maths(f"v {SIGNS[placed.node.bound] or '='} {{}}", working)

    def window(self, placed: PlacedNode) -> list[Math]:
        """α and β on arriving. Under a chance node, each is the value at which that node would be cut."""
        parent = placed.parent
        plain = [
            maths(f"{letter} = {{}}", self.value_format.of(end))
            for letter, end in zip("αβ", placed.node.window, strict=True)
        ]
        if not (self.chance_has_window and parent and parent.turn is Turn.CHANCE and placed.p):
            return plain
        before = progress_of(parent)[parent.visited.index(placed)]
        bounds: tuple[Value, Value] = self.bounds or (-inf, inf)
        for side, letter in enumerate("αβ"):
            if placed.node.window[side] != bounds[side]:
                needed = self._needed(before, placed.p, (before.alpha, before.beta)[side], bounds[1 - side])
                plain[side] = equation(maths(letter), needed, self.value_format.of(placed.node.window[side]))
        return plain

    def _needed(self, before: NodeProgress, p: Number, limit: Number, extreme: Number) -> Math:
        top = self.value_format.of(limit)
        if before.child:
            top = maths("{} − {}", top, self.value_format.of(before.seen))
        if before.unseen != p:
            top = maths("{} − {}", top, self.value_format.product(before.unseen - p, extreme))
        return ratio(top, self.value_format.text(p))


class Pruning:
    def __init__(self, tree: ValuedTree, reasons: Reasons) -> None:
        self.tree = tree
        self.value_format = tree.value_format
        self.reasons = reasons

    def write_up(self, most_steps: int) -> list[Block]:
        tree = self.tree
        steps = list(islice(in_order(tree.root), min(most_steps, MOST_STEPS)))
        annotate(tree, steps, self.reasons.chance_has_window)
        figure = tree.figure(say("An arrow shows α or β changing; ≤ and ≥ mark a bound, not a value."))
        done = [step.placed for step in steps if step.is_last]
        told = [self._step(number, step) for number, step in enumerate(steps, 1)]
        blocks: list[Block] = [Steps(figure, told, [self._table(done)] if done else []) if steps else figure]
        if tree.root in done:
            return blocks
        if steps:
            blocks.append(para("The search goes on in the same way."))
        later = (placed for placed in tree.root.finished() if placed.skipped and placed not in done)
        if cuts := list(islice(later, MOST_ROWS + 1)):
            rows = [[tree.name(placed), self.reasons.cut(placed), self._skipped(placed)] for placed in cuts[:MOST_ROWS]]
            caption = say("Its further cuts, in order.")
            if len(cuts) > MOST_ROWS:
                caption = say("Its next {count} cuts, in order. The rest are left out.", count=MOST_ROWS)
            blocks.append(Table([say("Cut at"), say("Because"), say("Skipped")], rows, caption))
        return blocks

    def summary(self, branches_cut: int) -> Text:
        tree = self.tree
        visited = counted(tree.size, "node")
        if not branches_cut:
            return say("Nothing is cut: all {visited} are visited.", visited=visited)
        cut = list(
            islice((child for placed in tree.root.finished() for child in placed.skipped), min(branches_cut, MOST_ROWS))
        )
        if branches_cut > MOST_ROWS or sum(len(placed.title) for placed in cut) > _LONGEST_LIST:
            return say("Alpha-beta visits {visited} and cuts {cut} branches.", visited=visited, cut=f"{branches_cut:,}")
        names = series(
            (Strong(placed.title) if tree.game.drawn_as_given else Code(placed.key) for placed in cut), most=MOST_ROWS
        )
        told = say("Alpha-beta visits {visited} and cuts {cut}.", visited=visited, cut=names)
        if not tree.game.drawn_as_given or all(placed.is_leaf for placed in cut):
            return told
        leaves = series(leaf.title for placed in cut for leaf in placed.leaves())
        return sentences(told, say("So it never looks at {leaves}.", leaves=leaves))

    def _table(self, done: list[PlacedNode]) -> Table:
        always = self.reasons.chance_has_window
        rows: list[list[Text]] = [
            [
                say("{node} ({mover})", node=self.tree.name(placed), mover=self.tree.role(placed)),
                joined(self.reasons.window(placed)) if placed.turn is not Turn.CHANCE or always else "",
                self.reasons.value(placed),
                self._cut(placed) if placed.skipped else "",
            ]
            for placed in done
        ]
        head = [say("Node"), say("Entered with"), say("Returns"), say("Cut")]
        return Table(head, rows, say("The inner nodes, in the order in which the search finishes them."))

    def _cut(self, placed: PlacedNode) -> Text:
        return say("{test}: skip {skipped}", test=self.reasons.cut(placed), skipped=self._skipped(placed))

    def _skipped(self, placed: PlacedNode) -> Text:
        return series(map(self._child, placed.skipped), most=8)

    def _child(self, placed: PlacedNode) -> str:
        return self.tree.game.node_name(placed.state) or placed.move

    def _step(self, number: int, step: NodeProgress) -> Step:
        placed = step.placed
        told = [
            Strong(say("Step {number}.", number=number)),
            self._returned(step) if step.child else self._arrived(step),
        ]
        if step.cuts:
            template = "Cut, as {test}: skip {skipped}."
            told.append(Strong(say(template, test=self.reasons.cut(placed), skipped=self._skipped(placed))))
        if step.is_last:
            told.append(say("{node} returns {value}.", node=self.tree.name(placed), value=self.reasons.value(placed)))
        return Step([para("{step}", step=sentences(*told))], placed.key if placed in self.tree.drawn else "")

    def _arrived(self, step: NodeProgress) -> Text:
        node = self.tree.name(step.placed)
        if step.placed.turn is Turn.CHANCE and not self.reasons.chance_has_window:
            return say("Enter {node}, a chance node. Every outcome is needed, so α and β start afresh.", node=node)
        alpha, beta = self.reasons.window(step.placed)
        mover = self.tree.role(step.placed)
        return say("Enter {node} ({mover}) with {alpha} and {beta}.", node=node, mover=mover, alpha=alpha, beta=beta)

    def _returned(self, step: NodeProgress) -> Text:
        placed = step.placed
        child = step.child
        assert child
        of = self.value_format.of
        before = progress_of(placed)[placed.visited.index(child)]
        if placed.turn is Turn.CHANCE:
            terms = [*([of(before.seen)] if before.child else []), self.value_format.product(child.p, child.node.value)]
            change = equation("sum", total(terms), of(step.seen))
        elif placed.turn is Turn.MAX:
            change = maths("α = max({}, {}) = {}", of(before.alpha), of(child.node.value), of(step.alpha))
        else:
            change = maths("β = min({}, {}) = {}", of(before.beta), of(child.node.value), of(step.beta))
        template = {
            "exact": "At {node}, {child} is worth {value}, so {change}.",
            "upper": "At {node}, {child} is worth at most {value}, so {change}.",
            "lower": "At {node}, {child} is worth at least {value}, so {change}.",
        }[child.node.bound]
        node = self.tree.name(placed)
        return say(template, node=node, child=self._child(child), value=of(child.node.value), change=change)
