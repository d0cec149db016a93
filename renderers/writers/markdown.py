"""Markdown, as GitHub reads it."""

import re
import textwrap
from urllib.parse import quote

from renderers import document as d
from renderers.document.phrases import words
from renderers.maths import Math, linear
from renderers.render_context import RenderContext, file_name
from renderers.writers.base import Caption, Writer, printable
from renderers.writers.formulas.tex import Dialect
from renderers.writers.layout.tables import TableLayout

_RULES = {"l": ":--", "c": ":-:", "r": "--:"}
_UNDERSCORES = {"short": 10, "medium": 20, "long": 40}
_LINKING = re.compile(r"@(?=\w)|:(?=//|[\w+-]+:)|(?<=\bwww)\.|\\#(?=\d)|(?<=\bGH)-(?=\d)", re.IGNORECASE)
"""What GitHub would turn into a mention, an emoji or a link, even after a backslash."""
_UNSAFE = "\0"
_TEX = Dialect(lambda text: text if re.fullmatch(r"(?:[^\W_]|[ .,:;=+/()'?-])*", text) else _UNSAFE, in_markdown=True)


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = MarkdownWriter(rendering, document.language)
    return ("\n\n".join([writer.title(document), *writer.blocks(document.blocks)]) + "\n").encode()


def _tex(formula: Math) -> str:
    """Empty if it holds text that is not safe inside `$...$`."""
    written = _TEX.row(formula)
    return "" if _UNSAFE in written or _LINKING.search(written) else written


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _image(alt: str, address: str) -> str:
    alt = re.sub(r"[\\`*_\[\]<>&$|]", r"\\\g<0>", " ".join(printable(alt).split()))
    return f"![{alt}]({address})"


def _line(text: str) -> str:
    """Text that starts a line, where more of its characters would have a meaning."""
    return re.sub(r"(?m)^ *(?:(\d+)([.)](?= |$))|([-+=]))", r"\1\\\2\3", text.strip())


class MarkdownWriter(Writer[str]):
    dollar = "<span>$</span>"  # GitHub finds `$...$` after it has undone backslashes

    def _escaped(self, text: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>|&~#]", r"\\\g<0>", text)
        return _LINKING.sub(r"<span>\g<0></span>", escaped).replace("$", self.dollar)

    def title(self, document: d.Document) -> str:
        [title] = self.block(d.Heading(document.title, level=0))
        return f"{title}\n\n*{self.text(document.subtitle)}*" if document.subtitle else title

    def text(self, text: d.Text, in_table: bool = False) -> str:
        parts = list(self.parts(text))
        written = ""
        for i, part in enumerate(parts):
            before = written[-1:] or " "
            after = " " if isinstance(part, str) else d.plain(parts[i + 1 : i + 2])[:1] or " "
            match part:
                case str():
                    written += self._escaped(part)
                case Math():
                    tex = _tex(part) if before in " \xa0(\n" and not after.isalnum() else ""
                    written = written[:-1] + " " if tex and before == "\xa0" else written
                    style = r"\displaystyle " * part.display
                    written += f"${style}{tex}$" if tex else self.text(linear(part))
                case d.Code():
                    code = printable(part.text).replace("\n", " ")
                    code, fence = code.replace("|", "\\|") if in_table else code, _fence(code, 1)
                    pad = " " if "`" in code or code != code.strip() else ""
                    written += f"{fence}{pad}{code}{pad}{fence}"
                case d.Link():
                    written = f"{written[:-1]}\\!" if before == "!" else written  # or it would be an image
                    written += f"[{self.text(part.text, in_table)}]({quote(part.target, safe='/:#?=&%@+,;')})"
                case d.Strong() | d.Emphasis():
                    written += self._stressed(part, before.isalnum() or after.isalnum(), in_table)
                case d.Blank():
                    filled = self.text(d.Strong(part.text), in_table) if d.plain(part.text) else ""
                    written += f"<ins>{filled}</ins>" if filled else "\\_" * _UNDERSCORES[part.size]
                case d.Tick():
                    written += d.plain(part)
                case d.LineBreak():
                    written += "<br>" if in_table else "\\\n"
                case d.Image():
                    written += _image(part.text, self.embed(part))
        return written

    def _stressed(self, part: d.Strong | d.Emphasis, in_word: bool, in_table: bool) -> str:
        inner = self.text(part.text, in_table)
        stars, tag = ("**", "strong") if isinstance(part, d.Strong) else ("*", "em")
        if "$" in inner.replace(self.dollar, ""):  # GitHub does not see a formula that touches an asterisk
            inner = self.text(d.plain(part.text), in_table)
        return f"<{tag}>{inner}</{tag}>" if in_word or inner != inner.strip() or not inner else f"{stars}{inner}{stars}"

    def heading(self, heading: d.Heading) -> str:
        return f"{'#' * min(heading.level + 1, 6)} {self.text(heading.text, in_table=True)}"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        match list(self.parts(paragraph.text)):
            case [Math(display=True) as formula] if tex := _tex(formula):
                return f"$${tex}$$"
        return _line(self.text(paragraph.text))

    def bullets(self, bullets: d.Bullets) -> str:
        items = []
        for i, item in enumerate(bullets.items):
            marker = "- " if bullets.start is None else f"{bullets.start + i}. "
            items.append(marker + textwrap.indent("\n\n".join(self.blocks(item)), " " * len(marker)).lstrip())
        return "\n".join(items)

    def table(self, grid: TableLayout, caption: Caption | None) -> str:
        """Markdown has no spans and no table without a head, so a bare table is lines of text."""
        title = f"{self.text(caption.whole())}\n\n" if caption else ""
        if grid.style == "bare" and not grid.heads:
            texts = ([[place.text, " "] for place in row] for row in grid.cells())
            return title + "\\\n".join(filter(None, (_line(self.text(text)) for text in texts)))
        rows = [self._cells(grid, y) for y in range(len(grid.rows))]
        head = rows.pop(0) if grid.heads else [""] * len(grid.align)
        rules = [_RULES[side] for side in grid.align]
        return title + "\n".join(f"| {' | '.join(row)} |" for row in [head, rules, *rows])

    def _cells(self, grid: TableLayout, row: int) -> list[str]:
        cells = [""] * len(grid.align)
        for place in grid.starting(row):
            text = place.text
            if 0 < row < grid.heads and d.plain(text):
                text = d.Strong(text)
            if place.blank and grid.style == "form" and not d.plain(text):
                cells[place.column] = "&emsp;" * (_UNDERSCORES[place.blank.size] // 4)
            else:
                cells[place.column] = self.text(text, in_table=True)
        return cells

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        images = map(_image, figure.alts(), map(self.address, self.rendering.drawn(figure)[1]))
        return "\n\n".join([*images, self.text(caption.whole())])

    def address(self, name: str) -> str:
        """The address by which the document links to one of a figure's sheets."""
        return quote(f"{self.rendering.folder}/{name}")

    def embed(self, image: d.Image) -> str:
        """Returns the image's address."""
        return quote(self.rendering.attach(file_name(image), image.content))

    def listing(self, listing: d.Listing) -> str:
        fence = _fence(listing.code, 3)
        return f"{fence}{listing.language}\n{printable(listing.code)}\n{fence}"

    def quote(self, quote: d.Quote) -> str:
        return "\n".join(f"> {line}".rstrip() for line in "\n\n".join(self.blocks(quote.blocks)).split("\n"))

    def result(self, result: d.Result) -> str:
        return self.quote(d.Quote([d.Paragraph(d.Strong(words("Answer"))), *result.blocks]))

    def room(self, room: d.Room) -> str:
        if room.blocks:
            return "\n\n".join(self.blocks(room.blocks))
        return "\n\n".join(["\\_" * 60] * min(room.lines, 3) * bool(room.name))

    def pagebreak(self, pagebreak: d.PageBreak) -> str:
        return ""
