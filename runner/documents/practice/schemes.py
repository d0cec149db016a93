"""A marking scheme as JSON, for the marker in `renderers/templates/screens/marking`."""

import json
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from runner.exercise.answer import VOID, AnyModel, AnyRoute, AnyWayOut, RoughWork
from runner.exercise.follow_through import Operand, Path, Rule
from runner.exercise.form import Cell, CellType, ValuedNames
from runner.exercise.prose import line
from runner.marking.cell_types import type_of
from runner.marking.diagnosis import row_of
from runner.marking.mix_ups import MixUps, in_words
from runner.marking.scheme import CellKey, Scheme


def exported(scheme: Scheme, mix_ups: MixUps) -> dict[str, Any]:
    """A mapping with a user's names for keys is a list of pairs, since JavaScript gives some keys a meaning."""
    return _Exporter(scheme).whole(mix_ups)


class _Exporter:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._positions = {path: i for i, path in enumerate(scheme.slots)}
        self._spellings: dict[tuple[tuple[str, str], ...], int] = {}
        """Cells that read the same names share one list of them."""
        self._rules: list[dict[str, Any]] = []
        """Each rule and each part of one, once. A rule names its operands by their earlier positions here."""
        self._rule_positions: dict[str, int] = {}

    def whole(self, mix_ups: MixUps) -> dict[str, Any]:
        part = self._scheme.part
        slots = list(self._scheme.slots.values())
        cells = [self._cell(slot) for slot in slots]
        others = [
            {"setting": in_words(part, setting), "changes": self._changes(other)}
            for setting, other in mix_ups.schemes()
        ]
        return {
            "cells": cells,
            "rules": self._rules,
            "mixUps": others,
            "spellings": list(self._spellings),
            "nothing": sorted({word for slot in slots for word in slot.reader.nothing}),
            "digits": part.question.digits,
            "tolerance": _value(part.question.tolerance),
            "workingOrder": [self._positions[path] for path in self._scheme.working_order],
            "replay": self._replay(),
            "marks": _value([[key, weight] for key, weight in part.form.marks.items()]),
            "outOf": _value(part.out_of),
            "penalty": _value(part.question.penalty),
            "followThrough": _value(part.question.follow_through),
        }

    def _replay(self) -> dict[str, Any] | None:
        if not (replay := self._scheme.replay):
            return None
        return {
            "procedure": replay.procedure,
            "data": _value(replay),
            "paths": [slot.cell.name for slot in self._scheme.slots.values()],
            "spellings": [pair for pair in replay.spellings().items() if pair[0] != pair[1]],
        }

    def _cell(self, slot: CellKey) -> dict[str, Any]:
        cell, leeway = slot.cell, slot.leeway
        return {
            "name": f"{self._scheme.part.label}.{cell.name}",
            "group": cell.key,
            "row": row_of(cell),
            "type": str(cell.type),
            "options": list(type_of(cell).options()),
            "offered": cell.offered,
            "knowsNames": bool(cell.names),
            "within": cell.within,
            "measure": cell.measure,
            "root": cell.root,
            "isNumeric": slot.type.is_numeric,
            "rule": cell.rule and self._rule(cell.rule),
            "derivations": [self._rule(rule) for rule in self._scheme.rules[cell.path] if rule is not cell.rule],
            **({} if cell.most is None else {"most": str(cell.most)}),
            **self._asked_before(cell.path),
            **self._leads(slot),
            **({"roughWorkBeside": self._positions.get(leeway.beside)} if isinstance(leeway, RoughWork) else {}),
            **_points(cell),
            **self._model_answer(slot),
            **self._key(slot),
        }

    def _model_answer(self, slot: CellKey) -> dict[str, str]:
        if slot.type.is_checked_in_practice:
            return {}
        right = slot.type.written(slot.key, self._scheme.part.numerals)
        return {"modelAnswer": line("One right answer is {right}.", right=right).removesuffix(".")}

    def _leads(self, slot: CellKey) -> dict[str, Any]:
        if not isinstance(slot.leeway, AnyWayOut):
            return {}
        leads = slot.leeway.leads.items()
        return {"leads": [[choice, [path and self._positions[path] for path in paths]] for choice, paths in leads]}

    def _asked_before(self, path: Path) -> dict[str, list[str]]:
        """The names of the cells in which earlier questions ask for the same quantity."""
        places = self._scheme.asked_before.get(path, [])
        return {"askedBefore": [".".join(map(str, (label, *source))) for label, source in places]} if places else {}

    def _key(self, slot: CellKey) -> dict[str, Any]:
        routes = None
        if isinstance(slot.leeway, AnyRoute):
            routes = {"steps": [list(step.items()) for step in slot.leeway.steps], "ends": list(slot.leeway.ends)}
        spellings = self._spellings.setdefault(tuple(sorted(slot.reader.spellings.items())), len(self._spellings))
        key: dict[str, Any] = {"rights": _value(slot.right_values), "routes": routes, "spellings": spellings}
        key |= {"clauses": slot.leeway.clauses} if isinstance(slot.leeway, AnyModel) else {}
        return key if slot.cell.updates is None else key | {"tolerance": _value(slot.precision.tolerance)}

    def _changes(self, other: Scheme) -> dict[int, dict[str, Any]]:
        """The keys that differ under another setting of the question, by their cells' positions."""
        keys = {path: self._key(slot) for path, slot in other.slots.items()}
        return {self._positions[path]: key for path, key in keys.items() if key != self._key(self._scheme.slots[path])}

    def _rule(self, rule: Operand) -> int:
        written = self._written(rule)
        position = self._rule_positions.setdefault(json.dumps(written), len(self._rules))
        if position == len(self._rules):
            self._rules.append(written)
        return position

    def _written(self, rule: Operand) -> dict[str, Any]:
        """An entry that the form does not have is the key's value."""
        if not isinstance(rule, Rule):
            return {"operation": "value", "value": _value(rule)}
        if rule.operation != "entry":
            return {"operation": rule.operation, "operands": [*map(self._rule, rule.operands)], "names": rule.names}
        if rule.names in self._positions:
            return {"operation": "entry", "cell": self._positions[rule.names]}
        return {"operation": "value", "value": _value(self._scheme.key_at(rule.names))} | self._asked_before(rule.names)


def _points(cell: Cell) -> dict[str, Any]:
    points = [" ".join(str(point[name]) for name in cell.names) for point in cell.points]
    has_symbols = points or (cell.names and cell.type is CellType.NUMBERS)
    return {"symbols": list(cell.names), "points": points} if has_symbols else {}


def _value(value: Any) -> Any:
    match value:
        case None | bool() | str():
            return value
        case int() | Fraction():
            return {"number": str(value)}
        case float():
            return {"infinity": 1 if value > 0 else -1}
        case ValuedNames():
            return {"names": list(value), "numbers": _value(value.numbers)}
        case list() | tuple():
            return [_value(item) for item in value]
    if is_dataclass(value):
        return {"fields": {each.name: _value(getattr(value, each.name)) for each in fields(value)}}
    assert value is VOID, value
    return {"void": True}
