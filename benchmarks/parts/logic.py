"""Resolution on Pelletier's problems 1 to 46 and on non-theorems, against nltk's resolution prover."""

import signal
from collections import Counter
from contextlib import suppress
from functools import partial

from nltk.inference.resolution import ResolutionProver
from nltk.sem.logic import Expression

from benchmarks.pelletier import NON_THEOREMS, THEOREMS
from benchmarks.work import compared, timed
from runner.logic.sentences import Joined, Quantified
from runner.logic.syntax import read_sentence
from runner.reading.errors import LimitError
from runner.reading.nodes import Scalar
from tests.helpers import answer

SECONDS = 5
"""The processor time that nltk has for a problem: more than twice what our default limit takes."""


def ours(sentences):
    with suppress(LimitError):
        return answer({"kind": "logic", "knowledge": sentences[:-1]}, "entails", query=sentences[-1])["entailed"]
    return None


def for_nltk(part, is_term=False):
    """There a name of one letter is a variable, so other names are made longer. A predicate needs an argument."""
    if isinstance(part, str):
        return part[1:]
    if isinstance(part, Quantified):
        return f"({'all' if part.quantifier == 'forall' else 'exists'} {part.variable[1:]}.{for_nltk(part.body)})"
    if not isinstance(part, Joined):
        arguments = ",".join(for_nltk(each, is_term=True) for each in part.arguments) or ("" if is_term else "unit")
        return f"name{part.name}({arguments})" if arguments else f"name{part.name}"
    if part.connective == "not":
        return f"(-{for_nltk(part.parts[0])})"
    sign = {"and": "&", "or": "|"}.get(part.connective, part.connective)
    return f"({f' {sign} '.join(map(for_nltk, part.parts))})"


def _out_of_time(*_):
    raise TimeoutError


def theirs(sentences):
    """None if it runs out of time or fails."""
    *premises, goal = (Expression.fromstring(for_nltk(read_sentence(Scalar(each)).sentence)) for each in sentences)
    signal.signal(signal.SIGVTALRM, _out_of_time)
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        return ResolutionProver().prove(goal, premises)
    except Exception:
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def measure(folder):
    runs = [{number: timed(partial(side, each)) for number, each in THEOREMS.items()} for side in (ours, theirs)]
    proved = [{number for number, (_, verdict) in side.items() if verdict} for side in runs]
    print(f"| Pelletier's problems 1 to 46 that are proved, against nltk | {len(proved[0])} | {len(proved[1])} | |")
    both = proved[0] & proved[1]
    compared(f"The {len(both)} that both prove", *(sum(side[number][0] for number in both) for side in runs))
    verdicts = [Counter(map(side, NON_THEOREMS.values())) for side in (ours, theirs)]
    assert not verdicts[0][True]
    told = [f"{side[False]} refuted, {side[None]} undecided, {side[True]} proved" for side in verdicts]
    print(f"| {len(NON_THEOREMS)} non-theorems, against nltk | {told[0]} | {told[1]} | |")
