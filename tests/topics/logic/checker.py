"""A checker of resolution proofs, which reads only the answer's text and shares no code with the prover."""

from itertools import combinations, product

from tests.topics.logic.oracles import parse_clause, variables_of


def put(term, bindings):
    if isinstance(term, str):
        return bindings.get(term, term)
    return (term[0], *(put(part, bindings) for part in term[1:]))


def mgu(left, right):
    """Robinson's algorithm: mend the first disagreement, until there is none."""
    bindings = {}
    while pair := _disagreement(put(left, bindings), put(right, bindings)):
        variable, value = pair if isinstance(pair[0], str) else pair[::-1]
        if not isinstance(variable, str) or variable in variables_of(value):
            return None
        bindings = {name: put(old, {variable: value}) for name, old in bindings.items()} | {variable: value}
    return bindings


def _disagreement(left, right):
    if left == right:
        return None
    if isinstance(left, str) or isinstance(right, str) or left[0] != right[0] or len(left) != len(right):
        return left, right
    return next(filter(None, map(_disagreement, left[1:], right[1:])))


def _under(clause, bindings):
    return {(sign, put(atom, bindings)) for sign, atom in clause}


def _marked(clause, mark):
    return _under(clause, {name: name + mark for _, atom in clause for name in variables_of(atom)})


def _conclusions(parents):
    if len(parents) == 1:
        for one, other in combinations(parents[0], 2):
            if one[0] == other[0] and (unifier := mgu(one[1], other[1])) is not None:
                yield _under(parents[0], unifier)
        return
    first, second = _marked(parents[0], " first"), _marked(parents[1], " second")
    for one, other in product(first, second):
        if one[0] != other[0] and (unifier := mgu(one[1], other[1])) is not None:
            yield _under((first - {one}) | (second - {other}), unifier)


def _renames(terms, targets, names):
    """Extends a one-to-one renaming so that it turns these terms into those."""
    for term, target in zip(terms, targets, strict=True):
        if isinstance(term, str) or isinstance(target, str):
            if not (isinstance(term, str) and isinstance(target, str)) or names.setdefault(term, target) != target:
                return False
        elif term[0] != target[0] or len(term) != len(target) or not _renames(term[1:], target[1:], names):
            return False
    return len(set(names.values())) == len(names)


def are_variants(one, other, names=None):
    if len(one) != len(other) or not one:
        return len(one) == len(other)
    (sign, atom), *rest = one
    for literal in other:
        extended = dict(names or {})
        if (
            literal[0] == sign
            and _renames([atom], [literal[1]], extended)
            and are_variants(rest, set(other) - {literal}, extended)
        ):
            return True
    return False


def faults_of(proof, given):
    """What is wrong with a proof from these clauses."""
    clauses = [parse_clause(line["clause"]) for line in proof]
    used = {parent for line in proof for parent in line["from"]}
    faults = ["it does not end in the empty clause"] if clauses[-1] else []
    for number, (line, clause) in enumerate(zip(proof, clauses, strict=True), 1):
        if len(line["from"]) > 2 or not all(1 <= parent < number for parent in line["from"]):
            faults.append(f"line {number} has no such parents")
            continue
        parents = [clauses[parent - 1] for parent in line["from"]]
        sources = _conclusions(parents) if parents else map(parse_clause, given)
        if not any(are_variants(clause, source) for source in sources):
            faults.append(f"line {number} does not follow")
        if number < len(proof) and number not in used:
            faults.append(f"line {number} is not used")
    return faults
