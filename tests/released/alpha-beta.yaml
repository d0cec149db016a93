# A game tree given outright. A number is a leaf, and a list or a mapping holds a node's children.
title: Alpha-beta pruning

problem:
  kind: tree
  layers: [max, min]            # repeats down the tree; `chance` is the third sort of layer
  tree:
    name: A
    children:
      left:
        name: B
        children: [{name: E, children: [4, 6]}, {name: F, children: [7, 9]}]
      middle:
        name: C
        children: [{name: G, children: [1, 2]}, {name: H, children: [8, 3]}]
      right:
        name: D
        children: [{name: I, children: [6, 5]}, {name: J, children: [9, 7]}]

questions:
  a:
    ask: game_tree
    points: 3
    expect: {value: 6}
  b:
    ask: game_tree
    algorithm: alphabeta        # also `prune: strict` and `order: right`
    points: 7
    expect: {value: 6, move: left}
