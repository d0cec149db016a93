"""The working of value iteration, and of evaluating a policy by rounds."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, linear, maths
from renderers.pictures.worlds import Panel, WorldCell, Worlds
from runner.exercise.prose import counted, lead, line, para, say, sentences
from runner.exercise.shortening import shortened
from runner.topics.mdp.algorithms.process import Mixed, Process, Values
from runner.topics.mdp.algorithms.rounds import QValues, greedy, seen_from
from runner.topics.mdp.problem.world import World
from runner.topics.mdp.working import results, showing
from runner.topics.mdp.working.backup_format import Backup, BackupFormat, bellman

LINES = 6

_ROUNDS_WORKED = 3
_ROWS_PER_ROUND = 16
_MOST_STEPS = 24
_MOST_CELLS_DRAWN = 1500
"""In all the frames of a run."""
_MOST_PANELS = 6
_MOST_COLUMNS = 7
_MOST_ROWS = 16


@frozen
class Rounds:
    """Writes up a run of backups. `trace` holds V₀, V₁ and so on."""

    backup_format: BackupFormat
    process: Process
    """The problem's, or what is left of it under a policy."""
    trace: Sequence[Values]
    in_place: bool
    works_all: bool = False
    """Whether states whose value stays as it is are worked too, as they are when their Q-values are asked for."""

    @property
    def last(self) -> int:
        return len(self.trace) - 1

    def of_value_iteration(self, q: QValues, each_q: Sequence[QValues], asked: Collection[str]) -> list[Block]:
        backup_format = self.backup_format
        values = self.trace[-1]
        symbol = _symbol(self.last)
        blocks = [
            *bellman(
                say("Each round gives every state the value of its best action."),
                maths("V_{k+1}(s) = max_a Σ_{s′} T(s, a, s′) · (R(s, a, s′) + γ · V_k(s′))"),
            ),
            *self._run(asked),
        ]
        best = greedy(q) if "policy" in asked else None
        if "q" in asked or best:
            template = "The Q-values look one step ahead to {values}, and the best actions have the largest."
            blocks += [lead(template, values=symbol), *showing.lookahead(backup_format, values, q)]
        if best:
            caption = say("The values {values}, with an arrow for each best action.", values=symbol)
            blocks += showing.policy_figure(backup_format, values, best, caption)
        result = self._result(asked, best, q if "q" in asked else None)
        return [*blocks, Result([*results.q_by_round(backup_format, each_q), *result.blocks])]

    def of_evaluation(self, asked: Collection[str]) -> list[Block]:
        opening = "Each round gives every state the value of the policy's action."
        formula = "V_{k+1}(s) = Σ_{s′} T(s, π(s), s′) · (R(s, π(s), s′) + γ · V_k(s′))"
        if any(isinstance(choice, Mixed) for choices in self.process.states.values() for choice in choices):
            opening = "Each round gives every state the mean value of its actions, weighted by the policy."
            formula = "V_{k+1}(s) = Σ_a π(a | s) · Σ_{s′} T(s, a, s′) · (R(s, a, s′) + γ · V_k(s′))"
        return [*bellman(say(opening), maths(formula)), *self._run(asked), self._result(asked, None, None)]

    def sketch(self) -> list[Block]:
        """A few backups of the last round."""
        if not self.last:
            return []
        symbol = _symbol(self.last)
        lines: list[Block] = []
        for backup in islice(self._backups(self.last), LINES // 2):
            value = self.backup_format.problem.of(symbol, backup.state)
            if len(backup.q) > 1:
                lines.append(Paragraph(self.backup_format.maximum(value, backup.q.values())))
            else:
                lines.append(Paragraph(maths("{} = {}", value, *backup.sums.values())))
        return lines

    def _result_has_all(self, asked: Collection[str]) -> bool:
        return self.last == 1 or ("rounds" in asked and 1 < self.last <= _MOST_PANELS)

    def _result(self, asked: Collection[str], best: showing.Choices | None, q: QValues | None) -> Result:
        rounds = range(1, self.last + 1) if self._result_has_all(asked) else [self.last]
        opening = say("After {rounds}:", rounds=counted(self.last, "round"))
        if len(rounds) > 1:
            opening = say("After each round:")
        return results.outcome(self.backup_format, opening, [(_symbol(k), self.trace[k]) for k in rounds], best, q)

    def _changed(self, k: int) -> list[str]:
        return [state for state in self.process.active if self.trace[k][state] != self.trace[k - 1][state]]

    def _worked_states(self, k: int) -> list[str]:
        """On a map most cells stay as they are at first, and only those that change are worked."""
        return self._changed(k) if self.backup_format.problem.world and not self.works_all else self.process.active

    def _backups(self, k: int) -> Iterator[Backup]:
        budget = self.backup_format.budget
        for state in self._worked_states(k):
            seen = seen_from(self.process, state, self.trace[k - 1], self.trace[k], self.in_place)
            yield self.backup_format.backup(state, seen, self.process.q_values(state, seen, budget))

    def _round(self, k: int) -> list[Block]:
        title = Strong(say("Round {number}.", number=k))
        if not self._changed(k) and not self.works_all:
            return [Paragraph(sentences(title, say("No value changes, so none will in a later round.")))]
        states = self._worked_states(k)
        remark = say("Only these values change:") if len(states) < len(self.process.active) else ""
        table = self.backup_format.table(self._backups(k), len(states), _ROWS_PER_ROUND, _symbol(k))
        return [Paragraph(sentences(title, remark), lead=True), *table]

    def _run(self, asked: Collection[str]) -> list[Block]:
        if not self.last:
            return [para("With no rounds, the values are those at the start.")]
        settled = next((k for k in range(1, self.last) if self.trace[k] == self.trace[k - 1]), self.last)
        world = self.backup_format.problem.map_within(*showing.WITH_VALUES)
        most = min(_MOST_STEPS, max(_ROUNDS_WORKED, _MOST_CELLS_DRAWN // len(self.process.states)))
        stepped = range(1, min(settled, most) + 1)
        worked = [self._round(k) for k in stepped]
        printed = [block for blocks in worked[:_ROUNDS_WORKED] for block in blocks]
        summary: list[Block] = []
        if settled > _ROUNDS_WORKED:
            summary.append(para("The later rounds go the same way."))
        if _ROUNDS_WORKED < settled < self.last:
            summary.append(para("From round {number} on, no value changes.", number=settled))
        template = "In place, a state that has been updated in this round already gives its new value for {old}."
        remarks = [para(template, old=maths("V_k(s′)"))] if self.in_place else []
        if not world:
            table = [] if self._result_has_all(asked) else [self._table(1)]
            return [*remarks, Steps(None, [*map(Step, worked)], printed), *summary, *table]
        longest = max((self.backup_format.numerals.text(v) for k in stepped for v in self.trace[k].values()), key=len)
        steps = [Step(worked[k - 1], frame=self._picture(world, [k], longest)) for k in stepped]
        if self.last > _MOST_PANELS and len(self.process.active) <= _MOST_ROWS:
            summary.append(self._table(_MOST_PANELS))
        caption = say("The values after this round.")
        return [*remarks, Steps(self._figure(world), steps, printed, frame_caption=caption), *summary]

    def _some_rounds(self, most: int, first: int = 1) -> list[int]:
        """The first ones and the last."""
        return [*range(first, min(self.last, first + most - 1)), self.last]

    def _picture(self, world: World, rounds: Sequence[int], longest: str = "") -> Worlds:
        def panel(k: int) -> Panel:
            title = linear(_symbol(k))
            return showing.value_panel(self.backup_format, world, self.trace[k], title, shaded=self._changed(k))

        return world.picture([*map(panel, rounds)], [(WorldCell(shaded=True), line("changed in this round"))], longest)

    def _figure(self, world: World) -> Figure:
        rounds = self._some_rounds(_MOST_PANELS if world.fits(6, 6) else 2)
        caption = say("The values after each round.")
        if len(rounds) < self.last:
            caption = say("The values at first, and after the last round.")
        values = showing.alt_text(self.backup_format.numerals, self.trace[-1])
        alt = line("After round {number}: {values}", number=self.last, values=values)
        return Figure(self._picture(world, rounds), caption, alt)

    def _table(self, first: int) -> Table:
        """The rounds run down the page if the states fit across it."""
        marked = self.backup_format.numerals.marked
        states = self.process.active
        caption = say("The values, round by round.")
        if len(states) <= _MOST_COLUMNS:
            rounds = [0, *self._some_rounds(_MOST_ROWS)]
            rows: list[list[Text]] = [[_symbol(k), *(marked(self.trace[k][s]) for s in states)] for k in rounds]
            if self.last > _MOST_ROWS:
                rows.insert(-1, ["…"] * (1 + len(states)))
            return Table(["", *states], rows, caption, "l" + "r" * len(states))
        rounds = self._some_rounds(_MOST_COLUMNS, first)
        rows = [[state, *(marked(self.trace[k][state]) for k in rounds)] for state in states]
        head: list[Text] = [say("State"), *map(_symbol, rounds)]
        return Table(head, shortened(rows, 3 * _MOST_ROWS), caption, "l" + "r" * len(rounds))


def _symbol(k: int) -> Math:
    return maths("V_{}", k)
