"""A blank Word document with the page and the styles that the writer uses."""

from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Cm, Inches, Pt, RGBColor

from renderers.writers.word.xml import ENTRY_COLOUR, Xml, border, shading, w

_PAPERS = {"a4": (Cm(21), Cm(29.7)), "letter": (Inches(8.5), Inches(11))}
_INK, _MUTED, _ACCENT = map(RGBColor.from_string, ("1C2230", "565F6E", "0B57C2"))

_LIGHT, _DARK, _EDGE = ("B4BBC7", 4), ("565F6E", 4), ("0B57C2", 4)
_TABLES = {
    "Ruled Table": dict.fromkeys(("bottom", "insideH"), _LIGHT),
    "Form Table": dict.fromkeys(("top", "left", "bottom", "right", "insideH", "insideV"), _DARK),
    "Bare Table": {},
    "Written Table": {"left": (ENTRY_COLOUR, 12)},
    "Answer Table": {"top": _EDGE, "left": ("0B57C2", 24), "bottom": _EDGE, "right": _EDGE},
}
"""For each style of table, the colour and thickness of its borders."""
_FONT = "Times New Roman"
"""Every reader has it, or a font of the same widths, so that a table's text fits its columns."""
_WORD_2013 = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word", "val": 15}


def empty_document(paper: str, language: str) -> Any:
    file = docx.Document()
    page = file.sections[0]
    page.page_width, page.page_height = _PAPERS[paper]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    page.header_distance = page.footer_distance = Cm(1)
    file.core_properties.author = file.core_properties.comments = ""
    file.core_properties.language = language
    file.settings.element.find(qn("w:compat"))[:] = w("compatSetting", **_WORD_2013)
    for tag in file.styles.element.iter(qn("w:lang")):
        tag.attrib.update({qn("w:val"): language, qn("w:bidi"): language})
    styles: Any = file.styles
    _set(styles["Normal"], 11, _INK, after=6).paragraph_format.line_spacing = 1.05
    styles["Normal"].font.name = _FONT
    for name in ("Title", "Subtitle", *(f"Heading {level}" for level in range(1, 6))):
        for node in styles[name].element.xpath("w:rPr/w:rFonts | w:rPr/w:spacing | w:pPr/w:pBdr"):
            node.getparent().remove(node)
    _set(styles["Title"], 22, _INK, after=4).font.bold = True
    _set(styles["Subtitle"], 11, _MUTED, after=12).font.italic = False
    for level, size in enumerate((14, 12, 11, 11, 11), 1):
        _set(styles[f"Heading {level}"], size, _INK, before=size, after=6)
    _set(styles["Caption"], 10, _INK, before=6, after=6).font.bold = False
    _set(styles["Footer"], 9, _MUTED)
    _frame(styles["Quote"], border("left", "B4BBC7", 18, space=8)).font.italic = False
    _set(styles["Header"], 9, _MUTED)
    for name in ("Answer", "Listing", "List Text", "Table Text", "Picture"):
        styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
    _set(styles["Answer"], 11, _INK, before=3, after=3)
    _set(styles["List Text"], 11, _INK, after=3)
    _set(_frame(styles["Listing"], (), "F2F4F8"), 8, _INK, after=8).font.name = "Consolas"
    _set(styles["Table Text"], 10, _INK, before=2, after=2)
    _set(styles["Picture"], 10.5, _INK, before=6).paragraph_format.alignment = 1
    code = styles.add_style("Code", WD_STYLE_TYPE.CHARACTER).font
    code.name = "Consolas"
    code.size = Pt(9)
    styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font.color.rgb = _ACCENT
    for name, sides in _TABLES.items():
        borders = w("tblPr", w("tblBorders", *(border(side, *line) for side, line in sides.items())))
        shade = w("tcPr", shading("EDF4FF")) * (name == "Answer Table")
        identity = {"type": "table", "customStyle": 1, "styleId": name.replace(" ", "")}
        styles.element.extend(w("style", w("name", val=name), borders, shade, **identity))
    return file


def _set(style: Any, size: float, colour: RGBColor, before: float = 0, after: float = 0) -> Any:
    style.font.size = Pt(size)
    style.font.color.rgb = colour
    style.paragraph_format.space_before = Pt(before)
    style.paragraph_format.space_after = Pt(after)
    return style


def _frame(style: Any, borders: Xml, fill: str = "auto") -> Any:
    style.element.get_or_add_pPr()[:0] = (borders and w("pBdr", borders)) + shading(fill)
    if borders:
        style.paragraph_format.left_indent = Pt(10)
    return style
