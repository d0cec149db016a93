"""Reading a sentence or a term as it is typed. An error points to its column."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

from renderers.frozen import frozen
from runner.logic.sentences import Joined, Sentence, negated, quantified
from runner.logic.spellings import HINTS, SPELLINGS, Word, words_of
from runner.logic.terms import MOST_SYMBOLS, CompoundTerm, Term, TermTooLarge, compound
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Scalar

MOST_CHARACTERS = 20_000
MOST_NESTING = 50
MOST_VARIABLES = 50

_CLOSING = {"(": ")", "[": "]"}


class Use(NamedTuple):
    """One occurrence of a name."""

    role: str
    """`predicate`, `function` (a constant has no arguments), or `variable`."""
    name: str
    arity: int
    offset: int

    @property
    def is_constant(self) -> bool:
        return self.role == "function" and not self.arity


@frozen
class TypedSentence:
    sentence: Sentence
    source: Scalar
    uses: list[Use]


def read_sentence(source: Scalar) -> TypedSentence:
    parser = SentenceParser(source)
    sentence = parser.sentence()
    parser.finish("a connective such as 'and', or the end of the sentence")
    if len({use.name for use in parser.uses if use.role == "variable"}) > MOST_VARIABLES:
        raise SpecError(source.place, f"this sentence is past the limit of {MOST_VARIABLES} variables")
    return TypedSentence(sentence, source, parser.uses)


def from_text(text: str) -> Sentence:
    """The sentence that `as_text` spelled."""
    return read_sentence(Scalar.unplaced(text)).sentence


def read_term(source: Scalar) -> tuple[Term, list[Use]]:
    parser = SentenceParser(source)
    term = parser.term()
    parser.finish("the end of the term")
    return term, parser.uses


class SentenceParser:
    most_nesting = MOST_NESTING

    def __init__(self, source: Scalar) -> None:
        if len(source) > MOST_CHARACTERS:
            raise SpecError(source.place, f"this sentence is past the limit of {MOST_CHARACTERS:,} characters")
        self.uses: list[Use] = []
        self._source = source
        self._ahead = list(words_of(source))[::-1]
        self._bound: list[str] = []
        self._depth = 0

    @property
    def _next(self) -> Word:
        return self._ahead[-1]

    def _take(self, *meanings: str) -> Word | None:
        return self._ahead.pop() if self._next.meaning in meanings else None

    def _fail(self, word: Word, message: str) -> NoReturn:
        raise SpecError(self._source.inside(word.offset), message)

    def _expected(self, what: str) -> NoReturn:
        word = self._next
        if not word.text:
            self._fail(word, f"the text ends where {what} should follow")
        starts_a_line = self._source[: word.offset].rstrip(" ").endswith("\n")
        hint = HINTS.get("." if starts_a_line and word.is_name else word.text.lower())
        shown = quoted(word.text) if word.text.isprintable() else f"the invisible character U+{ord(word.text[0]):04X}"
        self._fail(word, f"expected {what}, not {shown}" + (f"; {hint}" if hint else ""))

    def finish(self, what: str) -> None:
        """A full stop may end the text, as in Prolog."""
        if len(self._ahead) == 2:
            self._take(".")
        if self._next.text in _CLOSING.values():
            self._fail(self._next, f"this {quoted(self._next.text)} closes no bracket")
        if self._next.text:
            self._expected(what)

    def _deeper(self, levels: int) -> None:
        self._depth += levels
        if self._depth > self.most_nesting:
            self._fail(self._next, f"this is nested past the limit of {self.most_nesting} levels; split it up")

    def _nested(self, read: Callable[[], Sentence], levels: int = 1) -> Sentence:
        self._deeper(levels)
        sentence = read()
        self._deeper(-levels)
        return sentence

    def _close(self, opening: Word, what: str) -> None:
        if self._take(_CLOSING[opening.text]):
            return
        if self._next.text:
            self._expected(f"{what} or {quoted(_CLOSING[opening.text])}")
        hint = "" if self._source.style else "; inside [ ] or { }, put a text that has a comma in quotes"
        self._fail(opening, f"this {quoted(opening.text)} is never closed{hint}")

    def sentence(self) -> Sentence:
        left = self._implication()
        return Joined("<->", (left, self._nested(self.sentence))) if self._take("<->") else left

    def _implication(self) -> Sentence:
        left = self._series("or", lambda: self._series("and", self._unary))
        return Joined("->", (left, self._nested(self._implication))) if self._take("->") else left

    def _series(self, connective: str, read: Callable[[], Sentence]) -> Sentence:
        parts = [read()]
        while self._take(connective):
            parts.append(read())
        return Joined(connective, tuple(parts)) if len(parts) > 1 else parts[0]

    def _unary(self) -> Sentence:
        if self._take("not"):
            return negated(self._nested(self._unary))
        if word := self._take("forall", "exists"):
            return self._quantified(word.meaning)
        if word := self._take("true", "false"):
            return word.meaning == "true"
        if word := self._take(*_CLOSING):
            inner = self._nested(self.sentence)
            self._close(word, "a connective")
            return inner
        word = self._next
        if not word.is_name or word.meaning in SPELLINGS:
            self._expected("a symbol, 'not' or '('")
        if self._is_variable(word):
            self._fail(word, f"{quoted(word.text)} is a variable, which can stand only as an argument, as in P(?x)")
        return self._compound("predicate")

    def _quantified(self, quantifier: str) -> Sentence:
        variables = [self._variable()]
        while self._take(","):
            variables.append(self._variable())
        self._bound += variables
        if self._take(".", ":") or self._next.meaning in ("forall", "exists"):
            body = self._nested(self.sentence, len(variables))
        else:
            body = self._nested(lambda: self._without_a_stop(quantifier, variables), len(variables))
        del self._bound[-len(variables) :]
        return quantified(quantifier, variables, body)

    def _variable(self) -> str:
        if not self._next.is_name or self._next.meaning in SPELLINGS:
            self._expected("a variable")
        return as_variable(self._ahead.pop())

    def _without_a_stop(self, quantifier: str, variables: list[str]) -> Sentence:
        """Books differ on how far `∀x P(x)` reaches, so it is read only where nothing follows that it might reach."""
        start = self._next
        advice = f"put commas between the variables and a full stop after them: '{quantifier} x, y.'"
        if start.meaning not in ("not", *_CLOSING) and not self._source.startswith(f"{start.text}(", start.offset):
            self._fail(start, advice)
        earlier = len(self.uses)
        body = self._unary()
        if not set(variables) <= {use.name for use in self.uses[earlier:]}:
            self._fail(start, advice)
        if self._next.meaning in ("and", "or", "->", "<->"):
            message = (
                f"it is not clear whether '{quantifier}' reaches past {quoted(self._next.text)}; if it does, put a "
                "full stop after its variables, and if not, put brackets round it and what it covers"
            )
            self._fail(self._next, message)
        return body

    def _is_variable(self, word: Word) -> bool:
        return word.text.startswith("?") or as_variable(word) in self._bound

    def term(self) -> Term:
        word = self._next
        if not word.is_name:
            self._expected("a constant, a variable or a function")
        if not self._is_variable(word):
            return self._compound("function")
        self._ahead.pop()
        if self._next.text == "(":
            self._fail(word, f"{quoted(word.text)} is a variable, so it takes no arguments")
        self.uses.append(Use("variable", as_variable(word), 0, word.offset))
        return as_variable(word)

    def _compound(self, role: str) -> CompoundTerm:
        word = self._ahead.pop()
        arguments: list[Term] = []
        if opening := self._take("("):
            self._deeper(1)
            while not arguments or self._take(","):
                arguments.append(self.term())
            self._deeper(-1)
            self._close(opening, "a comma")
        self.uses.append(Use(role, word.text, len(arguments), word.offset))
        try:
            return compound(word.text, arguments)
        except TermTooLarge:
            self._fail(word, f"this is past the limit of {MOST_SYMBOLS:,} symbols in one atom")


def as_variable(word: Word) -> str:
    return "?" + word.text.removeprefix("?")
