"""Checks on the names that sentences use."""

import re
from collections.abc import Iterable

from runner.exercise.prose import counted
from runner.reading.errors import Faults, quoted, warn
from runner.reading.misspellings import misspelling_of
from runner.reading.nodes import Scalar
from runner.topics.logic.syntax import Use, Written

_LIKE_A_VARIABLE = re.compile("[x-z][0-9]?")


def check_names(written: Iterable[Written]) -> None:
    """A predicate or a function has one number of arguments throughout."""
    first: dict[tuple[str, str], tuple[Use, Scalar]] = {}
    spellings: dict[tuple[str, str, int], str] = {}
    with Faults() as faults:
        for each in written:
            for use in each.uses:
                earlier, source = first.setdefault((use.role, use.name), (use, each.source))
                if earlier.arity != use.arity:
                    faults.add(
                        each.source.inside(use.offset),
                        f"the {use.role} {quoted(use.name)} has {counted(use.arity, 'argument')} here, but "
                        f"{earlier.arity} on line {source.place.line}; give it the same number, or use two names",
                    )
                other = spellings.setdefault((use.role, use.name.casefold(), use.arity), use.name)
                if other != use.name and earlier is use and use.role != "variable":
                    message = (
                        f"{quoted(use.name)} and {quoted(other)} are different names; spell them alike if they are one"
                    )
                    warn(each.source.inside(use.offset), message)
    warn_of_lost_variables(list(first.values()))


def warn_of_strangers(query: Written, knowledge: Iterable[Written]) -> None:
    """Of a name that only the query has, and that is close to one in the knowledge."""
    known = dict.fromkeys((use.role, use.name) for each in knowledge for use in each.uses)
    for use in query.uses:
        if use.role == "variable" or (use.role, use.name) in known:
            continue
        if close := misspelling_of(use.name, [name for role, name in known if role == use.role]):
            warn(query.source.inside(use.offset), f"no sentence has {quoted(use.name)}; did you mean {quoted(close)}?")


def warn_of_lost_variables(uses: list[tuple[Use, Scalar]]) -> None:
    """Of a constant that may have been meant as a variable, as it would be in a textbook or in Prolog."""
    variables = {use.name for use, _ in uses if use.role == "variable"}
    constants = {use.name: (use, source) for use, source in reversed(uses) if use.role == "function" and not use.arity}
    for name, (use, source) in reversed(constants.items()):
        if f"?{name}" in variables or _LIKE_A_VARIABLE.fullmatch(name.lower()):
            message = (
                f"{quoted(name)} is a constant here, as no quantifier reaches it; if it is a variable, write ?{name}"
            )
            warn(source.inside(use.offset), message)
