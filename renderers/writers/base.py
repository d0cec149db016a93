"""The walk over a document that all writers share: numbering, and the blocks that stand for simpler ones."""

import os
import re
import shlex
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import groupby
from subprocess import list2cmdline
from typing import Any, Generic, NamedTuple, TypeVar, cast
from urllib.parse import quote

from renderers import document as d
from renderers.document import direction
from renderers.document.phrases import words
from renderers.figures.canvas import PAGE_WIDTH
from renderers.maths import Math
from renderers.render_context import RenderContext
from renderers.writers.layout.tables import TableLayout

T = TypeVar("T")
Piece = TypeVar("Piece")
"""What a writer makes of a block: source text or, for Word, XML elements."""
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a space for each control character, which no format can hold."""
    return _CONTROLS.sub(" ", text)


def page_numbers(exam: bool) -> list[str]:
    """The text at the foot of a page, in which `{page}` and `{pages}` are pieces of their own."""
    template = words("page {page} of {pages}") if exam else "{page} / {pages}"
    return [piece for piece in re.split(r"(\{pages?\})", printable(template)) if piece]


def is_centred(paragraph: d.Paragraph) -> bool:
    parts = [part for part in d.inlines(paragraph.text) if not isinstance(part, str) or part.strip(" .,")]
    shown = (isinstance(part, d.Image) or (isinstance(part, Math) and part.display) for part in parts)
    return paragraph.centred or (bool(parts) and all(shown))


class Caption(NamedTuple):
    """The caption of a figure or a table."""

    kind: str
    """`Figure` or `Table`."""
    number: int | None
    text: d.Text

    def whole(self) -> d.Text:
        return [d.Strong(f"{words(self.kind)} {self.number}."), " ", self.text] if self.number else self.text


class Writer(ABC, Generic[Piece]):
    """Turns each block into pieces of a file, with the method that is named for the block's class.

    Those for `Fitted`, `InLanguage` and `SpareRoom` are optional. Without one, only the block's content is written.
    """

    def __init__(self, rendering: RenderContext, language: str = "en") -> None:
        self.rendering = rendering
        self.width: float = PAGE_WIDTH
        """The room across, in points, for what is being written."""
        self.document_right_to_left = direction.of_language(language)
        self.right_to_left = self.document_right_to_left
        """Whether the text that is being written runs from right to left."""
        self._numbering = True
        self._numbers: Counter[str] = Counter()
        self._measured: dict[tuple[str, int, float], tuple[d.Block, Any]] = {}

    def measured(self, block: d.Block, what: str, measure: Callable[[], T]) -> T:
        """Calls `measure` once for each block and width. The block is kept alive, since its identity is the key."""
        if (key := (what, id(block), self.width)) not in self._measured:
            self._measured[key] = block, measure()
        return cast(T, self._measured[key][1])

    def laid_out(self, table: d.Table) -> TableLayout:
        return self.measured(table, "layout", lambda: TableLayout.of(table, self.width))

    def blocks(self, blocks: Iterable[d.Block]) -> list[Piece]:
        return [written for block in self.expanded(blocks) for written in self.block(block)]

    def expanded(self, blocks: Iterable[d.Block]) -> Iterator[d.Block]:
        """The blocks, with composite ones such as `Markdown` replaced by the simple blocks that they hold."""
        for block in blocks:
            match block:
                case d.Markdown():
                    from renderers.readers.user_markdown import parse

                    yield from parse(block, self.rendering.warnings.append)
                case d.RuleSet() | d.Program():
                    yield from self._program(block)
                case d.Fitted() | d.InLanguage() if not hasattr(self, type(block).__name__.lower()):
                    yield from self.expanded(block.blocks)
                case d.SpareRoom() if not hasattr(self, "spareroom"):
                    pass
                case d.Steps():
                    yield from self.steps_on_paper(block)
                case d.Table() if not (block.head or block.rows):
                    pass
                case _:
                    yield block

    def steps_on_paper(self, steps: d.Steps) -> Iterable[d.Block]:
        """The blocks that show the run of an algorithm in a format that cannot step through it."""
        blocks = steps.printed or [d.Together(step.blocks) for step in steps.steps]
        figure = [steps.figure] if steps.figure else []
        return self.expanded([*blocks, *figure] if steps.concludes else [*figure, *blocks])

    def block(self, block: d.Block) -> list[Piece]:
        written: Piece | list[Piece]
        match block:
            case d.Paragraph() | d.Heading():
                with self.directed(block.text):
                    written = self.paragraph(block) if isinstance(block, d.Paragraph) else self.heading(block)
            case d.Figure():
                split = self.rendering.drawn(block)[0].split
                text = [block.caption, " ", words("The tree is drawn in parts.")] if split else block.caption
                written = self.figure(block, self._caption("Figure", text))
            case d.Table():
                caption = self._caption("Table", block.caption) if block.caption else None
                written = self.table(self.laid_out(block), caption)
            case d.Room():
                with self.unnumbered():  # so that a key has the numbers of its sheet
                    written = self.room(block)
            case _:
                written = getattr(self, type(block).__name__.lower())(block)
        return [piece for piece in (written if isinstance(written, list) else [written]) if piece]

    def parts(self, text: d.Text) -> Iterator[d.Inline]:
        """The parts of a text, with its strings joined, made printable and put in reading order."""
        runs = [list(run) for _, run in groupby(d.inlines(text), lambda part: isinstance(part, str))]
        for i, run in enumerate(runs):
            if not isinstance(run[0], str):
                yield from map(_in_order, run)
            elif joined := printable(d.plain(run)).replace("\n", " ").replace("\t", " "):
                around = (d.plain(runs[i - 1 : i])[-1:], d.plain(runs[i + 1 : i + 2])[:1]) if self.right_to_left else ()
                yield direction.ordered(joined, self.right_to_left, *around)

    @contextmanager
    def setting(self, **values: object) -> Iterator[None]:
        """Gives these attributes of the writer other values, until the block ends."""
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        yield
        vars(self).update(before)

    def directed(self, text: d.Text) -> AbstractContextManager[None]:
        """Sets `right_to_left` while a paragraph with this text is written."""
        strings = "".join(part for part in d.inlines(text) if isinstance(part, str))
        whole = strings if strings.isascii() and not self.document_right_to_left else d.plain(text)
        return self.setting(right_to_left=direction.of_paragraph(whole, self.document_right_to_left))

    def within(self, width: float) -> AbstractContextManager[None]:
        """Sets `width` while something narrower is written, such as a cell."""
        return self.setting(width=max(width, 20))

    def unnumbered(self) -> AbstractContextManager[None]:
        """Captions have no numbers, and use none up."""
        return self.setting(_numbering=False)

    def _caption(self, kind: str, text: d.Text) -> Caption:
        self._numbers[kind] += self._numbering
        return Caption(kind, self._numbers[kind] if self._numbering else None, text)

    def _program(self, rules: d.RuleSet | d.Program) -> list[d.Block]:
        from renderers import prolog

        listing = d.Listing(rules.listed if isinstance(rules, d.Program) else prolog.clauses(rules), "prolog")
        if self.rendering.stands_alone:
            return [listing]
        path = f"{self.rendering.folder}/{self.rendering.program(rules)}"
        command = ["swipl", "-g", "main", path]
        facts: dict[str, d.Text] = {
            "{file}": d.Link(d.Code(path), quote(path)),
            "{command}": d.Code(list2cmdline(command) if os.name == "nt" else shlex.join(command)),
        }
        how = "The file {file} holds these clauses and the dialogue of an expert system. To consult it, run {command}."
        if isinstance(rules, d.Program):
            how = "The file {file} holds the whole program. To see its answers, run {command}."
        sentence = [facts.get(piece, piece) for piece in re.split(r"(\{\w+\})", words(how))]
        return [listing, d.Paragraph(sentence)]

    def beside(self, beside: d.Beside) -> Piece | list[Piece]:
        return self.blocks(beside.blocks)

    def together(self, together: d.Together) -> Piece | list[Piece]:
        return self.blocks(together.blocks)

    @abstractmethod
    def heading(self, heading: d.Heading) -> Piece: ...

    @abstractmethod
    def paragraph(self, paragraph: d.Paragraph) -> Piece: ...

    @abstractmethod
    def bullets(self, bullets: d.Bullets) -> Piece: ...

    @abstractmethod
    def table(self, grid: TableLayout, caption: Caption | None) -> Piece: ...

    @abstractmethod
    def figure(self, figure: d.Figure, caption: Caption) -> Piece: ...

    @abstractmethod
    def listing(self, listing: d.Listing) -> Piece: ...

    @abstractmethod
    def quote(self, quote: d.Quote) -> Piece: ...

    @abstractmethod
    def result(self, result: d.Result) -> Piece: ...

    @abstractmethod
    def room(self, room: d.Room) -> Piece: ...

    @abstractmethod
    def pagebreak(self, pagebreak: d.PageBreak) -> Piece: ...


def _in_order(part: d.Inline) -> d.Inline:
    """Code, such as a state's name, lists its values from left to right in any script."""
    return d.Code(direction.ordered(part.text, right_to_left=False)) if isinstance(part, d.Code) else part
