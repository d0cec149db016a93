"""A confusion table."""

from collections import Counter

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Count, Name
from runner.topics.learning.parsing.spellings import respellings
from runner.topics.learning.problem.confusion import Tested

MAX_CLASSES = 30


class ConfusionKeys(Kind):
    """How a classifier did on some cases."""

    counts: dict[Name, dict[Name, Count]] = Field(
        description="The number of cases, by true and then predicted class. One that is left out is 0."
    )

    def build(self) -> Tested:
        paths = [(true,) for true in self.counts] + [(true, name) for true, row in self.counts.items() for name in row]
        uses = Counter(path[-1] for path in paths)
        if len(uses) > MAX_CLASSES:
            raise SpecError(self.key_place("counts"), f"the table is past the limit of {MAX_CLASSES} classes")
        if not any(count for row in self.counts.values() for count in row.values()):
            raise SpecError(self.key_place("counts"), "the table has no cases; count some, as in 'spam: {spam: 8}'")
        for slip, usual in respellings(uses):
            place = self.key_place("counts", *next(path for path in paths if path[-1] == slip))
            ambiguous(place, slip, f"{quoted(slip)} and {quoted(usual)} would be different classes; spell them alike")
        return Tested({name: self.counts.get(name, {}) for name in uses})
