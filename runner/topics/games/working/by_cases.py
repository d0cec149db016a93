"""A search with unknowns, written up case by case."""

from collections.abc import Mapping
from dataclasses import replace

from renderers.document import Block, Figure, Result, Strong, Table, Text, plain
from renderers.frozen import frozen
from renderers.maths import maths
from renderers.pictures.number_line import NumberLine, Segment
from runner.exercise.answer import Context
from runner.exercise.prose import bullets, joined, line, para, say, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_ROWS, first_few, shortened
from runner.topics.games.algorithms.regions import Point, Test
from runner.topics.games.algorithms.unknowns import Linear, Stretch, coefficients
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.parsing.moves import in_prose
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import SIGNS, ValueFormat
from runner.topics.games.working import conditions
from runner.topics.games.working.intervals import Interval, Run, merged
from runner.topics.games.working.pruning import Reasons

_MOST_SEGMENTS = 7


@frozen
class Cases:
    root: PlacedNode
    value_format: ValueFormat
    reasons: Reasons | None
    """None for minimax."""
    leaf: str
    """The name of the one that is asked about, if any is."""

    def of_intervals(self, ranges: list[Interval], context: Context) -> list[Block]:
        stretches = [stretch for interval in ranges for stretch in interval.stretches]
        alike = merged(ranges[0].unknown, stretches, lambda run: (run.move, run.pruned))
        cases = [case for interval in alike for case in _cases(interval)]
        rows = [[case.typeset(self.value_format), *self._row(case.run)] for case in cases]
        method = para(
            "The search can go another way only where a value that depends on {unknown} meets one that it is compared "
            "with. Between such points it goes alike, so each case is searched once.",
            unknown=ranges[0].unknown,
        )
        blocks: list[Block] = [] if context.shown_earlier("cases") else [method]
        blocks.append(self._table([say("Case")], rows, say("The root and its children, case by case.")))
        if 1 < len(ranges) <= _MOST_SEGMENTS:
            blocks.append(self._number_line(ranges))
        told = [*map(self._outcome, ranges[:MOST_ROWS])]
        if len(ranges) > MOST_ROWS:
            told.append(say("{count} more ranges are left out.", count=len(ranges) - MOST_ROWS))
        return [*blocks, Result([bullets(told)])]

    def of_conditions(
        self, outcomes: list[tuple[Text, conditions.Condition]], examples: Mapping[tuple[Test, ...], tuple[Point, Run]]
    ) -> list[Block]:
        of = self.value_format.of
        rows: list[list[Text]] = []
        for _, condition in outcomes:
            for tests in condition.cases:
                point, run = examples[tuple(tests)]
                at = joined(maths("{} = {}", of(Linear(0, {name: 1})), of(point[name])) for name in point)
                rows.append([condition.case(tests, self.value_format), at, *self._row(run)])
        method = para(
            "The search can go another way only where a value that depends on an unknown meets one that it is compared "
            "with. Following each such comparison every way, and joining what ends alike, gives these cases."
        )
        caption = say("Each case, with the search at one point of it.")
        table = self._table([say("Case"), say("For example")], rows, caption)
        return [method, table, Result([bullets(conditions.told(outcomes, self.value_format))])]

    def _table(self, first_heads: list[Text], rows: list[list[Text]], caption: Text) -> Table:
        head = [*first_heads, say("Values"), say("Move"), *([say("Cuts")] if self.reasons else [])]
        return Table(head, shortened(rows), caption)

    def _row(self, run: Run) -> list[Text]:
        """One search: the values of the root and its children, the move, and the cuts."""
        root = replace(self.root, searched=run.root)
        values: list[Text] = []
        for placed in [*(child for child in root.visited if child.node.children), root] if root.children else []:
            children = [(child.p, child.node.value) for child in placed.visited]
            if placed.turn is Turn.CHANCE and placed.skipped:
                working = self.value_format.of(placed.node.value)
            else:
                working = self.value_format.backed_up(placed.turn, children, placed.node.value)
            values.append(maths(f"{{}} {SIGNS[placed.node.bound] or '='} {{}}", placed.title, working))
        row: list[Text] = [joined(values, "; "), self._move(run)]
        if reasons := self.reasons:
            cutting = [placed for placed in root.finished() if placed.skipped]
            cuts = first_few(
                cutting, lambda at: say("at {node}, {test}", node=at.title, test=reasons.cut(at)), MOST_EXAMPLES
            )
            row.append(joined(cuts, "; ") or say("none"))
        return row

    def _move(self, run: Run) -> str:
        root = self.root
        return next((in_prose(root.game, root.state, each) for each in run.root.options if each[0] == run.move), "")

    def _cut(self, run: Run) -> list[str]:
        return [child.title for placed in replace(self.root, searched=run.root).finished() for child in placed.skipped]

    def _outcome(self, interval: Interval) -> Text:
        run = interval.run
        if self.leaf:
            template = "For {range}, {leaf} is reached." if run.reached else "For {range}, {leaf} is cut."
        elif run.move is None:
            template = "For {range}, alpha-beta cuts {cut}." if run.pruned else "For {range}, nothing is cut."
        elif run.pruned:
            template = "For {range}, the move is {move}, and alpha-beta cuts {cut}."
        elif self.reasons:
            template = "For {range}, the move is {move}, and nothing is cut."
        else:
            template = "For {range}, the move is {move}."
        values, move = Strong(interval.typeset(self.value_format)), Strong(self._move(run))
        return say(template, range=values, leaf=self.leaf, move=move, cut=series(map(Strong, self._cut(run))))

    def _number_line(self, ranges: list[Interval]) -> Figure:
        segments = []
        for interval in ranges:
            run = interval.run
            cut = line("cuts {cut}", cut=series(self._cut(run), most=4)) if run.pruned else line("no cut")
            lines = list(filter(None, [self._move(run), cut if self.reasons else ""]))
            if self.leaf:
                lines = [line("reached") if run.reached else line("cut")]
            ends = self.value_format.text(interval.low), self.value_format.text(interval.high)
            segments.append(Segment(*ends, interval.holds_low, interval.holds_high, lines))
        caption = say(
            "The ranges of {unknown}, not to scale. A filled dot belongs to its range.", unknown=ranges[0].unknown
        )
        return Figure(NumberLine(segments), caption, "; ".join(plain(self._outcome(each)) for each in ranges))


def _cases(interval: Interval) -> list[Interval]:
    """The interval, split where the formulas change. They agree at such a point, so it may go with either side."""
    groups: list[list[Stretch[Run]]] = []
    formulas = None
    for stretch in interval.stretches:
        root = stretch.outcome.root
        own = [coefficients(node.value) for node in (root, *root.children)] if stretch.low < stretch.high else formulas
        if not groups or formulas not in (None, own):
            groups.append([])
        groups[-1].append(stretch)
        formulas = own
    return [Interval(interval.unknown, group) for group in groups]
