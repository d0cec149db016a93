"""A long PDF that was typeset in parts, joined with its bookmarks, its links and its tags for screen readers.

A PDF's tags are one tree. Each page and each link has a number, under which the tree's `/ParentTree` lists its tags.
"""

import gc
from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, NameObject, NumberObject


def joined(parts: Sequence[bytes], margins: Callable[[int], bytes]) -> bytes:
    """`margins` typesets so many pages with only their heads and feet, which are laid over those of the parts."""
    with _read(parts[0]) as first:
        first.root_object.pop("/Metadata")  # it has this part's count of pages; the title is also kept elsewhere
        whole = PdfWriter(clone_from=first)
    for part in parts[1:]:
        with _read(part) as reader:
            _append(whole, reader)
        gc.collect()  # a part's objects refer to each other
    for page, margin in zip(whole.pages, PdfReader(BytesIO(margins(len(whole.pages)))).pages, strict=True):
        page.merge_page(margin)
        page.compress_content_streams()
    whole.write(buffer := BytesIO())
    return buffer.getvalue()


def _tags(root: Any) -> Any:
    return root["/StructTreeRoot"]


def _read(part: bytes) -> PdfReader:
    reader = PdfReader(BytesIO(part), strict=True)
    _tags(reader.root_object).pop("/IDTree", None)
    _make_plain(_tags(reader.root_object))
    return reader


def _make_plain(tag: Any) -> None:
    """Drops the borders of cells, which take most of the memory, and the ids of headings, which parts would share.

    A table's heading still says that it heads its column.
    """
    tag.pop("/ID", None)
    for attributes in tag.get("/A", ()):
        for name in ("/Headers", "/BorderColor", "/BorderStyle", "/BorderThickness"):
            attributes.pop(name, None)
    if telling := [attributes for attributes in tag.pop("/A", ()) if len(attributes) > 1]:
        tag[NameObject("/A")] = ArrayObject(telling)
    for child in tag.get("/K", ()):
        if isinstance(child := child.get_object(), dict):
            _make_plain(child)


def _append(whole: PdfWriter, part: PdfReader) -> None:
    tags, added = _tags(whole.root_object), _tags(part.root_object)
    start, taken = len(whole.pages), tags["/ParentTreeNextKey"]
    whole.append(part)
    if "/ParentTree" not in added:  # its pages have no text
        return
    for page, original in zip(whole.pages[start:], part.pages, strict=True):
        if (number := original.get("/StructParents")) is not None:
            page[NameObject("/StructParents")] = NumberObject(taken + number)
        for link in (each.get_object() for each in page.annotations or ()):
            if "/StructParent" in link:  # one in a table's repeated heading has no tag
                link[NameObject("/StructParent")] = NumberObject(taken + link["/StructParent"])
    (document,), (own,) = tags["/K"], added["/K"]
    for child in own.get_object()["/K"]:
        child.get_object()[NameObject("/P")] = document
    document.get_object()["/K"].extend(own.get_object()["/K"].clone(whole))
    listed = added["/ParentTree"]["/Nums"].clone(whole)
    for number, owned in zip(listed[::2], listed[1::2], strict=True):
        tags["/ParentTree"]["/Nums"].extend([NumberObject(taken + number), owned])
    tags[NameObject("/ParentTreeNextKey")] = NumberObject(taken + added["/ParentTreeNextKey"])
    whole.reset_translation(part)
