# With `players`, a leaf has a payoff for each, and they move in turn.
title: Three players

problem:
  kind: tree
  players: [Ann, Bo, Cy]
  tree:
    - [[[3, 1, 4], [5, 2, 2]], [[2, 6, 1], [4, 3, 5]]]
    - [[[6, 2, 3], [1, 7, 0]], [[7, 0, 2], [2, 5, 6]]]

questions:
  a: {ask: game_tree, points: 5, expect: {value: [4, 3, 5]}}
  b:
    ask: best_move
    after: [2]
    points: 2
    prompt: Suppose that Ann moves to C. What should Bo do?
