"""Sentences read as definite clauses: facts, and rules whose premises and conclusion are atoms."""

from typing import NoReturn

from runner.logic.sentences import Joined, Quantified, Sentence, join, operands
from runner.logic.syntax import TypedSentence
from runner.logic.terms import CompoundTerm
from runner.reading.errors import SpecError
from runner.topics.logic.algorithms.rules import DefiniteClause

MOST_RULES = 26
"""The limit on the rules that one sentence may give, when its premises have `or`."""

Premises = tuple[CompoundTerm, ...]


class _NotDefinite(Exception):
    pass


def rules_of(written: TypedSentence, label: str) -> list[DefiniteClause]:
    """A sentence such as `A or B -> C and D` gives several rules, which are lettered."""
    try:
        found = _rules(written.sentence, [()])
    except _NotDefinite as reason:
        advice = "chaining needs facts and rules such as 'A and B -> C'; 'ask: entails' takes any sentence"
        raise SpecError(written.source.place, f"this is not a definite clause, since {reason}; {advice}") from None
    return [DefiniteClause(label + _suffix(i, len(found)), *parts) for i, parts in enumerate(found)]


def _suffix(index: int, count: int) -> str:
    return "" if count == 1 else chr(ord("a") + index) if count <= MOST_RULES else f".{index + 1}"


def _rules(sentence: Sentence, conditions: list[Premises]) -> list[tuple[Premises, CompoundTerm]]:
    """The rules that conclude the sentence from any one of these conditions."""
    match sentence:
        case CompoundTerm():
            return [(premises, sentence) for premises in conditions]
        case True:
            return []
        case Quantified("forall", _, body) if conditions == [()]:
            return _rules(body, conditions)
        case Joined("and", parts):
            return [rule for part in parts for rule in _rules(part, conditions)]
        case Joined("->", (premise, conclusion)):
            return _rules(conclusion, _both(conditions, _conditions(premise)))
        case Joined("<->", (left, right)):
            return _rules(Joined("and", (Joined("->", (left, right)), Joined("->", (right, left)))), conditions)
        case Joined("or", _):
            return _rules(_as_implication(sentence), conditions)
        case Quantified():
            _refuse_quantifier(sentence)
    raise _NotDefinite("it has no positive conclusion")


def _as_implication(disjunction: Joined) -> Sentence:
    parts = operands("or", join("or", disjunction.parts))
    denied = {part: part.parts[0] for part in parts if isinstance(part, Joined) and part.connective == "not"}
    plain = list(dict.fromkeys(part for part in parts if part not in denied))
    if len(plain) > 1:
        raise _NotDefinite("it has a choice of conclusions")
    return Joined("->", (join("and", denied.values()), plain[0] if plain else False))


def _conditions(premise: Sentence) -> list[Premises]:
    match premise:
        case CompoundTerm():
            return [(premise,)]
        case bool():
            return [()] if premise else []
        case Joined("and", parts):
            conditions: list[Premises] = [()]
            for part in parts:
                conditions = _both(conditions, _conditions(part))
            return conditions
        case Joined("or", parts):
            return [premises for part in parts for premises in _conditions(part)]
        case Quantified():
            _refuse_quantifier(premise)
    raise _NotDefinite("a premise is negated or is itself a rule")


def _both(first: list[Premises], second: list[Premises]) -> list[Premises]:
    if len(first) * len(second) > MOST_RULES:
        raise _NotDefinite(f"its premises offer more than {MOST_RULES} alternatives")
    return [before + after for before in first for after in second]


def _refuse_quantifier(sentence: Quantified) -> NoReturn:
    raise _NotDefinite("it has 'exists'" if sentence.quantifier == "exists" else "'forall' stands inside a rule")
