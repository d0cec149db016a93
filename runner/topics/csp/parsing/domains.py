"""Reading variables and their values."""

from collections.abc import Collection, Sequence

from runner.expressions.expression import Expression, Scope, identifier
from runner.expressions.operations import MAX_ITEMS, show
from runner.expressions.scope import TRUTHS
from runner.expressions.value_lists import is_range, listed_values, numbers_in
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, SpecError, choices, quoted, suggest
from runner.reading.nodes import Items, Node, Pairs, Scalar, is_null, scalars
from runner.reading.numbers import number_or_word
from runner.topics.csp.algorithms.network import Assignment, Domain, Value

MOST_VARIABLES = 500
MOST_VALUES = 200_000
_EXAMPLE = "a list such as [1, 2, 3], [1..3] or [red, green], or range(1, 4)"


def read_variables(variables: Node, shared: Node | None) -> dict[str, Domain]:
    if isinstance(variables, Scalar) or not variables:
        raise SpecError(variables.place, "'variables' must list names, as in [A, B], or give each name its domain")
    if len(variables) > MOST_VARIABLES:
        raise SpecError(variables.place, f"'variables' is past its limit of {MOST_VARIABLES} variables")
    own = variables if isinstance(variables, Pairs) else {}
    found: dict[str, Domain] = {}
    with Faults() as faults:
        default = None if shared is None else read_domain(shared)
        for name in variables:
            with faults.catch():
                name = _checked_name(name, list(found))
                if name in own and not is_null(own[name]):
                    found[str(name)] = read_domain(own[name])
                elif default is not None:
                    found[str(name)] = default
                elif own:
                    raise SpecError(name.place, f"{quoted(name)} has no domain; give it {_EXAMPLE}")
                else:
                    raise SpecError(variables.place, f"these variables have no domain; add 'domain' with {_EXAMPLE}")
            if sum(map(len, found.values())) > MOST_VALUES:
                raise SpecError(name.place, f"the domains are past their limit of {MOST_VALUES:,} values in all")
    return found


def _checked_name(name: Node, earlier: list[str]) -> Scalar:
    if not isinstance(name, Scalar) or not name.strip() or "\n" in name:
        raise SpecError(name.place, "a variable's name is needed here; to give each its domain, write {A: [1, 2]}")
    if not isinstance(read_value(name), str):
        raise SpecError(name.place, f"{quoted(name)} is a value, so it cannot name a variable; try X{name}")
    if identifier(name) in map(identifier, earlier):
        raise SpecError(name.place, f"{quoted(name)} is in 'variables' twice; remove one")
    return name


def review_names(variables: Items, constrained: Collection[int]) -> None:
    """A name such as `C D` or `X1..X4` may stand for several. One that a constraint uses is surely meant."""
    odd = [(i, name) for i, name in enumerate(scalars(variables)) if " " in name or ".." in name]
    if variables.flow and len(odd) == 1:
        ((variable, name),) = odd
        if variable not in constrained and not name.style:
            advice = "for several, list each with commas between; for one, put it in quotes"
            ambiguous(name.place, str(name), f"{quoted(name)} is read as one variable; {advice}")


def read_domain(node: Node) -> Domain:
    items = listed_values(node) if isinstance(node, Items) else []
    if isinstance(node, Scalar) and is_range(node):
        items = numbers_in(node)
    if len(items) > MAX_ITEMS:
        raise SpecError(node.place, f"the domain is past its limit of {MAX_ITEMS:,} values")
    values: Value = None
    if items or isinstance(node, Items):
        values = tuple(map(read_value, items))
    elif isinstance(node, Scalar) and node.endswith((")", "]")):
        values = Expression(node, Scope((), lambda _: "the start"), "value").evaluate(())
    if not isinstance(values, tuple):
        raise SpecError(node.place, f"a domain is {_EXAMPLE}")
    if not values:
        advice = "give it a value" if isinstance(node, Items) else "note that range(a, b) stops before b"
        raise SpecError(node.place, f"this domain is empty; {advice}")
    seen = set()
    for i, value in enumerate(values):
        if value in seen:
            place = items[i].place if items else node.place
            raise SpecError(place, f"{quoted(show(value))} is in the domain twice; remove one")
        seen.add(value)
    return values


def read_value(node: Node) -> Value:
    if isinstance(node, Items) and not any(isinstance(item, Items) for item in node):
        return tuple(map(read_value, listed_values(node)))
    if not isinstance(node, Scalar) or not node.strip() or "\n" in node:
        raise SpecError(node.place, "a value is a number, true or false, a word, or a list of them")
    if node.startswith("range("):
        raise SpecError(node.place, 'a range is a whole domain; write it in quotes and with no [ ]: "range(1, 4)"')
    return TRUTHS[node.lower()] if node.lower() in TRUTHS else node.read(number_or_word)


def words_in(domains: Sequence[Domain]) -> dict[str, None]:
    items = (item for domain in domains for value in domain for item in (value if type(value) is tuple else [value]))
    return dict.fromkeys(item for item in items if isinstance(item, str))


def position_of(name: Scalar, names: Sequence[str]) -> int:
    if name not in names:
        raise SpecError(name.inside(0), f"unknown variable {quoted(name)}; {suggest(name, names)}")
    return names.index(name)


def read_assignment(pairs: Pairs | None, names: Sequence[str], domains: Sequence[Domain]) -> Assignment:
    assignment = {}
    with Faults() as faults:
        for name, node in (pairs or {}).items():
            with faults.catch():
                variable = position_of(name, names)
                value = read_value(node)
                if value not in domains[variable]:
                    known = [*map(show, domains[variable][:30])]
                    advice = suggest(value, known) if isinstance(value, str) else choices(known)
                    raise SpecError(node.place, f"{quoted(show(value))} is not in the domain of {name}; {advice}")
                assignment[variable] = domains[variable][domains[variable].index(value)]
    return assignment
