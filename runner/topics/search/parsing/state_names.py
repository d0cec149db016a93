"""Finding the states that a question names."""

from collections.abc import Callable, Mapping, Sequence

from runner.reading.errors import Place, SpecError, quoted, suggest
from runner.topics.search.algorithms.nodes import State
from runner.topics.search.problem import Searchable


class StateFinder:
    """A state goes by its name in an answer or, if that fits only one, by its name on a page, however it is spaced."""

    def __init__(self, problem: Searchable, states: Sequence[State]) -> None:
        self.problem = problem
        self.states = states
        self.places = {problem.name(state): i for i, state in enumerate(states)}

    def find(self, name: str) -> int | None:
        if name in self.places:
            return self.places[name]
        wanted = _unspaced(name)
        fitting = {i for full, i in self.places.items() if _unspaced(full) == wanted}
        short = other_name(self.problem)
        fitting = fitting or {i for i, each in enumerate(self.states) if _unspaced(short(each)) == wanted}
        return fitting.pop() if len(fitting) == 1 else None

    def index(self, name: str, place: Place) -> int:
        if (found := self.find(name)) is None:
            raise SpecError(place, f"no reachable state is called {quoted(name)}; {suggest(name, self.places)}")
        return found


def _unspaced(name: str) -> str:
    return name.replace(" ", "")


def aliased(name: str, aliases: Mapping[str, str]) -> str:
    """A state's name with its cell in coordinates: `A {g1}` becomes `(1,2) {g1}`."""
    cell, space, eaten = name.partition(" ")
    return aliases[cell] + space + eaten if cell in aliases else name


def other_name(problem: Searchable) -> Callable[[State], str]:
    """The second way to write a state: the short name that the sheet teaches, or a lettered cell's alias."""
    aliases = problem.aliases()
    return lambda state: aliased(problem.short_name(state), aliases)
