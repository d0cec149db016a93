"""Independence, path by path and number by number."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from renderers.document import Block, Figure, Paragraph, Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import bullets, counted, line, say, sentences
from runner.exercise.shortening import MOST_EXAMPLES
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable
from runner.topics.bayes.algorithms.inference import relevant
from runner.topics.bayes.algorithms.separation import Claim, Comparison, Parents, Trails, Triple
from runner.topics.bayes.problem import Net, notation
from runner.topics.bayes.working.common import cut_table
from runner.topics.bayes.working.enumeration import short_terms_of
from runner.topics.bayes.working.figures import marked_picture

_MOST_TRIPLES = 3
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
    if triple.shape == "collider" and triple.witness and triple.witness is not triple.variables[1]:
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
    triples = trails.triples(path)
    reasons = [_reason(triple, trails.parents) for triple in triples]
    if len(triples) > _MOST_TRIPLES:
        colliders = [reason for triple, reason in zip(triples, reasons, strict=True) if triple.shape == "collider"]
        reasons = [say("No chain or fork on it has its middle variable given."), *colliders]
    return sentences(say("{path} is open.", path=shown), *reasons)


class PathWorking:
    def __init__(self, trails: Trails, open_path: list[Variable] | None) -> None:
        self.trails = trails
        self.open_path = open_path
        self.paths, self.complete = trails.paths()
        self.shown = self.paths[:MOST_EXAMPLES]
        if open_path and open_path not in self.shown:
            self.shown[MOST_EXAMPLES - 1 :] = [open_path]

    def blocks(self, heading: Text) -> list[Block]:
        claim = self.trails.claim
        if not self.complete:
            template = "The paths between {first} and {second} are too many to list them all."
        elif not self.paths:
            template = "No path joins {first} and {second}."
        elif len(self.shown) < len(self.paths):
            template = "Between {first} and {second} the net has {paths}. These are some of them."
        else:
            template = "Between {first} and {second} the net has {paths}."
        paths = counted(len(self.paths), "path")
        told = say(template, first=notation.name(claim.first), second=notation.name(claim.second), paths=paths)
        listing = [bullets(_verdict(self.trails, path) for path in self.shown)] if self.shown else []
        return [Paragraph(sentences(heading, told), lead=bool(listing)), *listing]

    def figure(self, net: Net) -> Figure:
        claim = self.trails.claim
        blockers = filter(None, (_blocker(self.trails, path) for path in self.shown))
        crosses = {triple.variables[1]: "×" for triple in blockers}
        picture = marked_picture(net, claim.given, ringed=claim[:2], badges=crosses, path=self.open_path or ())
        alt = line("The net, marked for the claim {claim}.", claim=written(claim))
        template = "{claim} is not guaranteed." if self.open_path else "{claim} is guaranteed."
        return Figure(picture, say(template, claim=written(claim)), alt)


def _chances(claim: Claim, values: Assignment) -> list[Math]:
    """P(x, y | z), P(x | z) and P(y | z)."""
    x, y, *z = notation.terms(claim.variables, values)
    return [notation.chance(part, z) for part in ([x, y], [x], [y])]


def by_numbers(
    heading: Text, tables: Sequence[Conditional], claim: Claim, rows: Sequence[Comparison], numbers: Numerals
) -> list[Block]:
    if witness := next((row for row in rows if not row.agrees), None):
        told = sentences(heading, say("One combination of values shows a dependence."))
        return [Paragraph(told, lead=True), *_dependence(tables, claim, witness, numbers)]
    both, *each = _chances(claim, {})
    head: list[Text] = [*map(notation.name, claim.variables), both, notation.product(each)]
    body: Iterator[list[Text]] = (
        [
            *row.values,
            numbers.quotient(row.both * row.condition, row.condition, row.both)
            if claim.given
            else numbers.marked(row.both),
            numbers.sum_of_products([[row.first, row.second]], row.both),
        ]
        for row in rows
    )
    told = sentences(heading, say("In the numbers, the two sides are equal in every row that can occur."))
    return [Paragraph(told, lead=True), cut_table(head, body, len(rows))]


def in_brief(claim: Claim, rows: Sequence[Comparison], numbers: Numerals) -> Text:
    """The first row that disagrees, if any does."""
    row = min(rows, key=lambda row: row.agrees)
    both = _chances(claim, dict(zip(claim.variables, row.values, strict=True)))[0]
    template = (
        "{both}, which is {product}; the other rows agree too." if row.agrees else "{both}, which is not {product}."
    )
    return say(template, both=numbers.equation(both, value=row.both), product=numbers.product([row.first, row.second]))


def _dependence(tables: Sequence[Conditional], claim: Claim, row: Comparison, numbers: Numerals) -> list[Block]:
    values = dict(zip(claim.variables, row.values, strict=True))

    def worked(name: Math, chance: Number, variables: Sequence[Variable]) -> Math:
        if claim.given:
            return numbers.quotient(chance * row.condition, row.condition, chance, name)
        terms = short_terms_of(relevant(tables, variables), {each: values[each] for each in variables}, chance)
        return numbers.sum_of_products(terms, chance, name)

    parts = [claim[:2], [claim.first], [claim.second]]
    found = map(worked, _chances(claim, values), [row.both, row.first, row.second], parts)
    product = row.first * row.second
    told = say(
        "The first is not the product of the others, {product}.",
        product=numbers.sum_of_products([[row.first, row.second]], product),
    )
    if numbers.of(row.both) == numbers.of(product):
        gap = DECIMALS.marked(row.both - product)
        told = say("{claim} They differ beyond the digits shown: the difference is {gap}.", claim=told, gap=gap)
    return [bullets(found), Paragraph(told)]
