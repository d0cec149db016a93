"""Backtracking search, with inference and with the usual orders of variables and values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.topics.csp.algorithms.network import (
    Assignment,
    Domain,
    Network,
    Value,
    allowed,
    first_broken,
    with_one_open,
)
from runner.topics.csp.algorithms.propagation import (
    Failure,
    Removal,
    ac3,
    emptied,
    propagate,
    prune,
    through_singletons,
)

MOST_TRIED = 1000


@dataclass(frozen=True)
class Strategy:
    inference: str = "none"
    select: Sequence[str] = ()
    """`mrv` and `degree`. Each settles what the last left open."""
    lcv: bool = False
    requeue_all: bool = False
    first_pass: bool = True
    """Whether inference also runs before the first choice."""


@dataclass(frozen=True, eq=False)
class Choice:
    """A variable and the order of its values, with the scores that chose them."""

    variable: int
    values: Domain
    scores: Mapping[str, Mapping[int, int]]
    """By rule, for each variable that was still in the running."""
    ruled_out: Mapping[Value, int]


@dataclass(frozen=True, eq=False)
class Attempt:
    number: int
    parent: "Attempt | None"
    choice: Choice
    assignment: Assignment
    before: Sequence[Domain]
    domains: Sequence[Domain]
    failure: Failure | None
    singletons: Sequence[int]
    """The variables that were left with one value, and were checked forward from."""

    @property
    def variable(self) -> int:
        return self.choice.variable

    @property
    def value(self) -> Value:
        return self.assignment[self.variable]


class Backtracking:
    """Runs when it is made. The first `kept` attempts are kept whole."""

    def __init__(self, network: Network, given: Assignment, strategy: Strategy, budget: Budget, kept: int) -> None:
        self.network = network
        self.strategy = strategy
        self.budget = budget
        self.kept = kept
        self.assignment = dict(given)
        self.attempts: list[Attempt] = []
        self.tried: list[tuple[int, Value]] = []
        self.assignments = 0
        self.dead_ends = 0
        self.unchecked = () if strategy.first_pass else set(given)
        """The assigned variables from which nothing was inferred, so that domains may hold values that clash."""
        opening = strategy.inference if strategy.first_pass else "none"
        self.opening = propagate(network, given, opening, strategy.requeue_all, budget)
        solved = not self.opening.failure and self.backtrack(self.opening.domains, None)
        self.solution = dict(sorted(self.assignment.items())) if solved else None

    def backtrack(self, domains: list[Domain], parent: Attempt | None) -> bool:
        if len(self.assignment) == len(domains):
            return True
        choice = self.choose(domains)
        for value in choice.values:
            self.assignment[choice.variable] = value
            narrowed = domains.copy()
            narrowed[choice.variable] = (value,)
            singletons, failure = self.infer(choice.variable, narrowed)
            attempt = self.record(parent, choice, domains, narrowed, failure, singletons)
            if not failure and self.backtrack(narrowed, attempt):
                return True
            del self.assignment[choice.variable]
        return False

    def infer(self, variable: int, domains: list[Domain]) -> tuple[Sequence[int], Failure | None]:
        """The singletons that it goes through, and how it fails. A value that inference has left needs no check."""
        constraints = self.network.on[variable]
        self.budget.spend(1 + self.network.load[variable] + len(domains) // 100)
        if self.strategy.inference == "none":
            return (), first_broken(constraints, self.assignment)
        if self.unchecked and (broken := first_broken(constraints, self.assignment)):
            before, domains[variable] = domains[variable], ()
            return (), Removal(variable, before, (), [broken])
        removals = prune(constraints, domains, self.assignment, self.budget)
        if self.strategy.inference == "forward" or emptied(removals):
            return (), emptied(removals)
        changed = [removal.variable for removal in removals]
        if self.strategy.inference == "singleton":
            return through_singletons(self.network, domains, changed, self.assignment, self.budget)
        arcs = sorted((z, x) for x in changed for z in self.network.between[x] if z not in self.assignment)
        revisions = ac3(self.network, domains, arcs, self.strategy.requeue_all, self.budget, 0, self.unchecked)
        return (), emptied(revision.removal for revision in revisions if revision.removal)

    def choose(self, domains: list[Domain]) -> Choice:
        candidates = [variable for variable in self.network.variables if variable not in self.assignment]
        self.budget.spend(1 + len(domains) // 40)
        scores: dict[str, dict[int, int]] = {}
        for rule in self.strategy.select:
            if len(candidates) == 1:
                break
            self.budget.spend(1 + len(candidates) // 10)
            if rule == "mrv":
                scores[rule] = {variable: len(self.legal(variable, domains)) for variable in candidates}
            else:
                scores[rule] = {variable: self.degree(variable) for variable in candidates}
            best = (min if rule == "mrv" else max)(scores[rule].values())
            candidates = [variable for variable in candidates if scores[rule][variable] == best]
        variable = candidates[0]
        if not self.strategy.lcv or len(domains[variable]) == 1:
            return Choice(variable, domains[variable], scores, {})
        ruled_out = self.ruled_out(variable, domains)
        return Choice(variable, tuple(sorted(ruled_out, key=ruled_out.__getitem__)), scores, ruled_out)

    def legal(self, variable: int, domains: list[Domain]) -> Domain:
        if self.strategy.inference != "none" and not self.unchecked:
            return domains[variable]
        self.budget.spend(self.network.load[variable])
        due = with_one_open(self.network.on[variable], self.assignment).get(variable, ())
        return allowed(variable, domains[variable], due, self.assignment, self.budget)

    def degree(self, variable: int) -> int:
        self.budget.spend(len(self.network.neighbours[variable]) // 30)
        return len(self.network.neighbours[variable].difference(self.assignment))

    def ruled_out(self, variable: int, domains: list[Domain]) -> dict[Value, int]:
        """For each value, how many legal values of other variables it would make illegal."""
        legal = domains.copy()
        for other in sorted(self.network.neighbours[variable].difference(self.assignment)):
            legal[other] = self.legal(other, domains)
        counts = {}
        for value in domains[variable]:
            self.budget.spend(self.network.load[variable] + len(domains) // 100)
            removals = prune(self.network.on[variable], legal.copy(), self.assignment | {variable: value}, self.budget)
            counts[value] = sum(len(removal.before) - len(removal.left) for removal in removals)
        return counts

    def record(
        self,
        parent: Attempt | None,
        choice: Choice,
        before: list[Domain],
        after: list[Domain],
        failure: Failure | None,
        singletons: Sequence[int],
    ) -> Attempt | None:
        self.assignments += 1
        self.dead_ends += failure is not None
        if self.assignments <= MOST_TRIED:
            self.tried.append((choice.variable, self.assignment[choice.variable]))
        if self.assignments > self.kept:
            return None
        assignment = dict(self.assignment)
        self.attempts.append(Attempt(self.assignments, parent, choice, assignment, before, after, failure, singletons))
        return self.attempts[-1]
