"""Reading a student's sentence, in the notation of any usual textbook.

Books differ on how far a quantifier reaches. `∀x P(x) → Q(x)` has one reading, since the other leaves x free, but
`∀x P(x) → Q` has two.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress

from runner.logic.sentences import Joined, Sentence, for_all, negated, quantified
from runner.logic.spellings import SPELLINGS, Word
from runner.logic.syntax import SentenceParser, as_variable
from runner.logic.terms import CompoundTerm
from runner.reading.errors import SpecError
from runner.reading.nodes import Scalar

LONGEST = 2000
_MOST_TRIES, _MOST_READINGS = 130, 8

Vocabulary = Sequence[tuple[str, str, int]]
"""Each name's role, the name, and its number of arguments, as a `Use` has them."""

_LATEX = {
    "¬": "neg|lnot|sim",
    "∧": "land|wedge",
    "∨": "lor|vee",
    "→": "to|[Rr]ightarrow|implies|supset",
    "↔": "[Ll]eftrightarrow|iff|equiv",
    "⊕": "oplus",
    "∀": "forall",
    "∃": "exists",
    " ": "left|right",
}
_RESPELLED = [
    (r"\\(?:text|mathrm|mathit)\{(\w+)\}", r"\1"),
    *((rf"\\(?:{commands})\b", sign) for sign, commands in _LATEX.items()),
    (r"[$`\xad\u200b-\u200f\u2060\ufeff]|(?<!/)\\[,; ]", " "),
    ("[‐-―−]", "-"),
    (r"\{", "("),
    (r"\}", ")"),
    ("∄", "¬∃"),
    (r"(?i)\bfor ?(?:all|every|each)\b", "∀"),
    (r"(?i)\b(?:there )?exists\b", "∃"),
    (r"(?i)\bsuch that\b|\bs\.t\.", ":"),
    (r"\( *([∀∃] *\w+(?: *, *\w+)*) *\)", r"\1 "),
    (r"([∀∃] *[a-z][0-9]*)(?=[A-Z])", r"\1 "),
    (r"(?:(?<=\))|(?<=\b[A-Z]))v(?=[A-Z]\b|[A-Z]\w*\()", " v "),
]
_ALSO = {
    "not": ("-",),
    "and": ("^", "*", "·", "⋀", "ʌ", "λ"),
    "or": ("v", "+", "⋁"),
    "->": ("⊃", "implies"),
    "<->": ("≡", "iff"),
    "xor": ("⊕", "⊻"),
    "forall": ("all",),
    "exists": ("exist", "some"),
}
"""Further spellings, in lower case. A word counts only where its meaning may stand, so `v` can be a variable too."""
_BINARY = ("and", "or", "->", "<->")


def readings_of(text: str, vocabulary: Vocabulary) -> tuple[list[Sentence], list[Sentence]]:
    """The likeliest readings, and the others. Raises ValueError if there is none, or there are too many."""
    if len(text) > LONGEST:
        raise ValueError(text)
    for pattern, replacement in _RESPELLED:
        text = re.sub(pattern, replacement, text)
    oddness: dict[Sentence, int] = {}
    tries: list[dict[int, int]] = [{}]
    for wide in tries:
        parser = _StudentParser(text, vocabulary, wide)
        with suppress(SpecError):
            sentence = parser.whole()
            odd = sum(wide.values()) + sum(cost < 0 for cost in parser.narrow.values())
            oddness[sentence] = min(odd, oddness.get(sentence, odd))
        tries += [new for at, cost in parser.narrow.items() if (new := wide | {at: max(cost, 0)}) not in tries]
        if len(tries) > _MOST_TRIES or len(oddness) > _MOST_READINGS:
            raise ValueError(text)
    least = min(oddness.values())
    return [each for each in oddness if oddness[each] == least], [each for each in oddness if oddness[each] > least]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().replace("_", "")


class _StudentParser(SentenceParser):
    """One reading. A quantifier covers as little as it can, unless `wide` has its offset."""

    most_nesting = 30

    def __init__(self, text: str, vocabulary: Vocabulary, wide: Mapping[int, int]) -> None:
        super().__init__(Scalar.unplaced(text))
        self._vocabulary = vocabulary
        self._wide = wide
        self.narrow: dict[int, int] = {}
        """By offset, each quantifier that could reach further: 1 if that is unlikely, −1 if likely, and else 0."""
        self._after_an_atom = 0
        self._before = ""

    def whole(self) -> Sentence:
        sentence = self.sentence()
        self.finish("the end")
        if any(use.role != "variable" and use[:3] not in self._vocabulary for use in self.uses):
            self._expected("another number of arguments")
        return for_all(sentence)

    def _meaning(self, meanings: Sequence[str]) -> str | None:
        word = self._next
        if word.meaning in meanings:
            return word.meaning
        found = next((each for each in meanings if word.text.lower() in _ALSO.get(each, ())), None)
        return None if found in ("forall", "exists") and self._known("predicate") else found

    def _take(self, *meanings: str) -> Word | None:
        if not (meaning := self._meaning(meanings)):
            return None
        self._before = meaning
        return self._ahead.pop()._replace(text=meaning)

    def _known(self, role: str) -> str | None:
        """The name that the next word stands for, in any letter case if only one fits."""
        text = self._next.text
        alike = {name for own, name, _ in self._vocabulary if own == role and _folded(name) == _folded(text)}
        return text if text in alike else alike.pop() if len(alike) == 1 else None

    def _compound(self, role: str) -> CompoundTerm:
        self._ahead[-1] = self._next._replace(text=self._known(role) or self._expected("a name of the vocabulary"))
        term = super()._compound(role)
        self._after_an_atom = self._next.offset
        return term

    def _unary(self) -> Sentence:
        """With an exclusive or, whose precedence beside `and` and `or` is not agreed."""
        before = self._before
        left = super()._unary()
        if not self._take("xor"):
            return left
        right = self._nested(self._unary)
        if before in ("and", "or") or self._meaning(("and", "or")):
            self._expected("brackets")
        return negated(Joined("<->", (left, right)))

    def _quantified(self, quantifier: str) -> Sentence:
        at = self._next.offset
        variables = self._variables()
        is_stopped = self._take(".", ":")
        self._bound += variables
        if at in self._wide or (is_stopped and not self._meaning(("(", "[", "forall", "exists"))):
            body = self._nested(self.sentence, len(variables))
        else:
            body = self._nested(self._unary, len(variables))
            if self._meaning(_BINARY):
                is_bracketed = self._after_an_atom != self._next.offset
                self.narrow[at] = -1 if is_stopped else int(is_bracketed)
        del self._bound[-len(variables) :]
        return quantified(quantifier, variables, body)

    def _variables(self) -> list[str]:
        """`x`, `x, y` or `x y`. A comma may follow them."""
        variables = [self._variable()]
        while self._is_a_further_variable(after_a_comma=bool(self._take(","))):
            variables.append(as_variable(self._ahead.pop()))
        return variables

    def _is_a_further_variable(self, after_a_comma: bool) -> bool:
        word = self._next
        if not word.is_name or self._meaning([*SPELLINGS.keys() - _BINARY]):
            return False
        known = self._known("predicate")
        if known and (known == word.text or self._ahead[-2].text == "("):
            return False
        return after_a_comma or bool(re.fullmatch(r"\??[a-z][0-9']*", word.text))
