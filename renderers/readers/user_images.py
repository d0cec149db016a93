"""The pictures that a user's Markdown names. Only files in or below the spec's folder are read."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from renderers.document import Image

_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_MOST_BYTES = 20_000_000
_WIDEST, _TALLEST = 480, 420
"""In points."""
_SVG = "http://www.w3.org/2000/svg"
_XLINK = "http://www.w3.org/1999/xlink"
_ACTIVE = ("script", "foreignobject", "handler", "listener", "set", "iframe", "audio", "video", "discard")
_INSIDE = re.compile(r"#|data:image/(png|jpeg|gif);")
_FETCHES = re.compile(r"""@import[^;]*;?|(?:url|src|image|image-set)\((?!\s*['"]?(?:#|data:))[^)]*\)?""", re.IGNORECASE)

ElementTree.register_namespace("xlink", _XLINK)


class UnusableImage(Exception):
    """Says why an image stays a link."""


def is_local(target: str) -> bool:
    return not re.match(r"[A-Za-z][\w+.-]+:|//", target)


def located(target: str, folder: Path) -> Path:
    """The path that an image link names, with symbolic links resolved. The file need not exist."""
    named = folder / unquote(target)
    if named.suffix.lower() not in _SUFFIXES:
        raise UnusableImage("only PNG, JPEG and SVG are embedded")
    try:
        inside = named.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        raise UnusableImage("there is no such file") from None
    if not inside:
        raise UnusableImage("it is not in or below the spec's folder")
    return named


def load(path: Path) -> Image:
    try:
        if not path.is_file():
            raise UnusableImage("there is no such file")
        if path.stat().st_size > _MOST_BYTES:
            raise UnusableImage(f"it is larger than {_MOST_BYTES // 10**6} MB")
        return _decoded(path.read_bytes())
    except OSError as error:
        raise UnusableImage(f"it cannot be read: {error.strerror}") from None


@lru_cache(maxsize=16)
def _decoded(content: bytes) -> Image:
    from renderers import typesetting

    format = "png" if content.startswith(b"\x89PNG") else "jpg" if content.startswith(b"\xff\xd8") else "svg"
    image = Image(_inert(content) if format == "svg" else content, format, 0, 0)
    size = typesetting.natural_size(image)
    if not size or not min(size) > 0:
        raise UnusableImage("the file is damaged")
    scale = min(1, _WIDEST / size[0], _TALLEST / size[1])
    return replace(image, width=max(size[0] * scale, 1), height=max(size[1] * scale, 1))


def _inert(content: bytes) -> bytes:
    """An SVG without anything that would run a script or fetch a file."""
    try:
        root = ElementTree.fromstring(content)
        if root.tag not in ("svg", f"{{{_SVG}}}svg"):
            raise UnusableImage("it is not a PNG, JPEG or SVG file")
        _remove_active_content(root)
        root.set("xmlns", _SVG)
        return bytes(ElementTree.tostring(root, encoding="utf-8"))
    except (ElementTree.ParseError, RecursionError, ValueError, LookupError):
        raise UnusableImage("it is not a PNG, JPEG or SVG file, or is damaged") from None


def _remove_active_content(element: ElementTree.Element) -> None:
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    for name, value in list(element.attrib.items()):
        local = name.rpartition("}")[2].lower()
        if local.startswith("on") or local == "base" or (local in ("href", "src") and not _INSIDE.match(value)):
            del element.attrib[name]
        else:
            element.set(name, _without_fetches(value))
    if element.tag == "style":
        element.text = _without_fetches("".join(element.itertext()))
        element[:] = []
    for child in list(element):
        name = child.tag.removeprefix(f"{{{_SVG}}}").lower()
        if name in _ACTIVE or name.startswith(("{", "animate")):
            element.remove(child)
        else:
            _remove_active_content(child)


def _without_fetches(css: str) -> str:
    """A backslash could spell `url` in disguise."""
    return _FETCHES.sub("none", css.replace("\\", ""))
