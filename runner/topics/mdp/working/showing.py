"""Values, policies and Q-values on the page: on the map where there is one that fits, and otherwise in tables."""

from collections.abc import Collection, Mapping, Sequence

from renderers.document import Block, Figure, Text
from renderers.maths import linear
from renderers.pictures.worlds import Panel, WorldCell
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say
from runner.exercise.shortening import MOST_ROWS
from runner.topics.mdp.algorithms.process import Values
from runner.topics.mdp.algorithms.rounds import QValues, greedy
from runner.topics.mdp.problem.world import MOST_SIDE_DRAWN, MOVES, World
from runner.topics.mdp.working.backup_format import BackupFormat

Choices = Mapping[str, Sequence[str]]

WITH_VALUES = (10, 16)
WITH_ARROWS_TOO = (8, 14)
"""The columns and rows of the largest map whose cells have room for a value, and for arrows beside it."""


def value_panel(
    backup_format: BackupFormat,
    world: World,
    values: Values,
    title: str = "",
    arrows: Choices | None = None,
    shaded: Collection[str] = (),
) -> Panel:
    numerals = backup_format.numerals

    def patch(name: str) -> WorldCell:
        ways = [way for way in (arrows or {}).get(name, ()) if way in MOVES]
        note = "" if backup_format.problem.process.states[name] else line("pays {reward}", reward=world.exits[name])
        return WorldCell("open", numerals.text(values[name]), numerals.rounds(values[name]), note, name in shaded, ways)

    return world.panel(patch, title)


def alt_text(numerals: Numerals, values: Values) -> str:
    return "; ".join(f"{state}: {linear(numerals.marked(value))}" for state, value in values.items()) + "."


def policy_figure(backup_format: BackupFormat, values: Values, best: Choices, caption: Text) -> list[Block]:
    """The values with arrows or, on a large map, the arrows alone."""
    if not (world := backup_format.problem.map_within(MOST_SIDE_DRAWN, MOST_SIDE_DRAWN)):
        return []
    if world.fits(*WITH_ARROWS_TOO):
        panel = value_panel(backup_format, world, values, arrows=best)
    else:
        panel = world.arrows(best.__getitem__)
        caption = say("Every best action, as an arrow.")
    alt = "; ".join(f"{state}: {', '.join(actions)}" for state, actions in best.items()) + "."
    return [Figure(world.picture([panel]), caption, alt)]


def lookahead(backup_format: BackupFormat, values: Values, q: QValues) -> list[Block]:
    """The Q-values with their arithmetic. On a map they are in triangles, and only the first cell's are worked."""
    problem = backup_format.problem
    states = problem.choosing or problem.process.active
    if not (world := problem.map_within(6, 8)):
        backups = (backup_format.backup(state, values, q[state]) for state in states)
        return backup_format.table(backups, len(states), MOST_ROWS // (2 if problem.world else 1), None)
    example = world.start if world.start and len(set(q[world.start].values())) > 1 else None
    example = example or max(states, key=lambda state: len(set(q[state].values())))
    return [
        *backup_format.table([backup_format.backup(example, values, q[example])], len(states), 0, None),
        _triangles(backup_format.numerals, world, q),
    ]


def _triangles(numerals: Numerals, world: World, q: QValues) -> Figure:
    best = greedy(q)

    def patch(name: str) -> WorldCell:
        if name in world.exits:
            return WorldCell(text=world.exits[name])
        return WorldCell(quarters={way: numerals.text(score) for way, score in q[name].items()}, arrows=best[name])

    caption: Text = say("The Q-values, each on the side that its move goes to. The largest in each cell are shaded.")
    if any(numerals.rounds(score) for scores in q.values() for score in scores.values()):
        caption = [caption, " ", say("The numbers are rounded, but were compared exactly.")]
    alt = " ".join(f"{state}: {alt_text(numerals, scores)}" for state, scores in q.items())
    return Figure(world.picture([world.panel(patch)]), caption, alt)
