"""Differences between answers, said in terms of what they mean."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from runner.basics.numbers import Approximate, significant
from runner.exercise.question import Question
from runner.reading.numbers import number
from runner.solutions.stored import StoredSolution
from runner.spec.lookup import asks_named

_MOST_ENTRIES = 6
_SHORT = 70
_BOUND = re.compile(r"(.* [<>]=?) ([^<>]+)")
_STORED_FRACTION = re.compile(r"-?[0-9]{1,4000}/[1-9][0-9]{0,3999}")
_EXACT_DIGITS = 24
USUAL_DIGITS = 6
_ABSENT: Any = object()


def changes(old: StoredSolution, new: StoredSolution) -> list[tuple[str, str]]:
    """Each difference with its question's label: headline results first, then long lists and trees summed up."""
    first: list[tuple[str, str]] = []
    later: list[tuple[str, str]] = []
    for label in new.answers | old.answers:
        if label not in old.answers or label not in new.answers:
            first.append((label, "new question" if label in new.answers else "question removed"))
            continue
        before = old.answers[label]
        after = new.answers[label]
        if before.get("ask") != after.get("ask"):
            first.append((label, f"ask {brief(before.get('ask'))} → {brief(after.get('ask'))}"))
            continue
        if label in old.grounds and label in new.grounds:
            before = before | old.grounds[label]
            after = after | new.grounds[label]
        if _same(before, after):
            continue
        question = new.questions.get(label) or old.questions.get(label) or _likeliest_question(after)
        for key, text in _by_key(question, before, after):
            (first if key in question.headlines else later).append((label, text))
    return [*_changed_draws(old, new), *first, *later]


def _changed_draws(old: StoredSolution, new: StoredSolution) -> list[tuple[str, str]]:
    """A change in the variant's drawn values, under no label. A problem may change though its answers do not."""
    changed = [name for name in new.drawn if old.drawn.get(name, new.drawn[name]) != new.drawn[name]]
    described = [f"{name} {brief(old.drawn[name])} → {brief(new.drawn[name])}" for name in changed[:_MOST_ENTRIES]]
    more = f"; and {len(changed) - len(described):,} more" if len(changed) > len(described) else ""
    return [("", f"other values are drawn: {'; '.join(described)}{more}")] if changed else []


def _likeliest_question(answer: dict[str, Any]) -> type[Question[Any]]:
    """The class of a stored answer's question. The file names no topic, so this goes by the answer's keys."""
    candidates = list(asks_named(str(answer.get("ask"))))
    return max(candidates, key=lambda each: len(answer.keys() & set(each.headlines)), default=Question)


def _canonical(question: type[Question[Any]], answer: dict[str, Any]) -> dict[str, Any]:
    try:
        return question.canonical(answer)
    except (LookupError, TypeError, AttributeError, ValueError):  # a stored file may hold anything
        return answer


def _by_key(question: type[Question[Any]], before: dict[str, Any], after: dict[str, Any]) -> Iterator[tuple[str, str]]:
    rank = {key: i for i, key in enumerate(question.headlines)}
    meant_before = _canonical(question, before)
    meant_after = _canonical(question, after)
    for key in sorted(meant_after | meant_before, key=lambda key: (rank.get(key, len(rank)), is_long(after.get(key)))):
        meant = meant_before.get(key, _ABSENT), meant_after.get(key, _ABSENT)
        typed = before.get(key, _ABSENT), after.get(key, _ABSENT)
        if not _same(*meant):
            old, new = typed if _differ_alike(typed, meant) else meant
            yield from ((key, text) for text in _change(key, old, new, question.differences.get(key, "")))


def _differ_alike(typed: tuple[Any, Any], meant: tuple[Any, Any]) -> bool:
    """Whether as many entries differ as typed as in canonical form, so that the typed spelling can be shown."""
    mappings = all(isinstance(value, dict) for value in (*typed, *meant))
    return mappings and len(_differing(*typed)) == len(_differing(*meant))


def _same(a: Any, b: Any) -> bool:
    """Unlike ==, this tells true from 1, and takes `x <= 1.50` for `x <= 1.5`."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if isinstance(a, str) and isinstance(b, str) and a != b:
        return _as_bound(a) == _as_bound(b)
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


def _as_bound(text: str) -> object:
    if match := _BOUND.fullmatch(text):
        with suppress(ValueError):
            return match[1], number(match[2])
    return text


def is_long(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and (len(value) > 20 or len(_spelled(value)) > _SHORT))


def _spelled(value: Any, digits: int = USUAL_DIGITS) -> str:
    if isinstance(value, list):
        return f"[{', '.join(_spelled(item, digits) for item in value[:21])}{', …' * (len(value) > 21)}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_spelled(value[key], digits)}" for key in list(value)[:21]) + "}"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    exact = Fraction(value) if isinstance(value, str) and _STORED_FRACTION.fullmatch(value) else value
    if isinstance(exact, int | Fraction):
        too_long = max(abs(exact.numerator), exact.denominator) >= 10 ** max(_EXACT_DIGITS, digits)
        if too_long or isinstance(exact, Approximate):
            return f"~{significant(exact, digits):g}"
    return "(absent)" if value is _ABSENT else str(value)


def brief(value: Any, digits: int = USUAL_DIGITS) -> str:
    """A value for a message. An irrational or very long number is rounded to `digits`, as in `~0.246750`."""
    text = _spelled(value, digits)
    return text if len(text) <= _SHORT else f"{text[: _SHORT - 1]}…"


def _old_and_new(old: Any, new: Any) -> dict[str, str]:
    """Both values for a message, with more digits than usual where they would otherwise look the same."""
    digits = next((digits for digits in (USUAL_DIGITS, 15, 30) if brief(old, digits) != brief(new, digits)), 60)
    return {"old": brief(old, digits), "new": brief(new, digits)}


def _entries(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {f"item {i}": item for i, item in enumerate(value, 1)}


def _differing(old: Any, new: Any) -> list[tuple[str, Any, Any]]:
    before, after = _entries(old), _entries(new)
    pairs = ((key, before.get(key, _ABSENT), after.get(key, _ABSENT)) for key in after | before)
    return [pair for pair in pairs if not _same(pair[1], pair[2])]


def _are_long(old: Any, new: Any) -> bool:
    """Whether two values are too long to print, so that their entries are compared instead."""
    return type(old) is type(new) and (is_long(old) or is_long(new))


def _change(key: str, old: Any, new: Any, template: str) -> list[str]:
    if not _are_long(old, new):
        whole = template if template and "{name}" not in template else "{key} {old} → {new}"
        return [whole.format(key=key, **_old_and_new(old, new))]
    differing = _differing(old, new)
    if isinstance(new, dict) and len(differing) <= _MOST_ENTRIES and not any(map(is_long, (old | new).values())):
        each = template if "{name}" in template else "{key}({name}) {old} → {new}"
        return [each.format(key=key, name=name, **_old_and_new(a, b)) for name, a, b in differing]
    where, a, b = differing[0]
    while _are_long(a, b):
        step, a, b = _differing(a, b)[0]
        where += f", {step}"
    change = " → ".join(_old_and_new(a, b).values())
    return [f"{key}: {_summary(old, new, differing)}; first at {where}: {change}"]


def _summary(old: Any, new: Any, differing: list[tuple[str, Any, Any]]) -> str:
    added = sum(a is _ABSENT for _, a, _ in differing)
    gone = sum(b is _ABSENT for _, _, b in differing)
    if not added and not gone:
        return f"{len(differing):,} of {len(new):,} entries differ{'s' * (len(differing) == 1)}"
    counts = {"changed": len(differing) - added - gone, "new": added, "gone": gone}
    return f"{len(old):,} → {len(new):,} entries, " + ", ".join(f"{n:,} {what}" for what, n in counts.items() if n)
