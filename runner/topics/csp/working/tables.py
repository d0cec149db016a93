"""Domains in a table's row, and the sentences that every write-up needs."""

from collections.abc import Sequence

from renderers.document import Block, Strong, Table, Text
from renderers.document.phrases import words
from runner.exercise.answer import Context
from runner.exercise.prose import joined, lead, para, say, sentences
from runner.exercise.shortening import MOST_TERMS, first_few, listing, shortened
from runner.topics.csp.algorithms.network import Assignment, Domain
from runner.topics.csp.algorithms.propagation import Failure, Removal
from runner.topics.csp.forms import blanks
from runner.topics.csp.problem import Csp
from runner.topics.csp.problem.notation import Notation


class DomainColumns:
    """A column for each variable's domain or, where there is no room, one for those that change."""

    def __init__(self, problem: Csp, variables: Sequence[int]) -> None:
        self.notation = problem.notation
        self.variables = variables if blanks.has_columns(problem, variables) else ()
        self.short = blanks.initials(problem, self.variables)

    def head(self) -> list[Text]:
        return [*map(self.notation.variable, self.variables)] or [words("Domains that change")]

    def align(self) -> str:
        return "c" * len(self.variables) or "l"

    def row(self, before: Sequence[Domain], after: Sequence[Domain], assignment: Assignment) -> list[Text]:
        changed = [x for x, domain in enumerate(after) if domain != before[x] and x not in assignment]
        if not self.variables:
            return [listing(changed, lambda x: self.notation.member(x, after[x]), MOST_TERMS, "; ") or "–"]
        cells: list[Text] = []
        for variable in self.variables:
            text = self._text(after[variable])
            cells.append(f"[{text}]" if variable in assignment else Strong(text) if variable in changed else text)
        return cells

    def _text(self, domain: Domain) -> str:
        texts = [self.short[value] for value in domain] if self.short else self.notation.listed(domain)
        return ("\xa0" if all(len(text) == 1 for text in texts) else ", ").join(texts) or "∅"

    def caption(self) -> Text:
        if not self.variables:
            return ""
        return sentences(
            say("A domain that has just changed is bold, and an assigned value is in brackets."),
            say("Values are written by their first letters.") if self.short else "",
        )


def cause(notation: Notation, failure: Failure) -> Text:
    """Why propagation or an assignment fails, as a whole sentence."""
    if not isinstance(failure, Removal):
        return say("The assigned values break {constraint}.", constraint=notation.constraint(failure))
    variable = notation.variable(failure.variable)
    constraints = notation.constraints(failure.constraints)
    return say(
        "No value of {variable} is left that satisfies {constraints}.", variable=variable, constraints=constraints
    )


def removal_table(notation: Notation, removals: Sequence[Removal]) -> Table:
    rows: list[list[Text]] = [
        [
            notation.variable(each.variable),
            notation.constraints(each.constraints),
            notation.values(each.values),
            notation.domain(each.left),
        ]
        for each in removals
    ]
    return Table([words("Variable"), words("Constraint"), words("Removed"), words("Left")], shortened(rows))


def unary(notation: Notation, removals: Sequence[Removal], context: Context) -> list[Block]:
    if not removals:
        return []
    if first := context.shown_earlier(("unary", notation)):
        return [para("The constraints on single variables come first, as in question {label}.", label=first)]
    return [lead("The constraints on single variables come first."), removal_table(notation, removals)]


def members(notation: Notation, domains: Sequence[Domain], variables: Sequence[int], most: int = 100) -> Text:
    return joined(first_few(variables, lambda variable: notation.member(variable, domains[variable]), most))
