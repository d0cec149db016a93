"""What comes of reading a page. It is plain data, which can be imported without the extra `scan`."""

from dataclasses import dataclass
from enum import StrEnum


class Doubt(StrEnum):
    """Why a person must look at a blank, as a sentence for that person."""

    CROSSED_OUT = "Something in it may be crossed out."
    TWO_ANSWERS = "It may hold two answers."
    RUNS_OUT = "Ink runs out of it, or into it."
    INK_BESIDE = "There is writing beside it."
    FAINT = "It has a faint or half-erased mark."
    UNCLEAR = "The writing is unclear."
    UNCLEAR_TICK = "A mark may or may not be a tick."
    NOT_READ = "The machine does not read this type of answer."
    HIDDEN = "The scan does not show all of it."
    BRANCHES = "There are strokes across the tree's branches."


@dataclass(frozen=True)
class Reading:
    """What one page shows of one blank, or of a tree's branches."""

    blank: str
    kind: str
    """That of its boxes."""
    text: str = ""
    """The best reading. Prose and working are not read, so theirs is empty even if they are not."""
    alternatives: tuple[str, ...] = ()
    """Other texts that the ink cannot be told from, such as `1/3` for `113`."""
    ticked: tuple[str, ...] = ()
    """The options that are ticked."""
    struck: tuple[str, ...] = ()
    """The nodes whose branches have a stroke across them."""
    empty: bool = False
    """Whether it is surely empty."""
    doubt: Doubt | None = None
