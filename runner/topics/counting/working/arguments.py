"""The probability of an event, argued as a student would: by counting, complements and inclusion-exclusion."""

from collections.abc import Collection, Hashable
from itertools import combinations, product

from renderers.document import Block, Figure, Paragraph, Strong, Text
from renderers.maths import Math, equation, linear, maths
from renderers.pictures.venn import Venn
from runner.exercise.answer import Context
from runner.exercise.prose import line, para, say, sentences, series
from runner.expressions.events import Compound, Event, both, chance_of, unordered, written
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.counts import Counts
from runner.topics.counting.working.exact_steps import as_share, ending

_LONGEST_REGION = 9
"""The characters that fit in a region of a Venn diagram."""


class Argument:
    """Collects the working for one question. What an earlier question worked out is only recalled."""

    def __init__(self, problem: Events, odds: Odds, context: Context) -> None:
        self.problem = problem
        self.odds = odds
        self.context = context
        self.numerals = context.numerals
        self._counts = Counts(problem, odds, self.numerals)
        self._derived: set[Hashable] = set()
        self._recalled: dict[str, list[Math]] = {}
        self._blocks: list[Block] = [] if self._earlier("sample space") else [self._counts.sample_space()]

    def working(self) -> list[Block]:
        recalled = [
            say("From question {label}, {known}.", label=label, known=series(known))
            for label, known in self._recalled.items()
        ]
        return [Paragraph(sentences(*recalled)), *self._blocks] if recalled else self._blocks

    def derive(self, event: Event) -> None:
        if (subject := unordered(event)) in self._derived:
            return
        self._derived.add(subject)
        if label := self._earlier(("event", subject)):
            self._recalled.setdefault(label, []).append(equation(chance_of(event), self._chance(event)))
        elif isinstance(event, Compound) and event.operator == "not":
            self._complement(event)
        elif isinstance(event, Compound) and event.operator == "or" and len(event.parts) <= 3:
            self._union(event)
        else:
            self._count(event)

    def conditional(self, event: Event, given: Event) -> None:
        self.derive(given)
        if not self.odds.weight(given):
            template = "Since {given} cannot happen, {name} is not defined."
            self._blocks.append(para(template, given=written(given), name=chance_of(event, given)))
            return
        self.derive(both(event, given))
        working = as_share(self.odds, self.numerals, event, given)
        self._blocks.append(para("By the definition of conditional probability, {working}.", working=working))

    def picture(self, names: Collection[str]) -> None:
        """A Venn diagram of two or three events, unless an earlier question has one."""
        ordered = [name for name in self.problem.events if name in names]
        if not 2 <= len(ordered) <= 3:
            return
        regions: dict[tuple[bool, ...], str] = {}
        for inside in product((True, False), repeat=len(ordered)):
            parts = [name if within else Compound("not", (name,)) for name, within in zip(ordered, inside, strict=True)]
            regions[inside] = linear(self.numerals.exact(self.odds.weight(both(*parts))))
        if max(map(len, regions.values())) > _LONGEST_REGION or self._earlier("picture"):
            return
        template = (
            "How many of the {total} {noun}s lie in each region."
            if self._counts.whole
            else "The weight of each region."
        )
        caption = say(template, total=self.odds.total, noun=self.problem.noun)
        alt = line("A Venn diagram of {events}", events=series(ordered))
        self._blocks.append(Figure(Venn(ordered, regions), caption, alt))

    def _earlier(self, subject: Hashable) -> str | None:
        return self.context.shown_earlier((self.problem, subject))

    def _chance(self, event: Event) -> Math:
        return self.numerals.exact(self.odds.of(event))

    def _ending(self, event: Event, *sides: Math) -> Math:
        return ending(self.numerals, chance_of(event), *sides, value=self.odds.of(event), approximate=False)

    def _complement(self, event: Compound) -> None:
        self.derive(inner := event.parts[0])
        working = self._ending(event, maths("1 − {}", chance_of(inner)), maths("1 − {}", self._chance(inner)))
        self._blocks.append(para("By the complement rule, {working}.", working=working))

    def _union(self, event: Compound) -> None:
        groups = [group for size in (1, 2, 3) for group in combinations(event.parts, size)]
        terms = [both(*group) for group in groups]
        for term in terms:
            self.derive(term)
        signs = "".join("+{}" if len(group) % 2 else "−{}" for group in groups)[1:]
        working = self._ending(event, maths(signs, *map(chance_of, terms)), maths(signs, *map(self._chance, terms)))
        self._blocks.append(para("By inclusion-exclusion, {working}.", working=working))

    def _count(self, event: Event) -> None:
        title = Strong(say("Event {event}.", event=written(event)))
        meaning: Text = self.problem.meaning(event) if isinstance(event, str) else ""
        counting, tables = self._counts.count(event)
        conclusion = say("So {working}.", working=as_share(self.odds, self.numerals, event))
        if tables:
            self._blocks += [Paragraph(sentences(title, meaning, counting), lead=True), *tables, Paragraph(conclusion)]
        else:
            self._blocks.append(Paragraph(sentences(title, meaning, counting, conclusion)))
