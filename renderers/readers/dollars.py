"""Rules for markdown-it that find `$...$` and `$$...$$` as pandoc does."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_BODY = r"(?:\\text\w*\{(?:[^{}$]|\$[^$]*\$)*\}|\\.|[^\\$])++"
_DISPLAYED = re.compile(rf"\$\$({_BODY})\$\$", re.DOTALL)
_IN_LINE = re.compile(rf"\$(?!\s)({_BODY})(?<!\s)\$(?!\d)", re.DOTALL)
"""No space stands just inside either dollar, and no digit follows the second, so "$5 and $10" is text."""


def dollars(parser: MarkdownIt) -> None:
    """Gives tokens of the type `maths`, whose `markup` is one dollar or two."""
    parser.inline.ruler.before("escape", "maths", _inline)
    parser.block.ruler.before("table", "maths", _block, {"alt": ["paragraph"]})


def _inline(state: StateInline, silent: bool) -> bool:
    for pattern, markup in ((_DISPLAYED, "$$"), (_IN_LINE, "$")):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push("maths", "", 0)
                token.content = found[1]
                token.markup = markup
            state.pos = found.end()
            return True
    return False


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula on lines of its own is one paragraph, though a line of it may start like a list or a heading."""

    def line(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()

    if not line(start).startswith("$$") or line(start).count("$$") > 1:
        return False
    last = next((number for number in range(start + 1, end) if "$$" in line(number) or not line(number)), None)
    if last is None or not line(last) or state.src.count("$$", 0, state.bMarks[start]) % 2:
        return False
    if not silent:
        state.line = last + 1
        state.push("paragraph_open", "p", 1).map = [start, state.line]
        token = state.push("inline", "", 0)
        token.content = "\n".join(map(line, range(start, state.line)))
        token.map = [start, state.line]
        token.children = []
        state.push("paragraph_close", "p", -1)
    return True
