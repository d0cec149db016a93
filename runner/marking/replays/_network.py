"""Narrowing domains by constraints that are given as tables."""

from collections.abc import Callable, Mapping, Sequence

from runner.exercise.replays import Relation, Relations

Domains = list[list[str]]
Arc = tuple[int, int]


class Network:
    def __init__(self, table: Relations) -> None:
        self.table = table
        self.variables = range(len(table.names))
        self.on = [[each for each in table.relations if x in each.variables] for x in self.variables]
        self._positions = [{value: i for i, value in enumerate(values)} for values in table.values]

    def start(self) -> Domains:
        return [list(domain) for domain in self.table.start]

    def among_values(self, x: int, names: Sequence[str]) -> list[str]:
        return [value for value in self.table.values[x] if value in names]

    def holds(self, relation: Relation, assignment: Mapping[int, str]) -> bool:
        """True too while one of its variables is unassigned."""
        position = 0
        for x in relation.variables:
            if x not in assignment:
                return True
            position = position * len(self._positions[x]) + self._positions[x][assignment[x]]
        return relation.allowed[position] == "1"

    def neighbours(self, x: int) -> list[int]:
        return sorted({y for each in self.on[x] for y in each.variables} - {x})

    def between(self, x: int, y: int) -> list[Relation]:
        return [each for each in self.on[x] if x != y and len(each.variables) == 2 and y in each.variables]

    def arcs_into(self, x: int) -> list[Arc]:
        return [(z, x) for z in self.neighbours(x) if self.between(x, z)]

    def requeued(self, arc: Arc) -> list[Arc]:
        """The arcs to look at again when this one has removed values."""
        return [each for each in self.arcs_into(arc[0]) if self.table.requeue_all or each[0] != arc[1]]

    def unsupported(self, domains: Domains, arc: Arc) -> list[str]:
        x, y = arc
        relations = self.between(x, y)
        return [
            value
            for value in domains[x]
            if not any(all(self.holds(each, {x: value, y: other}) for each in relations) for other in domains[y])
        ]

    def legal(self, x: int, domain: list[str], assignment: dict[int, str], through: int | None = None) -> list[str]:
        """The values that break no constraint with the assignment, or none of those on the variable `through`."""
        relations = [each for each in self.on[x] if through is None or through in each.variables]
        return [value for value in domain if all(self.holds(each, assignment | {x: value}) for each in relations)]

    def checked_forward(self, domains: Domains, assignment: dict[int, str], x: int) -> Domains:
        return [each if y in assignment else self.legal(y, each, assignment, x) for y, each in enumerate(domains)]

    def settled(
        self, domains: Domains, queue: list[Arc], may_join: Callable[[Arc, Domains], bool] | None = None
    ) -> Domains:
        """The domains once the queue, or one of them, is empty. `may_join` holds back some of the arcs that are due."""
        domains, queue = list(domains), list(queue)
        while queue and all(domains):
            arc = queue.pop(0)
            if removed := self.unsupported(domains, arc):
                domains[arc[0]] = [value for value in domains[arc[0]] if value not in removed]
                due = [each for each in self.requeued(arc) if each not in queue]
                queue += [each for each in due if not may_join or may_join(each, domains)]
        return domains
