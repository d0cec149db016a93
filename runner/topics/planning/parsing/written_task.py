"""A task that is written out in the spec."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

from pydantic import BeforeValidator, Field

from runner.reading.ambiguity import ambiguous
from runner.reading.calls import joined_calls
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.likeness import alike
from runner.reading.misspellings import edit_between, misspelling_of, near_misses
from runner.reading.model import Model, Name, Several, Source
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.topics.planning.algorithms.strips import EQUALS, Parameter, Pattern, Schema, Task, distinct, negation
from runner.topics.planning.parsing.notation import NAME, read_call, read_literal, wrong_count

_COMPARISON = re.compile(rf"({NAME})\s*(!=|≠|==?)\s*({NAME})")
_PARAMETER = re.compile(rf"({NAME})(?:(?: ?: ?| - )(.+))?")


def _whole(node: Node) -> Node | list[Node]:
    """A program that has loaded the YAML and saved it again leaves `On(A, B)` in pieces, quoted or not."""
    return joined_calls(node, even_quoted=True) if isinstance(node, Items) else node


Calls = Annotated[Several[Source], BeforeValidator(_whole)]
"""A list of literals or actions."""


class ActionKeys(Model):
    """An action, by its name and parameters: `Stack(b, c)`, or in quotes with types, `'Stack(b: block, c: block)'`."""

    needs: Calls = Field([], description="Atoms, `not P`, `x != y` and `x == y`.")
    adds: Calls = Field([], description="The atoms that it makes true.")
    deletes: Calls = Field([], description="Those that it makes false, unless it adds them too.")
    parameters: dict[Name, Name] = Field({}, description="The parameters' types, if the name does not give them.")


@contextmanager
def located(text: Scalar) -> Iterator[None]:
    """Turns a ValueError about this text into an error at its place."""
    try:
        yield
    except ValueError as error:
        raise SpecError(text.place, str(error)) from None


def written_task(
    objects: Node | None, start: Sequence[Scalar], goal: Sequence[Scalar], actions: Mapping[Scalar, ActionKeys]
) -> Task:
    reader = _Reader(objects)
    schemas: list[Schema] = []
    with Faults() as faults:
        first = reader.facts(start, "start", faults)
        wanted = reader.facts(goal, "goal", faults)
        headings = {}
        for heading in actions:
            with faults.catch(), located(heading):
                headings[heading] = read_call(heading)
        uses = Counter(name for name, _ in headings.values())
        for heading, (name, arguments) in headings.items():
            with faults.catch(), located(heading):
                parameters = reader.parameters(heading, arguments, actions[heading], uses[name] > 1)
                schema = reader.schema(name, parameters, actions[heading], faults)
                if uses[name] > 1 and any(_overlap(schema, other) for other in schemas):
                    raise ValueError(f"another action is called {quoted(name)} and takes the same objects; rename one")
                schemas.append(schema)
                reader.report_misspelt_objects(heading, schema)
    reader.report_slips()
    return Task(list(reader.objects), schemas, first, wanted)


def _overlap(one: Schema, other: Schema) -> bool:
    if (one.name, len(one.parameters)) != (other.name, len(other.parameters)):
        return False
    return all(set(a.objects) & set(b.objects) for a, b in zip(one.parameters, other.parameters, strict=True))


def _names(node: Node) -> list[str]:
    names = node if isinstance(node, Items) else [node]
    seen = set()
    for name in names:
        if not isinstance(name, Scalar) or not re.fullmatch(NAME, name):
            raise SpecError(name.place, "an object's name is one word; list them as [A, B], or as {block: [A, B]}")
        if name in seen:
            raise SpecError(name.place, f"{quoted(name)} is in this list twice; remove one")
        seen.add(name)
    return list(map(str, names))


class _Reader:
    def __init__(self, objects: Node | None) -> None:
        self._types = {str(key): _names(value) for key, value in objects.items()} if isinstance(objects, Pairs) else {}
        untyped = _names(objects) if objects is not None and not isinstance(objects, Pairs) else []
        self.objects = dict.fromkeys([*untyped, *(name for names in self._types.values() for name in names)])
        self._first_uses: dict[str, tuple[Scalar, int]] = {}
        """By predicate, where it first stands, and how many arguments it has there."""
        self._uses: Counter[str] = Counter()
        self._made_true: set[str] = set()
        self._tested: set[str] = set()

    def facts(self, texts: Sequence[Scalar], key: str, faults: Faults) -> list[str]:
        found: dict[str, None] = {}
        for text in texts:
            with faults.catch(), located(text):
                if negation(literal := self._pattern(text, key, []).text(())) in found:
                    raise ValueError(f"the {key} also has {negation(literal)}; remove one")
                found[literal] = None
        return list(found)

    def parameters(self, heading: Scalar, arguments: list[str], keys: ActionKeys, shared: bool) -> list[Parameter]:
        """An object's name stands for that object alone, as in `Eat(Cake)`. `shared` says if the name has others."""
        parameters: list[Parameter] = []
        for argument in arguments:
            if not (found := _PARAMETER.fullmatch(argument)):
                raise ValueError(f"{quoted(argument)} is no parameter; write a name such as b, or with a type b: block")
            name, typed = found[1], found[2] or keys.parameters.get(found[1], "")
            types = distinct(each.strip() for each in typed.split("|") if typed)
            if stranger := next((each for each in types if each not in self._types), None):
                advice = suggest(stranger, self._types) if self._types else "give 'objects' by type: {block: [A, B]}"
                raise ValueError(f"unknown type {quoted(stranger)}; {advice}")
            members = {each for kind in types for each in self._types[kind]}
            objects = {each: None for each in self.objects if each in members} if types else self.objects
            if not types and name in objects and (shared or len(name) > 1 or not name.islower()):
                if not shared and len(name) == 1 and len(objects) > 1:
                    message = f"{quoted(name)} is an object, so this action is for it alone; for a parameter, rename it"
                    ambiguous(heading.place, heading, message)
                objects = {name: None}
            elif name in (other.name for other in parameters):
                raise ValueError(f"two parameters are called {quoted(name)}; rename one")
            elif not objects:
                raise ValueError(f"there is no object for {quoted(name)} to stand for; list them under 'objects'")
            parameters.append(Parameter(name, types, objects))
        for name in keys.parameters:
            if name not in (names := [parameter.name for parameter in parameters]):
                message = f"{quoted(name)} is not in the brackets after the action's name; {suggest(name, names)}"
                raise SpecError(keys.key_place("parameters", name), message)
        return parameters

    def schema(self, name: str, parameters: list[Parameter], keys: ActionKeys, faults: Faults) -> Schema:
        scope = [parameter.name for parameter in parameters]
        lists: dict[str, list[Pattern]] = {"needs": [], "adds": [], "deletes": []}
        for key, patterns in lists.items():
            for text in getattr(keys, key):
                with faults.catch(), located(text):
                    patterns.append(self._pattern(text, key, scope))
        return Schema(name, parameters, **lists)

    def _pattern(self, text: Scalar, key: str, scope: list[str]) -> Pattern:
        if compared := _COMPARISON.fullmatch(text.strip()):
            if key != "needs":
                raise ValueError("a comparison may stand only in an action's 'needs'")
            return Pattern(EQUALS, self._terms([compared[1], compared[3]], scope), compared[2] in ("=", "=="))
        positive, predicate, arguments = read_literal(text)
        if not positive and key not in ("needs", "goal"):
            advice = "leave it out, since every other atom is false" if key == "start" else "list the atom in 'deletes'"
            raise ValueError(f"'{key}' holds atoms without 'not'; {advice}")
        if predicate[0] in "-−":
            raise ValueError(f"a name may not start with a dash; for a negation write: not {text.strip()[1:]}")
        first, count = self._first_uses.setdefault(predicate, (text, len(arguments)))
        if count != len(arguments):
            raise ValueError(f"{wrong_count(predicate, count, len(arguments))}; see line {first.place.line}")
        self._uses[predicate] += 1
        if key in ("start", "adds"):
            self._made_true.add(predicate)
        elif key != "deletes":
            self._tested.add(predicate)
        return Pattern(predicate, self._terms(arguments, scope), positive)

    def _terms(self, names: list[str], scope: list[str]) -> tuple[int | str, ...]:
        for name in names:
            if name not in scope and name not in self.objects:
                advice = suggest(name, [*scope, *self.objects]) if self.objects else "list it under 'objects'"
                raise ValueError(f"unknown {'parameter or object' if scope else 'object'} {quoted(name)}; {advice}")
        return tuple(scope.index(name) if name in scope else name for name in names)

    def report_misspelt_objects(self, heading: Scalar, schema: Schema) -> None:
        """`Eat(Cak)` would have a parameter that nothing uses, and so be an action for every object."""
        used = {term for pattern in (*schema.needs, *schema.adds, *schema.deletes) for term in pattern.terms}
        for i, parameter in enumerate(schema.parameters):
            name = parameter.name
            if i in used or parameter.types or name in self.objects or len(name) == 1:
                continue
            if meant := alike(name, self.objects) or misspelling_of(name, [*self.objects]):
                message = f"the parameter {quoted(name)} is not used; for the object, write {quoted(meant)}"
                ambiguous(heading.place, name, message)

    def report_slips(self) -> None:
        """A mistyped predicate would quietly change what can be done, and most often leave no plan."""
        slips = dict(near_misses(self._uses))
        for name in [name for name in self._uses if name not in self._made_true][:100]:
            unused = (
                other for other in sorted(self._made_true - self._tested) if edit_between(name, other)[0] == "added"
            )
            if name not in slips.values() and (
                meant := misspelling_of(name, sorted(self._made_true)) or next(unused, "")
            ):
                slips.setdefault(name, meant)
        for name, meant in slips.items():
            message = f"the predicate {quoted(name)} is much like {quoted(meant)}; spell them alike if they are one"
            ambiguous(self._first_uses[name][0].place, name, message)
