# One leaf is not known, and the answer is given for every value that it might have.
title: An unknown leaf

problem:
  kind: tree
  unknown: x
  tree: [[4, 9], [x, 7], [6, 8]]

questions:
  a: {ask: ranges, points: 3}
  b: {ask: ranges, algorithm: alphabeta, points: 5}
