"""A decision process given as a map."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Figure, Listing, Text
from renderers.pictures.worlds import WorldCell
from runner.basics.numbers import Number, simplest
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, line, say
from runner.reading.ambiguity import MOST_REPORTED
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.maps import refuse_mangled
from runner.reading.model import Exact, OneOf, Source
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.topics.mdp.algorithms.process import Actions, Process, Transition
from runner.topics.mdp.parsing.values import Proportion
from runner.topics.mdp.problem import Decisions, discount_fact
from runner.topics.mdp.problem.world import EXIT, MOST_SIDE_DRAWN, MOVES, World

MOST_CELLS = 10_000
_SIDEWAYS = {"N": "WE", "S": "WE", "W": "NS", "E": "NS"}

Symbol = str | Number
"""`.`, `S` or `#`, or what an exit pays."""


class GridworldKeys(Kind):
    """An agent that moves `N`, `S`, `W` or `E` on a map, and may slip sideways."""

    map: Source = Field(
        description="Cells with spaces between them: `.` open, `S` open and the start, `#` a wall, a number an exit."
    )
    discount: Proportion = Field(description="γ, from 0 to 1.")
    noise: Proportion = Field(0, description="The probability of slipping. Half of it goes to each side.")
    living_reward: Exact = Field(0, description="The reward for every move.")
    exits: Annotated[str, OneOf("action", "entry")] = Field(
        "action",
        description="Whether an exit pays on its one action, `exit`, or on entry, in place of the living reward.",
    )
    coordinates: Annotated[str, OneOf("row_column", "xy")] = Field(
        "row_column", description="A cell's name: `(row,column)` from the top left, or `(x,y)` from the bottom left."
    )

    def build(self) -> "Gridworld":
        rows = _read_map(self.map)
        numerals = Numerals.typed_in(self.node())
        symbols = {(i, j): each for i, row in enumerate(rows) for j, each in enumerate(row) if each != "#"}
        xy = self.coordinates == "xy"
        names = {(i, j): f"({j + 1},{len(rows) - i})" if xy else f"({i + 1},{j + 1})" for i, j in symbols}
        pays = {names[square]: each for square, each in symbols.items() if not isinstance(each, str)}
        world = World(
            cells=[[names.get((i, j)) for j in range(len(row))] for i, row in enumerate(rows)],
            exits={name: "+" * (pay > 0) + numerals.exact_text(pay) for name, pay in pays.items()},
            start=next((names[square] for square, each in symbols.items() if each == "S"), None),
            xy=xy,
        )
        return Gridworld(Process(self._states(names, pays), self.discount), numerals, world, self)

    def _states(self, names: dict[tuple[int, int], str], pays: dict[str, Number]) -> dict[str, Actions]:
        on_entry = pays if self.exits == "entry" else {}
        slip = simplest(Fraction(self.noise, 2))
        tries = {move: [(move, 1 - self.noise), *((side, slip) for side in _SIDEWAYS[move])] for move in MOVES}
        ways = {move: [(way, p) for way, p in tries[move] if p] for move in MOVES}
        states: dict[str, Actions] = {}
        for (i, j), name in names.items():
            if name in pays:
                states[name] = {} if name in on_entry else {EXIT: [Transition(None, 1, pays[name])]}
                continue
            lands = {way: names.get((i + down, j + across), name) for way, (down, across) in MOVES.items()}
            states[name] = {
                move: [Transition(lands[way], p, on_entry.get(lands[way], self.living_reward)) for way, p in ways[move]]
                for move in MOVES
            }
        return states


def _read_map(source: Scalar) -> list[list[Symbol]]:
    if len(source.split(None, MOST_CELLS)) > MOST_CELLS:
        raise SpecError(source.place, f"the map is past the limit of {MOST_CELLS:,} cells")
    cells = re.compile(r"\S+")
    rows = [list(cells.finditer(source, *row.span())) for row in re.finditer(r"\S.*", source)]
    refuse_mangled(source, "map", r"\s+[-+−0-9./#S]+")
    symbols = [[_symbol(mark, source) for mark in row] for row in rows]
    ragged = [(i, row) for i, row in enumerate(rows, 1) if len(row) != len(rows[0])]
    starts = [mark for row in rows for mark in row if mark[0] in ("S", "s")]
    with Faults() as faults:
        for i, row in ragged[:MOST_REPORTED]:
            message = f"row {i} has {len(row)} cells, but row 1 has {len(rows[0])}; make the rows equally long"
            faults.add(source.inside(row[0].start()), message)
        if len(starts) > 1:
            faults.add(source.inside(starts[1].start()), "the map has a second start; write '.' for one of them")
        if not any(each in (".", "S") for row in symbols for each in row):
            faults.add(source.place, "the map has no open cell; write '.' for one")
    return symbols


def _symbol(mark: re.Match[str], source: Scalar) -> Symbol:
    text = mark[0]
    if text.upper() in (".", "S", "#"):
        return text.upper()
    try:
        return number(text)
    except ValueError as error:
        numeric = re.fullmatch(r"[-+−]?[0-9][0-9,/eE]*", text)
        advice = error if numeric else "write '.', 'S', '#' or a number, with spaces between the cells"
        raise SpecError(source.inside(mark.start()), f"{quoted(text)} is not a cell; {advice}") from None


@dataclass(frozen=True, eq=False)
class Gridworld(Decisions):
    world: World
    keys: GridworldKeys

    def givens(self) -> list[Text]:
        noise = self.keys.noise
        reward = self.numerals.exact(self.keys.living_reward)
        return [
            say("An agent on this grid can try to move north (N, up), south (S), west (W) or east (E)."),
            say(
                "The agent goes as intended with probability {straight}, and slips to each side with {slip}.",
                straight=self.numerals.exact(1 - noise),
                slip=self.numerals.exact(Fraction(noise, 2)),
            )
            if noise
            else say("The agent always goes as intended."),
            say("If a wall or the edge is in the way, it stays where it is."),
            say("Every move earns {reward}, except a move onto an exit.", reward=reward)
            if self.keys.exits == "entry"
            else say("Every move earns {reward}.", reward=reward),
            discount_fact(self.process.discount, self.numerals),
        ]

    def conventions(self) -> list[Text]:
        if self.world.xy:
            naming = say("A cell is named (x,y), counting from 1 at the bottom left.")
        else:
            naming = say("A cell is named (row,column), counting from 1 at the top left.")
        if not self.world.exits:
            return [naming]
        if self.keys.exits == "entry":
            paying = say("A move onto an exit earns that exit's number and ends the episode, so an exit is worth 0.")
        else:
            paying = say("In an exit the only action is to leave, which earns the exit's number and ends the episode.")
        return [naming, paying]

    def exhibits(self) -> list[Block]:
        world = self.world
        text = "\n".join(" ".join(row.split()) for row in self.keys.map.split("\n") if row.strip())
        if not world.fits(MOST_SIDE_DRAWN, MOST_SIDE_DRAWN):
            return [lead("In the map, # is a wall, a number is an exit, and any other cell is open."), Listing(text)]
        panel = world.panel(
            lambda name: WorldCell(text=world.exits.get(name, ""), note=line("start") if name == world.start else "")
        )
        legend = [(WorldCell("exit"), line("an exit, with what it pays"))] if world.exits else []
        if not all(map(all, world.cells)):
            legend.append((WorldCell("wall"), line("a wall")))
        alt = line("The map, row by row: {rows}", rows=text.replace("\n", "; "))
        return [Figure(world.picture([panel], legend), say("The grid world."), alt)]
