"""Markdown, as GitHub reads it."""

import re
import textwrap
from urllib.parse import quote

from renderers import document as d
from renderers.maths import Math, linear
from renderers.press import Press
from renderers.writers.base import Caption, Writer
from renderers.writers.formulas.tex import Dialect

_RULES = {"l": ":--", "c": ":-:", "r": "--:"}


def write(document: d.Document, press: Press) -> bytes:
    writer = MarkdownWriter(press)
    return ("\n\n".join([writer.title(document), *writer.blocks(document.blocks)]) + "\n").encode()


def _tex(formula: Math) -> str:
    """Empty if it holds text that is not safe inside `$...$`."""
    written = Dialect(
        lambda text: text if re.fullmatch(r"[\w .,:;=+/()'?-]*", text) and "_" not in text else "\0", True
    ).row(formula)
    return "" if "\0" in written else "\\displaystyle " * formula.display + written


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


class MarkdownWriter(Writer[str]):
    dollar = "<span>$</span>"  # GitHub finds `$...$` after it has undone backslashes

    def _escaped(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", text.replace("\n", " ")).replace("$", self.dollar)

    def title(self, document: d.Document) -> str:
        return f"# {self.text(document.title)}" + (f"\n\n*{self.text(document.subtitle)}*" if document.subtitle else "")

    def text(self, text: d.Text, in_table: bool = False) -> str:
        parts = [part for part in d.inlines(text) if part != ""]
        written = ""
        for i, part in enumerate(parts):
            before, after = written[-1:] or " ", d.plain(parts[i + 1 : i + 2])[:1] or " "
            match part:
                case str():
                    written += self._escaped(part)
                case Math():
                    tex = _tex(part) if before in " (" and not after.isalnum() else ""
                    written += f"${tex}$" if tex else self._escaped(linear(part))
                case d.Code():
                    code, fence = part.text.replace("|", "\\|") if in_table else part.text, _fence(part.text, 1)
                    pad = " " if "`" in code or code != code.strip() else ""
                    written += f"{fence}{pad}{code}{pad}{fence}"
                case d.Link():
                    written = f"{written[:-1]}\\!" if before == "!" else written  # or it would be an image
                    written += f"[{self.text(part.text, in_table)}]({quote(part.target, safe='/:#?=&%@+,;')})"
                case d.Strong() | d.Emphasis():
                    written += self._stressed(part, before.isalnum() or after.isalnum(), in_table)
        return written

    def _stressed(self, part: d.Strong | d.Emphasis, in_word: bool, in_table: bool) -> str:
        inner = self.text(part.text, in_table)
        if "$" in inner.replace(self.dollar, ""):  # GitHub does not see a formula that touches an asterisk
            inner = self.text(d.plain(part.text), in_table)
        stars, tag = ("**", "strong") if isinstance(part, d.Strong) else ("*", "em")
        return f"<{tag}>{inner}</{tag}>" if in_word or inner != inner.strip() else f"{stars}{inner}{stars}"

    def heading(self, heading: d.Heading) -> str:
        return f"{'#' * min(heading.level + 1, 6)} {self.text(heading.text)}"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        text = self.text(paragraph.text).strip()
        return re.sub(r"^(\d+)([.)](?= |$))|^()([-+=])", r"\1\3\\\2\4", text)

    def bullets(self, bullets: d.Bullets) -> str:
        items = []
        for i, item in enumerate(bullets.items):
            marker = "- " if bullets.start is None else f"{bullets.start + i}. "
            items.append(marker + textwrap.indent("\n\n".join(self.blocks(item)), " " * len(marker)).lstrip())
        return "\n".join(items)

    def table(self, table: d.Table, caption: Caption | None) -> str:
        head, *rows = ([self.text(cell, in_table=True) for cell in row] for row in [table.head, *table.rows])
        lines = [f"| {' | '.join(row)} |" for row in [head, [_RULES[side] for side in table.alignment()], *rows]]
        return (f"{self.text(caption.whole())}\n\n" if caption else "") + "\n".join(lines)

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        alts = (re.sub(r"[\\`*_\[\]<>&$]", r"\\\g<0>", alt) for alt in figure.alts())
        images = [f"![{next(alts)}]({self.image(name)})" for name in self.press.plate(figure)[1]]
        return "\n\n".join([*images, self.text(caption.whole())])

    def image(self, name: str) -> str:
        return quote(f"{self.press.folder}/{name}")

    def listing(self, listing: d.Listing) -> str:
        fence = _fence(listing.code, 3)
        return f"{fence}{listing.language}\n{listing.code}\n{fence}"

    def quote(self, quote: d.Quote) -> str:
        return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(self.blocks(quote.blocks)).split("\n"))

    def result(self, result: d.Result) -> str:
        return self.quote(d.Quote([d.Paragraph(d.Strong("Answer")), *result.blocks]))
