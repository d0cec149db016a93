# A whole exam. `--questions-only` gives the sheet, and `--detail brief` the key to grade from.
# With `--variants A,B,C,D` it comes in four versions.
title: Midterm
course: Introduction to Artificial Intelligence
date: 21 October
duration: 75 minutes
instructions: |
  The exam is closed book, and you may use a calculator. Write each answer in its blank.
  Your working earns credit too: a slip is counted once, and what rightly follows from it keeps half its points.
maths: true
variants: {seed: autumn}
problems:
  - title: A delivery round
    variants:
      require:   # A* takes five nodes, and the heuristic is a borderline case
        - len(answer("a", "expanded")) == 5
        - answer("b", "admissible") and not answer("b", "consistent")
    statement: A van must get from the depot S to the customer G. The roads are one-way, and their costs are in minutes.
    problem:
      kind: graph
      directed: true
      edges:
        - [S, A, <<1..4>>]
        - [S, B, <<2..6>>]
        - [A, B, <<1..3>>]
        - [A, C, <<2..7>>]
        - [B, C, <<1..5>>]
        - [B, G, <<4..9>>]
        - [C, G, <<2..5>>]
      start: S
      goal: G
      heuristic: {S: <<5..8>>, A: <<3..7>>, B: <<2..5>>, C: <<1..3>>}
    questions:
      a: {ask: search, algorithm: astar, rows: 6, marks: {trace: 3, expanded: 1, path: 1, cost: 1}, points: 6}
      b: {ask: heuristic_check, points: 4}

  - title: Looking ahead
    variants:
      draw:
        leaves: {shuffle: 1..9}
      require: len(answer("a", "pruned")) == 3
    problem:
      kind: tree
      tree: ["<<leaves[0:3]>>", "<<leaves[3:6]>>", "<<leaves[6:9]>>"]
    questions:
      a: {ask: game_tree, algorithm: alphabeta, marks: {nodes: 2, move: 1, pruned: 3}, points: 6}

  - title: A warning light
    variants:
      draw:
        worn: [0.1, 0.2, 0.3]
        overheats: [0.6, 0.7, 0.8]
        shines: [0.7, 0.8, 0.9]
      require: answer("a", "distribution", "true") < 1/2   # the warning does not make wear likely
    statement: A worn pump tends to overheat, and a hot pump usually sets off a warning light.
    problem:
      kind: bayes_net
      variables:
        Worn: {p: <<worn>>}
        Hot: {parents: [Worn], p: {true: <<overheats>>, false: 0.2}}
        Light: {parents: [Hot], p: {true: <<shines>>, false: 0.1}}
    questions:
      a: {ask: posterior, of: Worn, given: {Light: true}, lines: 1, points: 6}
      b: {ask: independence, of: ["Worn, Light", "Worn, Light | Hot"], marks: {separated: 1}, lines: 0, points: 2}

  - title: Rest or run
    variants:
      draw:
        tires: [0.3, 0.4, 0.5, 0.6]
        pace: 4..7
        strain: 1..3
      require: answer("a", "policy") == [["run"], ["rest"]]   # no ties, and both actions have their use
    statement: A robot is fresh or tired. Running pays more than resting, but may tire it.
    problem:
      kind: mdp
      discount: 0.5
      states:
        fresh:
          rest: [[fresh, 1, 1]]
          run: [[fresh, <<1 - tires>>, <<pace>>], [tired, <<tires>>, <<pace>>]]
        tired:
          rest: [[fresh, 1, 1]]
          run: [[tired, 1, <<strain>>]]
    questions:
      a: {ask: value_iteration, iterations: 2, marks: {rounds: 2, policy: 1}, points: 6}

  - title: Sorting the mail
    variants:
      draw:
        links: ["yes", "no"]
        sender: [known, unknown]
        odd: [short, long]
        length: [short, long]
    statement: Six messages have been sorted already.
    problem:
      kind: data
      columns: [sender, links, length, folder]
      target: folder
      rows:
        - [known, "no", long, inbox]
        - [known, "yes", short, inbox]
        - [unknown, "no", <<odd>>, inbox]
        - [known, "no", short, inbox]
        - [unknown, "yes", short, junk]
        - [unknown, "yes", long, junk]
    questions:
      a:
        ask: naive_bayes
        values: {sender: <<sender>>, links: <<links>>, length: <<length>>}
        smoothing: 1
        points: 8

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
