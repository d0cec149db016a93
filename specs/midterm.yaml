# A whole exam. `--questions-only` gives the sheet, and `--detail brief` the key to grade from.
title: Midterm
course: Introduction to Artificial Intelligence
date: 21 October
duration: 75 minutes
instructions: |
  The exam is closed book, and you may use a calculator. Write each answer in its blank.
  Your working earns credit too: a slip is counted once, and what rightly follows from it keeps half its points.
maths: true
problems:
  - title: A delivery round
    statement: A van must get from the depot S to the customer G. The roads are one-way, and their costs are in minutes.
    problem:
      kind: graph
      directed: true
      edges: [[S, A, 2], [S, B, 5], [A, B, 2], [A, C, 6], [B, C, 1], [B, G, 8], [C, G, 3]]
      start: S
      goal: G
      heuristic: {S: 7, A: 6, B: 3, C: 2}
    questions:
      a: {ask: search, algorithm: astar, rows: 6, points: 6}
      b: {ask: heuristic_check, points: 2}

  - title: Looking ahead
    problem:
      kind: tree
      tree: [[4, 7, 9], [8, 3, 6], [2, 9, 5]]
    questions:
      a: {ask: game_tree, algorithm: alphabeta, points: 6}

  - title: Short answers
    questions:
      a:
        ask: choice
        prompt: The heuristics $h_1$ and $h_2$ are both consistent. Which of these must be consistent too?
        options: ['$\min(h_1, h_2)$', '$2 h_1$', '$\frac{2}{3} h_1 + \frac{1}{3} h_2$', '$h_1 \cdot h_2$']
        correct: [A, C]
        points: 2
      b:
        ask: choice
        prompt: Every move costs 1, the tree is wide, and memory is short. Which search finds a shortest path?
        options:
          - Depth-first search, since it keeps only the current path
          - Iterative deepening, since each round is depth-first
          - Greedy best-first search, since it heads for the goal
        correct: B
        points: 1
      c: {ask: choice, prompt: Adding 10 to every leaf of a game tree can change the best move., correct: false, points: 1}
      d:
        ask: written
        prompt: Iterative deepening generates the top of the tree again in every round. Why does that cost so little?
        answer: |
          With branching factor $b \ge 2$, most nodes lie on the deepest level. The rounds before the last add up to
          $\sum_{i<d} b^i < b^d$, so the whole search is still $O(b^d)$.
        rubric:
          - {points: 2, for: Says that the deepest level holds most of the nodes}
          - {points: 1, for: Bounds the repeated work}
        points: 3
