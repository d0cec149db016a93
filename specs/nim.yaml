# Nim, under both rules for the last stone.
title: Nim

notes:                          # for the teacher; no sheet prints them
  - Courses differ on whether the last stone wins or loses. Questions c and d show that it matters.

problem:
  kind: nim
  piles: [1, 2, 2]
  misere: true                  # whoever takes the last stone loses

questions:
  a:
    ask: game_tree
    depth: 2
    points: 6
    prompt: Draw the game tree, and give the value of each node.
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
    marks: {value: 1}           # the form asks for this alone
    prompt: Who wins from two single stones, and what is the position worth?
    expect: {value: 1}
  d:
    ask: best_move
    with: {piles: [1, 1], misere: false}
    points: 1
    marks: {value: 1}
    prompt: What are the same two stones worth if the last stone wins?
    expect: {value: -1}
