# Nim, under both readings of who wins.
title: Nim

assumptions:
  - The handout's figure was lost, so piles of 1, 2 and 2 stones are assumed.
  - The handout says both that the last stone wins and that it is to be avoided. Its example, in which the player
    facing two single stones wins, holds only if the last stone loses, so that rule is used. Question d takes the
    other reading.

problem:
  kind: nim
  piles: [1, 2, 2]
  misere: true                  # whoever takes the last stone loses

questions:
  a:
    ask: game_tree
    depth: 2
    points: 6
    prompt: Draw the game tree to depth 2, and give the value of each node.
    expect: {levels: [1, 5, 18]}
  b:
    ask: best_move
    points: 2
    prompt: Which first move should MAX make, and why?
    expect: {best: [p1-1]}
  c:
    ask: best_move
    with: {piles: [1, 1]}       # changes the problem for this question only
    points: 1
    prompt: Two single stones are left, and MAX is to move. Who wins?
    expect: {value: 1}
  d:
    ask: best_move
    with: {piles: [1, 1], misere: false}
    points: 1
    prompt: Who wins from the same two stones if the last stone wins?
    expect: {value: -1}
