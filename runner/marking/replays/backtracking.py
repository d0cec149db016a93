"""Backtracking, along the assignments that a student tried and the domains that the student wrote.

After a wrong assignment, the values that the student skipped may be tried later or never. Both branches are kept until
a later row rules one out.
"""

from dataclasses import dataclass, replace

from runner.exercise.follow_through import Path
from runner.exercise.replays import BacktrackingReplay
from runner.marking.replays._attempt import MOST_STEPS, OwnTrace
from runner.marking.replays._network import Arc, Domains, Network

_MOST_BRANCHES = 4


@dataclass(frozen=True)
class _Assigned:
    variable: int
    value: str
    untried: list[str]
    domains: Domains
    """After the assignment."""
    is_dead_end: bool


Branch = list[_Assigned]
"""The assignments in force, the latest last."""


def run(replay: BacktrackingReplay, attempt: OwnTrace) -> None:
    search = _Backtracker(replay, attempt)
    while search.follow_row(len(search.tried) + 1):
        pass
    has_table = bool(search.tried)
    if not has_table and attempt.is_written(("tried",)):
        attempt.check_steps(("tried",), [search.take(label) for label in attempt.names(("tried",))[:MOST_STEPS]])
    if search.tried:
        search.conclude(has_table)


class _Backtracker:
    def __init__(self, replay: BacktrackingReplay, attempt: OwnTrace) -> None:
        self.replay = replay
        self.attempt = attempt
        self.network = Network(replay.network)
        self.branches: list[Branch] = [[]]
        self.tried: list[str] = []
        self.dead_ends = 0

    def follow_row(self, step: int) -> bool:
        """Whether the student wrote this row."""
        attempt = self.attempt
        assigned, dead_end = ("trace", step, "assigned"), ("trace", step, "dead_end")
        paths: list[Path] = [("trace", step, "domains", name) for name in self.replay.network.names]
        if not attempt.begin_row([assigned, dead_end, *paths]):
            return False
        label = attempt.value(assigned) or self._next_label(self.branches[0]) or ""
        is_due = self.take(label) and attempt.fits(assigned, label)
        attempt.check(assigned, is_due)
        if not self._meant(label):
            return True
        due = self.branches[0][-1]
        attempt.check(dead_end, attempt.fits(dead_end, due.is_dead_end))
        domains = list(due.domains)
        for x, path in enumerate(paths):
            attempt.check(path, attempt.fits(path, domains[x]))
            if attempt.is_written(path):
                domains[x] = self.network.among_values(x, attempt.names(path))
        is_dead_end = due.is_dead_end
        if attempt.is_written(dead_end):
            is_dead_end = attempt.value(dead_end) is True
        elif any(map(attempt.is_written, paths)):
            is_dead_end = not all(domains)
        if is_due and due.is_dead_end and not any(map(attempt.is_written, paths)):
            for path in paths:  # as the sheet asks at a dead end
                attempt.accept_empty(path)
        self.dead_ends += is_dead_end - due.is_dead_end
        self.branches = [
            [*branch[:-1], replace(branch[-1], domains=domains, is_dead_end=is_dead_end)] for branch in self.branches
        ]
        return True

    def take(self, label: str) -> bool:
        """Makes an assignment, and says whether it was due."""
        self.tried.append(label)
        if not (meant := self._meant(label)):
            return False
        x, value = meant
        nexts = filter(None, map(self._next, self.branches))
        due = [(base, values[1:]) for base, y, values in nexts if (y, values[0]) == meant]
        ways = due or [way for branch in self.branches for way in self._explaining(branch, x, value)]
        self.branches = [[*base, self._choice(base, x, value, untried)] for base, untried in ways[:_MOST_BRANCHES]]
        self.dead_ends += self.branches[0][-1].is_dead_end
        return bool(due)

    def conclude(self, has_table: bool) -> None:
        """A student's trace that has ended is taken as it is. Any other is run to its end."""
        self.branches = [next((each for each in self.branches if not self._next(each)), self.branches[0])]
        while label := self._next_label(self.branches[0]):
            if len(self.tried) >= MOST_STEPS:
                return
            self.take(label)
        branch = self.branches[0]
        solution = self._assignment(branch) if branch and not branch[-1].is_dead_end else {}
        for x, name in enumerate(self.replay.network.names):
            self.attempt.conclude(("solution", name), solution.get(x))
        self.attempt.conclude(("assignments",), len(self.tried))
        self.attempt.conclude(("dead_ends",), self.dead_ends)
        if has_table:
            self.attempt.conclude(("tried",), self.tried)

    def _meant(self, label: str) -> tuple[int, str] | None:
        for x, labels in enumerate(self.replay.labels):
            if label in labels and x not in self.replay.given:
                return x, self.replay.network.values[x][labels.index(label)]
        return None

    def _next_label(self, branch: Branch) -> str | None:
        if not (due := self._next(branch)):
            return None
        _, x, values = due
        return self.replay.labels[x][self.replay.network.values[x].index(values[0])]

    def _next(self, branch: Branch) -> tuple[Branch, int, list[str]] | None:
        """The assignments that stay, the variable that is due, and its values to try. None if the search is over."""
        if not branch or not branch[-1].is_dead_end:
            if (x := self._selected(branch)) is None:
                return None
            if values := self._ordered(branch, x):
                return branch, x, values
        for i in reversed(range(len(branch))):
            if branch[i].untried:
                return branch[:i], branch[i].variable, branch[i].untried
        return None

    def _explaining(self, branch: Branch, x: int, value: str) -> list[tuple[Branch, list[str]]]:
        """The assignments that stay when one is made out of turn, and the values that may then be left to try."""
        i = next((i for i, choice in enumerate(branch) if choice.variable == x), len(branch))
        values = branch[i].untried if i < len(branch) else self._ordered(branch, x)
        later = values[values.index(value) + 1 :] if value in values else values
        return [(branch[:i], later), (branch[:i], [each for each in values if each != value])]

    def _assignment(self, branch: Branch) -> dict[int, str]:
        given = {x: self.replay.network.start[x][0] for x in self.replay.given}
        return given | {choice.variable: choice.value for choice in branch}

    def _domains(self, branch: Branch) -> Domains:
        return branch[-1].domains if branch else self.network.start()

    def _has_unchecked(self) -> bool:
        """Whether a domain may hold values that clash with those that are given."""
        return bool(self.replay.given) and not self.replay.first_pass

    def _legal(self, branch: Branch) -> Domains:
        domains, assignment = self._domains(branch), self._assignment(branch)
        if self.replay.inference != "none" and not self._has_unchecked():
            return domains
        return [each if x in assignment else self.network.legal(x, each, assignment) for x, each in enumerate(domains)]

    def _selected(self, branch: Branch) -> int | None:
        assignment = self._assignment(branch)
        free = [x for x in self.network.variables if x not in assignment]
        legal = self._legal(branch) if "mrv" in self.replay.select else []

        def score(rule: str, x: int) -> int:
            return len(legal[x]) if rule == "mrv" else -sum(y in free for y in self.network.neighbours(x))

        return min(free, key=lambda x: [score(rule, x) for rule in self.replay.select], default=None)

    def _ordered(self, branch: Branch, x: int) -> list[str]:
        values = self._domains(branch)[x]
        if not self.replay.lcv:
            return values
        legal, assignment = self._legal(branch), self._assignment(branch)
        return sorted(values, key=lambda v: -sum(map(len, self.network.checked_forward(legal, assignment | {x: v}, x))))

    def _choice(self, base: Branch, x: int, value: str, untried: list[str]) -> _Assigned:
        network = self.network
        assignment = self._assignment(base) | {x: value}
        before = [[value] if y == x else domain for y, domain in enumerate(self._domains(base))]
        if self.replay.inference == "none":
            return _Assigned(x, value, untried, before, not network.legal(x, [value], assignment))
        if self._has_unchecked() and not network.legal(x, [value], assignment):
            return _Assigned(x, value, untried, [*before[:x], [], *before[x + 1 :]], True)

        def may_join(arc: Arc, domains: Domains) -> bool:
            return arc[0] not in assignment and (self.replay.inference == "ac3" or len(domains[arc[1]]) == 1)

        after = network.checked_forward(before, assignment, x)
        if self.replay.inference != "forward":
            arcs = [arc for y in network.variables if after[y] != before[y] for arc in network.arcs_into(y)]
            after = network.settled(after, sorted(arc for arc in arcs if may_join(arc, after)), may_join)
        return _Assigned(x, value, untried, after, not all(after))
