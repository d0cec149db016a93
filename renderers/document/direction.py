"""Text that runs from right to left, such as Hebrew and Arabic, among text that does not."""

import re

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi")
_MARK = "\u200e"
"""An invisible left-to-right letter. Word does not know the newer characters that isolate."""

RUN = rf"{_LETTER}(?:{_LETTER}|[ \u200c'\"-]+(?={_LETTER})| ?\d+\b)*"
"""A pattern for a run of right-to-left words. It stays a string, since it is slow to compile and seldom needed."""
_ARROW = rf"(?<={_LETTER}) → | → (?={_LETTER})"


def of_language(tag: str) -> bool:
    """Whether the language is written from right to left."""
    return tag.lower().split("-")[0] in _LANGUAGES


def of_paragraph(text: str, usual: bool) -> bool:
    """Whether a paragraph runs from right to left. `usual` says whether its document does."""
    if text.isascii() or not re.search(RUN, text):
        return usual and len(re.findall(r"[^\W\d]{2,}", text)) < 4
    letters = [c for c in text if c.isalpha()]
    return usual or sum(len(run) for run in re.findall(f"{_LETTER}+", text)) > 0.6 * len(letters)


def ordered(text: str, right_to_left: bool, before: str = "", after: str = "") -> str:
    """The text such that names keep their order, and an arrow points from each to the next.

    `before` and `after` are the characters on either side of it.
    """
    if text.isascii():
        return text
    if right_to_left:
        return re.sub(_ARROW, " ← ", before + text + after)[len(before) : len(before) + len(text)]
    if re.match(RUN, text) and text.endswith((".", "?", "!", "؟")) and "→" not in text and of_paragraph(text, False):
        return f"\u202b{text}\u202c"  # a whole sentence
    return re.sub(RUN, rf"{_MARK}\g<0>{_MARK}", text)
