"""All of a problem's rules as one function, which gives a state's children without a call for each expression."""

from collections.abc import Callable, Mapping, Sequence

from runner.basics.budget import charge_steps
from runner.basics.numbers import Number
from runner.expressions.applicable_rules import STEPS_TO_TRY
from runner.expressions.effort import NEGLIGIBLE
from runner.expressions.expression import Expression
from runner.expressions.operations import Value
from runner.expressions.programs import PythonFunction, defined
from runner.expressions.states import State, StateRule, Variables

Children = Callable[[State], list[tuple[str, State, Number]]]
"""Gives each possible instance's name, the state after it, and its cost."""
_MOST = 100
"""Of variables, and of rules. The source grows with their product, and a long one takes long to compile."""


def compiled_successors(
    variables: Variables,
    rules: Sequence[StateRule],
    slowly: Children,
    *,
    names_differ: bool,
    costs: Mapping[StateRule, Expression] | None = None,
    allowed: Expression | None = None,
    alternating: Mapping[str, Mapping[Value, Value]] | None = None,
) -> Children:
    """A fast function that gives what `slowly` gives. On any error it calls `slowly`, which reports the place.

    A variable in `alternating` goes from each of its words to the next, unless the rule sets it to one of them.
    """
    if len(variables.names) > _MOST or len(rules) > _MOST:
        return slowly
    program = PythonFunction()
    cycles = {name: program.slot(cycle) for name, cycle in (alternating or {}).items()}
    body = [line for rule in rules for line in _tried(program, variables, rule, costs or {}, allowed, cycles)]
    lists = [f"s[{i}]" for i, name in enumerate(variables.names) if name not in variables.scalars]
    hashed = "".join(f" + (len({each}) * len(found) if type({each}) is tuple else 0)" for each in lists)
    lines = [
        "def f(s):",
        " found = []; b = ()",
        f" tried = {sum(not rule.loops and rule.fixed for rule in rules)}",
        " try:",
        *(f"  {line}" for line in body),
        " except failures: return slowly(s)",
        *[" if len({child[0] for child in found}) < len(found): return slowly(s)"] * (not names_differ),
        f" if (steps := {STEPS_TO_TRY} * tried{hashed}) > {NEGLIGIBLE}: charge(steps)",
        " return found",
    ]
    return defined("\n".join(lines), program.slots | {"slowly": slowly, "charge": charge_steps})


def _tried(
    program: PythonFunction,
    variables: Variables,
    rule: StateRule,
    costs: Mapping[StateRule, Expression],
    allowed: Expression | None,
    cycles: Mapping[str, str],
) -> list[str]:
    """The lines that try each instance of one rule."""
    values = []
    checks = []
    for i, name in enumerate(variables.names):
        if name in rule.changes:
            values.append(rule.changes[name].inline(program))
            checks += [f"if t[{i}] not in {cycles[name]}: return slowly(s)"] if name in cycles else []
        else:
            values.append(f"{cycles[name]}[s[{i}]]" if name in cycles else f"s[{i}]")
    if rule in costs:
        checks.append(f"if (cost := {program.inline(costs[rule].code)}) < 0: return slowly(s)")
    single = rule.fixed and not rule.loops
    title = program.slot(rule.name.fill(variables.start)) if single else "name"
    lines = [*checks, f"found.append(({title}, t, {'cost' if rule in costs else 1}))"]
    if allowed:
        lines = _under(f"if {program.inline(allowed.code, 't')}", lines)
    lines = [f"t = ({', '.join(values)},)", *lines]
    if rule.condition:
        lines = _under(f"if {program.inline(rule.condition.code)}", lines)
    if single:
        return lines
    instances = program.slot(rule.instances(variables.start)) if rule.fixed else f"{program.slot(rule.instances)}(s)"
    return [f"tried += len(instances := {instances})", *_under("for name, b in instances", lines)]


def _under(opening: str, lines: list[str]) -> list[str]:
    return [f"{opening}:", *(f" {line}" for line in lines)]
