"""What students work out in place of the probability that is asked for."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.prose import say
from runner.expressions.events import Compound, Event, both


def mistaken_chances(
    event: Event, given: Event | None, p: Callable[[Event], Number], may_be_sure: bool = True
) -> Iterator[tuple[Number, Text]]:
    """Each with a sentence that names the mistake. `p` gives the probability of an event with no condition.

    Where the answer could be 0 or 1, `may_be_sure` offers those too.
    """
    if may_be_sure and (given is not None or (isinstance(event, Compound) and event.operator == "and")):
        yield 0, say("It takes the events to exclude each other.")
    if may_be_sure and given is not None:
        yield 1, say("It takes the condition to make the event certain.")
    if given is not None:
        joint, prior, evidence = p(both(event, given)), p(event), p(given)
        yield joint, say("It is the probability of both, not divided by that of the condition.")
        yield prior, say("It ignores the condition.")
        if prior:
            yield Fraction(joint, prior), say("It has the event and the condition the wrong way round.")
        if evidence < 1:
            yield Fraction(prior - joint, 1 - evidence), say("It is the probability given that the condition fails.")
        yield evidence, say("It is the probability of the condition.")
        if evidence:
            yield 1 - Fraction(joint, evidence), say("It is the probability that the event fails, given the condition.")
        if prior < evidence:
            yield Fraction(prior, evidence), say("It divides the probability of the event alone, not that of both.")
        if joint < evidence - joint:
            yield Fraction(joint, evidence - joint), say("It divides by only the cases in which the event fails.")
        parts = given.parts if isinstance(given, Compound) and given.operator == "and" else ()
        for rest in (both(*parts[:i], *parts[i + 1 :]) for i in range(len(parts))):
            if chance := p(rest):
                yield Fraction(p(both(event, rest)), chance), say("It ignores a part of the condition.")
    elif isinstance(event, Compound) and event.operator in ("and", "or"):
        chances = [p(part) for part in event.parts]
        is_and = event.operator == "and"
        independent = prod(chances) if is_and else 1 - prod(1 - chance for chance in chances)
        yield independent, say("It takes the events to be independent.")
        yield p(Compound("or" if is_and else "and", event.parts)), say("It mixes up “and” and “or”.")
        if is_and and chances[-1]:
            yield Fraction(p(event), chances[-1]), say("It takes the last event as given.")
        if is_and and chances[0]:
            yield Fraction(p(event), chances[0]), say("It takes the first event as given.")
        if not is_and and sum(chances) <= 1:
            yield sum(chances), say("It counts twice what the events have in common.")
