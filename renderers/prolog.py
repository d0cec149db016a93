"""A rule set as a program for SWI-Prolog. A user's text appears only in quoted atoms and one-line comments."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from renderers import template
from renderers.document import Comparison, RuleSet

_OPERATORS = {"<=": "=<", "is": "==", "is not": "\\=="}
_ON_ATOMS = ("=", "is", "is not")


def atom(text: str) -> str:
    """Always quoted, since even a plain word may be an operator."""
    escaped = text.replace("\\", "\\\\").replace("'", "\\'")
    return "'" + "".join(c if c.isprintable() else f"\\x{ord(c):x}\\" for c in escaped) + "'"


def _comment(text: str) -> str:
    return "% " + "".join(c if c.isprintable() else " " for c in text)


def _number(typed: str) -> str:
    """As typed, where Prolog reads it that way. A fraction, or a decimal too long for a float, stays exact."""
    value = Fraction(typed.replace("−", "-").replace(" ", ""))
    if "/" in typed or abs(value) > 10**300 or Fraction(repr(float(value))) != value:
        return str(value).replace("/", "r")
    return typed if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", typed) else repr(float(value))


def _variables(rules: RuleSet) -> dict[str, str]:
    """A different Prolog variable for each attribute."""
    names: dict[str, str] = {}
    for attribute in rules.attributes:
        words = re.findall(
            "[A-Za-z0-9]+", unicodedata.normalize("NFKD", attribute.name).encode("ascii", "ignore").decode()
        )
        name = "".join(word[0].upper() + word[1:] for word in words)
        name = name if name[:1].isalpha() else f"A{name}"
        while name in names.values():
            name += str(len(names) + 1)
        names[attribute.name] = name
    return names


def _operand(test: Comparison) -> str:
    return atom(test.value) if test.operator in _ON_ATOMS else _number(test.value)


def _written(rules: RuleSet) -> Iterator[str]:
    """A comment on the arguments, and then each rule's clause. A number that may be missing is guarded."""
    variables = _variables(rules)
    gaps = {test.attribute for branches in rules.tests for test, _ in branches if test.operator == "is"}
    yield _comment(f"classify({''.join(f'+{name}, ' for name in variables.values())}-{rules.target})")
    for number, (tests, verdict) in enumerate(rules.rules, 1):
        used = {test.attribute for test in tests}
        head = ", ".join([*(name if key in used else "_" for key, name in variables.items()), atom(verdict)])
        goals = []
        for test in tests:
            variable = variables[test.attribute]
            if test.attribute in gaps and test.operator not in _ON_ATOMS:
                goals.append(f"number({variable})")
            goals.append(f"{variable} {_OPERATORS.get(test.operator, test.operator)} {_operand(test)}")
        body = ",".join(f"\n    {goal}" for goal in dict.fromkeys(goals))
        yield f"% Rule {number}\nclassify({head}){' :-' if tests else ''}{body}."


def clauses(rules: RuleSet) -> str:
    """`classify`, with one clause for each rule. The rules exclude each other, so no cut is needed."""
    return "\n\n".join(_written(rules))


def first_clause(rules: RuleSet) -> str:
    return "\n".join(islice(_written(rules), 2))


def program(rules: RuleSet) -> str:
    facts = [f"target({atom(rules.target)}).", f"attributes([{', '.join(atom(a.name) for a in rules.attributes)}])."]
    for each in rules.attributes:
        least, most = (_number(limit) if limit else "none" for limit in (each.least, each.most))
        kind = "category" if each.categories else f"number({least}, {most})"
        facts.append(f"attribute({atom(each.name)}, {kind}, {atom(each.description)}).")
    facts.append(f"first({'0' if rules.tests else 'leaf'}).")
    for i, branches in enumerate(rules.tests):
        listed = ",".join(f"\n    {_branch(test, to)}" for test, to in branches)
        facts.append(f"test({i}, {atom(branches[0][0].attribute)}, [{listed}]).")
    opening, between, dialogue = template("expert.pl").split("%% HERE\n")
    return f"{opening}{clauses(rules)}\n{between}{chr(10).join(facts)}\n{dialogue}"


def _branch(test: Comparison, to: int | None) -> str:
    sign = _OPERATORS.get(test.operator, test.operator)
    option = test.value if test.operator == "=" else f"{test.attribute} {test.operator} {test.value}"
    return f"branch({sign}, {_operand(test)}, {atom(option)}, {'leaf' if to is None else to})"
