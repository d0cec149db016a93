"""Reading the strokes in one blank, given only its type and the names that it might hold."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from runner.scanning import lines, shapes
from runner.scanning.ink import Stroke, joined
from runner.scanning.readings import Doubt
from runner.scanning.recogniser import GAP

TYPES = {"number", "numbers", "truth", "name", "route", "steps", "set", "groups"}
"""The types of blank that are read. Any other, such as prose, waits for a person unless it is empty."""
_LOOK_ALIKES = {
    "0": "OoD〇○。ØøΦφ∅", "1": "lI|i丨!", "2": "Zz₂", "3": "З了", "4": "Yyч", "5": "Ss", "6": "bGC", "7": ">", "8": "B",
    "9": "gq", "B": "8β", "C": "(（", "D": "0", "G": "6", "I": "1l|", "L": "∠<", "O": "0〇○", "S": "5", "Z": "2",
    "b": "6", "g": "9", "l": "1I|", "o": "0〇○", "q": "9", "s": "5", "t": "+", "z": "2",
}  # fmt: skip
"""What the recogniser may take a character for. These count only where they cannot be meant themselves."""
_NUMBER_ALPHABET = {digit: _LOOK_ALIKES[digit] for digit in "0123456789"}
_NUMBER_ALPHABET |= {GAP: " ", ".": ",·，、．", "-": "−–—一", "/": "／丿ノ\\", "V": "v"}
"""A `V` is a 1 that touches a slash."""
_SEPARATORS = " ,.;:，、·'-−–—>→{}"
_NUMBER = re.compile(r"(?:[0-9]*\.)?[0-9]+|[0-9]+/[0-9]+")
_SLASH_SLANT = 0.28
"""A stroke that leans more than this, across for each step up, is more likely a slash than a 1."""
_UPRIGHT = 0.08
"""One that leans less than this is no slash."""
_BARRED = {*"47AEFGHJZeft+"}
_MOST_NAMES = 500


class WrittenText(NamedTuple):
    best: str
    alternatives: tuple[str, ...] = ()
    doubt: Doubt | None = None


def read(strokes: list[Stroke], type: str, names: Sequence[str]) -> WrittenText:
    is_number = type == "number"
    if is_number and (fraction := shapes.stacked_fraction(strokes)):
        over, under = (_checked(_number(row), row, is_number) for row in fraction)
        return WrittenText(f"{over.best}/{under.best}", doubt=over.doubt or under.doubt)
    text = _number(strokes) if is_number else _names(strokes, () if type in ("numbers", "groups") else names)
    return _checked(text, strokes, is_number)


def _checked(text: WrittenText, strokes: list[Stroke], is_number: bool) -> WrittenText:
    if shapes.is_struck_through(strokes, has_own_bar=text.best in _BARRED):
        return text._replace(doubt=Doubt.CROSSED_OUT)
    if shapes.has_two_rows(strokes) or (is_number and shapes.widest_gap(strokes) > 1.1 * joined(strokes).height):
        return text._replace(doubt=Doubt.TWO_ANSWERS)
    return text


def _number(strokes: list[Stroke]) -> WrittenText:
    """A minus and a point are told by their shapes, since the recogniser loses them easily. No mark may go unread."""
    first, *rest = written = shapes.characters(strokes)
    sign = "-" if rest and shapes.is_dash(first, joined(rest)) else ""
    written = rest if sign else written
    line = joined(written)
    while written[1:] and written[-1].is_dot:
        written = written[:-1]
    has_point = any(shapes.is_point(each, line) for each in written)
    least = len(shapes.columns([each for each in written if each.height > 0.45 * line.height]))

    def as_number(text: str) -> str | None:
        """A slash is so often taken for a 1 that the two count as one character here. `025` has lost its point."""
        minus = "-" if text[:1] == "-" and not sign else ""
        digits = re.sub("^0(?=[0-9]+$)", "0.", text.removeprefix(minus)).replace("V", "11").replace("/", "1")
        is_whole = len(digits.replace(".", "")) >= least and ("." in digits or not has_point)
        return sign + minus + digits if is_whole and _NUMBER.fullmatch(digits) else None

    best, is_sure = lines.read_as(written, _NUMBER_ALPHABET, "2", as_number)
    spellings = _with_slashes(best, written)
    if is_sure:
        may_lack_a_minus = best[0] != "-" and shapes.starts_with_a_dash(line)
        return WrittenText(spellings[0], tuple(spellings[1:]), Doubt.UNCLEAR if may_lack_a_minus else None)
    free, is_sure = lines.read_freely(strokes)
    free = re.sub(r"^V(?=[0-9]+$)", "1/", free)
    if free in spellings and is_sure and not shapes.starts_with_a_dash(line):
        return WrittenText(spellings[0], tuple(spellings[1:]))
    if is_sure and not re.fullmatch(r"[-0-9.,/ ]*", free):  # such as `none`, `≤ 2` or `25%`
        return WrittenText(free, doubt=None if len(free) > 1 or free == "∞" else Doubt.UNCLEAR)
    return WrittenText(spellings[0] or free, doubt=Doubt.UNCLEAR)


def _with_slashes(number: str, written: list[Stroke]) -> list[str]:
    """The number and each fraction that it may be, the likeliest first: for `113`, that and `1/3`.

    Where characters touch, no slant can be measured. A fraction is then first, as the commoner answer.
    """
    digits = number.removeprefix("-")
    slants = {digits: _SLASH_SLANT}
    for i, digit in enumerate(digits):
        if digit == "1" and _NUMBER.fullmatch(fraction := f"{digits[:i]}/{digits[i + 1 :]}"):
            slants[fraction] = shapes.slant(written[i]) if len(written) == len(digits) else _SLASH_SLANT
    likely = sorted(
        (text for text in slants if slants[text] > _UPRIGHT), key=lambda text: (-slants[text], text == digits)
    )
    return [number.removesuffix(digits) + text for text in likely]


def _names(strokes: list[Stroke], names: Sequence[str]) -> WrittenText:
    """Plain names are read without what separates them. Any others are read as free text, for the marker to parse."""
    spelled = {name.lower(): name for name in names}
    best = ""
    if 0 < len(spelled) == len(set(names)) <= _MOST_NAMES and all(map(str.isalnum, names)):
        height = joined(strokes).height
        least = sum(column.height > 0.6 * height for column in shapes.columns(strokes))

        def as_names(text: str) -> str | None:
            listed = _split(text, spelled)
            return ", ".join(listed) if listed and len(text) >= least else None

        best, is_sure = lines.read_as(strokes, _alphabet(names), "K", as_names)
        if is_sure:
            return WrittenText(best)
    free, is_sure = lines.read_freely(strokes)
    return WrittenText(free) if is_sure else WrittenText(best or free, doubt=Doubt.UNCLEAR)


def _alphabet(names: Sequence[str]) -> dict[str, str]:
    """In small letters. A look-alike stands for only one character, and for none if it is in a name itself."""
    characters = sorted(set("".join(names)))
    alphabet = {GAP: _SEPARATORS} | {character.lower(): character.upper() for character in characters}
    taken = {*alphabet, *"".join(alphabet.values())}
    for character in characters:
        alike = set(_LOOK_ALIKES.get(character, "")) - taken
        alphabet[character.lower()] += "".join(sorted(alike))
        taken |= alike
    return alphabet


def _split(text: str, spelled: Mapping[str, str]) -> list[str] | None:
    """The names that make up a text, if they do in just one way: `l1l2` is L1 and L2."""
    ways: list[list[list[str]]] = [[[]]]
    for end in range(1, len(text) + 1):
        starts = (start for start in range(end) if text[start:end] in spelled)
        ways.append([[*way, spelled[text[start:end]]] for start in starts for way in ways[start]][:2])
    return ways[-1][0] if len(ways[-1]) == 1 else None
