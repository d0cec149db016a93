"""Elements of a Word document: runs, paragraphs, tables and pictures. Lengths are given in points."""

import re
from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import chain
from typing import Any

from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import oxml_parser

from renderers.document import direction
from renderers.frozen import frozen

Xml = tuple[Any, ...]
"""Sibling elements. `+` joins them, and `* False` leaves them out. An element has one parent, so use each once."""

ENTRY_COLOUR = "A31515"
"""The colour of the answers that are written into a key's blanks."""


def element(prefix: str, name: str, /, *children: Xml, **attributes: object) -> Xml:
    """`element("w", "jc", val="center")` is `<w:jc w:val="center"/>`. Only `w` and `m` prefix their attributes."""
    made = copy(_empty(prefix, name, **attributes))
    for siblings in children:
        made.extend(siblings)
    return (made,)


@lru_cache(maxsize=4096, typed=True)
def _empty(prefix: str, name: str, /, **attributes: object) -> Any:
    """An element without children. Copying one is quicker than making it again."""
    made = oxml_parser.makeelement(qn(f"{prefix}:{name}"), nsmap={prefix: nsmap[prefix]})
    for key, value in attributes.items():
        key = f"{prefix}:{key}" if prefix in ("w", "m") and ":" not in key else key
        made.set(qn(key) if ":" in key else key, str(value))
    return made


w, m, wp, a, pic = (partial(element, prefix) for prefix in ("w", "m", "wp", "a", "pic"))


def joined(pieces: Iterable[Xml]) -> Xml:
    return tuple(chain(*pieces))


def characters(prefix: str, text: str) -> Xml:
    """The `t` element that holds a run's text."""
    made = element(prefix, "t", **{"xml:space": "preserve"})
    made[0].text = text
    return made


def twips(length: float) -> int:
    """Word measures in twentieths of a point."""
    return round(20 * length)


@frozen
class RunStyle:
    """The font, weight, colour and size of a run of text."""

    style: str = ""
    font: str = ""
    bold: bool = False
    italic: bool = False
    colour: str = ""
    size: float = 0
    underlined: bool = False

    def in_formula(self) -> Xml:
        """The properties that apply inside an equation too."""
        size = w("sz", val=round(2 * self.size)) + w("szCs", val=round(2 * self.size)) if self.size else ()
        return w("color", val=self.colour) + size if self.colour else size

    def properties(self, right_to_left: bool = False) -> Xml:
        found = (
            (w("rStyle", val=self.style) if self.style else ())
            + (w("rFonts", ascii=self.font, hAnsi=self.font, eastAsia=self.font) if self.font else ())
            + (w("b") + w("bCs") if self.bold else ())
            + (w("i") + w("iCs") if self.italic else ())
            + self.in_formula()
            + (w("u", val="single", color="565F6E") if self.underlined else ())
            + (w("rtl") if right_to_left else ())
        )
        return found and w("rPr", found)


def run(text: str, looks: RunStyle, right_to_left: bool = False) -> Xml:
    """Word orders text by marks on its runs, so text in both directions takes several."""
    pattern = r"([A-Za-z](?:[A-Za-z0-9 *,→-]*[A-Za-z0-9*])?)" if right_to_left else f"({direction.RUN})"
    pieces = enumerate([text] if text.isascii() and not right_to_left else re.split(pattern, text))
    return joined(
        w("r", looks.properties(right_to_left != bool(i % 2)), characters("w", part)) for i, part in pieces if part
    )


def field(instruction: str, value: int, looks: RunStyle) -> Xml:
    """A number that Word keeps up to date, such as that of a page."""
    return w("fldSimple", run(str(value), looks), instr=instruction)


def paragraph(runs: Xml, style: str, *layout: Xml) -> Xml:
    """`layout` holds further properties, in the order that the schema sets."""
    return w("p", w("pPr", w("pStyle", val=style), *layout), runs)


def gap(height: float) -> Xml:
    """An empty paragraph of an exact height."""
    return paragraph((), "TableText", w("spacing", before=0, after=0, line=twips(height), lineRule="exact"))


def _paragraph_properties(xml: Xml) -> list[Any]:
    return [found for each in xml for found in each.iter(qn("w:pPr"))]


def kept(xml: Xml, with_next: bool = True) -> Xml:
    """Keeps all its paragraphs on one page and, if asked, with what follows."""
    free = [each for each in _paragraph_properties(xml) if each.keepNext is None]
    for properties in free if with_next else free[:-1]:
        properties.insert(1, *w("keepNext"))
    return xml


def unkept(xml: Xml) -> Xml:
    """For the inside of a row that is itself kept whole, where a kept paragraph would tie the row to the next."""
    for properties in _paragraph_properties(xml):
        properties.keepNext_val = None
    return xml


def place_page_breaks(body: Any) -> None:
    """Makes each `pageBreakBefore` that stands between blocks a property of the next paragraph."""
    breaks = False
    for each in list(body.iter(qn("w:pageBreakBefore"), qn("w:pPr"))):
        if each.tag != qn("w:pPr"):
            each.getparent().remove(each)
        elif breaks:
            each.pageBreakBefore_val = True
        breaks = each.tag != qn("w:pPr")


def border(side: str, colour: str, eighths: int = 4, **attributes: object) -> Xml:
    """A line at one side of a paragraph, cell or table, so many eighths of a point thick."""
    return w(side, val="single", sz=eighths, color=colour, **attributes)


def shading(fill: str) -> Xml:
    return w("shd", val="clear", color="auto", fill=fill)


def _length(name: str, points: float) -> Xml:
    return w(name, w=twips(points), type="dxa")


def cell(body: Xml, width: float, *properties: Xml) -> Xml:
    return w("tc", w("tcPr", _length("tcW", width), *properties), body)


def row(cells: Iterable[Xml], height: float = 0, heading: bool = False, whole: bool = True) -> Xml:
    least = w("trHeight", val=twips(height), hRule="atLeast") * bool(height)
    return w("tr", w("trPr", w("cantSplit") * whole, least, w("tblHeader") * heading), *cells)


def table(
    rows: Iterable[Xml],
    widths: Sequence[float],
    style: str,
    padding: float,
    indent: float = 0,
    right_to_left: bool = False,
) -> Xml:
    properties = (
        w("tblStyle", val=style)
        + w("bidiVisual") * right_to_left
        + w("tblW", w=sum(map(twips, widths)), type="dxa")
        + _length("tblInd", indent)
        + w("tblLayout", type="fixed")
        + w("tblCellMar", _length("left", padding), _length("right", padding))
    )
    return w("tbl", w("tblPr", properties), w("tblGrid", *(w("gridCol", w=twips(each)) for each in widths)), *rows)


def picture(number: int, relation: str, width: float, height: float, alt: str) -> Xml:
    size = {"cx": round(12700 * width), "cy": round(12700 * height)}
    names = {"id": number, "name": f"Picture {number}"}
    image = (
        pic("nvPicPr", pic("cNvPr", **names), pic("cNvPicPr"))
        + pic("blipFill", a("blip", **{"r:embed": relation}), a("stretch", a("fillRect")))
        + pic("spPr", a("xfrm", a("off", x=0, y=0), a("ext", **size)), a("prstGeom", prst="rect"))
    )
    graphic = a("graphic", a("graphicData", pic("pic", image), uri=nsmap["pic"]))
    described = wp("docPr", **names, descr=re.sub("[\n\t]", " ", alt))
    return w("r", w("drawing", wp("inline", wp("extent", **size), described, graphic)))
