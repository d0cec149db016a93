"""Atoms and actions as people type them: `On(A, B)`, `not Clear(A)`, or PDDL's `(on a b)`."""

import re
from collections.abc import Iterable

from runner.exercise.prose import counted
from runner.reading.errors import quoted, suggest
from runner.reading.likeness import alike
from runner.topics.planning.algorithms.strips import Action, Schema, Task, call

MOST_PARAMETERS = 50
NAME = r"[^\s(),:|=≠!¬~]+"
_CALL = re.compile(rf"({NAME})\s*(?:\(([^()]*)\))?")
_NEGATION = re.compile(r"(?i)not\s+|not\s*(?=\()|[¬~]\s*")


def wrong_count(name: str, wanted: int, given: int) -> str:
    return f"{quoted(name)} takes {counted(wanted, 'argument')}, but has {given} here"


def read_call(text: str) -> tuple[str, list[str]]:
    """The name, and what stands between the commas. Raises ValueError."""
    text = " ".join(text.split())
    if text.startswith("(") and text.endswith(")") and "," not in text and "(" not in text[1:]:
        name, *arguments = text[1:-1].split() or [""]
        text = call(name, arguments)
    if not (found := _CALL.fullmatch(text)) or found[1].lower() == "not":
        several = text.count(")") > 1 or "," in re.sub(r"\([^()]*\)?", "", text)
        advice = "; give several as a list, with commas between them" if several else ""
        raise ValueError(f"{quoted(text)} is not a name with its arguments in brackets, such as On(A, B){advice}")
    arguments = [each.strip() for each in found[2].split(",")] if found[2] and found[2].strip() else []
    if len(arguments) > MOST_PARAMETERS:
        raise ValueError(f"this is past the limit of {MOST_PARAMETERS} arguments")
    return found[1], arguments


def read_literal(text: str) -> tuple[bool, str, list[str]]:
    """Whether it is positive, its predicate and its arguments. Raises ValueError."""
    text = text.strip()
    if not (negated := _NEGATION.match(text)):
        return True, *read_call(text)
    rest = text[negated.end() :]
    return False, *read_call(rest[1:-1] if re.fullmatch(r"\(.*\) ?\)", rest) else rest)


def read_action(task: Task, text: str) -> Action:
    """The action of this name. Letter case matters only where it tells two names apart. Raises ValueError."""
    typed, arguments = read_call(text if "(" in text or " " not in text.strip() else f"({text.replace(',', ' ')})")
    name = _known(typed, "action", (schema.name for schema in task.schemas))
    objects = [_known(argument, "object", task.objects) for argument in arguments]
    schemas = [schema for schema in task.schemas if schema.name == name]
    for schema in schemas:
        if not _misfit(schema, objects):
            return schema.action(objects)
    if schemas[1:]:
        raise ValueError(f"there is no action {call(name, objects)}; {suggest(text, map(heading, schemas))}")
    raise ValueError(_misfit(schemas[0], objects))


def heading(schema: Schema) -> str:
    """`Stack(b: block, c: block)`"""
    return call(schema.name, [": ".join(filter(None, [p.name, " | ".join(p.types)])) for p in schema.parameters])


def _known(typed: str, sort: str, names: Iterable[str]) -> str:
    known = dict.fromkeys(names)
    if (name := alike(typed, known)) is None:
        raise ValueError(f"unknown {sort} {quoted(typed)}; {suggest(typed, known)}")
    return name


def _misfit(schema: Schema, objects: list[str]) -> str:
    if len(objects) != len(schema.parameters):
        return wrong_count(schema.name, len(schema.parameters), len(objects))
    for name, parameter in zip(objects, schema.parameters, strict=True):
        if name not in parameter.objects:
            return f"{quoted(name)} cannot stand for {parameter.name} in {heading(schema)}"
    return ""
