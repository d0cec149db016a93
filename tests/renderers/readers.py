"""Every format, read back with another library than the one that wrote it."""

import json
import re
import subprocess
import unicodedata
import zipfile
from html import unescape
from io import BytesIO
from xml.etree import ElementTree

import pypdfium2
from markdown_it import MarkdownIt
from pypdf import PdfReader

from renderers import document as d
from renderers.render_context import RenderContext
from runner.services.formats import FORMATS
from tests.helpers import tool

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def written(format, *blocks, **fields):
    return FORMATS[format].write(d.Document(fields.pop("title", "T"), blocks, **fields), RenderContext())


def untagged(html):
    return unescape(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]*>", "", html))


def rendered(markdown):
    return MarkdownIt("commonmark").enable("table").render(markdown)


def word_xml(content, part="document"):
    return ElementTree.fromstring(zipfile.ZipFile(BytesIO(content)).read(f"word/{part}.xml"))


def from_notebook(content):
    return "".join(
        untagged(rendered("".join(cell["source"]))).replace("\\$", "$")
        if cell["cell_type"] == "markdown"
        else "".join(untagged(output["data"]["text/html"]) for output in cell["outputs"])
        for cell in json.loads(content)["cells"]
    )


def pages(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


def by_pdfium(pdf):
    """A PDF's text, many times faster than by `pages`."""
    with pypdfium2.PdfDocument(pdf) as document:
        text = "".join(page.get_textpage().get_text_range() for page in document)
    return text.replace("\ufffe", "-")  # its sign for a hyphen that ends a line


READERS = {
    "md": lambda content: untagged(rendered(content.decode())),
    "html": lambda content: untagged(content.decode()),
    "pdf": lambda content: "".join(pages(content)),
    "docx": lambda content: "".join(word_xml(content).itertext()),
    "ipynb": from_notebook,
}


def squeezed(text):
    """Without spaces, and without what only a formula in plain text needs."""
    return re.sub(r"[\s\u200b/()_^]", "", unicodedata.normalize("NFKC", text).replace("⫫", "⊥⊥"))


def placed_words(pdf):
    """Each word of a PDF with its page, left, top and right, as Poppler sees them."""
    listed = subprocess.run([tool("pdftotext"), "-bbox", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    return [
        (unescape(word).strip("\u200e\u202a\u202b\u202c"), number, float(left), float(top), float(right))
        for number, page in enumerate(listed.split("<page ")[1:], 1)
        for left, top, right, word in re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" .*?>(.*?)</word>', page)
    ]


def place_of(word, pdf):
    return next(place[1:] for place in placed_words(pdf) if place[0] == word)


def compiled(files, folder, program="pdflatex", passes=1):
    """The PDF that LaTeX makes of the one `.tex` among the files."""
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / ("doc.tex" if name.endswith(".tex") else name)).write_bytes(content)
    for _ in range(passes):
        command = [tool(program), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "doc.tex"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=300)
        assert run.returncode == 0, run.stdout[-1500:]
    return (folder / "doc.pdf").read_bytes()


def typeset(document, folder, stem="doc", **options):
    rendering = RenderContext(stem)
    source = FORMATS["tex"].write(document, rendering)
    attached = {f"{rendering.folder}/{name}": content for name, content in rendering.attached.items()}
    return compiled({"doc.tex": source, **attached}, folder, **options)
