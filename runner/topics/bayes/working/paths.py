"""Independence, path by path and number by number."""

from collections.abc import Sequence
from itertools import pairwise

from renderers.document import Block, Figure, Text
from renderers.maths import Math, maths
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, counted, lead, line, para, say, sentences
from runner.exercise.reckoning import Reckoning
from runner.topics.bayes import notation
from runner.topics.bayes.algorithms.factors import Variable
from runner.topics.bayes.algorithms.separation import Claim, Comparison, Parents, Trails, Triple
from runner.topics.bayes.figures import marked_picture
from runner.topics.bayes.problem import Net
from runner.topics.bayes.working.common import cut_table

_MOST_PATHS = 8
_REASONS = {
    ("chain", True): "In the chain {triple}, {middle} is not given.",
    ("chain", False): "In the chain {triple}, {middle} is given.",
    ("fork", True): "In the fork {triple}, the common cause {middle} is not given.",
    ("fork", False): "In the fork {triple}, the common cause {middle} is given.",
    ("collider", True): "In the collider {triple}, the common effect {middle} is given.",
    ("collider", False): "In the collider {triple}, neither {middle} nor any descendant of it is given.",
}


def written(claim: Claim) -> Math:
    pair = maths("{} ⫫ {}", notation.name(claim.first), notation.name(claim.second))
    return maths("{} | {}", pair, notation.listing(claim.given)) if claim.given else pair


def _arrows(path: Sequence[Variable], parents: Parents) -> Math:
    template = "{}" + "".join("→{}" if before in parents[after] else "←{}" for before, after in pairwise(path))
    return maths(template, *map(notation.name, path))


def _reason(triple: Triple, parents: Parents) -> Text:
    shown = _arrows(triple.variables, parents)
    middle = notation.name(triple.variables[1])
    if triple.shape == "collider" and triple.witness not in (None, triple.variables[1]):
        assert triple.witness is not None
        template = "In the collider {triple}, {middle} has a descendant that is given, {descendant}."
        return say(template, triple=shown, middle=middle, descendant=notation.name(triple.witness))
    return say(_REASONS[triple.shape, triple.open], triple=shown, middle=middle)


def _blocker(trails: Trails, path: Sequence[Variable]) -> Triple | None:
    return next((triple for triple in trails.triples(path) if not triple.open), None)


def _verdict(trails: Trails, path: Sequence[Variable]) -> Text:
    shown = _arrows(path, trails.parents)
    if len(path) == 2:
        return say("{path} is a single arrow, which nothing can block.", path=shown)
    if blocker := _blocker(trails, path):
        return sentences(say("{path} is blocked.", path=shown), _reason(blocker, trails.parents))
    reasons = [_reason(triple, trails.parents) for triple in trails.triples(path)]
    return sentences(say("{path} is open.", path=shown), *reasons)


class PathStory:
    def __init__(self, trails: Trails, open_path: list[Variable] | None) -> None:
        self.trails = trails
        self.open_path = open_path
        self.paths, self.complete = trails.paths()
        self.shown = self.paths[:_MOST_PATHS]
        if open_path and open_path not in self.shown:
            self.shown[_MOST_PATHS - 1 :] = [open_path]

    def blocks(self) -> list[Block]:
        claim = self.trails.claim
        facts: dict[str, Text] = {"first": notation.name(claim.first), "second": notation.name(claim.second)}
        if self.complete and not self.paths:
            return [para("No path joins {first} and {second}, so they are d-separated.", **facts)]
        if not self.complete:
            opening = lead("The paths between {first} and {second} are too many to list.", **facts)
        elif len(self.shown) < len(self.paths):
            template = "Between {first} and {second} there are {paths}, of which {shown} are listed."
            opening = lead(template, paths=counted(len(self.paths), "path"), shown=len(self.shown), **facts)
        else:
            opening = lead(
                "Between {first} and {second} the net has {paths}.", paths=counted(len(self.paths), "path"), **facts
            )
        listing = [bullets(_verdict(self.trails, path) for path in self.shown)] if self.shown else []
        return [opening, *listing]

    def figure(self, net: Net) -> Figure:
        claim = self.trails.claim
        blockers = filter(None, (_blocker(self.trails, path) for path in self.shown))
        crosses = {triple.variables[1]: "×" for triple in blockers}
        picture = marked_picture(net, claim.given, claim[:2], badges=crosses, path=self.open_path or ())
        alt = line("The net, marked for the claim {claim}.", claim=written(claim))
        return Figure(picture, written(claim), alt)


def _sides(claim: Claim, values: Sequence[str] | None) -> tuple[Math, Math]:
    """P(x, y | z), and P(x | z) · P(y | z)."""
    variables = [claim.first, claim.second, *claim.given]
    x, y, *z = notation.terms(variables, dict(zip(variables, values, strict=True)) if values else {})
    return notation.chance([x, y], z), notation.product([notation.chance([x], z), notation.chance([y], z)])


def by_numbers(claim: Claim, rows: Sequence[Comparison], numbers: Reckoning) -> list[Block]:
    for row in rows:
        if not row.agrees:
            left, right = _sides(claim, row.values)
            both = numbers.named(left, row.both)
            product = numbers.sum_of_products([[row.first, row.second]], row.first * row.second, right)
            blocks: list[Block] = [
                para("The numbers show a dependence: {both}, but {product}.", both=both, product=product)
            ]
            if numbers.of(row.both) == numbers.of(row.first * row.second):
                gap = Reckoning(Numerals(decimal=True)).marked(row.both - row.first * row.second)
                blocks.append(para("They differ beyond the digits shown: the difference is {gap}.", gap=gap))
            return blocks
    head: list[Text] = [*map(notation.name, [claim.first, claim.second, *claim.given]), *_sides(claim, None)]
    body = (
        [*row.values, numbers.marked(row.both), numbers.sum_of_products([[row.first, row.second]], row.both)]
        for row in rows
    )
    table = cut_table(head, body, len(rows))
    return [lead("In the numbers, the two sides are equal in every row that can occur."), table]
