# Forward checking misses a dead end that arc consistency sees, and good heuristics avoid it.
title: Colouring a county
statement: |
  A printer has three inks for a map of six districts. Two that share a border must get different colours.

problem:
  kind: csp
  variables: [Ash, Bay, Cove, Dale, Elm, Fen]
  domain: [red, green, blue]
  constraints:
    - different: [Ash, Cove, Dale]
    - different: [Cove, Dale, Elm]
    - different: [Bay, Elm, Fen]
    - Dale != Fen

questions:
  a:
    ask: propagate
    method: forward
    assign: {Ash: red, Elm: green}
    points: 3
    expect: {consistent: true, domains: {Cove: [blue], Dale: [blue]}}
  b:
    ask: propagate
    assign: {Ash: red, Elm: green}
    rows: 14
    points: 3
    note: Forward checking left Cove and Dale with the same single colour, but did not compare the two.
    expect: {consistent: false}
  c: {ask: backtrack, inference: forward, rows: 16, points: 4}
  d: {ask: backtrack, inference: forward, select: [mrv, degree], values: lcv, rows: 8, points: 4, expect: {dead_ends: 0}}
  e: {ask: count, points: 2}
