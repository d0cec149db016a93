"""An alpha-beta run written up: step by step for a screen, and as one table for paper."""

from itertools import islice

from renderers.document import Block, Code, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, equation, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.prose import counted, joined, para, say, sentences, series, total
from runner.topics.games.algorithms.alpha_beta import Bounds
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.scribe import SIGNS, Scribe
from runner.topics.games.spots import Spot
from runner.topics.games.working.steps import Standing, annotate, in_order, standings
from runner.topics.games.working.valued_trees import ValuedTree

MOST_STEPS = 400
MOST_CUTS = 40
_LONGEST_LIST = 300
"""In characters. Past this, a result counts the cuts and leaves their names to the table."""


@frozen
class Reasons:
    """The arithmetic behind the cuts and the windows of one run."""

    scribe: Scribe
    strict: bool
    bounds: Bounds | None

    def cut(self, spot: Spot) -> Math:
        last = standings(spot)[-1]
        alpha, beta = map(self.scribe.of, (last.alpha, last.beta))
        if spot.turn is not Turn.CHANCE:
            return maths("α = {} > {} = β" if self.strict else "α = {} ≥ {} = β", alpha, beta)
        value = self.scribe.of(spot.node.value)
        if self.stops_low(spot):
            return maths("{} < {} = α" if self.strict else "{} ≤ {} = α", value, alpha)
        return maths("{} > {} = β" if self.strict else "{} ≥ {} = β", value, beta)

    def stops_low(self, spot: Spot) -> bool:
        """Whether a chance node was cut because it cannot get above α."""
        assert self.bounds
        last = standings(spot)[-1]
        at_most = last.seen + last.unseen * self.bounds[1]
        return bool(at_most < last.alpha if self.strict else at_most <= last.alpha)

    def value(self, spot: Spot) -> Math:
        children = [(child.p, child.node.value) for child in spot.visited]
        if spot.turn is Turn.CHANCE and self.bounds and spot.skipped:
            children.append((standings(spot)[-1].unseen, self.bounds[self.stops_low(spot)]))
        working = self.scribe.backed_up(spot.turn, children, spot.node.value)
        return maths(f"v {SIGNS[spot.node.bound] or '='} {{}}", working)

    def window(self, spot: Spot) -> list[Math]:
        """α and β on arriving. Under a chance node, each is the value at which that node would be cut."""
        parent = spot.parent
        plain = [
            maths(f"{letter} = {{}}", self.scribe.of(end)) for letter, end in zip("αβ", spot.node.window, strict=True)
        ]
        if not (self.bounds and parent and parent.turn is Turn.CHANCE and spot.p):
            return plain
        before = standings(parent)[parent.visited.index(spot)]
        for side, letter in enumerate("αβ"):
            if spot.node.window[side] != self.bounds[side]:
                needed = self._needed(before, spot.p, (before.alpha, before.beta)[side], self.bounds[1 - side])
                plain[side] = equation(maths(letter), needed, self.scribe.of(spot.node.window[side]))
        return plain

    def _needed(self, before: Standing, p: Number, limit: Number, extreme: Number) -> Math:
        top = self.scribe.of(limit)
        if before.child:
            top = maths("{} − {}", top, self.scribe.of(before.seen))
        if before.unseen != p:
            top = maths("{} − {}", top, self.scribe.product(before.unseen - p, extreme))
        return ratio(top, self.scribe.text(p))


class Pruning:
    def __init__(self, tree: ValuedTree, strict: bool, bounds: Bounds | None) -> None:
        self.tree = tree
        self.scribe = tree.scribe
        self.bounds = bounds
        self.reasons = Reasons(tree.scribe, strict, bounds)

    def write_up(self, most_steps: int) -> list[Block]:
        tree = self.tree
        steps = list(islice(in_order(tree.root), min(most_steps, MOST_STEPS)))
        annotate(tree, steps, self.bounds is not None)
        figure = tree.figure(say("An arrow shows α or β changing; ≤ and ≥ mark a bound, not a value."))
        done = [step.spot for step in steps if step.is_last]
        told = [self._step(number, step) for number, step in enumerate(steps, 1)]
        blocks: list[Block] = [Steps(figure, told, [self._table(done)] if done else []) if steps else figure]
        if tree.root in done:
            return blocks
        if steps:
            blocks.append(para("The search goes on in the same way."))
        later = (spot for spot in tree.root.finished() if spot.skipped and spot not in done)
        if cuts := list(islice(later, MOST_CUTS + 1)):
            rows = [[tree.name(spot), self.reasons.cut(spot), self._skipped(spot)] for spot in cuts[:MOST_CUTS]]
            caption = say("Its further cuts, in order.")
            if len(cuts) > MOST_CUTS:
                caption = say("Its next {count} cuts, in order. The rest are left out.", count=MOST_CUTS)
            blocks.append(Table([say("Cut at"), say("Because"), say("Skipped")], rows, caption))
        return blocks

    def summary(self, branches_cut: int) -> Text:
        tree = self.tree
        visited = counted(tree.size, "node")
        if not branches_cut:
            return say("Nothing is cut: all {visited} are visited.", visited=visited)
        cut = list(
            islice((child for spot in tree.root.finished() for child in spot.skipped), min(branches_cut, MOST_CUTS))
        )
        if branches_cut > MOST_CUTS or sum(len(spot.title) for spot in cut) > _LONGEST_LIST:
            return say("Alpha-beta visits {visited} and cuts {cut} branches.", visited=visited, cut=f"{branches_cut:,}")
        names = series(
            (Strong(spot.title) if tree.game.drawn_as_given else Code(spot.key) for spot in cut), most=MOST_CUTS
        )
        told = say("Alpha-beta visits {visited} and cuts {cut}.", visited=visited, cut=names)
        if not tree.game.drawn_as_given or all(spot.is_leaf for spot in cut):
            return told
        leaves = series(leaf.title for spot in cut for leaf in spot.leaves())
        return sentences(told, say("So it never looks at {leaves}.", leaves=leaves))

    def _table(self, done: list[Spot]) -> Table:
        rows: list[list[Text]] = [
            [
                say("{node} ({mover})", node=self.tree.name(spot), mover=self.tree.role(spot)),
                joined(self.reasons.window(spot)) if spot.turn is not Turn.CHANCE or self.bounds else "",
                self.reasons.value(spot),
                self._cut(spot) if spot.skipped else "",
            ]
            for spot in done
        ]
        head = [say("Node"), say("Entered with"), say("Returns"), say("Cut")]
        return Table(head, rows, say("The inner nodes, in the order in which the search finishes them."))

    def _cut(self, spot: Spot) -> Text:
        return say("{test}: skip {skipped}", test=self.reasons.cut(spot), skipped=self._skipped(spot))

    def _skipped(self, spot: Spot) -> Text:
        return series(map(self._child, spot.skipped), most=8)

    def _child(self, spot: Spot) -> str:
        return self.tree.game.nickname(spot.state) or spot.move

    def _step(self, number: int, step: Standing) -> Step:
        told = [
            Strong(say("Step {number}.", number=number)),
            self._returned(step) if step.child else self._arrived(step),
        ]
        if step.cuts:
            told.append(
                Strong(
                    say(
                        "Cut, as {test}: skip {skipped}.",
                        test=self.reasons.cut(step.spot),
                        skipped=self._skipped(step.spot),
                    )
                )
            )
        if step.is_last:
            told.append(
                say("{node} returns {value}.", node=self.tree.name(step.spot), value=self.reasons.value(step.spot))
            )
        return Step([para("{step}", step=sentences(*told))], step.spot.key if step.spot in self.tree.drawn else "")

    def _arrived(self, step: Standing) -> Text:
        node = self.tree.name(step.spot)
        if step.spot.turn is Turn.CHANCE and not self.bounds:
            return say("Enter {node}, a chance node. Every outcome is needed, so α and β start afresh.", node=node)
        alpha, beta = self.reasons.window(step.spot)
        mover = self.tree.role(step.spot)
        return say("Enter {node} ({mover}) with {alpha} and {beta}.", node=node, mover=mover, alpha=alpha, beta=beta)

    def _returned(self, step: Standing) -> Text:
        spot = step.spot
        child = step.child
        assert child
        of = self.scribe.of
        before = standings(spot)[spot.visited.index(child)]
        if spot.turn is Turn.CHANCE:
            terms = [*([of(before.seen)] if before.child else []), self.scribe.product(child.p, child.node.value)]
            change = equation("sum", total(terms), of(step.seen))
        elif spot.turn is Turn.MAX:
            change = maths("α = max({}, {}) = {}", of(before.alpha), of(child.node.value), of(step.alpha))
        else:
            change = maths("β = min({}, {}) = {}", of(before.beta), of(child.node.value), of(step.beta))
        template = {
            "exact": "At {node}, {child} is worth {value}, so {change}.",
            "upper": "At {node}, {child} is worth at most {value}, so {change}.",
            "lower": "At {node}, {child} is worth at least {value}, so {change}.",
        }[child.node.bound]
        node = self.tree.name(spot)
        return say(template, node=node, child=self._child(child), value=of(child.node.value), change=change)
