"""One slip somewhere in the working, carried on by the blanks' rules to the blank that is asked for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from renderers.document import plain
from runner.exercise.follow_through import Operand, Path, Rule, apply
from runner.exercise.form import Cell, CellType
from runner.exercise.prose import line
from runner.marking.cell_types.number import written_number
from runner.marking.options.slips import Slip, Slips, is_number
from runner.marking.scheme import Scheme
from runner.variants.seeded_random import SeededRandom

_MOST_BLANKS = 12
_MOST_IN_A_BLANK = 6
_MOST_OF_A_RULE = 100
_NO_VALUE = (ArithmeticError, TypeError, ValueError, LookupError)
_SEEN_THROUGH = ("sum", "product", "ratio", "power", "exp", "log", "sqrt", "abs", "max", "min", "best", "first", "list")
"""Inside any other operation a rule counts or tests, with ones and zeros that no student would write."""


def carried_slips(scheme: Scheme, asked: Cell, random: SeededRandom) -> Iterator[Slip]:
    """`scheme` has all the blanks of the working. Each blank gives a slip before any gives a second."""
    working = _working_of(asked.path, scheme)
    earlier = [working[i] for i in random.order("blanks", len(working) - 1)]
    cells = [scheme.slots[path].cell for path in [asked.path, *earlier][:_MOST_BLANKS]]
    made = [(cell, _slips_at(cell, scheme, random, cell.path == asked.path)) for cell in cells]
    for turn in range(_MOST_IN_A_BLANK):
        for cell, slips in made:
            for value, how in slips[turn : turn + 1]:
                with suppress(*_NO_VALUE):
                    result = _carried(cell.path, value, working, scheme)
                    yield Slip(result, how if cell.path == asked.path else _told(cell, value, how, scheme))


def _told(cell: Cell, value: Any, how: str, scheme: Scheme) -> str:
    """Where the slip is, and what it is. Without a rule, `how` says "It is too large", as if of the option itself."""
    told = [line("It follows from a slip at “{blank}”.", blank=plain(cell.label))]
    key = _key(cell.path, scheme)
    if is_number(value) and is_number(key):
        wrong, right = (plain(written_number(each, scheme.part.numerals)) for each in (value, key))
        told.append(line("That entry is taken as {wrong}, not {right}.", wrong=wrong, right=right))
    return " ".join([*told, how] if cell.rule else told)


def _working_of(asked: Path, scheme: Scheme) -> list[Path]:
    """The blanks that this one rests on, in the order of work, and last itself."""
    needed = {asked}
    for path in reversed(scheme.working_order):
        if path in needed and (rule := scheme.slots[path].cell.rule):
            needed.update(rule.sources())
    return [*(path for path in scheme.working_order if path in needed and path != asked), asked]


def _carried(start: Path, value: Any, working: list[Path], scheme: Scheme) -> Any:
    changed = {start: value}

    def entry(path: Path) -> Any:
        return changed[path] if path in changed else _key(path, scheme)

    for path in working[working.index(start) + 1 :]:
        cell = scheme.slots[path].cell
        if cell.rule and not changed.keys().isdisjoint(cell.rule.sources()):
            with suppress(*_NO_VALUE):  # as for a row past the end of a trace
                changed[path] = _in_blank(cell, apply(cell.rule, entry))
    return changed[working[-1]]


def _key(path: Path, scheme: Scheme) -> Any:
    return scheme.slots[path].key if path in scheme.slots else scheme.answer.at(path)


def _in_blank(cell: Cell, result: Any) -> Any:
    """A rule gives a list where names tie, and a number for a truth."""
    if cell.type is CellType.TRUTH:
        return bool(result)
    return result[0] if cell.type is CellType.NAME and isinstance(result, list) else result


def _slips_at(cell: Cell, scheme: Scheme, random: SeededRandom, is_asked: bool) -> list[Slip]:
    key = _key(cell.path, scheme)
    usual = Slips(cell, scheme, random)
    if not cell.rule:
        return [*islice(usual.usual(key), _MOST_IN_A_BLANK)] if is_number(key) and not is_asked else []
    rules = list(islice(_misapplied(cell.rule, scheme), _MOST_OF_A_RULE))
    slips: list[Slip] = []
    for rule, how in (rules[i] for i in random.order(f"slips at {cell.name}", len(rules))):
        with suppress(*_NO_VALUE):
            value = _in_blank(cell, apply(rule, lambda path: _key(path, scheme)))
            if value != key and usual.is_credible(value, key) and all(value != each.value for each in slips):
                slips.append(Slip(value, how))
        if len(slips) == _MOST_IN_A_BLANK:
            break
    return slips


def _misapplied(rule: Operand, scheme: Scheme) -> Iterator[tuple[Operand, str]]:
    """The rule with one thing done wrongly, in each way."""
    if not isinstance(rule, Rule):
        return
    if rule.operation == "pick":
        with suppress(*_NO_VALUE):
            chosen = apply(rule.operands[0], lambda path: _key(path, scheme))
            yield from _misapplied(rule.operands[1 + rule.names.index(str(chosen))], scheme)
    elif rule.operation in _SEEN_THROUGH and not _counts(rule):
        yield from _misapplied_here(rule)
        for i, operand in enumerate(rule.operands):
            for other, how in _misapplied(operand, scheme):
                yield _with(rule, i, other), how


def _counts(rule: Operand) -> bool:
    """Whether it is arithmetic on tests of a list, as in counting the leaves below the branches that were cut."""
    return isinstance(rule, Rule) and (rule.operation == "has" or any(map(_counts, rule.operands)))


def _misapplied_here(rule: Rule) -> Iterator[tuple[Operand, str]]:
    operands = rule.operands
    match rule.operation:
        case "sum" if operands[1:]:
            yield from ((_with(rule, i), line("A term of a sum is left out.")) for i in range(len(operands)))
        case "product" if operands[1:]:
            for i, factor in enumerate(operands):
                yield _with(rule, i), line("A minus sign is lost." if factor == -1 else "A factor is left out.")
        case "ratio":
            yield operands[0], line("The division is left out.")
            yield replace(rule, operands=operands[::-1]), line("The division is upside down.")
        case "max":
            yield replace(rule, operation="min"), line("The smallest is taken in place of the largest.")
        case "min":
            yield replace(rule, operation="max"), line("The largest is taken in place of the smallest.")
        case "best" | "first":
            yield replace(rule, operands=tuple(-each for each in operands)), line("The worst is taken, not the best.")
        case "power":
            yield operands[0], line("A power is left out.")
        case "sqrt":
            yield operands[0], line("A square root is left out.")
        case "exp":
            yield _with(rule, 0, -operands[0]), line("An exponent has the wrong sign.")
    if rule.operation in ("max", "min") and operands[1:]:
        yield from ((_with(rule, i), line("One of the values is overlooked.")) for i in range(len(operands)))


def _with(rule: Rule, place: int, *operands: Operand) -> Rule:
    """With these in place of one operand."""
    return replace(rule, operands=(*rule.operands[:place], *operands, *rule.operands[place + 1 :]))
