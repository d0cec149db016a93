"""A case in words: "peg 1 is blue and pegs 2 and 3 are each not red"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from renderers.document import Text, plain
from runner.exercise.prose import joined, line, say, series
from runner.expressions.operations import Value
from runner.topics.counting.algorithms.cases import Case
from runner.topics.counting.parsing.values import Item, named
from runner.topics.counting.problem import Events


def described(problem: Events, case: Case) -> Text:
    """Neighbours that share a condition are named together."""
    pools = [list(draw.pool) for draw in problem.draws for _ in draw.names]
    limits = [
        (problem.subject(i), part, condition)
        for i, allowed in enumerate(case)
        for part, condition in _limits(pools[i], allowed)
    ]
    clauses = []
    for (part, condition), group in groupby(limits, key=lambda limit: limit[1:]):
        subjects = [subject for subject, _, _ in group]
        template = _CLAUSES[bool(part), len(subjects) > 1]
        clauses.append(say(template, part=part, subjects=series(subjects), condition=condition))
    simple = len(clauses) == len(limits) and not any(" or " in text or "," in text for _, _, text in limits)
    return series(clauses) if simple else joined(clauses, ", and ")


_CLAUSES = {
    (False, False): "{subjects} is {condition}",
    (False, True): "{subjects} are each {condition}",
    (True, False): "the {part} of {subjects} is {condition}",
    (True, True): "the {part} of each of {subjects} is {condition}",
}
"""By whether the clause is about a part, and whether it has several subjects."""


def _limits(pool: Sequence[Value], allowed: Collection[Value]) -> Iterator[tuple[str, str]]:
    """What is asked of one value: of each of its parts if that says it all, and otherwise of the whole."""
    if len(allowed) == len(pool):
        return
    items = [value for value in pool if isinstance(value, Item)]
    kept = {name: {item.parts[name] for item in items if item in allowed} for item in items[:1] for name in item.parts}
    if items and sum(all(item.parts[name] in kept[name] for name in kept) for item in items) == len(allowed):
        for name, parts in kept.items():
            every = list(dict.fromkeys(item.parts[name] for item in items))
            if len(parts) < len(every):
                yield name, _condition(every, parts)
    else:
        yield "", _condition(pool, allowed)


def _condition(pool: Sequence[Value], allowed: Collection[Value]) -> str:
    inside = [value for value in pool if value in allowed]
    outside = [named(value) for value in pool if value not in allowed]
    whole = [value for value in inside if isinstance(value, int)]
    if len(whole) == len(inside) > 3 and max(whole) - min(whole) == len(whole) - 1:
        return line("from {least} to {most}", least=min(whole), most=max(whole))
    if len(inside) <= len(outside):
        return plain(series(map(named, inside), "or"))
    if len(outside) == 1:
        return line("not {value}", value=outside[0])
    if len(outside) == 2:
        return line("neither {one} nor {other}", one=outside[0], other=outside[1])
    return line("none of {values}", values=series(outside))
