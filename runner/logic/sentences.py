"""Sentences as trees, and clauses."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.logic.terms import CompoundTerm, spelled, variables_in


@dataclass(frozen=True)
class Joined:
    connective: str
    """`not`, `and`, `or`, `->` or `<->`."""
    parts: tuple["Sentence", ...]


@dataclass(frozen=True)
class Quantified:
    quantifier: str
    """`forall` or `exists`."""
    variable: str
    body: "Sentence"


Sentence = bool | CompoundTerm | Joined | Quantified


class Literal(NamedTuple):
    positive: bool
    atom: CompoundTerm

    def __str__(self) -> str:
        return ("" if self.positive else "not ") + spelled(self.atom)

    def opposite(self) -> "Literal":
        return Literal(not self.positive, self.atom)


Clause = tuple[Literal, ...]


def negated(sentence: Sentence) -> Joined:
    return Joined("not", (sentence,))


def join(connective: str, parts: Iterable[Sentence]) -> Sentence:
    """A conjunction or a disjunction, with any of the same sort inside it opened up."""
    flat = [each for part in parts for each in operands(connective, part)]
    if not flat:
        return connective == "and"
    return flat[0] if len(flat) == 1 else Joined(connective, tuple(flat))


def operands(connective: str, sentence: Sentence) -> tuple[Sentence, ...]:
    """The sentence's parts if it has this connective, and otherwise the sentence alone."""
    return sentence.parts if isinstance(sentence, Joined) and sentence.connective == connective else (sentence,)


def parts_of(sentence: Sentence) -> tuple[Sentence, ...]:
    if isinstance(sentence, Quantified):
        return (sentence.body,)
    return sentence.parts if isinstance(sentence, Joined) else ()


def with_parts(sentence: Sentence, parts: list[Sentence]) -> Sentence:
    if isinstance(sentence, Quantified):
        return Quantified(sentence.quantifier, sentence.variable, parts[0])
    if not isinstance(sentence, Joined):
        return sentence
    if sentence.connective in ("and", "or"):
        return join(sentence.connective, parts)
    return Joined(sentence.connective, tuple(parts))


def walk(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Every part from left to right, each after the parts that it is made of."""
    for sentence in sentences:
        yield from walk(parts_of(sentence))
        yield sentence


def atoms_in(sentences: Iterable[Sentence]) -> list[CompoundTerm]:
    return list(dict.fromkeys(part for part in walk(sentences) if isinstance(part, CompoundTerm)))


def has_variables(sentences: Iterable[Sentence]) -> bool:
    return any(
        isinstance(part, Quantified) or (isinstance(part, CompoundTerm) and not part.ground) for part in walk(sentences)
    )


def free_variables(sentence: Sentence) -> list[str]:
    if isinstance(sentence, CompoundTerm):
        return variables_in([sentence])
    bound = sentence.variable if isinstance(sentence, Quantified) else None
    return list(dict.fromkeys(name for part in parts_of(sentence) for name in free_variables(part) if name != bound))


def quantified(quantifier: str, variables: list[str], body: Sentence) -> Sentence:
    for variable in reversed(variables):
        body = Quantified(quantifier, variable, body)
    return body


def for_some(query: Sentence) -> Sentence:
    """A query with a quantifier for each variable that it asks for."""
    return quantified("exists", free_variables(query), query)


def for_all(sentence: Sentence) -> Sentence:
    """A sentence with a quantifier for each of its free variables, which are universal."""
    return quantified("forall", free_variables(sentence), sentence)


def as_text(sentence: Sentence) -> str:
    """As an answer writes it: `forall ?x. Owl(?x) -> (Bird(?x) and not Sings(?x))`."""

    def operand(part: Sentence) -> str:
        is_simple = not parts_of(part) or (isinstance(part, Joined) and part.connective == "not")
        return as_text(part) if is_simple else f"({as_text(part)})"

    match sentence:
        case CompoundTerm():
            return spelled(sentence)
        case Quantified(quantifier, variable, body):
            return f"{quantifier} {variable}. {as_text(body)}"
        case Joined("not", (inner,)):
            return f"not {operand(inner)}"
        case Joined(connective, parts):
            return f" {connective} ".join(map(operand, parts))
    return str(sentence).lower()


def clause_variables(clause: Clause) -> list[str]:
    return variables_in(literal.atom for literal in clause)


def weight(clause: Clause) -> int:
    return sum([literal.atom.size for literal in clause])


def is_tautology(clause: Clause) -> bool:
    return len({literal.atom for literal in clause}) < len(set(clause))


def as_sentence(clauses: Iterable[Clause]) -> Sentence:
    return join("and", [join("or", [atom if sign else negated(atom) for sign, atom in each]) for each in clauses])


def paid_for(sentence: Sentence, budget: Budget) -> Sentence:
    """Returns the sentence, after spending from the budget for one visit to its outermost part."""
    budget.spend(2 + (sentence.size // 2 if isinstance(sentence, CompoundTerm) else len(parts_of(sentence))))
    return sentence
