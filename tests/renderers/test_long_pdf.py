"""A long PDF is typeset in parts. Poppler and PDFium must find in it what they find in one that is typeset whole."""

import re
import subprocess
from io import BytesIO

import pypdfium2
import pytest
from pypdf import PdfReader

from renderers import document as d
from renderers.writers import paged
from tests.helpers import tool
from tests.renderers.readers import pages, written

PROBLEMS = 4


def problem(number):
    link = d.Link(f"Link{number}", f"https://example.org/{number}")
    table = d.Table([f"Head{number}", "Value"], [[f"Row{number}.{row}", str(row)] for row in range(45)])
    return [d.Heading(f"Problem{number}", 1), d.Paragraph(["See ", link]), d.Heading(f"Question{number}", 2), table]


def whole_and_joined(monkeypatch, exam):
    blocks = [block for number in range(PROBLEMS) for block in [d.PageBreak()] * exam + problem(number)]
    fields = {"title": "Paper", "exam": exam, "corner": "Version B"}
    whole = written("pdf", *blocks, **fields)
    monkeypatch.setattr(paged, "_LONG", 0)
    monkeypatch.setattr(paged, "_PART", paged.PAGE)
    joined = written("pdf", *blocks, **fields)
    assert joined != whole and joined == written("pdf", *blocks, **fields)
    return whole, joined


def tagged_text(pdf, tmp_path):
    """The tree of tags with the text under each, less their attributes."""
    (path := tmp_path / "document.pdf").write_bytes(pdf)
    tree = subprocess.run([tool("pdfinfo"), "-struct-text", path], capture_output=True, text=True, check=True).stdout
    return [re.sub(r" <\w+>|:$|Object \d+ 0", "", line) for line in tree.splitlines() if not re.match(r" */", line)]


def test_an_exam_in_parts_looks_the_same_and_has_the_same_tags(monkeypatch, tmp_path):
    whole, joined = whole_and_joined(monkeypatch, exam=True)
    for one, other in zip(*map(pypdfium2.PdfDocument, (whole, joined)), strict=True):
        assert bytes(one.render().buffer) == bytes(other.render().buffer)
    tags = tagged_text(joined, tmp_path)
    assert tags == tagged_text(whole, tmp_path) and any("Row3.44" in line for line in tags)


@pytest.mark.parametrize("exam", [False, True])
def test_the_parts_are_numbered_bookmarked_and_linked_as_one(exam, monkeypatch):
    _, joined = whole_and_joined(monkeypatch, exam)
    texts = pages(joined)
    for number, text in enumerate(texts, 1):
        assert (f"page {number} of {len(texts)}" if exam else f"{number} / {len(texts)}") in text
        assert text.count("Paper") == (2 if number == 1 else 1)
    bookmarks = {each.get_title(): each.get_dest().get_index() for each in pypdfium2.PdfDocument(joined).get_toc()}
    assert len(bookmarks) == 2 * PROBLEMS and all(title in texts[page] for title, page in bookmarks.items())
    reader = PdfReader(BytesIO(joined), strict=True)
    listed = reader.root_object["/StructTreeRoot"]["/ParentTree"]["/Nums"]
    tags = {number: owned.get_object() for number, owned in zip(listed[::2], listed[1::2], strict=True)}
    links = [link for page in reader.pages for link in page.annotations or ()]
    assert [link["/A"]["/URI"][-1] for link in links] == [*map(str, range(PROBLEMS))]
    for link in links:
        assert any(
            isinstance(child, dict) and child.raw_get("/Obj") == link for child in tags[link["/StructParent"]]["/K"]
        )
    for page in reader.pages:
        assert {tag.get_object().get("/Pg") for tag in tags[page["/StructParents"]]} == {page.indirect_reference}


def test_a_link_in_a_heading_that_repeats_works_on_each_page(monkeypatch):
    monkeypatch.setattr(paged, "_LONG", 0)
    monkeypatch.setattr(paged, "_PART", paged.PAGE)
    table = d.Table([d.Link("Head", "https://example.org/"), "Value"], [[f"Row{row}", "1"] for row in range(60)])
    joined = PdfReader(BytesIO(written("pdf", d.Heading("One", 1), table, d.Heading("Two", 1), table)))
    assert [[link["/A"]["/URI"] for link in page.annotations] for page in joined.pages] == [
        ["https://example.org/"]
    ] * 4


def test_a_part_with_no_text_keeps_its_page(monkeypatch):
    blocks = [d.Room(25), d.Room(25), d.PageBreak(), d.Room(3)]
    whole = pages(written("pdf", *blocks, exam=True))
    monkeypatch.setattr(paged, "_LONG", 0)
    monkeypatch.setattr(paged, "_PART", paged.PAGE)
    assert len(pages(written("pdf", *blocks, exam=True))) == len(whole) == 3
