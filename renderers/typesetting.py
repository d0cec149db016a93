"""Running Typst, for PDF and for PNG figures. It is given text only as string literals, and no user's path."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import field, replace
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, cast

import typst

from renderers.document import Image
from renderers.figures.canvas import Drawing
from renderers.frozen import frozen
from renderers.render_context import SIGNATURE, file_name

_MOST_NAMED = 8
_MAIN = '#import "definitions.typ"\n#eval(read("body.typ"), mode: "markup", scope: dictionary(definitions))'


@frozen
class TypstSource:
    """A document, given so that Typst can reuse what it laid out for an earlier one in this process.

    Typst reuses a layout if the content, its place in the source and all styles in force are the same. The body goes
    through `eval`, which gives all of it one place. So a paragraph that two variants share is laid out once.
    """

    definitions: str
    body: str
    images: Sequence[Image] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    """Values that the definitions read with `json("NAME.json")`. Unlike a variable, such a value is in no style."""

    def given(self, **data: Any) -> "TypstSource":
        return replace(self, data={**self.data, **data})

    def files(self) -> dict[str, str]:
        data = {f"{name}.json": json.dumps(value, ensure_ascii=False) for name, value in self.data.items()}
        return {"main.typ": _MAIN, "definitions.typ": self.definitions, "body.typ": self.body, **data}


def literal(text: str) -> str:
    """The text as a Typst string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", r"\n").replace("\r", r"\r")
    return f'"{escaped}"'


def breakable(text: str) -> str:
    """A literal in which a very long word may break, so that it stays on the page."""
    return literal(re.sub(r"\S{32}(?=\S)", "\\g<0>\u200b", text) if len(text) > 32 else text)


def image(sheet: Drawing, alt: str, width: float) -> str:
    return f'image(bytes({literal(sheet.svg(alt))}), format: "svg", alt: {literal(alt)}, width: {width:.1f}pt)'


def picture(own: Image) -> str:
    """A user's image, whose content is among the files that Typst is given."""
    return f"image({literal(file_name(own))}, alt: {literal(own.text)}, width: {own.width:.1f}pt)"


def pdf(source: TypstSource) -> bytes:
    with _compiler(source) as compiler:
        return cast(bytes, compiler.compile(format="pdf"))


def forget_layouts() -> None:
    """Frees the memory of what was laid out. Typst keeps a layout until ten later documents have not used it."""
    for _ in range(11):
        pdf(TypstSource("", ""))


@lru_cache(maxsize=64)
def standalone(shown: Drawing | Image, format: Literal["pdf", "png"], pixels_per_inch: int = 240) -> bytes:
    """A figure's sheet or an image, as a file of its own."""
    body, images = (picture(shown), [shown]) if isinstance(shown, Image) else (image(shown, "", shown.on_page[0]), [])
    page = f'#set document(date: none, author: "{SIGNATURE}")\n#set page(width: auto, height: auto, margin: 0pt)'
    with _compiler(TypstSource("", f"{page}\n#{body}", images)) as compiler:
        return cast(bytes, compiler.compile(format=format, ppi=pixels_per_inch))


def query(source: TypstSource, label: str) -> list[Any]:
    """The values of the metadata that has this label, once the pages are laid out."""
    with _compiler(source) as compiler:
        return list(json.loads(compiler.query(label, field="value")))


def located(source: TypstSource, label: str) -> list[tuple[Any, int, float, float]]:
    """Like `query`, with each value's page, and its x and y in points."""
    row = "let at = it.location().position(); (it.value, at.page, at.x.pt(), at.y.pt())"
    with _compiler(source) as compiler:
        return [*map(tuple, json.loads(compiler.eval(f"query({label}).map(it => {{ {row} }})")))]


def natural_size(own: Image) -> tuple[float, float] | None:
    """In points. None if the image cannot be decoded."""
    shown = f"image({literal(file_name(own))})"
    source = f"#context [#metadata(measure({shown}).values().map(side => side.pt()))<size>]"
    try:
        [(width, height)] = query(TypstSource("", source, [own]), "<size>")
    except (typst.TypstError, RuntimeError):
        return None
    return width, height


def glyph_warnings(text: str) -> list[str]:
    """Warnings of the characters that no installed font has."""
    missing = _missing("".join(sorted(c for c in set(text) if not c.isascii() and c.isprintable())))
    named = ", ".join(f"{c} (U+{ord(c):04X})" for c in missing[:_MOST_NAMED])
    more = " and others" if len(missing) > _MOST_NAMED else ""
    advice = "they are printed as boxes until you install a font that has them, such as Noto"
    return [f"no font here has the glyphs {named}{more}; {advice}"] if missing else []


@cache
def _missing(characters: str) -> str:
    """Typst prints a missing glyph as a box, silently. Under PDF/A it fails, so halves of the text are tried there."""
    source = f"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#{literal(' '.join(characters))}"
    try:
        if characters:
            with _compiler(TypstSource("", source)) as compiler:
                compiler.compile(format="pdf", pdf_standards="a-2b")
        return ""
    except typst.TypstError:
        if len(characters) == 1:
            return characters
    found = _missing(characters[: len(characters) // 2])
    return found if len(found) > _MOST_NAMED else found + _missing(characters[len(characters) // 2 :])


@contextmanager
def _compiler(source: TypstSource) -> Iterator[typst.Compiler]:
    """Images are put in a folder of their own, which is all that Typst can then read."""
    files = {name: text.encode() for name, text in source.files().items()}
    if not source.images:
        yield typst.Compiler(cast(Any, files), font_paths=_fonts())
        return
    with TemporaryDirectory() as folder:
        for name, content in (files | {file_name(own): own.content for own in source.images}).items():
            Path(folder, name).write_bytes(content)
        yield typst.Compiler(Path(folder, "main.typ"), font_paths=_fonts())


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()
