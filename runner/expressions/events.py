"""Events put together with and, or and not, as `of` writes them."""

import ast
import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Literal

from renderers.frozen import frozen
from renderers.maths import Math, chain, maths
from runner.expressions.formulas import variable
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.nodes import Scalar

MAX_LENGTH = 500

_SYMBOLS = {"∩": "and", "∧": "and", "∪": "or", "∨": "or", "¬": "not"}
_OPERATOR = r"(\b(?i:and|or|not)\b|[(),|∩∧∪∨¬])"


@frozen
class Compound:
    operator: Literal["and", "or", "not"]
    parts: tuple["Event", ...]


Event = str | Compound


def both(*events: Event) -> Event:
    """The events joined by `and`, flattened and without repeats: `A and B` with `B and C` is `A and B and C`."""
    flat = (e.parts if isinstance(e, Compound) and e.operator == "and" else (e,) for e in events)
    parts = tuple(dict.fromkeys(part for group in flat for part in group))
    return parts[0] if len(parts) == 1 else Compound("and", parts)


def unordered(event: Event) -> Hashable:
    """A key that is equal for `A and B` and `B and A`."""
    return event if isinstance(event, str) else (event.operator, frozenset(map(unordered, event.parts)))


def names_in(event: Event) -> list[str]:
    return [event] if isinstance(event, str) else list(dict.fromkeys(n for part in event.parts for n in names_in(part)))


def holds(event: Event, truths: Mapping[str, bool]) -> bool:
    if isinstance(event, str):
        return truths[event]
    parts = [holds(part, truths) for part in event.parts]
    return all(parts) if event.operator == "and" else any(parts) if event.operator == "or" else not parts[0]


def written(event: Event) -> Math:
    if isinstance(event, str):
        return variable(event)
    parts = [written(part) if _is_simple(part) else maths("({})", written(part)) for part in event.parts]
    return maths("¬{}", parts[0]) if event.operator == "not" else chain("∩" if event.operator == "and" else "∪", parts)


def chance_of(event: Event, given: Event | None = None) -> Math:
    return maths("P({})", written(event)) if given is None else maths("P({} | {})", written(event), written(given))


def one_spelling(text: str) -> str:
    """A standard spelling, so that `A|B` equals `A | B`, and `B, A` equals `A and B`. It needs no list of names."""
    pieces = [" ".join(piece.split()) for piece in re.split(_OPERATOR, text)[::2]]
    try:
        sides = parse(Scalar.unplaced(" ".join(text.split())), [piece for piece in pieces if piece])
    except SpecError:
        return text
    return " | ".join(_spelled(side) for side in sides if side is not None)


def _spelled(event: Event) -> str:
    if isinstance(event, str):
        return event
    parts = [_spelled(part) if _is_simple(part) else f"({_spelled(part)})" for part in event.parts]
    return f"not {parts[0]}" if event.operator == "not" else f" {event.operator} ".join(sorted(parts))


def _is_simple(event: Event) -> bool:
    return isinstance(event, str) or event.operator == "not"


def parse(text: Scalar, names: Sequence[str]) -> tuple[Event, Event | None]:
    """The event, and the condition after the bar if there is one."""
    unreadable = SpecError(
        text.place, f"cannot read {quoted(text)}; write it like 'A', 'A and not B' or 'A | B' (A given B)"
    )
    if len(text) > MAX_LENGTH:
        raise SpecError(text.place, f"this is past the limit of {MAX_LENGTH} characters")
    known = "|".join(rf"{re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True))
    code = ""
    for match in re.finditer(rf"({known})|((?i:and|or|not)\b|[(),|∩∧∪∨¬])|(\w+|\S)", text):
        if match[3]:
            if text.startswith("P(") or not match[3][0].isalnum():
                raise unreadable
            raise SpecError(text.inside(match.start()), f"unknown event {quoted(match[3])}; {suggest(match[3], names)}")
        code += f" e{names.index(match[1])}" if match[1] else f" {_SYMBOLS.get(match[2], match[2].lower())}"

    def convert(node: ast.expr, level: int = 0) -> Event:
        match node:
            case _ if level > 20:
                raise SpecError(text.place, "this is nested past the limit of 20 levels")
            case ast.Name(id=name):
                return names[int(name[1:])]
            case ast.UnaryOp(operand=operand):
                return Compound("not", (convert(operand, level + 1),))
            case ast.BoolOp(op=ast.Or(), values=parts):
                return Compound("or", tuple(convert(part, level + 1) for part in parts))
            case ast.BoolOp(values=parts) | ast.Tuple(elts=parts) if parts:
                return both(*(convert(part, level + 1) for part in parts))
        raise unreadable

    try:
        event, *conditions = [convert(ast.parse(side.strip(), mode="eval").body) for side in code.split("|")]
    except (SyntaxError, MemoryError, RecursionError):
        raise unreadable from None
    if len(conditions) > 1:
        raise unreadable
    return event, conditions[0] if conditions else None
