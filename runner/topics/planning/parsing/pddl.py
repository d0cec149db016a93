"""A task from a PDDL domain and problem: STRIPS with types, constants, negative preconditions and equality.

A name may be typed in any letter case, and keeps the spelling of its declaration.
"""

from collections.abc import Iterator, Mapping, Sequence

from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.files import NamedFile
from runner.topics.planning.algorithms.strips import EQUALS, Parameter, Pattern, Schema, Task, is_negative, negation
from runner.topics.planning.parsing.notation import MOST_PARAMETERS, wrong_count
from runner.topics.planning.parsing.pddl_syntax import Expression, definition, typed_list, unknown

_REQUIREMENTS = (":strips", ":typing", ":negative-preconditions", ":equality")
_BEYOND = {
    **dict.fromkeys(["or", "imply"], ":disjunctive-preconditions"),
    "exists": ":existential-preconditions",
    "forall": ":universal-preconditions or :conditional-effects",
    "when": ":conditional-effects",
    **dict.fromkeys([":functions", ":metric", "increase"], ":action-costs or :numeric-fluents"),
    **dict.fromkeys(["decrease", "assign", "<", "<=", ">", ">="], ":numeric-fluents"),
    ":derived": ":derived-predicates",
    ":durative-action": ":durative-actions",
    ":constraints": ":constraints",
    ":axiom": ":domain-axioms",
}
"""Words of richer PDDL, each with the requirement that it belongs to."""
_READ = f"only {', '.join(_REQUIREMENTS[:-1])} and {_REQUIREMENTS[-1]} are supported"
_DOMAIN = [":requirements", ":types", ":constants", ":predicates", ":action"]
_PROBLEM = [":domain", ":requirements", ":objects", ":init", ":goal", ":length"]
_ACTION = [":parameters", ":precondition", ":effect"]


def read_pddl(domain: NamedFile, problem: NamedFile) -> Task:
    domain_name, sections = definition(domain, "domain")
    in_domain = _Sections(sections, _DOMAIN)
    problem_name, sections = definition(problem, "problem")
    in_problem = _Sections(sections, _PROBLEM)
    for name in in_problem.items(":domain"):
        if name.key != domain_name.key:
            raise name.error(
                f"this names the domain {quoted(name.word)}, but {domain.name} has {quoted(domain_name.word)}"
            )
    for key in (":init", ":goal"):
        if not in_problem.lists[key]:
            raise problem_name.error(f"this problem has no ({key} ...); add it")
    names = _Names(in_domain, in_problem)
    schemas: dict[str, Schema] = {}
    with Faults() as faults:
        for action in in_domain.lists[":action"]:
            with faults.catch():
                schema = names.schema(action)
                if schemas.setdefault(schema.name.lower(), schema) is not schema:
                    raise action.items[1].error(f"there are two actions called {quoted(schema.name)}; rename one")
        start = names.facts(in_problem.items(":init"))
        goal = names.facts(in_problem.items(":goal"))
    return Task(
        list(names.objects.values()), list(schemas.values()), [atom for atom in start if not is_negative(atom)], goal
    )


def _beyond(word: Expression) -> SpecError:
    return word.error(f"{quoted(word.word)} needs the requirement {_BEYOND[word.key]}; {_READ}")


class _Sections:
    """The lists of a definition, by their first words."""

    def __init__(self, sections: Sequence[Expression], keys: list[str]) -> None:
        self.lists: dict[str, list[Expression]] = {key: [] for key in keys}
        for section in sections:
            if not section.head:
                raise section.error(f"a section in brackets is needed here, such as ({keys[-2]} ...)")
            if section.head in _BEYOND:
                raise _beyond(section.items[0])
            if section.head not in keys:
                raise unknown(section.items[0], "section", keys)
            self.lists[section.head].append(section)
            with Faults() as faults:
                for word in section.items[1:] if section.head == ":requirements" else ():
                    if word.key not in _REQUIREMENTS:
                        faults.add(word.place, f"the requirement {quoted(word.word)} is not supported; {_READ}")

    def items(self, key: str) -> list[Expression]:
        return [item for section in self.lists[key] for item in section.items[1:]]


class _Names:
    """The declared types, objects and predicates, by their keys. It reads what uses them."""

    def __init__(self, domain: _Sections, problem: _Sections) -> None:
        self._types = {"object": "object"}
        self._subtypes: dict[str, list[str]] = {}
        for name, parents in typed_list(domain.items(":types")):
            for each in (name, *parents):
                self._types.setdefault(each.key, each.as_name())
            for parent in parents:
                self._subtypes.setdefault(parent.key, []).append(name.key)
        self.objects: dict[str, str] = {}
        self._declared: dict[str, list[str]] = {}
        """By type, the objects that are declared with it."""
        self._members: dict[tuple[str, ...], dict[str, None]] = {}
        for name, types in typed_list(domain.items(":constants")) + typed_list(problem.items(":objects")):
            spelling = self.objects.setdefault(name.key, name.as_name())
            for key in self._type_keys(types):
                self._declared.setdefault(key, []).append(spelling)
        self._predicates: dict[str, tuple[str, Sequence[Parameter]]] = {}
        for declaration in domain.items(":predicates"):
            name, *variables = declaration.as_list("(on ?x ?y)") or [declaration]
            if name.key in self._predicates:
                raise name.error(f"the predicate {quoted(name.word)} is declared twice; remove one")
            self._predicates[name.key] = name.as_name(), self._parameters(variables)

    def _type_keys(self, types: Sequence[Expression]) -> tuple[str, ...]:
        for each in types:
            if each.as_name().lower() not in self._types:
                raise unknown(each, "type", list(self._types.values()))
        return tuple(each.key for each in types)

    def _of_types(self, keys: tuple[str, ...]) -> dict[str, None]:
        """The objects of any of these types or of their subtypes, in order."""
        if keys not in self._members:
            below, waiting = set(keys), list(keys)
            for key in waiting:
                waiting += set(self._subtypes.get(key, ())) - below
                below.update(self._subtypes.get(key, ()))
            members = {name for key in below for name in self._declared.get(key, ())}
            everything = not keys or "object" in below
            self._members[keys] = {name: None for name in self.objects.values() if everything or name in members}
        return self._members[keys]

    def _parameters(self, items: list[Expression]) -> list[Parameter]:
        parameters: list[Parameter] = []
        for variable, types in typed_list(items):
            if not variable.word.startswith("?") or variable.word == "?":
                raise variable.error("a parameter is needed here; its name starts with a question mark, as in ?x")
            if len(parameters) == MOST_PARAMETERS:
                raise variable.error(f"this is past the limit of {MOST_PARAMETERS} parameters")
            keys = self._type_keys(types)
            shown = () if "object" in keys else tuple(self._types[key] for key in keys)
            parameters.append(Parameter(variable.word, shown, self._of_types(keys)))
        return parameters

    def schema(self, action: Expression) -> Schema:
        name, *rest = action.items[1:] or [action]
        name.as_name()
        parts: dict[str, Expression] = {}
        for i in range(0, len(rest), 2):
            if not rest[i].word:
                raise rest[i].error("this follows no keyword; to give several conditions or effects, write (and ...)")
            if rest[i].key not in _ACTION:
                raise unknown(rest[i], "part of an action", _ACTION)
            if rest[i].key in parts or i + 1 == len(rest):
                raise rest[i].error(f"{quoted(rest[i].word)} must stand once in an action, with a list after it")
            parts[rest[i].key] = rest[i + 1]
        variables, condition, effect = (parts.get(key, Expression(name.origin, 1, 1)) for key in _ACTION)
        parameters = self._parameters(variables.as_list("(?x ?y)"))
        scope = {parameter.name.lower(): i for i, parameter in enumerate(parameters)}
        if len(scope) < len(parameters):
            raise variables.error("two of these parameters have the same name; rename one")
        needs = [pattern for _, pattern in self._literals(condition, scope, compares=True)]
        effects = [pattern for _, pattern in self._literals(effect, scope)]
        deletes = [Pattern(each.predicate, each.terms) for each in effects if not each.positive]
        return Schema(name.word, parameters, needs, [each for each in effects if each.positive], deletes)

    def facts(self, conditions: Sequence[Expression]) -> list[str]:
        """The literals of a start or a goal, each once."""
        found: dict[str, None] = {}
        for atom, pattern in (each for condition in conditions for each in self._literals(condition, {})):
            for word, parameter in zip(atom.items[1:], self._predicates[atom.head][1], strict=True):
                if self.objects[word.key] not in parameter.objects:
                    wanted = " or ".join(parameter.types)
                    raise word.error(f"{quoted(word.word)} is not of the type {wanted}, which the predicate takes here")
            if negation(literal := pattern.text(())) in found:
                raise atom.error("this is given as both true and false; remove one")
            found[literal] = None
        return list(found)

    def _literals(
        self, condition: Expression, scope: Mapping[str, int], compares: bool = False
    ) -> Iterator[tuple[Expression, Pattern]]:
        """Those of a conjunction, each with its atom as typed. `compares` says whether `=` may stand in it."""
        items = condition.as_list("(on ?x ?y)")
        if condition.head == "and":
            for item in items[1:]:
                yield from self._literals(item, scope, compares)
        elif condition.head == "not":
            if len(items) != 2 or not items[1].items or items[1].head in ("and", "not"):
                raise condition.error(f"'not' takes one atom here, as in (not (on ?x ?y)); {_READ}")
            yield items[1], self._pattern(items[1], scope, compares, positive=False)
        elif items:
            yield condition, self._pattern(condition, scope, compares, positive=True)

    def _pattern(self, atom: Expression, scope: Mapping[str, int], compares: bool, positive: bool) -> Pattern:
        name, *arguments = atom.items
        if name.key == EQUALS:
            if not all(argument.word for argument in arguments):
                raise name.error(f"'=' on a function needs the requirement {_BEYOND[':functions']}; {_READ}")
            if not compares:
                raise name.error("'=' may stand only in an action's precondition; remove it")
            predicate, count = EQUALS, 2
        elif name.key in self._predicates:
            predicate, count = self._predicates[name.key][0], len(self._predicates[name.key][1])
        elif name.key in _BEYOND:
            raise _beyond(name)
        else:
            name.as_name()
            raise unknown(name, "predicate", [spelling for spelling, _ in self._predicates.values()])
        if len(arguments) != count:
            raise atom.error(wrong_count(predicate, count, len(arguments)))
        return Pattern(predicate, tuple(self._term(argument, scope) for argument in arguments), positive)

    def _term(self, word: Expression, scope: Mapping[str, int]) -> int | str:
        if word.key in scope:
            return scope[word.key]
        if word.word.startswith("?"):
            raise unknown(word, "parameter", list(scope))
        if word.as_name().lower() not in self.objects:
            raise unknown(word, "object", [*self.objects.values(), *scope])
        return self.objects[word.key]
