"""What a question answers with: its data, its write-up, and what goes in the cells of its form."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any, NamedTuple

from renderers.document import Block, Text
from renderers.frozen import frozen
from runner.basics.budget import Budget
from runner.exercise.follow_through import Path, Rule
from runner.exercise.numerals import Numerals
from runner.exercise.replays import Replay

VOID: Any = object()
"""What the key has in a cell that stays empty, such as a row past the end of a trace."""


@frozen
class Context:
    """What a question is solved with besides its problem: its limit of work, its label and its writer of numbers."""

    budget: Budget
    label: str
    worked: dict[Hashable, str]
    """Shared by a spec's write-ups, so that a later one can refer back: the label under which each thing was shown."""
    numerals: Numerals

    def shown_earlier(self, thing: Hashable) -> str | None:
        """The label of an earlier question whose write-up shows this thing. If None, this question is to show it."""
        first = self.worked.setdefault(thing, self.label)
        return None if first == self.label else first


@frozen
class AnnotatedEntry:
    """An entry that the brief key writes with more than is marked, such as states with their priorities."""

    value: Any
    text: Text


@frozen
class AnyOf:
    """Other values of a cell that are just as right."""

    values: Sequence[Any]


@frozen
class AnyWayOut(AnyOf):
    """For a set of choices that lead from cell to cell, as a policy's do, and of which some may never end.

    Each of `values` is right in any case. Any other set of the choices in `leads` is right if, with the student's
    choices in the other cells, it can lead to the end.
    """

    leads: Mapping[str, Sequence[Path | None]]
    """For each choice, the cells that may come next. None is the end."""


class Known(NamedTuple):
    """A quantity that a student has already given."""

    entry: Rule
    key: Any


@frozen
class AnyRoute:
    """A cell's right routes, such as all the shortest paths, as a graph: each walk from node 0 to an end is one."""

    steps: Sequence[Mapping[str, int]]
    """For each node, the names that may come next and the nodes that they lead to."""
    ends: Sequence[int]


@frozen
class AnyModel:
    """Any literals are right that make these clauses true, as in `[["P", "not Q"]]`. A symbol left out is false."""

    clauses: Sequence[Sequence[str]]


@frozen
class RoughWork:
    """For a cell that stays empty: whatever it holds is passed over, if the cell `beside` is right."""

    beside: Path


Leeway = AnyOf | AnyRoute | AnyModel | RoughWork


@frozen
class Answer:
    """A solved question. Only `data` is always needed, so the other parts are functions, called when wanted."""

    data: dict[str, Any]
    """The answer's keys. Numbers are still exact here, and names are strings."""
    write_up: Callable[[], list[Block]]
    """The working, and at least one `Result`."""
    entries: Callable[[], Mapping[Path, Any]] = dict
    """What goes in each cell whose value is not simply at its path in `data`."""
    leeway: Callable[[], Mapping[Path, Leeway]] = dict
    """For each cell that the question leaves open, what else is right."""
    sketch: Callable[[], list[Block]] = list
    """What the brief key shows in the form's writing space. It must fit there."""
    steps: int = 0
    """How many steps or rows its trace takes."""
    replay: Callable[[], Replay | None] = lambda: None
    """What lets marking follow a student's own trace after a slip."""
    grounds: dict[str, Any] = field(default_factory=dict)
    """What `data` rests on but does not show. `check` and `diff` compare it too."""
    quantities: Callable[[], Mapping[Path, Hashable]] = dict
    """What some of its values are, in terms that the topic's other asks use too, such as `("belief", 2, "wet")`.

    Where an earlier question has a blank for the same quantity, marking carries the student's entry from there.
    A path may be a cell's, or one that only a rule reads.
    """
    derivations: Callable[[Mapping[Hashable, Known]], Iterable[tuple[Path, Rule]]] = lambda earlier: ()
    """Further rules for its cells, given the `quantities` that earlier questions on the same problem ask for.

    A cell follows if any of its rules gives it. Unlike a cell's own rule, these may rest on the answer, and feedback
    never shows them. Cells may rest on each other through them only if a first slip can follow by none of them.
    """

    def at(self, path: Path) -> Any:
        """What the key has in a cell."""
        if path in self._entries:
            entry = self._entries[path]
            return entry.value if isinstance(entry, AnnotatedEntry) else entry
        value: Any = self.data
        for step in path:
            if isinstance(value, dict) and step in value:
                value = value[step]
            elif isinstance(value, list) and isinstance(step, int) and step <= len(value):
                value = value[step - 1]
            else:
                return None if value is None else VOID
        return value

    def gloss(self, path: Path) -> Text | None:
        """What the brief key writes in a cell, if that is more than its value."""
        entry = self._entries.get(path)
        return entry.text if isinstance(entry, AnnotatedEntry) else None

    def leeway_at(self, path: Path) -> Leeway | None:
        """What else is right in a cell, if anything is."""
        return self._leeway.get(path)

    @cached_property
    def _leeway(self) -> Mapping[Path, Leeway]:
        return self.leeway()

    @cached_property
    def _entries(self) -> Mapping[Path, Any]:
        return self.entries()
