"""Each mistake is reported where it stands, in words that say what to do."""

import pytest

from tests.helpers import refusal

GRID = "{kind: grid, map: P.E}"
BOARD = "{kind: mnk, rows: 3, columns: 3, k: 3}"
CODE = "{kind: code, colors: [red, blue], pegs: 2, events: {A: %s}}"
PUZZLE = "{kind: puzzle, state: {a: 0}, goal: a == 9, actions: {go: {%s}}}"
GAME = "{kind: game, state: {a: 0}, over: a == 2, value: a, moves: {go: {%s}}}"
COUNT, PATH = "{ask: count}", "{ask: best_path}"

# The problem, the question, a piece of the message, and the text that the caret stands under.
MISTAKES = [
    ("{kind: gird}", COUNT, "did you mean 'grid'", "gird"),
    ("{kind: grid, map: P.E, stepcost: 2}", COUNT, "did you mean 'step_cost'", "stepcost"),
    ("{kind: grid, map: P.E, <x>: 2}", COUNT, "unknown key '<x>'", "<x>"),
    ("{kind: grid, map: P.E, map: PE}", COUNT, "twice", "map: PE"),
    ("{kind: grid, map: P.x.E}", COUNT, "unknown symbol 'x'", "x.E"),
    ("{kind: grid, map: P.E, step_cost: -1}", COUNT, "negative", "-1"),
    ("{kind: grid, map: P.E, heuristic: max(1, 2)}", COUNT, "quote", "max("),
    ("{kind: grid, map: P.E, heuristic: 2 * neded}", COUNT, "did you mean 'needed'", "neded"),
    ("{kind: grid, map: P.E, heuristic: agent.real}", COUNT, "attribute", "agent.real"),
    ("{kind: grid, map: P.E, heuristic: '1 / (agent[1] - 2)'}", "{ask: heuristic_check}", "(1,2)", "1 /"),
    ("{kind: graph, edges: [[S, G], [G, S]], start: S, goal: G}", COUNT, "twice", "[G, S]"),
    ("{kind: graph, edges: [[S, Goal]], start: S, goal: Gaol}", COUNT, "did you mean 'Goal'", "Gaol"),
    ("{kind: graph, edges: [[S, A], [A, G]], start: S, goal: G, heuristic: {S: 1}}", COUNT, "for A", "heuristic"),
    (GRID, "{ask: search, algorithm: A*}", "did you mean 'astar'", "A*"),
    (GRID, "{ask: search, algorithm: dls}", "depth", "dls"),
    (GRID, "{ask: search_tree, depth: deep}", "number", "deep"),
    (GRID, "{ask: game_tree}", "search_tree", "game_tree"),
    (BOARD, "{ask: replay, moves: [b2, a1, B2]}", "already taken", "B2"),
    (BOARD, "{ask: best_move, after: [d1]}", "off the board", "d1"),
    (BOARD, "{ask: best_move, after: [a1, a2, b1, b2, c1]}", "over", "[a1"),
    ('{kind: mnk, rows: 2, columns: 3, k: 3, board: "XX.\\n..."}', COUNT, "impossible", '"XX'),
    ("{kind: coin, bust: 4, outcomes: {h: {points: 1, p: 0.5}, t: {points: 2, p: 0.4}}}", COUNT, "9/10", ""),
    ("{kind: tree, tree: [[1, 2], 3]}", "{ask: game_tree, depth: 1}", "value", "[1, 2]"),
    (CODE % "peg1 == rad", "{ask: probability, of: A}", "did you mean 'red'", "rad"),
    (CODE % "peg1 == red", "{ask: probability, of: A and Z}", "unknown event 'Z'", "Z"),
    ("{kind: experiment, draws: [{names: [x, y], from: [1, 2]}], events: {A: x == 1}}", "{ask: probability, of: A}",
     "replace", ""),
    (PUZZLE % "then: {b: 1}", COUNT, "not declared", "b: 1"),
    (PUZZLE % "if: aa < 1", COUNT, "did you mean 'a'", "aa"),
    (PUZZLE % "then: {a: a + 1}, cost: 2 - a", PATH, "a=3", "2 - a"),
    (PUZZLE % "for: {n: [1, 2]}, then: {a: n}", COUNT, "twice", "go:"),
    (GAME % "if: a == 0, then: {a: 1}", COUNT, "a=1", "a == 2"),
    (GAME % "chance: {x: {p: 1/2, then: {a: 2}}, y: {p: a, then: {a: 2}}}", COUNT, "sum to 1/2", "chance"),
    ("{kind: sliding, start: [[1, 1], [2, 0]], goal: [[1, 2], [3, 0]]}", PATH, "twice", "[[1, 1]"),
]  # fmt: skip


@pytest.mark.parametrize(("problem", "question", "words", "under"), MISTAKES)
def test_a_mistake(problem, question, words, under):
    text = f"title: T\nproblem: {problem}\nquestions:\n  a: {question}\n"
    error = refusal(text)
    ((place, message),) = error.faults
    assert error.status == 2 and words in message
    assert place.line > 1 and text.split("\n")[place.line - 1][place.column - 1 :].startswith(under)


def test_all_mistakes_are_reported_at_once_each_under_a_caret():
    error = refusal("""
        titel: T
        problem:
          kind: grid
          map: |
            P . .
            . ? E
        questions:
          a: {ask: serch}
    """)
    assert [(place.line, place.column) for place, _ in error.faults] == [(1, 1), (6, 7), (8, 12)]
    assert "<spec>:6:7: " in str(error) and "\n  6 |     . ? E\n    |       ^\n" in str(error)


def test_a_truncated_export_names_its_cure():
    error = refusal("""
        title: T
        problem:
          kind: decision_tree
          target: C
          sklearn: |
            |--- x <= 1.50
            |   |--- class: a
            |--- x >  1.50
            |   |--- truncated branch of depth 3
        questions: {a: {ask: rules}}
    """)
    assert error.faults[0][0].line == 9 and "max_depth" in str(error)


def test_a_message_never_carries_a_terminal_code():
    assert "\x1b" not in str(refusal('title: T\nproblem: {kind: "\\e[2J"}\nquestions: {a: {ask: count}}'))
