"""Seeded random tasks, as a spec's keys and as PDDL, and a plain model of them that shares no code with the product.

A literal is `(positive, predicate, arguments)`.
"""

import random
from itertools import product
from types import SimpleNamespace

ARITIES = {"flag": 0, "p": 1, "q": 1, "r": 2}
TYPES = {"red": ["a", "b"], "blue": ["c"]}
OBJECTS = ["a", "b", "c"]


def text(literal):
    positive, predicate, arguments = literal
    if predicate == "=":
        return (" == " if positive else " != ").join(arguments)
    return "not " * (not positive) + predicate + (f"({', '.join(arguments)})" if arguments else "")


def lisp(literal):
    positive, predicate, arguments = literal
    atom = f"({' '.join([predicate, *arguments])})"
    return atom if positive else f"(not {atom})"


def opposite(literal):
    return literal[4:] if literal.startswith("not ") else f"not {literal}"


class RandomTask:
    def __init__(self, seed, negative=True):
        """Without `negative`, there is no negation and no comparison, as pyperplan needs."""
        dice = random.Random(seed)

        def literals(terms, least, most, negated=0.0):
            names = dice.choices(list(ARITIES), [1, 3, 3, 3], k=dice.randint(least, most))
            return [(dice.random() >= negated, name, tuple(dice.choices(terms, k=ARITIES[name]))) for name in names]

        self.schemas = {}
        for name in ["move", "swap", "lift", "drop"]:
            parameters = {each: dice.choice(["red", "blue", "", ""]) for each in "xy"[: dice.choice([0, 1, 1, 2, 2])]}
            terms = [*parameters] * 4 + [dice.choice(OBJECTS)]
            needs = literals(terms, 1, 2, 0.25 * negative)
            deletes = [each for each in needs if each[0] and dice.random() < 0.5] + literals(terms, 0, 1)
            if negative and len(parameters) == 2 and dice.random() < 0.5:
                needs.append((dice.random() < 0.2, "=", ("x", "y")))
            self.schemas[name] = parameters, needs, literals(terms, 1, 2), deletes
        self.first = sorted(set(literals(OBJECTS, 4, 7)))
        self.start = frozenset(map(text, self.first))
        self.actions = dict(self._ground())
        made = {atom for action in self.actions.values() for atom in action.adds} - self.start
        wanted = sorted({each for each in literals(OBJECTS, 9, 9) if text(each) in made})[:3] or literals(OBJECTS, 1, 1)
        unwanted = [(False, *each[1:]) for each in self.first[:1] if negative and each not in wanted and seed % 3 == 0]
        self.wanted = wanted + unwanted
        self.goal = [*map(text, self.wanted)]

    def _ground(self):
        for name, (parameters, *lists) in self.schemas.items():
            for objects in product(*(TYPES.get(kind, OBJECTS) for kind in parameters.values())):
                bound = dict(zip(parameters, objects, strict=True))
                needs, adds, deletes = (
                    [(sign, predicate, tuple(bound.get(x, x) for x in terms)) for sign, predicate, terms in each]
                    for each in lists
                )
                if all((terms[0] == terms[1]) == sign for sign, predicate, terms in needs if predicate == "="):
                    needs = {text(each) for each in needs if each[1] != "="}
                    adds = set(map(text, adds))
                    deletes = set(map(text, deletes)) - adds
                    effects = adds | set(map(opposite, deletes))
                    action = SimpleNamespace(needs=needs, adds=adds, deletes=deletes, effects=effects)
                    yield text((True, name, objects)), action

    @staticmethod
    def meets(state, literals):
        return all(opposite(each) not in state if each.startswith("not ") else each in state for each in literals)

    def moves(self, state):
        options = {name: action for name, action in self.actions.items() if self.meets(state, action.needs)}
        return {name: state - action.deletes | action.adds for name, action in options.items()}

    def replayed(self, names):
        """The state after these actions, or None if one cannot be taken."""
        state = self.start
        for name in names:
            if (state := self.moves(state).get(name)) is None:
                return None
        return state

    def shortest_length(self):
        layer, seen, length = {self.start}, {self.start}, 0
        while layer and not any(self.meets(state, self.goal) for state in layer):
            layer = {child for state in layer for child in self.moves(state).values()} - seen
            seen |= layer
            length += 1
        return length if layer else None

    def keys(self):
        actions = {}
        for name, (parameters, *lists) in self.schemas.items():
            heading = text((True, name, [f"{each}: {kind}" if kind else each for each, kind in parameters.items()]))
            actions[heading] = dict(zip(["needs", "adds", "deletes"], ([*map(text, x)] for x in lists), strict=True))
        start = sorted(self.start)
        return {"kind": "planning", "objects": TYPES, "start": start, "goal": self.goal, "actions": actions}

    def pddl(self):
        """The domain and the problem."""

        def listed(literals, parameters=()):
            marked = [
                (sign, name, [f"?{x}" if x in parameters else x for x in terms]) for sign, name, terms in literals
            ]
            return " ".join(map(lisp, marked))

        predicates = " ".join(lisp((True, name, ["?x", "?y"][:arity])) for name, arity in ARITIES.items())
        lines = ["(define (domain d) (:types red blue) (:constants a b - red c - blue)", f"(:predicates {predicates})"]
        for name, (parameters, needs, adds, deletes) in self.schemas.items():
            typed = " ".join(f"?{each} - {kind or 'object'}" for each, kind in parameters.items())
            effects = listed(adds + [(False, *each[1:]) for each in deletes], parameters)
            lines.append(f"(:action {name} :parameters ({typed})")
            lines.append(f"  :precondition (and {listed(needs, parameters)}) :effect (and {effects}))")
        problem = f"(define (problem t) (:domain d) (:init {listed(self.first)})\n(:goal (and {listed(self.wanted)})))"
        return "\n".join([*lines, ")"]), problem
