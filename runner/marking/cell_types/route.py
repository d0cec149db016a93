from itertools import pairwise
from typing import Any

from runner.marking.cell_types._lists import NameList
from runner.marking.entries import Entry
from runner.marking.name_lists import names_in


class RouteType(NameList):
    """Names in order, right only as a whole."""

    separator = " → "
    other_separators = (" ", "", "-", " -> ", "->", " → ")

    def read(self, entry: Entry) -> Any:
        """A route may be written as its edges, `S→A, A→B`, if each starts where the last ended."""
        chains = self._chains(entry)
        names = self._among_options(names_in(chains))
        if len(chains) == 1 or min(map(len, chains)) == 1 or names in entry.rights:
            return names
        if any(before[-1].name != after[0].name for before, after in pairwise(chains)):
            raise ValueError(entry.text)
        return [names[0], *names_in([chain[1:] for chain in chains])]
