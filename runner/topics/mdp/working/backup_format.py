"""The arithmetic of backups, and the tables that hold it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from renderers.document import Block, Paragraph, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, displayed, maths
from runner.basics.budget import Budget
from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, joined, line, para, say, sentences, series
from runner.exercise.shortening import MOST_EXAMPLES, MOST_TERMS, total
from runner.topics.mdp.algorithms.process import Mixed, Transition, Values
from runner.topics.mdp.problem import Decisions

Row = list[Text]


def bellman(opening: Text, equation: Math) -> list[Block]:
    """One of the Bellman equations, with what its letters mean."""
    template = "Here {chance} is the probability of a transition, and {reward} its reward."
    letters = say(template, chance=maths("T"), reward=maths("R"))
    return [Paragraph(sentences(opening, letters), lead=True), Paragraph(displayed(equation))]


def choice_name(choice: str) -> str:
    """What a table calls a policy's choice. The probabilities stand in the working."""
    return ", ".join(choice.shares) if isinstance(choice, Mixed) else choice


@frozen
class Backup:
    """The working for one state: for each action, its sum and what that comes to."""

    state: str
    sums: Mapping[str, Math]
    q: Mapping[str, Number]


@frozen
class BackupFormat:
    problem: Decisions
    context: Context

    @property
    def numerals(self) -> Numerals:
        return self.context.numerals

    @property
    def budget(self) -> Budget:
        """For a side calculation of the write-up."""
        return self.context.budget.afresh()

    def expectation(self, outcomes: Sequence[Transition], value: Callable[[str], Math]) -> Math:
        """`0.8·(0 + 0.9·1) + 0.2·(0 + 0.9·0)`, without a factor that is 1."""
        discount = self.problem.process.discount
        terms = []
        for to, p, reward in outcomes:
            term = self.numerals.exact(reward)
            if to is not None:
                later = value(to) if discount == 1 else maths("{} · {}", self.numerals.exact(discount), value(to))
                term = maths("{} + {}", term, later)
            terms.append(term if p == 1 else maths("{} · ({})", self.numerals.exact(p), term))
        return total(terms, MOST_TERMS)

    def of_choice(self, state: str, choice: str, value: Callable[[str], Math]) -> Math:
        """The expectation of an action, or the weighted sum of those of several."""
        process = self.problem.process
        if not isinstance(choice, Mixed):
            return self.expectation(process.outcomes(state, choice), value)
        terms = [
            maths("{} · [{}]", self.numerals.exact(share), self.of_choice(state, action, value))
            for action, share in choice.shares.items()
        ]
        return total(terms, MOST_TERMS)

    def backup(self, state: str, values: Values, q: Mapping[str, Number]) -> Backup:
        """`q` has the state's actions, or only what a policy chooses there."""
        sums = {}
        for action, score in q.items():
            outcomes = self.problem.process.outcomes(state, action)
            left = self.of_choice(state, action, lambda to: self.numerals.of(values[to]))
            later = (values[to] for to, _, _ in outcomes if to is not None)
            sums[choice_name(action)] = self.numerals.equation(left, value=score, shows=later)
        return Backup(state, sums, {choice_name(action): score for action, score in q.items()})

    def maximum(self, symbol: Math, scores: Iterable[Number]) -> Math:
        """`V = max(2, 2.75) = 2.75`."""
        scores = list(scores)
        if len(scores) == 1 or len(scores) > MOST_TERMS:
            return self.numerals.equation(symbol, value=max(scores))
        left = self.numerals.related(symbol, maths("max({})", chain(",", map(self.numerals.of, scores))), scores)
        return self.numerals.equation(left, value=max(scores))

    def table(self, backups: Iterable[Backup], count: int, most_rows: int, symbol: Math | None) -> list[Block]:
        """Of `count` backups, as many as fit. With a symbol each ends in its maximum; without, the best are bold.

        States whose working is the same share their rows, and so do actions.
        """
        alike: dict[tuple[tuple[str, Math], ...], list[Backup]] = {}
        used = 0
        for backup in backups:
            key = tuple(backup.sums.items())
            if key not in alike:
                used += len(self._rows([backup], symbol))
                if alike and used > most_rows:
                    break
            alike.setdefault(key, []).append(backup)
        rows = [row for group in alike.values() for row in self._rows(group, symbol)]
        blocks: list[Block] = [Table([say("State"), say("Action"), say("Working")], rows)]
        if left_out := count - sum(map(len, alike.values())):
            states = counted(left_out, "more state")
            blocks.append(para("The working of {states} is like this, and is left out.", states=states))
        return blocks

    def _rows(self, group: Sequence[Backup], symbol: Math | None) -> list[Row]:
        first = group[0]
        top = max(first.q.values())
        actions = grouped(((working, first.q[action]), action) for action, working in first.sums.items())
        rows: list[Row] = []
        for (working, score), names in list(actions.items())[:MOST_TERMS]:
            stressed = score == top and len(first.q) > 1 and (symbol is None or len(actions) > 1)
            rows.append(["", Strong(joined(names)) if stressed else joined(names), working])
        if len(actions) > MOST_TERMS:
            rows.append(["", "…", line("{count} rows left out", count=len(actions) - MOST_TERMS)])
        if symbol is not None:
            value = self.problem.of(symbol, first.state) if len(group) == 1 else maths("{}(s)", symbol)
            if len(actions) == 1:
                rows[0][2] = maths("{} = {}", value, next(iter(first.sums.values())))
            else:
                rows.append(["", "", self.maximum(value, first.q.values())])
        rows[0][0] = series((backup.state for backup in group), most=MOST_EXAMPLES)
        return rows
