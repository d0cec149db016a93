"""The words and signs of a sentence, and what to write in place of those that are not read."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

SPELLINGS = {
    "not": "not ~ ! ¬ ∼",
    "and": "and & && ∧ /\\",
    "or": "or | || ∨ \\/",
    "->": "-> => --> ==> → ⇒ ⟹ ⟶",
    "<->": "<-> <=> <--> <==> ↔ ⇔ ⟺ ⟷",
    "forall": "forall ∀",
    "exists": "exists ∃",
    "true": "true ⊤",
    "false": "false ⊥",
}
_MEANINGS = {spelling: meaning for meaning, spellings in SPELLINGS.items() for spelling in spellings.split()}
_SIGN = re.compile(r"<-+>|<=+>|-+>|=+>|&&|\|\||/\\|\\/|:-|<-|<=|!=|\S")
_EQUALITY = "there is no equality here; use a predicate of your own, such as Same(a, b)"
_REVERSED = "write a rule as 'premise -> conclusion'"
HINTS = {
    **dict.fromkeys(["=", "!=", "≠"], _EQUALITY),
    **dict.fromkeys([":-", "<-", "<=", "←", "⇐", "if", "then", "implies", "⊃"], _REVERSED),
    **dict.fromkeys(["^", ",", "*"], "write 'and' to join two sentences"),
    **dict.fromkeys(["v", "+", ";"], "write 'or' for a disjunction"),
    **dict.fromkeys(["iff", "≡"], "write '<->' for 'if and only if'"),
    **dict.fromkeys(["xor", "⊕"], "write 'not (A <-> B)' for an exclusive or"),
    **dict.fromkeys("“”„‘’«»", "YAML takes only straight quotes round a sentence, and a name takes none; remove these"),
    **dict.fromkeys("\"'", "a name takes no quotes, and has '_' in place of a space"),
    **dict.fromkeys("-–—−", "write 'not' for negation, '->' for implication, and '_' within a name"),
    ".": "give each sentence its own item of the list",
    "?": "a variable's name follows its '?' with no space",
}


class Word(NamedTuple):
    text: str
    offset: int
    is_name: bool = False

    @property
    def meaning(self) -> str:
        return _MEANINGS.get(self.text.lower(), self.text)


def _in_name(character: str) -> bool:
    return character.isalnum() or character == "_" or unicodedata.category(character).startswith("M")


def words_of(text: str) -> Iterator[Word]:
    end = 0
    while sign := _SIGN.search(text, end):
        start = sign.start()
        end = first = start + (text[start] == "?")
        while end < len(text) and (_in_name(text[end]) or (end > first and text[end] in "'′’")):
            end += 1
        if end > first:
            yield Word(unicodedata.normalize("NFC", text[start:end]).replace("’", "'"), start, is_name=True)
        else:
            end = sign.end()
            yield Word(sign[0], start)
    yield Word("", len(text))
