"""Sentences, clauses and substitutions as a document prints them."""

import re
from collections.abc import Iterable, Mapping

from renderers.document import Text
from renderers.document.phrases import words
from renderers.maths import Math, Token, chain, maths, scripted
from runner.logic.sentences import Clause, Joined, Literal, Quantified, Sentence, as_sentence
from runner.logic.terms import Bindings, CompoundTerm, Term

_SIGNS = {"and": "∧", "or": "∨", "->": "→", "<->": "↔", "forall": "∀", "exists": "∃"}
_LETTER = re.compile(r"\?([A-Za-z])([0-9]*)")
_MOST_TOKENS = 400


def term(shown: Term) -> Math:
    """A variable of one letter is in italics, as in a textbook. A longer one keeps its `?`."""
    if isinstance(shown, CompoundTerm):
        arguments = chain(",", map(term, shown.arguments))
        return maths("{}({})", shown.name, arguments) if shown.arguments else maths("{}", shown.name)
    if not (parts := _LETTER.fullmatch(shown)):
        return maths("{}", shown)
    letter = Token("variable", parts[1])
    return scripted(letter, below=Token("number", parts[2])) if parts[2] else maths("{}", letter)


def sentence(shown: Sentence) -> Math:
    """With brackets wherever a reader would otherwise need rules of precedence."""
    match shown:
        case CompoundTerm():
            return term(shown)
        case Quantified(quantifier, variable, body):
            return maths(_SIGNS[quantifier] + "{}{}", term(variable), _operand(body))
        case Joined("not", (inner,)):
            return maths("¬{}", _operand(inner))
        case Joined(connective, (*others, last)):
            return chain(_SIGNS[connective], [*(_operand(part, followed=True) for part in others), _operand(last)])
    return maths("{}", "true" if shown else "false")


def _operand(part: Sentence, followed: bool = False) -> Math:
    core = part
    while followed and isinstance(core, Joined) and core.connective == "not":
        core = core.parts[0]
    binary = isinstance(part, Joined) and part.connective != "not"
    return maths("({})", sentence(part)) if binary or (followed and isinstance(core, Quantified)) else sentence(part)


def abridged(formula: Math) -> Math:
    return formula if len(formula.tokens) <= _MOST_TOKENS else maths("{} …", Math(formula.tokens[:_MOST_TOKENS]))


def literal(shown: Literal) -> Math:
    return term(shown.atom) if shown.positive else maths("¬{}", term(shown.atom))


def clause(shown: Clause) -> Math:
    return abridged(sentence(as_sentence([shown]))) if shown else maths("□")


def substitution(bindings: Bindings) -> Math:
    pairs = [maths("{}{}{}", term(name), Token("number", "/"), term(value)) for name, value in bindings.items()]
    return abridged(maths("⦃{}⦄", chain(",", pairs)))


def equations(bindings: Bindings) -> Math:
    return abridged(chain(",", [maths("{} = {}", term(name), term(value)) for name, value in bindings.items()]))


def truth(value: bool) -> str:
    return words("T" if value else "F")


def model(values: Mapping[CompoundTerm, bool]) -> list[Text]:
    return [maths("{} = {}", term(atom), truth(value)) for atom, value in values.items()]


def literal_names(atoms: Iterable[CompoundTerm], signs: Iterable[bool] = (True, False)) -> dict[str, Text]:
    """What a cell may hold, by its spelling in an answer."""
    signs = list(signs)
    literals = (Literal(sign, atom) for atom in atoms for sign in signs)
    return {str(each): literal(each) for each in literals}
