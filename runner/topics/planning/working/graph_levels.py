"""A planning graph level by level: its picture, and the reason for each mutex."""

from collections.abc import Mapping, Sequence
from itertools import islice

from renderers.document import Block, Figure, Paragraph, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.pictures.planning_graph import GraphAction, GraphLevel
from runner.exercise.prose import counted, line, para, result, say, sentences, series
from runner.exercise.shortening import MOST_ITEMS, MOST_ROWS
from runner.topics.planning.algorithms.graph import Level, Mutex, Pair, Reason, is_persistence
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.strips import Action, Task, negation
from runner.topics.planning.problem import listed, shown

_MOST_LEVELS = 8
_MOST_DRAWN = 32
"""Rows of a figure."""
_MOST_ARCS = 24
"""With more mutexes of actions than this, those of persistence are not drawn or listed."""


def _name(name: str) -> str:
    """Of an action or a literal, as it is printed."""
    return line("keep {literal}", literal=shown(name.removeprefix("keep "))) if is_persistence(name) else shown(name)


def _both(two: Pair) -> Text:
    return series(map(_name, two))


def _shown_mutexes(level: Level) -> list[Pair]:
    """The mutexes of actions that are shown, those of the task's own actions first."""
    own = [two for two in level.action_mutexes if not any(map(is_persistence, two))]
    return list(dict.fromkeys([*own, *level.action_mutexes])) if len(level.action_mutexes) <= _MOST_ARCS else own


@frozen
class GraphWorking:
    task: Task
    actions: Sequence[Action]
    levels: Sequence[Level]
    found: int | None
    """The first level at which the goals hold with no mutex."""

    def blocks(self) -> list[Block]:
        method = para(
            "An action enters a level if its needs are in the level before, and no two of them are mutex. The "
            "persistence action “keep P” needs P and makes it true. Two actions are mutex if their effects disagree, "
            "if one makes a need of the other false, or if two of their needs are mutex. Two literals are mutex if "
            "one negates the other, or if each action that gives one is mutex with each that gives the other."
        )
        blocks: list[Block] = [method, Paragraph(sentences(_title(0), self._goals(0)))]
        for number in range(1, min(len(self.levels), _MOST_LEVELS + 1)):
            blocks += self._level(number)
        for number in range(_MOST_LEVELS + 1, len(self.levels)):
            blocks += [Paragraph(sentences(_title(number), told))] if (told := self._goals(number)) else []
        if self.found is not None:
            return [*blocks, result("The goals first hold with no mutex at level {level}.", level=self.found)]
        last = next(i for i in range(1, len(self.levels)) if self.levels[i].repeats(self.levels[i - 1]))
        template = "Level {level} has the literals and mutexes of the level before, and so has every later one."
        return [*blocks, para(template, level=last), result("The goals never hold with no mutex, so there is no plan.")]

    def _goals(self, number: int) -> Text:
        level = self.levels[number]
        if self.found is not None and number > self.found:
            return ""
        if missing := level.missing(self.task.goal):
            return say("Of the goals, it lacks {literals}.", literals=series(map(shown, missing)))
        if clashes := level.clashes(self.task.goal):
            return say("It has all the goals, but {pair} are mutex.", pair=_both(clashes[0]))
        return say("It has all the goals, and no two are mutex.")

    def _level(self, number: int) -> list[Block]:
        before, level = self.levels[number - 1 : number + 1]
        own = [action.name for action in level.actions if not is_persistence(action.name)]
        clashes = ((a.name, before.clashes(a.needs)) for a in self.actions if not before.missing(a.needs))
        barred = islice(((name, pairs[0]) for name, pairs in clashes if pairs), 6)
        told = [
            _title(number),
            say("Its actions, besides persistence: {actions}.", actions=listed(own, MOST_ITEMS)),
            *(say("{action} stays out, since {pair} are mutex.", action=name, pair=_both(two)) for name, two in barred),
            say("Its new literals: {literals}.", literals=listed(before.missing(level.literals), MOST_ITEMS)),
            self._goals(number),
        ]
        return [Paragraph(sentences(*told)), *self._figure(number), *_action_mutexes(level), *_literal_mutexes(level)]

    def _figure(self, number: int) -> list[Block]:
        before, level = self.levels[number - 1 : number + 1]
        if not before.literals and not level.actions:
            return []
        if max(len(level.actions), len(level.literals)) > _MOST_DRAWN:
            return [para("This level is too large to draw.")]
        left, right = ({literal: row for row, literal in enumerate(each.literals)} for each in (before, level))

        def placed(action: Action) -> GraphAction:
            effects = [right[effect] for effect in action.effects if effect in right]
            name = "" if is_persistence(action.name) else action.name
            return GraphAction(name, [left[need] for need in action.needs], effects)

        def height(action: GraphAction) -> float:
            """Between its needs and its effects, so that few lines cross."""
            rows = [(row + 0.5) / len(left) for row in action.needs]
            rows += [(row + 0.5) / len(right) for row in action.effects]
            return sum(rows) / max(len(rows), 1)

        actions = sorted(level.actions, key=lambda action: height(placed(action)))
        middle = {action.name: row for row, action in enumerate(actions)}
        arcs = _shown_mutexes(level)
        columns = [(left, list(before.literal_mutexes)), (middle, arcs), (right, list(level.literal_mutexes))]
        picture = GraphLevel(
            (
                line("Literals {level}", level=number - 1),
                line("Actions {level}", level=number),
                line("Literals {level}", level=number),
            ),
            [*map(shown, left)],
            [*map(placed, actions)],
            [*map(shown, right)],
            [[(rows[one], rows[other]) for one, other in pairs] for rows, pairs in columns],
            [*map(shown, self.task.goal)],
        )
        caption = sentences(
            say("Level {level} of the planning graph.", level=number),
            say("The mutexes of persistence actions are not drawn.") if len(arcs) < len(level.action_mutexes) else "",
        )
        alt = line("The actions and literals of level {level}, with an arc for each mutex in the tables.", level=number)
        return [Figure(picture, caption, alt)]


def _title(number: int) -> Text:
    return Strong(say("Level {level}.", level=number))


def _table(head: Text, rows: list[list[Text]], count: int) -> list[Block]:
    """`count` is the number of mutexes, of which the rows are the first."""
    more = [para("That leaves out {count}.", count=counted(count - len(rows), "pair"))] * (count > len(rows))
    return [Table([head, say("Reason"), say("Why")], rows), *more] if rows else []


def _action_mutexes(level: Level) -> list[Block]:
    if not level.action_mutexes:
        return [para("No two of its actions are mutex.")]
    pairs = _shown_mutexes(level)
    effects = {action.name: action.effects for action in level.actions}
    rows: list[list[Text]] = [
        [_both(two), words(level.action_mutexes[two].reason), _why(two, level.action_mutexes[two], effects)]
        for two in pairs[:MOST_ROWS]
    ]
    blocks = _table(say("Mutex actions"), rows, len(pairs))
    if others := len(level.action_mutexes) - len(pairs):
        count = counted(others, "mutex", "mutexes")
        blocks.append(para("Persistence actions are in {count} that are not listed.", count=count))
    return blocks


def _why(two: Pair, mutex: Mutex, effects: Mapping[str, Sequence[str]]) -> Text:
    if mutex.reason is Reason.NEEDS:
        return say("{needs} are mutex", needs=series(map(shown, mutex.witnesses)))
    if mutex.reason is Reason.INTERFERENCE:
        actor, need = mutex.witnesses
        return say("{action} undoes {need}, which the other needs", action=_name(actor), need=shown(need))
    (atom,) = mutex.witnesses
    first = atom if atom in effects[two[0]] else negation(atom)
    return say("one gives {literal}, the other {negation}", literal=shown(first), negation=shown(negation(first)))


def _literal_mutexes(level: Level) -> list[Block]:
    if not level.literal_mutexes:
        return [para("No two of its literals are mutex.")]
    making = achievers(level.actions)
    opposites = [two for two, mutex in level.literal_mutexes.items() if mutex.reason is Reason.NEGATION]
    others = [two for two, mutex in level.literal_mutexes.items() if mutex.reason is Reason.SUPPORT]

    def why(two: Pair) -> Text:
        one, other = (series((_name(action.name) for action in making[each]), "or", most=5) for each in two)
        return say("{one}, against {other}", one=one, other=other)

    rows: list[list[Text]] = [[_both(two), words(Reason.SUPPORT), why(two)] for two in others[:MOST_ROWS]]
    atoms = series(min(two, key=len) for two in opposites)
    negated = [para("Each of these is mutex with its negation: {atoms}.", atoms=atoms)] if opposites else []
    return [*negated, *_table(say("Mutex literals"), rows, len(others))]
