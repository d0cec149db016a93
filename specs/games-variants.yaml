# In every variant alpha-beta cuts exactly three leaves, and the first move is not the best.
title: Three leaves are cut
variants:
  draw:
    leaves: {shuffle: 10..49, take: 12}
  require:
    - len(answer("a", "pruned")) == 3
    - answer("a", "value") > min(leaves[0:3])
problem:
  kind: tree
  tree: ["<<leaves[0:3]>>", "<<leaves[3:6]>>", "<<leaves[6:9]>>", "<<leaves[9:12]>>"]
questions:
  a:
    ask: game_tree
    algorithm: alphabeta
    marks: {nodes: 2, move: 1, pruned: 3}
    points: 6
