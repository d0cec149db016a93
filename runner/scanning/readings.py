"""What comes of reading a page. It is plain data, which can be imported without the extra `scan`."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Doubt(StrEnum):
    """Why a person must look at a blank, as a sentence for that person."""

    CROSSED_OUT = "Something in it may be crossed out."
    TWO_ANSWERS = "It may hold two answers."
    RUNS_OUT = "Ink runs out of it, or into it."
    ON_THE_LINE = "Something may be written on its border."
    INK_BESIDE = "There is writing beside it."
    FAINT = "It has a faint or half-erased mark."
    UNCLEAR = "The writing is unclear."
    UNCLEAR_TICK = "A mark may or may not be a tick."
    NOT_READ = "The machine does not read this type of answer."
    HIDDEN = "The scan does not show all of it."
    WASHED_OUT = "It looks empty, but the scan is too pale to show pencil. Look at the paper."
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

    def contradicts(self, other: "Reading") -> bool:
        """Whether both are beyond doubt, and say different things."""
        own, others = ({each.text, *each.alternatives} for each in (self, other))
        return not (self.doubt or other.doubt or own & others)

    def as_json(self) -> dict[str, Any]:
        """As an exam's record keeps it. A doubt goes by its name, so that its sentence may change."""
        data = vars(self) | {"doubt": self.doubt and self.doubt.name}
        return {key: value for key, value in data.items() if value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Reading":
        keys: dict[str, Any] = {key: tuple(each) if isinstance(each, list) else each for key, each in data.items()}
        keys["doubt"] = Doubt[data["doubt"]] if "doubt" in data else None
        return cls(**keys)
