"""A search with an unknown leaf, written up case by case."""

from dataclasses import replace

from renderers.document import Block, Figure, Result, Strong, Table, Text, plain
from renderers.maths import maths
from renderers.pictures.number_line import NumberLine, Segment
from runner.exercise.answer import Context
from runner.exercise.prose import bullets, joined, line, para, say, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_ROWS, first_few, shortened
from runner.topics.games.algorithms.unknowns import Stretch, coefficients
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.parsing.moves import in_prose
from runner.topics.games.problem.tree_nodes import PlacedNode
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working.intervals import Interval, Run, merged
from runner.topics.games.working.pruning import Reasons

_MOST_SEGMENTS = 7


def write_up(
    root: PlacedNode,
    ranges: list[Interval],
    value_format: ValueFormat,
    reasons: Reasons | None,
    leaf: str,
    context: Context,
) -> list[Block]:
    """`leaf` is the name of the one that is asked about, if any is."""
    stretches = [stretch for interval in ranges for stretch in interval.stretches]
    alike = merged(ranges[0].unknown, stretches, lambda run: (run.move, run.pruned))
    cases = [case for interval in alike for case in _cases(interval)]
    rows = [[case.typeset(value_format), *run_row(root, case.run, value_format, reasons)] for case in cases]
    head = [say("Case"), say("Values"), say("Move"), *([say("Cuts")] if reasons else [])]
    method = para(
        "The search can go another way only where a value that depends on {unknown} meets one that it is compared "
        "with. Between such points it goes alike, so each case is searched once.",
        unknown=ranges[0].unknown,
    )
    blocks: list[Block] = [] if context.shown_earlier("cases") else [method]
    blocks.append(Table(head, shortened(rows), say("The root and its children, case by case.")))
    if 1 < len(ranges) <= _MOST_SEGMENTS:
        blocks.append(_number_line(root, ranges, value_format, reasons is not None, leaf))
    told = [_outcome(root, interval, value_format, reasons is not None, leaf) for interval in ranges[:MOST_ROWS]]
    if len(ranges) > MOST_ROWS:
        told.append(say("{count} more ranges are left out.", count=len(ranges) - MOST_ROWS))
    return [*blocks, Result([bullets(told)])]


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


def run_row(root: PlacedNode, run: Run, value_format: ValueFormat, reasons: Reasons | None) -> list[Text]:
    """One search: the values of the root and its children, the move, and the cuts."""
    root = replace(root, searched=run.root)
    values: list[Text] = []
    for placed in [*(child for child in root.visited if child.node.children), root] if root.children else []:
        children = [(child.p, child.node.value) for child in placed.visited]
        if placed.turn is Turn.CHANCE and placed.skipped:
            working = value_format.of(placed.node.value)
        else:
            working = value_format.backed_up(placed.turn, children, placed.node.value)
        relation = {"exact": "{} = {}", "upper": "{} ≤ {}", "lower": "{} ≥ {}"}[placed.node.bound]
        values.append(maths(relation, placed.title, working))
    row: list[Text] = [joined(values, "; "), _move(root, run)]
    if reasons:
        cutting = [placed for placed in root.finished() if placed.skipped]
        cuts = first_few(
            cutting, lambda at: say("at {node}, {test}", node=at.title, test=reasons.cut(at)), MOST_EXAMPLES
        )
        row.append(joined(cuts, "; ") or say("none"))
    return row


def _move(root: PlacedNode, run: Run) -> str:
    return next((in_prose(root.game, root.state, each) for each in run.root.options if each[0] == run.move), "")


def _cut(root: PlacedNode, run: Run) -> list[str]:
    return [child.title for placed in replace(root, searched=run.root).finished() for child in placed.skipped]


def _outcome(root: PlacedNode, interval: Interval, value_format: ValueFormat, prunes: bool, leaf: str) -> Text:
    run = interval.run
    facts: dict[str, Text] = {"range": Strong(interval.typeset(value_format))}
    if leaf:
        return say(
            "For {range}, {leaf} is reached." if run.reached else "For {range}, {leaf} is cut.", leaf=leaf, **facts
        )
    if run.move is not None:
        facts["move"] = Strong(_move(root, run))
    if run.pruned:
        facts["cut"] = series(map(Strong, _cut(root, run)))
    if run.move is None:
        template = "For {range}, alpha-beta cuts {cut}." if run.pruned else "For {range}, nothing is cut."
    elif run.pruned:
        template = "For {range}, the move is {move}, and alpha-beta cuts {cut}."
    else:
        template = (
            "For {range}, the move is {move}, and nothing is cut." if prunes else "For {range}, the move is {move}."
        )
    return say(template, **facts)


def _number_line(
    root: PlacedNode, ranges: list[Interval], value_format: ValueFormat, prunes: bool, leaf: str
) -> Figure:
    segments = []
    for interval in ranges:
        cut = (
            line("cuts {cut}", cut=series(_cut(root, interval.run), most=4)) if interval.run.pruned else line("no cut")
        )
        lines = list(filter(None, [_move(root, interval.run), cut if prunes else ""]))
        if leaf:
            lines = [line("reached") if interval.run.reached else line("cut")]
        ends = value_format.text(interval.low), value_format.text(interval.high)
        segments.append(Segment(*ends, interval.holds_low, interval.holds_high, lines))
    caption = say(
        "The ranges of {unknown}, not to scale. A filled dot belongs to its range.", unknown=ranges[0].unknown
    )
    alt = "; ".join(plain(_outcome(root, interval, value_format, prunes, leaf)) for interval in ranges)
    return Figure(NumberLine(segments), caption, alt)
