"""The manual's rules, taken word for word, with no thought of speed and none of the product's code."""

from functools import cache
from itertools import product


@cache
def _compiled(text):
    return compile(text, "", "eval")


class Oracle:
    def __init__(self, problem):
        self.problem = problem
        self.names = list(problem.domains)

    def breaks(self, values, only=lambda variables: True):
        due = (text for variables, text in self.problem.tests if variables <= set(values) and only(variables))
        return not all(eval(_compiled(text), {}, values) for text in due)

    def solutions(self):
        every = (dict(zip(self.names, row, strict=True)) for row in product(*self.problem.domains.values()))
        return [each for each in every if self.problem.assign.items() <= each.items() and not self.breaks(each)]

    def legal(self, name, domains, values, only=lambda variables: True):
        return [v for v in domains[name] if not self.breaks(values | {name: v}, lambda on: name in on and only(on))]

    def start(self):
        domains = {name: self.legal(name, self.problem.domains, {}) for name in self.names}
        return domains | {name: [v] * (v in domains[name]) for name, v in self.problem.assign.items()}

    def forward(self, domains, values, only=lambda variables: True):
        return {name: domains[name] if name in values else self.legal(name, domains, values, only) for name in domains}

    def ac3(self, domains, values, requeue="others", first=()):
        """The domains, and the revisions."""
        domains = self.forward(domains, values, lambda on: len(on) > 2)
        arcs = [(x, y) for x in self.names for y in self.names if x != y and self.is_arc(x, y)]
        queue = [*first, *(arc for arc in arcs if arc not in first)]
        revisions = []
        while queue and all(domains.values()):
            x, y = queue.pop(0)
            gone = [a for a in domains[x] if all(self.breaks({x: a, y: b}) for b in domains[y])]
            revisions.append({"arc": [x, y], "removed": gone})
            domains[x] = [a for a in domains[x] if a not in gone]
            if gone:
                queue += [(z, w) for z, w in arcs if w == x and (z != y or requeue == "all") and (z, w) not in queue]
        return domains, revisions

    def spread(self, before, domains, values, singletons):
        """Narrows by every variable that has lost values since `before`, until nothing changes."""
        while True:
            heads = [y for y in self.names if domains[y] != before[y] and (len(domains[y]) == 1 or not singletons)]
            after = dict(domains)
            for x, y in product(self.names, heads):
                if x not in values and x != y and self.is_arc(x, y):
                    after[x] = [a for a in after[x] if not all(self.breaks({x: a, y: b}) for b in domains[y])]
            if after == domains or not all(after.values()):
                return after
            domains = after

    def is_arc(self, x, y):
        return any(variables == {x, y} for variables, _ in self.problem.tests)

    def neighbours(self, name, values):
        return {other for on, _ in self.problem.tests if name in on for other in on} - {name} - set(values)

    def backtrack(self, inference, select, lcv, first_pass=True):
        """The solution, and the assignments tried."""
        tried = []

        def infer(domains, values, latest):
            if inference == "none" or not (first_pass or latest):
                return domains
            if inference == "ac3" and first_pass:
                return self.ac3(domains, values)[0]
            checked = self.forward(domains, values, lambda on: not latest or latest in on)
            if inference == "forward":
                return checked
            return self.spread(domains if latest else dict.fromkeys(domains), checked, values, inference == "singleton")

        def search(domains, values, latest=None):
            if self.breaks(values):
                return None
            domains = infer(domains, values, latest)
            if not all(domains.values()):
                return None
            if len(values) == len(self.names):
                return values
            scores = {
                "mrv": lambda name: len(self.legal(name, domains, values)),
                "degree": lambda name: -len(self.neighbours(name, values)),
            }
            x = min((name for name in self.names if name not in values), key=lambda n: [scores[r](n) for r in select])

            def spared(value):
                return sum(len(self.legal(y, domains, values | {x: value})) for y in self.neighbours(x, values))

            for value in sorted(domains[x], key=spared, reverse=True) if lcv else domains[x]:
                tried.append([x, value])
                if found := search(domains | {x: [value]}, values | {x: value}, x):
                    return found
            return None

        return search(self.start(), self.problem.assign), tried
