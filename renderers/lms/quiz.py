"""A quiz, independent of Moodle and Canvas. Its HTML has a marker for each gap, and before each picture's name."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from renderers.frozen import frozen
from renderers.writers.base import printable

PICTURE = "\1"
"""Like the mark of a gap, it is a control character, which no user's text keeps."""
_LONGEST_NAME = 200


class Option(NamedTuple):
    """One choice that a gap offers."""

    html: str
    text: str
    right: bool


@frozen
class Gap:
    """A blank. Every one can be typed in; one that has `options` can be chosen from instead."""

    texts: Sequence[str]
    """Every accepted entry. The first is shown as the answer."""
    width: int
    """In characters."""
    cased: bool = False
    """Whether letter case tells its names apart."""
    starts: Sequence[str] = ()
    """The first digits of a long decimal, such as `0.3333333333`. What a calculator adds to them is right too."""
    spare: bool = False
    """Whether it should stay empty, as a row past the end of a trace should."""
    options: Sequence[Option] = ()
    several: bool = False
    in_table: bool = False
    penalty: Fraction = Fraction(0)
    """The share of its points that a wrong option costs."""
    abstention: str = ""
    """With a penalty, the text of a last option that costs nothing, since a ticked circle cannot be cleared."""


@frozen
class Item:
    """Gaps to fill in. Without any it is an essay, or if it has no points at all, only text."""

    name: str
    html: str
    points: Fraction | None = None
    feedback: str = ""
    gaps: Mapping[str, Gap] = field(default_factory=dict)
    weights: Mapping[str, Fraction] = field(default_factory=dict)
    """The points of each gap."""


@frozen
class Group:
    """A set of items, such as one question's variants."""

    name: str
    """Empty for items that stand in the quiz itself."""
    items: Sequence[Item]
    drawn: bool = False
    """Whether a student gets just one of its items."""


@frozen
class Quiz:
    title: str
    groups: Sequence[Group]
    pictures: Mapping[str, bytes]


def gap_mark(name: str) -> str:
    """The marker that stands for a gap in an item's HTML."""
    return f"\0{name}\0"


def filled(html: str, fill: Callable[[str], str]) -> str:
    """The HTML with `fill(name)` in place of each gap's marker."""
    return re.sub("\0(.*?)\0", lambda found: fill(found[1]), html)


def pictures_in(html: str) -> list[str]:
    return list(dict.fromkeys(re.findall(f'{PICTURE}([^"]+)', html)))


def short_name(name: str) -> str:
    return " ".join(printable(name).split())[:_LONGEST_NAME]


def fingerprint(content: bytes) -> str:
    """Six characters that tell one export from another. They say nothing of the answers."""
    return sha256(content).hexdigest()[:6]


def decimal(points: Fraction) -> str:
    return f"{float(points):.7f}".rstrip("0").removesuffix(".")


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Adds nested elements, such as `name/text`. The innermost has the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def xml(root: Element) -> bytes:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()
