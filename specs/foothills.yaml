# Searches that follow the heuristic and may go wrong, and the values that a heuristic may take.
title: Foothills

problem:
  kind: graph
  directed: true
  start: S
  goal: G
  edges:
    - [S, A, 2]
    - [S, B, 3]
    - [S, C, 1]
    - [A, D, 2]
    - [B, D, 2]
    - [B, E, 3]
    - [C, B, 1]
    - [D, E, 4]
    - [E, G, 2]
  heuristic: {S: 6, A: 4, B: 5, C: 6, D: 5, E: 2}

questions:
  a: {ask: search, algorithm: hill_climbing, points: 2, expect: {found: false, expanded: [S, A]}}
  b: {ask: search, algorithm: hill_climbing, backtrack: true, rows: 7, points: 3, expect: {cost: 10}}
  c: {ask: search, algorithm: beam, width: 2, rows: 8, points: 4, expect: {path: [S, B, E, G]}}
  d:
    ask: heuristic_range
    state: D
    points: 3
    expect: {admissible: [0, 6], consistent: [3, 6]}
  e: {ask: search, algorithm: ucs, on_open: keep, points: 4, expect: {cost: 7}}     # a state may be on OPEN twice
  f: {ask: search, algorithm: ucs, on_open: drop, points: 4, expect: {cost: 8}}     # the first path to a state wins
