"""Telling a slip of the fingers from a name of its own."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from runner.reading.appearance import appearance
from runner.reading.errors import nearest
from runner.reading.likeness import loosely

N = TypeVar("N", bound=str)
_LONGEST_NAME = 60
_MOST_COMPARED = 30


def misspelling_of(name: str, known: Sequence[str]) -> str | None:
    """The known name that this word was probably meant to be. Names that differ only at the end are a series."""
    if not name.isalpha() or len(name) < 3:
        return None
    others = [other for other in known if other[:-1] != name[:-1] and loosely(other) != loosely(name)]
    swaps = {name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(min(len(name), 100) - 1)}
    swapped = next((other for other in others if other in swaps), None)
    return swapped or (nearest(name, others, likeness=0.8) if len(name) > 3 else None)


def near_misses(counts: Mapping[N, int]) -> Iterator[tuple[N, N]]:
    """Pairs of a likely slip and the name that it was meant to be, from how often each name of one sort is used.

    `suny` beside `sunny` is one, and so is `Red` beside `red`. `S1` and `S2`, `cat` and `car` are names of their own.
    Give it names of one sort only, such as the values of one column. Of two equally common names the later is the slip.
    """
    names = sorted((name for name in counts if len(name) <= _LONGEST_NAME), key=lambda name: -counts[name])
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


def _without_case(name: str) -> str:
    return loosely(appearance(name))


def _is_mistyped(rare: str, usual: str, uses: int) -> bool:
    """Whether a word that is used once is likely a slip for one that is used `uses` times.

    Two swapped letters, or one too many or too few inside a word, seldom make another word. A changed letter
    (`house`, `horse`) or ending (`plane`, `planet`) often does, so it counts only against a long and common word.
    """
    short, long = sorted((rare, usual), key=len)
    at = next((i for i, letter in enumerate(short) if letter != long[i]), len(short))
    common = len(usual) >= 5 and uses >= 3 and at > 0
    if len(short) < len(long):
        doubled = at > 0 and long[at] == long[at - 1]
        inside = len(short) >= 4 and (0 < at < len(short) or doubled)
        return short[at:] == long[at + 1 :] and (inside or common)
    if short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]:
        return len(short) >= 4 or (len(short) == 3 and uses > 1)
    return common and at < len(short) - 1 and short[at + 1 :] == long[at + 1 :]
