"""Constants that may have been meant as variables, as they would be in a textbook or in Prolog."""

import re
from collections import Counter
from collections.abc import Sequence

from runner.basics.grouping import grouped
from runner.logic.sentences import Joined, walk
from runner.logic.syntax import TypedSentence
from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import quoted

_LIKE_A_VARIABLE = re.compile("[x-zX-Z]_?[0-9]*['′]*")
_SHORT = re.compile("[A-Za-z]_?[0-9]*['′]*")


def check_named_like_variables(written: Sequence[TypedSentence]) -> None:
    """Reports a constant that is called `x`, `y` or `z`, or whose name is a variable's elsewhere."""
    variables = {use.name for each in written for use in each.uses if use.role == "variable"}
    names = {name for each in written for name in _constants(each)}
    _report({name for name in names if f"?{name}" in variables or _LIKE_A_VARIABLE.fullmatch(name)}, written)


def check_used_like_variables(knowledge: Sequence[TypedSentence], asked: Sequence[TypedSentence]) -> None:
    """For a question that infers. Such a constant stands in no fact, or is not written as the other constants are.

    `Parent(p, c) -> Older(p, c)` is an example, if nothing else mentions `p` or `c`. So is the query `Older(who, Bo)`.
    """
    rules = [each for each in knowledge if _is_rule(each)]
    in_facts = Counter(name for each in knowledge if not _is_rule(each) for name in _constants(each))
    in_rules = {name for each in rules for name in _constants(each)}
    in_question = Counter(name for each in asked for name in _constants(each))
    in_lower_case = {name[0].islower() for name in in_facts if name[0].isalpha()} == {True}
    styles = {_style(name) for name in in_facts or in_question if name[0].isalpha()}
    capitalised = {capital for capital, short in styles if capital or not short} == {True}
    individuals = _with_same_style({*in_facts, *in_question}, rules)

    def stands_out(name: str) -> bool:
        return (capitalised and name[0].islower()) or (in_lower_case and name[0].isupper())

    suspects = {name for name in in_question if name not in in_facts and name not in in_rules and stands_out(name)}
    suspects |= {
        name
        for name, count in in_facts.items()
        if count == len(name) == 1 and name not in in_rules and name not in in_question and stands_out(name)
    }
    for each in rules if individuals else ():
        for name, count in Counter(_constants(each)).items():
            short = _SHORT.fullmatch(name)
            likely = (short or name[0].islower() or stands_out(name)) if count > 1 else (short and stands_out(name))
            if likely and name not in individuals:
                suspects.add(name)
    _report(suspects, [*knowledge, *asked])


def _style(name: str) -> tuple[bool, bool]:
    """Whether it starts with a capital, and whether it is one letter, perhaps with a number."""
    return name[0].isupper(), bool(_SHORT.fullmatch(name))


def _with_same_style(individuals: set[str], rules: Sequence[TypedSentence]) -> set[str]:
    """Adds those that share a rule with one of the same style: `B`, by `Knight(A) <-> Knave(B)`, if `A` is one."""
    waiting = list(individuals)
    in_each_rule = (set(_constants(each)) for each in rules)
    groups = grouped((name, names) for names in in_each_rule for name in names)
    while waiting:
        name = waiting.pop()
        for names in groups.get(name, ()):
            alike = {other for other in names - individuals if _style(other) == _style(name)}
            individuals |= alike
            waiting += alike
    return individuals


def _is_rule(written: TypedSentence) -> bool:
    """Whether it has an implication, as such or as a clause with a negated part. `P(a) or Q(a)` is a fact about `a`."""
    connectives = {part.connective for part in walk([written.sentence]) if isinstance(part, Joined)}
    return bool(connectives & {"->", "<->"}) or connectives >= {"or", "not"}


def _constants(written: TypedSentence) -> list[str]:
    return [use.name for use in written.uses if use.is_constant]


def _report(names: set[str], written: Sequence[TypedSentence]) -> None:
    found = [(use, each.source) for each in written for use in each.uses if use.is_constant and use.name in names]
    first = {use.name: (use, source) for use, source in reversed(found)}
    for name in sorted(first)[:MOST_REPORTED]:
        use, source = first[name]
        message = f"{quoted(name)} is a constant here, as no quantifier reaches it; if it is a variable, write ?{name}"
        ambiguous(source.inside(use.offset), name, message)
