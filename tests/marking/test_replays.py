"""Follow-through in traces: a student who slips once is wrong in one place, and one who does no work earns none."""

import json
import random
from fractions import Fraction
from functools import cache

import pytest

import runner
from renderers.writers.html import screens
from runner.documents.practice.schemes import exported
from runner.marking.marker import Marker
from runner.marking.mix_ups import MixUps
from runner.marking.verdicts import mark
from tests.helpers import spec_text
from tests.marking.tracers import Puzzle, Searcher, arc_consistency, backtracking
from tests.topics.search.graphs import random_graph

ALGORITHMS = ["bfs", "dfs", "ucs", "greedy", "astar", "dls", "ids", "idastar", "beam", "hill_climbing"]
EDGES = [["S", "A", 1], ["S", "B", 4], ["A", "B", 2], ["A", "G", 9], ["B", "G", 3]]
ROADS = {"kind": "graph", "edges": EDGES, "start": "S", "goal": "G", "heuristic": {"S": 6, "A": 5, "B": 3}}
OTHER_KINDS = [
    {"kind": "sliding", "start": [[1, 2, 3], [0, 4, 5]], "goal": [[1, 2, 3], [4, 5, 0]], "heuristic": "manhattan"},
    {"kind": "grid", "map": "P..\n.#.\n..E\n", "heuristic": "euclidean(agent, exit)"},
]
ROWS = 14


def scheme_of(problem, **question):
    return Marker(runner.loads(spec_text(problem, question))).schemes["a"]


def marked(scheme, response):
    return mark(scheme, lambda cell: response.get(cell.name, ""))


def with_verdict(verdict, scheme, response):
    return [each.slot.cell.name for each in marked(scheme, response).cells.values() if each.verdict == verdict]


@cache
def searches():
    """Each scheme, with a faultless response and then some with one slip."""
    found = []
    for seed in [*range(34), *range(40, 47), *range(50, 57)]:
        dice = random.Random(seed)
        problem = OTHER_KINDS[seed % 2] if seed in range(30, 34) else random_graph(seed, admissible=False)[0]
        question = {
            "algorithm": ALGORITHMS[seed % 10],
            "duplicates": dice.choice(["closed", "reopen", "path", "keep"][: 4 if seed % 10 in (0, 2, 4, 5) else 3]),
            "ties": dice.choice(["first", "last", "alphabetical"]),
            "goal_test": dice.choice(["expansion", "expansion", "generation"]),
        } | {"dls": {"depth": 3}, "beam": {"width": 2}}.get(ALGORITHMS[seed % 10], {})
        if seed >= 40:
            question |= {"duplicates": dice.choice(["closed", "reopen"]), "on_open": "keep" if seed % 3 else "drop"}
        marks = dict.fromkeys(["trace", "expanded", "expansions", "path", "actions", "cost"], 1)
        marks |= {"closed": 1} if question["duplicates"] in ("closed", "reopen") else {}
        marks |= {"bound": 1} if question["algorithm"] in ("ids", "idastar") else {}
        scheme = scheme_of(problem, ask="search", rows=ROWS, marks=marks, **question)
        slips = [(None, 0), *((slip, dice.randint(1, 4)) for slip in ("swap", "forget", "value", "take"))]
        students = [Searcher(scheme.part.problem, question, dice, *slip, dice.random() < 0.6) for slip in slips]
        responses = [student.answers(most_steps=8 if problem in OTHER_KINDS else 40) for student in students]
        if responses[0]:
            found.append((scheme, [response for response in responses if response]))
    return found


@cache
def propagations():
    found = []
    for seed in range(6):
        puzzle, requeue = Puzzle(random.Random(seed)), ("others", "all")[seed % 2]
        slips = [(slip, when) for slip in ("keep", "remove", "skip", "turn", "requeue") for when in (1, 4)]
        order = {"queue": puzzle.arcs[::-1]} if seed >= 4 else {}
        queue = order.get("queue", puzzle.arcs)
        responses = [arc_consistency(puzzle, requeue, queue, *slip) for slip in [(None, 0), *slips]]
        marks = dict.fromkeys(["revisions", "domains", "consistent", "arcs_taken"], 1)
        found.append(
            (scheme_of(puzzle.spec, ask="propagate", requeue=requeue, rows=30, marks=marks, **order), responses)
        )
    return found


@cache
def backtrackings():
    found = []
    for seed in range(16):
        dice = random.Random(seed)
        puzzle = Puzzle(dice)
        question = {
            "inference": ("none", "forward", "ac3")[seed % 3],
            "select": ("order", "mrv", "degree")[seed // 3 % 3],
            "values": dice.choice(["order", "lcv"]),
        }
        if seed >= 9:
            question |= {"inference": ("singleton", "forward", "ac3")[seed % 3], "first_pass": seed % 6 == 3}
            question |= {"assign": {"C": 2}} if seed % 2 == 0 else {}
        slips = [(slip, when) for slip in ("skip", "variable", "infer") for when in (1, 3)]
        responses = [backtracking(puzzle, question, dice, *slip) for slip in [(None, 0), *slips]]
        marks = dict.fromkeys(["trace", "solution", "tried", "assignments"], 1)
        found.append((scheme_of(puzzle.spec, ask="backtrack", rows=ROWS, marks=marks, **question), responses))
    return found


each_sort = pytest.mark.parametrize("cases", [searches, propagations, backtrackings])


@pytest.mark.slow
@each_sort
def test_one_slip_is_wrong_in_one_place(cases):
    following = 0
    for scheme, (faultless, *slipped) in cases():
        assert marked(scheme, faultless).is_right, (scheme.part.question, faultless)
        for response in slipped:
            wrong = with_verdict("wrong", scheme, response)
            follows = with_verdict("follows", scheme, response)
            assert len(wrong) <= 1 and (wrong or not follows), (wrong, scheme.part.question, response)
            assert not with_verdict("unread", scheme, response), response
            following += len(follows)
    assert following > 30


def without_work(scheme, faultless, dice):
    """Each of the first rows copied down the table, and then tables of the right entries in any order."""
    cells = [slot.cell for slot in scheme.slots.values() if slot.cell.key in ("trace", "revisions")]

    def in_row(cell, row):
        return faultless.get(".".join(map(str, (cell.key, row, *cell.path[2:]))), "")

    copies = [{cell.name: in_row(cell, row) for cell in cells} for row in (1, 2, 3)]
    return copies, [{cell.name: in_row(cell, dice.randint(1, 4)) for cell in cells} for _ in range(3)]


@pytest.mark.slow
@each_sort
def test_copied_or_shuffled_rows_earn_next_to_no_follow_through(cases):
    dice = random.Random(1)
    following, wrong = [0, 0], [0, 0]
    for scheme, (faultless, *_) in cases():
        for i, responses in enumerate(without_work(scheme, faultless, dice)):
            for response in responses:
                following[i] += len(with_verdict("follows", scheme, response))
                wrong[i] += len(with_verdict("wrong", scheme, response))
    assert following[0] < wrong[0] / 50 and following[1] < wrong[1] / 8, (following, wrong)


def table(*rows):
    return {f"trace.{i}.{key}": row[j] for i, row in enumerate(rows, 1) for j, key in enumerate(("taken", "open"))}


UCS = {"ask": "search", "algorithm": "ucs"}
CHECK = {"ask": "heuristic_check"}
TREE = {"ask": "search_tree", "depth": 2, "duplicates": "path", "marks": {"levels": 1, "costs": 1}}
COSTS = {f"states.{name}.true_cost": cost for name, cost in zip("SABG", "5420", strict=True)}
BY_HAND = [
    # The question, a response, the blanks that follow, and the part of the points that it earns
    (UCS | {"marks": {"path": 1, "cost": 1}}, {"path": "S B G", "cost": "7"}, ["cost"], "1/4"),
    ({"ask": "best_path"}, {"path": "S A G", "cost": "10"}, ["cost"], "1/4"),
    ({"ask": "best_path"}, {"path": "S G", "cost": "0"}, [], "0"),
    ({"ask": "best_path"}, {"path": "S A", "cost": "1"}, [], "0"),
    ({"ask": "best_path"}, {"path": "none", "cost": "none"}, [], "0"),
    ({"ask": "best_path"}, {"path": "A B G", "cost": "6"}, [], "7/8"),
    (UCS | {"marks": {"expanded": 1}}, {"expanded": "A B G"}, [], "3/4"),
    (UCS | {"marks": {"expanded": 1}}, {"expanded": "S B A G"}, [], "1/2"),
    (UCS | {"marks": {"expanded": 1}}, {"expanded": "G B A S"}, [], "0"),
    (UCS | {"marks": {"trace": 1}}, table(*[("A", "A B")] * 4), [], "1/4"),
    (UCS | {"marks": {"path": 1}}, table(("S", "G"), ("G", "none")) | {"path": "S G"}, [], "0"),
    (
        UCS | {"marks": {"trace": 1}},
        table(("A", "B (3), G (10)"), ("B", "G (6)"), ("G", "none")),
        ["trace.1.open", "trace.2.taken", "trace.2.open", "trace.3.taken", "trace.3.open"],
        "5/16",
    ),
    (
        UCS | {"on_open": "keep", "rows": 6, "marks": {"trace": 1}},
        table(("S", "A B"), ("A", "B B G"), ("B", "B G G"), ("B", "G G"), ("G", "G")),
        ["trace.4.open", "trace.5.taken", "trace.5.open"],
        "3/4",
    ),
    (
        CHECK,
        COSTS | {"admissible": "no", "consistent": "yes"},
        ["states.S.true_cost", "states.A.true_cost", "admissible"],
        "5/8",
    ),
    (CHECK, dict.fromkeys(COSTS, "0") | {"admissible": "no"}, [], "1/8"),
    (TREE, {"costs.2": "2, 4", "costs.3": "4, 11, 6, 7"}, ["costs.3"], "1/8"),
    (
        TREE,
        {"costs.2": "4", "levels.2": "1", "costs.3": "6, 7", "levels.3": "2"},
        ["levels.2", "levels.3", "costs.3"],
        "7/24",
    ),
]


@pytest.mark.parametrize(("question", "response", "follows", "earned"), BY_HAND)
def test_worked_by_hand(question, response, follows, earned):
    scheme = scheme_of(ROADS, points=48, **question)
    assert with_verdict("follows", scheme, response) == follows
    assert marked(scheme, response).points == 48 * Fraction(earned)


def test_forward_checking_that_misses_an_empty_domain():
    problem = {"kind": "csp", "variables": {"A": [1], "B": [1], "C": [1, 2]}, "constraints": ["A != B", "A != C"]}
    scheme = scheme_of(problem, ask="propagate", method="forward", assign={"A": 1})
    response = {"domains.B": "1", "domains.C": "2", "consistent": "yes"}
    assert with_verdict("follows", scheme, response) == ["domains.C", "consistent"]
    assert with_verdict("follows", scheme, response | {"domains.C": "1, 2"}) == []


IN_THE_PAGE = """text => {
  const [data, responses] = JSON.parse(text);
  const scheme = new Scheme(data);
  const told = response => new Marking(scheme, name => response[name.slice(2)] ?? "").cells;
  return responses.map(response => told(response).map(each => `${each.verdict} ${each.credit}`).join());
}"""


class NoMixUps(MixUps):
    def schemes(self):
        return iter(())


@pytest.mark.slow
def test_the_page_agrees(browser):
    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.mark = {IN_THE_PAGE}')
    dice = random.Random(2)
    cases = [(scheme_of(ROADS, **question), [response]) for question, response, *_ in BY_HAND]
    for scheme, responses in [*searches(), *propagations(), *backtrackings()]:
        some = dice.sample(responses, min(2, len(responses)))
        lists_alone = {name: text for name, text in some[0].items() if not name.startswith(("trace", "revisions"))}
        cases.append((scheme, [*some, lists_alone, *map(dice.choice, without_work(scheme, responses[0], dice))]))
    for scheme, responses in cases:
        found = page.evaluate("mark", json.dumps([exported(scheme, NoMixUps(scheme.part)), responses]))
        for response, verdicts in zip(responses, found, strict=True):
            expected = [f"{each.verdict} {each.credit}" for each in marked(scheme, response).cells.values()]
            assert verdicts.split(",") == expected, response
