"""A user's own Markdown, parsed into blocks so that every format gets it. Raw HTML stays text."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from renderers import document as d
from renderers.errors import RenderError
from renderers.frozen import frozen
from renderers.maths import Math
from renderers.readers import user_images
from renderers.readers.dollars import dollars
from renderers.readers.user_images import UnusableImage


def parse(markdown: d.Markdown, warn: Callable[[str], None] = lambda _: None) -> list[d.Block]:
    """`warn` is told of each local image that stays a link."""
    return _MarkdownReader(markdown, warn).blocks(_tree(markdown.source, markdown.maths))


def inline(markdown: d.Markdown) -> d.Text:
    """Markdown that is one line of text, such as an option of a choice."""
    tree = SyntaxTreeNode(_parser(markdown.maths).parseInline(markdown.source.strip()))
    return _MarkdownReader(markdown, lambda _: None).text(tree)


def check(markdown: d.Markdown) -> None:
    """Raises a `RenderError`, with a line and column in the source counted from 1, if it cannot be written."""
    parse(replace(markdown, folder=None))


def images(markdown: d.Markdown) -> list[Path]:
    """The image files that the Markdown embeds, or would if they existed."""
    found = []
    for node in _tree(markdown.source, markdown.maths).walk():
        if node.type == "image" and markdown.folder and user_images.is_local(target := str(node.attrs["src"])):
            with suppress(UnusableImage):
                found.append(user_images.located(target, markdown.folder))
    return list(dict.fromkeys(found))


@cache
def _parser(maths: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 30}).enable("table")
    return parser.use(dollars) if maths else parser


@lru_cache(maxsize=256)
def _tree(source: str, maths: bool) -> SyntaxTreeNode:
    return SyntaxTreeNode(_parser(maths).parse(source))


@frozen
class _MarkdownReader:
    markdown: d.Markdown
    warn: Callable[[str], None]

    def blocks(self, parent: Any) -> list[d.Block]:
        return [block for node in parent.children for block in self._blocks(node)]

    def _blocks(self, node: Any) -> Iterator[d.Block]:
        match node.type:
            case "heading":
                yield d.Heading(self.text(node), min(int(node.tag[1]) + 1, 4))
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield d.Bullets([self.blocks(item) for item in node.children], start)
            case "blockquote":
                yield d.Quote(self.blocks(node))
            case "fence" | "code_block":
                yield d.Listing(node.content.rstrip("\n"), re.split(r"\W", node.info.strip())[0])
            case "table":
                cells = [row.children for section in node.children for row in section.children]
                head, *rows = ([self.text(cell) for cell in row] for row in cells)
                align = "".join(cell.attrs.get("style", ":l").split(":")[1][0] for cell in cells[0])
                yield d.Table(head, rows, align=align)
            case "paragraph":
                yield from _paragraphs(self.text(node))

    def text(self, node: Any) -> d.Text:
        inner = [self.text(child) for child in node.children]
        match node.type:
            case "text" | "text_special":
                return str(node.content)
            case "softbreak":
                return " "
            case "hardbreak":
                return d.LineBreak()
            case "code_inline":
                return d.Code(node.content)
            case "strong":
                return d.Strong(inner)
            case "em":
                return d.Emphasis(inner)
            case "maths":
                return self._formula(node)
            case "link":
                return _link(inner, str(node.attrs["href"]))
            case "image":
                return self._image(inner, str(node.attrs["src"]))
        return inner

    def _image(self, alt: list[d.Text], target: str) -> d.Text:
        if self.markdown.folder and user_images.is_local(target):
            try:
                return replace(user_images.load(user_images.located(target, self.markdown.folder)), text=d.plain(alt))
            except UnusableImage as reason:
                self.warn(f"the image {unquote(target)!r} stays a link: {reason}")
        return _link(alt, target)

    def _formula(self, node: Any) -> Math:
        from renderers.readers import user_maths

        try:
            return user_maths.read(node.content, display=node.markup == "$$")
        except user_maths.UnreadableMaths as error:
            line, column = self._position(node, error.offset)
            raise RenderError(f"this maths cannot be read: {error}", line=line, column=column) from None

    def _position(self, node: Any, offset: int) -> tuple[int, int]:
        """The line and column of a formula's character, found by search, since the parser keeps only a block's line."""
        source = self.markdown.source
        block = node
        while not block.is_root and not block.map:
            block = block.parent
        start = sum(len(line) + 1 for line in source.split("\n")[: 0 if block.is_root else block.map[0]])
        typed = {"\n": r"\s*\n[\s>]*", "|": r"\\?\|"}
        before, after = (
            "".join(typed.get(c) or re.escape(c) for c in text)
            for text in (node.markup + node.content[:offset], node.content[offset : offset + 60])
        )
        found = re.compile(f"{before}(?={after})").search(source, start)
        at = found.end() if found else start
        return source.count("\n", 0, at) + 1, at - source.rfind("\n", 0, at)


def _link(text: list[d.Text], target: str) -> d.Text:
    safe = target and re.match(r"https?:|mailto:|[^:]*$", target, re.IGNORECASE)
    return d.Link(text or target, target) if safe else text


def _paragraphs(text: d.Text) -> Iterator[d.Paragraph]:
    """A displayed formula is a paragraph of its own, and takes the stop or comma that follows it."""
    runs: list[list[d.Inline]] = [[]]
    for part in d.inlines(text):
        if isinstance(part, Math) and part.display:
            runs += [[part], []]
        elif runs[-1] or len(runs) == 1 or not isinstance(part, str):
            runs[-1].append(part)
        else:
            if part[:1] in (".", ","):
                runs[-2].append(part[0])
            runs[-1] += filter(None, [part.lstrip(".,").lstrip()])
    for i, run in enumerate(runs):
        if any(run):
            yield d.Paragraph([part for part in run if part != ""], lead=i % 2 == 0 and i + 1 < len(runs))
