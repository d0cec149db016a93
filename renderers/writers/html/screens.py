"""The scripts of the pages that are filled in on a screen: the sheet, and the practice page."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from renderers import TEMPLATES, template
from renderers.document.phrases import words

_FOLDER = TEMPLATES / "screens"
_NAMES = [f"marking/{name}" for name in ("text", "names", "fractions", "numbers", "quantities", "name_lists")]
_FIELDS = ["elements", "fields", "figures"]
_TYPES = sorted(f"cell_types/{file.stem}" for file in (_FOLDER / "marking/cell_types").glob("*.js"))
"""Those that others extend start with an underscore, and so come first."""
_REPLAYS = sorted(f"replays/{file.stem}" for file in (_FOLDER / "marking/replays").glob("*.js"))
_ALGEBRA = [f"algebra/{name}" for name in ("tokens", "reading", "values", "comparing")]
_MARKING = [*_TYPES, "reader", "rules", *_ALGEBRA, *_REPLAYS, "scheme", "following", "verdicts", "diagnosis"]
MARKER = [*_NAMES, *(f"marking/{name}" for name in _MARKING)]
"""The files that mark, and that touch no page."""


def code(files: Iterable[str]) -> str:
    """The files share one scope."""
    return "\n".join(template(f"screens/{name}.js") for name in files)


def as_script(data: Any) -> str:
    """JSON that cannot end the element in which it stands."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def sheet_script(form: Mapping[str, Any], enhancing: str) -> str:
    said = {
        "advice": words(
            "You can fill in this sheet here. Your entries stay in this browser; save them as a file to hand them in."
        ),
        "save": words("Save answers"),
        "saved": words("Saved as {file}. Hand in that file."),
        "nameless": words("Saved as {file}, but without your name. Fill that in at the top, and save again."),
        "notKept": words("This browser does not keep your entries. Save them before you leave the page."),
    }
    return _script([*_NAMES, *_FIELDS, "sheet"], said, form, enhancing)


def practice_script(variants: list[Mapping[str, Any]], enhancing: str) -> str:
    said = {
        "advice": words(
            "Each entry is checked when you leave it or press Enter. ✓ is right. ✗ is wrong. "
            "(✓) is wrong, but follows from your own other entries. ? cannot be read."
        ),
        "right": words("Right"),
        "follows": words("Wrong, but it follows from your other entries"),
        "wrong": words("Wrong"),
        "wrongAt": words("Wrong from step {step}"),
        "partly": words("Only partly right"),
        "unread": words("Cannot be read"),
        "prose": words("This is not checked, so compare it with the working"),
        "partlyProse": words("The written part earns no points here."),
        "score": words("{earned} of {points}"),
        "mistake": words("First mistake: {where}."),
        "step": words("{blank}, step {step}"),
        "unreadAt": words("Cannot be read: {where}. In an exam, a grader would read it."),
        "another": words("Another variant"),
        "chooser": words("Variant"),
    }
    return _script([*MARKER, *_FIELDS, "feedback", "practice"], said, variants, enhancing)


def _script(files: list[str], said: dict[str, str], data: Any, enhancing: str) -> str:
    """The last file has `start(data)`. It calls `enhance`, the script of any page, once the sheet is in place."""
    shared = {
        "clear": words("Clear"),
        "sure": words("Remove all your entries from this sheet?"),
        "scratch": words("Room for your own working, which is not marked"),
        "crossing": words("To cross out a branch of a tree, click it."),
        "none": words("none"),
    }
    body = f'"use strict";\n{code(files)}\nstart(data);'
    arguments = f"{as_script(shared | said)}, {as_script(data)}, () => {{\n{enhancing}}}"
    return f"((words, data, enhance) => {{\n{body}\n}})({arguments});\n"
