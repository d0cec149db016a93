# Conditions on two unknown leaves, and the ranges of an unknown probability.
title: Two unknown leaves

problem:
  kind: tree
  unknown: [x, y]
  tree: [[4, x], [y, 7], [6, 2]]

questions:
  a: {ask: ranges, points: 3}
  b: {ask: ranges, algorithm: alphabeta, leaf: L4, points: 2}
  c:
    ask: ranges
    points: 3
    with:
      unknown: p
      layers: [max, chance]
      tree:
        - {p: [p, 1 - p], children: [9, 0]}
        - {p: [p, 1 - p], children: [1, 7]}
        - 5
