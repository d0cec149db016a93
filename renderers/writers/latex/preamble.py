"""What surrounds the body of a LaTeX document: its class, fonts, language, head and foot."""

import re
import unicodedata
from collections.abc import Callable
from string import Template

from renderers import document as d
from renderers import template
from renderers.document import direction
from renderers.document.phrases import words
from renderers.render_context import RenderContext
from renderers.writers.base import page_numbers
from renderers.writers.latex import escaping

_COUNTERS = {"{page}": r"\thepage{}", "{pages}": r"\numpages{}"}
_LATIN_FONTS = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi"""
_FONTS = {
    "CJK": ("Noto Serif CJK SC", "Songti SC", "Microsoft YaHei"),
    "HIRAGANA": ("Noto Serif CJK JP", "Hiragino Mincho ProN", "Yu Mincho"),
    "HANGUL": ("Noto Serif CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
    "DEVANAGARI": ("FreeSerif", "Kohinoor Devanagari", "Nirmala UI"),
    "THAI": ("FreeSerif", "Thonburi", "Tahoma"),
    "": ("DejaVu Sans", "Arial"),
}
"""For Linux, macOS and Windows, by the first word of a character's name. The last has many scripts."""


class _PageTemplate(Template):
    delimiter = "¤"


def whole_document(
    body: str, document: d.Document, text: Callable[[str], str], rendering: RenderContext, answers: bool
) -> str:
    """The LaTeX file, with `body` set in its template."""
    corner = text(document.corner)
    numbers = "".join(_COUNTERS.get(piece) or text(piece) for piece in page_numbers(document.exam))
    running = r"\truncate{0.85\textwidth}{\thetitle}"
    values = {
        "options": f"{rendering.style.paper}paper{',answers' * answers}",
        "title": text(document.title),
        "subtitle": text(document.subtitle),
        "folder": escaping.path(rendering.folder),
        "figure": text(words("Figure")),
        "table": text(words("Table")),
        "answer": text(words("Answer")),
        "header": rf"\headrule\header{{{running}}}{{}}{{{corner}}}" if document.exam else r"\header{}{}{}",
        "footer": rf"\footer{{}}{{{numbers}}}{{}}" if document.exam else rf"\footer{{{running}}}{{}}{{{numbers}}}",
        "align": r"\vspace*{6pt}\centering" if document.exam else r"\raggedright",
        "body": body,
    }
    foreign = escaping.beyond_pdflatex("".join(value for name, value in values.items() if name != "folder"))
    if foreign:
        rendering.warnings.append("the LaTeX file has text that pdflatex cannot set; compile it with lualatex")
    values["program"] = "lualatex" if foreign else "pdflatex"
    values["fonts"] = _fonts(foreign)
    values["language"] = _language(document.language, foreign)
    return _PageTemplate(template("page.tex")).substitute(values)


def _scripts(characters: set[str]) -> set[str]:
    return {unicodedata.name(character, "").partition(" ")[0] for character in characters}


def _fonts(foreign: set[str]) -> str:
    if not foreign:
        return _LATIN_FONTS
    names = [name for script, names in _FONTS.items() if script in {"", *_scripts(foreign)} for name in names]
    lines = [r"\usepackage{iftex}", r"\RequireTUTeX", r"\usepackage{fontspec}", "% The last that is installed is used."]
    return "\n".join(
        lines + [rf"\IfFontExistsTF{{{name}}}{{\setmainfont{{{name}}}[Scale=0.9]}}{{}}" for name in names[::-1]]
    )


def _language(tag: str, foreign: set[str]) -> str:
    """A language is imported from babel's own data, which needs no further package."""
    found = re.match(r"[A-Za-z]{2,3}\b", tag)
    code = found[0].lower() if found else "en"
    right_to_left = _scripts(foreign) & {"HEBREW", "ARABIC"}
    lines = [r"\usepackage[english]{babel}"]
    if right_to_left:
        lines = [r"\ifLuaTeX\usepackage[english,bidi=basic]{babel}\else\usepackage[english,bidi=default]{babel}\fi"]
        lines.append(rf"\babelprovide[import={'he' if 'HEBREW' in right_to_left else 'ar'}]{{leftward}}")
    if code != "en" and (right_to_left or not direction.of_language(code)):
        lines.append(rf"\IfFileExists{{babel-{code}.ini}}{{\babelprovide[import={code},main]{{paper}}}}{{}}")
    return "\n".join(lines)
