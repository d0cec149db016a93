"""A search, along the nodes that a student took and the OPEN that the student wrote.

Each entry on the student's OPEN is matched with a node, so that it has a path and a cost though neither is written. A
value written beside it replaces the node's own.
"""

from dataclasses import replace

from runner.basics.numbers import Number
from runner.exercise.follow_through import Path
from runner.exercise.replays import FrontierReplay, KnownState
from runner.marking.replays import paths
from runner.marking.replays._attempt import MOST_STEPS, OwnTrace
from runner.marking.replays._expansion import Expansion, Node, expanded, is_closed, rank

_LONGEST_OPEN = 200


def run(replay: FrontierReplay, attempt: OwnTrace) -> None:
    paths.run(replay, attempt)
    start = replay.states[0].name
    attempt.credit_without_start(("expanded",), start)
    search = _Searcher(replay, attempt)
    step = 1
    while search.follow_row(step):
        step += 1
    if step == 1 and (names := attempt.names(("expanded",))[:MOST_STEPS]):
        left_out = [start] * (names[0] != start)
        attempt.check_steps(("expanded",), [search.follow_step(name) for name in left_out + names], len(left_out))
    if search.taken:
        search.conclude(has_table=step > 1)


class _Searcher:
    def __init__(self, replay: FrontierReplay, attempt: OwnTrace) -> None:
        self.replay = replay
        self.attempt = attempt
        self.states = {state.name: state for state in replay.states}
        self.root = Node(replay.states[0], 0, replay.states[0].h)
        self.taken: list[Node] = []
        self.bounds = [replay.bound]
        self.goal: Node | None = None
        self._begin_round()

    def _begin_round(self) -> None:
        self.open = [self.root]
        self.closed: dict[str, Number] = {}
        self.own_closed: list[str] = []
        """As the student last wrote it, and with what has been taken since."""
        self.cut: list[Node] = []
        self.met = [self.root]
        self.passed_over: list[Node] = []

    def _deepen(self, even_so: bool = False) -> None:
        """Begins the next round if this one is over, or if the student has begun it `even_so`."""
        if self.replay.deepens and (even_so or (self.cut and not self._live() and not self.goal)):
            self.bounds.append(min((node.measure(self.replay.bounded) for node in self.cut), default=self.bounds[-1]))
            self._begin_round()

    def _live(self) -> list[Node]:
        return [node for node in self.open if not self._is_stale(node)]

    def _is_stale(self, node: Node) -> bool:
        """Whether an entry on OPEN is to be passed over when its turn comes."""
        return self.replay.keeps_both and is_closed(self.replay, node, self.closed)

    def _due(self) -> list[Node]:
        """What may be taken next: the first on OPEN or, if OPEN is out of order, the one that should be first."""
        if self.goal or not (live := self._live()):
            return []
        if self.replay.order == "priority":
            return [live[0], min(live, key=lambda node: rank(self.replay, node))]
        return live[:1]

    def follow_row(self, step: int) -> bool:
        """Whether the student wrote this row."""
        attempt, start = self.attempt, self.root.state.name
        taken, waiting, bound = ("trace", step, "taken"), ("trace", step, "open"), ("bound", step)
        if not attempt.begin_row([taken, waiting]):
            return False
        name = attempt.value(taken)
        if step == 1 and name is None and attempt.names(waiting) == [start]:
            attempt.slip()  # a row for OPEN as it is before the first step
            return True
        if step == 1 and name not in (None, start):
            self._take(self.root, self._expansions(self.root)[0])
        is_restart = name == start and self._is_off_open(start)
        is_early = is_restart and bool(self._live() or self.goal)
        self._deepen(even_so=is_restart)
        attempt.check(bound, attempt.fits(bound, self.bounds[-1]))
        if not attempt.fits(bound, self.bounds[-1]) and (own := attempt.number(attempt.value(bound))) is not None:
            self.bounds[-1] = own
        due = self._due()
        named = [node for node in due if node.state.name == name] or ([self._node_called(name)] if name else due)
        if not named:
            attempt.slip()
            return True
        attempt.check(taken, step > 1 and named[0] in due and named[0].is_founded and name is not None and not is_early)
        ways = [(node, each) for node in [named[0], *due[:1]] for each in self._expansions(node)]
        fitting = [(node, each, order) for node, each in ways for order in each.orders if self._fits(waiting, order)]
        node, expansion, order = fitting[0] if fitting else (*ways[0], ways[0][1].orders[0])
        attempt.check(waiting, bool(fitting) and node.is_founded and node.state.moves is not None)
        self._take(node, expansion, order)
        if attempt.is_written(waiting) and not fitting:
            self._adopt(waiting, node)
        self._follow_closed(("closed", step))
        return True

    def follow_step(self, name: str) -> bool:
        """Takes a node where OPEN is not written, and says whether it was due. What is passed over may be forgotten."""
        is_start = name == self.root.state.name
        remembered = [node for node in self._live() if node not in self.passed_over]
        is_early = self.replay.deepens and is_start and self._is_off_open(name)
        is_late = bool(self.goal or (is_early and remembered))
        self._deepen(even_so=is_early)
        due = [node for node in self._live()[:1] + ([] if is_early else remembered[:1]) if node.state.name == name]
        node = due[0] if due else self._node_called(name)
        if not due and node in self.open:
            self.passed_over += self.open[: self.open.index(node)]
        self._take(node, self._expansions(node)[0])
        return bool(due) and node.is_founded and not is_late

    def _is_off_open(self, name: str) -> bool:
        return all(node.state.name != name for node in self.open)

    def _node_called(self, name: str) -> Node:
        known = (node for node in [*self._live(), *self.open, *reversed(self.met)] if node.state.name == name)
        return next(known, None) or self._made_up(name, self.taken[-1] if self.taken else self.root, False)

    def _made_up(self, name: str, parent: Node, may_be_a_slip: bool) -> Node:
        """A node that no move leads to. A goal that comes from nowhere would cut the work short, so it is no slip."""
        state = self.states.get(name) or KnownState(name, name, 0, False, 0, None)
        is_founded = may_be_a_slip and parent.is_founded and not state.is_goal
        return Node(state, parent.g, state.h, parent, None, parent.depth + 1, is_founded)

    def _expansions(self, node: Node) -> list[Expansion]:
        """By the states that have been taken, and by the student's CLOSED if that differs.

        A row for an entry that should be passed over may just strike it out.
        """
        first = next(
            (i for i, each in enumerate(self.open) if each is node or not self._is_stale(each)), len(self.open)
        )
        waiting = [each for each in self.open[first:] if each is not node]
        lists = [self.closed]
        if set(self.own_closed) != set(self.closed):
            lists.append({name: self.closed.get(name, 0) for name in self.own_closed})
        own = {node.state.name: node.g}
        struck_out = [Expansion([waiting])] if self._is_stale(node) else []
        return struck_out + [expanded(self.replay, node, waiting, closed | own, self.bounds[-1]) for closed in lists]

    def _take(self, node: Node, expansion: Expansion, order: list[Node] | None = None) -> None:
        self.taken.append(node)
        if not self._is_stale(node):
            self.closed[node.state.name] = node.g
        self.own_closed.append(node.state.name)
        self.met += [*self.open, *expansion.children]
        self.open = expansion.orders[0] if order is None else order
        self.cut += expansion.cut
        self.goal = expansion.goal

    def _fits(self, path: Path, order: list[Node]) -> bool:
        names = [node.state.name for node in order]
        is_listed = self.attempt.is_written(path) and self.attempt.names(path) == names
        return is_listed and all(self._has_value(path, i, node) for i, node in enumerate(order))

    def _has_value(self, path: Path, i: int, node: Node) -> bool:
        return not self.replay.key or self.attempt.other_value_beside(path, i, node.measure(self.replay.key)) is None

    def _adopt(self, path: Path, parent: Node) -> None:
        """Goes on from the student's OPEN. One entry that comes from nowhere is a slip, but more are made up."""
        names = self.attempt.names(path)[:_LONGEST_OPEN]
        unused = list(dict.fromkeys([*self.open, *reversed(self.met)]))
        nodes: list[Node | None] = []
        for i, name in enumerate(names):
            same = [node for node in unused if node.state.name == name]
            nodes.append(next((node for node in same if self._has_value(path, i, node)), same[0] if same else None))
            unused = [node for node in unused if node is not nodes[-1]]
        self.cut = [node for node in self.cut if node not in nodes]
        if self.goal in nodes:
            self.goal = None
        self.open = [
            self._revalued(path, i, node or self._made_up(name, parent, nodes.count(None) == 1))
            for i, (name, node) in enumerate(zip(names, nodes, strict=True))
        ]

    def _revalued(self, path: Path, i: int, node: Node) -> Node:
        key = self.replay.key
        if not key or (own := self.attempt.other_value_beside(path, i, node.measure(key))) is None:
            return node
        return replace(node, h=own) if key == "h" else replace(node, g=node.g + own - node.measure(key))

    def _follow_closed(self, path: Path) -> None:
        if self.replay.duplicates == "reopen" and not self.replay.keeps_both:
            self.own_closed = [name for name in self.own_closed if self._is_off_open(name)]
        if self.attempt.fits(path, self.own_closed):
            self.attempt.check(path, True)
        if self.attempt.is_written(path):
            self.own_closed = self.attempt.names(path)

    def conclude(self, has_table: bool) -> None:
        """A search that the student's rows leave unfinished is run to its end."""
        self._deepen()
        while due := self._due():
            if len(self.taken) >= MOST_STEPS or len(self.open) > _LONGEST_OPEN or not due[0].is_founded:
                return
            self._take(due[0], self._expansions(due[0])[0])
            self._deepen()
        if not all(node.is_founded and node.state.moves is not None for node in self.taken):
            return
        conclude = self.attempt.conclude
        if has_table:
            names = [node.state.name for node in self.taken]
            is_own = not self.attempt.is_key(("expanded",), names)
            conclude(("expanded",), names, *[names[1:]] * is_own)
        conclude(("expansions",), len(self.taken))
        conclude(("bounds",), self.bounds)
        conclude(("cutoff",), bool(self.cut))
        conclude(("found",), bool(self.goal))
        route = self.goal.path() if self.goal else []
        conclude(("path",), [node.state.name for node in route])
        conclude(("actions",), [node.move.action if node.move else "" for node in route[1:]])
        conclude(("cost",), self.goal.g if self.goal else None)
