"""Filling in the template of a page: the built-in `workings.html`, or a user's own, which may extend it."""

import re
import traceback
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from renderers import TEMPLATES, template
from renderers.document.phrases import words
from renderers.errors import RenderError
from renderers.writers.html.body import ContentsEntry

if TYPE_CHECKING:
    from jinja2 import Environment

_LONG_BODY = 20_000


def filled(values: Mapping[str, Any], own: Path | None) -> str:
    """The built-in template has only names and blocks, so that a usual run need not load Jinja."""
    given = {
        **values,
        "_cover": Markup(' class="cover"' if values["exam"] else ""),
        "_header": _header(values),
        "_script": values["script"] and Markup("<script>{}</script>").format(values["script"]),
    }
    if not own:
        return re.sub(r"{{ (\w+) }}|{%.*?%}", lambda tag: escape(given.get(tag[1], "")), template("workings.html"))
    try:
        return _environment(own.parent).get_template(own.name).render(given)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        inside = [frame.lineno for frame in frames if frame.filename.endswith(own.name)]
        line = getattr(error, "lineno", None) or (inside or [1])[-1] or 1
        raise RenderError(f"the template fails: {error}; it is given {', '.join(values)}", str(own), line) from None


def _header(values: Mapping[str, Any]) -> Markup:
    home = '<a class="home" href="{home}">{all}</a>\n' if values["home"] else ""
    subtitle = '<p class="subtitle">{subtitle}</p>' if values["subtitle"] else ""
    header = Markup(f'{home}<h1 dir="auto">{{title}}</h1>\n{subtitle}\n')
    header = header.format(**values, all=words("All documents") if home else "")
    if len(values["outline"]) > (1 if len(values["body"]) > _LONG_BODY else 2):
        header += Markup('<nav aria-label="{}"><ul>\n{}</ul></nav>\n').format(
            words("Contents"), _links(values["outline"])
        )
    return header


def _links(entries: Sequence[ContentsEntry]) -> Markup:
    def link(entry: ContentsEntry) -> Markup:
        about = entry.about and Markup(' <span dir="auto">{}</span>').format(entry.about)
        below = Markup("<ul>{}</ul>").format(_links(entry.below)) if entry.below else ""
        return Markup('<li><a href="#{}">{}</a>{}{}</li>\n').format(entry.anchor, entry.heading, about, below)

    return Markup().join(map(link, entries))


@cache
def _environment(folder: Path) -> "Environment":
    from jinja2 import FileSystemLoader, StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    loader = FileSystemLoader([folder, TEMPLATES])
    return SandboxedEnvironment(loader=loader, autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
