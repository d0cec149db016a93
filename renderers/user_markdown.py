"""A user's own Markdown, parsed into blocks so that every format gets it. Raw HTML stays text."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from renderers.document import (
    Block,
    Bullets,
    Code,
    Emphasis,
    Heading,
    Link,
    Listing,
    Markdown,
    Paragraph,
    Quote,
    Strong,
    Table,
    Text,
)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False, "maxNesting": 30}).enable("table")


def parse(markdown: Markdown, warn: Any = None) -> list[Block]:
    return _blocks(SyntaxTreeNode(_parser().parse(markdown.source)))


def inline(markdown: Markdown) -> Text:
    """Markdown that is one line of text, such as an option of a choice."""
    return _text(SyntaxTreeNode(_parser().parseInline(markdown.source)))


def check(markdown: Markdown) -> None:
    """Raises a `RenderError`, with a line and column in the source counted from 1, if it cannot be written."""
    parse(markdown)


def images(markdown: Markdown) -> list[Path]:
    """The files that it embeds."""
    return []


def _blocks(parent: Any) -> list[Block]:
    return [_block(node) for node in parent.children if node.type != "hr"]


def _block(node: Any) -> Block:
    match node.type:
        case "heading":
            return Heading(_text(node), min(int(node.tag[1]) + 1, 4))
        case "bullet_list" | "ordered_list":
            start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
            return Bullets([_blocks(item) for item in node.children], start)
        case "blockquote":
            return Quote(_blocks(node))
        case "fence" | "code_block":
            return Listing(node.content.rstrip("\n"), re.split(r"\W", node.info.strip())[0])
        case "table":
            head, *rows = [row.children for section in node.children for row in section.children]
            align = "".join(cell.attrs.get("style", ":l").split(":")[1][0] for cell in head)
            return Table([_text(cell) for cell in head], [[_text(cell) for cell in row] for row in rows], align=align)
    return Paragraph(_text(node))


def _text(node: Any) -> Text:
    inner = [_text(child) for child in node.children]
    match node.type:
        case "text":
            return str(node.content)
        case "softbreak" | "hardbreak":
            return " "
        case "code_inline":
            return Code(node.content)
        case "strong":
            return Strong(inner)
        case "em":
            return Emphasis(inner)
        case "link" | "image":  # a document needs no other file, so an image becomes a link to it
            target = str(node.attrs.get("href") or node.attrs.get("src") or "")
            safe = target and re.match(r"https?:|mailto:|[^:]*$", target, re.IGNORECASE)
            return Link(inner or target, target) if safe else inner
    return inner
