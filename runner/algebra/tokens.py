"""The pieces of a formula, however it is typed: with signs, in superscripts, or in LaTeX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LONGEST = 1200
MOST_PIECES = 200

_SPELLED = {
    "choose": "choose comb binom binomial ncr",
    "perm": "perm npr",
    "factorial": "factorial fact",
    "frac": "frac dfrac tfrac",
    "ceil": "ceil ceiling",
    "log": "log lg",
    **{name: name for name in ("sqrt", "floor", "abs", "min", "max", "pow", "exp", "ln", "log2", "log10", "log_")},
}
FUNCTIONS = {word: name for name, words in _SPELLED.items() for word in words.split()}
_WORDS = FUNCTIONS | {"mod": "%", "times": "*", "cdot": "*", "lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉"}
_LETTERS = {"x": "*", "c": "C", "p": "P"}
"""What these mean where they are no symbol, as in `4 x N` and `C(N, 2)`."""

_RAISED = "[⁰¹²³⁴-⁾ⁱⁿʰ-ʸˡ-ˣᴬ-ᵡᶜᶠᶻⱽ]"
_UNCLEAR = re.compile(rf"{_RAISED} *(\^|\*\*)|[0-9] *[¼-¾⅐-⅞]")
"""`N²^3` and `1½`."""
_BEFORE_WIDTH = [
    ("[\xad\u200b-\u200f\u2060-\u2063\ufeff]", ""),
    (f"{_RAISED}+", r"^(\g<0>)"),
    ("[₀-₉]+", r"_\g<0>"),
    ("[¼-¾⅐-⅞]", r"(\g<0>)"),
]
_AFTER_WIDTH = [
    (r"\\(left|right)|\$|`", ""),
    (r"\\[,; ]|\t", " "),
    (r"\\(?=[a-z])", " "),
    (r"_\{([0-9]+)\}", r"_\1"),
    (r"\*\*|ˆ", "^"),
    ("[·×⋅∙•∗✕]", "*"),
    ("[÷⁄∕]", "/"),
    ("[‐-―−]", "-"),
    ("√", " sqrt "),
    (r"\A +|[ .,;]\Z", ""),
]
_NUMBER = r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"
_SIGN = re.compile(r"//|(?<= )%(?= )|%(?! )|[-+*/^!,|()\[\]{}⌊⌋⌈⌉]")


class NoFormula(ValueError):
    """A text is no formula, or could be read as two. The message says why, to the author of a spec."""


class Piece(NamedTuple):
    kind: str
    """`number`, `symbol`, `function`, `end`, or the sign itself."""
    text: str
    spaced: bool
    """Whether a space stands before it."""


def plainly(text: str) -> str:
    """With one spelling for each sign: `2·N²` is `2*N^(2)`."""
    if len(text) > LONGEST:
        raise NoFormula(f"it is past the limit of {LONGEST:,} characters")
    if unclear := _UNCLEAR.search(text):
        raise NoFormula(f"'{unclear[0]}' could mean two things; add brackets")
    for pattern, replacement in _BEFORE_WIDTH:
        text = re.sub(pattern, replacement, text)
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _AFTER_WIDTH:
        text = re.sub(pattern, replacement, text)
    return text.rstrip(" ")


def pieces_in(text: str, symbols: Sequence[str]) -> list[Piece]:
    """Letters side by side are taken apart, the longest name first: `nlogn` is `n`, `log` and `n`."""
    text = plainly(text)
    if any(name.lower() == "x" for name in symbols) and re.search(r"[^ (,*/^+-] x [^)*/^+-]|x[0-9]", text):
        raise NoFormula("'x' could be the symbol, or a sign for times; write '*' for times")
    pieces = list(_pieces(text, symbols))
    if len(pieces) > MOST_PIECES:
        raise NoFormula(f"it is past the limit of {MOST_PIECES} numbers, symbols and signs")
    return [*pieces, Piece("end", "", False)]


def _pieces(text: str, symbols: Sequence[str]) -> Iterator[Piece]:
    has_e = any(name.lower().startswith("e") for name in symbols)
    number = re.compile(_NUMBER if has_e else f"(?:{_NUMBER})(?:[eE][-+]?[0-9]{{1,3}}(?![0-9]))?")
    spelled_as: dict[str, str] = {}
    at = 0
    while at < len(text):
        spaced = text[at - 1 : at] == " "
        if text[at] == " ":
            at += 1
        elif found := number.match(text, at) or _SIGN.match(text, at):
            yield Piece("number" if found.re is number else found[0], found[0], spaced)
            at = found.end()
        else:
            kind, name, typed = _name_at(text[at:], symbols)
            if kind == "symbol" and spelled_as.setdefault(name, typed[0]) != typed[0]:
                raise NoFormula(f"'{name}' is written in both letter cases")
            yield Piece(kind, name, spaced)
            at += len(typed)


def _name_at(rest: str, symbols: Sequence[str]) -> tuple[str, str, str]:
    """The kind of the longest name at the start, that name, and how it is typed. `N_1` may be typed `n1`."""
    spellings = {spelling: name for name in symbols for spelling in _spellings(name)} | {name: name for name in symbols}
    for length in range(max(len("factorial"), *map(len, spellings), 0), 0, -1):
        typed = rest[:length]
        word = typed.lower()
        alike = {name for spelling, name in spellings.items() if spelling.lower() == word}
        if typed in spellings or len(alike) == 1:
            return "symbol", spellings.get(typed) or alike.pop(), typed
        if word in _WORDS and all(letter in spellings for letter in typed):
            raise NoFormula(f"'{typed}' could be a function, or a product of symbols; write a product with '*'")
        if meaning := _WORDS.get(word) or _LETTERS.get(word):
            return "function" if word in FUNCTIONS else meaning, meaning, typed
    unknown = re.match(r"\w+|.", rest, re.DOTALL)
    assert unknown
    raise NoFormula(f"{unknown[0]!r} is no number, sign or function, and is not among the 'symbols'")


def _spellings(symbol: str) -> list[str]:
    joined = symbol.replace("_", "")
    return [joined, re.sub("[0-9]+", r"_\g<0>", joined)]
