"""Finding names that are probably misspellings of others. The callers say which names to compare, and report."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from runner.reading.errors import nearest, quoted
from runner.reading.likeness import N, appearance, difference, loosely

LONGEST_NAME = 60
_MOST_COMPARED = 30


def edit_between(one: str, other: str) -> tuple[Literal["added", "changed", "swapped", None], int]:
    """The single edit that tells two words apart, if any, and its index: `sunny` and `suny` give ("added", 3)."""
    short, long = sorted((one, other), key=len)
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    if len(short) < len(long):
        return "added" if short[at:] == long[at + 1 :] else None, at
    if short[at + 1 :] == long[at + 1 :]:
        return "changed", at
    return "swapped" if short[at:] == long[at : at + 2][::-1] + long[at + 2 :] else None, at


def one_letter_apart(one: str, other: str) -> bool:
    """Whether at most a letter after the first is changed, added or dropped, as in `rain` and `Rein`."""
    edit, at = edit_between(one.casefold(), other.casefold())
    return (one + other).casefold().isalpha() and at > 0 and edit in ("added", "changed")


def misspelling_of(name: str, known: Sequence[str]) -> str | None:
    """The known name that this word was probably meant to be. A different last letter, as in `RoomB`, is no slip."""
    if not name.isalpha() or len(name) < 3:
        return None
    others = [other for other in known if other[:-1] != name[:-1] and loosely(other) != loosely(name)]
    swapped = next((other for other in others if edit_between(name, other)[0] == "swapped"), None)
    return swapped or (nearest(name, others, likeness=0.8) if len(name) > 3 else None)


def near_misses(counts: Mapping[N, int]) -> Iterator[tuple[N, N]]:
    """Pairs of a likely slip and the name that it was meant to be, from how often each name of one sort is used.

    `suny` beside `sunny` is one, and so is `Red` beside `red`. `S1` and `S2`, `cat` and `car` are names of their own.
    Give it names of one sort only, such as the values of one column. Of two equally common names the later is the slip.
    """
    names = sorted((name for name in counts if len(name) <= LONGEST_NAME), key=lambda name: -counts[name])
    letters = Counter(name.isupper() for name in names if len(name) == 1 and name.isalpha())
    both_cases_meant = min(letters[True], letters[False]) > 1
    spellings = Counter(name.casefold() for name in names if len(name) == 2)  # AA, Aa and aa are three names
    by_look: dict[str, N] = {}
    by_stem: dict[str, list[N]] = {}
    for name in names:
        case_matters = both_cases_meant if len(name) == 1 else spellings[name.casefold()] > 2
        look = appearance(name) if case_matters else _without_case(name)
        if (twin := by_look.setdefault(look, name)) is not name:
            yield name, twin
        elif look.isalpha():
            stems = [look, *(look[:i] + look[i + 1 :] for i in range(len(look)))]
            close = (other for stem in stems for other in by_stem.get(stem, ())[:_MOST_COMPARED])
            mistyped = (other for other in close if _is_mistyped(look, _without_case(other), counts[other]))
            if counts[name] == 1 and (meant := next(mistyped, None)):
                yield name, meant
            for stem in stems:
                by_stem.setdefault(stem, []).append(name)


def near_pairs(counts: Mapping[N, int]) -> Iterator[tuple[N, N]]:
    """As `near_misses`, but also finds a slip that is used more than once. `counts` has the commonest first."""
    return chain(near_misses(counts), near_misses(dict.fromkeys(counts, 1)))


def two_names(sort: str, slip: str, meant: str, line: int) -> str:
    """The message for a `slip` that is nearly the name `meant` on that line. `sort` is a plural, as "actions"."""
    hidden = f" ({difference(slip, meant)})" if appearance(slip) == appearance(meant) else ""
    told = f"{quoted(slip)} and {quoted(meant)} on line {line} are read as two {sort}{hidden}"
    return f"{told}; if they are one, write {quoted(meant)} here"


def _without_case(name: str) -> str:
    return loosely(appearance(name))


def _is_mistyped(rare: str, usual: str, uses: int) -> bool:
    """Whether a word that is used once is likely a slip for one that is used `uses` times.

    Two swapped letters, or one too many or too few inside a word, seldom make another word. A changed letter
    (`house`, `horse`) or ending (`plane`, `planet`) often does, so it counts only against a long and common word.
    """
    short, long = sorted((rare, usual), key=len)
    edit, at = edit_between(rare, usual)
    common = len(usual) >= 5 and uses >= 3 and at > 0
    if edit == "added":
        return common or (len(short) >= 4 and at > 0 and (at < len(short) or long[at] == long[at - 1]))
    if edit == "swapped":
        return len(short) >= 4 or (len(short) == 3 and uses > 1)
    return edit == "changed" and common and at < len(short) - 1
