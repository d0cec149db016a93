"""What students work out in place of the probability that is asked for."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import prod

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.prose import say
from runner.expressions.events import Compound, Event, both


def mistaken_chances(event: Event, given: Event | None, p: Callable[[Event], Number]) -> Iterator[tuple[Number, Text]]:
    """Each with a sentence that names the mistake. `p` gives the probability of an event with no condition."""
    if given is not None:
        joint, prior, evidence = p(both(event, given)), p(event), p(given)
        yield joint, say("It is the probability of both, not divided by that of the condition.")
        yield prior, say("It ignores the condition.")
        if prior:
            yield Fraction(joint, prior), say("It has the event and the condition the wrong way round.")
        if evidence < 1:
            yield Fraction(prior - joint, 1 - evidence), say("It is the probability given that the condition fails.")
    elif isinstance(event, Compound) and event.operator in ("and", "or"):
        chances = [p(part) for part in event.parts]
        is_and = event.operator == "and"
        independent = prod(chances) if is_and else 1 - prod(1 - chance for chance in chances)
        yield independent, say("It takes the events to be independent.")
        yield p(Compound("or" if is_and else "and", event.parts)), say("It mixes up “and” and “or”.")
        if not is_and and sum(chances) <= 1:
            yield sum(chances), say("It counts twice what the events have in common.")
