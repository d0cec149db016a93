"""The usual slips in a formula or in a sentence of logic, as edits of its text. Marking weeds out what is not one."""

import re
from collections.abc import Iterator
from itertools import permutations

from runner.exercise.prose import line

_TIMES = r"(?<!\*)\*(?!\*)|[·×]"
_POWER = r"\*\*|\^"
_FACTOR = rf"(?:^|(?<=\())\w+ ?(?:{_TIMES}) ?| ?(?:{_TIMES}) ?\w+(?= ?(?:$|[)+·×]|\*(?!\*)))"
_OTHER_SYMBOL = "One symbol is mistaken for another."
_OFF_BY_ONE = "A number in it is off by one."
_EDITS = {
    "formula": [
        (_TIMES, "+", "It adds where it should multiply."),
        (_POWER, "*", "It multiplies in place of taking a power."),
        (rf"(\w+) ?(?:{_POWER}) ?(\w+|\([^()]*\))", r"\2^\1", "A base and its exponent are the wrong way round."),
        (_FACTOR, "", "A factor is left out."),
        (r" ?[-+−] ?\w+(?= ?(?:$|[-+−),]))", "", "A term of a sum is left out."),
        (r"\+", "-", "A sign in it is wrong."),
        (r"(?<=[\w)]) ?[-−]", " +", "A sign in it is wrong."),
        (r"/", "*", "It multiplies where it should divide."),
        (r"!", "", "A factorial is left out."),
        (r"(?s)\A(.+)\Z", r"2 * (\1)", "It is too large by a factor of two."),
        (r"(?s)\A(.+)\Z", r"(\1) / 2", "It is too small by a factor of two."),
        (r"(?s)\A(.+)\Z", r"\1 + 1", "It is too large by one."),
        (r"(?s)\A(.+)\Z", r"\1 - 1", "It is too small by one."),
    ],
    "sentence": [
        (r"∀|\bforall\b", "exists ", "It says “some” for “all”."),
        (r"∃|\bexists\b", "forall ", "It says “all” for “some”."),
        (r"→|⇒|(?<!<)[-=]>|\bimplies\b", " and ", "It has “and” in place of “implies”."),
        (r"→|⇒|(?<!<)[-=]>|\bimplies\b", " <-> ", "It makes an implication hold both ways."),
        (r"↔|⇔|<[-=]>|\biff\b", " -> ", "It has only one direction of “if and only if”."),
        (r"∧|&|\band\b", " -> ", "It has “implies” in place of “and”."),
        (r"∧|&|\band\b", " or ", "It mixes up “and” and “or”."),
        (r"∨|\||\bor\b", " and ", "It mixes up “and” and “or”."),
        (r"¬|~|\bnot\b", "", "A negation is lost."),
        (r"\((\w+), ?(\w+)\)", r"(\2, \1)", "Two arguments are the wrong way round."),
        (r"\b(?=[A-Z])", "not ", "It has a negation too many."),
    ],
}
TYPES = tuple(_EDITS)


def notation_slips(text: str, cell_type: str, names: list[str]) -> list[Iterator[tuple[str, str]]]:
    """For each kind of slip, the texts with one of that kind, each with its sentence."""
    edits = _EDITS[cell_type]
    if cell_type == "formula":
        numbers = dict.fromkeys(map(int, re.findall(r"(?<![\w.])\d{1,9}(?![\d.])", text)))
        changes = [(old, new) for old in numbers for new in (old + 1, old - 1) if new > 1]
        edits = [*edits, *((rf"(?<![\w.]){old}(?![\d.])", str(new), _OFF_BY_ONE) for old, new in changes)]
        edits += [(rf"\b{old}\b", new, _OTHER_SYMBOL) for old, new in permutations(names[:3], 2)]
    return [_edited(text, *edit) for edit in edits]


def _edited(text: str, pattern: str, replacement: str, sentence: str) -> Iterator[tuple[str, str]]:
    for found in re.finditer(pattern, text):
        edited = text[: found.start()] + found.expand(replacement) + text[found.end() :]
        yield " ".join(edited.split()), line(sentence)
