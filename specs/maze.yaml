# A maze as exams draw it: lettered cells, with walls between them.
title: A maze of twelve rooms

problem:
  kind: grid
  notation: boxes               # or give the map as rows of letters, and list the `walls`
  map: |
    +---+---+---+---+
    | A   B   C | G |
    +   +---+   +   +
    | S   D | F   H |
    +   +   +---+   +
    | J | K   L   M |
    +---+---+---+---+
  letters: true
  start: S
  goal: G
  moves: [N, E, S, W]
  heuristic: euclidean(agent, exit)       # square roots are compared exactly

questions:
  a: {ask: search, algorithm: dfs, points: 4, expect: {cost: 6}}
  b: {ask: search, algorithm: astar, ties: alphabetical, steps: 4, marks: {trace: 1}, points: 4}
  c: {ask: search, algorithm: ids, steps: 10, marks: {trace: 1}, points: 4, expect: {bounds: [0, 1, 2, 3, 4, 5, 6]}}
  d: {ask: best_path, points: 2, expect: {cost: 6}}
