"""Setting a question with one blank as a multiple choice.

`mistakes` lists wrong values, `balance` picks a few among which the right one does not stand out, and this module
keeps out those that marking would accept. All chance comes from the variant.
"""

import hashlib
import json
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from string import ascii_uppercase
from typing import Any

from renderers.document import Text, plain
from renderers.document.phrases import using_phrases, words
from runner.basics.numbers import magnitude
from runner.exercise.form import CellType
from runner.exercise.multiple_choice import MultipleChoice, OfferedValue
from runner.exercise.notation_slips import TYPES
from runner.exercise.numerals import Numerals
from runner.marking.options.balance import Contender, balanced
from runner.marking.options.mistakes import FINDS_NONE, USUAL, mistakes_in
from runner.marking.options.slips import is_number
from runner.marking.responses import as_typed
from runner.marking.scheme import CellKey, Scheme
from runner.marking.verdicts import Verdict, judged
from runner.reading.errors import Faults, SpecError, gathered_warnings, quoted
from runner.solutions.answering import answer_to
from runner.solutions.stored import as_json
from runner.spec.fingerprint import typed_keys
from runner.spec.lookup import is_general
from runner.spec.model import Part, Section, Spec
from runner.variants.seeded_random import SeededRandom

_MOST_TRIED = 400
_MOST_KEPT = 48
_MOST_FORMULAS = 20
"""Each two of these are compared, which is slow."""
_LEAST_GAP = Fraction(3, 100)
"""How far apart two numbers are unless both are whole, so that rounding on the way leads to no other option."""
_LONGEST = 600
"""In characters."""


def with_options(spec: Spec) -> Spec:
    """Solves the questions that have `options: N`, and gives each its options."""
    sections = []
    with Faults() as faults:
        for section in spec.sections:
            with faults.catch(), section.naming_variant(), using_phrases(spec.phrases(section)), gathered_warnings():
                sections.append(_section(section, _seed(spec, section)))
    return replace(spec, sections=sections)


def _seed(spec: Spec, section: Section) -> str:
    if spec.variant is None:
        return ""
    seed = next((keys.variants.seed for keys in (spec.keys, section.keys) if keys.variants and keys.variants.seed), "")
    return hashlib.sha256(json.dumps([seed, spec.variant]).encode()).hexdigest()[:12]


def _section(section: Section, seed: str) -> Section:
    if not any(part.question.option_count for part in section.parts):
        return section
    parts = [
        replace(part, choice=_choice(part, part.question.options_seed or seed)) if part.question.option_count else part
        for part in section.parts
    ]
    return replace(section, parts=parts, as_filed=section.as_filed and not seed)


def _choice(part: Part, seed: str) -> MultipleChoice:
    part = replace(part, choice=None)
    (cell,) = part.form.earning()
    scheme = Scheme(part, replace(answer_to(part), replay=lambda: None))
    slot = scheme.slots[cell.path]
    stated = [as_json(slot.key, True)] if is_general(part.question) else []  # such a question has few other keys
    question = hashlib.sha256(json.dumps([part.own_label, cell.name, *typed_keys(part), *stated]).encode()).hexdigest()
    random = SeededRandom(str(seed), question, 1)
    right, *wrong = _contenders(scheme, slot, random)
    if not wrong or len(plain(right.text)) > _LONGEST:
        why = "its answer is too long for an option" if wrong else "no wrong answer to it is known"
        message = f"question {quoted(part.own_label)} cannot be a multiple choice, as {why}; remove 'options'"
        raise SpecError(part.question.key_place("options"), message)
    count = part.question.option_count - 1
    sure = [each for each in wrong if _is_expected(each, right, cell.key in part.question.often_none, count)]
    chosen = [right, *balanced(right, wrong, sure[: count - 1], count, random)]
    options = [OfferedValue(as_json(each.value, True), each.text, each.mistake) for each in chosen]
    in_order = (options[i] for i in random.order("letters", len(options)))
    numbers = (number for each in chosen for number in (each.value if isinstance(each.value, list) else [each.value]))
    is_rounded = part.numerals.rounds(*filter(is_number, numbers))
    return MultipleChoice(dict(zip(ascii_uppercase, in_order, strict=False)), str(seed), is_rounded)


def _is_expected(wrong: Contender, right: Contender, is_often_none: bool, count: int) -> bool:
    """Whether it is a "none", 0 or 1 that could well be the answer. Offered only when right, it would tell."""
    if wrong.value is None:
        return is_often_none
    is_small = is_number(right.value) and right.value in range(count + 1)
    return is_small and wrong.value in (0, 1) and wrong.weight >= USUAL


def _contenders(scheme: Scheme, slot: CellKey, random: SeededRandom) -> list[Contender]:
    """The right value, and then wrong ones that all differ. Of two mistakes with one result, the likelier counts."""
    numerals = scheme.part.numerals
    right = _in_one_order(slot, slot.key)
    kept = [Contender(right, _written(slot, right, numerals), "", 1)]
    texts = {plain(kept[0].text)}
    for mistake in islice(mistakes_in(scheme, slot, random), _MOST_TRIED):
        value = _in_one_order(slot, mistake.value)
        if slot.cell.most is not None and is_number(value) and value > slot.cell.most:
            continue
        if slot.cell.type is CellType.MODEL and value and 2 * len(value) != len(slot.cell.names):
            continue  # it leaves a symbol open, and so might be completed to a model
        if any(_are_close(value, each.value) for each in kept) or not _is_wrong(slot, value, numerals):
            continue
        value = slot.reader.read(value) if slot.cell.type in TYPES else value  # in the spelling of an answer
        text = _written(slot, value, numerals)
        if plain(text) not in texts and not any(_mean_the_same(slot, value, each.value) for each in kept[1:]):
            texts.add(plain(text))
            kept.append(Contender(value, text, mistake.sentence, mistake.weight))
        if len(kept) > (_MOST_FORMULAS if slot.cell.type in TYPES else _MOST_KEPT):
            break
    if len(kept) == 1 and right is not None:  # as where all the moves tie
        kept.append(Contender(None, words("none"), words(FINDS_NONE), 1))
    return kept


def _in_one_order(slot: CellKey, value: Any) -> Any:
    """All sets are listed in the same order, or else the right one's order would show it."""
    if not isinstance(value, list):
        return value
    places = {name: place for place, name in enumerate(slot.cell.names)}

    def in_order(names: list[str]) -> list[str]:
        return sorted(set(names), key=lambda name: (places.get(name, len(places)), name))

    if slot.cell.type is CellType.GROUPS:
        return [list(group) for group in sorted({tuple(in_order(group)) for group in value})] or None
    return (in_order(value) if slot.cell.type is CellType.SET else list(value)) or None


def _written(slot: CellKey, value: Any, numerals: Numerals) -> Text:
    return words("none") if value is None else slot.type.as_option(value, numerals)


def _are_close(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return all(map(_are_close, one, other))
    if is_number(one) and is_number(other) and max(one.denominator, other.denominator) > 1:
        return bool(magnitude(one - other) <= _LEAST_GAP * max(magnitude(one), magnitude(other)))
    return bool(one == other)


def _mean_the_same(slot: CellKey, one: Any, other: Any) -> bool:
    """As two formulas may. Two that cannot be compared count as the same."""
    try:
        return slot.cell.type in TYPES and slot.equals(one, other)
    except ValueError:
        return True


def _is_wrong(slot: CellKey, value: Any, numerals: Numerals) -> bool:
    """By the marker, had a student written it in the blank. A number is taken as it is printed."""
    typed = plain(_written(slot, value, numerals)) if slot.type.is_numeric else as_typed(value)
    return judged(slot, typed).verdict is Verdict.WRONG
