"""Puzzles and games that are given by their rules."""

import re

import pytest
import yaml

from tests.helpers import answer, documents, prose, refusal, spec_text

NIM = """
kind: game
state: {piles: [1, 2, 3]}
moves:
  p{i}-{n}:
    for: {i: [1, 2, 3], n: "range(1, piles[i - 1] + 1)"}
    then: {piles: "put(piles, i - 1, piles[i - 1] - n)"}
over: sum(piles) == 0
value: 1 if turn == MAX else -1
"""
COIN = """
kind: game
state: {score: [0, 0], stopped: false}
moves:
  stop: {then: {stopped: true}}
  flip:
    for: {me: [0 if turn == MAX else 1]}
    chance:
      heads: {p: 1/3, then: {score: "put(score, me, score[me] + 1)"}}
      tails: {p: 2/3, then: {score: "put(score, me, score[me] + 2)"}}
over: stopped or max(score) >= 5
value: (score[0] if score[0] < 5 else 0) - (score[1] if score[1] < 5 else 0)
"""
HANOI = """
kind: puzzle
state: {on: [1, 1, 1, 1]}
actions:
  disc {d} to {peg}:
    for: {d: range(4), peg: [1, 2, 3]}
    if: on[d] != peg and on[d] not in on[:d] and peg not in on[:d]
    then: {on: "put(on, d, peg)"}
goal: all(peg == 3 for peg in on)
"""


def read(text):
    return yaml.load(text, yaml.BaseLoader)


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta"])
def test_nim_as_rules_has_the_built_in_tree(algorithm):
    built_in = {"kind": "nim", "piles": [1, 2, 3], "misere": True}
    assert answer(read(NIM), "game_tree", algorithm=algorithm) == answer(built_in, "game_tree", algorithm=algorithm)


@pytest.mark.parametrize("depth", [1, 3, None])
def test_the_coin_game_as_rules_has_the_built_in_tree(depth):
    outcomes = {"heads": {"points": 1, "p": "1/3"}, "tails": {"points": 2, "p": "2/3"}}
    built_in = {"kind": "coin", "outcomes": outcomes, "bust": 5}
    assert answer(read(COIN), "game_tree", depth=depth) == answer(built_in, "game_tree", depth=depth)


def test_the_towers_of_hanoi_follow_their_closed_forms():
    assert answer(read(HANOI), "best_path")["cost"] == 2**4 - 1
    assert answer(read(HANOI), "count")["states"] == 3**4


def test_changes_are_made_at_once_and_a_state_is_named_in_order():
    problem = read("""
        kind: puzzle
        state: {a: 3/2, b: 1, lit: false, side: left}
        words: [right]
        actions: {swap: {then: {a: b, b: a, lit: not lit, side: right}, cost: a}}
        goal: lit
    """)
    found = answer(problem, "best_path")
    assert found["path"] == ["a=3/2 b=1 lit=false side=left", "a=1 b=3/2 lit=true side=right"]
    assert found["cost"] == "3/2"


def test_a_player_may_move_twice():
    problem = read("""
        kind: game
        state: {n: 0}
        moves: {again: {if: n == 0, then: {n: 1, turn: turn}}, low: {then: {n: 2}}, high: {if: n == 1, then: {n: 9}}}
        over: n > 1
        value: n
    """)
    assert answer(problem, "best_move")["moves"] == {"again": 9, "low": 2}


def test_the_rules_are_told_in_words():
    text = prose(read(HANOI), "count")
    assert "| Action | Possible when | Effect | Cost |" in text
    assert "is not in" in text and "becomes" in text and "for every" in text
    assert "put(" not in text and "==" not in text


BRIDGE = read("""
kind: puzzle
constants: {time: [1, 2, 5, 8]}
state: {over: [false, false, false, false], torch: false}
actions:
  "{time[i]} and {time[j]} cross":
    for: {i: range(4), j: range(4)}
    if: i < j and over[i] == over[j] == torch
    then: {over: "put(put(over, i, not torch), j, not torch)", torch: not torch}
    cost: max(time[i], time[j])
  "{time[i]} crosses":
    for: {i: range(4)}
    if: over[i] == torch
    then: {over: "put(over, i, not torch)", torch: not torch}
    cost: time[i]
goal: all(over)
""")


def test_constants_are_no_part_of_a_state():
    found = answer(BRIDGE, "best_path")
    assert (found["cost"], found["path"][-1]) == (15, "over=[true,true,true,true] torch=true")


@pytest.mark.parametrize("constants", [{"torch": 1}, {"i": 1}])
def test_a_constant_shares_its_name_with_nothing(constants):
    problem = BRIDGE | {"constants": BRIDGE["constants"] | constants}
    assert "already names something else" in str(refusal(spec_text(problem, {"ask": "count"})))


def table(problem):
    text = prose(problem, "count").split("## ")[0].replace(r"\lbrack", "[").replace(r"\rbrack", "]")
    rows = [re.sub(r"\\text|[${} ]", "", line).split("|")[1:-1] for line in text.splitlines() if line.startswith("|")]
    return {row[0]: row[1:] for row in rows[2:]}


def test_a_rule_with_few_instances_is_spelled_out_for_each_that_can_happen():
    rows = table(BRIDGE)
    assert len(rows) == 6 + 4
    when, effect, cost = rows["2and8cross"]
    assert (when, cost) == ("over[1]=over[3]=torch", "8")
    assert effect == "over[1]becomesnottorch;over[3]becomesnottorch;torchbecomesnottorch"


def test_a_rule_with_many_instances_is_stated_once():
    assert list(table(read(HANOI))) == ["discdtopeg,foreachdin[0,\\ldots,3]andpegin[1,2,3]"]


def test_the_symbols_of_the_rules_are_defined_even_after_a_statement():
    def text(**keys):
        return documents(spec_text(BRIDGE, {"ask": "count"}, statement="Cross the bridge.", **keys), "md")["doc.md"]

    assert b"At the start" in text() and b"Possible when" in text()
    assert b"At the start" not in text(describe=False) and b"Possible when" not in text(describe=False)


def test_a_depth_needs_an_evaluation_if_the_value_goes_by_the_turn(cli, tmp_path):
    def warnings(problem, **keys):
        (tmp_path / "a.yaml").write_text(spec_text(read(problem), {"ask": "best_move"} | keys))
        return cli("solve", "a.yaml").err

    assert "add an 'evaluation'" in warnings(NIM, depth=1)
    assert "add an 'evaluation'" in cli("run", "a.yaml", "--questions-only").err
    assert warnings(NIM) == warnings(NIM + "evaluation: 0", depth=1) == warnings(COIN, depth=1) == ""
