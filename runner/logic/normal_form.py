"""Conversion to conjunctive normal form, one named rule at a time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import prod

from runner.basics.budget import Budget
from runner.logic.sentences import (
    Clause,
    Joined,
    Literal,
    Quantified,
    Sentence,
    atoms_in,
    free_variables,
    is_tautology,
    join,
    negated,
    paid_for,
    parts_of,
    weight,
    with_parts,
)
from runner.logic.terms import CompoundTerm, Term, compound, fresh, instance, subterms

Rewrite = Callable[[Sentence], Sentence | None]
"""What a rule makes of a sentence, or None if it does not apply at its top."""
_DUAL = {"and": "or", "or": "and", "forall": "exists", "exists": "forall"}
_MOST_UNTIDY = 24


def biconditional(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("<->", (left, right)):
            return Joined("and", (Joined("->", (left, right)), Joined("->", (right, left))))
    return None


def implication(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("->", (premise, conclusion)):
            return Joined("or", (negated(premise), conclusion))
    return None


def double_negation(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("not", (Joined("not", (inner,)),)):
            return inner
    return None


def de_morgan(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("not", (Joined("and" | "or" as connective, parts),)):
            return Joined(_DUAL[connective], tuple(map(negated, parts)))
    return None


def negated_quantifier(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("not", (Quantified(quantifier, variable, body),)):
            return Quantified(_DUAL[quantifier], variable, negated(body))
    return None


def constants(sentence: Sentence) -> Sentence | None:
    match sentence:
        case Joined("not", (bool(value),)):
            return not value
        case Quantified(_, _, bool(value)):
            return value
        case Joined("and" | "or" as connective, parts) if any(isinstance(part, bool) for part in parts):
            deciding = connective == "or"
            return deciding if deciding in parts else join(connective, [p for p in parts if not isinstance(p, bool)])
    return None


def universal(sentence: Sentence) -> Sentence | None:
    return sentence.body if isinstance(sentence, Quantified) else None


@dataclass
class Conversion:
    sentence: Sentence
    steps: list[tuple[str, Sentence]] = field(default_factory=list)
    """Each rule that changed the sentence, and what it left."""
    skolems: list[tuple[str, CompoundTerm]] = field(default_factory=list)
    """Each existential variable, and the term that took its place."""
    clauses: list[Clause] = field(default_factory=list)
    untidy: list[Clause] | None = None
    """The clauses before repeats and tautologies were dropped, unless they are too many to show."""

    @property
    def latest(self) -> Sentence:
        return self.steps[-1][1] if self.steps else self.sentence

    def note(self, rule: str, sentence: Sentence) -> bool:
        if changed := sentence != self.latest:
            self.steps.append((rule, sentence))
        return changed


def convert(sentences: Iterable[Sentence], budget: Budget, others: Iterable[Sentence] = ()) -> list[Conversion]:
    """Free variables count as universal. No Skolem symbol has a name that these sentences or the others use."""
    conversions = [Conversion(sentence) for sentence in sentences]
    atoms = atoms_in([*(each.sentence for each in conversions), *others])
    names = {term.name.upper() for atom in atoms for term in subterms(atom) if isinstance(term, CompoundTerm)}
    for conversion in conversions:
        _apply([biconditional], conversion, budget)
        _apply([implication], conversion, budget)
        _apply([double_negation, de_morgan, negated_quantifier], conversion, budget)
        _apply([constants], conversion, budget)
        conversion.note("standardise", standardise(conversion.latest, budget))
        conversion.note("skolemise", skolemise(conversion, names, budget))
        _apply([universal], conversion, budget)
        conversion.clauses = distribute(conversion.latest, budget)
        if _clause_count(conversion.latest) <= max(_MOST_UNTIDY, len(conversion.clauses)):
            conversion.untidy = distribute(conversion.latest, budget, list)
    return conversions


def _apply(rules: list[Rewrite], conversion: Conversion, budget: Budget) -> None:
    """Applies the rules in turn, until none changes anything."""
    while sum(conversion.note(rule.__name__, everywhere(rule, conversion.latest, budget)) for rule in rules):
        pass


def everywhere(rule: Rewrite, sentence: Sentence, budget: Budget) -> Sentence:
    while (rewritten := rule(sentence)) is not None:
        sentence = rewritten
    return with_parts(sentence, [everywhere(rule, part, budget) for part in parts_of(paid_for(sentence, budget))])


def standardise(sentence: Sentence, budget: Budget) -> Sentence:
    """Gives each quantifier a variable of its own."""
    used = set(free_variables(sentence))
    taken = used | {term for atom in atoms_in([sentence]) for term in subterms(atom) if isinstance(term, str)}

    def renamed(part: Sentence, names: dict[str, str]) -> Sentence:
        if isinstance(paid_for(part, budget), CompoundTerm | bool):
            return instance(part, names) if isinstance(part, CompoundTerm) else part
        if not isinstance(part, Quantified):
            return with_parts(part, [renamed(each, names) for each in parts_of(part)])
        budget.spend(len(taken) // 8)
        name = fresh(part.variable, taken) if part.variable in used else part.variable
        used.add(name)
        taken.add(name)
        return Quantified(part.quantifier, name, renamed(part.body, names | {part.variable: name}))

    return renamed(sentence, {})


def skolemise(conversion: Conversion, names: set[str], budget: Budget) -> Sentence:
    """Replaces each existential variable by a new function of the universal variables that enclose it."""

    def replaced(part: Sentence, enclosing: list[str], terms: dict[str, Term]) -> Sentence:
        match paid_for(part, budget):
            case CompoundTerm() as atom:
                return instance(atom, terms)
            case Quantified("exists", variable, body):
                budget.spend(len(names) // 8)
                term = compound(fresh("F" if enclosing else "C", names), enclosing)
                names.add(term.name)
                conversion.skolems.append((variable, term))
                return replaced(body, enclosing, terms | {variable: term})
            case Quantified(_, variable, _):
                enclosing = [*enclosing, variable]
        return with_parts(part, [replaced(each, enclosing, terms) for each in parts_of(part)])

    return replaced(conversion.latest, free_variables(conversion.sentence), {})


def tidied(clauses: Iterable[Clause]) -> list[Clause]:
    """Without tautologies, and with no literal or clause twice."""
    kept: dict[frozenset[Literal], Clause] = {}
    for clause in clauses:
        if not is_tautology(clause):
            kept.setdefault(frozenset(clause), tuple(dict.fromkeys(clause)))
    return list(kept.values())


def distribute(
    sentence: Sentence, budget: Budget, tidy: Callable[[Iterable[Clause]], list[Clause]] = tidied
) -> list[Clause]:
    """The clauses of a sentence that is made of literals, `and` and `or`."""

    def paid(clause: Clause) -> Clause:
        budget.spend(2 + weight(clause) // 2)
        return clause

    match sentence:
        case CompoundTerm():
            return [(Literal(True, sentence),)]
        case Joined("not", (CompoundTerm() as atom,)):
            return [(Literal(False, atom),)]
        case Joined("and", parts):
            return tidy(paid(clause) for part in parts for clause in distribute(part, budget, tidy))
        case Joined("or", parts):
            clauses: list[Clause] = [()]
            for part in parts:
                alternatives = distribute(part, budget, tidy)
                clauses = tidy(paid(first + second) for first in clauses for second in alternatives)
            return clauses
    return [] if sentence else [()]


def _clause_count(sentence: Sentence) -> int:
    counts = [_clause_count(part) for part in parts_of(sentence)]
    return sum(counts) if isinstance(sentence, Joined) and sentence.connective == "and" else prod(counts)
