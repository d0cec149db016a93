"""A quiz as Moodle XML: a category for each group, and a cloze question for each item that has gaps."""

import re
from base64 import b64encode
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from renderers.lms.markup import inert_text
from renderers.lms.quiz import (
    PICTURE,
    Gap,
    Group,
    Item,
    Quiz,
    add,
    decimal,
    filled,
    fingerprint,
    pictures_in,
    short_name,
    xml,
)

_MOST_MARKS = 99_999
"""What Moodle's database holds."""
_WIDEST = 60
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "}": "\\}", "#": "\\#"})
"""Moodle ends an answer at a `~`, `#` or `}` that follows no backslash, and then decodes its entities.

Some versions do so even within an entity such as `&#92;`, so only named ones are safe, and `~` has no name.
"""


def write(quiz: Quiz) -> bytes:
    """The XML. Moodle adds an import to any category of the same name, so the top one's name has a fingerprint."""
    top = _category(quiz.title)
    return _bank(quiz, f"{top} ({fingerprint(_bank(quiz, top))})")


def can_type(gap: Gap) -> bool:
    return not any("~" in text for text in gap.texts)


def is_scaled(item: Item) -> bool:
    """Whether the item's mark in Moodle differs from its points: a cloze question is out of the sum of its weights."""
    return bool(item.gaps) and sum(whole_weights(item).values()) != item.points


def whole_weights(item: Item) -> dict[str, int]:
    """Moodle takes only whole weights. Where the points are not, they are counted in hundredths or less."""
    total = sum(item.weights.values())
    if not total:
        return dict.fromkeys(item.weights, 1)
    scale = Fraction(1 if all(weight.denominator == 1 for weight in item.weights.values()) else 100)
    while scale * min(filter(None, item.weights.values())) < 1:
        scale *= 10
    while scale * total > _MOST_MARKS:
        scale /= 10
    running = [0, *(round(scale * so_far) for so_far in accumulate(item.weights.values()))]
    return {name: after - before for name, (before, after) in zip(item.weights, pairwise(running), strict=True)}


def _bank(quiz: Quiz, top: str) -> bytes:
    root = Element("quiz")
    for group in quiz.groups:
        add(add(root, "question", type="category"), "category/text", f"$course$/top/{top}{_below_top(group)}")
        for item in group.items:
            _question(root, item, quiz.pictures)
    return xml(root)


def _below_top(group: Group) -> str:
    """A random question starts at 1 mark. The quiz's editor shows its category's name beside that mark."""
    if not group.name:
        return ""
    return f"/{_category(group.name)}{_worth(group.items[0], must_be_set=True) if group.drawn else ''}"


def _worth(item: Item, must_be_set: bool) -> str:
    if item.points is None:
        return ""
    return f" [{'set the mark to ' * must_be_set}{decimal(item.points)}]"


def _category(name: str) -> str:
    """A slash is doubled, and kept apart from the one that ends the name."""
    return re.sub("/$", "/ ", re.sub("^/", " /", short_name(name).replace("/", "//")))


def _question(root: Element, item: Item, pictures: Mapping[str, bytes]) -> None:
    kind = "cloze" if item.gaps else "description" if item.points is None else "essay"
    question = add(root, "question", type=kind)
    weights = whole_weights(item)
    add(question, "name/text", short_name(item.name) + _worth(item, is_scaled(item)))
    _html(question, "questiontext", filled(item.html, lambda name: _blank(item.gaps[name], weights[name])), pictures)
    _html(question, "generalfeedback", item.feedback, pictures)
    add(question, "defaultgrade", decimal(item.points or Fraction(0)))
    if kind == "essay":
        add(question, "responseformat", "editor")
        add(question, "responserequired", "1")
        add(question, "responsefieldlines", "10")
        add(question, "attachments", "0")
        _html(question, "graderinfo", item.feedback, pictures)
        _html(question, "responsetemplate", "", pictures)


def _html(question: Element, tag: str, html: str, pictures: Mapping[str, bytes]) -> None:
    element = add(question, tag, format="html")
    add(element, "text", html.replace(PICTURE, "@@PLUGINFILE@@/"))
    for name in pictures_in(html):
        add(element, "file", b64encode(pictures[name]).decode(), name=name, path="/", encoding="base64")


def _blank(gap: Gap, weight: int) -> str:
    """A number is typed as text: a `NUMERICAL` blank reads `6/7` as 6, and takes neither `0,5` nor `−3`.

    Moodle makes a box as wide as its longest answer, so each gets a wrong one of the full width.
    """
    if gap.options:
        kind = _layout(gap)
        shown = [inert_text(option.text) if kind == "MULTICHOICE" else option.html for option in gap.options]
        answers = [
            _answer(html.replace("~", "&#126;"), option.right, int(100 * gap.penalty))
            for option, html in zip(gap.options, shown, strict=True)
        ]
        answers += [_answer(gap.abstention.replace("~", "&#126;"), False)] if gap.penalty else []
    else:
        kind = "SHORTANSWER_C" if gap.cased else "SHORTANSWER"
        patterns = [*(text.replace("*", "\\*") for text in gap.texts), *(f"{start}*" for start in gap.starts)]
        answers = [*(_answer(each, True) for each in patterns), "%0%" + "?" * min(gap.width, _WIDEST)]
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _layout(gap: Gap) -> str:
    if gap.several:
        return "MULTIRESPONSE_H" if gap.in_table else "MULTIRESPONSE"
    return "MULTICHOICE" if gap.in_table else "MULTICHOICE_V"


def _answer(text: str, right: bool, percent_lost: int = 0) -> str:
    """A space, which Moodle trims, keeps a last `\\` or `&` from escaping the mark that ends the answer."""
    share = "=" if right else f"%{-percent_lost}%" * bool(percent_lost or text.startswith(("=", "%")))
    return share + text.translate(_ESCAPES) + " " * text.endswith(("\\", "&"))
