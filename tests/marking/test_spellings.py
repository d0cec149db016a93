"""The ways in which students write each type of blank, with the verdict that each deserves, in both markers."""

import json
import sys

import pytest

import runner
from renderers.document import plain
from renderers.writers.html import screens
from runner.documents.forms import FormLayout
from runner.documents.practice.schemes import exported
from runner.marking.marker import Marker
from runner.marking.mix_ups import MixUps
from runner.marking.verdicts import mark

ROADS = "{kind: graph, edges: [[S, A, 1], [S, B, 4], [A, B, 2], [A, G, 9], [B, G, 3]], start: S, goal: G}"
GUIDED = ROADS[:-1] + ", heuristic: {S: 5, A: 4, B: 3, G: 0}}"
NUMBERED = "{kind: graph, edges: [[1, 2, 3], [1, 3, 4], [2, 4, 2], [3, 4, 2]], start: 1, goal: 4}"
TREE = "{kind: tree, tree: [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}"
JUGS = """{kind: puzzle, state: {x: 0, y: 0}, show: "({x}, {y})", goal: x + y == 7,
  actions: {big: {then: {x: 4}}, small: {then: {y: 3}}}}"""
HILL = "{kind: function, variables: {x: 0..7, y: 0..3}, maximise: x + y}"
UCS = "{ask: search, algorithm: ucs, rows: 4}"


def one_road(cost):
    return f"{{kind: graph, edges: [[S, G, {cost}]], start: S, goal: G}}"


CASES = {
    "path": (
        ROADS,
        UCS,
        "path",
        {
            "right": "S, A, B, G.|S, A, B and G|S, A, B, and G|⟨S, A, B, G⟩|<S,A,B,G>|S→A, A→B, B→G"
            "|S-A A-B B-G|SA, AB, BG"
            "|(S,A),(A,B),(B,G)|[(S, A), (A, B), (B, G)]|S to A to B to G|S to A, then A to B, then B to G|S，A，B，G"
            "|Ｓ Ａ Ｂ Ｇ|S A B G\u200b|\ufeffS\u00a0A\u00a0B\u00a0G|S—A—B—G|S – A – B – G|S --> A --> B --> G|S➔A➔B➔G"
            "|S>A>B>G|S => A => B => G|sabg|“S A B G”|Path: S-A-B-G|S-A-B-G (cost 6)|S-A-B-G = 6"
            "|S、A、B、G。|S\nA\nB\nG",
            "wrong": "S B G|S→B, B→G|G B A S|S A G.|A B G|none|no path|S A A B G",
            "unread": "S via A and B, ending at G|S A Z G|the top road|S A B G or S B G|S→A, B→A|?|S A B 6 7",
        },
    ),
    "cost": (
        ROADS,
        UCS,
        "cost",
        {
            "right": "6.|= 6|1+2+3=6|1 + 2 + 3 = 6.|6 = 1 + 2 + 3|6 min|6km|6 units|$6|6 €|６"
            "|6\u200e|cost: 6|g(G) = 6|(6)"
            "|about 6|6,0|12/2|max(1, 6) = 6|6;|'6'",
            "wrong": "1+2+3=7|7 min|-6|– 6|60%|none",
            "unread": "six|1+2+3|6 or 7|x = 7, y = 6|6 million|6k|6 pi|3!|not 6|6 7|≠ 6|< 6|6 (or 7)|6,000,0",
        },
    ),
    "count": (
        "{kind: data, columns: [x, c], rows: [[1, p], [2, p], [3, q], [4, q], [5, p]], target: c}",
        "{ask: boost, positive: p, rounds: 1}",
        "correct",
        {"right": "4|4/5|4 / 5|4 of 5|4 out of 5.|8/2", "wrong": "3/5|3 of 5|4/6|0.8"},
    ),
    "thousands": (
        one_road(23788),
        UCS,
        "cost",
        {
            "right": "23,788|23 788|23\u202f788|23'788|23,788.0|23.788,0|23,788 nodes|2.3788e4",
            "wrong": "23,789|23,788,000|23.7|23,78",
            "unread": "23.788|1,250",
        },
    ),
    "decimal comma": (
        one_road(23.788),
        UCS,
        "cost",
        {"right": "23,788|23.788", "wrong": "25,788|23 788", "unread": "1,250"},
    ),
    "fraction": (
        one_road("1/3"),
        UCS,
        "cost",
        {"right": "1/3 ≈ 0.33|2/6 = 1/3|0.333...|0.333…|33.3 percent|⅓|1÷3", "wrong": "1/3 = 0.5|0.2|1/4 ≈ 0.3"},
    ),
    "open": (
        ROADS,
        UCS,
        "trace.1.open",
        {
            "right": "A B|A (1), B (4)|A(1) B(4)|A[1], B[4]|A:1, B:4|A: 1; B: 4|A=1, B=4|A 1, B 4"
            "|A 1 B 4|A1 B4|A₁ B₄|A¹ B⁴"
            "|A_1, B_4|A/1, B/4|A-1, B-4|(A,1), (B,4)|[(1, A), (4, B)]|1:A, 4:B|A (g=1), B (g = 4)"
            "|A g=1, B g=4|{A: 1, B: 4}"
            "|g(A)=1, g(B)=4|A (0+1), B (0+4=4)|A (1), B|OPEN = [A, B]|A (1) and B (4).|⟨A,1⟩ ⟨B,4⟩"
            "|A (f=1), B (f=4)",
            "wrong": "A (1), B (99)|A (4), B (1)|B (4), A (1)|A:2 B:4|(A,1), (B,5)|A2 B4|A (1)"
            "|A (1), B (g=5)|A (1), B (1+4)",
            "unread": "A (1), Z (4)|A (one), B (four)|S-A (1), S-B (4)|SA, SB|A, 1, B, 4|A (1, 2), B",
        },
    ),
    "open of A*": (
        GUIDED,
        "{ask: search, algorithm: astar, rows: 4}",
        "trace.1.open",
        {
            "right": "A (5), B (7)|A (1+4), B (4+3)|A (g=1, h=4, f=5), B (g=4, h=3, f=7)"
            "|A (g=1), B (g=4)|A (f = 1+4 = 5), B",
            "wrong": "A (1), B (4)|A (g=1, h=4, f=6), B",
        },
    ),
    "open with no order by value": (
        ROADS,
        "{ask: search, algorithm: bfs, rows: 4}",
        "trace.1.open",
        {"right": "A (1), B (1)|A (1), B (4)", "wrong": "B A", "unread": "S-A, S-B"},
    ),
    "open of numbered states": (
        NUMBERED,
        UCS,
        "trace.1.open",
        {"right": "2 3|2, 3|(2, 3)|2 (3), 3 (4)|2:3 3:4", "wrong": "2 (4), 3 (4)|3 2", "unread": "2 3 7"},
    ),
    "taken": (
        ROADS,
        UCS,
        "trace.2.taken",
        {"right": "a|A.|A (1)|(A)|A: 1", "wrong": "B|B (4)", "unread": "Z|A or B|the first"},
    ),
    "truth": (
        ROADS,
        "{ask: search, algorithm: ucs, marks: {found: 1}}",
        "found",
        {"right": "Yes.|yes!|TRUE|ｙｅｓ|✓|T", "wrong": "No.|✗|f", "unread": "maybe|yes and no"},
    ),
    "cuts": (
        TREE,
        "{ask: game_tree, algorithm: alphabeta}",
        "pruned",
        {
            "right": "L5, L6|C-L5, C-L6|L5 and L6.|C→L5; C→L6|C–L6 C–L5|(C, L5), (C, L6)"
            "|C to L5 and C to L6|L5-C, L6-C"
            "|{L6, L5}|l5 & l6|A-C-L5, L6|L5 (4), L6 (6)|(L5, L6)",
            "wrong": "C-L5|(C, L5)|C|C-L5, D-L9|none",
            "unread": "4, 6|L4-L6|B-L5, B-L6|the last two under C|L5, L66",
        },
    ),
    "numbers": (
        TREE,
        "{ask: game_tree, algorithm: minimax, marks: {levels: 1}}",
        "levels",
        {
            "right": "1, 3, 9.|1 3 9|⟨1, 3, 9⟩|1, 3 and 9|1 → 3 → 9|１，３，９|1; 3; 3×3=9|a=1, b=3, c=9",
            "wrong": "1, 3|9, 3, 1",
            "unread": "one, three, nine|1, 3, x|,",
        },
    ),
    "directions": (
        "{kind: gridworld, map: S . . +1, discount: 0.9}",
        "{ask: best_policy, marks: {policy: 1}}",
        "policy.(1,1)",
        {"right": "E|e.|east|Right|→|->", "wrong": "W|←|↑ →|N or E|N/E", "unread": "onwards"},
    ),
    "clauses": (
        "{kind: logic, knowledge: [(A or not B) and C]}",
        "{ask: cnf}",
        "clauses",
        {
            "right": "(A ∨ ¬B) ∧ C.|{A, ¬B} {C}|{A,-B}{C}|(A OR NOT B) AND C|(A \\/ ~B) /\\ C"
            "|（A ∨ ￢B）∧ C|(A v !B) && (C)",
            "wrong": "(A ∨ B) ∧ C|C|A ∧ ¬B ∧ C|{A}, {C}",
            "unread": "(B → A) ∧ C|(A → ¬B) ∧ C|(A ∧ C) ∨ (¬B ∧ C)|(A ∨ ¬Z) ∧ C|A, ¬B; C|A, ¬B, C",
        },
    ),
    "named numbers": (
        HILL,
        "{ask: climb, start: [6, 1]}",
        "state",
        {
            "right": "7, 3|x=7, y=3|y=3, x=7|Y: 3 and X: 7|(y = 2 + 1 = 3, x = 7)|7, 2 + 1 = 3",
            "wrong": "3, 7|y=7, x=3|none",
            "unread": "73|7, 3, 10|(7,3), f=10|f(7,3) = 10|(7, 3) = 10|y=3, 7|x=7, x=3",
        },
    ),
    "chromosome": (
        HILL,
        "{ask: evolve, population: [01101, 10000], parents: [[1, 2]], cuts: [2]}",
        "children.2",
        {"right": "10101|101 01|10-101|1 0 1 0 1", "wrong": "10100|101 11|1,0,1,1,1", "unread": "(5,1)|0b10101|1O1O1"},
    ),
    "rows": (
        "{kind: data, columns: [x], rows: [[0], [1], [3], [9]]}",
        "{ask: agglomerate}",
        "merges.2.rows",
        {"right": "1-2-3|1-2, 3|321", "wrong": "1, 3|(1, 3)|1-2", "unread": "1-3|1 to 3|1–3, 4"},
    ),
    "thousands that need not be worked out": (
        ROADS,
        "{ask: value, prompt: Count., value: 27405}",
        "value",
        {"right": "27,405|C(30, 4)", "wrong": "27.406|27405/1000", "unread": "27.405"},
    ),
    "states that the form cannot list": (
        JUGS,
        "{ask: search, algorithm: bfs, rows: 3}",
        "trace.1.open",
        {
            "right": "(4, 0), (0, 3)|(4,0) (0,3).|⟨4,0⟩ and ⟨0,3⟩|4,0; 0,3",
            "wrong": "(0, 3), (4, 0)|(4, 0) (1, 1)|(4, 0), (2, 2)",
            "unread": "both jugs full|(4, 0), then the other",
        },
    ),
}


def scheme_and_table(case):
    problem, question, name, table = CASES[case]
    scheme = Marker(runner.loads(f"title: T\nproblem: {problem}\nquestions:\n  a: {question}")).schemes["a"]
    return scheme, name, {text: verdict for verdict, texts in table.items() for text in texts.split("|")}


def verdict_of(scheme, name, typed):
    marking = mark(scheme, lambda cell: typed if cell.name == name else "")
    verdict = next(marked.verdict for marked in marking.cells.values() if marked.slot.cell.name == name)
    return "wrong" if verdict == "follows" else str(verdict)


@pytest.mark.parametrize("case", CASES)
def test_mark_gives_each_spelling_its_verdict(case):
    scheme, name, expected = scheme_and_table(case)
    found = {text: verdict_of(scheme, name, text) for text in expected}
    assert {text: verdict for text, verdict in found.items() if verdict != expected[text]} == {}


@pytest.mark.slow
def test_so_does_the_practice_page(browser):
    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}')
    judge = """text => {
      const [data, name, texts] = JSON.parse(text);
      const slot = new Scheme(data).slots.find(each => each.cell.name === name);
      return texts.map(typed => judged(slot, typed).verdict);
    }"""
    for case in CASES:
        scheme, name, expected = scheme_and_table(case)
        found = page.evaluate(judge, json.dumps([exported(scheme, MixUps(scheme.part)), f"a.{name}", list(expected)]))
        assert dict(zip(expected, found, strict=True)) == expected


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ([{"state": "A", "g": "1"}, {"state": "B", "g": "4"}], "right"),
        ([{"state": "A", "g": "1"}, {"state": "B", "g": "99"}], "wrong"),
        ([["A", "1"], ["B", "4"]], "right"),
        ({"A": "1", "B": "5"}, "wrong"),
        ("\u200b", "blank"),
    ],
)
def test_open_as_a_file_holds_it(typed, verdict):
    scheme, name, _ = scheme_and_table("open")
    assert verdict_of(scheme, name, typed) == verdict


@pytest.mark.slow
@pytest.mark.parametrize("case", ["open", "cuts", "clauses", "numbers", "states that the form cannot list"])
def test_twice_the_entry_takes_twice_the_calls(case):
    scheme, name, expected = scheme_and_table(case)

    def calls(text):
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            verdict_of(scheme, name, text)
        finally:
            sys.setprofile(None)
        return len(events)

    for unit in (next(iter(expected)).rstrip(".") + ", ", "(", "- "):
        calls(unit * (300 // len(unit)))  # so that both counts find the caches warm, whatever ran before
        assert calls(unit * (600 // len(unit))) < 2.5 * calls(unit * (300 // len(unit)))


@pytest.mark.slow
def test_a_sheet_shows_how_to_write_with_names_that_are_not_its_own():
    scheme, _, _ = scheme_and_table("open")
    other = runner.loads(f"title: T\nproblem: {ROADS.replace('A', 'X')}\nquestions:\n  a: {UCS}").parts[0]
    hints = [plain(FormLayout("a", part.numerals).blocks(part.form)[0].text) for part in (scheme.part, other)]
    assert "X (4), Y (7)" in hints[0]
    assert "P (4), Q (7)" in hints[1]
