# Sliding tiles, on a board of any size. 0 is the blank, and a move is named for where the blank goes.
title: The 8-puzzle

problem:
  kind: sliding
  start: [[1, 5, 2], [4, 0, 3], [7, 8, 6]]
  goal: [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
  heuristic: manhattan          # or misplaced

questions:
  a: {ask: search_tree, depth: 2, duplicates: path, points: 3}
  b: {ask: search, algorithm: astar, points: 5, expect: {cost: 4}}
  c:
    ask: best_path
    with: {start: [[1, 5, 2], [4, 0, 3], [8, 7, 6]]}
    points: 2
    prompt: Tiles 7 and 8 are swapped. Can the puzzle still be solved?
    expect: {found: false}
