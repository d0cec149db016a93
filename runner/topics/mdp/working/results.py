"""The result block: values, and with them actions and Q-values, in a sentence, a table or the shape of the map."""

from collections.abc import Sequence
from math import ceil

from renderers.document import Beside, Block, Paragraph, Result, Strong, Table, Text
from renderers.maths import Math, maths
from runner.exercise.prose import joined, line, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.topics.mdp.algorithms.process import Values
from runner.topics.mdp.algorithms.rounds import QValues
from runner.topics.mdp.problem import taking
from runner.topics.mdp.problem.world import World
from runner.topics.mdp.working.backup_format import BackupFormat
from runner.topics.mdp.working.showing import Choices

_MOST_SIDE = 21
_STRIP = 7
_MOST_ROUNDS = 8
_MOST_IN_A_SENTENCE = 4
_MOST_ACTIONS_ACROSS = 6

Column = tuple[Math, Values]
"""A symbol, and the values that it stands for."""


def outcome(
    backup_format: BackupFormat,
    opening: Text,
    columns: Sequence[Column],
    best: Choices | None = None,
    q: QValues | None = None,
) -> Result:
    """The actions and the Q-values go with the last of the columns."""
    blocks: list[Block]
    if world := backup_format.problem.map_within(_MOST_SIDE, _MOST_SIDE):
        maps = [table for column in columns[:-1] for table in _on_the_map(backup_format, world, column, None)]
        maps += _on_the_map(backup_format, world, columns[-1], best)
        blocks = [Paragraph(opening, lead=True), *([Beside(maps)] if len(maps) == len(columns) > 1 else maps)]
    elif len(columns) == 1 and len(columns[0][1]) <= _MOST_IN_A_SENTENCE:
        values: Text = [listed(backup_format, columns[0]), "."]
        blocks = [Paragraph(sentences(opening, values, _to_take(backup_format.problem.choosing, best)))]
    else:
        blocks = [Paragraph(opening, lead=True), _in_a_table(backup_format, columns, best)]
    return Result([*blocks, *([_q_table(backup_format, q)] if q else [])])


def listed(backup_format: BackupFormat, column: Column) -> Text:
    symbol, values = column
    equations = (
        backup_format.numerals.equation(backup_format.problem.of(symbol, state), value=value)
        for state, value in values.items()
    )
    return series(equations, most=2 * _MOST_IN_A_SENTENCE)


def _to_take(choosing: Sequence[str], best: Choices | None) -> Text:
    actions = [taking(best[state], state) for state in choosing] if best else []
    return say("Take {actions}.", actions=series(actions)) if actions else ""


def _in_a_table(backup_format: BackupFormat, columns: Sequence[Column], best: Choices | None) -> Table:
    head: list[Text] = [say("State"), *(symbol for symbol, _ in columns)]
    rows: list[list[Text]] = []
    for state in backup_format.problem.process.states:
        rows.append([state, *(backup_format.numerals.marked(values[state]) for _, values in columns)])
        if best:
            rows[-1].append(joined(best.get(state, ())))
    if best:
        head.append(say("Best action"))
    return Table(head, shortened(rows), align="l" + "r" * len(columns))


def _on_the_map(backup_format: BackupFormat, world: World, column: Column, best: Choices | None) -> list[Table]:
    """A wide map is cut into strips."""
    symbol, values = column

    def entry(name: str | None) -> Text:
        if name is None:
            return line("wall")
        actions = best[name] if best and name not in world.exits else ()
        return sentences(backup_format.numerals.marked(values[name]), Strong(joined(actions)) if actions else "")

    def strip(part: slice) -> Table:
        rows: list[list[Text]] = [
            [Strong(number), *map(entry, row[part])] for number, row in zip(world.rows, world.cells, strict=True)
        ]
        return Table([symbol, *world.columns[part]], rows, align="c" * len(rows[0]))

    across = len(world.columns)
    width = ceil(across / ceil(across / _STRIP))
    return [strip(slice(first, first + width)) for first in range(0, across, width)]


def q_by_round(backup_format: BackupFormat, each_q: Sequence[QValues]) -> list[Block]:
    """The first rounds' Q-values, a column for each."""
    if not (shown := each_q[:_MOST_ROUNDS]):
        return []
    states = backup_format.problem.choosing if backup_format.problem.world else list(shown[0])
    rows: list[list[Text]] = [
        [state, action, *(backup_format.numerals.marked(q[state][action]) for q in shown)]
        for state in states
        for action in shown[0][state]
    ]
    head: list[Text] = [say("State"), say("Action"), *(maths("Q_{}", k) for k in range(1, len(shown) + 1))]
    return [Table(head, shortened(rows, MOST_NEEDED), align="ll" + "r" * len(shown))]


def _q_table(backup_format: BackupFormat, q: QValues) -> Table:
    """A column for each action, if they are few. An exit's Q-value is its value, and is left out."""
    states = backup_format.problem.choosing if backup_format.problem.world else list(q)
    actions = list(dict.fromkeys(action for state in states for action in q[state]))
    marked = backup_format.numerals.marked
    rows: list[list[Text]]
    if len(actions) <= _MOST_ACTIONS_ACROSS:
        rows = [[state, *(marked(q[state][a]) if a in q[state] else "" for a in actions)] for state in states]
        return Table([maths("Q(s, a)"), *actions], shortened(rows), align="l" + "r" * len(actions))
    rows = [[state, action, marked(score)] for state in states for action, score in q[state].items()]
    return Table([say("State"), say("Action"), maths("Q(s, a)")], shortened(rows), align="llr")
