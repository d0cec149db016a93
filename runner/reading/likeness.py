"""Names that people mean to be the same."""

import re
import unicodedata
from collections.abc import Collection


def loosely(text: str) -> str:
    """A name without the differences that people do not mean: letter case, spaces, and how a letter is stored."""
    seen = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(seen.casefold().replace("_", " ").split())


def tightened(text: str) -> str:
    """With single spaces between words, and none beside punctuation."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(text.split()))


def alike(text: str, names: Collection[str]) -> str | None:
    """The name as typed or, failing that, the only one that is loosely the same."""
    if text in names:
        return text
    wanted = loosely(text)
    close = [name for name in names if loosely(name) == wanted]
    return close[0] if len(close) == 1 else None
