"""The walk over a document that all writers share: numbering, and the blocks that stand for simpler ones."""

import shlex
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import quote

from renderers import document as d
from renderers.press import Press

T = TypeVar("T")


class Caption(NamedTuple):
    kind: str
    number: int
    text: d.Text

    def whole(self) -> d.Text:
        return [d.Strong(f"{self.kind} {self.number}."), " ", self.text]


class Writer(ABC, Generic[T]):
    def __init__(self, press: Press) -> None:
        self.press = press
        self._numbers: Counter[str] = Counter()

    def blocks(self, blocks: Iterable[d.Block]) -> list[T]:
        return [written for block in blocks for written in self._block(block)]

    def _block(self, block: d.Block) -> list[T]:
        match block:
            case d.Markdown():
                from renderers.user_markdown import parse

                return self.blocks(parse(block))
            case d.RuleSet():
                return self.blocks(self._program(block))
            case d.Beside() | d.Together() | d.Room():
                return self.blocks(block.blocks)
            case d.PageBreak():
                return []
            case d.Steps():
                return self.steps(block)
            case d.Figure():
                remark = " The tree is drawn in parts." if self.press.plate(block)[0].split else ""
                return [self.figure(block, self._caption("Figure", [block.caption, remark]))]
            case d.Table():
                block = replace(block, head=block.head or [""] * len(block.rows[0]))
                return [self.table(block, self._caption("Table", block.caption) if block.caption else None)]
        return [getattr(self, type(block).__name__.lower())(block)]

    def _caption(self, kind: str, text: d.Text) -> Caption:
        self._numbers[kind] += 1
        return Caption(kind, self._numbers[kind], text)

    def _program(self, rules: d.RuleSet) -> list[d.Block]:
        from renderers import prolog

        path = f"{self.press.folder}/{self.press.program(rules)}"
        how: d.Text = [
            *(
                "The file ",
                d.Link(d.Code(path), quote(path)),
                " holds these clauses and the dialogue of an expert system. ",
            ),
            *("To consult it, run ", d.Code(f"swipl -g main {shlex.quote(path)}"), "."),
        ]
        return [d.Listing(prolog.clauses(rules), "prolog"), d.Paragraph(how)]

    def steps(self, steps: d.Steps) -> list[T]:
        told = steps.printed or [block for step in steps.steps for block in step.blocks]
        return self.blocks([steps.figure, *told] if steps.figure else told)

    @abstractmethod
    def heading(self, heading: d.Heading) -> T: ...

    @abstractmethod
    def paragraph(self, paragraph: d.Paragraph) -> T: ...

    @abstractmethod
    def bullets(self, bullets: d.Bullets) -> T: ...

    @abstractmethod
    def table(self, table: d.Table, caption: Caption | None) -> T: ...

    @abstractmethod
    def figure(self, figure: d.Figure, caption: Caption) -> T: ...

    @abstractmethod
    def listing(self, listing: d.Listing) -> T: ...

    @abstractmethod
    def quote(self, quote: d.Quote) -> T: ...

    @abstractmethod
    def result(self, result: d.Result) -> T: ...
