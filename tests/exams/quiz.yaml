title: Quiz
variants: {seed: spring}
problems:
  - title: A route
    variants: {}
    problem:
      kind: graph
      edges: [[S, A, <<1..9>>], [A, G, <<1..9>>], [S, G, <<30..39>>]]
      start: S
      goal: G
    questions:
      a: {ask: best_path, marks: {path: 1, cost: 1}, points: 4}
  - title: Short answers
    questions:
      a: {ask: choice, prompt: Which search uses a heuristic?, options: [Breadth-first, Greedy, Depth-first], correct: B, points: 1}
      b: {ask: choice, prompt: Every consistent heuristic is admissible., correct: true, points: 2}
      c:
        ask: written
        prompt: Why is A* optimal?
        rubric:
          - {points: 2, for: Names admissibility}
          - {points: 1, for: Argues from the frontier}
        points: 3
