# Conventions of inference that courses differ on: how far it goes, when it starts, and the order of its queue.
title: Four rehearsals
statement: |
  Four sections of an orchestra each need an hour in which to rehearse.

problem:
  kind: csp
  variables: {A: [1, 2, 3], B: [1, 2, 3], C: [1, 2], D: [2, 3]}
  constraints: [A != B, B < C, C != D, A + D != 3, A < D]

questions:
  # After A = 1, AC-3 sees that B < C cannot hold. B keeps two values, so singleton propagation has to try both.
  a: {ask: backtrack, inference: singleton, rows: 8, points: 4}
  b: {ask: backtrack, inference: ac3, first_pass: false, rows: 8, points: 4}
  c:
    ask: propagate
    queue: [C -> B, A -> D, D -> A]     # the other arcs come after these
    rows: 16
    points: 4
