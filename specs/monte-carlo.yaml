# Monte Carlo tree search on a small game, beside its minimax value.
title: Six playouts
problem:
  kind: tree
  tree: [[[1, -1], [-1, -1]], [[1, 0], [-1, 1]]]
questions:
  a: {ask: mcts, iterations: 6, c: 1, random: [0.62, 0.15, 0.33, 0.41, 0.87, 0.74, 0.28, 0.56], points: 9}
  b: {ask: best_move, points: 2}
