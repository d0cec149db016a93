"""Text in a Word document: its runs, equations, links, blanks and pictures."""

from abc import ABC
from dataclasses import replace
from io import BytesIO
from itertools import count

from docx.opc.constants import RELATIONSHIP_TYPE

from renderers import document as d
from renderers import typesetting
from renderers.figures.canvas import Drawing
from renderers.maths import Math
from renderers.render_context import RenderContext
from renderers.writers.base import Writer, printable
from renderers.writers.layout import measures
from renderers.writers.word import equations, styles, xml
from renderers.writers.word.xml import ENTRY_COLOUR, RunStyle, Xml, joined, w

_SPACE = 0.25
"""The width of a space, for each point of the text's size."""


class WordText(Writer[Xml], ABC):
    """The half of the Word writer that writes what is inside a paragraph."""

    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language)
        self.file = styles.empty_document(rendering.style.paper, language)
        self.looks = RunStyle()
        """The style of the text that is being written."""
        self._pictures = count(1)

    def text(self, text: d.Text, looks: RunStyle | None = None) -> Xml:
        return joined(self._inline(part, looks or self.looks) for part in self.parts(text))

    def _inline(self, part: d.Inline, looks: RunStyle) -> Xml:
        match part:
            case str():
                return xml.run(part, looks, self.right_to_left)
            case Math():
                return self._formula(part, looks)
            case d.Strong():
                return self.text(part.text, replace(looks, bold=True))
            case d.Emphasis():
                return self.text(part.text, replace(looks, italic=True))
            case d.Code():
                return xml.run(printable(part.text), replace(looks, style="Code"))
            case d.Link():
                relation = self.file.part.relate_to(printable(part.target), RELATIONSHIP_TYPE.HYPERLINK, True)
                runs = self.text(part.text, replace(looks, style="Hyperlink"))
                return w("hyperlink", runs, **{"r:id": relation})
            case d.Blank():
                width = min(measures.BLANK_WIDTHS[part.size], self.width - 8)
                spaces = round((width - measures.width(d.Strong(part.text))) / (_SPACE * measures.TEXT_SIZE))
                line = xml.run("\xa0" * max(spaces, 1), RunStyle(size=measures.TEXT_SIZE, underlined=True))
                return self.written(part, width, measures.TEXT_SIZE * 1.2, underlined=True) + line
            case d.Tick():
                mark = ("☐■" if part.several else "○●")[part.ticked]
                return xml.run(mark, RunStyle(font="Segoe UI Symbol", size=13, colour=ENTRY_COLOUR * part.ticked))
            case d.LineBreak():
                return w("r", w("br"))
            case d.Image():
                image = measures.fitted(part, self.width)
                return self.picture(image, (image.width, image.height), image.text)

    def _formula(self, formula: Math, looks: RunStyle) -> Xml:
        longest = measures.digits_in(self.width)
        return joined(
            xml.run(piece, looks) if isinstance(piece, str) else equations.equation(piece, looks)
            for piece in equations.pieces(formula, longest)
        )

    def written(self, blank: d.Blank, width: float, height: float, underlined: bool = False) -> Xml:
        """What is written in a blank of this size."""
        size = measures.written_size(blank, width, height)
        looks = RunStyle(bold=True, colour=ENTRY_COLOUR, size=size, underlined=underlined)
        return self.text(measures.entry(blank), looks)

    def picture(self, shown: Drawing | d.Image, size: tuple[float, float], alt: str) -> Xml:
        relation, _ = self.file.part.get_or_add_image(BytesIO(typesetting.standalone(shown, "png")))
        return xml.picture(next(self._pictures), relation, *size, printable(alt))
