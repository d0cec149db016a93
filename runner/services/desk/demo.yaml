# The exam that `workings demo` issues.
title: Demonstration quiz
maths: true
variants: {seed: demo}
statement: A van must get from the depot S to the customer G.
problem:
  kind: graph
  directed: true
  edges: [[S, A, <<2..3>>], [S, B, <<7..9>>], [A, B, <<2..3>>], [B, G, <<3..4>>], [A, G, 11]]
  start: S
  goal: G
questions:
  a: {ask: best_path, marks: {path: 1, cost: 1}, lines: 2, points: 4}
  b: {ask: search, algorithm: ucs, fill_in: false, marks: {expanded: 1}, lines: 0, points: 2}
  c: {ask: choice, prompt: Every consistent heuristic is admissible., correct: true, points: 1}
  d:
    ask: written
    prompt: Iterative deepening generates the top of the tree again in every round. Why does that cost so little?
    answer: |
      With branching factor $b \ge 2$, most nodes lie on the deepest level. The rounds before the last add
      only a constant factor, so the whole search is still $O(b^d)$.
    rubric:
      - {points: 2, for: Says that the deepest level holds most of the nodes}
      - {points: 1, for: Bounds the repeated work}
    lines: 3
    points: 3
