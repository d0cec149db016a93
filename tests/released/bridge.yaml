# A puzzle with fixed data under `constants`, and lists in its state.
title: The bridge and the torch

statement: |
  Four people must cross a bridge at night. They take 1, 2, 5 and 8 minutes, and are named by those times. Two cross
  together, at the slower one's pace, and one comes back with the only torch. Get them all across as soon as you can.

problem:
  kind: puzzle
  constants: {people: [1, 2, 5, 8]}     # expressions may use these, and no state carries them
  state: {left: [1, 2, 5, 8], torch: near}
  words: [far]
  actions:
    "{a} and {b} cross":                # a title that starts with a brace needs quotes
      for: {a: people, b: people}
      if: a < b and torch == near and a in left and b in left
      then: {left: "[p for p in left if p not in [a, b]]", torch: far}
      cost: b
    "{a} returns":
      for: {a: people}
      if: torch == far and a not in left
      then: {left: "sorted(left + [a])", torch: near}
      cost: a
  goal: len(left) == 0
  heuristic: max(left) if len(left) > 0 else 0

questions:
  a: {ask: search, algorithm: astar, steps: 2, points: 6, expect: {cost: 15}}
  b: {ask: heuristic_check, states: 2, points: 4, expect: {admissible: true}}
