"""A teacher's own words: Markdown with its maths and images, and replacements for fixed phrases."""

import re
from pathlib import Path

from renderers.document import Markdown, Text
from renderers.errors import RenderError
from runner.exercise.prose import markdown
from runner.reading.errors import Faults, quoted
from runner.reading.nodes import Scalar
from runner.spec.keys import DocumentKeys
from runner.spec.model import Section

Texts = list[tuple[Scalar, bool]]
"""Pieces of Markdown, each with whether its dollars mark maths."""

_FIELD = re.compile(r"\{\w*\}")


def of_section(section: Section) -> Texts:
    asked = [text for part in section.parts for text in part.question.texts()]
    return [(text, section.maths) for text in (section.keys.instructions, section.keys.statement, *asked) if text]


def of_cover(keys: DocumentKeys) -> Texts:
    return [(keys.instructions, bool(keys.maths))] if keys.instructions else []


def check(keys: DocumentKeys, texts: Texts, faults: Faults) -> None:
    for english, replacement in keys.phrases.items():
        known = _FIELD.findall(english)
        for field in _FIELD.findall(replacement):
            if field not in known:
                advice = f"it has {', '.join(known)}" if known else "it has no fields"
                faults.add(keys.place("phrases", english), f"{quoted(english)} has no {field} to fill in; {advice}")
    for text, maths in texts:
        if (maths and "$" in text) or "![" in text:
            _check_markdown(text, maths, faults)


def _check_markdown(text: Scalar, maths: bool, faults: Faults) -> None:
    from renderers.readers import user_markdown

    try:
        user_markdown.check(markdown(text, maths))
    except RenderError as error:
        above = text.split("\n")[: error.line - 1]
        faults.add(text.inside(sum(len(line) + 1 for line in above) + error.column - 1), str(error))


def images(texts: Texts) -> list[Path]:
    """The image files that the texts embed."""
    from renderers.readers import user_markdown

    named = [path for text, maths in texts if "![" in text for path in user_markdown.images(markdown(text, maths))]
    return [path for path in named if path.is_file()]


def inline(text: Markdown) -> Text:
    """Markdown that stands within a line."""
    from renderers.readers import user_markdown

    return user_markdown.inline(text)
