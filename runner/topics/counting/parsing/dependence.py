"""What an event's expression depends on: which variables, which of their values, and which parts of those."""

import ast
from collections.abc import Callable, Collection, Mapping
from typing import Any

from runner.expressions.expression import Expression, identifier
from runner.expressions.operations import Value
from runner.reading.errors import SpecError
from runner.topics.counting.algorithms.cases import Atom, Logic
from runner.topics.counting.algorithms.outcomes import Outcome
from runner.topics.counting.parsing.values import matches


def logic(event: Expression, values: Collection[Value], node: ast.expr | None = None) -> Logic | Atom:
    """The event as and, or and not over comparisons. The values are all that can be drawn."""
    match node := node or event.tree:
        case ast.BoolOp(op=connective, values=parts):
            return Logic("and" if isinstance(connective, ast.And) else "or", [logic(event, values, p) for p in parts])
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return Logic("not", [logic(event, values, operand)])
    return _atom(event, values, node)


def _atom(event: Expression, values: Collection[Value], node: ast.expr) -> Atom:
    scope = event.scope
    indices = {identifier(name): i for i, name in enumerate(scope.variables)}
    named = set()
    wholes = 0  # uses of all the variables at once, other than those picked out below
    sought: list[ast.expr] = []
    for part in ast.walk(node):
        match part:
            case ast.Name(id=name) if name in indices:
                named.add(indices[name])
            case ast.Name(id=scope.everything):
                wholes += 1
            case ast.Subscript(ast.Name(id=scope.everything), ast.Constant(value=int(i))) if i < len(indices):
                named.add(i)
                wholes -= 1
            case ast.Compare(item, [ast.In() | ast.NotIn()], [ast.Name(id=scope.everything)]):
                sought.append(item)
                wholes -= 1
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in scope.methods:
                sought += arguments
    test = _tolerant(event.compile(node))
    if not wholes and not sought:
        return Atom(test, sorted(named))
    constants = None if wholes or named else _constants(event, sought)
    if constants is None:
        return Atom(test, range(len(indices)))
    singled_out = frozenset(value for value in values if any(matches(value, wanted) for wanted in constants))
    return Atom(test, range(len(indices)), singled_out)


def _constants(event: Expression, nodes: list[ast.expr]) -> list[Any] | None:
    """Their values, if they are all written out."""
    words = set(map(identifier, event.scope.words)) - event.loop_names()
    if all(isinstance(node, ast.Constant) or (isinstance(node, ast.Name) and node.id in words) for node in nodes):
        return [event.compile(node)(()) for node in nodes]
    return None


def _tolerant(test: Callable[[Outcome], bool]) -> Callable[[Outcome], bool]:
    """The whole event was evaluated on every real outcome, so a part fails only where its value does not matter."""

    def tolerant(outcome: Outcome) -> bool:
        try:
            return bool(test(outcome))
        except SpecError as error:
            if error.status != SpecError.status:
                raise
            return False

    return tolerant


def parts_used(event: Expression, parts: Mapping[str, Collection[Value]]) -> set[str]:
    """The parts, given with their values, that the event may depend on. If it uses a whole item, that is all."""
    items = set(map(identifier, event.scope.composite))
    harmless: set[ast.AST] = set()
    used = set()
    for node in ast.walk(event.tree):
        match node:
            case ast.comprehension(ast.Name(id=name) as target, ast.List(listed) | ast.Tuple(listed)):
                if any(isinstance(each, ast.Name) and each.id in items for each in listed):
                    items.add(name)
                    harmless |= {target, *listed}
            case ast.Call(func=ast.Name(id=name), args=[argument]) if name in parts:
                used.add(name)
                harmless.add(argument)
            case ast.Call(func=ast.Name(id="count"), args=[argument]):
                used |= _parts_counted(event, argument, parts)
    names = (node for node in ast.walk(event.tree) if isinstance(node, ast.Name))
    return set(parts) if any(node.id in items and node not in harmless for node in names) else used


def _parts_counted(event: Expression, argument: ast.expr, parts: Mapping[str, Collection[Value]]) -> set[str]:
    if isinstance(argument, ast.Call) and (name := ast.unparse(argument.func)) in parts:
        sought = set(parts[name])
    elif constants := _constants(event, _stands_for(event, argument)):
        sought = set(constants)
    else:
        return set(parts)
    return {name for name, values in parts.items() if sought.intersection(values)}


def _stands_for(event: Expression, node: ast.expr) -> list[ast.expr]:
    """For the name in `for s in [clubs, hearts]`, what is listed. Anything else stands for itself."""
    loops = (part for part in ast.walk(event.tree) if isinstance(part, ast.comprehension))
    own = [loop for loop in loops if event.names(loop.target) & event.names(node)]
    match own, node:
        case [ast.comprehension(ast.Name(), ast.List(listed) | ast.Tuple(listed))], ast.Name(id=name):
            return [node] if name in map(identifier, [*event.scope.variables, *event.scope.words]) else listed
    return [node]
