"""Terms and atoms, and substitutions over them. A variable is a string that starts with `?`."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from runner.basics.budget import OutOfWork

MOST_SYMBOLS = 2000
MOST_DEPTH = 120


class TermTooLarge(OutOfWork):
    """A term has outgrown what any document could show."""


class CompoundTerm(NamedTuple):
    """An atom, a constant, or a function with its arguments. `compound` makes one."""

    name: str
    arguments: tuple["Term", ...]
    size: int
    depth: int
    ground: bool


Term = str | CompoundTerm
Bindings = Mapping[str, Term]


def compound(name: str, arguments: Iterable[Term] = ()) -> CompoundTerm:
    arguments = tuple(arguments)
    size = 1
    deepest = 0
    ground = True
    for argument in arguments:
        if isinstance(argument, str):
            size += 1
            ground = False
        else:
            size += argument.size
            deepest = max(deepest, argument.depth)
            ground = ground and argument.ground
    if size > MOST_SYMBOLS or deepest >= MOST_DEPTH:
        raise TermTooLarge(
            f"builds a term of more than {MOST_SYMBOLS:,} symbols or {MOST_DEPTH} levels, and might never end; "
            "look for a function that is applied to its own result"
        )
    return CompoundTerm(name, arguments, size, deepest + 1, ground)


def size_of(term: Term) -> int:
    return 1 if isinstance(term, str) else term.size


def spelled(term: Term) -> str:
    """As an answer writes it."""
    if isinstance(term, str):
        return term
    return f"{term.name}({', '.join(map(spelled, term.arguments))})" if term.arguments else term.name


def subterms(term: Term) -> Iterator[Term]:
    """The term and all that is in it, from left to right."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        if not isinstance(term, str):
            waiting += reversed(term.arguments)


def argument_terms(atoms: Iterable[CompoundTerm]) -> list[Term]:
    """Every term within the atoms' arguments, once each: `P(f(a), ?x)` has `f(a)`, `a` and `?x`."""
    return list(dict.fromkeys(term for atom in atoms for argument in atom.arguments for term in subterms(argument)))


def constants_among(terms: Iterable[Term]) -> list[CompoundTerm]:
    return list(dict.fromkeys(term for term in terms if isinstance(term, CompoundTerm) and not term.arguments))


def occurrences(terms: Iterable[Term]) -> list[str]:
    """The variables from left to right, each as often as it stands."""
    found = []
    for term in terms:
        if isinstance(term, str):
            found.append(term)
        elif not term.ground:
            found += occurrences(term.arguments)
    return found


def variables_in(terms: Iterable[Term]) -> list[str]:
    return list(dict.fromkeys(occurrences(terms)))


def substitute(term: Term, bindings: Bindings) -> Term:
    return bindings.get(term, term) if isinstance(term, str) else instance(term, bindings)


def instance(term: CompoundTerm, bindings: Bindings) -> CompoundTerm:
    if term.ground or not bindings:
        return term
    return compound(
        term.name,
        [bindings.get(each, each) if isinstance(each, str) else instance(each, bindings) for each in term.arguments],
    )


def bind(bindings: Bindings, variable: str, value: Term) -> dict[str, Term]:
    """The bindings with one more, which is also applied to the values of the others."""
    new = {variable: value}
    return {name: substitute(old, new) for name, old in bindings.items()} | new


def unify(first: Term, second: Term, bindings: Bindings | None = None) -> Bindings | None:
    """The most general unifier that extends the bindings. Of two variables, the first's is bound to the second's."""
    bindings = bindings or {}
    pairs = [(first, second)]
    while pairs:
        left, right = pairs.pop()
        if isinstance(left, str):
            left = bindings.get(left, left)
        if isinstance(right, str):
            right = bindings.get(right, right)
        if left == right:
            continue
        if not isinstance(left, str):
            if not isinstance(right, str):
                if left.name != right.name or len(left.arguments) != len(right.arguments):
                    return None
                pairs += zip(left.arguments[::-1], right.arguments[::-1], strict=True)
                continue
            left, right = right, left
        right = substitute(right, bindings)
        if left in occurrences([right]):
            return None
        bindings = bind(bindings, left, right)
    return bindings


def match(pattern: CompoundTerm, target: Term, bindings: dict[str, Term]) -> bool:
    """Whether binding only the pattern's variables makes it the target. What that takes is added to the bindings."""
    if isinstance(target, str) or pattern.name != target.name:
        return False
    if pattern.ground:
        return pattern == target
    for part, other in zip(pattern.arguments, target.arguments, strict=True):
        if isinstance(part, str):
            if bindings.setdefault(part, other) != other:
                return False
        elif not match(part, other, bindings):
            return False
    return True


def fresh(name: str, taken: Collection[str]) -> str:
    """The name with the first number that makes it new: `?x1`, `?x2`."""
    stem = name.rstrip("0123456789")
    return next(new for number in count(1) if (new := f"{stem}{number}") not in taken)


def renaming(own: list[str], others: Collection[str]) -> dict[str, str]:
    """New names for those of one's own variables that are among the others."""
    taken = {*own, *others}
    names = {}
    for variable in own:
        if variable in others:
            names[variable] = fresh(variable, taken)
            taken.add(names[variable])
    return names


def standard(atom: CompoundTerm) -> CompoundTerm:
    """One spelling for all atoms that differ only in the names of their variables."""
    names = enumerate(variables_in([atom]))
    return instance(atom, {old: f"?{'xyz'[i % 3]}{i // 3 or ''}" for i, old in names})
