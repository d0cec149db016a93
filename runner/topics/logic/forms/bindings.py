"""Unification as rules: each value from a student's value of another variable, or from an overlooked failure."""

from collections.abc import Iterator

from runner.exercise.follow_through import Path, Rule, entry, fixed, pick, spliced
from runner.logic.terms import Bindings, Term, bind, compound, occurrences, spelled, substitute
from runner.topics.logic.algorithms.unification import variable_first

_OWN_VALUE = compound("\0")
"""Stands for whatever the student has bound a variable to."""


def from_other_values(left: Term, right: Term, variables: list[str]) -> Iterator[tuple[Path, Rule]]:
    """If x is bound to f(y), it is f of the student's y. Of two that rest on each other, the later follows."""
    resting = set()
    for source in variables:
        *_, bindings = _past_failures(left, right, {source: _OWN_VALUE})
        for name, path, text in _as_typed(left, bindings):
            if name != source and _OWN_VALUE.name in text and (source, name) not in resting:
                resting.add((name, source))
                yield path, spliced(text.split(_OWN_VALUE.name), entry("unifier", source))


def from_a_wrong_yes(left: Term, right: Term) -> Iterator[tuple[Path, Rule]]:
    """For terms with no unifier, the values of a student who overlooks the clash or the occurs check."""
    values = (each[1:] for bindings in _past_failures(left, right, {}) for each in _as_typed(left, bindings))
    for path, text in dict.fromkeys(values):
        yield path, pick(entry("unifiable"), {"True": fixed(text)})


def _past_failures(left: Term, right: Term, bindings: Bindings) -> Iterator[Bindings]:
    """The bindings at each step, if a pair that fails is passed over."""
    yield bindings
    pairs = [(left, right)]
    while pairs:
        one, other = (substitute(term, bindings) for term in pairs.pop())
        if not isinstance(one, str) and not isinstance(other, str):
            if one.name == other.name:
                pairs += reversed(list(zip(one.arguments, other.arguments, strict=False)))
        elif one != other:
            variable, value = variable_first(one, other)
            yield (more := bind(bindings, variable, value))
            bindings = bindings if variable in occurrences([value]) else more


def _as_typed(left: Term, bindings: Bindings) -> Iterator[tuple[str, Path, str]]:
    """Each variable, its blank and its value, as the marker reads a term: with no spaces, and with or without `?`."""
    values: list[tuple[str, Path, Term]] = [(name, ("unifier", name), value) for name, value in bindings.items()]
    for name, path, value in [*values, ("", ("unified",), substitute(left, bindings))]:
        text = spelled(value).replace(" ", "")
        yield from ((name, path, each) for each in dict.fromkeys([text, text.replace("?", "")]))
