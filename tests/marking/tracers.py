"""Textbook searches and AC-3, as students who slip at one step and then go on without another.

They share no code with the algorithms or with the marker. Each gives a response, by the names of its blanks.
"""

from itertools import combinations
from typing import Any, NamedTuple


def listed(items):
    return ", ".join(map(str, items)) or "none"


class Entry(NamedTuple):
    path: tuple
    g: Any
    actions: tuple = ()

    @property
    def state(self):
        return self.path[-1]


class Searcher:
    """`slip` is what goes wrong at the step `when`: "swap", "forget", "value" or "take"."""

    def __init__(self, problem, question, dice, slip, when, with_values):
        self.problem, self.question, self.dice, self.slip, self.when = problem, question, dice, slip, when
        self.algorithm = question["algorithm"]
        self.duplicates = question["duplicates"]
        self.on_open = question.get("on_open", "replace")
        self.key = {"ucs": "g", "astar": "f", "idastar": "f", "greedy": "h", "beam": "h", "hill_climbing": "h"}.get(
            self.algorithm
        )
        self.with_values = with_values and self.key
        self.response = {}
        self.taken = []

    def value(self, entry):
        return {"g": entry.g, "h": self.problem.h(entry.state), "f": entry.g + self.problem.h(entry.state)}[self.key]

    def reach(self, entry):
        return self.value(entry) if self.algorithm == "idastar" else len(entry.path) - 1

    def name(self, entry):
        return self.problem.short_name(entry.state)

    def answers(self, most_steps):
        """None if the search takes more steps."""
        start = Entry((self.problem.start,), 0)
        deepens = self.algorithm in ("ids", "idastar")
        self.bound = self.reach(start) if deepens else self.question.get("depth")
        self.open, self.closed, self.cut, goal = [start], {}, [], None
        while not goal and (self.pass_over() or (deepens and self.cut)):
            if not self.open:
                self.bound, self.open, self.closed, self.cut = min(self.cut), [start], {}, []
            if len(self.taken) == most_steps:
                return None
            goal = self.step(len(self.taken) + 1)
        return self.response | {
            "expanded": listed(self.taken),
            "expansions": str(len(self.taken)),
            "path": listed(map(self.problem.short_name, goal.path if goal else ())),
            "actions": listed(goal.actions if goal else ()),
            "cost": f"{float(goal.g):.6g}" if goal else "none",
        }

    def is_stale(self, entry):
        is_closed = self.on_open == "keep" and entry.state in self.closed
        return is_closed and (self.duplicates == "closed" or entry.g >= self.closed[entry.state])

    def pass_over(self):
        while self.open and self.is_stale(self.open[0]):
            del self.open[0]
        return self.open

    def step(self, number):
        slip = self.slip if number == self.when else None
        second = self.open[1:2] if slip == "take" else []
        entry = self.open.pop(1 if second and not self.is_stale(second[0]) else 0)
        self.taken.append(self.name(entry))
        self.closed[entry.state] = entry.g
        goal = entry if self.problem.is_goal(entry.state) else self.expand(entry)
        if self.open and slip in ("swap", "forget", "value"):
            i = self.dice.randrange(len(self.open))
            if slip == "forget":
                del self.open[i]
            elif slip == "swap" and len(self.open) > 1:
                self.open[:2] = self.open[1::-1]
            elif slip == "value" and self.with_values in ("g", "f"):
                self.open[i] = self.open[i]._replace(g=self.open[i].g + self.dice.choice([1, 2, 4]))
                if self.algorithm != "idastar":
                    self.open.sort(key=self.value)
        written = [
            self.name(each) + (f" ({float(self.value(each)):.6g})" if self.with_values else "") for each in self.open
        ]
        self.response |= {f"trace.{number}.taken": self.name(entry), f"trace.{number}.open": listed(written)}
        self.response[f"closed.{number}"] = listed(self.closed_names())
        self.response[f"bound.{number}"] = "" if self.bound is None else f"{float(self.bound):.6g}"
        return goal

    def closed_names(self):
        """A state that is reopened leaves CLOSED."""
        reopened = [each.state for each in self.open] if self.duplicates == "reopen" and self.on_open != "keep" else []
        return [self.problem.short_name(state) for state in self.closed if state not in reopened]

    def expand(self, entry):
        children = [
            Entry((*entry.path, state), entry.g + cost, (*entry.actions, action))
            for action, state, cost in self.problem.successors(entry.state)
        ]
        is_ordered = self.algorithm in ("ucs", "astar", "greedy", "beam", "hill_climbing")
        if not is_ordered and self.question["ties"] == "alphabetical":
            children.sort(key=lambda child: self.problem.name(child.state))
        if not is_ordered and self.question["ties"] == "last":
            children.reverse()
        kept, goal = [], None
        for child in children:
            same = [each for each in self.open + kept if each.state == child.state and self.on_open != "keep"]
            if not self.keeps(child, same):
                continue
            if self.bound is not None and self.reach(child) > self.bound:
                self.cut.append(self.reach(child))
                continue
            if self.question["goal_test"] == "generation" and self.problem.is_goal(child.state):
                goal = child
                break
            if self.duplicates in ("closed", "reopen"):
                self.open, kept = ([each for each in some if each not in same] for some in (self.open, kept))
            kept.append(child)
        if is_ordered:
            self.merge(entry, kept)
        else:
            self.open = self.open + kept if self.algorithm == "bfs" else kept + self.open
        return goal

    def keeps(self, child, same):
        if self.duplicates in ("keep", "path"):
            return self.duplicates == "keep" or child.state not in child.path[:-1]
        if child.state in self.closed and (self.duplicates == "closed" or child.g >= self.closed[child.state]):
            return False
        if self.on_open == "drop":
            return not same
        return not same or self.algorithm == "dfs" or (self.algorithm != "bfs" and child.g < same[0].g)

    def merge(self, parent, kept):
        def rank(entry):
            return self.value(entry), self.problem.name(entry.state) if self.question["ties"] == "alphabetical" else ""

        if self.algorithm == "hill_climbing":
            kept = [child for child in kept if self.value(child) < self.value(parent)]
        by_levels = self.algorithm in ("beam", "hill_climbing")
        level = [each for each in self.open if by_levels and len(each.path) <= len(parent.path)]
        rest = [each for each in self.open if each not in level]
        rest = sorted(kept[::-1] + rest if self.question["ties"] == "last" else rest + kept, key=rank)
        self.open = level + (rest[: self.question.get("width", 1)] if by_levels and not level else rest)


class Puzzle:
    """Seeded variables with constraints between pairs of them."""

    def __init__(self, dice):
        self.domains = {name: list(range(1, dice.randint(3, 5))) for name in "ABCD"}
        pairs = dice.sample(list(combinations("ABCD", 2)), dice.randint(3, 5))
        shapes = ["{} < {}", "{} > {}", "{} != {}", "{} != {}", "{} + {} != 4", "{} + {} >= 4"]
        self.tests = {pair: dice.choice(shapes).format(*pair) for pair in pairs}
        self.arcs = sorted([*pairs, *((y, x) for x, y in pairs)])
        self.spec = {"kind": "csp", "variables": self.domains, "constraints": list(self.tests.values())}

    def goes(self, x, a, y, b):
        return eval(self.tests.get((min(x, y), max(x, y)), "True"), {x: a, y: b})

    def unsupported(self, domains, x, y):
        return [a for a in domains[x] if not any(self.goes(x, a, y, b) for b in domains[y])]


def arc_consistency(puzzle, requeue, queue, slip, when):
    """`slip` is "keep" a value, "remove" one, "skip" an arc, take one out of "turn", or forget to "requeue"."""
    domains, queue, response, step = dict(puzzle.domains), list(queue), {}, 0
    while queue and all(domains.values()):
        step += 1
        now = slip if step == when else None
        if now == "skip" and len(queue) > 1:
            del queue[0]
        x, y = queue.pop(1 if now == "turn" and len(queue) > 1 else 0)
        removed = puzzle.unsupported(domains, x, y)
        removed = removed[1:] if now == "keep" else sorted({*removed, domains[x][0]}) if now == "remove" else removed
        domains[x] = [a for a in domains[x] if a not in removed]
        if removed:
            again = [(z, w) for z, w in puzzle.arcs if w == x and (z != y or requeue == "all") and (z, w) not in queue]
            queue += again[1:] if now == "requeue" else again
        response |= {f"revisions.{step}.arc": f"{x} -> {y}", f"revisions.{step}.removed": listed(removed)}
    response["arcs_taken"] = str(step)
    if not all(domains.values()):
        return response | {"consistent": "no"}
    return response | {"consistent": "yes"} | {f"domains.{x}": listed(domain) for x, domain in domains.items()}


def backtracking(puzzle, question, dice, slip, when):
    """`slip` is to "skip" a value, to choose the wrong "variable", or to "infer" or check wrongly."""
    inference, response, tried = question["inference"], {}, []
    given, first_pass = question.get("assign", {}), question.get("first_pass", True)

    def narrowed(domains, x, a, assigned):
        return {
            y: each if y in assigned else [b for b in each if puzzle.goes(x, a, y, b)] for y, each in domains.items()
        }

    def settled(domains, changed, assigned):
        while changed and all(domains.values()):
            y = changed.pop()
            if inference == "singleton" and len(domains[y]) > 1:
                continue
            for x in (x for x, head in puzzle.arcs if head == y and x not in assigned):
                if removed := puzzle.unsupported(domains, x, y):
                    domains[x] = [a for a in domains[x] if a not in removed]
                    changed.append(x)
        return domains

    def extend(assigned, domains):
        if not (free := [x for x in domains if x not in assigned]):
            return assigned
        legal = domains
        for x, a in assigned.items() if inference == "none" else given.items():
            legal = narrowed(legal, x, a, assigned)
        scores = {
            "order": lambda x: 0,
            "mrv": lambda x: len(legal[x]),
            "degree": lambda x: -sum((x, y) in puzzle.arcs for y in free),
        }
        free = sorted(free, key=scores[question["select"]])
        x = free[-1 if (slip, when) == ("variable", len(tried) + 1) else 0]
        values = list(domains[x])
        if question["values"] == "lcv":
            values.sort(key=lambda a: -sum(map(len, narrowed(legal, x, a, {*assigned, x}).values())))
        while values:
            now = slip if when == len(tried) + 1 else None
            if now == "skip" and len(values) > 1:
                del values[0]
            a = values.pop(0)
            tried.append(f"{x} = {a}")
            row = f"trace.{len(tried)}"
            response[f"{row}.assigned"] = tried[-1]
            after = domains | {x: [a]}
            if inference == "none":
                fails = not all(puzzle.goes(x, a, y, b) for y, b in assigned.items()) ^ (now == "infer")
                response[f"{row}.dead_end"] = "yes" if fails else "no"
            else:
                clashes = not all(puzzle.goes(x, a, y, b) for y, b in given.items())
                after = domains | {x: []} if clashes else narrowed(after, x, a, {*assigned, x})
                if inference != "forward":
                    after = settled(after, [y for y in free if y != x and after[y] != domains[y]], {*assigned, x})
                if now == "infer" and (y := dice.choice(free)) != x:
                    after[y] = domains[y] if after[y] != domains[y] else after[y][1:] or after[y]
                fails = not all(after.values())
                if inference == "forward" or not fails:
                    response.update({f"{row}.domains.{y}": listed(each) for y, each in after.items()})
            if not fails and (found := extend(assigned | {x: a}, after)):
                return found
        return None

    start = puzzle.domains | {x: [a] for x, a in given.items()}
    if inference in ("ac3", "singleton") and first_pass:
        start = settled(start, list("ABCD"), given)
    found = (all(start.values()) and extend(given, start)) or {}
    solution = {f"solution.{x}": str(found.get(x, "none")) for x in puzzle.domains}
    return response | solution | {"tried": listed(tried), "assignments": str(len(tried))}
