"""Drawing again and again until a variant meets its requirements."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from math import ceil
from typing import Any, cast

from runner.reading.ambiguity import collected_ambiguities, report_again
from runner.reading.errors import Faults, LimitError, SpecError, gathered_warnings, quoted, suggest, warn_again
from runner.reading.nodes import Pairs, Scalar, is_null, scalars
from runner.solutions.answering import answer_to, exact_data
from runner.spec.keys import Variants
from runner.spec.model import Drawn, Spec
from runner.variants.draws import Draw, is_range
from runner.variants.formulas import Answers, Attempt, Formula, unbracketed
from runner.variants.placeholders import Placeholders
from runner.variants.seeded_random import SeededRandom
from runner.variants.values import value_of

Build = Callable[[Pairs, int], Spec]
"""Reads the YAML that a try, counted from 1, has filled in."""

_ABOUT_KEYS = re.compile(r"unknown (key|ask|kind) |the key '\w+' is missing")
_MOST_SHUFFLED = 200_000
"""The items that are shuffled in all the tries at one variant, for each thousand that `tries` allows."""


class _Failures:
    """Why the tries at one variant failed."""

    def __init__(self) -> None:
        self.tested: Counter[Formula] = Counter()
        self.failed: Counter[Formula] = Counter()
        self.errors: Counter[Formula | None] = Counter()
        """By the requirement that could not be worked out, or None for an invalid problem."""
        self.first_error: dict[Formula | None, tuple[SpecError, Drawn]] = {}
        self.messages: set[tuple[str, ...]] = set()
        self.ever_valid = False

    def keep(self, requirement: Formula | None, error: SpecError, drawn: Drawn) -> None:
        self.errors[requirement] += 1
        self.first_error.setdefault(requirement, (error, drawn))
        if requirement is None:
            self.messages.add(tuple(message for _, message in error.faults))

    def mistake(self, tries: int) -> SpecError | None:
        """The error that every try ran into, if no draw could mend it."""
        for requirement, (error, drawn) in self.first_error.items():
            if requirement and self.errors[requirement] == self.tested[requirement]:
                return drawn.error(error)
            if not requirement and not self.ever_valid and len(self.messages) == 1:
                place, _ = error.faults[0]
                if tries == 1 or "<<" not in place.excerpt():
                    return drawn.error(error) if drawn.values else error
        return None


class VariedSpec:
    """A spec or paper that has `variants`."""

    def __init__(self, root: Pairs, seed: str | None) -> None:
        given = root[Scalar("variants")]
        self.place = root.key("variants").place
        self.keys = Variants.read(root.like({}) if is_null(given) else given)
        self.seed = seed or self.keys.seed or ""
        self.body = root.like({key: value for key, value in root.items() if key != "variants"})
        names = list(self.keys.draw)
        typed = [text for node in self.keys.draw.values() for text in scalars(node)]
        words = [str(text) for text in typed if _is_word(text)]
        self.draws: list[Draw] = []
        self.requirements: list[Formula] = []
        draws = self.keys.node("draw")
        with Faults() as faults:
            for i, (name, node) in enumerate(self.keys.draw.items()):
                with faults.catch():
                    self.draws.append(Draw(cast(Pairs, draws).key(name), node, names[:i], words))
            for source in self.keys.require:
                with faults.catch():
                    self.requirements.append(Formula(unbracketed(source), names, words, "truth"))
            self.placeholders = Placeholders(self.body, (), names, words)
        self.asks_for_answers = any(requirement.asks_for_answers for requirement in self.requirements)

    def draw(self, variant: str, build: Build, paper_try: int = 1) -> tuple[Spec, Drawn]:
        """The first try that meets the requirements. Each further `paper_try` uses try numbers of its own."""
        variant = unicodedata.normalize("NFC", variant.strip())
        failures = _Failures()
        varies = self.draws or self.placeholders.draws_in_place or self.asks_for_answers
        tries = self.keys.tries if varies else 1
        left_to_shuffle = _MOST_SHUFFLED * ceil(tries / 1000)
        for try_number in range(1, tries + 1):
            attempt = Attempt(SeededRandom(self.seed, variant, (paper_try - 1) * tries + try_number))
            drawn = Drawn(variant, attempt.record)
            try:
                with gathered_warnings() as warned, collected_ambiguities() as unclear:
                    spec = self._try(attempt, drawn, build, try_number, failures)
            except LimitError as error:
                raise (drawn.error(error) if attempt.record else error) from None
            if spec:
                warn_again(warned)
                report_again((place, drawn.mentioned_in(message)) for place, message in unclear)
                with collected_ambiguities():
                    return self._with_answers(spec, attempt, drawn, build, try_number), drawn
            left_to_shuffle -= attempt.shuffled
            if left_to_shuffle < 0:
                raise self._giving_up(variant, try_number, failures, "loosen a requirement, or shuffle fewer items")
        raise self._giving_up(variant, tries, failures, "loosen a requirement, widen a draw, or raise 'tries'")

    def _try(self, attempt: Attempt, drawn: Drawn, build: Build, try_number: int, failures: _Failures) -> Spec | None:
        """Nothing is read until the cheap requirements hold, and a question is solved only when one asks about it."""
        try:
            for draw in self.draws:
                attempt.keep(draw.name, draw.make(attempt))
            if not self._meets(False, attempt, drawn, failures):
                return None
            spec = build(self._filled(attempt), try_number)
        except SpecError as error:
            if isinstance(error, LimitError):
                raise
            if _is_about_keys(error):
                raise (drawn.error(error) if drawn.values else error) from None
            failures.keep(None, error, drawn)
            return None
        if not failures.ever_valid:
            for formula in (*self.requirements, *self.placeholders.answer_formulas):
                formula.check_labels([part.label for part in spec.parts])
        failures.ever_valid = True
        attempt.answers = _answers_of(spec)
        return spec if self._meets(True, attempt, drawn, failures) else None

    def _meets(self, costly: bool, attempt: Attempt, drawn: Drawn, failures: _Failures) -> bool:
        for requirement in self.requirements:
            if requirement.asks_for_answers != costly:
                continue
            failures.tested[requirement] += 1
            try:
                if requirement.value(attempt):
                    continue
            except LimitError:
                raise
            except SpecError as error:
                failures.keep(requirement, error, drawn)
            failures.failed[requirement] += 1
            return False
        return True

    def _filled(self, attempt: Attempt, decimal: bool = False) -> Pairs:
        return cast(Pairs, self.placeholders.fill(self.body, attempt, decimal))

    def _with_answers(self, spec: Spec, attempt: Attempt, drawn: Drawn, build: Build, try_number: int) -> Spec:
        """Fills in the answers that notes quote."""
        if not self.placeholders.answer_formulas:
            return spec
        try:
            return build(self._filled(attempt, any(part.numerals.decimal for part in spec.parts)), try_number)
        except SpecError as error:
            raise drawn.error(error) from None

    def _giving_up(self, variant: str, tries: int, failures: _Failures, advice: str) -> SpecError:
        if mistake := failures.mistake(tries):
            return mistake
        faults = []
        for requirement in self.requirements:
            failed = failures.failed[requirement]
            tested = failures.tested[requirement]
            how_often = (
                f"failed in {failed:,} of the {tested:,} tries that reached it" if tested else "was never reached"
            )
            faults.append((requirement.source.place, f"{quoted(requirement.source)} {how_often}"))
        if None in failures.first_error:
            error, drawn = failures.first_error[None]
            place, message = drawn.error(error).faults[0]
            faults.append((place, f"{failures.errors[None]:,} tries gave an invalid problem, such as: {message}"))
        return LimitError(self.place, f"no draw suits variant {quoted(variant)} in {tries:,} tries; {advice}", *faults)


def _is_about_keys(error: SpecError) -> bool:
    """Whether a key is misspelt or missing. That is reported at once, since no other try would mend it."""
    return any(_ABOUT_KEYS.match(message) for _, message in error.faults)


def _is_word(text: Scalar) -> bool:
    return isinstance(value_of(text), str) and "<<" not in text and not is_range(text)


def _answers_of(spec: Spec) -> Answers:
    parts = {part.label: part for part in spec.parts}

    @cache
    def answer(label: str) -> Mapping[str, Any]:
        if label not in parts:
            raise ValueError(f"there is no question {quoted(label)}; {suggest(label, parts)}")
        return exact_data(parts[label], answer_to(parts[label]))

    return answer
