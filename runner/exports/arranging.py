"""Putting variants together as a quiz.

Neither Moodle nor Canvas can give a student the same variant in two items.
So a problem that varies is one item, with all its questions. What a grader must read goes in a box that follows it,
and is the same for every variant.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from renderers.lms.quiz import Gap, Group, Item, Quiz, filled, gap_mark
from runner.exports.blanks import QuizBlank
from runner.exports.problems import QuizProblem, QuizQuestion, QuizVariant
from runner.reading.errors import Place, quoted, warn

_ELSEWHERE = "…"
"""Stands in a blank that is answered in another item."""


class System(ABC):
    """What one system can mark, and how it is best asked there."""

    name: str
    keeps_order: bool
    """Whether items are imported as a quiz, in order. If not, each states its problem."""
    deducts: bool
    """Whether a wrong choice of one option can cost points."""

    def __init__(self) -> None:
        self._stricter: dict[str, Place] = {}
        self._without_penalty: dict[str, Place] = {}
        self.noted: dict[str, Place] = {}
        """What `last_warning` is to name, each with its place."""

    def runs(self, question: QuizQuestion, keys: list[str]) -> list[list[str]]:
        """The answer keys of a question that does not vary, as they are shared out among items."""
        return [keys] if keys else []

    @abstractmethod
    def weights(self, question: QuizQuestion, blanks: Mapping[str, QuizBlank]) -> dict[str, Fraction]: ...

    def can_choose(self, gaps: Collection[Gap]) -> bool:
        """Whether the gaps of one item show their options."""
        return True

    def can_weigh(self, weights: Collection[Fraction]) -> bool:
        return True

    @abstractmethod
    def cannot_mark(self, gap: Gap) -> str:
        """What a gap holds that this system cannot compare, if anything."""

    def feedback(self, questions: Sequence[QuizQuestion]) -> str:
        """The worked answers of an item's questions."""
        return headed(questions, [question.working for question in questions])

    @abstractmethod
    def review(self, item: Item, questions: Sequence[QuizQuestion], drawn: bool) -> None:
        """Warns of what the system will do otherwise than the spec says."""

    @abstractmethod
    def last_warning(self) -> str:
        """One warning for all that was `noted` while the quiz was made."""

    def quiz(self, variants: Sequence[QuizVariant]) -> Quiz:
        first = variants[0]
        are_alike = all(variant.instructions == first.instructions for variant in variants)
        groups = [Group("", [Item(first.title, first.instructions)])] if first.instructions and are_alike else []
        for index in range(len(first.problems)):
            different: dict[str, tuple[str, QuizProblem]] = {}
            for variant in variants:
                problem = variant.problems[index]
                if not are_alike:
                    problem = _under(variant.instructions, problem)
                different.setdefault(repr(problem), (variant.name, problem))
            groups += self._groups(dict(different.values()))
        self._warn_at_the_end()
        pictures = {name: each for variant in variants for name, each in variant.pictures.items()}
        return Quiz(first.title, groups, pictures)

    def _groups(self, versions: Mapping[str, QuizProblem]) -> list[Group]:
        by_question = zip(*(problem.questions for problem in versions.values()), strict=True)
        alike = [_same_gaps([*map(self._with_penalty, each)]) for each in by_question]
        by_hand = [self._left_to_grader(each) for each in alike]
        problems = {
            name: replace(problem, questions=[each[i] for each in alike])
            for i, (name, problem) in enumerate(versions.items())
        }
        first = next(iter(problems.values()))
        if len(problems) == 1:
            return [Group(first.name if first.number else "", list(self._fixed(first, by_hand)))]
        items = [self._whole(problem, name, by_hand) for name, problem in problems.items()]
        if len({item.points for item in items}) > 1:
            message = f"the variants differ in their points, but {self.name} gives a drawn question just one mark"
            warn(first.questions[0].place, message)
        boxes = [
            Item(f"{first.name}, {question.name}", question.wording.later_box, _worth(question, keys))
            for question, keys in zip(first.questions, by_hand, strict=True)
            if items[0].gaps and (keys or not question.worth)
        ]
        drawn = Group(first.name if first.number else "Variants", items, drawn=True)
        return [drawn, Group("", boxes)] if boxes else [drawn]

    def _with_penalty(self, question: QuizQuestion) -> QuizQuestion:
        """Students are told of a penalty only where it is taken."""
        if not question.penalty:
            return question
        if not self.deducts or any(blank.gap.several for blank in question.blanks.values()):
            self._without_penalty.setdefault(question.label, question.place)
            return question
        wording = question.wording
        blanks = {
            name: replace(blank, gap=replace(blank.gap, penalty=question.penalty, abstention=wording.abstention))
            for name, blank in question.blanks.items()
        }
        asked, with_problem = question.asked + wording.penalty, question.with_problem + wording.penalty
        return replace(question, blanks=blanks, asked=asked, with_problem=with_problem)

    def _left_to_grader(self, versions: Sequence[QuizQuestion]) -> set[str]:
        """The answer keys that cannot be marked in some variant. They are then marked by hand in all."""
        reasons: dict[str, str] = {}
        for question in versions:
            own = {blank.key: reason for blank in question.blanks.values() if (reason := self.cannot_mark(blank.gap))}
            reasons = own | {**question.unmarkable} | reasons
        first = versions[0]
        for key, reason in reasons.items() if not first.is_prose else ():
            message = f"{self.name} cannot mark {quoted(key)}, which holds {reason}, so it is left to the grader"
            warn(first.place, f"question {first.label}: {message}")
        return set(reasons)

    def _fixed(self, problem: QuizProblem, by_hand: Sequence[set[str]]) -> Iterator[Item]:
        if self.keeps_order and problem.opening:
            statement = Item(problem.name, problem.opening)
            self.review(statement, problem.questions, drawn=False)
            yield statement
        for question, left in zip(problem.questions, by_hand, strict=True):
            runs = self.runs(question, [key for key in question.worth if key not in left])
            runs += [[key for key in question.worth if key in left]] if left or not question.worth else []
            for number, keys in enumerate(runs, 1):
                blanks = {} if left.intersection(keys) else _blanks(question, keys)
                if not self.keeps_order:
                    opening = question.with_problem
                else:
                    opening = question.wording.heading + question.asked if number == 1 else question.wording.continued
                chosen = self.can_choose([blank.gap for blank in blanks.values()])
                form = self._form(question, keys, blanks, chosen, is_first=number == 1)
                item = Item(
                    f"{problem.name}, {question.name}" + f" ({', '.join(keys)})" * (len(runs) > 1),
                    opening + form + question.wording.in_this_box * (not blanks and not question.is_prose),
                    _worth(question, keys),
                    feedback=self.feedback([question]) if number == len(runs) or not self.keeps_order else "",
                    gaps={name: blank.gap for name, blank in blanks.items()},
                    weights=self.weights(question, blanks),
                )
                self.review(item, [question], drawn=False)
                yield item

    def _whole(self, problem: QuizProblem, variant: str, by_hand: Sequence[set[str]]) -> Item:
        pairs = list(zip(problem.questions, by_hand, strict=True))
        marked = [_blanks(question, question.worth.keys() - left) for question, left in pairs]
        gaps = {name: blank.gap for blanks in marked for name, blank in blanks.items()}
        weights: dict[str, Fraction] = {}
        for question, blanks in zip(problem.questions, marked, strict=True):
            weights |= self.weights(question, blanks)
        chosen = self.can_choose(gaps.values())
        html = problem.opening
        for (question, left), blanks in zip(pairs, marked, strict=True):
            wording = question.wording
            html += wording.heading_with_points if self.can_weigh(weights.values()) else wording.heading
            html += question.asked + self._form(question, question.worth.keys() - left, blanks, chosen, is_first=True)
            if left or not question.worth:
                html += self._form(question, left, {}, chosen, is_first=False) + wording.in_a_later_box * bool(gaps)
        total = sum(weights.values() if gaps else (question.points for question in problem.questions), Fraction(0))
        item = Item(f"{problem.name}, variant {variant}", html, total, self.feedback(problem.questions), gaps, weights)
        self.review(item, problem.questions, drawn=True)
        return item

    def _form(
        self,
        question: QuizQuestion,
        keys: Collection[str],
        blanks: Mapping[str, QuizBlank],
        chosen: bool,
        is_first: bool,
    ) -> str:
        """The pieces that have these keys, under their hints. The first item also has those that have none."""
        typed = {name: blank for name, blank in blanks.items() if not (chosen and blank.gap.options)}
        hints = [hint for blank in typed.values() for hint in blank.hints]
        if any(blank.gap.in_table and not blank.gap.several for blank in blanks.values()):
            hints.append(question.wording.dash)
        hints.sort(key=lambda hint: hint == question.wording.dash)
        follows = len(blanks) > 1 and any(blank.follows for blank in blanks.values())
        if follows or any(blank.has_part_credit for blank in typed.values()):
            self._stricter.setdefault(question.label, question.place)
        told = f"<p><em>{' '.join(dict.fromkeys(hints))}</em></p>" if hints else ""
        pieces = [piece for piece in question.pieces if set(piece.keys) & set(keys) or (is_first and not piece.keys)]
        marks = {name: gap_mark(name) + blank.aside * (name in typed) for name, blank in blanks.items()}
        html = filled("".join(piece.html for piece in pieces), lambda name: marks.get(name, _ELSEWHERE))
        return "".join(blank.legend for blank in typed.values()) + told + html

    def _warn_at_the_end(self) -> None:
        if labels := self._without_penalty:
            message = f"{self.name} cannot give negative marks in {listed(labels)}"
            warn(next(iter(labels.values())), f"{message}, so a wrong choice costs nothing there")
        if labels := self._stricter:
            message = f"{self.name} gives no follow-through, and no part credit within a typed list or set"
            warn(next(iter(labels.values())), f"{message}; `workings mark` may give more in {listed(labels)}")
        if self.noted:
            warn(next(iter(self.noted.values())), self.last_warning())


def listed(labels: Collection[str]) -> str:
    """`question a`, or `questions a, b`."""
    return f"question{'s' * (len(labels) > 1)} {', '.join(labels)}"


def about(questions: Sequence[QuizQuestion]) -> str:
    return listed([question.label for question in questions])


def headed(questions: Sequence[QuizQuestion], answers: Sequence[str]) -> str:
    """The answers in a row. If there are several, each stands under its question's heading."""
    pairs = zip(questions, answers, strict=True)
    return "".join(question.wording.heading * (len(questions) > 1) + answer for question, answer in pairs)


def _under(instructions: str, problem: QuizProblem) -> QuizProblem:
    questions = [replace(each, with_problem=instructions + each.with_problem) for each in problem.questions]
    return replace(problem, opening=instructions + problem.opening, questions=questions)


def _blanks(question: QuizQuestion, keys: Collection[str]) -> dict[str, QuizBlank]:
    return {name: blank for name, blank in question.blanks.items() if blank.key in keys}


def _worth(question: QuizQuestion, keys: Collection[str]) -> Fraction:
    return Fraction(sum(question.worth.get(key, 0) for key in keys)) if question.worth else question.points


def _same_gaps(versions: Sequence[QuizQuestion]) -> list[QuizQuestion]:
    """One question in every variant, with boxes whose kind and width say nothing of what goes in any one of them."""
    blanks = [blank for question in versions for blank in question.blanks.values()]
    cased = {blank.key for blank in blanks if blank.gap.cased}
    widths: dict[tuple[str, int], int] = {}
    for blank in blanks:
        widths[blank.key, blank.usual_width] = max(blank.gap.width, widths.get((blank.key, blank.usual_width), 0))

    def uniform(blank: QuizBlank) -> QuizBlank:
        width = widths[blank.key, blank.usual_width]
        return replace(blank, gap=replace(blank.gap, width=width, cased=blank.key in cased))

    return [replace(each, blanks={name: uniform(blank) for name, blank in each.blanks.items()}) for each in versions]
