"""Names of one sort, such as the values of a column, of which some may be misspellings of others."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from runner.basics.numbers import Number
from runner.reading.misspellings import edit_between, near_misses
from runner.topics.learning.problem.attributes import as_number

_WHOLE = re.compile(r"([-+−]?(?:0|[1-9][0-9]{0,30}))(?:[.,]0*)?")
_STRAY_MARKS = re.compile(r"""^["'“”„‘’«]+|["'“”‘’».]+$|(?<=[^\W\d])[-.'’](?=[^\W\d])""")
_COMMON = 4
_MOST_COMPARED = 2000
_MOST_COMMON = 50


def whole_number(text: str) -> int | None:
    """The value of `1`, `1.0` or `+1`. With a leading zero, as in `01`, a text is a code and has none."""
    match = _WHOLE.fullmatch(text)
    return int(match[1].replace("−", "-")) if match else None


def respellings(counts: Mapping[str, int]) -> list[tuple[str, str]]:
    """Pairs of a likely slip and the name that it may stand for, from how often each name is used.

    Besides `near_misses`, these are one number spelled two ways, and names that differ in quotes, stops or hyphens.
    """
    found = {}
    first: dict[Number | str, str] = {}
    for name, _ in Counter(counts).most_common(_MOST_COMPARED):
        value = as_number(name)
        key = _STRAY_MARKS.sub("", name) or name if value is None else value
        if first.setdefault(key, name) != name:
            found[name] = first[key]
    words = {key: counts[name] for key, name in first.items() if isinstance(key, str)}
    common = [word for word, count in words.items() if count >= _COMMON][:_MOST_COMMON]
    changed = [(word, usual) for word in words if words[word] == 1 for usual in common if _is_changed(word, usual)]
    return list((found | {first[slip]: first[usual] for slip, usual in [*changed, *near_misses(words)]}).items())


def nearly(text: str, names: Collection[str]) -> str | None:
    """The one of the known `names` that a new text may be a slip for."""
    pairs = respellings(dict.fromkeys(names, _COMMON) | {text: 1})
    return next((usual for slip, usual in pairs if slip == text), None)


def _is_changed(rare: str, usual: str) -> bool:
    """Whether a small letter after the first is changed, as in `Wesk` for `Weak`, but not `TypeA` and `TypeB`."""
    edit, at = edit_between(rare, usual)
    is_inside = edit == "changed" and len(rare) >= 4 and at > 0 and rare[at - 1].isalpha()
    return is_inside and rare[at].islower() and usual[at].islower()
