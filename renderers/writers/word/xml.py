"""Pieces of a Word document's XML. Lengths are given in points."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from renderers.document import direction
from renderers.frozen import frozen

PEN = "A31515"
"""The colour of what is written in on a key."""
_FREE = "<!--may end a page-->"
_KEPT = "<w:keepNext/>"


def elements(xml: str) -> list[Any]:
    """Elements whose prefixes need not be declared."""
    declared = nsdecls("w", "m", "r", "wp", "a", "pic")
    return list(parse_xml(f"<w:body {declared}>{xml.replace(_FREE, '')}</w:body>"))


def twips(length: float) -> int:
    return round(20 * length)


@frozen
class RunStyle:
    """Of a run of text."""

    style: str = ""
    font: str = ""
    bold: bool = False
    italic: bool = False
    colour: str = ""
    size: float = 0
    underlined: bool = False

    def in_formula(self) -> str:
        half_points = round(2 * self.size)
        size = f'<w:sz w:val="{half_points}"/><w:szCs w:val="{half_points}"/>' * bool(self.size)
        return f'<w:color w:val="{self.colour}"/>' * bool(self.colour) + size

    def properties(self, leftward: bool = False) -> str:
        written = (
            f'<w:rStyle w:val="{self.style}"/>' * bool(self.style)
            + f'<w:rFonts w:ascii="{self.font}" w:hAnsi="{self.font}" w:eastAsia="{self.font}"/>' * bool(self.font)
            + "<w:b/><w:bCs/>" * self.bold
            + "<w:i/><w:iCs/>" * self.italic
            + self.in_formula()
            + '<w:u w:val="single" w:color="565F6E"/>' * self.underlined
            + "<w:rtl/>" * leftward
        )
        return f"<w:rPr>{written}</w:rPr>" if written else ""


def run(text: str, looks: RunStyle, leftward: bool = False) -> str:
    """Word orders text by marks on its runs, so text in both directions takes several."""
    pattern = r"([A-Za-z](?:[A-Za-z0-9 *,→-]*[A-Za-z0-9*])?)" if leftward else f"({direction.RUN})"
    pieces = [text] if text.isascii() and not leftward else re.split(pattern, text)
    return "".join(
        f"<w:r>{looks.properties(leftward != bool(i % 2))}"
        f'<w:t xml:space="preserve">{escape(piece, quote=False)}</w:t></w:r>'
        for i, piece in enumerate(pieces)
        if piece
    )


def field(instruction: str, value: int, looks: RunStyle) -> str:
    return f'<w:fldSimple w:instr="{instruction}">{run(str(value), looks)}</w:fldSimple>'


def paragraph(runs: str, style: str, layout: str = "") -> str:
    """`layout` holds the properties that follow `w:keepNext`, in the order that the schema sets."""
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{_FREE}{layout}</w:pPr>{runs}</w:p>'


def gap(height: float) -> str:
    """An empty paragraph of an exact height."""
    return paragraph(
        "", "TableText", f'<w:spacing w:before="0" w:after="0" w:line="{twips(height)}" w:lineRule="exact"/>'
    )


def kept(xml: str, with_next: bool = True) -> str:
    """Keeps all its paragraphs on one page and, if asked, with what follows."""
    return xml.replace(_FREE, _KEPT, -1 if with_next else max(xml.count(_FREE) - 1, 0))


def unkept(xml: str) -> str:
    """For the inside of a row that is itself kept whole, where a kept paragraph would tie the row to the next."""
    return xml.replace(_KEPT, _FREE)


def on_new_page(xml: str) -> str:
    return re.sub(f"{_FREE}|{_KEPT}", r"\g<0><w:pageBreakBefore/>", xml, count=1)


def cell(body: str, width: float, properties: str = "") -> str:
    return f'<w:tc><w:tcPr><w:tcW w:w="{twips(width)}" w:type="dxa"/>{properties}</w:tcPr>{body}</w:tc>'


def row(cells: Iterable[str], height: float = 0, heading: bool = False, whole: bool = True) -> str:
    least = f'<w:trHeight w:val="{twips(height)}" w:hRule="atLeast"/>' * bool(height)
    return (
        f"<w:tr><w:trPr>{'<w:cantSplit/>' * whole}{least}{'<w:tblHeader/>' * heading}</w:trPr>{''.join(cells)}</w:tr>"
    )


def table(
    rows: Iterable[str], widths: Sequence[float], style: str, padding: float, indent: float = 0, leftward: bool = False
) -> str:
    margins = "".join(f'<w:{side} w:w="{twips(padding)}" w:type="dxa"/>' for side in ("left", "right"))
    columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/>{"<w:bidiVisual/>" * leftward}'
        f'<w:tblW w:w="{sum(map(twips, widths))}" w:type="dxa"/><w:tblInd w:w="{twips(indent)}" w:type="dxa"/>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{''.join(rows)}</w:tbl>"
    )


def picture(number: int, relation: str, width: float, height: float, alt: str) -> str:
    size = f'cx="{round(12700 * width)}" cy="{round(12700 * height)}"'
    return (
        f"<w:r><w:drawing><wp:inline><wp:extent {size}/>"
        f'<wp:docPr id="{number}" name="Picture {number}" descr="{escape(alt)}"/>'
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>'
        f'<pic:nvPicPr><pic:cNvPr id="{number}" name="Picture {number}"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relation}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )
