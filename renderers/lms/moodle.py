"""A quiz as Moodle XML: a category for each group, and a cloze question for each item that has gaps."""

import re
from base64 import b64encode
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from xml.etree.ElementTree import Element

from renderers.lms.markup import guarded
from renderers.lms.quiz import PICTURE, Gap, Item, Quiz, add, decimal, filled, pictures_in, short_name, xml

_MOST_MARKS = 99_999
"""What Moodle's database holds."""
_WIDEST = 60
_ESCAPES = str.maketrans(
    {"&": "&#38;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "\\": "&#92;", "}": "\\}", "#": "\\#", "@": "&#64;"}
)
"""Moodle parts a blank's answers at `~`, `#` and `}`, and then decodes their entities."""


def write(quiz: Quiz) -> bytes:
    root = Element("quiz")
    for group in quiz.groups:
        path = "/".join(_category(name) for name in (quiz.title, group.name) if name)
        add(add(root, "question", type="category"), "category/text", f"$course$/top/{path}")
        for item in group.items:
            _question(root, item, quiz.pictures)
    return xml(root)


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


def _category(name: str) -> str:
    """A slash is doubled, and kept apart from the one that ends the name."""
    return re.sub("/$", "/ ", re.sub("^/", " /", short_name(name).replace("/", "//")))


def _question(root: Element, item: Item, pictures: Mapping[str, bytes]) -> None:
    kind = "cloze" if item.gaps else "description" if item.points is None else "essay"
    question = add(root, "question", type=kind)
    weights = whole_weights(item)
    add(question, "name/text", short_name(item.name) + (f" [{decimal(item.points)}]" if item.points else ""))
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
    """Moodle makes a box as wide as its longest answer, so each gets a wrong one of the full width."""
    width = min(gap.width, _WIDEST)
    if gap.options:
        kind = _layout(gap)
        shown = [guarded(option.text) if kind == "MULTICHOICE" else option.html for option in gap.options]
        answers = ["=" * option.right + _escaped(html) for option, html in zip(gap.options, shown, strict=True)]
    elif gap.numbers:
        kind = "NUMERICAL"
        answers = [*(f"={value}:{tolerance}" for value, tolerance in gap.numbers), "%0%" + "0.".ljust(width, "0")]
    else:
        kind = "SHORTANSWER_C" if gap.cased else "SHORTANSWER"
        answers = [*("=" + _escaped(text).replace("*", "\\*") for text in gap.texts), "%0%" + "?" * width]
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _layout(gap: Gap) -> str:
    if gap.several:
        return "MULTIRESPONSE_H" if gap.in_table else "MULTIRESPONSE"
    return "MULTICHOICE" if gap.in_table else "MULTICHOICE_V"


def _escaped(answer: str) -> str:
    return re.sub("^[=%]", lambda found: f"&#{ord(found[0])};", answer.translate(_ESCAPES))
