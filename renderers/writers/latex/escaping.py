"""Text for LaTeX, in which no character is left with a meaning of its own."""

import re
import unicodedata
from urllib.parse import quote

from renderers.document import direction
from renderers.writers.formulas import tex

_SPECIAL = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\textasciigrave{}"},
    **{'"': r"\textquotedbl{}", "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
    **{"[": "{[}", "]": "{]}"},
    **{
        "\xa0": "~",
        "\u2002": r"\enspace{}",
        "\u2003": r"\quad{}",
        "\u2009": r"\,",
        "\u202f": r"\,",
        "\u2011": r"\mbox{-}",
    },
    **{
        "\u200b": r"\allowbreak{}",
        "\u2060": "",
        "\ufeff": "",
        "\ufe0f": "",
        "′": "$'$",
        "☐": r"$\square$",
        "✗": r"$\times$",
    },
}
_LATIN = re.compile(r"[\x00-\x7f\xa1-\u017e–—‘’‚“”„†‡•…‰‹›€™]")
_LACKING = "ĦħĸĿŀŉŦŧ"
"""The Latin letters that pdflatex cannot set."""
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
_GREEK_WORD = re.compile("([\u0370-\u03ff\u1f00-\u1fff]{3,})")
_LIGATURE = re.compile(r"(?<=-)(?=-)|(?<=,)(?=,)|(?<=')(?=')|^(?=\*)")
_IN_PATHS = {
    "%": "percent",
    "#": "hash",
    "\\": "backslash",
    "{": "left_brace",
    "}": "right_brace",
    "~": "tilde",
    "^": "circumflex",
}


def escaped(text: str) -> str:
    pieces = _GREEK_WORD.split(unicodedata.normalize("NFC", text))
    whole = "".join(piece if i % 2 else "".join(map(_character, piece)) for i, piece in enumerate(pieces))
    whole = re.sub(f"\u200e({direction.RUN})\u200e", r"\\mbox{\\foreignlanguage{leftward}{\1}}", whole)
    whole = re.sub(f"\u202b({direction.RUN}.*?)\u202c", r"\\foreignlanguage{leftward}{\1}", whole)
    return _LIGATURE.sub("{}", whole)


def _character(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if _LATIN.match(character):
        return character
    if command := tex.symbol(character):
        return rf"\ensuremath{{{command}}}"
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return f"\\{script}{{{escaped(unicodedata.normalize('NFKC', character))}}}"
    return character


def beyond_pdflatex(source: str) -> set[str]:
    """The characters that only LuaLaTeX and XeLaTeX can set."""
    return {c for c in set(source) if not _LATIN.match(c) or c in _LACKING}


def address(url: str) -> str:
    return re.sub(r"[%#&]", r"\\\g<0>", quote(url, safe="/:#?=&%@+,;").replace("~", "%7E"))


def path(name: str) -> str:
    """The spelling of a file's name that TeX takes character for character."""
    if re.fullmatch(r"[A-Za-z0-9_.-]*", name):
        return name
    pieces = re.split(r"([%#\\{}~^ ])", name)
    spelled = {" ": r"\space", **{c: rf"\csname c_{word}_str\endcsname" for c, word in _IN_PATHS.items()}}
    return "".join(spelled.get(piece) or rf"\detokenize{{{piece}}}" for piece in pieces)
