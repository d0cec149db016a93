"""Backward chaining, depth first, with a table of the answers to each goal so that it ends on recursive rules.

Within one pass a goal is worked on once. Where it comes up again, it takes the answers found so far. If more turn up
later, another pass is made.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field

from runner.basics.budget import Budget
from runner.logic.terms import Bindings, CompoundTerm, instance, renaming, standard, unify, variables_in
from runner.topics.logic.algorithms.rules import DefiniteClause, Index, unify_apart


@dataclass(eq=False)
class Goal:
    """An OR node: any one of its attempts proves it."""

    atom: CompoundTerm
    status: str = "worked"
    """`worked`; `loop` if it is one of its own ancestors; or `repeat` if it was worked on before."""
    attempts: list["Attempt"] = field(default_factory=list, repr=False)
    answers: list[CompoundTerm] = field(default_factory=list)
    """The instances of the atom that are proved."""

    def walk(self) -> Iterator[tuple["Goal", int]]:
        """Each goal of its tree in the order taken up, with its depth."""
        stack = [(self, 0)]
        while stack:
            goal, depth = stack.pop()
            yield goal, depth
            premises = [premise for attempt in goal.attempts for premise in attempt.premises]
            stack += [(premise, depth + 1) for premise in reversed(premises)]


@dataclass(eq=False)
class Attempt:
    """An AND node: a rule whose conclusion unifies with a goal."""

    rule: DefiniteClause
    renamed: bool
    """Whether some of its variables had to be told from the goal's."""
    unifier: Bindings
    premises: list[Goal] = field(default_factory=list, repr=False)
    """In the order taken up. A premise is tried again for each answer to those before it."""
    succeeded: bool = False


class BackwardChainer:
    def __init__(self, rules: Sequence[DefiniteClause], budget: Budget) -> None:
        self._budget = budget
        self._rules = Index[DefiniteClause]()
        for rule in rules:
            self._rules.add(rule.conclusion, rule)
        self._answers: dict[CompoundTerm, dict[CompoundTerm, None]] = {}
        self._status: dict[CompoundTerm, str] = {}
        self._fewest_taken: dict[CompoundTerm, int] = {}

    def passes(self, query: CompoundTerm) -> list[Goal]:
        """The goal tree of each pass. The last one's root has all the answers."""
        trees = []
        while True:
            self._status = {}
            self._fewest_taken = {}
            trees.append(root := Goal(query))
            stack = [self._prove(root)]
            while stack:
                if subgoal := next(stack[-1], None):
                    stack.append(self._prove(subgoal))
                else:
                    stack.pop()
            missed = any(len(self._answers[key]) > taken for key, taken in self._fewest_taken.items())
            if not missed or (query.ground and root.answers):
                return trees

    def _prove(self, goal: Goal) -> Generator[Goal, None, None]:
        """Fills in the goal. It yields each subgoal, which must be proved before it goes on."""
        key = standard(goal.atom)
        answers = self._answers.setdefault(key, {})
        self._budget.spend(8 + goal.atom.size + len(answers) // 10)
        if key in self._status or (key.ground and answers):
            goal.status = self._status.get(key, "repeat")
            self._fewest_taken.setdefault(key, len(answers))
        else:
            self._status[key] = "loop"
            for rule in self._rules.like(goal.atom):
                yield from self._try(rule, goal, answers)
                if key.ground and answers:
                    break
            self._status[key] = "repeat"
        goal.answers = list(answers)

    def _try(self, rule: DefiniteClause, goal: Goal, answers: dict[CompoundTerm, None]) -> Generator[Goal, None, None]:
        self._budget.spend(6 + goal.atom.size + sum(atom.size for atom in (rule.conclusion, *rule.premises)))
        asked = variables_in([goal.atom])
        renamed = renaming(rule.variables(), asked)
        own = rule.under(renamed)
        if (unifier := unify(own.conclusion, goal.atom)) is None:
            return
        goal.attempts.append(attempt := Attempt(rule, bool(renamed), unifier))
        in_use = [*asked, *own.variables()]
        waiting = [(0, unifier)]
        while waiting and not (goal.atom.ground and answers):
            done, bindings = waiting.pop()
            if done == len(own.premises):
                attempt.succeeded = True
                answers[standard(instance(goal.atom, bindings))] = None
                continue
            attempt.premises.append(subgoal := Goal(instance(own.premises[done], bindings)))
            yield subgoal
            for answer in reversed(subgoal.answers):
                self._budget.spend(2 + answer.size + len(bindings))
                extended = unify_apart(subgoal.atom, answer, bindings, in_use)
                assert extended is not None
                waiting.append((done + 1, extended))
