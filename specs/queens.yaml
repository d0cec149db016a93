# The same search with more and more inference. The board is recognised from what the constraints mean.
title: Four queens
statement: |
  Place four queens on a board of 4 × 4 squares so that no two share a row, a column or a diagonal. There is one queen
  in each column, and Q1 to Q4 are their rows.

problem:
  kind: csp
  variables: [Q1, Q2, Q3, Q4]
  domain: range(1, 5)
  constraints:
    - different: [Q1, Q2, Q3, Q4]
    - for: {i: "range(1, 5)", j: "range(i + 1, 5)"}
      holds: abs(Q{i} - Q{j}) != j - i

questions:
  a: {ask: backtrack, points: 4, expect: {assignments: 26, solution: {Q1: 2, Q2: 4, Q3: 1, Q4: 3}}}
  b: {ask: backtrack, inference: forward, points: 4, expect: {assignments: 8}}
  c: {ask: backtrack, inference: ac3, points: 4, expect: {assignments: 5}}
  d: {ask: count, points: 2, expect: {solutions: 2}}
