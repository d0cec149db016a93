"""Random sentences and what they mean, with nothing taken from the product.

A sentence is a tuple: `("atom", term)`, `("not", a)`, `("and", a, b)`, `("forall", "x", a)`, or a bool. A term is a
variable's name, or a tuple of a name and its arguments.
"""

import re
from itertools import product

import z3

SPELLINGS = {
    "not": ["not ", "~", "!", "¬", "NOT "],
    "and": [" and ", "&", " ∧ ", " And "],
    "or": [" or ", "|", "∨"],
    "->": [" -> ", "=>", "→", " ⇒ "],
    "<->": [" <-> ", "<=>", "↔", " ⇔ "],
    "forall": ["forall ", "∀"],
    "exists": ["exists ", "∃"],
}
BINDING = {"<->": 1, "->": 2, "or": 3, "and": 4, "not": 5}
THING = z3.DeclareSort("Thing")


def logic(*knowledge):
    return {"kind": "logic", "knowledge": list(knowledge)}


def propositional(dice, depth, symbols="PQRS"):
    if depth == 0 or dice.random() < 0.15:
        return dice.random() < 0.5 if dice.random() < 0.06 else ("atom", (dice.choice(symbols),))
    connective = dice.choice(list(BINDING))
    return (connective, *(propositional(dice, depth - 1, symbols) for _ in range(1 if connective == "not" else 2)))


def random_term(dice, variables, functions=0.15):
    if dice.random() < functions:
        return ("f", random_term(dice, variables, functions))
    return dice.choice(variables) if variables and dice.random() < 0.8 else (dice.choice("ab"),)


def first_order(dice, depth, variables=()):
    if depth == 0:
        name, arity = dice.choice([("P", 1), ("P", 1), ("Q", 1), ("R", 2)])
        return ("atom", (name, *(random_term(dice, variables) for _ in range(arity))))
    if dice.random() < (0.3 if variables else 0.8):
        variable = dice.choice("uv")
        return (dice.choice(["forall", "exists"]), variable, first_order(dice, depth - 1, (*variables, variable)))
    connective = dice.choice([*BINDING, "or", "and", "->"])
    return (connective, *(first_order(dice, depth - 1, variables) for _ in range(1 if connective == "not" else 2)))


def term_text(term):
    if isinstance(term, str):
        return term
    return f"{term[0]}({', '.join(map(term_text, term[1:]))})" if term[1:] else term[0]


def text(sentence, dice, least=0, last=True):
    """With only the brackets that the rules of precedence call for."""
    if isinstance(sentence, bool):
        return str(sentence).lower()
    kind, *parts = sentence
    if kind == "atom":
        return term_text(parts[0])
    sign = dice.choice(SPELLINGS[kind])
    if kind in ("forall", "exists"):
        written = f"{sign}{parts[0]}. {text(parts[1], dice)}"
        return written if last else f"({written})"
    if BINDING[kind] < least:
        return f"({text(sentence, dice)})"
    if kind == "not":
        return sign + text(parts[0], dice, BINDING[kind], last)
    return text(parts[0], dice, BINDING[kind] + 1, False) + sign + text(parts[1], dice, BINDING[kind], last)


def parse_term(written):
    tokens = re.findall(r"[(),]|[^(), ]+", written)[::-1]

    def read():
        name = tokens.pop()
        arguments = []
        while tokens and tokens[-1] == ("," if arguments else "("):
            tokens.pop()
            arguments.append(read())
        if arguments:
            assert tokens.pop() == ")"
        return name if name.startswith("?") else (name, *arguments)

    term = read()
    assert not tokens
    return term


def parse_clause(literals):
    return [(not each.startswith("not "), parse_term(each.removeprefix("not "))) for each in literals]


def variables_of(term):
    return {term} if isinstance(term, str) else set().union(*map(variables_of, term[1:]))


def clause_sentence(literals):
    sentence = False
    clause = parse_clause(literals)
    for positive, atom in clause:
        sentence = ("or", sentence, ("atom", atom) if positive else ("not", ("atom", atom)))
    for variable in sorted(set().union(*(variables_of(atom) for _, atom in clause))):
        sentence = ("forall", variable, sentence)
    return sentence


def is_true(sentence, true, objects=(), values=None, bound=None):
    """In a world of these true atoms. `values` has the functions' values, and any other term stands for itself."""
    if isinstance(sentence, bool):
        return sentence
    kind, *parts = sentence
    bound = bound or {}

    def value(term):
        if isinstance(term, str):
            return bound[term]
        call = (term[0], *map(value, term[1:]))
        return (values or {}).get(call, call)

    if kind == "atom":
        return value(parts[0]) in true
    if kind in ("forall", "exists"):
        cases = (is_true(parts[1], true, objects, values, bound | {parts[0]: each}) for each in objects)
        return all(cases) if kind == "forall" else any(cases)
    a, b = (is_true(part, true, objects, values, bound) for part in (parts[0], parts[-1]))
    return {"not": not a, "and": a and b, "or": a or b, "->": a <= b, "<->": a == b}[kind]


def worlds(symbols):
    """Each as its true atoms, in the order of a truth table."""
    return [
        {(name,) for name, on in zip(symbols, row, strict=True) if on} for row in product((0, 1), repeat=len(symbols))
    ]


def to_z3(sentence):
    def applied(term, sort=THING):
        if isinstance(term, str):
            return z3.Const(f"variable {term}", THING)
        return z3.Function(term[0], *[THING] * len(term[1:]), sort)(*map(applied, term[1:]))

    if isinstance(sentence, bool):
        return z3.BoolVal(sentence)
    kind, *parts = sentence
    if kind == "atom":
        return applied(parts[0], z3.BoolSort())
    if kind in ("forall", "exists"):
        return (z3.ForAll if kind == "forall" else z3.Exists)([applied(parts[0])], to_z3(parts[1]))
    make = {"not": z3.Not, "and": z3.And, "or": z3.Or, "->": z3.Implies, "<->": lambda a, b: a == b}[kind]
    return make(*map(to_z3, parts))


def z3_entails(knowledge, query):
    """None if z3 cannot tell within a fixed amount of work."""
    solver = z3.Solver()
    solver.set("rlimit", 100_000)
    solver.add(*map(to_z3, knowledge), z3.Not(to_z3(query)))
    return {"unsat": True, "sat": False}.get(str(solver.check()))
