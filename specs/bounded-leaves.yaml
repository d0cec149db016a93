# With `bounds`, alpha-beta cuts at chance nodes too.
title: Pruning under chance

problem:
  kind: tree
  layers: [max, chance, min]
  tree:
    - [[6, 8], [4, 7]]
    - {p: [3/4, 1/4], children: [[2, 9], [10, 5]]}
    - [[7, 3], [9, 8]]

questions:
  a: {ask: game_tree, points: 4, expect: {value: 11/2}}
  b:
    ask: game_tree
    algorithm: alphabeta
    bounds: [0, 10]             # every leaf is known to lie in this range
    points: 6
  c:
    ask: game_tree
    algorithm: alphabeta
    chance: narrow              # with no bounds, only the last outcome of a chance node can be cut into
    with: {tree: [[[6, 8], [4, 7]], [[3, 5], [6, 9, 8]]]}
    marks: {nodes: 2, pruned: 2, leaves_cut: 1}
    points: 5
