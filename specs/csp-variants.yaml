# Each student gets a timetable in which plain backtracking wastes steps, and in which AC-3 has to come back to an arc.
title: Four talks
variants:
  seed: spring
  draw:
    a: {shuffle: 1..5, take: 3}
    b: {shuffle: 1..5, take: 3}
    c: {shuffle: 1..5, take: 3}
    d: {shuffle: 1..5, take: 3}
  require:
    - 2 <= answer("d", "solutions") <= 4 # propagation alone cannot finish the job
    - len(answer("a", "revisions")) == 11 # three of the eight arcs are taken again
    - any(len(removed) > 0 for arc, removed in answer("a", "revisions")[8:]) # and not in vain
    - answer("c", "dead_ends") == 2 # forward checking has to go back too
    - 2 * answer("c", "assignments") <= answer("b", "assignments") <= 16 # but it halves the work, and both fit
statement: |
  Four talks each need an hour at which their speaker is free.

problem:
  kind: csp
  variables: {A: <<sorted(a)>>, B: <<sorted(b)>>, C: <<sorted(c)>>, D: <<sorted(d)>>}
  constraints:
    - A > B
    - B > C
    - A != D
    - abs(C - D) == 1

questions:
  a: {ask: propagate, rows: 14, points: 6}
  b: {ask: backtrack, rows: 18, points: 4}
  c: {ask: backtrack, inference: forward, rows: 10, points: 4}
  d: {ask: count, points: 2}
