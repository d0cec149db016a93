"""Replays: the data with which a marker runs an algorithm again, along a student's own trace.

A cell's `Rule` is enough where it reads a few other cells. A row of a trace also rests on what no cell shows, such
as a queue, so a trace has one replay for all its cells. It is made with the answer, and is never on a sheet. Its
tables are bounded, and what lies outside them follows nothing.

Each class here is run by the module of `runner/marking/replays` that `procedure` names, and by that module's twin.
A new convention is a field here and a branch in both.
"""

from collections.abc import Sequence
from typing import ClassVar, Literal

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.follow_through import Path


class Replay:
    procedure: ClassVar[str]

    def spellings(self) -> dict[str, str]:
        """The name that each spelling stands for, where a thing has two."""
        return {}

    def names(self, path: Path) -> list[str]:
        """What a student's own trace may come to in this cell, though the form may not list it."""
        return []


@frozen
class Relation:
    """A constraint, as a table."""

    variables: Sequence[int]
    allowed: str
    """A 1 or a 0 for each combination of values, in the order of the domains, the last variable changing fastest."""


@frozen
class Relations:
    """Variables and their constraints. A variable goes by its position."""

    names: Sequence[str]
    values: Sequence[Sequence[str]]
    relations: Sequence[Relation]
    start: Sequence[Sequence[str]]
    """The domains before the first row."""
    requeue_all: bool
    """Whether Y → X may join the queue when X → Y removes values."""


@frozen
class ArcsReplay(Replay):
    """A queue of arcs.

    Its cells are `revisions.N.arc`, `revisions.N.removed`, `domains.X`, `consistent` and `arcs_taken`.
    """

    procedure = "arcs"
    network: Relations
    queue: Sequence[Sequence[int]]


@frozen
class BacktrackingReplay(Replay):
    """Assignments that are tried in turn.

    Its cells are `trace.N.assigned`, `trace.N.domains.X`, `trace.N.dead_end`, `solution.X`, `tried`, `assignments`
    and `dead_ends`.
    """

    procedure = "backtracking"
    network: Relations
    given: Sequence[int]
    """The variables that are assigned from the start."""
    labels: Sequence[Sequence[str]]
    """What a cell calls the assignment of each value to each variable."""
    inference: str
    select: Sequence[str]
    lcv: bool
    first_pass: bool = True
    """False if nothing was inferred before the first row, even from the variables that are given."""


@frozen
class Move:
    action: str
    to: int
    cost: Number
    place: int
    """Where its action's name sorts."""


@frozen
class KnownState:
    name: str
    other_name: str
    h: Number
    is_goal: bool
    place: int
    """Where its name sorts."""
    moves: Sequence[Move] | None
    """None at the edge of the table."""


@frozen
class PathReplay(Replay):
    """A path from the first of some states. Its cells are `path`, `actions` and `cost`."""

    procedure = "paths"
    states: Sequence[KnownState]

    def spellings(self) -> dict[str, str]:
        return {each.other_name: each.name for each in self.states} | {each.name: each.name for each in self.states}

    def names(self, path: Path) -> list[str]:
        if path == ("actions",):
            return list(dict.fromkeys(move.action for each in self.states for move in each.moves or ()))
        return list(self.spellings()) if path[0] in ("path", "expanded", "trace", "closed") else []


@frozen
class FrontierReplay(PathReplay):
    """Nodes that are taken in turn from a list, OPEN.

    Its further cells are `trace.N.taken`, `trace.N.open`, `closed.N`, `bound.N`, `expanded`, `expansions`, `found`,
    `bounds` and `cutoff`.
    """

    procedure = "frontier"
    order: Literal["queue", "stack", "priority", "beam", "downhill"]
    key: Literal["", "g", "h", "f"]
    """The priority, which is also the value that an entry on OPEN is written with."""
    ties: Sequence[str]
    duplicates: str
    replaces: Literal["never", "always", "if cheaper"]
    """Whether a child takes the place of an entry on OPEN that has its state."""
    tests_children: bool
    width: int
    bounded: Literal["", "depth", "f"]
    bound: Number | None
    """That of the first round."""
    deepens: bool
    keeps_both: bool = False
    """Whether a state may be on OPEN twice although there is a CLOSED. The entry that comes later is passed over."""


@frozen
class Estimate:
    name: str
    row: str | None
    """What the form calls the state, if it has a row for it."""
    h: Number
    true_cost: Number | None
    is_goal: bool


@frozen
class EstimatesReplay(Replay):
    """Estimates that are held to true costs, and to each other along moves.

    Its cells are `states.X.h`, `states.X.true_cost`, `overestimates`, `admissible`, `inconsistent` and `consistent`.
    """

    procedure = "estimates"
    states: Sequence[Estimate]
    """Those with rows, their neighbours, and those at which a test fails."""
    moves: Sequence[tuple[int, int, Number]]
    """From, to and cost."""


@frozen
class LevelsReplay(Replay):
    """A tree's nodes, level by level. Its cells are `levels.N` and `costs.N`, with the root's level as 1."""

    procedure = "levels"
    levels: Sequence[Sequence[tuple[int, Number]]]
    """Below the root: for each node, its parent's position in the level above, and the cost of the step."""


@frozen
class DpllReplay(Replay):
    """Literals that are made true in turn, each written as `P` or `not P`.

    Its cells are `assignments`, with `satisfiable` and `model`, or with `entailed` and `counter_model`.
    """

    procedure = "dpll"
    clauses: Sequence[Sequence[str]]
    symbols: Sequence[str]
    shortcuts: Sequence[str]
    """`pure` and `unit`, in the order in which they are tried."""
    true_first: bool


@frozen
class RowsReplay(Replay):
    """A table whose rows are known by their conditions. Its cells are `KEY.N.if` and `KEY.N.COLUMN`.

    A row is judged by the key's row with the same condition or, for intervals, with the same upper end.
    """

    procedure = "rows"
    key: str
    columns: Sequence[str]
    are_intervals: bool = False
