"""Definite clauses as a program for SWI-Prolog.

Every atom is the argument of `holds/1`, and every name is quoted, so a predicate called `halt` is only data.
"""

from collections import Counter
from collections.abc import Sequence

from renderers.document import Block, Heading, Program
from renderers.prolog import atom
from runner.exercise.prose import para, say
from runner.exercise.shortening import MOST_NEEDED
from runner.logic.terms import CompoundTerm, Term, occurrences
from runner.topics.logic.algorithms.rules import DefiniteClause

_LINE_LENGTH = 80
_OPENING = """\
:- encoding(utf8).
:- set_prolog_flag(occurs_check, true).
:- table holds/1.
"""
_MAIN = """
% Prints each answer on a line.
main :-
    findall(Goal, (query(Goal), holds(Goal)), Found),
    sort(Found, Answers),
    forall(member(Answer, Answers), (numbervars(Answer, 0, _), print(Answer), nl)),
    (Answers == [] -> writeln('% nothing follows') ; true),
    halt.
"""


def listing(rules: Sequence[DefiniteClause], query: CompoundTerm | None) -> list[Block]:
    clauses = [_clause(rule) for rule in rules] or ["holds(_) :- fail."]
    goal = _term(query, _variables([query])) if query else "_"
    whole = "\n".join([_OPENING, *clauses, "", f"query({goal}).", _MAIN])
    shown = [*clauses[:MOST_NEEDED], *["% ..."] * (len(clauses) > MOST_NEEDED)]
    return [
        Heading(say("The clauses in Prolog"), 2),
        para("The program keeps a table of its goals, so it ends on recursive rules where plain Prolog would loop."),
        Program("\n".join(shown), whole),
    ]


def _variables(atoms: Sequence[CompoundTerm]) -> dict[str, str]:
    """A variable that stands only once is `_`, since Prolog would warn of it."""
    names: dict[str, str] = {}
    for number, (variable, count) in enumerate(Counter(occurrences(atoms)).items(), 1):
        name = variable[1:].capitalize()
        if not (name.isascii() and name.isalnum() and name[0].isalpha()) or name in names.values():
            name = f"V_{number}"
        names[variable] = name if count > 1 else "_"
    return names


def _term(term: Term, variables: dict[str, str]) -> str:
    if isinstance(term, str):
        return variables[term]
    arguments = ", ".join(_term(argument, variables) for argument in term.arguments)
    return f"{atom(term.name)}({arguments})" if arguments else atom(term.name)


def _clause(rule: DefiniteClause) -> str:
    atoms = [rule.conclusion, *rule.premises]
    variables = _variables(atoms)
    head, *body = (f"holds({_term(each, variables)})" for each in atoms)
    whole = f"{head} :- {', '.join(body)}." if body else f"{head}."
    return whole if len(whole) <= _LINE_LENGTH or not body else f"{head} :-\n    " + ",\n    ".join(body) + "."
