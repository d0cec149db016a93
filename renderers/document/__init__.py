"""The neutral document: blocks of typed inline parts. Strings are plain text; only a writer escapes them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field
from itertools import count
from pathlib import Path
from typing import Any, Literal

from renderers.frozen import frozen
from renderers.maths import Math, linear
from renderers.pictures import Picture
from renderers.pictures import Tone as Tone


@frozen
class Strong:
    text: "Text"


@frozen
class Judged(Strong):
    """An entry or an option that has been marked. A web page and a PDF colour it; elsewhere it is strong."""

    tone: Tone


@frozen
class Emphasis:
    text: "Text"


@frozen
class Code:
    text: str


@frozen
class Link:
    text: "Text"
    target: str


@frozen
class Blank:
    """Room for one answer in handwriting. In a form table it is the whole cell; elsewhere it is a line."""

    name: str
    """What a response calls it, such as `a.cost`."""
    label: str
    size: Literal["short", "medium", "long"] = "short"
    text: "Text" = ""
    """What is written in, in a colour and a weight that stand out in grey too."""
    question: str = ""
    """For a blank with no name, which is only for working, the label of its question."""


@frozen
class Tick:
    """A circle to fill for one choice or, if `several` may be chosen, a square. Its wording follows it as text."""

    name: str
    value: str
    label: str
    several: bool = False
    ticked: bool = False


@frozen
class LineBreak:
    pass


@frozen
class Image:
    """A user's own picture, which the document holds."""

    content: bytes = field(repr=False)
    format: str
    """`png`, `jpg` or `svg`."""
    width: float
    height: float
    """In points, and small enough for a page."""
    text: str = ""
    """Its text alternative."""


Inline = str | Strong | Emphasis | Code | Link | Math | Blank | Tick | LineBreak | Image
Text = Inline | Sequence["Text"]


def inlines(text: Text) -> list[Inline]:
    """The parts of a text, as one flat sequence."""
    if type(text) is not list and isinstance(text, Inline):  # the first test is only quicker
        return [text]
    parts: list[Inline] = []
    for part in text:
        if type(part) is str:
            parts.append(part)
        else:
            parts += inlines(part)
    return parts


def plain(text: Text) -> str:
    """The text without its styles."""
    return text if type(text) is str else "".join(map(_plain, inlines(text)))


def _plain(part: Inline) -> str:
    match part:
        case str():
            return part
        case Math():
            return linear(part)
        case Tick():
            return ("☐☒" if part.several else "○●")[part.ticked]
        case LineBreak():
            return " "
    return plain(part.text)


@frozen
class Heading:
    text: Text
    level: int = 1
    """1 is the first level under the title."""
    about: str = ""
    """For a question, what it asks, in a few words. A web page has that in its contents."""


@frozen
class Paragraph:
    text: Text
    lead: bool = False
    """Whether it introduces the next block, and so stays on the same page."""
    centred: bool = False
    """One that holds only a displayed formula or an image always is."""


@frozen
class Bullets:
    items: Sequence[Sequence["Block"]]
    start: int | None = None
    """The first item's number, if they are numbered."""


@frozen
class Span:
    """A table's cell that takes several columns or rows. The places that it covers are left out of their rows."""

    text: Text
    columns: int = 1
    rows: int = 1


@frozen
class Table:
    head: Sequence[Text | Span]
    """Empty if the table has none."""
    rows: Sequence[Sequence[Text | Span]]
    caption: Text = ""
    align: str = ""
    """`l`, `c` or `r` for each column; left where it gives none."""
    style: Literal["ruled", "form", "bare"] = "ruled"
    """A form is boxed, and its columns with blanks share the page's width. A bare table only lines things up."""
    over: Sequence[Text | Span] = ()
    """A row of headings above `head`."""
    centred: bool = False
    """Whether it stands in the middle of the page, and takes most of its width."""


@frozen
class Figure:
    picture: Picture
    caption: Text
    alt: str

    def alts(self) -> Iterator[str]:
        """A text alternative for each of the parts that the figure may be cut into."""
        yield self.alt
        yield from (f"Part {part} of the same figure." for part in count(2))


@frozen
class Listing:
    code: str
    language: str = ""


@frozen
class Quote:
    blocks: Sequence["Block"]


@frozen
class Result:
    """A question's final answer. It stands out on the page, and it is what the terminal shows."""

    blocks: Sequence["Block"]


@frozen
class Beside:
    """Small tables or figures, side by side in as many rows as they need."""

    blocks: Sequence["Block"]


@frozen
class Together:
    """Blocks that stay on one page, if they fit on one."""

    blocks: Sequence["Block"]


@frozen
class Fitted:
    """Text that differs between variants. In a PDF it takes the same height in each, so that what follows stays put."""

    blocks: Sequence["Block"]


@frozen
class InLanguage:
    """Blocks in another language than the document's."""

    language: str
    blocks: Sequence["Block"]


@frozen
class Room:
    """Writing space. On a key it is as tall as on the sheet, unless its blocks need more."""

    lines: int
    name: str = ""
    """What a response calls it, if what is written here is the answer itself. Such a room is ruled."""
    blocks: Sequence["Block"] = ()
    question: str = ""
    """The label of the question whose working goes here. A room that only leaves a gap has none."""


@frozen
class SpareRoom:
    """In a PDF, a share of the room that the page has left over, as a box for working. It adds no page."""

    question: str
    """The label of the question whose working goes here."""
    share: float = 1


@frozen
class PageBreak:
    pass


@frozen
class Step:
    """One step of `Steps`: what is said, and what changes in the figure."""

    blocks: Sequence["Block"]
    node: str = ""
    """The key of the figure's node that this step is at."""
    reveals: Sequence[str] = ()
    """Keys of the nodes that are not known before this step."""
    frame: Picture | None = None
    """What a screen shows at this step, in place of the figure."""


@frozen
class Steps:
    """A run of an algorithm, which a reader can step through beside its figure."""

    figure: Figure | None
    steps: Sequence[Step]
    printed: Sequence["Block"] = ()
    """The same run in less room, such as one table. It follows the figure wherever there is no stepping."""
    concludes: bool = False
    """Whether the figure shows the outcome, and so comes last there."""
    notation: Text = ""
    """How to read the steps, where the caption of `printed` says that on paper."""
    frame_caption: Text = ""
    """The caption of the steps' frames, if there is no figure or if its caption is true only of the outcome."""


@frozen
class Markdown:
    """A user's own Markdown, which is parsed into the other blocks before any writer sees it."""

    source: str
    maths: bool = False
    """Whether `$...$` and `$$...$$` are LaTeX maths."""
    folder: Path | None = None
    """Images in or below this folder are embedded."""


@frozen
class Comparison:
    """One condition of a rule, such as `age < 30`."""

    attribute: str
    operator: str
    """`<`, `<=`, `>`, `>=`, `=` for a category, or `is` and `is not` for the value `missing`."""
    value: str


@frozen
class Attribute:
    """An input of a `RuleSet`, with the values that it may take."""

    name: str
    description: str
    categories: Sequence[str] = ()
    least: str | None = None
    most: str | None = None


@frozen
class RuleSet:
    """A classifier, which becomes a Prolog listing and an attached program."""

    target: str
    attributes: Sequence[Attribute]
    rules: Sequence[tuple[Sequence[Comparison], str]]
    """Conditions and class."""
    tests: Sequence[Sequence[tuple[Comparison, int | None]]]
    """The tree's inner nodes, root first. Each branch leads to a test by index, or to a leaf (None)."""


@frozen
class Program:
    """A Prolog program, which is attached to the document. Its `main` prints what it finds."""

    listed: str
    """The part that the document shows."""
    source: str


Block = (
    Heading
    | Paragraph
    | Bullets
    | Table
    | Figure
    | Listing
    | Quote
    | Result
    | Steps
    | Markdown
    | RuleSet
    | Program
    | Beside
    | Together
    | Fitted
    | InLanguage
    | Room
    | SpareRoom
    | PageBreak
)


@frozen
class Runnable:
    """Python for a notebook to run, and what running it shows."""

    code: str
    shows: Sequence[Block] = ()


@frozen
class Document:
    title: str
    blocks: Sequence[Block]
    subtitle: str = ""
    cells: Sequence[Block | Runnable] = ()
    """The document's content for a notebook, where that differs from `blocks`."""
    language: str = "en"
    """A language tag, such as `de` or `pt-BR`."""
    exam: bool = False
    """Whether the title suits a cover, and every page has the title and "page 3 of 8"."""
    corner: str = ""
    """What every page of an exam has beside its title."""
    home: str = ""
    """The address of an index, which a web page links back to."""
    fillable: Mapping[str, Any] | None = None
    """If a web page is to be filled in, the data for its script."""
    searchable: bool = False
    """Whether a web page has a field that filters the rows of its tables."""
